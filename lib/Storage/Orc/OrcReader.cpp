// Reads ORC files, a stripe to a range, with ORC's library. The query's predicates are handed to
// it, to skip stripes and row groups by their statistics, but only where the file's writer is known
// to have got those right.
#include "Basic/Settings.h"
#include "Basic/TypeParts.h"
#include "Storage/Evolution.h"
#include "Storage/Orc/Conversion.h"
#include "Storage/Orc/Ids.h"
#include "Storage/Orc/Import.h"
#include "Storage/Orc/Orc.h"
#include "Storage/Orc/Tail.h"
#include "Storage/WriterNotes.h"
#include "Vector/Quirks.h"

#include <llvm/ADT/StringExtras.h>

#include <orc/OrcFile.hh>

#include <deque>

namespace hivec {
namespace {

class Input final : public orc::InputStream {
public:
  Input(const FileRef &Source, const GmtDisguise *Disguise)
      : File(Source.open()), Disguise(Disguise) {}

  uint64_t getLength() const override { return File->size(); }
  uint64_t getNaturalReadSize() const override { return 128 << 10; }
  const std::string &getName() const override { return File->path(); }
  void read(void *Out, uint64_t Length, uint64_t Offset) override {
    if (File->read(Offset, static_cast<char *>(Out), Length) != Length)
      damaged("the file ends too soon");
    if (Disguise)
      Disguise->apply(Offset, {static_cast<char *>(Out), Length});
  }

private:
  std::unique_ptr<InputFile> File;
  const GmtDisguise *Disguise;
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

/// Disguise must outlive the reader.
std::unique_ptr<orc::Reader> openOrc(const FileRef &Source, const GmtDisguise *Disguise = nullptr) {
  static CheckedMemory Memory;
  std::unique_ptr<orc::Reader> File;
  readWithLibrary(Source.Path, [&] {
    orc::ReaderOptions Options;
    Options.setMemoryPool(Memory);
    if (Disguise)
      Options.setSerializedFileTail(Disguise->tail());
    File = orc::createReader(std::make_unique<Input>(Source, Disguise), Options);
  });
  return File;
}

/// Nothing for the types whose statistics older writers got wrong, or that NaN upsets.
std::optional<orc::Literal> literalOf(const Vector &Value) {
  const Type *Ty = Value.type();
  if (Ty->isIntegral())
    return orc::Literal(Value.get<int64_t>(0));
  if (Ty->is(TypeKind::Date))
    return orc::Literal(orc::PredicateDataType::DATE, Value.get<int64_t>(0));
  if (Ty->is(TypeKind::String) || Ty->is(TypeKind::Varchar))
    return orc::Literal(Value.get<StringRef>(0).data(), Value.get<StringRef>(0).size());
  if (!Ty->is(TypeKind::Decimal))
    return std::nullopt;
  Int128 Unscaled = Value.getDecimal(0);
  return orc::Literal(orc::Int128(int64_t(Unscaled >> 64), uint64_t(Unscaled)),
                      int32_t(Ty->precision()), int32_t(Ty->scale()));
}

void addPredicate(orc::SearchArgumentBuilder &Builder, uint64_t Column,
                  ColumnPredicate::Comparison Op, const orc::Literal &Value) {
  bool Negated = Op == ColumnPredicate::Greater || Op == ColumnPredicate::GreaterEqual;
  if (Negated)
    Builder.startNot();
  if (Op == ColumnPredicate::Equal)
    Builder.equals(Column, Value.getType(), Value);
  else if (Op == ColumnPredicate::Less || Op == ColumnPredicate::GreaterEqual)
    Builder.lessThan(Column, Value.getType(), Value);
  else
    Builder.lessThanEquals(Column, Value.getType(), Value);
  if (Negated)
    Builder.end();
}

bool evolves(const FormatSpec &Spec, const Settings *Config) {
  // A transactional table always has schema evolution.
  return !Config || Config->get(setting::ExecSchemaEvolution) ||
         isPropertyOn(Spec, "transactional");
}

class OrcReader final : public FileReader, ColumnSource {
public:
  OrcReader(const FileScan &Source, const FileRange &Range)
      : Source(Source), Range(Range), File(openOrc(Range)) {
    readWithLibrary(Range.Path, [&] { start(); });
  }

