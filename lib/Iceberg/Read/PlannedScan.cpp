#include "Iceberg/Read/PlannedScan.h"

#include "Basic/Error.h"
#include "Iceberg/Metadata/Columns.h"
#include "Iceberg/Read/Deletes.h"
#include "Vector/Compare.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>

namespace hivec::iceberg {
namespace {

/// The columns of the files' batches are the projected ones, then the keys of equality deletes, the
/// offsets that were asked for, and last the position, if that is needed.
class PlannedScan final : public Scan {
public:
  PlannedScan(const TableView &View, std::shared_ptr<const ScanPlan> Planned, ScanOptions Request)
      : Scan({}, std::move(Request)), Table(View.Table), Plan(std::move(Planned)),
        Rules(Options.Config ? Conventions(*Options.Config) : Conventions()),
        Deleted(*Table, *Plan, Options.Config),
        Files(fieldsToRead(*View.Shape), Table->nameMapping(), optionsOfFiles(*View.Shape)) {
    for (const ScanTask &Task : Plan->Tasks)
      ByPath.try_emplace(Task.Source.Path, &Task);
  }

  std::vector<FileRange> split(const FileStatus &File) const override {
    const ScanTask &Task = taskOf(File);
    return Files.of(Task).split(FileScans::examine(Task));
  }
  std::unique_ptr<Reader> open(const FileRange &Range) const override;
  std::vector<ByteRange> bytesOf(const FileRange &Range) const override {
    return Files.of(taskOf(Range)).bytesOf(Range);
  }
  std::optional<uint64_t> recordedRowCount(const FileStatus &File) const override {
    const ScanTask &Task = taskOf(File);
    if (!Task.PositionDeletes.empty() || !Task.EqualityDeletes.empty())
      return std::nullopt;
    return Task.File.Records;
  }

  const std::shared_ptr<const Metadata> Table;
  const std::shared_ptr<const ScanPlan> Plan;
  const Conventions Rules;
  const Deletes Deleted;
  const FileScans Files;

private:
  const ScanTask &taskOf(const FileRef &File) const { return *ByPath.at(File.Path); }

  const SchemaField &fieldOf(const Schema &Shape, unsigned Column) const {
    const auto &[Name, Ty] = Options.TableColumns[Column];
    const SchemaField *Found = Shape.findColumn(Name);
    if (!Found || hiveType(*Found) != Ty)
      fail(ErrorMsg::INVALID_METADATA, "the table's Iceberg schema has no column '{}' of type {}",
           Name, Ty->name());
    return *Found;
  }

  std::vector<SchemaField> fieldsToRead(const Schema &Shape) const {
    std::vector<SchemaField> Fields;
    for (unsigned Column : Options.Projection)
      Fields.push_back(fieldOf(Shape, Column));
    llvm::append_range(Fields, Deleted.keyColumns());
    return Fields;
  }

  ScanOptions optionsOfFiles(const Schema &Shape) const {
    ScanOptions Inner = Options;
    Inner.Position =
        !Plan->PositionDeletes.empty() ||
        llvm::is_contained(Options.FormatColumns, unsigned(VirtualColumn::RowPosition));
    Inner.Predicates.clear();
    for (ColumnPredicate Test : Options.Predicates) {
      auto Projected = llvm::find(Options.Projection, Test.Column);
      if (Projected == Options.Projection.end() ||
          storedType(fieldOf(Shape, Test.Column)) != Test.Value->type())
        continue;
      Test.Column = Projected - Options.Projection.begin();
      Inner.Predicates.push_back(std::move(Test));
    }
    return Inner;
  }

  llvm::StringMap<const ScanTask *> ByPath;
};

class TaskReader final : public Reader {
public:
  TaskReader(const PlannedScan &Source, const ScanTask &Task, const FileRange &Range)
      : Source(Source), Task(Task), File(Source.Files.of(Task).open(Range)),
        DeletedPositions(Source.Deleted.positionsIn(Task)) {
    const PartitionSpec &Spec = *Source.Table->findSpec(Task.File.SpecId);
    for (auto [Index, Column] : llvm::enumerate(Source.Files.fields())) {
      for (auto [Part, Held] : llvm::zip_equal(Spec.Fields, Task.File.Partition))
        if (Part.How.Kind == Transform::Identity && Part.SourceId == Column.Id &&
            storedType({.Ty = Part.Source})->physical() == storedType(Column)->physical())
          Constants.emplace_back(Index, storedConstant(Held, Column.Ty, Source.Rules));
      if (Index < Source.Options.Projection.size() && hiveType(Column) != storedType(Column))
        Spelled.push_back(Index);
    }
    for (unsigned Which : Source.Options.FormatColumns)
      Virtual.push_back(constantOf(VirtualColumn(Which), Spec));
  }

