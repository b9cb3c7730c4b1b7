// Reads the catalog of a running Hive metastore service.
#pragma once

#include "Metastore/Catalog.h"

namespace hivec {

/// Authority is host[:port].
std::unique_ptr<Catalog> connectToMetastoreService(StringRef Authority);

} // namespace hivec
