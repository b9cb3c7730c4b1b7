// Adds, drops and moves partitions.
#include "DDL/Definitions.h"
#include "DDL/Tasks.h"
#include "Metastore/Catalog.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/Transaction.h"

namespace hivec::ddl {

void run(TaskContext &Task, const AddPartitionsDesc &Desc) {
  const Table &T = *Desc.Target;
  for (const AddPartitionsDesc::Item &Item : Desc.Items)
    if (!Task.Txn.catalog().getPartition(T, Item.New.Values))
      addPartition(Task.Txn, T, Item.New);
}

void run(TaskContext &Task, const DropPartitionsDesc &Desc) {
  if (Desc.Purge)
    Task.Txn.disposal().skipTrash();
  for (const PartitionPtr &P : Desc.Partitions)
    dropPartition(Task.Txn, *Desc.Target, *P);
}

void run(TaskContext &Task, const MovePartitionsDesc &Desc) {
  const Table &To = *Desc.Destination;
  for (const PartitionPtr &P : Desc.Partitions) {
    if (Desc.NewValues.empty())
      exchangePartition(Task.Txn, *Desc.Target, *P, To);
    else
      renamePartition(Task.Txn, To, *P, Desc.NewValues);
  }
}

} // namespace hivec::ddl
