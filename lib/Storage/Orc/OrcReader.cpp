// Reads ORC files, a stripe to a range.
#include "Basic/Settings.h"
#include "Basic/TypeParts.h"
#include "Storage/Evolution.h"
#include "Storage/Orc/Orc.h"
#include "Storage/Orc/Tail.h"
#include "Storage/WriterClock.h"
#include "Vector/Quirks.h"
#include "Vector/Text.h"

#include <llvm/ADT/StringExtras.h>

#include <orc/OrcFile.hh>

#include <cmath>
#include <deque>

namespace hivec {
namespace {

/// Hive 0.11 wrote decimals without a precision or scale.
constexpr unsigned UnboundedDecimalScale = 18;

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

const Type *typeOf(const orc::Type &Stored) {
  std::vector<Field> Parts;
  std::vector<const Type *> Types;
  for (uint64_t I = 0; I < Stored.getSubtypeCount(); ++I) {
    Types.push_back(typeOf(*Stored.getSubtype(I)));
    if (Stored.getKind() == orc::STRUCT)
      Parts.push_back({Stored.getFieldName(I), Types.back()});
  }
  switch (Stored.getKind()) {
  case orc::BOOLEAN:
    return Type::boolean();
  case orc::BYTE:
    return Type::int8();
  case orc::SHORT:
    return Type::int16();
  case orc::INT:
    return Type::int32();
  case orc::LONG:
    return Type::int64();
  case orc::FLOAT:
    return Type::float32();
  case orc::DOUBLE:
    return Type::float64();
  case orc::STRING:
    return Type::string();
  case orc::VARCHAR:
    return Type::varchar(
        std::clamp<uint64_t>(Stored.getMaximumLength(), 1, Type::MaxVarcharLength));
  case orc::CHAR:
    return Type::fixedChar(std::clamp<uint64_t>(Stored.getMaximumLength(), 1, Type::MaxCharLength));
  case orc::DATE:
    return Type::date();
  case orc::TIMESTAMP:
    return Type::timestamp();
  case orc::TIMESTAMP_INSTANT:
    return Type::get(TypeKind::TimestampTZ);
  case orc::DECIMAL:
    if (Stored.getPrecision() == 0)
      return Type::decimal(Type::MaxPrecision, UnboundedDecimalScale);
    if (Stored.getPrecision() > Type::MaxPrecision || Stored.getScale() > Stored.getPrecision())
      damaged("a decimal's precision or scale is impossible");
    return Type::decimal(Stored.getPrecision(), Stored.getScale());
  case orc::LIST:
    return Type::array(Types.at(0));
  case orc::MAP:
    return Type::map(Types.at(0), Types.at(1));
  case orc::STRUCT:
    return Type::structOf(Parts);
  case orc::UNION:
    return Type::unionOf(Types);
  default:
    return Type::binary();
  }
}

ArrayRef<Field> columnsOf(const orc::Reader &File) {
  if (File.getType().getKind() != orc::STRUCT)
    damaged("its rows are not structs");
  return typeOf(File.getType())->fields();
}

/// Copies the library's batches into vectors.
class Importer {
public:
  explicit Importer(Conventions Rules) : Rules(Rules) {}

  void setCalendar(bool IsProleptic) { Clock.IsProleptic = IsProleptic; }
  bool isProleptic() const { return Clock.IsProleptic; }
  /// A TIMESTAMP is stored as seconds from the start of 2015 in its writer's zone.
  void setZone(const TimeZone &Zone) {
    constexpr Int128 Epoch = Int128(daysFromCivil(2015, 1, 1)) * NanosPerDay;
    Clock.Zone = &Zone;
    EpochOffset = int64_t((Epoch - Zone.toInstant(Epoch)) / NanosPerSecond);
  }

  VectorPtr import(const orc::ColumnVectorBatch &From, const Type *Ty, size_t Rows) const {
    if (Rows > From.capacity)
      damaged("a list's length is impossible");
    VectorPtr Result = Vector::create(Ty, Rows);
    if (From.hasNulls && Rows)
      std::transform(From.notNull.data(), From.notNull.data() + Rows, Result->mutableNulls(),
                     std::logical_not());
    if (Ty->isPrimitive())
      importPrimitives(From, *Result);
    else
      importNested(From, *Result);
    return Result;
  }

private:
  template <typename T, typename F> static void fill(Vector &Out, F &&ValueAt) {
    for (size_t Row = 0; Row < Out.size(); ++Row)
      Out.data<T>()[Row] = Out.isNull(Row) ? T() : T(ValueAt(Row));
  }

