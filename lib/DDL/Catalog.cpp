// Creates, alters and drops databases, tables, views, functions and explicit locks.
#include "Auth/Identity.h"
#include "Basic/Settings.h"
#include "DDL/Tasks.h"
#include "Warehouse/Home.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::ddl {

void run(ExecContext &E, const CreateDatabaseDesc &Desc) {
  if (!Desc.IfNotExists || !E.Txn.getDatabase(Desc.New.Name))
    E.Txn.createDatabase(Desc.New);
}

void run(ExecContext &E, const AlterDatabaseDesc &Desc) { E.Txn.alterDatabase(Desc.New); }

void run(ExecContext &E, const DropDatabaseDesc &Desc) { E.Txn.dropDatabase(Desc.Name); }

void run(ExecContext &E, const UseDatabaseDesc &Desc) { E.Session.Database = Desc.Name; }

void stampTime(Parameters &Params) {
  Params["transient_lastDdlTime"] = std::to_string(currentSeconds());
}

TablePtr createTable(ExecContext &E, Table T, bool WithStatistics) {
  stampTime(T.Params);
  T.CreateTime = currentSeconds();
  T.Grants = initialGrants(E.Conf, T);
  if (!T.isView() && T.Storage.Location.empty())
    T.Storage.Location = E.Txn.defaultTableLocation(T);
  if (WithStatistics && !T.isView() && !T.isPartitioned() && !T.Temporary)
    resetStatistics(E, T.Storage.Location, T.Params);
  return E.Txn.createTable(std::move(T));
}

void editRecord(ExecContext &E, const Table &T, ArrayRef<std::string> PartitionValues,
                function_ref<void(Record)> Edit) {
  TablePtr Current = E.Txn.getTable(T.Database, T.Name, /*SkipTemporary=*/!T.Temporary);
  if (PartitionValues.empty()) {
    Table New = *Current;
    Edit({New.Storage, New.Params, New.ColumnStats});
    E.Txn.alterTable(std::move(New));
    return;
  }
  Partition New = *E.Txn.getPartition(*Current, PartitionValues);
  Edit({New.Storage, New.Params, New.ColumnStats});
  E.Txn.alterPartition(*Current, std::move(New));
}

void run(ExecContext &E, const CreateTableDesc &Desc) {
  if (!Desc.Replaces) {
    createTable(E, Desc.New, !Desc.Filled);
    return;
  }
  Table New = Desc.New;
  stampTime(New.Params);
  E.Txn.alterTable(std::move(New));
}

static void stampChange(Parameters &Params, const DDLDesc &Desc) {
  stampTime(Params);
  Params["last_modified_by"] = Desc.Caller->User;
  Params["last_modified_time"] = std::to_string(currentSeconds());
}

void run(ExecContext &E, const AlterTableDesc &Desc) {
  auto Finish = [&](auto New, bool HasData) {
    if (Desc.Stamp)
      stampChange(New.Params, Desc);
    if (Desc.Relocates && HasData) {
      resetStatistics(E, New.Storage.Location, New.Params);
      New.ColumnStats.clear();
    }
    return New;
  };
  TablePtr Altered;
  if (Desc.NewTable)
    Altered = E.Txn.alterTable(Finish(*Desc.NewTable, !Desc.Target->isPartitioned()));
  for (const Partition &P : Desc.NewPartitions)
    E.Txn.alterPartition(Altered ? *Altered : *Desc.Target, Finish(P, /*HasData=*/true));
}

