// hivesql synctab: copies tables' definitions into a home.
#pragma once

#include "SchemaTools/Selection.h"

namespace hivec {

class Transaction;

/// Creates the tables that are missing, and adds the partitions in the window that are. They are
/// copied as objects and not as statements, so a table whose classes hivec lacks arrives too.
/// Gives a line about each table. The caller commits.
std::string syncTables(Transaction &Txn, Catalog &Source, ArrayRef<TablePtr> Tables,
                       const PartitionWindow &Window);

} // namespace hivec
