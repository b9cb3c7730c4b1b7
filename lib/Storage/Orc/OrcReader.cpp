// Reads ORC files. ORC's library reads only a file's tail; the stripes are decoded here, so that a
// dictionary's codes stay codes, and a column is decompressed only where a query needs its rows.
//
// A range holds row groups. Each is taken to start at its share of its stripe's bytes.
#include "Basic/Settings.h"
#include "Basic/TypeParts.h"
#include "Storage/Evolution.h"
#include "Storage/Orc/Column.h"
#include "Storage/Orc/Conversion.h"
#include "Storage/Orc/Dictionaries.h"
#include "Storage/Orc/Ids.h"
#include "Storage/Orc/Orc.h"
#include "Storage/Orc/Protobuf.h"
#include "Storage/Orc/Skipping.h"
#include "Storage/Orc/Types.h"
#include "Storage/WriterNotes.h"
#include "Vector/Quirks.h"

#include <llvm/ADT/StringExtras.h>

#include <llvm/ADT/Sequence.h>
#include <orc/OrcFile.hh>

namespace hivec {
namespace {

class Input final : public orc::InputStream {
public:
  explicit Input(std::shared_ptr<const InputFile> File) : File(std::move(File)) {}

  uint64_t getLength() const override { return File->size(); }
  uint64_t getNaturalReadSize() const override { return 128 << 10; }
  const std::string &getName() const override { return File->path(); }
  void read(void *Out, uint64_t Length, uint64_t Offset) override {
    if (File->read(Offset, static_cast<char *>(Out), Length) != Length)
      damaged("the file ends too soon");
  }

private:
  std::shared_ptr<const InputFile> File;
};

/// The library sizes its buffers by the lengths in a file, and does not check what malloc gives.
class CheckedMemory final : public orc::MemoryPool {
public:
  char *malloc(uint64_t Size) override {
    // Java, which cannot hold more in an array, writes nothing this long.
    if (Size > INT32_MAX)
      damaged("a length is impossible");
    return static_cast<char *>(::operator new(Size));
  }
  void free(char *Bytes) override { ::operator delete(Bytes); }
};

std::unique_ptr<orc::Reader> openOrc(const std::shared_ptr<const InputFile> &Bytes) {
  static CheckedMemory Memory;
  std::unique_ptr<orc::Reader> File;
  readWithLibrary(Bytes->path(), [&] {
    orc::ReaderOptions Options;
    Options.setMemoryPool(Memory);
    File = orc::createReader(std::make_unique<Input>(Bytes), Options);
  });
  return File;
}

/// The row groups of a stripe. Without an index it is one.
class RowGroups {
public:
  RowGroups(const orc::Reader &File, const orc::StripeInformation &Stripe)
      : Offset(Stripe.getOffset()), Length(Stripe.getLength()), Rows(Stripe.getNumberOfRows()),
        Stride(File.getRowIndexStride()) {
    // A row group takes some bytes of the index.
    if (Stride == 0 || Stripe.getIndexLength() == 0 ||
        Rows / Stride >= std::min(Length, File.getFileLength()))
      Stride = std::max<uint64_t>(Rows, 1);
  }

  uint64_t size() const { return llvm::divideCeil(Rows, Stride); }
  uint64_t groupOf(uint64_t Row) const { return Row / Stride; }
  // Group may be size(), for the stripe's end.
  uint64_t firstRow(uint64_t Group) const { return Group < size() ? Group * Stride : Rows; }
  uint64_t firstByte(uint64_t Group) const {
    return Offset + uint64_t(UInt128(Length) * Group / size());
  }

private:
  uint64_t Offset, Length, Rows, Stride;
};

bool evolves(const FormatSpec &Spec, const Settings *Config) {
  // A transactional table always has schema evolution.
  return !Config || Config->get(setting::ExecSchemaEvolution) ||
         isPropertyOn(Spec, "transactional");
}

class OrcReader final : public FileReader, ColumnSource {
public:
  OrcReader(const FileScan &Source, const FileRange &Range, orcfile::LatestDictionaries &Shared)
      : Source(Source), Range(Range), Shared(Shared), Bytes(Range.open()), File(openOrc(Bytes)),
        Streams{*Bytes, File->getCompression(), File->getCompressionSize()} {
    readWithLibrary(Range.Path, [&] { start(); });
  }

