// A read-only connection to the database behind a Hive metastore.
#pragma once

#include "Basic/LLVM.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace hivec {

struct SqlResult {
  std::vector<std::string> Columns;
  std::vector<std::vector<std::optional<std::string>>> Rows;
};

/// All queries see one snapshot. Names in a query are written in double quotes.
class SqlConnection {
public:
  virtual ~SqlConnection() = default;
  virtual SqlResult query(const std::string &Text) = 0;
  /// The names of the tables that a query can use.
  virtual SqlResult listTables() = 0;
};

/// The password may also be in PGPASSWORD or ~/.pgpass.
std::unique_ptr<SqlConnection> connectToPostgres(StringRef Url);
/// mysql://[user[:password]@]host[:port]/database. What it leaves out comes from MYSQL_PWD and from
/// the [client] group of ~/.my.cnf.
std::unique_ptr<SqlConnection> connectToMySql(StringRef Url);

} // namespace hivec
