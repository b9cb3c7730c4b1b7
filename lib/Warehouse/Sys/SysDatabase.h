// The database sys, which shows the catalog as the tables of Hive's relational metastore. Their
// rows come as text, through SysFormat.
#pragma once

#include "Metastore/Model.h"

namespace hivec {

class Transaction;

inline bool isSysDatabase(StringRef Name) { return Name.equals_insensitive(SysDatabaseName); }
[[noreturn]] void refuseToChangeSys(StringRef Database);

Database sysDatabase();
std::vector<std::string> sysTableNames();
/// Null when there is none of this name.
TablePtr sysTable(StringRef Name);
/// Writes the rows of T, which is in sys, to a new file.
void writeSysTable(Transaction &Txn, const Table &T, StringRef Path);

} // namespace hivec