  bool next(Batch &Out) override {
    Begin += Count;
    if (Begin == RunEnd)
      readWithLibrary(Range.Path, [&] { findRun(); });
    Out.Rows = Count = std::min<uint64_t>(RunEnd - Begin, Source.Options.BatchRows);
    for (unsigned Column : Source.wanted())
      Out.Columns.emplace_back(static_cast<ColumnSource &>(*this), Column);
    return Count != 0;
  }

  RowPlace placeOf(size_t Row) const override {
    uint64_t Number = Current->FirstRow + Begin + Row;
    return {Range.Begin == 0 ? 0 : Current->Streams.Offset, Number, Number};
  }

  /// The streams of the wanted columns in the range's stripes, with their indexes and footers.
  std::vector<ByteRange> wantedBytes() {
    std::vector<ByteRange> Wanted;
    while (openNextStripe()) {
      std::unique_ptr<orc::StripeInformation> Stripe = File->getStripe(NextStripe - 1);
      uint64_t End = Stripe->getOffset() + Stripe->getLength();
      Wanted.push_back({End - Stripe->getFooterLength(), End});
      for (size_t Index : Included)
        Current->Streams.listStreams(partOf(Index).getColumnId(),
                                     partOf(Index).getMaximumColumnId(), Wanted);
    }
    return Wanted;
  }

private:
  /// A column of the stripe, and the rows that it decoded last.
  struct Cursor {
    std::unique_ptr<orcfile::Column> Decoder;
    uint64_t End = 0;
    StoredRows Latest; ///< Without values when they are deferred.
  };

  struct OpenStripe {
    orcfile::Stripe Streams;
    RowGroups Groups;
    uint64_t FirstRow; ///< In the file.
    std::vector<bool> AreWanted;
    std::optional<orcfile::ColumnContext> Context;
    std::vector<Cursor> Cursors; ///< For each of the file's columns.
  };

  const orc::Type &partOf(size_t Index) const { return *File->getType().getSubtype(Index); }

  std::optional<size_t> findInFile(unsigned Column) const {
    return Source.Spec.Ids.empty() ? matchField(FileColumns, Source.stored(), Column, ColumnMatch)
                                   : findById(FileFields, Source.Spec.Ids[Column]);
  }

  /// The column's type, under the names that the file's column Index has for its parts.
  const Type *typeInFile(unsigned Column, size_t Index) const {
    const Type *Ty = Source.stored()[Column].Ty;
    return Source.Spec.Ids.empty()
               ? Ty
               : withStoredNames(Ty, Source.Spec.Ids[Column], FileFields[Index]);
  }

  void start() {
    FileColumns = columnsOf(*File);
    auto AreEvents = [](ArrayRef<Field> Columns) {
      return Columns.size() == 6 &&
             StringRef(Columns[4].Name).equals_insensitive("currentTransaction");
    };
    if (AreEvents(FileColumns) && !AreEvents(Source.stored()))
      damaged("it holds ACID events, but is not a bucket_N file in a base or delta directory");
    // Before Hive 2, files had only names such as _col0.
    bool Unnamed = llvm::all_of(FileColumns, [](const Field &Column) {
      return StringRef(Column.Name).starts_with("_col");
    });
    if (!Source.Spec.Ids.empty()) {
      FileFields = fileFieldsOf(File->getType());
    } else if (Unnamed || !evolves(Source.Spec, Source.Options.Config)) {
      ColumnMatch = Match = FieldMatch::ByPosition;
    } else if (option(Source.Spec, Source.Options.Config, setting::OrcForcePositionalEvolution)) {
      ColumnMatch = FieldMatch::ByPosition;
      if (Source.Spec.Rules.has(Feature::OrcFieldsFollowColumns))
        Match = FieldMatch::ByPosition;
    }

    if (Streams.ChunkSize > INT32_MAX)
      damaged("its chunks' size is impossible");
    IndexInFile.resize(Source.stored().size());
    for (unsigned Column : Source.wanted()) {
      std::optional<size_t> Index = IndexInFile[Column] = findInFile(Column);
      const Field &Wanted = Source.stored()[Column];
      if (Index && !canEvolve(FileColumns[*Index].Ty, typeInFile(Column, *Index), Match))
        damaged(fmt::format("it has {} for column '{}', which is {}",
                            FileColumns[*Index].Ty->name(), Wanted.Name, Wanted.Ty->name()));
      if (Index)
        Included.push_back(*Index);
    }
    IsProleptic = holdsTimes(FileColumns) && isProleptic();
    chooseTests();
  }

