// Writes Parquet files with the types that Hive uses: fixed-length decimals, and timestamps as
// TimeLayout says.
#include "Basic/Decimal.h"
#include "Java/DateTime.h"
#include "Storage/Parquet/Parquet.h"
#include "Storage/Parquet/TimeLayout.h"

#include <arrow/util/key_value_metadata.h>
#include <parquet/column_writer.h>
#include <parquet/file_writer.h>

namespace hivec {
namespace {

using parquet::LogicalType;
using parquet::Repetition;
using parquet::schema::GroupNode;
using parquet::schema::NodePtr;
using pq::TimeLayout;
using Stores = parquet::Type;

/// Hive takes INT96 for an instant, as Spark does, only from writers whose name starts so.
constexpr StringRef WriterName = "parquet-mr-hivec version " HIVEC_VERSION " (build n/a)";

class Output final : public arrow::io::OutputStream {
public:
  explicit Output(OutputFile &File) : File(File) {}

  arrow::Status Close() override { return arrow::Status::OK(); }
  bool closed() const override { return false; }
  arrow::Result<int64_t> Tell() const override { return int64_t(File.size()); }
  arrow::Status Write(const void *Bytes, int64_t Length) override {
    File.write({static_cast<const char *>(Bytes), size_t(Length)});
    return arrow::Status::OK();
  }

private:
  OutputFile &File;
};

int decimalWidth(const Type *Ty) {
  return int(bigIntegerBytes(PowersOfTen[Ty->precision()] - 1).size());
}

LogicalType::TimeUnit::unit logicalUnit(ParquetTimeUnit Unit) {
  return Unit == ParquetTimeUnit::Millis   ? LogicalType::TimeUnit::MILLIS
         : Unit == ParquetTimeUnit::Micros ? LogicalType::TimeUnit::MICROS
                                           : LogicalType::TimeUnit::NANOS;
}

NodePtr nodeFor(const std::string &Name, const Type *Ty, Repetition::type Presence,
                const TimeLayout &Times);

parquet::schema::NodeVector nodesFor(ArrayRef<Field> Fields, const TimeLayout &Times) {
  parquet::schema::NodeVector Nodes;
  for (const Field &Part : Fields)
    Nodes.push_back(nodeFor(Part.Name, Part.Ty, Repetition::OPTIONAL, Times));
  return Nodes;
}

NodePtr nodeFor(const std::string &Name, const Type *Ty, Repetition::type Presence,
                const TimeLayout &Times) {
  auto Primitive = [&](Stores::type Physical,
                       std::shared_ptr<const LogicalType> Logical = LogicalType::None(),
                       int Width = -1) {
    return parquet::schema::PrimitiveNode::Make(Name, Presence, std::move(Logical), Physical,
                                                Width);
  };
  switch (Ty->kind()) {
  case TypeKind::Boolean:
    return Primitive(Stores::BOOLEAN);
  case TypeKind::TinyInt:
    return Primitive(Stores::INT32, LogicalType::Int(8, true));
  case TypeKind::SmallInt:
    return Primitive(Stores::INT32, LogicalType::Int(16, true));
  case TypeKind::Int:
    return Primitive(Stores::INT32);
  case TypeKind::BigInt:
    return Primitive(Stores::INT64);
  case TypeKind::Float:
    return Primitive(Stores::FLOAT);
  case TypeKind::Double:
    return Primitive(Stores::DOUBLE);
  case TypeKind::Decimal:
    return Primitive(Stores::FIXED_LEN_BYTE_ARRAY,
                     LogicalType::Decimal(int(Ty->precision()), int(Ty->scale())),
                     decimalWidth(Ty));
  case TypeKind::String:
  case TypeKind::Varchar:
  case TypeKind::Char:
    return Primitive(Stores::BYTE_ARRAY, LogicalType::String());
  case TypeKind::Binary:
    return Primitive(Stores::BYTE_ARRAY);
  case TypeKind::Date:
    return Primitive(Stores::INT32, LogicalType::Date());
  case TypeKind::Timestamp:
  case TypeKind::TimestampTZ:
    if (!Times.int64Unit() || Ty->is(TypeKind::TimestampTZ))
      return Primitive(Stores::INT96);
    return Primitive(Stores::INT64, LogicalType::Timestamp(/*is_adjusted_to_utc=*/false,
                                                           logicalUnit(*Times.int64Unit())));
  case TypeKind::Array:
    return GroupNode::Make(Name, Presence,
                           {GroupNode::Make("list", Repetition::REPEATED,
                                            nodesFor({{"element", Ty->element()}}, Times))},
                           LogicalType::List());
  case TypeKind::Map:
    return GroupNode::Make(
        Name, Presence,
        {GroupNode::Make("key_value", Repetition::REPEATED,
                         {nodeFor("key", Ty->key(), Repetition::REQUIRED, Times),
                          nodeFor("value", Ty->value(), Repetition::OPTIONAL, Times)})},
        LogicalType::Map());
  case TypeKind::Struct:
    if (!Ty->fields().empty()) // With no leaf under it, nothing would count its rows.
      return GroupNode::Make(Name, Presence, nodesFor(Ty->fields(), Times));
    [[fallthrough]];
  default:
    fail(ErrorMsg::GENERIC_ERROR, "Parquet cannot store the type {}", Ty->name());
  }
}

/// A column's entries at some depth: each is a row of the vector there, or ended higher up.
struct Shredded {
  Selection Rows; ///< NoRow for an entry that has ended.
  std::vector<int16_t> Definitions, Repetitions;

