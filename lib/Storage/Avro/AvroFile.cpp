// Avro's container file, and the SerDe that takes a table's columns from an Avro schema.
#include "Basic/Settings.h"
#include "Basic/TypeParts.h"
#include "Storage/Avro/Container.h"
#include "Storage/Avro/Datum.h"
#include "Storage/Avro/IdSchema.h"
#include "Storage/Evolution.h"
#include "Storage/Files/Records.h"
#include "Storage/WriterNotes.h"
#include "Vector/Quirks.h"

namespace hivec {
namespace {

std::unique_ptr<avro::Schema> tableSchema(const FormatSpec &Spec, const Mounts *Places) {
  std::unique_ptr<avro::Schema> Declared = avro::declaredSchema(Spec, Places);
  return Declared ? std::move(Declared) : avro::schemaOfColumns(Spec);
}

class AvroReader final : public FileReader {
public:
  /// Without a Declared record, columns are found by their ids.
  AvroReader(const FileScan &Source, const avro::Node *Declared, const FileRange &Range)
      : Source(Source), File(Range), End(Range.End) {
    PropertyMap Metadata = avro::readHeader(File);
    Written =
        avro::schemaOfHeader(Metadata, Declared ? avro::Reading::AsHive : avro::Reading::AsIceberg);
    Wanted = Declared ? Declared : &Written->record();
    Packing = avro::codecOfHeader(Metadata);
    Decoder.Clock = clockOf(Metadata);
    if (!Declared)
      FileFields = avro::fileFieldsOf(*Wanted);
    if (!FileFields.empty() && FileFields.front().Id)
      Decoder.Clock = WriterClock::ofWallTimes(true);
    Decoder.Rules = Source.Spec.Rules;
    // A block belongs to the range in which the marker before it starts.
    uint64_t MarkerAt = File.position();
    Sync = File.take(SyncSize);
    if (Range.Begin > MarkerAt) {
      File.seekTo(Sync, Range);
      File.skip(File.atEnd() ? 0 : SyncSize);
    }
  }

  bool next(Batch &Out) override {
    for (Begin += Count; Begin == BlockRows; Begin = 0)
      if (!readBlock())
        return false;
    Out.Rows = Count = std::min<uint64_t>(BlockRows - Begin, Source.Options.BatchRows);
    RowsRead += Count;
    std::vector<VectorPtr> Vectors(Wanted->Members.size());
    std::vector<Vector *> Targets(Vectors.size());
    for (unsigned Column : Source.wanted())
      if (std::optional<size_t> Index = findInRecord(Column); Index && !Vectors[*Index])
        Targets[*Index] = (Vectors[*Index] = Vector::create(Wanted->Ty->fields()[*Index].Ty)).get();
    for (size_t Row = 0; Row < Count; ++Row)
      Decoder.readRecord(In, Written->record(), *Wanted, Targets);
    for (Vector *Values : Targets)
      if (Values)
        quirks::arrangeMaps(*Values,
                            hasIds() ? quirks::MapOrder::AsStored : quirks::MapOrder::ByStringHash);
    for (unsigned Column : Source.wanted())
      Out.Columns.emplace_back(hasIds() ? convertById(Column, Vectors) : Vectors[Column]);
    return true;
  }

  RowPlace placeOf(size_t Row) const override {
    return {BlockStart, Begin + Row, RowsRead - Count + Row};
  }

private:
  bool hasIds() const { return !Source.Spec.Ids.empty(); }

  std::optional<size_t> findInRecord(unsigned Column) const {
    return hasIds() ? findById(FileFields, Source.Spec.Ids[Column]) : Column;
  }

  /// Decoded has the record's fields in the file's own types.
  VectorPtr convertById(unsigned Column, ArrayRef<VectorPtr> Decoded) const {
    const Type *Ty = Source.stored()[Column].Ty;
    std::optional<size_t> Index = findInRecord(Column);
    if (!Index)
      return Vector::constantNull(Ty);
    const Type *Renamed = withStoredNames(Ty, Source.Spec.Ids[Column], FileFields[*Index]);
    return withOwnNames(evolve(Decoded[*Index], Renamed, FieldMatch::ByName, Source.Spec.Rules),
                        Ty);
  }

