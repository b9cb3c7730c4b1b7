#include "Storage/FileFormat.h"

#include "Basic/Settings.h"
#include "IO/Bytes.h"
#include "Storage/Evolution.h"
#include "Storage/ExactRows.h"
#include "Storage/Files/Manifest.h"
#include "Storage/Quirks.h"
#include "Vector/Compare.h"

#include <llvm/ADT/STLExtras.h>

#include <bit>
#include <numeric>

namespace hivec {
namespace {

/// Large enough that opening a range costs nothing, small enough that threads finish together.
uint64_t rangeSizeFor(uint64_t FileSize) {
  return std::clamp<uint64_t>(std::bit_floor(FileSize / 32), 1 << 20, 4 << 20);
}

/// As CAST, except that the seconds of a timestamp always wrap around in a small integer.
static VectorPtr convertStored(const VectorPtr &Values, size_t Rows, const Type *To,
                               Conventions Rules) {
  if (Values->type()->isTimestamp() && To->isIntegral())
    return castVector(castVector(Values, Rows, Type::int64(), Rules), Rows, To, Rules);
  VectorPtr Result = castVector(Values, Rows, To, Rules);
  if (Values->type()->isNumeric() && To->is(TypeKind::Timestamp))
    for (size_t Row = 0; Row < Rows; ++Row)
      if (!Result->isNull(Row) && !quirks::survivesAsText(Result->get<Int128>(Row), Rules))
        Result->setNull(Row);
  return Result;
}

class TableReader final : public Reader {
public:
  TableReader(const FileScan &Source, std::string Path, std::unique_ptr<FileReader> File)
      : Source(Source), Path(std::move(Path)), File(std::move(File)) {}

  bool next(Batch &Out) override {
    // Letting go of the previous rows first lets the file's buffers be used again.
    Out.Columns.clear();
    Stored.Columns.clear();
    if (!namingFile(Path, [&] { return File->next(Stored); }))
      return false;
    Out.Rows = Stored.Rows;
    if (File->Clock)
      for (BatchColumn &Column : Stored.Columns)
        Column = File->Clock->fromFile(Column.get(), Stored.Rows, Source.Spec.Rules);
    size_t Next = 0;
    for (unsigned Index : Source.Options.Projection) {
      const Type *Ty = Source.Options.TableColumns[Index].Ty;
      if (Index >= Source.stored().size())
        Out.Columns.emplace_back(Vector::constantNull(Ty));
      else if (Source.stored()[Index].Ty == Ty)
        Out.Columns.push_back(std::move(Stored.Columns[Next++]));
      else
        Out.Columns.emplace_back(evolve(flatten(Stored[Next++], Stored.Rows), Ty,
                                        FieldMatch::ByPosition, Source.Spec.Rules, convertStored));
    }
    if (Source.Options.BlockOffset)
      Out.Columns.emplace_back(places(&RowPlace::Block));
    if (Source.Options.RowOffset)
      Out.Columns.emplace_back(places(&RowPlace::Row));
    if (Source.Options.Position)
      Out.Columns.emplace_back(positions());
    return true;
  }

private:
  VectorPtr places(uint64_t RowPlace::*Part) const {
    VectorPtr Values = Vector::create(Type::int64(), Stored.Rows);
    for (size_t Row = 0; Row < Stored.Rows; ++Row)
      Values->data<int64_t>()[Row] = int64_t(File->placeOf(Row).*Part);
    return Values;
  }

  /// The rows of a batch follow each other in their file.
  VectorPtr positions() const {
    VectorPtr Values = Vector::create(Type::int64(), Stored.Rows);
    std::iota(Values->data<int64_t>(), Values->data<int64_t>() + Stored.Rows,
              int64_t(File->placeOf(0).Position));
    return Values;
  }

