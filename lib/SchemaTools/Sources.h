// The catalog that hivesql reads from: a home, or the metastore of a real Hive.
#pragma once

#include "Metastore/Catalog.h"

namespace hivec {

/// What --from names: a home's directory, or a URL.
std::shared_ptr<Catalog> openSource(StringRef Name);

// These fail for an object that the source has listed, and then does not give.
DatabasePtr getListedDatabase(Catalog &Source, StringRef Name);
TablePtr getListedTable(Catalog &Source, StringRef Database, StringRef Name);
std::vector<PartitionPtr> getListedPartitions(Catalog &Source, const Table &T,
                                              ArrayRef<std::string> Names);

} // namespace hivec
