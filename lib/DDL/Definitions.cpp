#include "DDL/Definitions.h"

#include "Auth/Identity.h"
#include "Basic/Error.h"
#include "Basic/Settings.h"
#include "DDL/Records.h"
#include "DDL/Statistics.h"
#include "Metastore/Catalog.h"
#include "Sema/Assumptions.h"
#include "Sema/DDL/Rules.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/HomeCatalog.h"
#include "Warehouse/Iceberg/IcebergFormat.h"
#include "Warehouse/LocationIndex.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Places.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::ddl {

FirstStatistics firstStatisticsOfClient(const Parameters &Given) {
  return keepsOwnStatistics(Given) ? FirstStatistics::AsGiven : FirstStatistics::FromDirectory;
}

void createDatabase(Transaction &Txn, Database New) {
  checkDatabaseName(Txn.session().settings(), New.Name);
  Txn.editor().createDatabase(std::move(New));
}

void dropDatabase(Transaction &Txn, const Database &Old, bool Cascade, ManagedData Data) {
  checkDatabaseDroppable(Txn.catalog(), Old, Cascade);
  Txn.editor().dropDatabase(Old.Name, Data);
}

/// A name with a variable in it gets this far only in a check.
static void checkNewName(Transaction &Txn, StringRef Name) {
  checkTableName(Txn.session().settings(), Txn.isDryRun() ? maskVariables(Name) : Name.str());
}

TablePtr createTable(Transaction &Txn, Table New, FirstStatistics Statistics) {
  const Settings &Conf = Txn.session().settings();
  checkNewName(Txn, New.Name);
  stampTime(New.Params);
  New.CreateTime = currentSeconds();
  New.Grants = initialGrants(Conf, New);
  if (!New.isView() && New.Storage.Location.empty())
    New.Storage.Location = Txn.places().newTableLocation(New);
  if (New.View)
    Txn.iceberg().create(New);
  else if (Statistics == FirstStatistics::FromDirectory && !New.isIceberg() && !New.isView() &&
           !New.isPartitioned() && !New.Temporary)
    resetStatistics(Txn, New.Storage, New.Params);
  return Txn.editor().createTable(std::move(New));
}

TablePtr replaceTable(Transaction &Txn, const Table &Old, Table New, bool Cascade) {
  dropStaleStatistics(New.ColumnStats, New.Params, Old.Storage.Columns, New.Storage.Columns);
  stampTime(New.Params);
  TablePtr Stored = Txn.editor().alterTable(std::move(New));
  if (Cascade)
    for (const PartitionPtr &P : Txn.catalog().listPartitions(*Stored))
      Txn.editor().alterPartition(*Stored, withColumnsOf(*Stored, *P));
  return Stored;
}

void followColumns(Table &New, const Table &Old) {
  ArrayRef<Column> Before = Old.Storage.Columns, After = New.Storage.Columns;
  if (Before.size() == After.size())
    for (auto [From, To] : llvm::zip(Before, After))
      if (!findColumn(After, From.Name) && !findColumn(Before, To.Name))
        followRenamedColumn(New, From.Name, To.Name);
  dropConstraintsOfMissingColumns(New);
}

/// Points the foreign keys that refer to Old at New, or drops them when New is null. Only a table
/// with a key is looked for, since this reads every table.
static void redirectForeignKeys(Transaction &Txn, const Table &Old, const Table *New) {
  if (Old.Temporary || llvm::none_of(Old.Constraints, [](const Constraint &Rule) {
        return Rule.Kind == ConstraintKind::PrimaryKey || Rule.Kind == ConstraintKind::Unique;
      }))
    return;
  auto RefersToOld = [&](const Constraint &Rule) {
    return Rule.ParentDatabase == Old.Database && Rule.ParentTable == Old.Name;
  };
  Catalog &Metadata = Txn.catalog();
  // Not those of a live catalog, which may have a million.
  Catalog &Searched = Txn.session().Live ? Txn.homeCatalog().permanent() : Metadata;
  for (const std::string &Database : Metadata.listDatabases())
    for (const std::string &Name : Searched.listTables(Database)) {
      TablePtr Child = Metadata.getTable(Database, Name);
      if (!Child || llvm::none_of(Child->Constraints, RefersToOld))
        continue;
      Table Changed = *Child;
      if (!New)
        std::erase_if(Changed.Constraints, RefersToOld);
      for (Constraint &Rule : llvm::make_filter_range(Changed.Constraints, RefersToOld)) {
        Rule.ParentDatabase = New->Database;
        Rule.ParentTable = New->Name;
      }
      Txn.editor().alterTable(std::move(Changed));
    }
}