  const FileScan &Source;
  std::string Path;
  std::unique_ptr<FileReader> File;
  Batch Stored;
};

} // namespace

std::unique_ptr<Scan> Scan::create(FormatSpec Spec, ScanOptions Options) {
  if (Options.Config)
    Spec.Rules = *Options.Config;
  applyHandler(Spec);
  if (Options.Config && Options.Config->get(setting::HivecTestExactRows))
    return makeExactRowsScan(std::move(Spec), std::move(Options));
  FileFormat Format = formatOf(Spec, Spec.InputFormat);
  Options.BatchRows = std::max<size_t>(Options.BatchRows, 1);
  if (Spec.InputFormat == ManifestInput)
    return makeManifestScan(std::move(Spec), std::move(Options));
  return Format.MakeScan(std::move(Spec), std::move(Options));
}

bool ColumnPredicate::mayHoldBetween(const Vector &Least, const Vector &Greatest) const {
  int LeastOrder = compareCells(Least, 0, *Value, 0),
      GreatestOrder = compareCells(Greatest, 0, *Value, 0);
  switch (Op) {
  case Less:
    return LeastOrder < 0;
  case LessEqual:
    return LeastOrder <= 0;
  case Greater:
    return GreatestOrder > 0;
  case GreaterEqual:
    return GreatestOrder >= 0;
  default:
    return LeastOrder <= 0 && GreatestOrder >= 0;
  }
}

void ScanOptions::selectAll(std::vector<Field> Columns) {
  TableColumns = std::move(Columns);
  Projection.resize(TableColumns.size());
  std::iota(Projection.begin(), Projection.end(), 0U);
}

std::vector<ByteRange> Scan::bytesOf(const FileRange &Range) const {
  // A reader finishes its last record. One that takes a large file whole keeps ahead by itself.
  constexpr uint64_t Overshoot = 16 << 10, Longest = 8 << 20;
  return {
      {Range.Begin ? Range.Begin - 1 : 0, std::min(Range.End + Overshoot, Range.Begin + Longest)}};
}

void Scan::forEachBatch(const FileStatus &File, function_ref<void(const Batch &)> Consume) const {
  for (const FileRange &Range : split(File)) {
    std::unique_ptr<Reader> Rows = open(Range);
    for (Batch Next; Rows->next(Next);)
      Consume(Next);
  }
}

uint64_t Scan::countRows(const FileStatus &File) const {
  if (std::optional<uint64_t> Recorded = File.Size ? recordedRowCount(File) : 0)
    return *Recorded;
  uint64_t Count = 0;
  forEachBatch(File, [&](const Batch &Rows) { Count += Rows.Rows; });
  return Count;
}

std::unique_ptr<WriterFactory> WriterFactory::create(FormatSpec Spec, const Settings &Config,
                                                     const Mounts *Places) {
  Spec.Rules = Config;
  if (!Config.get(setting::HivecTestExactRows)) {
    FileFormat Format = formatOf(Spec, Spec.OutputFormat);
    return Format.MakeWriters(std::move(Spec), Config, Places);
  }
  try {
    formatOf(Spec, Spec.InputFormat); // A test reads back what its scripts write.
    return formatOf(Spec, Spec.OutputFormat).MakeWriters(Spec, Config, Places);
  } catch (const Error &Failure) {
    if (!llvm::is_contained(
            {ErrorMsg::UNKNOWN_CLASS, ErrorMsg::UNMAPPED_LOCATION, ErrorMsg::JAVA_UNAVAILABLE},
            Failure.Code))
      throw;
    return makeExactRowsWriters(std::move(Spec));
  }
}

FileScan::FileScan(FormatSpec Spec, ScanOptions Options)
    : Scan(std::move(Spec), std::move(Options)) {
  setStored(this->Spec.Columns);
}

void FileScan::setStored(std::vector<Field> Columns) {
  Stored = std::move(Columns);
  Wanted.clear();
  for (unsigned Index : Options.Projection)
    if (Index < Stored.size())
      Wanted.push_back(Index);
}

std::vector<FileRange> FileScan::split(const FileStatus &File) const {
  uint64_t Step = isSplittable(File.Path) ? rangeSizeFor(File.Size) : File.Size;
  std::vector<FileRange> Ranges;
  for (uint64_t Begin = 0; Begin < File.Size; Begin += Step)
    Ranges.push_back({File, Begin, std::min(Begin + Step, File.Size), File.Size});
  return Ranges;
}

std::unique_ptr<Reader> FileScan::asTable(const FileRef &Origin,
                                          std::unique_ptr<FileReader> File) const {
  return std::make_unique<TableReader>(*this, Origin.Path, std::move(File));
}

std::unique_ptr<Reader> FileScan::open(const FileRange &Range) const {
  try {
    return asTable(Range, namingFile(Range.Path, [&] { return openFile(Range); }));
  } catch (Error &Failure) {
    if (Failure.Code == ErrorMsg::CORRUPT_DATA)
      if (auto Cause = explainWrongFormat(fileKind(Spec.InputFormat), Range))
        Failure.note(*Cause);
    throw;
  }
}

SmallVector<const Vector *, 16> loadColumns(const Batch &Rows, size_t Count) {
  SmallVector<const Vector *, 16> Columns;
  for (size_t I = 0; I < Count; ++I)
    Columns.push_back(Rows[I].get());
  return Columns;
}

} // namespace hivec
