// Reads Parquet files, mostly a row group to a range. A column's chunk is not touched until a query
// needs one of its rows.
#include "Storage/Evolution.h"
#include "Storage/Parquet/Chunk.h"
#include "Storage/Parquet/Columns.h"
#include "Storage/Parquet/HiveTypes.h"
#include "Storage/Parquet/Leaf.h"
#include "Storage/Parquet/Parquet.h"

#include <llvm/ADT/StringMap.h>

#include <arrow/buffer.h>
#include <arrow/io/interfaces.h>
#include <arrow/memory_pool.h>
#include <parquet/file_reader.h>
#include <parquet/statistics.h>

const hivec::FileFormat hivecFileFormat{hivec::makeParquetScan, hivec::makeParquetWriters};

namespace hivec {
namespace {

using Footer = std::shared_ptr<parquet::FileMetaData>;

/// An InputFile as the library wants it.
class ArrowInput final : public arrow::io::RandomAccessFile {
public:
  explicit ArrowInput(std::shared_ptr<const InputFile> File) : File(std::move(File)) {}

  arrow::Result<int64_t> GetSize() override { return int64_t(File->size()); }
  arrow::Result<int64_t> ReadAt(int64_t Offset, int64_t Length, void *Out) override {
    if (Offset < 0 || Length < 0)
      return arrow::Status::Invalid("a part lies outside the file");
    return int64_t(File->read(Offset, static_cast<char *>(Out), Length));
  }
  arrow::Result<std::shared_ptr<arrow::Buffer>> ReadAt(int64_t Offset, int64_t Length) override {
    Length = std::min(Length, int64_t(File->size()));
    ARROW_ASSIGN_OR_RAISE(std::shared_ptr<arrow::ResizableBuffer> Bytes,
                          arrow::AllocateResizableBuffer(Length, arrow::system_memory_pool()));
    ARROW_ASSIGN_OR_RAISE(int64_t Count, ReadAt(Offset, Length, Bytes->mutable_data()));
    ARROW_RETURN_NOT_OK(Bytes->Resize(Count, /*shrink_to_fit=*/false));
    return Bytes;
  }

  arrow::Result<int64_t> Read(int64_t Length, void *Out) override {
    ARROW_ASSIGN_OR_RAISE(int64_t Count, ReadAt(Position, Length, Out));
    Position += Count;
    return Count;
  }
  arrow::Result<std::shared_ptr<arrow::Buffer>> Read(int64_t Length) override {
    ARROW_ASSIGN_OR_RAISE(std::shared_ptr<arrow::Buffer> Bytes, ReadAt(Position, Length));
    Position += Bytes->size();
    return Bytes;
  }
  arrow::Status Seek(int64_t Offset) override {
    Position = Offset;
    return arrow::Status::OK();
  }
  arrow::Result<int64_t> Tell() const override { return Position; }
  arrow::Status Close() override {
    File.reset();
    return arrow::Status::OK();
  }
  bool closed() const override { return !File; }

private:
  std::shared_ptr<const InputFile> File;
  int64_t Position = 0;
};

std::unique_ptr<parquet::ParquetFileReader>
openParquet(const std::shared_ptr<const InputFile> &Bytes, Footer Known = nullptr) {
  std::unique_ptr<parquet::ParquetFileReader> File;
  readWithLibrary(Bytes->path(), [&] {
    File = parquet::ParquetFileReader::Open(std::make_shared<ArrowInput>(Bytes),
                                            pq::readerProperties(), std::move(Known));
  });
  return File;
}

/// A row group is read in this many slices. Slice N belongs to the range that holds the Nth byte
/// from the group's start, which a page's header alone outlasts.
constexpr uint64_t Slices = 16;

uint64_t startOf(const parquet::RowGroupMetaData &Group, uint64_t FileSize) {
  uint64_t Start = Group.num_columns() ? Group.ColumnChunk(0)->data_page_offset() : 0;
  if (Start >= FileSize || Group.num_rows() < 0)
    damaged("a row group lies outside the file");
  return Start;
}

class ParquetReader final : public FileReader, ColumnSource {
public:
  ParquetReader(const FileScan &Source, const FileRange &Range, Footer Known)
      : Source(Source), Range(Range), Bytes(Range.open()),
        File(openParquet(Bytes, std::move(Known))), Meta(File->metadata()), Writer(*Meta, Source) {
    const parquet::schema::GroupNode &Root = *Meta->schema()->group_node();
    for (int I = 0; I < Root.field_count(); ++I)
      FileColumns.push_back({Root.field(I)->name()});
    if (!Source.Spec.Ids.empty())
      FileFields = pq::fileFieldsOf(Root);
    if (option(Source.Spec, Source.Options.Config, setting::ParquetColumnIndexAccess))
      Match = FieldMatch::ByPosition;
  }

  bool next(Batch &Out) override {
    Begin += Count;
    if (Begin == End)
      readWithLibrary(Range.Path, [&] { nextGroup(); });
    Out.Rows = Count = std::min<uint64_t>(End - Begin, Source.Options.BatchRows);
    for (unsigned Column : Source.wanted())
      Out.Columns.emplace_back(static_cast<ColumnSource &>(*this), Column);
    return Count != 0;
  }

