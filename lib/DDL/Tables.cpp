// CREATE, ALTER and DROP of tables and views.

#include "DDL/Definitions.h"
#include "DDL/Records.h"
#include "DDL/Statistics.h"
#include "DDL/Tasks.h"
#include "Metastore/Catalog.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/Transaction.h"

namespace hivec::ddl {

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

} // namespace hivec::ddl
