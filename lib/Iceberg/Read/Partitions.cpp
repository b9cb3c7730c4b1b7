#include "Iceberg/Read/Partitions.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::iceberg {

std::vector<PartitionField> allPartitionFields(const Metadata &Table) {
  std::map<int32_t, PartitionField> ById;
  // In version 1 a field that was dropped stays, as a void one.
  for (const PartitionSpec &Spec : Table.Specs)
    for (const PartitionField &Part : Spec.Fields)
      if (auto [Entry, IsNew] = ById.try_emplace(Part.Id, Part); Part.How.Kind != Transform::Void)
        Entry->second = Part;
  std::vector<PartitionField> Fields;
  for (PartitionField &Part : llvm::make_second_range(ById)) {
    if (llvm::any_of(Fields, [&](const PartitionField &Other) { return Other.Name == Part.Name; }))
      Part.Name += fmt::format("_{}", Part.Id);
    Fields.push_back(std::move(Part));
  }
  return Fields;
}

PartitionValues valuesUnder(ArrayRef<PartitionField> Fields, const Metadata &Table,
                            const DataFile &File) {
  PartitionValues Values(Fields.size());
  for (auto [Own, Held] : llvm::zip_equal(Table.findSpec(File.SpecId)->Fields, File.Partition))
    for (auto [Part, Slot] : llvm::zip_equal(Fields, Values))
      if (Part.Id == Own.Id && Part.type() == Own.type())
        Slot = Held;
  return Values;
}

std::map<PartitionValues, PartitionTotals> listPartitions(Store &Files, const Metadata &Table,
                                                          const Snapshot *Of) {
  std::map<PartitionValues, PartitionTotals> Found;
  if (!Of)
    return Found;
  const std::vector<PartitionField> Fields = allPartitionFields(Table);
  auto Add = [&](const ManifestEntry &Entry) {
    if (!Entry.isLive())
      return;
    const DataFile &File = Entry.File;
    PartitionTotals &Totals =
        Found.try_emplace(valuesUnder(Fields, Table, File), File.SpecId, File.Partition)
            .first->second;
    PartitionTotals::Files &Sum = Totals.ByContent[size_t(File.Holds)];
    Sum = {Sum.Count + 1, addCounts(Sum.Records, File.Records), addCounts(Sum.Bytes, File.Bytes)};
    if (const Snapshot *Adder = Table.findSnapshot(Entry.SnapshotId);
        Adder && (!Totals.LastChange || Adder->Millis > Totals.LastChange->Millis))
      Totals.LastChange = Adder;
  };
  readManifests(Files, Table, readManifestList(Files, Table, *Of), Add, ArrayRef<int32_t>());
  return Found;
}

} // namespace hivec::iceberg