  bool next(Batch &Out) override {
    bool HasRows = false;
    readWithLibrary(Range.Path, [&] { HasRows = Rows->next(*Current); });
    // A batch lies within one stripe.
    for (; HasRows && !Zones.empty() && Zones.front().FirstRow <= Rows->getRowNumber();
         Zones.pop_front())
      Import.setZone(*Zones.front().Zone);
    Out.Rows = Current->numElements;
    for (unsigned Column : Source.wanted())
      Out.Columns.emplace_back(static_cast<ColumnSource &>(*this), Column);
    return HasRows;
  }

  RowPlace placeOf(size_t Row) const override {
    uint64_t Number = Rows->getRowNumber() + Row;
    return {Range.Begin, Number, Number};
  }

  /// The streams of the wanted columns in the range's stripes, with their indexes and footers.
  std::vector<ByteRange> wantedBytes() const {
    std::vector<bool> IsWanted = Rows->getSelectedColumns();
    std::vector<ByteRange> Streams;
    for (uint64_t Index = 0; Index < File->getNumberOfStripes(); ++Index) {
      std::unique_ptr<orc::StripeInformation> Stripe = File->getStripe(Index);
      if (Stripe->getOffset() < Range.Begin || Stripe->getOffset() >= Range.End)
        continue;
      uint64_t End = Stripe->getOffset() + Stripe->getLength();
      Streams.push_back({End - Stripe->getFooterLength(), End});
      for (uint64_t Number = 0; Number < Stripe->getNumberOfStreams(); ++Number)
        if (auto Stream = Stripe->getStreamInformation(Number);
            Stream->getColumnId() < IsWanted.size() && IsWanted[Stream->getColumnId()])
          Streams.push_back({Stream->getOffset(), Stream->getOffset() + Stream->getLength()});
    }
    return Streams;
  }

private:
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

    for (unsigned Column : Source.wanted()) {
      std::optional<size_t> Index = findInFile(Column);
      const Field &Wanted = Source.stored()[Column];
      if (Index && !canEvolve(FileColumns[*Index].Ty, typeInFile(Column, *Index), Match))
        damaged(fmt::format("it has {} for column '{}', which is {}",
                            FileColumns[*Index].Ty->name(), Wanted.Name, Wanted.Ty->name()));
      if (Index)
        Included.push_back(*Index);
    }
    llvm::sort(Included);
    Included.erase(llvm::unique(Included), Included.end());

    orc::RowReaderOptions Options;
    Options.range(Range.Begin, Range.End - Range.Begin)
        .include(std::list<uint64_t>(Included.begin(), Included.end()))
        .forcedScaleOnHive11Decimal(UnboundedDecimalScale)
        .throwOnHive11DecimalOverflow(false);
    chooseCalendar();
    findZones();
    pushPredicates(Options);
    Rows = File->createRowReader(Options);
    Current = Rows->createRowBatch(Source.Options.BatchRows);
  }

  bool reads(TypeKind Kind) const {
    return llvm::any_of(Included,
                        [&](size_t Index) { return holdsKind(FileColumns[Index].Ty, Kind); });
  }