  void add(uint32_t Row, int Definition, int Repetition) {
    Rows.push_back(Row);
    Definitions.push_back(int16_t(Definition));
    Repetitions.push_back(int16_t(Repetition));
  }
};

template <typename Physical, typename F>
void writeValues(parquet::ColumnWriter &Writer, const Shredded &Entries, F &&ValueAt) {
  auto Values = std::make_unique<typename Physical::c_type[]>(Entries.Rows.size());
  size_t Count = 0;
  for (uint32_t Row : Entries.Rows)
    if (Row != NoRow)
      Values[Count++] = ValueAt(Row);
  static_cast<parquet::TypedColumnWriter<Physical> &>(Writer).WriteBatch(
      int64_t(Entries.Rows.size()), Entries.Definitions.data(), Entries.Repetitions.data(),
      Values.get());
}

parquet::Int96 toInt96(Int128 Instant) {
  WallTime Time = WallTime::split(Instant);
  return {{uint32_t(Time.NanosOfDay), uint32_t(Time.NanosOfDay >> 32),
           uint32_t(Time.Days + JulianDayOfEpoch)}};
}

void writeLeaf(parquet::ColumnWriter &Writer, const Vector &From, const Shredded &Entries) {
  auto Whole = [&](size_t Row) { return From.get<int64_t>(Row); };
  auto Real = [&](size_t Row) { return From.get<double>(Row); };
  switch (Writer.type()) {
  case Stores::BOOLEAN:
    return writeValues<parquet::BooleanType>(Writer, Entries,
                                             [&](size_t Row) { return From.get<bool>(Row); });
  case Stores::INT32:
    return writeValues<parquet::Int32Type>(Writer, Entries, Whole);
  case Stores::INT64:
    return writeValues<parquet::Int64Type>(Writer, Entries, Whole);
  case Stores::FLOAT:
    return writeValues<parquet::FloatType>(Writer, Entries, Real);
  case Stores::DOUBLE:
    return writeValues<parquet::DoubleType>(Writer, Entries, Real);
  case Stores::INT96:
    return writeValues<parquet::Int96Type>(
        Writer, Entries, [&](size_t Row) { return toInt96(From.get<Int128>(Row)); });
  case Stores::BYTE_ARRAY:
    return writeValues<parquet::ByteArrayType>(Writer, Entries, [&](size_t Row) {
      StringRef Text = From.get<StringRef>(Row);
      return parquet::ByteArray(Text.empty() ? std::string_view("") : std::string_view(Text));
    });
  default:
    size_t Width = decimalWidth(From.type());
    std::vector<uint8_t> Bytes(From.size() * Width);
    writeValues<parquet::FLBAType>(Writer, Entries, [&](size_t Row) {
      llvm::copy(bigIntegerBytes(From.getDecimal(Row), Width), &Bytes[Row * Width]);
      return parquet::FLBA(&Bytes[Row * Width]);
    });
  }
}

/// Writes the chunks of the primitives under Values, which lies in Depth lists.
void writeColumn(parquet::RowGroupWriter &Group, const VectorPtr &Values, const TimeLayout &Times,
                 Shredded Entries, int Depth, bool IsKey) {
  VectorPtr Stored = Times.store(Values);
  const Vector &From = *Stored;
  for (auto [Row, Definition] : llvm::zip_equal(Entries.Rows, Entries.Definitions)) {
    if (Row != NoRow && From.isNull(Row) && IsKey)
      fail(ErrorMsg::GENERIC_ERROR, "Parquet cannot store a map with a NULL key");
    if (Row != NoRow && From.isNull(Row))
      Row = NoRow;
    else if (Row != NoRow && !IsKey)
      ++Definition;
  }
  if (From.type()->isPrimitive())
    return writeLeaf(*Group.NextColumn(), From, Entries);
  if (From.type()->physical() == Physical::List) {
    Shredded Items;
    ++Depth;
    for (auto [Row, Definition, Repetition] :
         llvm::zip_equal(Entries.Rows, Entries.Definitions, Entries.Repetitions)) {
      Span List = Row == NoRow ? Span() : From.get<Span>(Row);
      if (List.Length == 0)
        Items.add(NoRow, Definition, Repetition);
      for (uint32_t Item = List.Offset; Item < List.end(); ++Item)
        Items.add(Item, Definition + 1, Item == List.Offset ? Repetition : Depth);
    }
    Entries = std::move(Items);
  }
  for (size_t I = 0; I < From.numChildren(); ++I)
    writeColumn(Group, From.childPtr(I), Times, Entries, Depth,
                I == 0 && From.type()->is(TypeKind::Map));
}

parquet::Compression::type compressionNamed(StringRef Name) {
  using parquet::Compression;
  constexpr std::pair<StringRef, Compression::type> Kinds[] = {
      {"UNCOMPRESSED", Compression::UNCOMPRESSED},
      {"NONE", Compression::UNCOMPRESSED},
      {"SNAPPY", Compression::SNAPPY},
      {"GZIP", Compression::GZIP},
      {"LZ4", Compression::LZ4_HADOOP},
      {"LZ4_RAW", Compression::LZ4},
      {"BROTLI", Compression::BROTLI},
      {"ZSTD", Compression::ZSTD}};
  for (auto [Known, Kind] : Kinds)
    if (Name.equals_insensitive(Known))
      return Kind;
  fail(ErrorMsg::INVALID_SETTING,
       "parquet.compression is '{}', not UNCOMPRESSED, SNAPPY, GZIP, LZ4, LZ4_RAW, BROTLI or ZSTD",
       Name);
}

class ParquetWriters final : public WriterFactory {
public:
  ParquetWriters(FormatSpec Format, const Settings &Config)
      : WriterFactory(std::move(Format)),
        GroupBytes(countOption(Spec, &Config, setting::ParquetBlockSize)), Times(Spec, Config) {
    nodesFor(Spec.Columns, Times); // Refuses a type before any file is made.
    parquet::WriterProperties::Builder Builder;
    Builder.version(parquet::ParquetVersion::PARQUET_1_0)->created_by(WriterName.str());
    Builder.compression(
        compressionNamed(option(Spec, &Config, setting::ParquetCompression).trim()));
    Builder.data_pagesize(int64_t(countOption(Spec, &Config, setting::ParquetPageSize)));
    if (!option(Spec, &Config, setting::ParquetEnableDictionary))
      Builder.disable_dictionary();
    Properties = Builder.build();
  }