  bool next(Batch &Out) override {
    Out.Columns.clear();
    do {
      if (!File->next(Read))
        return false;
      for (const auto &[Index, Held] : Constants)
        Read.Columns[Index] = Held;
      dropDeletedRows();
    } while (Read.Rows == 0);

    const ScanOptions &Options = Source.Options;
    Out.Rows = Read.Rows;
    for (size_t Index : Spelled)
      Read.Columns[Index] = toShown(Read[Index], Read.Rows, Source.Files.fields()[Index]);
    for (size_t Index = 0; Index < Options.Projection.size(); ++Index)
      Out.Columns.push_back(std::move(Read.Columns[Index]));
    for (int Offset = 0; Offset < Options.BlockOffset + Options.RowOffset; ++Offset)
      Out.Columns.push_back(std::move(Read.Columns[Source.Files.fields().size() + Offset]));
    for (const VectorPtr &Held : Virtual)
      Out.Columns.push_back(Held ? BatchColumn(Held) : Read.Columns.back());
    return true;
  }

private:
  /// Java's Objects.hash().
  int64_t hashOfPartition(const PartitionSpec &Spec) const {
    uint32_t Hash = 1;
    for (auto [Part, Held] : llvm::zip_equal(Spec.Fields, Task.File.Partition)) {
      DataType Ty = Part.type().isTimestamp() ? DataType{DataKind::Long} : Part.type();
      Hash = Hash * 31 + uint32_t(javaHashCode(*storedConstant(Held, Ty, Source.Rules), 0));
    }
    return Spec.Fields.empty() ? -1 : int32_t(Hash);
  }

  /// Null for the position.
  VectorPtr constantOf(VirtualColumn Which, const PartitionSpec &Spec) const {
    if (Which == VirtualColumn::RowPosition)
      return nullptr;
    if (Which == VirtualColumn::FilePath)
      return Vector::constant<StringRef>(typeOf(Which), Task.File.Location);
    return Vector::constant<int64_t>(
        typeOf(Which), Which == VirtualColumn::SpecId ? Spec.Id : hashOfPartition(Spec));
  }

  void dropDeletedRows() {
    int64_t First = DeletedPositions.empty() ? 0 : Read.Columns.back().get()->get<int64_t>(0);
    auto Next = llvm::lower_bound(DeletedPositions, First),
         End = llvm::lower_bound(DeletedPositions, First + int64_t(Read.Rows));
    if (Next == End && Task.EqualityDeletes.empty())
      return;
    auto Kept = std::make_shared<Selection>();
    Kept->reserve(Read.Rows);
    for (uint32_t Row : llvm::seq<uint32_t>(Read.Rows)) {
      if (Next == End || *Next != First + Row)
        Kept->push_back(Row);
      while (Next != End && *Next == First + Row)
        ++Next;
    }
    Source.Deleted.dropEqualRows(Task, Read, Source.Options.Projection.size(), *Kept);
    if (Kept->size() != Read.Rows)
      Read = Read.select(std::move(Kept));
  }

  const PlannedScan &Source;
  const ScanTask &Task;
  const std::unique_ptr<Reader> File;
  const std::vector<int64_t> DeletedPositions;
  std::vector<std::pair<size_t, VectorPtr>> Constants;
  std::vector<size_t> Spelled; ///< The columns that hold times or UUIDs.
  std::vector<VectorPtr> Virtual;
  Batch Read;
};

std::unique_ptr<Reader> PlannedScan::open(const FileRange &Range) const {
  return std::make_unique<TaskReader>(*this, taskOf(Range), Range);
}

} // namespace

const Type *typeOf(VirtualColumn Which) {
  return Which == VirtualColumn::SpecId     ? Type::int32()
         : Which == VirtualColumn::FilePath ? Type::string()
                                            : Type::int64();
}

std::unique_ptr<Scan> makePlannedScan(const TableView &View, std::shared_ptr<const ScanPlan> Plan,
                                      ScanOptions Options) {
  return std::make_unique<PlannedScan>(View, std::move(Plan), std::move(Options));
}

} // namespace hivec::iceberg