  void chooseCalendar() {
    if (!reads(TypeKind::Date) && !reads(TypeKind::Timestamp) && !reads(TypeKind::TimestampTZ))
      return;
    // Iceberg's writer stores proleptic days, whatever the footer says.
    if (!FileFields.empty() && FileFields.front().Id)
      return Import.setCalendar(true);
    if (File->hasMetadataValue(ProlepticKey.str()))
      return Import.setCalendar(File->getMetadataValue(ProlepticKey.str()) == "true");
    // These know no other calendar, and did not always say so.
    bool Usually = llvm::is_contained({orc::PRESTO_WRITER, orc::TRINO_WRITER, orc::CUDF_WRITER},
                                      File->getWriterId());
    std::optional<bool> Told =
        findOption(Source.Spec, Source.Options.Config, setting::OrcProlepticGregorianDefault);
    Import.setCalendar(
        saysProleptic(File->getSerializedFileTail()).value_or(Told.value_or(Usually)));
  }

  /// Each stripe has its own zone, since files are merged stripe by stripe.
  void findZones() {
    if (!reads(TypeKind::Timestamp))
      return;
    bool AllInGmt = true;
    for (uint64_t I = 0, FirstRow = 0; I < File->getNumberOfStripes(); ++I) {
      std::unique_ptr<orc::StripeInformation> Stripe = File->getStripe(I);
      if (Stripe->getOffset() >= Range.Begin && Stripe->getOffset() < Range.End) {
        const std::string &Id = Stripe->getWriterTimezone();
        Zones.push_back(
            {FirstRow, Id.empty() ? &Source.Spec.Rules.sessionZone() : &writerZone(Id)});
        AllInGmt &= Id == "GMT";
      }
      FirstRow += Stripe->getNumberOfRows();
    }
    if (AllInGmt)
      return;
    Disguise.emplace(File->getSerializedFileTail(),
                     File->getCompression() != orc::CompressionKind_NONE);
    File = openOrc(Range, &*Disguise);
  }

  /// Whether the file's minimum and maximum can rightly be compared with Value.
  bool statisticsHoldFor(const Vector &Value) const {
    bool ByJava = File->getWriterId() == orc::ORC_JAVA_WRITER;
    // Before HIVE-8732 they were merged wrongly, and strings were ordered as UTF-16.
    if (File->getWriterVersion() == orc::WriterVersion_ORIGINAL)
      return false;
    // Each writer numbers its own versions, and only Java's had ORC-517 and HIVE-13083.
    if (Value.type()->is(TypeKind::Decimal))
      return File->getWriterId() == orc::ORC_CPP_WRITER ||
             File->getWriterVersion() >= orc::WriterVersion_ORC_517;
    if (Value.type()->is(TypeKind::Date))
      return Import.hasSessionCalendar() || Value.get<int64_t>(0) > FirstGregorianDay;
    // Java stores U+FFFD for bytes that are no UTF-8, which keeps their order only beside ASCII.
    return !ByJava || !Value.type()->isText() || llvm::isASCII(Value.get<StringRef>(0));
  }

  void pushPredicates(orc::RowReaderOptions &Options) const {
    std::unique_ptr<orc::SearchArgumentBuilder> Builder;
    for (const ColumnPredicate &Test : Source.Options.Predicates) {
      std::optional<size_t> Index =
          Test.Column < Source.stored().size() ? findInFile(Test.Column) : std::nullopt;
      std::optional<orc::Literal> Value = literalOf(*Test.Value);
      if (!Index || !Value || FileColumns[*Index].Ty != Test.Value->type() ||
          Source.stored()[Test.Column].Ty != Test.Value->type() ||
          !llvm::is_contained(Included, *Index) || !statisticsHoldFor(*Test.Value))
        continue;
      if (!Builder)
        (Builder = orc::SearchArgumentFactory::newBuilder())->startAnd();
      addPredicate(*Builder, File->getType().getSubtype(*Index)->getColumnId(), Test.Op, *Value);
    }
    if (Builder)
      Options.searchArgument(Builder->end().build());
  }