TablePtr renameTable(Transaction &Txn, const Table &Old, StringRef NewDatabase, StringRef NewName) {
  checkNewName(Txn, NewName);
  checkRenamable(Old, NewDatabase);
  TablePtr Renamed = Txn.editor().renameTable(Old, NewDatabase, NewName);
  redirectForeignKeys(Txn, Old, Renamed.get());
  return Txn.catalog().findAgain(*Renamed); // One of those keys may be its own.
}

void dropIndexTable(Transaction &Txn, const Table &Indexed, const TableIndex &Index,
                    ManagedData Data) {
  if (TablePtr Holder = Txn.catalog().getPermanentTable(Indexed.Database, Index.IndexTable))
    Txn.editor().dropTable(*Holder, Data);
}

static void honourAutoPurge(Transaction &Txn, const Table &T) {
  if (T.isTrue("auto.purge"))
    Txn.disposal().skipTrash();
}

void dropTable(Transaction &Txn, const Table &Old, ManagedData Data) {
  checkTableDroppable(Old);
  honourAutoPurge(Txn, Old);
  for (const TableIndex &Index : Old.Indexes)
    dropIndexTable(Txn, Old, Index, Data);
  Txn.editor().dropTable(Old, Data);
  redirectForeignKeys(Txn, Old, nullptr);
}

void truncate(Transaction &Txn, const Table &T, ArrayRef<PartitionPtr> Partitions) {
  Txn.locationIndex().checkUnshared("truncate", T, Partitions,
                                    LocationIndex::Sharing::SameDirectory);
  for (const PartitionPtr &P : Partitions) {
    Txn.formatOf(T, P.get()).truncate(T, P.get());
    storeStatistics(Txn, T, valuesOf(P), RowCounts{0, 0}, /*DataChanged=*/true);
  }
}

static void inheritProperties(const Settings &Conf, const Table &Owner, Partition &New) {
  for (StringRef Listed : Conf.get(setting::MetastorePartitionInheritTableProperties))
    for (const auto &[Key, Value] : Owner.Params)
      if (Listed == "*" || Listed == Key)
        New.Params.try_emplace(Key, Value);
}

PartitionPtr addPartition(Transaction &Txn, const Table &Owner, Partition New,
                          FirstStatistics Statistics) {
  const Settings &Conf = Txn.session().settings();
  checkWhitelist(Conf, New.Values);
  inheritProperties(Conf, Owner, New);
  stampTime(New.Params);
  if (!Owner.isView()) {
    if (New.Storage.Location.empty())
      New.Storage.Location = newPartition(Owner, New.Values).Storage.Location;
    if (Statistics == FirstStatistics::FromDirectory)
      resetStatistics(Txn, New.Storage, New.Params);
  }
  if (Owner.isTrue("PARTITION_LEVEL_PRIVILEGE"))
    New.Grants = Owner.Grants;
  return Txn.editor().addPartition(Owner, std::move(New));
}

void renamePartition(Transaction &Txn, const Table &Owner, const Partition &Old,
                     std::vector<std::string> NewValues) {
  checkWhitelist(Txn.session().settings(), NewValues);
  Partition Renamed = *Txn.editor().movePartition(Owner, Old, Owner, std::move(NewValues));
  // Hive keeps column statistics by the partition's name, and so loses them.
  Renamed.ColumnStats.clear();
  forgetColumnAccuracy(Renamed.Params);
  Txn.editor().alterPartition(Owner, std::move(Renamed));
}

PartitionPtr exchangePartition(Transaction &Txn, const Table &Source, const Partition &Old,
                               const Table &Target) {
  std::string Place = newPartition(Target, Old.Values).Storage.Location;
  if (!Txn.isDryRun() && Place != Old.Storage.Location &&
      Txn.files().exists(Txn.places().pathOf(Place)))
    fail(ErrorMsg::GENERIC_ERROR, "the partition cannot move to {}, which exists", Place);
  return Txn.editor().movePartition(Source, Old, Target, Old.Values);
}

void dropPartition(Transaction &Txn, const Table &Owner, const Partition &Old, ManagedData Data) {
  honourAutoPurge(Txn, Owner);
  Txn.editor().dropPartition(Owner, Old, Data);
}

static Database withoutFunction(Transaction &Txn, StringRef DatabaseName, StringRef Name) {
  Database Holder = *Txn.catalog().getDatabase(DatabaseName);
  std::erase_if(Holder.Functions, [&](const PermanentFunction &F) { return F.Name == Name; });
  return Holder;
}

void storeFunction(Transaction &Txn, StringRef DatabaseName, PermanentFunction New) {
  Database Holder = withoutFunction(Txn, DatabaseName, New.Name);
  Holder.Functions.emplace_back(std::move(New)).CreateTime = currentSeconds();
  Txn.editor().alterDatabase(std::move(Holder));
}

void dropFunction(Transaction &Txn, StringRef DatabaseName, StringRef Name) {
  Txn.editor().alterDatabase(withoutFunction(Txn, DatabaseName, Name));
}

} // namespace hivec::ddl