  /// The library has counted from GMT's start of 2015. Seconds before 1970 are stored one too high
  /// when they have milliseconds, and so it has judged that by the wrong number too.
  Int128 timestampOf(int64_t Seconds, int64_t Nanos) const {
    bool HasMillis = Nanos >= NanosPerMilli;
    Int128 Whole = Int128(Seconds) + (HasMillis && Seconds < 0) - EpochOffset;
    return Clock.timestamp((Whole - (HasMillis && Whole < 0)) * NanosPerSecond + Nanos, Rules);
  }

  Int128 instantOf(int64_t Seconds, int64_t Nanos) const {
    return WriterClock{Clock.IsProleptic}.timestamp(Int128(Seconds) * NanosPerSecond + Nanos,
                                                    Rules);
  }

  void importPrimitives(const orc::ColumnVectorBatch &From, Vector &Out) const {
    const Type *Ty = Out.type();
    if (const auto *Longs = dynamic_cast<const orc::LongVectorBatch *>(&From)) {
      auto At = [Values = Longs->data.data()](size_t Row) { return Values[Row]; };
      if (Ty->is(TypeKind::Date) && Clock.IsProleptic)
        fill<int64_t>(Out, [&](size_t Row) { return Clock.date(int32_t(At(Row))); });
      else
        Ty->is(TypeKind::Boolean) ? fill<bool>(Out, At) : fill<int64_t>(Out, At);
    } else if (const auto *Reals = dynamic_cast<const orc::DoubleVectorBatch *>(&From)) {
      fill<double>(Out, [&](size_t Row) { return Reals->data[Row]; });
    } else if (const auto *Short = dynamic_cast<const orc::Decimal64VectorBatch *>(&From)) {
      fill<int64_t>(Out, [&](size_t Row) { return Short->values[Row]; });
    } else if (const auto *Wide = dynamic_cast<const orc::Decimal128VectorBatch *>(&From)) {
      fill<Int128>(Out, [&](size_t Row) {
        return UInt128(Wide->values[Row].getHighBits()) << 64 | Wide->values[Row].getLowBits();
      });
    } else if (const auto *Times = dynamic_cast<const orc::TimestampVectorBatch *>(&From)) {
      fill<Int128>(Out, [&](size_t Row) {
        int64_t Seconds = Times->data[Row], Nanos = Times->nanoseconds[Row];
        return Ty->is(TypeKind::Timestamp) ? timestampOf(Seconds, Nanos)
                                           : instantOf(Seconds, Nanos);
      });
    } else {
      const auto &Texts = dynamic_cast<const orc::StringVectorBatch &>(From);
      fill<StringRef>(Out, [&](size_t Row) {
        StringRef Text(Texts.data[Row], Texts.length[Row]);
        return Out.copyString(Ty->is(TypeKind::Char) ? Text.rtrim(' ') : Text);
      });
    }
  }

  void importList(const int64_t *Offsets, std::initializer_list<orc::ColumnVectorBatch *> Parts,
                  Vector &Out) const {
    size_t Rows = Out.size(), Child = 0;
    if (!std::is_sorted(Offsets, Offsets + (Rows ? Rows + 1 : 0)))
      damaged("a list's length is negative");
    fill<Span>(Out, [&](size_t Row) {
      return Span{uint32_t(Offsets[Row]), uint32_t(Offsets[Row + 1] - Offsets[Row])};
    });
    for (const orc::ColumnVectorBatch *Part : Parts) {
      Out.setChild(Child, import(*Part, Out.child(Child).type(), Rows ? Offsets[Rows] : 0));
      ++Child;
    }
  }

  /// The library's alternatives hold only their own rows; a vector's have one for every row.
  void importUnion(const orc::UnionVectorBatch &From, Vector &Out) const {
    fill<int64_t>(Out, [&](size_t Row) { return From.tags[Row]; });
    for (size_t Tag = 0; Tag < Out.numChildren(); ++Tag) {
      Selection Rows(Out.size(), NoRow);
      uint32_t Count = 0;
      for (size_t Row = 0; Row < Out.size(); ++Row) {
        if (!Out.isNull(Row) && From.tags[Row] >= Out.numChildren())
          damaged("a union's tag is out of range");
        if (!Out.isNull(Row) && From.tags[Row] == Tag)
          Rows[Row] = Count++;
      }
      Out.setChild(Tag, import(*From.children[Tag], Out.child(Tag).type(), Count)->gather(Rows));
    }
  }

