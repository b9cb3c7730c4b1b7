// CREATE, ALTER and DROP of tables and views.

#include "DDL/Definitions.h"
#include "DDL/Msck.h"
#include "DDL/Records.h"
#include "DDL/Statistics.h"
#include "DDL/Tasks.h"
#include "Metastore/Catalog.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/Transaction.h"

namespace hivec::ddl {

void run(TaskContext &Task, const CreateTableDesc &Desc) {
  if (Desc.Replaces) {
    replaceTable(Task.Txn, *Task.Txn.catalog().findAgain(Desc.New), Desc.New);
    return;
  }
  Table New = Desc.New;
  if (Desc.ColumnsOfSerDe)
    New.Storage.Columns = *Desc.ColumnsOfSerDe;
  TablePtr Created =
      createTable(Task.Txn, std::move(New),
                  Desc.Filled ? FirstStatistics::AsGiven : FirstStatistics::FromDirectory);
  if (Desc.Filled && Created->isPartitioned() && !Task.Txn.isDryRun())
    adoptPartitions(Task, *Created);
}

void run(TaskContext &Task, const AlterTableDesc &Desc) {
  auto Finish = [&](auto New, bool HasData) {
    if (Desc.Stamp)
      stampChange(New.Params, Desc.Caller->User);
    if (Desc.Relocates && HasData) {
      resetStatistics(Task.Txn, New.Storage, New.Params);
      New.ColumnStats.clear();
    }
    return New;
  };
  TablePtr Altered;
  if (Desc.NewTable)
    Altered = Task.Txn.editor().alterTable(Finish(*Desc.NewTable, !Desc.Target->isPartitioned()));
  for (const Partition &P : Desc.NewPartitions)
    Task.Txn.editor().alterPartition(Altered ? *Altered : *Desc.Target,
                                     Finish(P, /*HasData=*/true));
}

void run(TaskContext &Task, const RenameTableDesc &Desc) {
  Table Renamed = *renameTable(Task.Txn, *Desc.Target, Desc.NewDatabase, Desc.NewName);
  stampChange(Renamed.Params, Desc.Caller->User);
  Task.Txn.editor().alterTable(std::move(Renamed));
}

void run(TaskContext &Task, const DropTableDesc &Desc) {
  if (!Desc.Target)
    return;
  if (Desc.Purge)
    Task.Txn.disposal().skipTrash();
  dropTable(Task.Txn, *Desc.Target);
}

} // namespace hivec::ddl