  RowPlace placeOf(size_t Row) const override {
    return {GroupStart, Begin + Row, RowsPassed - GroupRows + Begin + Row};
  }

  /// The chunks of the wanted columns, in the row groups that it would read.
  std::vector<ByteRange> wantedBytes() const {
    std::vector<const parquet::schema::Node *> Wanted;
    for (unsigned Column : Source.wanted())
      Wanted.push_back(findInFile(Column));
    std::vector<ByteRange> Chunks;
    for (int Index = 0; Index < Meta->num_row_groups(); ++Index)
      if (std::unique_ptr<parquet::RowGroupMetaData> Rows = Meta->RowGroup(Index); reads(*Rows))
        for (int Leaf = 0; Leaf < Rows->num_columns(); ++Leaf)
          if (llvm::is_contained(Wanted, Meta->schema()->GetColumnRoot(Leaf)))
            Chunks.push_back(pq::bytesOfChunk(*Rows->ColumnChunk(Leaf), Range.FileSize));
    return Chunks;
  }

  /// Where each row group that it would read starts, and how many rows that has.
  std::vector<std::pair<uint64_t, uint64_t>> wantedGroups() const {
    std::vector<std::pair<uint64_t, uint64_t>> Groups;
    for (int Index = 0; Index < Meta->num_row_groups(); ++Index)
      if (std::unique_ptr<parquet::RowGroupMetaData> Rows = Meta->RowGroup(Index); reads(*Rows))
        Groups.emplace_back(startOf(*Rows, Range.FileSize), Rows->num_rows());
    llvm::sort(Groups);
    return Groups;
  }

private:
  std::optional<size_t> indexInFile(unsigned Column) const {
    return Source.Spec.Ids.empty() ? matchField(FileColumns, Source.stored(), Column, Match)
                                   : findById(FileFields, Source.Spec.Ids[Column]);
  }

  /// The column's type, under the names that the file has for its parts.
  const Type *typeInFile(unsigned Column) const {
    const Type *Ty = Source.stored()[Column].Ty;
    return Source.Spec.Ids.empty()
               ? Ty
               : withStoredNames(Ty, Source.Spec.Ids[Column], FileFields[*indexInFile(Column)]);
  }

  const parquet::schema::Node *findInFile(unsigned Column) const {
    std::optional<size_t> Index = indexInFile(Column);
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
    return Min && Max && !Test.mayHoldBetween(*Min, *Max);
  }

  bool reads(const parquet::RowGroupMetaData &Rows) const {
    uint64_t Start = startOf(Rows, Range.FileSize);
    return Start + Slices > Range.Begin && Start < Range.End &&
           llvm::none_of(
               Source.Options.Predicates,
               [&](const ColumnPredicate &Test) { return rulesOut(Rows, Test); });
  }

  /// Leaves no rows when the range has no more.
  void nextGroup() {
    Columns.clear();
    Columns.resize(Source.stored().size());
    Begin = End = 0;
    for (; Begin == End && NextGroup < Meta->num_row_groups(); ++NextGroup) {
      std::unique_ptr<parquet::RowGroupMetaData> Rows = Meta->RowGroup(NextGroup);
      RowsPassed += Rows->num_rows();
      if (!reads(*Rows))
        continue;
      GroupStart = startOf(*Rows, Range.FileSize);
      if (Rows->num_columns() && Rows->ColumnChunk(0)->num_values() < Rows->num_rows())
        damaged("a row group claims more rows than it holds");
      Group = File->RowGroup(NextGroup);
      GroupRows = Rows->num_rows();
      auto RowAt = [&](uint64_t Byte) {
        uint64_t Slice = std::clamp(Byte, GroupStart, GroupStart + Slices) - GroupStart;
        return uint64_t(UInt128(GroupRows) * Slice / Slices);
      };
      Begin = RowAt(Range.Begin);
      End = Range.End >= Range.FileSize ? GroupRows : RowAt(Range.End);
    }
  }

  /// Null when the file lacks the column.
  pq::ColumnReader *readerOf(unsigned Column) {
    if (const parquet::schema::Node *Stored = Columns[Column] ? nullptr : findInFile(Column))
      Columns[Column] =
          pq::ColumnReader::create(*Bytes, *Group, *Stored, typeInFile(Column), Writer);
    return Columns[Column].get();
  }