  void chooseTests() {
    for (const ColumnPredicate &Test : Source.Options.Predicates) {
      std::optional<size_t> Index =
          Test.Column < IndexInFile.size() ? IndexInFile[Test.Column] : std::nullopt;
      if (Index && FileColumns[*Index].Ty == Test.Value->type() &&
          Source.stored()[Test.Column].Ty == Test.Value->type() &&
          orcfile::statisticsHoldFor(*File, *Test.Value,
                                     WriterClock{IsProleptic}.hasCalendarOf(Source.Spec.Rules)))
        Tests.emplace_back(partOf(*Index).getColumnId(), &Test);
    }
    if (!Tests.empty())
      Bounds.emplace(*File, Streams);
  }

  bool isProleptic() const {
    // Iceberg's writer stores proleptic days, whatever the footer says.
    if (!FileFields.empty() && FileFields.front().Id)
      return true;
    if (File->hasMetadataValue(ProlepticKey.str()))
      return File->getMetadataValue(ProlepticKey.str()) == "true";
    // These know no other calendar, and did not always say so.
    bool Usually = llvm::is_contained({orc::PRESTO_WRITER, orc::TRINO_WRITER, orc::CUDF_WRITER},
                                      File->getWriterId());
    std::optional<bool> Told =
        findOption(Source.Spec, Source.Options.Config, setting::OrcProlepticGregorianDefault);
    using namespace orcfile;
    auto Named = NamedCalendar(
        fieldOf(File->getSerializedFileTail(), field::TailFooter)[field::FileCalendar].Value);
    return Named == NamedCalendar::Proleptic ||
           (Named != NamedCalendar::JulianGregorian && Told.value_or(Usually));
  }

  /// Goes on to the next stripe that has row groups in the range.
  bool openNextStripe() {
    while (NextStripe < File->getNumberOfStripes()) {
      std::unique_ptr<orc::StripeInformation> Stripe = File->getStripe(NextStripe++);
      uint64_t FirstRow = std::exchange(RowsPassed, RowsPassed + Stripe->getNumberOfRows());
      if (Stripe->getOffset() >= Range.FileSize)
        damaged("a stripe lies outside the file");
      RowGroups Groups(*File, *Stripe);
      std::vector<bool> AreWanted(Groups.size());
      for (size_t Group = 0; Group < AreWanted.size(); ++Group)
        AreWanted[Group] =
            Groups.firstByte(Group) >= Range.Begin && Groups.firstByte(Group) < Range.End;
      if (!llvm::is_contained(AreWanted, true) || llvm::any_of(Tests, [&](const auto &Each) {
            return Bounds->rulesOut(NextStripe - 1, Each.first, *Each.second);
          }))
        continue;
      Current.reset(new OpenStripe{{Streams, *Stripe}, Groups, FirstRow, std::move(AreWanted)});
      return true;
    }
    return false;
  }

  void prepareStripe() {
    for (auto [Column, Test] : Tests)
      if (Current->Streams.indexOf(Column).size() == Current->Groups.size())
        orcfile::ruleOutRowGroups(*File, NextStripe - 1, Current->Streams, Column, *Test,
                                  Current->AreWanted);
    Current->Context.emplace(Current->Streams, Source.Spec.Rules, Source.Options.KeepsTimes,
                             IsProleptic,
                             File->getFormatVersion() == orc::FileVersion::UNSTABLE_PRE_2_0(),
                             std::bind_front(&orcfile::StripeDictionaries::get,
                                             Shared.of(Range.Path, Current->Streams.Offset)));
    Current->Cursors.resize(FileColumns.size());
  }

