// Creates, alters and drops databases, tables, views, functions and explicit locks.
#include "Metastore/Catalog.h"
#include "DDL/Definitions.h"
#include "DDL/Records.h"
#include "DDL/Statistics.h"
#include "DDL/Tasks.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::ddl {

void run(TaskContext &E, const CreateDatabaseDesc &Desc) {
  if (!Desc.IfNotExists || !E.Txn.catalog().getDatabase(Desc.New.Name))
    createDatabase(E.Txn, Desc.New);
}

void run(TaskContext &E, const AlterDatabaseDesc &Desc) { E.Txn.editor().alterDatabase(Desc.New); }

void run(TaskContext &E, const DropDatabaseDesc &Desc) {
  dropDatabase(E.Txn, *E.Txn.catalog().getDatabase(Desc.Name), Desc.Cascade);
}

void run(TaskContext &E, const UseDatabaseDesc &Desc) { E.Session.Database = Desc.Name; }

void run(TaskContext &E, const CreateTableDesc &Desc) {
  if (Desc.Replaces)
    replaceTable(E.Txn, *E.Txn.catalog().findAgain(Desc.New), Desc.New);
  else
    createTable(E.Txn, Desc.New,
                Desc.Filled ? FirstStatistics::AsGiven : FirstStatistics::FromDirectory);
}

static void stampChange(Parameters &Params, const DDLDesc &Desc) {
  stampTime(Params);
  Params["last_modified_by"] = Desc.Caller->User;
  Params["last_modified_time"] = std::to_string(currentSeconds());
}

void run(TaskContext &E, const AlterTableDesc &Desc) {
  auto Finish = [&](auto New, bool HasData) {
    if (Desc.Stamp)
      stampChange(New.Params, Desc);
    if (Desc.Relocates && HasData) {
      resetStatistics(E.Txn, New.Storage.Location, New.Params);
      New.ColumnStats.clear();
    }
    return New;
  };
  TablePtr Altered;
  if (Desc.NewTable)
    Altered = E.Txn.editor().alterTable(Finish(*Desc.NewTable, !Desc.Target->isPartitioned()));
  for (const Partition &P : Desc.NewPartitions)
    E.Txn.editor().alterPartition(Altered ? *Altered : *Desc.Target, Finish(P, /*HasData=*/true));
}

void run(TaskContext &E, const RenameTableDesc &Desc) {
  Table Renamed = *renameTable(E.Txn, *Desc.Target, Desc.NewDatabase, Desc.NewName);
  stampChange(Renamed.Params, Desc);
  E.Txn.editor().alterTable(std::move(Renamed));
}

void run(TaskContext &E, const DropTableDesc &Desc) {
  if (!Desc.Target)
    return;
  if (Desc.Purge)
    E.Txn.disposal().skipTrash();
  dropTable(E.Txn, *Desc.Target);
}

void run(TaskContext &E, const FunctionDesc &Desc) {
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
  Database Holder = *E.Txn.catalog().getDatabase(Desc.Database);
  std::erase_if(Holder.Functions, [&](const PermanentFunction &F) { return F.Name == Name; });
  if (!Desc.Drop)
    Holder.Functions.emplace_back(Desc.Function).CreateTime = currentSeconds();
  E.Txn.editor().alterDatabase(std::move(Holder));
}

void run(TaskContext &E, const LockDesc &Desc) {
  if (E.Txn.isDryRun())
    return;
  if (!Desc.Unlock)
    E.Txn.session().lock(Desc.Object);
  else if (!E.Txn.session().unlock(Desc.Object))
    fail(ErrorMsg::GENERIC_ERROR, "this session has not locked {}", Desc.Object.name());
}

} // namespace hivec::ddl
