// Creates, changes and drops objects as Hive's metastore does: it refuses what may not be dropped
// or renamed, and keeps times, statistics, grants, indexes and foreign keys in step. SQL's
// statements and the calls of the metastore protocol both come here. The settings are those of the
// transaction's session. A definition must have been checked by the rules of Sema/DDL/Rules.h.
#pragma once

#include "Warehouse/CatalogEditor.h"

namespace hivec::ddl {

/// Where a new table or partition gets its basic statistics.
enum class FirstStatistics : uint8_t {
  FromDirectory,
  AsGiven, ///< Whoever writes its files has counted them, or will.
};

/// For what a client of the metastore sends with these properties.
FirstStatistics firstStatisticsOfClient(const Parameters &Given);

void createDatabase(Transaction &Txn, Database New);
void dropDatabase(Transaction &Txn, const Database &Old, bool Cascade,
                  ManagedData Data = ManagedData::Delete);

/// It gets its times, its first statistics and its creator's privileges.
TablePtr createTable(Transaction &Txn, Table New,
                     FirstStatistics Statistics = FirstStatistics::FromDirectory);
/// Gives the table of that name a whole new definition, and with Cascade its partitions the new
/// columns.
TablePtr replaceTable(Transaction &Txn, const Table &Old, Table New, bool Cascade = false);
/// For a definition that comes without a statement. Where New has as many columns as Old, a new
/// name in the place of one that is gone is taken for a renaming, which constraints, indexes and
/// grants follow. The constraints of other columns that are gone are dropped.
void followColumns(Table &New, const Table &Old);
/// Foreign keys follow it.
TablePtr renameTable(Transaction &Txn, const Table &Old, StringRef NewDatabase, StringRef NewName);
/// Its indexes go too, and the foreign keys that refer to it.
void dropTable(Transaction &Txn, const Table &Old, ManagedData Data = ManagedData::Delete);
void dropIndexTable(Transaction &Txn, const Table &Indexed, const TableIndex &Index,
                    ManagedData Data = ManagedData::Delete);
/// Removes their rows. A table without partition keys has one null pointer.
void truncate(Transaction &Txn, const Table &T, ArrayRef<PartitionPtr> Partitions);

/// It gets its time, its first statistics, and the properties and privileges that it inherits.
PartitionPtr addPartition(Transaction &Txn, const Table &Owner, Partition New,
                          FirstStatistics Statistics = FirstStatistics::FromDirectory);
void renamePartition(Transaction &Txn, const Table &Owner, const Partition &Old,
                     std::vector<std::string> NewValues);
/// Moves it, with its files, to another table.
PartitionPtr exchangePartition(Transaction &Txn, const Table &Source, const Partition &Old,
                               const Table &Target);
void dropPartition(Transaction &Txn, const Table &Owner, const Partition &Old,
                   ManagedData Data = ManagedData::Delete);

/// It gets its time, and takes the place of any other of its name.
void storeFunction(Transaction &Txn, StringRef DatabaseName, PermanentFunction New);
void dropFunction(Transaction &Txn, StringRef DatabaseName, StringRef Name);

} // namespace hivec::ddl
