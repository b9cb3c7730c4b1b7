// Reads the catalog from the relational tables of a real Hive metastore.
#pragma once

#include "SchemaTools/SchemaSource.h"

namespace hivec {

class SqlConnection;

/// Fails when the database is not a metastore.
std::unique_ptr<SchemaSource> createSqlSource(std::unique_ptr<SqlConnection> Connection);

} // namespace hivec