  WriterClock clockOf(const PropertyMap &Metadata) const {
    auto Find = [&](StringRef Key) {
      auto Found = Metadata.find(Key);
      return Found == Metadata.end() ? std::nullopt : std::optional<StringRef>(Found->second);
    };
    WriterNotes Notes(Find, ProlepticKey);
    auto Option = [&](Setting<bool> Name) {
      return findOption(Source.Spec, Source.Options.Config, Name);
    };
    // Hive 3.1 names its zone but not its calendar, which is proleptic.
    bool IsProleptic = Notes.IsProleptic.value_or(
        Option(setting::AvroProlepticGregorianDefault).value_or(Notes.HiveZone.has_value()));
    // Other writers that name their calendar took it up together with java.time's offsets.
    bool UsesMeanTime = Notes.HiveUsesMeanTime.value_or(Notes.IsProleptic.value_or(
        !Option(setting::AvroTimestampLegacyConversionEnabled).value_or(!IsProleptic)));
    bool ReadsTimes = llvm::any_of(Source.wanted(), [&](unsigned Index) {
      return holdsKind(Source.stored()[Index].Ty, TypeKind::Timestamp);
    });
    if (Notes.HiveZone && ReadsTimes)
      return {IsProleptic, UsesMeanTime, &writerZone(*Notes.HiveZone)};
    if (Option(setting::AvroTimestampSkipConversion).value_or(false))
      return WriterClock::ofWallTimes(IsProleptic);
    return {IsProleptic, UsesMeanTime};
  }

  bool readBlock() {
    if (!In.atEnd())
      damaged("a block holds more than its records");
    BlockStart = File.position();
    if (File.atEnd() || BlockStart - SyncSize >= End)
      return false;
    BlockRows = File.zigzag();
    StringRef Stored = File.zigzagString();
    Block = Packing ? Packing->decompress(Stored) : Stored.str();
    In = ByteCursor(Block);
    if (File.take(SyncSize) != Sync)
      damaged(fmt::format("the block at byte {} lacks its sync marker", BlockStart));
    // Only a record of nothing but nulls takes no bytes.
    if (BlockRows > Block.size() + avro::BlockWriter::UsualSize)
      damaged("a block claims more records than it holds");
    return true;
  }

  const FileScan &Source;
  const avro::Node *Wanted = nullptr;
  std::vector<FileField> FileFields;
  FileCursor File;
  uint64_t End;
  std::unique_ptr<avro::Schema> Written;
  const Codec *Packing = nullptr;
  std::string Sync, Block;
  ByteCursor In;
  avro::Decoder Decoder;
  uint64_t BlockStart = 0, BlockRows = 0, Begin = 0, Count = 0, RowsRead = 0;
};

class AvroScan final : public FileScan {
public:
  AvroScan(FormatSpec Format, ScanOptions Request)
      : FileScan(std::move(Format), std::move(Request)) {
    if (!Spec.Ids.empty())
      return;
    // A partition is read with its table's schema, whatever columns it was declared with.
    FormatSpec Current = Spec;
    Current.Columns = Options.TableColumns;
    Wanted = tableSchema(Current, Options.Places);
    setStored(Wanted->record().Ty->fields());
  }

private:
  /// A block does not say how many records came before it.
  bool isSplittable(StringRef) const override { return !Options.Position; }

  std::unique_ptr<FileReader> openFile(const FileRange &Range) const override {
    return std::make_unique<AvroReader>(*this, Wanted ? &Wanted->record() : nullptr, Range);
  }

