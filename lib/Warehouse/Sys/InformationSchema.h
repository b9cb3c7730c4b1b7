// The database information_schema, with the columns that Hive 3 gives its views. Its rows are those
// that the session's user may see, and come as text, through SysFormat.
#pragma once

#include "Metastore/Model.h"

namespace hivec {

class Transaction;

Database informationSchema();
std::vector<std::string> informationTableNames();
/// Null when there is none of this name.
TablePtr informationTable(StringRef Name);
/// Writes the rows of T, which is in information_schema, to a new file.
void writeInformationTable(Transaction &Txn, const Table &T, StringRef Path);

} // namespace hivec
