// The statements that only Iceberg tables take. A dry run has no snapshots to act on.
#include "DDL/Iceberg.h"

#include "DDL/Records.h"
#include "DDL/Tasks.h"
#include "Iceberg/Read/Partitions.h"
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

std::vector<std::string> icebergPartitionNames(Transaction &Txn, const Table &T) {
  const iceberg::Metadata &Version = *T.View->Table;
  TableStore Files(Txn, T, *T.View);
  std::vector<std::string> Names;
  for (const auto &[Values, Totals] : iceberg::listPartitions(Files, Version, T.View->Rows))
    Names.push_back(fmt::format("{}spec-id={}/{}",
                                Totals.SpecId == Version.SpecId ? "current-" : "", Totals.SpecId,
                                Version.findSpec(Totals.SpecId)->pathOf(Totals.Own)));
  llvm::sort(Names);
  return Names;
}

std::vector<std::pair<std::string, std::string>> describeTransforms(const Table &T) {
  const iceberg::Metadata &Version = *T.View->Table;
  std::vector<std::pair<std::string, std::string>> Rows;
  for (const iceberg::PartitionField &Part : Version.spec().Fields)
    if (Part.How.Kind != iceberg::Transform::Void)
      Rows.emplace_back(Version.schema().nameOf(Part.SourceId), StringRef(Part.How.name()).upper());
  return Rows;
}

} // namespace hivec::ddl