  /// Finds the next wanted row groups that follow each other. Leaves no rows when there are none.
  void findRun() {
    while (true) {
      if (Current) {
        const std::vector<bool> &AreWanted = Current->AreWanted;
        auto First = std::find(AreWanted.begin() + ptrdiff_t(NextGroup), AreWanted.end(), true);
        NextGroup = std::find(First, AreWanted.end(), false) - AreWanted.begin();
        Begin = Current->Groups.firstRow(First - AreWanted.begin());
        RunEnd = Current->Groups.firstRow(NextGroup);
      }
      if (Begin != RunEnd || !openNextStripe())
        return;
      NextGroup = 0;
      prepareStripe();
    }
  }

  /// Decodes the batch's rows of a column of the file, unless that was done.
  const Cursor &advance(size_t Index, const Selection *Chosen) {
    constexpr size_t RowsOfPick = 4;
    Cursor &At = Current->Cursors[Index];
    if (At.End > Begin)
      return At;
    readWithLibrary(Range.Path, [&] {
      if (!At.Decoder)
        At.Decoder =
            orcfile::Column::create(*Current->Context, partOf(Index), FileColumns[Index].Ty);
      if (uint64_t Group = Current->Groups.groupOf(Begin);
          Current->Groups.firstRow(Group) > At.End) {
        At.Decoder->seek(Group);
        At.End = Current->Groups.firstRow(Group);
      }
      for (size_t Step = 0; At.End < Begin; At.End += Step) {
        Step = std::min<uint64_t>(Begin - At.End, 2048);
        At.Decoder->canDefer() ? At.Decoder->defer(Step) : void(At.Decoder->read(Step));
      }
      At.End += Count;
      At.Latest = {};
      if (Chosen && Chosen->size() * RowsOfPick < Count && At.Decoder->canDefer())
        return At.Decoder->defer(Count);
      At.Latest = At.Decoder->read(Count);
      quirks::arrangeMaps(*At.Latest.Values, Source.Spec.Rules.has(Feature::OrcMapsInHashOrder) &&
                                                     Source.Spec.Ids.empty()
                                                 ? quirks::MapOrder::ByWritableHash
                                                 : quirks::MapOrder::AsStored);
    });
    return At;
  }

  VectorPtr storedValues(size_t Index, const Selection *Chosen) {
    const Cursor &At = advance(Index, Chosen);
    if (At.Latest.Values)
      return At.Latest.select(Chosen);
    const auto All = llvm::seq<uint32_t>(Count);
    return At.Decoder->pick(Chosen ? *Chosen : Selection(All.begin(), All.end()));
  }

  VectorPtr load(unsigned Column, const Selection *Chosen) override {
    const Type *Ty = Source.stored()[Column].Ty;
    std::optional<size_t> Index = IndexInFile[Column];
    if (!Index)
      return Vector::constantNull(Ty);
    return withOwnNames(evolve(storedValues(*Index, Chosen), typeInFile(Column, *Index), Match,
                               Source.Spec.Rules, convertAsOrc),
                        Ty);
  }

  CodedColumn loadCoded(unsigned Column, const Selection *Chosen) override {
    std::optional<size_t> Index = IndexInFile[Column];
    if (!Index || FileColumns[*Index].Ty != Source.stored()[Column].Ty)
      return {};
    const Cursor &At = advance(*Index, Chosen);
    return At.Decoder->hasDictionary() ? At.Latest.coded(Chosen) : CodedColumn();
  }

