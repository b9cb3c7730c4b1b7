// The statements that only Iceberg tables take. A dry run has no snapshots to act on.
#include "DDL/Records.h"
#include "DDL/Tasks.h"
#include "Iceberg/Write/Actions.h"
#include "Warehouse/Iceberg/Cleanup.h"
#include "Warehouse/Iceberg/Conversion.h"
#include "Warehouse/Iceberg/IcebergFormat.h"
#include "Warehouse/Iceberg/TableStore.h"
#include "Warehouse/Transaction.h"

namespace hivec::ddl {

void run(TaskContext &Task, const AlterIcebergDesc &Desc) {
  Table Record = Desc.New;
  stampChange(Record.Params, Desc.Caller->User);
  Task.Txn.iceberg().change(std::move(Record), [&](iceberg::Metadata &Next, TableStore &) {
    const int64_t Now = Next.UpdatedMillis;
    Next = *Desc.Version;
    Next.UpdatedMillis = Now;
  });
}

void run(TaskContext &Task, const ConvertToIcebergDesc &Desc) {
  Table Record = Desc.New;
  stampChange(Record.Params, Desc.Caller->User);
  convertToIceberg(Task.Txn, *Desc.Target, std::move(Record));
}

void run(TaskContext &Task, const DeleteFilesDesc &Desc) {
  if (!Task.Txn.isDryRun())
    Task.Txn.iceberg().deleteFiles(*Desc.Target);
}

void run(TaskContext &Task, const DeleteOrphansDesc &Desc) {
  if (!Task.Txn.isDryRun())
    deleteOrphanFiles(Task.Txn, *Desc.Target, Desc.BeforeMillis);
}

void run(TaskContext &Task, const SnapshotActionDesc &Desc) {
  if (Task.Txn.isDryRun())
    return;
  if (const auto *Which = std::get_if<iceberg::Expiry>(&Desc.Action->Held))
    return expireSnapshots(Task.Txn, *Desc.Target, *Which);
  Task.Txn.iceberg().changeCurrent(*Desc.Target, [&](iceberg::Metadata &Next, TableStore &Files) {
    std::visit([&](const auto &Action) { iceberg::apply(Next, Files, Action); }, Desc.Action->Held);
  });
}

} // namespace hivec::ddl
