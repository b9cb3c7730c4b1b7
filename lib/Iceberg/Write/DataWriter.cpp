#include "Iceberg/Write/DataWriter.h"

#include "Basic/Error.h"
#include "Iceberg/Metadata/Columns.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::iceberg {

static std::vector<size_t> indexesOfSource(const Schema &Shape, const PartitionField &Part) {
  std::vector<size_t> Indexes;
  const SchemaField *Siblings = Shape.Columns.data();
  for (const SchemaField *Step : Shape.pathTo(Part.SourceId)) {
    if (!Step->Ty.isPrimitive() && !Step->Ty.is(DataKind::Struct))
      return {};
    Indexes.push_back(Step - Siblings);
    Siblings = Step->Parts.data();
  }
  return Indexes;
}

DataWriter::DataWriter(const Metadata &Table, const Settings &Config, FileRef Staging,
                       size_t MemoryBytes)
    : Table(Table), Rules(Config), MemoryBytes(MemoryBytes),
      Maker(Table, Content::Data, Config, std::move(Staging)) {
  for (const PartitionField &Part : Table.spec().Fields)
    if (Sources.emplace_back(indexesOfSource(Table.schema(), Part)).empty() &&
        Part.How.Kind != Transform::Void)
      fail(ErrorMsg::INVALID_METADATA, "no column of the table gives its partition field '{}'",
           Part.Name);
}

/// Holder is the struct that has Values as a field, if one has.
static void checkRequired(const Vector &Values, const SchemaField &Of, const Vector *Holder,
                          const std::string &Prefix) {
  for (size_t Row = 0; Of.IsRequired && Values.mayHaveNulls() && Row < Values.size(); ++Row)
    if (Values.isNull(Row) && !(Holder && Holder->isNull(Row)))
      fail(ErrorMsg::GENERIC_ERROR, "'{}{}' is required in Iceberg, so it cannot be NULL", Prefix,
           Of.Name);
  for (auto [Index, Part] : llvm::enumerate(Of.Parts))
    checkRequired(Values.child(Index), Part, Of.Ty.is(DataKind::Struct) ? &Values : nullptr,
                  Prefix + Of.Name + ".");
}

std::map<PartitionValues, Selection> DataWriter::divide(ArrayRef<VectorPtr> Columns) const {
  ArrayRef<PartitionField> Fields = Table.spec().Fields;
  std::vector<const Vector *> Inputs;
  for (ArrayRef<size_t> Path : Sources) {
    const Vector *&Input = Inputs.emplace_back(Path.empty() ? nullptr : Columns[Path[0]].get());
    for (size_t Step = 1; Step < Path.size(); ++Step)
      Input = &Input->child(Path[Step]);
  }
  std::map<PartitionValues, Selection> Members;
  auto Latest = Members.end();
  PartitionValues Key(Fields.size());
  for (uint32_t Row = 0; Row < Columns.front()->size(); ++Row) {
    for (auto [Part, Input, Held] : llvm::zip_equal(Fields, Inputs, Key))
      if (Input)
        Held = Part.How.apply(valueAt(*Input, Row), Part.Source);
    if (Latest == Members.end() || Latest->first != Key)
      Latest = Members.try_emplace(Key).first;
    Latest->second.push_back(Row);
  }
  return Members;
}

void DataWriter::write(const Batch &Rows, unsigned Lane) {
  if (Rows.Rows == 0)
    return;
  std::vector<VectorPtr> Columns;
  for (auto [Index, Column] : llvm::enumerate(Table.schema().Columns))
    checkRequired(*Columns.emplace_back(toStored(Rows[Index], Rows.Rows, Column, Rules)), Column,
                  nullptr, "");
  if (!Table.spec().isPartitioned()) {
    writeTo(PartitionValues(Sources.size()), Lane, Columns);
  } else {
    for (const auto &[Partition, Chosen] : divide(Columns)) {
      std::vector<VectorPtr> Own = Columns;
      if (Chosen.size() != Rows.Rows)
        for (VectorPtr &Values : Own)
          Values = Values->gather(Chosen);
      writeTo(Partition, 0, Own);
    }
  }
  if (HeldBytes > MemoryBytes)
    relieveMemory();
}

void DataWriter::writeTo(const PartitionValues &Partition, unsigned Lane,
                         ArrayRef<VectorPtr> Columns) {
  std::unique_lock Finding(Mutex);
  Slot &Into = Slots[{Partition, Lane}];
  Finding.unlock();
  std::lock_guard Writing(Into.Mutex);
  if (!Into.Open)
    Into.Open.emplace(Maker, Table.spec(), Partition);
  Into.Open->write(Columns);
  size_t Now = Into.Open->heldBytes();
  HeldBytes += Now - Into.HeldBytes.exchange(Now);
  if (Into.Open->isFull())
    finishFile(Into);
}

void DataWriter::finishFile(Slot &Of) {
  if (!Of.Open)
    return;
  Of.Finished.push_back(Of.Open->finish());
  Of.Open.reset();
  HeldBytes -= Of.HeldBytes.exchange(0);
}

void DataWriter::relieveMemory() {
  std::lock_guard Finding(Mutex);
  std::vector<std::pair<size_t, Slot *>> BySize;
  for (Slot &Each : llvm::make_second_range(Slots))
    BySize.emplace_back(Each.HeldBytes, &Each);
  std::ranges::sort(BySize, std::greater(), &std::pair<size_t, Slot *>::first);
  for (Slot *Each : llvm::make_second_range(BySize)) {
    if (HeldBytes <= MemoryBytes / 2)
      return;
    std::lock_guard Writing(Each->Mutex);
    finishFile(*Each);
  }
}

std::vector<NewFile> DataWriter::finish(ForEachIndex ForEach) {
  std::vector<Slot *> All;
  for (Slot &Each : llvm::make_second_range(Slots))
    All.push_back(&Each);
  ForEach(All.size(), [&](size_t Index) { finishFile(*All[Index]); });
  std::vector<NewFile> Files;
  for (Slot *Each : All)
    std::ranges::move(std::exchange(Each->Finished, {}), std::back_inserter(Files));
  return Files;
}

} // namespace hivec::iceberg