  const FileScan &Source;
  FileRange Range;
  orcfile::LatestDictionaries &Shared;
  std::shared_ptr<const InputFile> Bytes;
  std::unique_ptr<orc::Reader> File;
  orcfile::StreamSource Streams;
  ArrayRef<Field> FileColumns;
  std::vector<FileField> FileFields;              ///< Only when columns are found by their ids.
  std::vector<std::optional<size_t>> IndexInFile; ///< Of each of the table's columns that is read.
  std::vector<size_t> Included;                   ///< The same, without gaps.
  FieldMatch ColumnMatch = FieldMatch::ByName;
  FieldMatch Match = FieldMatch::ByName; ///< Of the fields of structs.
  bool IsProleptic = false;

  /// The predicates that statistics can answer, with the numbers of their columns.
  std::vector<std::pair<uint64_t, const ColumnPredicate *>> Tests;
  std::optional<orcfile::StripeBounds> Bounds;
  std::unique_ptr<OpenStripe> Current;
  uint64_t NextStripe = 0, NextGroup = 0, RowsPassed = 0;
  uint64_t Begin = 0, Count = 0, RunEnd = 0; ///< Rows of the stripe.
};

class OrcScan final : public FileScan {
public:
  OrcScan(FormatSpec Format, ScanOptions Request)
      : FileScan(std::move(Format), std::move(Request)) {
    setStored(Options.TableColumns);
  }

  /// A reader decompresses some bytes before and after its range in each stream, so stripes are cut
  /// only into a few large parts.
  std::vector<FileRange> split(const FileStatus &Status) const override {
    constexpr uint64_t PartsOfThread = 3, FewestRows = 50'000;
    std::vector<FileRange> Ranges = FileScan::split(Status);
    if (Ranges.size() <= 1)
      return Ranges;
    Ranges.clear();
    std::unique_ptr<orc::Reader> File = openOrc(Status.open());
    const uint64_t PartRows =
        std::max(File->getNumberOfRows() / (PartsOfThread * Options.ThreadsForFile), FewestRows);
    for (uint64_t I = 0; I < File->getNumberOfStripes(); ++I) {
      std::unique_ptr<orc::StripeInformation> Stripe = File->getStripe(I);
      RowGroups Groups(*File, *Stripe);
      uint64_t Parts =
          std::min(Groups.size(),
                   Options.ThreadsForFile == 1
                       ? 1
                       : llvm::alignTo(llvm::divideCeil(Stripe->getNumberOfRows(), PartRows), 2));
      for (uint64_t Part = 0; Part < Parts; ++Part)
        Ranges.push_back({Status, Groups.firstByte(Groups.size() * Part / Parts),
                          Groups.firstByte(Groups.size() * (Part + 1) / Parts), Status.Size});
    }
    return Ranges;
  }

  std::optional<uint64_t> recordedRowCount(const FileStatus &Status) const override {
    return Status.Size ? openOrc(Status.open())->getNumberOfRows() : 0;
  }

  FileLayout recordedLayout(const FileStatus &Status) const override {
    FileLayout Layout;
    readWithLibrary(Status.Path, [&] { Layout = layoutOf(*openOrc(Status.open())); });
    return Layout;
  }

  FormatSpec ownFormat(const FileStatus &Status) const override {
    FormatSpec Own = Spec;
    readWithLibrary(Status.Path, [&] { Own.Columns = columnsOf(*openOrc(Status.open())); });
    return Own;
  }

  std::vector<ByteRange> bytesOf(const FileRange &Range) const override {
    std::vector<ByteRange> Streams;
    readWithLibrary(Range.Path,
                    [&] { Streams = OrcReader(*this, Range, Dictionaries).wantedBytes(); });
    return Streams;
  }

private:
  std::unique_ptr<FileReader> openFile(const FileRange &Range) const override {
    return std::make_unique<OrcReader>(*this, Range, Dictionaries);
  }

  mutable orcfile::LatestDictionaries Dictionaries;
};

} // namespace

std::unique_ptr<Scan> makeOrcScan(FormatSpec Spec, ScanOptions Options) {
  return std::make_unique<OrcScan>(std::move(Spec), std::move(Options));
}

} // namespace hivec

const hivec::FileFormat hivecFileFormat{hivec::makeOrcScan, hivec::makeOrcWriters};
