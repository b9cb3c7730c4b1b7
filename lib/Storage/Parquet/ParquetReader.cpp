// Reads Parquet files, a row group to a range. A column's chunk is not touched until a query needs
// one of its rows.
#include "Storage/Evolution.h"
#include "Storage/Parquet/Chunk.h"
#include "Storage/Parquet/Columns.h"
#include "Storage/Parquet/Leaf.h"
#include "Storage/Parquet/Parquet.h"
#include "Vector/Compare.h"

#include <llvm/ADT/StringMap.h>

#include <parquet/file_reader.h>
#include <parquet/statistics.h>

const hivec::FileFormat hivecFileFormat{hivec::makeParquetScan, hivec::makeParquetWriters};

namespace hivec {
namespace {

using Footer = std::shared_ptr<parquet::FileMetaData>;

std::unique_ptr<parquet::ParquetFileReader> openParquet(const std::string &Path,
                                                        Footer Known = nullptr) {
  fs::InputFile Readable(Path); // Tells a file that cannot be opened from a damaged one.
  std::unique_ptr<parquet::ParquetFileReader> File;
  readWithLibrary(Path, [&] {
    File =
        parquet::ParquetFileReader::OpenFile(Path, false, pq::readerProperties(), std::move(Known));
  });
  return File;
}

/// A row group belongs to the range that holds this byte.
uint64_t startOf(const parquet::RowGroupMetaData &Group, uint64_t FileSize) {
  uint64_t Start = Group.num_columns() ? Group.ColumnChunk(0)->data_page_offset() : 0;
  if (Start >= FileSize || Group.num_rows() < 0)
    damaged("a row group lies outside the file");
  return Start;
}

bool mayMatch(ColumnPredicate::Comparison Op, int MinOrder, int MaxOrder) {
  switch (Op) {
  case ColumnPredicate::Less:
    return MinOrder < 0;
  case ColumnPredicate::LessEqual:
    return MinOrder <= 0;
  case ColumnPredicate::Greater:
    return MaxOrder > 0;
  case ColumnPredicate::GreaterEqual:
    return MaxOrder >= 0;
  default:
    return MinOrder <= 0 && MaxOrder >= 0;
  }
}

class ParquetReader final : public FileReader, ColumnSource {
public:
  ParquetReader(const FileScan &Source, const FileRange &Range, Footer Known)
      : Source(Source), Range(Range), File(openParquet(Range.Path, std::move(Known))),
        Meta(File->metadata()), Writer(*Meta, Source) {
    const parquet::schema::GroupNode &Root = *Meta->schema()->group_node();
    for (int I = 0; I < Root.field_count(); ++I)
      FileColumns.push_back({Root.field(I)->name()});
    if (isOptionOn(Source.Spec, Source.Options.Config, "parquet.column.index.access"))
      Match = FieldMatch::ByPosition;
  }

  bool next(Batch &Out) override {
    Begin += Count;
    if (Begin == GroupRows)
      readWithLibrary(Range.Path, [&] { nextGroup(); });
    Out.Rows = Count = std::min<uint64_t>(GroupRows - Begin, Source.Options.BatchRows);
    for (unsigned Column : Source.wanted())
      Out.Columns.emplace_back(static_cast<ColumnSource &>(*this), Column);
    return Count != 0;
  }

  RowPlace placeOf(size_t Row) const override { return {GroupStart, Begin + Row}; }

private:
  const parquet::schema::Node *findInFile(unsigned Column) const {
    std::optional<size_t> Index = matchField(FileColumns, Source.stored(), Column, Match);
    return Index ? Meta->schema()->group_node()->field(int(*Index)).get() : nullptr;
  }

  bool rulesOut(const parquet::RowGroupMetaData &Rows, const ColumnPredicate &Test) const {
    const parquet::schema::Node *Stored = findInFile(Test.Column);
    if (!Stored || !Stored->is_primitive() || Stored->is_repeated())
      return false;
    int Index = Meta->schema()->ColumnIndex(*Stored);
    if (!Writer.ordersRightly(*Meta->schema()->Column(Index)))
      return false;
    std::shared_ptr<parquet::Statistics> Known = Rows.ColumnChunk(Index)->statistics();
    if (!Known || !Known->HasMinMax())
      return false;
    pq::Leaf Format(*Meta->schema()->Column(Index), Test.Value->type(), Writer);
    VectorPtr Min = Format.readStatistic(Known->EncodeMin());
    VectorPtr Max = Format.readStatistic(Known->EncodeMax());
    return Min && Max &&
           !mayMatch(Test.Op, compareCells(*Min, 0, *Test.Value, 0),
                     compareCells(*Max, 0, *Test.Value, 0));
  }