  void importNested(const orc::ColumnVectorBatch &From, Vector &Out) const {
    if (const auto *List = dynamic_cast<const orc::ListVectorBatch *>(&From))
      return importList(List->offsets.data(), {List->elements.get()}, Out);
    if (const auto *Map = dynamic_cast<const orc::MapVectorBatch *>(&From))
      return importList(Map->offsets.data(), {Map->keys.get(), Map->elements.get()}, Out);
    if (const auto *Union = dynamic_cast<const orc::UnionVectorBatch *>(&From))
      return importUnion(*Union, Out);
    const auto &Struct = dynamic_cast<const orc::StructVectorBatch &>(From);
    for (size_t I = 0; I < Out.numChildren(); ++I)
      Out.setChild(I, import(*Struct.fields[I], Out.child(I).type(), Out.size()));
  }

  Conventions Rules;
  WriterClock Clock;
  int64_t EpochOffset = 0;
};

/// As java.sql.Timestamp prints itself, which is always with a fraction.
VectorPtr javaTimestampText(const Vector &Values, size_t Rows, Conventions Rules) {
  VectorPtr Texts = Vector::create(Type::string());
  for (size_t Row = 0; Row < Rows; ++Row) {
    if (Values.isNull(Row)) {
      Texts->appendNull();
      continue;
    }
    std::string Text = cellToString(Values, Row, Rules);
    Texts->append<StringRef>(StringRef(Text).contains('.') ? Text : Text + ".0");
  }
  return Texts;
}

/// Unlike CAST, ORC takes what becomes a BOOLEAN or an integer for a BIGINT first, and gives NULL
/// where that is none or does not fit. A FLOAT widens by way of its text.
VectorPtr convertAsOrc(const VectorPtr &Values, size_t Rows, const Type *To, Conventions Rules) {
  const Type *From = Values->type();
  if (From->is(TypeKind::Timestamp) && To->isText())
    return castVector(javaTimestampText(*Values, Rows, Rules), Rows, To, Rules);
  if (From->is(TypeKind::Float) && To->is(TypeKind::Double))
    return castVector(castVector(Values, Rows, Type::string(), Rules), Rows, To, Rules);
  if (!To->isIntegral() && (!To->is(TypeKind::Boolean) || From->is(TypeKind::Decimal)))
    return castVector(Values, Rows, To, Rules);
  VectorPtr Whole = castVector(Values, Rows, Type::int64(), Rules)->withType(Type::int64());
  for (size_t Row = 0; Row < Rows; ++Row) {
    if (Whole->isNull(Row))
      continue;
    int64_t Value = Whole->get<int64_t>(Row);
    if ((To->isIntegral() && wrapInteger(Value, integerBits(To)) != Value) ||
        (From->isFloating() && !(std::abs(Values->get<double>(Row)) <= 0x1p63)) ||
        (From->isText() && Values->get<StringRef>(Row).contains('.')))
      Whole->setNull(Row);
  }
  return castVector(Whole, Rows, To, Rules);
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

bool ignoresNames(const FormatSpec &Spec, const Settings *Config) {
  // A transactional table always has schema evolution.
  bool Evolves =
      !Config || Config->get(setting::ExecSchemaEvolution) || isPropertyOn(Spec, "transactional");
  return !Evolves || option(Spec, Config, setting::OrcForcePositionalEvolution);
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

  RowPlace placeOf(size_t Row) const override { return {Range.Begin, Rows->getRowNumber() + Row}; }

private:
  std::optional<size_t> findInFile(unsigned Column) const {
    return matchField(FileColumns, Source.stored(), Column, Match);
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
    if (Unnamed || ignoresNames(Source.Spec, Source.Options.Config))
      Match = FieldMatch::ByPosition;

    for (unsigned Column : Source.wanted()) {
      std::optional<size_t> Index = findInFile(Column);
      const Field &Wanted = Source.stored()[Column];
      if (Index && !canEvolve(FileColumns[*Index].Ty, Wanted.Ty, Match))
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
        Zones.push_back({FirstRow, Id.empty() ? &Source.Spec.Rules.zone() : &writerZone(Id)});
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
      return !Import.isProleptic() || Value.get<int64_t>(0) > FirstGregorianDay;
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
    quirks::arrangeMaps(*Values, quirks::MapOrder::ByWritableHash);
    return evolve(Chosen ? Values->gather(*Chosen) : Values, Ty, Match, Source.Spec.Rules,
                  convertAsOrc);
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
  std::vector<size_t> Included; ///< The indexes of the file's columns that are read, in order.
  FieldMatch Match = FieldMatch::ByName;
  Importer Import{Source.Spec.Rules};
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

  FormatSpec ownFormat(const FileStatus &Status) const override {
    FormatSpec Own = Spec;
    readWithLibrary(Status.Path, [&] { Own.Columns = columnsOf(*openOrc(Status)); });
    return Own;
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
