// The database sys, which shows the catalog as the tables of Hive's relational metastore. They are
// ordinary text tables, whose one file is written when a scan asks for it.
#pragma once

#include "Metastore/Model.h"

namespace hivec {

class Transaction;

Database sysDatabase();
std::vector<std::string> sysTableNames();
/// Null when there is none of this name.
TablePtr sysTable(StringRef Name);
/// Writes the rows of T, which is in sys, to a new file.
void writeSysTable(Transaction &Txn, const Table &T, StringRef Path);

} // namespace hivec