  VectorPtr load(unsigned Column, const Selection *Rows) override {
    VectorPtr Values;
    readWithLibrary(Range.Path, [&] {
      pq::ColumnReader *In = readerOf(Column);
      const Type *Ty = Source.stored()[Column].Ty;
      Values = In ? withOwnNames(In->read(Begin, Count, Rows), Ty) : Vector::constantNull(Ty);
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
  std::shared_ptr<const InputFile> Bytes;
  std::unique_ptr<parquet::ParquetFileReader> File;
  Footer Meta;
  pq::Origin Writer;
  std::vector<Field> FileColumns;    ///< Their names only.
  std::vector<FileField> FileFields; ///< Only when columns are found by their ids.
  FieldMatch Match = FieldMatch::ByName;
  int NextGroup = 0;
  std::shared_ptr<parquet::RowGroupReader> Group;
  std::vector<std::unique_ptr<pq::ColumnReader>> Columns;
  uint64_t GroupStart = 0, GroupRows = 0, Begin = 0, Count = 0, End = 0;
  uint64_t RowsPassed = 0; ///< In the file, to the end of the group.
};

class ParquetScan final : public FileScan {
public:
  ParquetScan(FormatSpec Format, ScanOptions Request)
      : FileScan(std::move(Format), std::move(Request)) {
    setStored(Options.TableColumns);
  }

  /// Keeps those of the usual ranges in which a wanted row group starts. Too few groups for the
  /// threads are cut, though each part must then decode the dictionaries.
  std::vector<FileRange> split(const FileStatus &Status) const override {
    constexpr uint64_t FewestRows = 20'000;
    std::vector<FileRange> Usual = FileScan::split(Status), Ranges;
    if (Usual.size() <= (Options.ThreadsForFile == 1))
      return Usual;
    Footer Meta = openParquet(Status.open())->metadata();
    std::vector<std::pair<uint64_t, uint64_t>> Groups;
    readWithLibrary(Status.Path, [&] {
      Groups = ParquetReader(*this, {Status, 0, Status.Size, Status.Size}, Meta).wantedGroups();
    });
    const uint64_t Step = Usual[0].End, Threads = Options.ThreadsForFile;
    for (auto [Start, Rows] : Groups) {
      uint64_t Parts =
          Groups.size() >= 2 * Threads ? 1 : std::min({Threads, Slices, Rows / FewestRows});
      if (Ranges.empty() || Start >= Ranges.back().End)
        Ranges.push_back({Status, Start, 0, Status.Size});
      for (uint64_t Part = 1; Part < Parts; ++Part)
        if (uint64_t Cut = Start + Slices * Part / Parts; Cut > Ranges.back().Begin) {
          Ranges.back().End = Cut;
          Ranges.push_back({Status, Cut, 0, Status.Size});
        }
      Ranges.back().End = std::max(llvm::alignTo(Start + 1, Step), Start + Slices);
    }
    if (Ranges.size() > 1) {
      std::lock_guard Lock(Mutex);
      Footers[Status.Path] = Meta;
    }
    return Ranges;
  }

  std::optional<uint64_t> recordedRowCount(const FileStatus &Status) const override {
    return Status.Size ? openParquet(Status.open())->metadata()->num_rows() : 0;
  }

  FileLayout recordedLayout(const FileStatus &Status) const override {
    Footer Meta = openParquet(Status.open())->metadata();
    FileLayout Layout;
    readWithLibrary(Status.Path, [&] {
      for (int Index = 0; Index < Meta->num_row_groups(); ++Index) {
        std::unique_ptr<parquet::RowGroupMetaData> Rows = Meta->RowGroup(Index);
        for (int Leaf = 0; Leaf < Rows->num_columns(); ++Leaf) {
          std::unique_ptr<parquet::ColumnChunkMetaData> Chunk = Rows->ColumnChunk(Leaf);
          if (Leaf == 0)
            Layout.Starts.push_back(pq::bytesOfChunk(*Chunk, Status.Size).Begin);
          if (int Id = Meta->schema()->Column(Leaf)->schema_node()->field_id(); Id >= 0)
            Layout.ColumnBytes[Id] += Chunk->total_compressed_size();
        }
      }
    });
    return Layout;
  }

  std::vector<Field> recordedColumns(const FileStatus &Status) const override {
    bool AsText =
        option(Spec, Options.Config, setting::ParquetInferBinaryAs) == InferredBinary::String;
    return pq::hiveFieldsOf(*openParquet(Status.open())->metadata()->schema()->group_node(),
                            AsText ? Type::string() : Type::binary());
  }

  std::vector<ByteRange> bytesOf(const FileRange &Range) const override {
    std::vector<ByteRange> Chunks;
    readWithLibrary(Range.Path,
                    [&] { Chunks = ParquetReader(*this, Range, footerOf(Range)).wantedBytes(); });
    return Chunks;
  }

private:
  /// Null unless the file has several ranges.
  Footer footerOf(const FileRef &File) const {
    std::lock_guard Lock(Mutex);
    return Footers.lookup(File.Path);
  }

  std::unique_ptr<FileReader> openFile(const FileRange &Range) const override {
    return std::make_unique<ParquetReader>(*this, Range, footerOf(Range));
  }

  mutable std::mutex Mutex;
  mutable llvm::StringMap<Footer> Footers; ///< Of the files that have several ranges.
};

} // namespace

std::unique_ptr<Scan> makeParquetScan(FormatSpec Spec, ScanOptions Options) {
  return std::make_unique<ParquetScan>(std::move(Spec), std::move(Options));
}

} // namespace hivec
