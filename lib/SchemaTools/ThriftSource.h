// Reads the catalog of a running Hive metastore service.
#pragma once

#include "SchemaTools/SchemaSource.h"

namespace hivec {

/// Authority is host[:port].
std::unique_ptr<SchemaSource> connectToMetastoreService(StringRef Authority);

} // namespace hivec