  VectorPtr load(unsigned Column, const Selection *Chosen) override {
    const Type *Ty = Source.stored()[Column].Ty;
    std::optional<size_t> Index = findInFile(Column);
    if (!Index)
      return Vector::constantNull(Ty);
    VectorPtr Values;
    readWithLibrary(Range.Path, [&] {
      const auto &Parts = dynamic_cast<orc::StructVectorBatch &>(*Current).fields;
      Values = Import.import(*Parts.at(llvm::lower_bound(Included, *Index) - Included.begin()),
                             FileColumns[*Index].Ty, Current->numElements);
    });
    quirks::arrangeMaps(*Values, Source.Spec.Rules.has(Feature::OrcMapsInHashOrder) &&
                                         Source.Spec.Ids.empty()
                                     ? quirks::MapOrder::ByWritableHash
                                     : quirks::MapOrder::AsStored);
    return withOwnNames(evolve(Chosen ? Values->gather(*Chosen) : Values,
                               typeInFile(Column, *Index), Match, Source.Spec.Rules, convertAsOrc),
                        Ty);
  }

  struct StripeZone {
    uint64_t FirstRow;
    const TimeZone *Zone;
  };

  const FileScan &Source;
  FileRange Range;
  std::optional<GmtDisguise> Disguise;
  std::deque<StripeZone> Zones; ///< Of the stripes that are still to come.
  std::unique_ptr<orc::Reader> File;
  std::unique_ptr<orc::RowReader> Rows;
  std::unique_ptr<orc::ColumnVectorBatch> Current;
  ArrayRef<Field> FileColumns;
  std::vector<FileField> FileFields; ///< Only when columns are found by their ids.
  std::vector<size_t> Included;      ///< The indexes of the file's columns that are read, in order.
  FieldMatch ColumnMatch = FieldMatch::ByName;
  FieldMatch Match = FieldMatch::ByName; ///< Of the fields of structs.
  OrcImporter Import{Source.Spec.Rules, Source.Options.KeepsTimes};
};

class OrcScan final : public FileScan {
public:
  OrcScan(FormatSpec Format, ScanOptions Request)
      : FileScan(std::move(Format), std::move(Request)) {
    setStored(Options.TableColumns);
  }

  std::vector<FileRange> split(const FileStatus &Status) const override {
    std::vector<FileRange> Ranges = FileScan::split(Status);
    if (Ranges.size() <= 1)
      return Ranges;
    Ranges.clear();
    std::unique_ptr<orc::Reader> File = openOrc(Status);
    for (uint64_t I = 0; I < File->getNumberOfStripes(); ++I) {
      uint64_t Offset = File->getStripe(I)->getOffset();
      Ranges.push_back({Status, Offset, Offset + 1, Status.Size});
    }
    return Ranges;
  }

  std::optional<uint64_t> recordedRowCount(const FileStatus &Status) const override {
    return Status.Size ? openOrc(Status)->getNumberOfRows() : 0;
  }

  FileLayout recordedLayout(const FileStatus &Status) const override {
    FileLayout Layout;
    readWithLibrary(Status.Path, [&] { Layout = layoutOf(*openOrc(Status)); });
    return Layout;
  }

  FormatSpec ownFormat(const FileStatus &Status) const override {
    FormatSpec Own = Spec;
    readWithLibrary(Status.Path, [&] { Own.Columns = columnsOf(*openOrc(Status)); });
    return Own;
  }

  std::vector<ByteRange> bytesOf(const FileRange &Range) const override {
    std::vector<ByteRange> Streams;
    readWithLibrary(Range.Path, [&] { Streams = OrcReader(*this, Range).wantedBytes(); });
    return Streams;
  }

private:
  std::unique_ptr<FileReader> openFile(const FileRange &Range) const override {
    return std::make_unique<OrcReader>(*this, Range);
  }
};

} // namespace

std::unique_ptr<Scan> makeOrcScan(FormatSpec Spec, ScanOptions Options) {
  findOrcTimeZones();
  return std::make_unique<OrcScan>(std::move(Spec), std::move(Options));
}

} // namespace hivec