  std::unique_ptr<Writer> open(const FileRef &Target) const override;

  const uint64_t GroupBytes;
  const TimeLayout Times;
  std::shared_ptr<parquet::WriterProperties> Properties;
};

class ParquetWriter final : public ColumnarWriter {
public:
  ParquetWriter(const ParquetWriters &Factory, const FileRef &Target)
      : ColumnarWriter(Factory.Spec, Target, Factory.GroupBytes), Factory(Factory) {}

private:
  void writeHeld(ArrayRef<VectorPtr> Columns, size_t Rows, bool IsLast) override {
    if (!Library) {
      NodePtr Root = GroupNode::Make("hive_schema", Repetition::REQUIRED,
                                     nodesFor(Factory.Spec.Columns, Factory.Times));
      std::shared_ptr<arrow::KeyValueMetadata> Notes;
      if (const PropertyMap &Pairs = Factory.Times.notes(); !Pairs.empty())
        Notes = arrow::key_value_metadata({Pairs.begin(), Pairs.end()});
      Library = parquet::ParquetFileWriter::Open(std::make_shared<Output>(*File),
                                                 std::static_pointer_cast<GroupNode>(Root),
                                                 Factory.Properties, Notes);
    }
    if (Rows) {
      Shredded Entries;
      for (uint32_t Row = 0; Row < Rows; ++Row)
        Entries.add(Row, 0, 0);
      parquet::RowGroupWriter &Group = *Library->AppendRowGroup();
      for (const VectorPtr &Values : Columns)
        writeColumn(Group, Values, Factory.Times, Entries, 0, false);
      Group.Close();
    }
    if (IsLast)
      std::exchange(Library, nullptr)->Close();
  }

  const ParquetWriters &Factory;
  std::unique_ptr<parquet::ParquetFileWriter> Library;
};

std::unique_ptr<Writer> ParquetWriters::open(const FileRef &Target) const {
  return std::make_unique<ParquetWriter>(*this, Target);
}

} // namespace

std::unique_ptr<WriterFactory> makeParquetWriters(FormatSpec Spec, const Settings &Config,
                                                  const Mounts *) {
  return std::make_unique<ParquetWriters>(std::move(Spec), Config);
}

} // namespace hivec