  std::unique_ptr<avro::Schema> Wanted;
};

class AvroWriter final : public RowWriter {
public:
  AvroWriter(const FormatSpec &Spec, const FileRef &Target, const avro::Schema &Shape,
             StringRef CodecName, std::optional<WriterClock> Counting)
      : RowWriter(Spec, Target), Record(Shape.record()), Blocks(CodecName) {
    Clock = Counting;
    File->write(
        Blocks.header(Shape.text(), Clock ? describeClock(*Clock, ProlepticKey) : PropertyMap()));
  }

private:
  size_t writeRow(ArrayRef<const Vector *> Columns, size_t Row) override {
    for (auto [Values, Part] : llvm::zip_equal(Columns, Record.Members))
      avro::encode(*Values, Row, *Part.Value, Blocks.block());
    if (Blocks.endRecord())
      flush();
    return 0;
  }

  void flush() override { File->write(Blocks.takeBlock()); }

  const avro::Node &Record;
  avro::BlockWriter Blocks;
};

/// Whether values of type Given can be encoded as the Avro type that Stored stands for.
bool storesAs(const Type *Given, const Type *Stored) {
  if (Given->isPrimitive())
    return Given == Stored ||
           (Stored->is(TypeKind::Int) && Given->isIntegral() && !Given->is(TypeKind::BigInt));
  return Given->kind() == Stored->kind() &&
         llvm::all_of_zip(
             Given->fields(), Stored->fields(),
             [](const Field &Left, const Field &Right) { return storesAs(Left.Ty, Right.Ty); });
}

class AvroWriters final : public WriterFactory {
public:
  AvroWriters(FormatSpec Format, const Settings &Config, const Mounts *Places)
      : WriterFactory(std::move(Format)) {
    if (!Spec.Ids.empty()) {
      Shape =
          std::make_unique<avro::Schema>(avro::printSchemaWithIds("table", Spec.Columns, Spec.Ids),
                                         std::nullopt, avro::Reading::AsIceberg);
      CodecName = option(Spec, &Config, setting::AvroOutputCodec).lower();
      return;
    }
    Shape = tableSchema(Spec, Places);
    if (Config.get(setting::ExecCompressOutput))
      CodecName = option(Spec, &Config, setting::AvroOutputCodec).lower();
    if (holdsTimes(Spec.Columns))
      Clock = clockForWriting(Spec, Config, setting::AvroProlepticGregorian,
                              setting::AvroTimestampWriteLegacyConversionEnabled);
    const Type *Given = Type::structOf(Spec.Columns), *Stored = Shape->record().Ty;
    if (!storesAs(Given, Stored))
      fail(ErrorMsg::GENERIC_ERROR, "rows of {} do not fit the Avro schema, which is {}",
           Given->name(), Stored->name());
  }

  std::unique_ptr<Writer> open(const FileRef &Target) const override {
    return std::make_unique<AvroWriter>(Spec, Target, *Shape, CodecName, Clock);
  }

private:
  std::unique_ptr<avro::Schema> Shape;
  std::string CodecName = "null";
  std::optional<WriterClock> Clock;
};

SerDeColumns avroColumns(const FormatSpec &Spec, const Mounts *Places) {
  std::unique_ptr<avro::Schema> Declared = avro::declaredSchema(Spec, Places, Spec.Rules);
  if (Spec.Columns.empty() && !Declared)
    fail(ErrorMsg::GENERIC_ERROR,
         "an Avro table needs columns, avro.schema.literal or avro.schema.url");
  bool HasDocs = Declared != nullptr;
  std::unique_ptr<avro::Schema> Shape = HasDocs ? std::move(Declared) : avro::schemaOfColumns(Spec);
  std::vector<SerDeColumn> Columns;
  for (const avro::Member &Part : Shape->record().Members)
    Columns.push_back({StringRef(Part.Name).lower(), Part.Value->Ty,
                       HasDocs ? std::optional(Part.Doc) : std::nullopt});
  return Columns;
}

} // namespace

constexpr SerDe AvroSerDe{.Columns = avroColumns};

FileFormat avroFormat() { return FileFormat::of<AvroScan, AvroWriters>(); }

} // namespace hivec