  /// Leaves GroupRows 0 when the range has no more.
  void nextGroup() {
    Columns.clear();
    Columns.resize(Source.stored().size());
    Begin = GroupRows = 0;
    for (; GroupRows == 0 && NextGroup < Meta->num_row_groups(); ++NextGroup) {
      std::unique_ptr<parquet::RowGroupMetaData> Rows = Meta->RowGroup(NextGroup);
      GroupStart = startOf(*Rows, Range.FileSize);
      if (GroupStart < Range.Begin || GroupStart >= Range.End ||
          llvm::any_of(
              Source.Options.Predicates,
              [&](const ColumnPredicate &Test) { return rulesOut(*Rows, Test); }))
        continue;
      if (Rows->num_columns() && Rows->ColumnChunk(0)->num_values() < Rows->num_rows())
        damaged("a row group claims more rows than it holds");
      Group = File->RowGroup(NextGroup);
      GroupRows = Rows->num_rows();
    }
  }

  /// Null when the file lacks the column.
  pq::ColumnReader *readerOf(unsigned Column) {
    if (const parquet::schema::Node *Stored = Columns[Column] ? nullptr : findInFile(Column))
      Columns[Column] =
          pq::ColumnReader::create(Range.Path, *Group, *Stored, Source.stored()[Column].Ty, Writer);
    return Columns[Column].get();
  }

  VectorPtr load(unsigned Column, const Selection *Rows) override {
    VectorPtr Values;
    readWithLibrary(Range.Path, [&] {
      pq::ColumnReader *In = readerOf(Column);
      Values = In ? In->read(Begin, Count, Rows) : Vector::constantNull(Source.stored()[Column].Ty);
    });
    return Values;
  }

  CodedColumn loadCoded(unsigned Column, const Selection *Rows) override {
    CodedColumn Coded;
    readWithLibrary(Range.Path, [&] {
      if (pq::ColumnReader *In = readerOf(Column))
        Coded = In->readCoded(Begin, Count, Rows);
    });
    return Coded;
  }

  const FileScan &Source;
  FileRange Range;
  std::unique_ptr<parquet::ParquetFileReader> File;
  Footer Meta;
  pq::Origin Writer;
  std::vector<Field> FileColumns; ///< Their names only.
  FieldMatch Match = FieldMatch::ByName;
  int NextGroup = 0;
  std::shared_ptr<parquet::RowGroupReader> Group;
  std::vector<std::unique_ptr<pq::ColumnReader>> Columns;
  uint64_t GroupStart = 0, GroupRows = 0, Begin = 0, Count = 0;
};

class ParquetScan final : public FileScan {
public:
  ParquetScan(FormatSpec Format, ScanOptions Request)
      : FileScan(std::move(Format), std::move(Request)) {
    setStored(Options.TableColumns);
  }

  /// Keeps those of the usual ranges in which a row group starts.
  std::vector<FileRange> split(const fs::FileStatus &Status) const override {
    std::vector<FileRange> Ranges = FileScan::split(Status);
    if (Ranges.size() <= 1)
      return Ranges;
    Footer Meta = openParquet(Status.Path)->metadata();
    std::vector<uint64_t> Starts;
    readWithLibrary(Status.Path, [&] {
      for (int I = 0; I < Meta->num_row_groups(); ++I)
        Starts.push_back(startOf(*Meta->RowGroup(I), Status.Size));
    });
    llvm::sort(Starts);
    llvm::erase_if(Ranges, [&](const FileRange &Range) {
      return llvm::lower_bound(Starts, Range.Begin) == llvm::lower_bound(Starts, Range.End);
    });
    if (Ranges.size() > 1) {
      std::lock_guard Lock(Mutex);
      Footers[Status.Path] = Meta;
    }
    return Ranges;
  }

  std::optional<uint64_t> recordedRowCount(const fs::FileStatus &Status) const override {
    return Status.Size ? openParquet(Status.Path)->metadata()->num_rows() : 0;
  }

private:
  std::unique_ptr<FileReader> openFile(const FileRange &Range) const override {
    std::unique_lock Lock(Mutex);
    Footer Known = Footers.lookup(Range.Path);
    Lock.unlock();
    return std::make_unique<ParquetReader>(*this, Range, std::move(Known));
  }

  mutable std::mutex Mutex;
  mutable llvm::StringMap<Footer> Footers; ///< Of the files that have several ranges.
};

} // namespace

std::unique_ptr<Scan> makeParquetScan(FormatSpec Spec, ScanOptions Options) {
  return std::make_unique<ParquetScan>(std::move(Spec), std::move(Options));
}

} // namespace hivec