/// Points the foreign keys that refer to Old at New, or drops them when New is null. Only a table
/// with a key is looked for, since this reads every table.
static void redirectForeignKeys(ExecContext &E, const Table &Old, const Table *New) {
  if (Old.Temporary || llvm::none_of(Old.Constraints, [](const Constraint &C) {
        return C.Kind == ConstraintKind::PrimaryKey || C.Kind == ConstraintKind::Unique;
      }))
    return;
  auto RefersToOld = [&](const Constraint &C) {
    return C.ParentDatabase == Old.Database && C.ParentTable == Old.Name;
  };
  for (const std::string &Database : E.Txn.listDatabases())
    for (const std::string &Name : E.Txn.listTables(Database)) {
      TablePtr Child = E.Txn.getTable(Database, Name);
      if (llvm::none_of(Child->Constraints, RefersToOld))
        continue;
      Table Changed = *Child;
      if (!New)
        std::erase_if(Changed.Constraints, RefersToOld);
      for (Constraint &C : llvm::make_filter_range(Changed.Constraints, RefersToOld)) {
        C.ParentDatabase = New->Database;
        C.ParentTable = New->Name;
      }
      E.Txn.alterTable(std::move(Changed));
    }
}

void run(ExecContext &E, const RenameTableDesc &Desc) {
  Table Renamed = *E.Txn.renameTable(*Desc.Target, Desc.NewDatabase, Desc.NewName);
  stampChange(Renamed.Params, Desc);
  redirectForeignKeys(E, *Desc.Target, E.Txn.alterTable(std::move(Renamed)).get());
}

static void dropIndexTable(ExecContext &E, const Table &T, const TableIndex &Index) {
  if (TablePtr Holder = E.Txn.getTable(T.Database, Index.IndexTable, /*SkipTemporary=*/true))
    E.Txn.dropTable(*Holder);
}

void run(ExecContext &E, const DropTableDesc &Desc) {
  if (!Desc.Target)
    return;
  const Table &T = *Desc.Target;
  if (Desc.Purge)
    E.Txn.skipTrash();
  for (const TableIndex &Index : T.Indexes)
    dropIndexTable(E, T, Index);
  E.Txn.dropTable(T);
  redirectForeignKeys(E, T, nullptr);
}

void run(ExecContext &E, const CreateIndexDesc &Desc) {
  createTable(E, Desc.IndexTable);
  Table Indexed = *Desc.Target;
  Indexed.Indexes.emplace_back(Desc.Index).CreateTime = currentSeconds();
  E.Txn.alterTable(std::move(Indexed));
}

void run(ExecContext &E, const DropIndexDesc &Desc) {
  dropIndexTable(E, *Desc.Target, Desc.Index);
  Table Indexed = *Desc.Target;
  std::erase(Indexed.Indexes, Desc.Index);
  E.Txn.alterTable(std::move(Indexed));
}

void run(ExecContext &E, const FunctionDesc &Desc) {
  const std::string &Name = Desc.Function.Name;
  if (Desc.Database.empty()) {
    // Macros and temporary functions share their names.
    SessionFunctions &Functions = *E.Session.Functions;
    if (!Desc.Drop || Desc.Definition)
      Functions.Macros.erase(Name);
    if (!Desc.Drop || !Desc.Definition)
      Functions.Classes.erase(Name);
    if (!Desc.Drop && Desc.Definition)
      Functions.Macros[Name] = *Desc.Definition;
    else if (!Desc.Drop)
      Functions.Classes[Name] = Desc.Function.ClassName;
    return;
  }
  Database Holder = *E.Txn.getDatabase(Desc.Database);
  std::erase_if(Holder.Functions, [&](const PermanentFunction &F) { return F.Name == Name; });
  if (!Desc.Drop)
    Holder.Functions.emplace_back(Desc.Function).CreateTime = currentSeconds();
  E.Txn.alterDatabase(std::move(Holder));
}

void run(ExecContext &E, const LockDesc &Desc) {
  if (E.MetadataOnly)
    return;
  if (!Desc.Unlock)
    E.Txn.session().lock(Desc.Object);
  else if (!E.Txn.session().unlock(Desc.Object))
    fail(ErrorMsg::GENERIC_ERROR, "this session has not locked {}", Desc.Object.name());
}

} // namespace hivec::ddl
