// Reads the catalog from the relational tables of a real Hive metastore.
#pragma once

#include "Metastore/Catalog.h"

namespace hivec {

class SqlConnection;

/// Fails when the database is not a metastore.
std::unique_ptr<Catalog> openSqlCatalog(std::unique_ptr<SqlConnection> Connection);

} // namespace hivec
