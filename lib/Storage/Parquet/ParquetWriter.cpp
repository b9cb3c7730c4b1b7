// Writes Parquet files.
#include "Java/DateTime.h"
#include "Storage/Parquet/Parquet.h"
#include "Storage/Parquet/WrittenSchema.h"

#include <arrow/util/key_value_metadata.h>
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
void writeColumn(parquet::RowGroupWriter &Group, const VectorPtr &Values, const TimeLayout &Times,
                 const parquet::schema::Node &Shape, Shredded Entries, int Depth) {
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
    return writeLeaf(*Group.NextColumn(), From, Entries);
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
    writeColumn(Group, From.childPtr(I), Times, *Holder->field(int(I)), Entries, Depth);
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
    parquet::WriterProperties::Builder Builder;
    Builder.version(parquet::ParquetVersion::PARQUET_1_0)->created_by(WriterName.str());
    const parquet::Compression::type Codec =
        compressionNamed(option(Spec, &Config, setting::ParquetCompression).trim());
    Builder.compression(Codec);
    if (!Spec.Ids.empty()) {
      Builder.enable_store_decimal_as_integer();
      if (std::optional<int> Level = levelForIceberg(Spec, Codec))
        Builder.compression_level(*Level);
    }
    Builder.data_pagesize(int64_t(countOption(Spec, &Config, setting::ParquetPageSize)));
    if (!option(Spec, &Config, setting::ParquetEnableDictionary))
      Builder.disable_dictionary();
    Properties = Builder.build();
  }

  std::unique_ptr<Writer> open(const FileRef &Target) const override;

  const uint64_t GroupBytes;
  const TimeLayout Times;
  const std::shared_ptr<parquet::schema::GroupNode> Schema;
  std::shared_ptr<parquet::WriterProperties> Properties;
};

class ParquetWriter final : public ColumnarWriter {
public:
  ParquetWriter(const ParquetWriters &Factory, const FileRef &Target)
      : ColumnarWriter(Factory.Spec, Target, Factory.GroupBytes), Factory(Factory) {}

private:
  void writeHeld(ArrayRef<VectorPtr> Columns, size_t Rows, bool IsLast) override {
    if (!Library) {
      std::shared_ptr<arrow::KeyValueMetadata> Notes;
      if (const PropertyMap &Pairs = Factory.Times.notes(); !Pairs.empty())
        Notes = arrow::key_value_metadata({Pairs.begin(), Pairs.end()});
      Library = parquet::ParquetFileWriter::Open(std::make_shared<Output>(*File), Factory.Schema,
                                                 Factory.Properties, Notes);
    }
    if (Rows) {
      Shredded Entries;
      for (uint32_t Row = 0; Row < Rows; ++Row)
        Entries.add(Row, 0, 0);
      parquet::RowGroupWriter &Group = *Library->AppendRowGroup();
      for (auto [Index, Values] : llvm::enumerate(Columns))
        writeColumn(Group, Values, Factory.Times, *Factory.Schema->field(int(Index)), Entries, 0);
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
