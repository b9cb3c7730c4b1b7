// Writes Parquet files.
#include "Java/DateTime.h"
#include "Storage/Parquet/GrowingPool.h"
#include "Storage/Parquet/Parquet.h"
#include "Storage/Parquet/WrittenSchema.h"

#include <arrow/util/key_value_metadata.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/Support/xxhash.h>
#include <numeric>
#include <parquet/column_writer.h>
#include <parquet/file_writer.h>

namespace hivec {
namespace {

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
    if (From.type()->is(TypeKind::Binary))
      return writeValues<parquet::FLBAType>(Writer, Entries, [&](size_t Row) {
        return parquet::FLBA(From.get<StringRef>(Row).bytes_begin());
      });
    size_t Width = Writer.descr()->type_length();
    std::vector<uint8_t> Bytes(From.size() * Width);
    writeValues<parquet::FLBAType>(Writer, Entries, [&](size_t Row) {
      llvm::copy(bigIntegerBytes(From.getDecimal(Row), Width), &Bytes[Row * Width]);
      return parquet::FLBA(&Bytes[Row * Width]);
    });
  }
}

/// Writes the chunks of the primitives under Values, which lies in Depth lists.
void writeColumn(function_ref<parquet::ColumnWriter *()> NextLeaf, const VectorPtr &Values,
                 const TimeLayout &Times, const parquet::schema::Node &Shape, Shredded Entries,
                 int Depth) {
  VectorPtr Stored = Times.store(Values);
  const Vector &From = *Stored;
  for (auto [Row, Definition] : llvm::zip_equal(Entries.Rows, Entries.Definitions)) {
    if (Row != NoRow && From.isNull(Row) && Shape.is_required())
      fail(ErrorMsg::GENERIC_ERROR, "Parquet cannot store a map with a NULL key");
    if (Row != NoRow && From.isNull(Row))
      Row = NoRow;
    else if (Row != NoRow && !Shape.is_required())
      ++Definition;
  }
  if (From.type()->isPrimitive())
    return writeLeaf(*NextLeaf(), From, Entries);
  const auto *Holder = static_cast<const parquet::schema::GroupNode *>(&Shape);
  if (From.type()->physical() == Physical::List) {
    Holder = static_cast<const parquet::schema::GroupNode *>(Holder->field(0).get());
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
    writeColumn(NextLeaf, From.childPtr(I), Times, *Holder->field(int(I)), Entries, Depth);
}

/// Whether so few of the first values repeat that a dictionary would only be given up later.
bool looksUnique(const Vector &Values) {
  constexpr size_t FewestRows = 1000, MostRows = 4000, RowsOfRepeat = 200;
  const Physical Layout = Values.type()->physical();
  const size_t Rows = std::min(Values.size(), MostRows);
  if (Rows < FewestRows || !Values.type()->isPrimitive() ||
      (Layout != Physical::String && Layout != Physical::Int64))
    return false;
  llvm::DenseSet<uint64_t> Hashes(Rows);
  for (size_t Row = 0; Row < Rows && Row - Hashes.size() <= Rows / RowsOfRepeat; ++Row)
    if (!Values.isNull(Row))
      Hashes.insert(llvm::xxh3_64bits(Layout == Physical::String
                                          ? Values.get<StringRef>(Row)
                                          : StringRef(Values.data<char>() + 8 * Row, 8)) >>
                    1);
  return Rows - Hashes.size() <= Rows / RowsOfRepeat;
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

std::optional<int> levelForIceberg(const FormatSpec &Spec, parquet::Compression::type Codec) {
  constexpr StringRef Key = "write.parquet.compression-level";
  int Level = 0;
  if (!arrow::util::Codec::SupportsCompressionLevel(Codec) || !Spec.find(Key))
    return std::nullopt;
  if (Spec.get(Key).trim().getAsInteger(10, Level) ||
      Level < *arrow::util::Codec::MinimumCompressionLevel(Codec) ||
      Level > *arrow::util::Codec::MaximumCompressionLevel(Codec))
    fail(ErrorMsg::INVALID_SETTING, "{} is '{}', which is no level of its codec", Key,
         Spec.get(Key));
  return Level;
}

class ParquetWriters final : public WriterFactory {
public:
  ParquetWriters(FormatSpec Format, const Settings &Config)
      : WriterFactory(std::move(Format)),
        GroupBytes(countOption(Spec, &Config, setting::ParquetBlockSize)), Times(Spec, Config),
        Schema(pq::schemaToWrite(Spec, Times)) {
    Properties.version(parquet::ParquetVersion::PARQUET_1_0)->created_by(WriterName.str());
    const parquet::Compression::type Codec =
        compressionNamed(option(Spec, &Config, setting::ParquetCompression).trim());
    Properties.compression(Codec)->memory_pool(pq::growingPool());
    if (!Spec.Ids.empty()) {
      Properties.enable_store_decimal_as_integer();
      if (std::optional<int> Level = levelForIceberg(Spec, Codec))
        Properties.compression_level(*Level);
    }
    // Each column of each open file has a page in the making, and copies of it.
    constexpr uint64_t UsualPageBytes = 128 << 10;
    Properties.data_pagesize(int64_t(findOption(Spec, &Config, setting::ParquetPageSize)
                                         ? countOption(Spec, &Config, setting::ParquetPageSize)
                                         : UsualPageBytes));
    Properties.write_batch_size(256);
    if (!option(Spec, &Config, setting::ParquetEnableDictionary))
      Properties.disable_dictionary();
  }

  std::unique_ptr<Writer> open(const FileRef &Target) const override;

  const uint64_t GroupBytes;
  const TimeLayout Times;
  const std::shared_ptr<parquet::schema::GroupNode> Schema;
  parquet::WriterProperties::Builder Properties;
};

class ParquetWriter final : public ColumnarWriter {
public:
  ParquetWriter(const ParquetWriters &Factory, const FileRef &Target)
      : ColumnarWriter(Factory.Spec, Target, Factory.GroupBytes), Factory(Factory) {}

private:
  void start(ArrayRef<VectorPtr> FirstRows) {
    std::shared_ptr<arrow::KeyValueMetadata> Notes;
    if (const PropertyMap &Pairs = Factory.Times.notes(); !Pairs.empty())
      Notes = arrow::key_value_metadata({Pairs.begin(), Pairs.end()});
    parquet::WriterProperties::Builder Own = Factory.Properties;
    for (auto [Index, Values] : llvm::enumerate(FirstRows))
      if (looksUnique(*Values))
        Own.disable_dictionary(Factory.Schema->field(int(Index))->path());
    Library = parquet::ParquetFileWriter::Open(std::make_shared<Output>(*File), Factory.Schema,
                                               Own.build(), Notes);
  }

  void writeHeld(ArrayRef<VectorPtr> Columns, size_t Rows, bool IsLast) override {
    if (!Library)
      start(Columns);
    for (const VectorPtr &Values : Columns)
      GivenBytes += Values->bytes();
    const bool EndsGroup = IsLast || GivenBytes >= Factory.GroupBytes;
    if (Rows) {
      // A row group that comes in one piece needs only one column's encoder at a time.
      const bool IsWhole = !Group && EndsGroup;
      if (!Group)
        Group = IsWhole ? Library->AppendRowGroup() : Library->AppendBufferedRowGroup();
      Shredded Entries{Selection(Rows), std::vector<int16_t>(Rows), std::vector<int16_t>(Rows)};
      std::iota(Entries.Rows.begin(), Entries.Rows.end(), 0);
      int Leaf = 0;
      for (auto [Index, Values] : llvm::enumerate(Columns))
        writeColumn([&] { return IsWhole ? Group->NextColumn() : Group->column(Leaf++); }, Values,
                    Factory.Times, *Factory.Schema->field(int(Index)), Entries, 0);
    }
    if (Group && EndsGroup) {
      std::exchange(Group, nullptr)->Close();
      GivenBytes = 0;
    }
    if (IsLast)
      std::exchange(Library, nullptr)->Close();
  }

  /// The library does not tell how much its pages and dictionaries take; it is seldom more.
  size_t encodedBytes() const override { return GivenBytes; }

  const ParquetWriters &Factory;
  std::unique_ptr<parquet::ParquetFileWriter> Library;
  parquet::RowGroupWriter *Group = nullptr;
  size_t GivenBytes = 0; ///< Of the rows of Group.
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
