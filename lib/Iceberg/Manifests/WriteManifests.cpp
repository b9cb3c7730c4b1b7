// Each record is encoded in the order of the fields that its schema, just above it, lists.
#include "Basic/Decimal.h"
#include "Iceberg/Manifests/Fields.h"
#include "Iceberg/Manifests/Manifest.h"
#include "Iceberg/Metadata/MetadataJson.h"
#include "Storage/Avro/Container.h"
#include "Storage/Avro/IdSchema.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::iceberg {
namespace {

SchemaField required(int32_t Id, std::string Name, DataKind Kind,
                     std::vector<SchemaField> Parts = {}) {
  return {Id, std::move(Name), {Kind}, true, std::move(Parts)};
}

SchemaField nullable(int32_t Id, std::string Name, DataKind Kind,
                     std::vector<SchemaField> Parts = {}) {
  return {Id, std::move(Name), {Kind}, false, std::move(Parts)};
}

/// Gathers records into the bytes of a file.
class RecordWriter {
public:
  RecordWriter(const Metadata &Table, StringRef Name, ArrayRef<SchemaField> Fields,
               PropertyMap Header)
      : Blocks(Table.property("write.avro.compression-codec") == "uncompressed" ? "null"
                                                                                : "deflate") {
    std::vector<FieldId> Ids;
    for (const SchemaField &Each : Fields)
      Ids.push_back(idsOf(Each));
    Bytes = Blocks.header(avro::printSchemaWithIds(Name, storedColumns(Fields), Ids),
                          std::move(Header));
  }

  void put(int64_t Number) { putZigzag(Blocks.block(), Number); }
  void put(StringRef Text) { putZigzagString(Blocks.block(), Text); }
  void putFlag(bool Flag) { Blocks.block().push_back(char(Flag)); }
  /// Begins a nullable field, and says whether its value is to follow.
  bool putPresence(bool IsPresent) {
    put(IsPresent);
    return IsPresent;
  }
  template <typename T> void putNullable(const std::optional<T> &Held) {
    if (putPresence(Held.has_value()))
      put(*Held);
  }
  /// A nullable array.
  template <typename R, typename F> void putItems(R &&Items, bool IsPresent, F &&PutItem) {
    if (!putPresence(IsPresent))
      return;
    if (auto Count = std::distance(Items.begin(), Items.end()))
      put(Count);
    llvm::for_each(Items, PutItem);
    put(0);
  }

  void put(const Value &Held, DataType Ty) {
    if (!putPresence(!Held.isNull()))
      return;
    if (Ty.is(DataKind::Decimal))
      Blocks.block() += bigIntegerBytes(Held.asWhole(), decimalWidth(Ty.Size));
    else if (Ty.is(DataKind::String) || Ty.is(DataKind::Binary))
      put(Held.asBytes());
    else if (Ty.is(DataKind::Boolean) || Ty.isFloating() || Ty.Kind >= DataKind::String)
      Blocks.block() += serialize(Held, Ty);
    else
      put(int64_t(Held.asWhole()));
  }

  void endRecord() {
    if (Blocks.endRecord())
      Bytes += Blocks.takeBlock();
  }
  std::string finish() { return Bytes + Blocks.takeBlock(); }

private:
  avro::BlockWriter Blocks;
  std::string Bytes;
};

SchemaField mapOfIds(int32_t Id, std::string Name, int32_t KeyId, DataKind Values) {
  return nullable(Id, std::move(Name), DataKind::Map,
                  {required(KeyId, "key", DataKind::Int), required(KeyId + 1, "value", Values)});
}

std::vector<SchemaField> fileFields(const PartitionSpec &Spec, bool IsFirstVersion) {
  using enum DataKind;
  std::vector<SchemaField> Keys;
  for (const PartitionField &Part : Spec.Fields)
    Keys.push_back({Part.Id, Part.Name, Part.type()});
  std::vector<SchemaField> Fields = {
      required(field::Content, "content", Int),
      required(field::Path, "file_path", String),
      required(field::Format, "file_format", String),
      required(field::Partition, "partition", Struct, std::move(Keys)),
      required(field::Records, "record_count", Long),
      required(field::Bytes, "file_size_in_bytes", Long),
      required(field::BlockSize, "block_size_in_bytes", Long),
      mapOfIds(field::ColumnSizes, "column_sizes", 117, Long),
      mapOfIds(field::ValueCounts, "value_counts", 119, Long),
      mapOfIds(field::NullCounts, "null_value_counts", 121, Long),
      mapOfIds(field::NaNCounts, "nan_value_counts", 138, Long),
      mapOfIds(field::LowerBounds, "lower_bounds", 126, Binary),
      mapOfIds(field::UpperBounds, "upper_bounds", 129, Binary),
      nullable(field::KeyMetadata, "key_metadata", Binary),
      nullable(field::SplitOffsets, "split_offsets", List, {required(133, "element", Long)}),
      nullable(field::EqualityIds, "equality_ids", List, {required(136, "element", Int)}),
      nullable(field::SortOrderId, "sort_order_id", Int)};
  std::erase_if(Fields, [&](const SchemaField &Each) {
    return IsFirstVersion ? Each.Id == field::Content || Each.Id == field::EqualityIds
                          : Each.Id == field::BlockSize;
  });
  return Fields;
}

template <typename T>
void putMetrics(RecordWriter &Out, const DataFile &File, std::optional<T> ColumnMetrics::*Which) {
  auto Known = llvm::make_filter_range(
      File.Metrics, [&](const ColumnMetrics &Each) { return (Each.*Which).has_value(); });
  Out.putItems(Known, !File.Metrics.empty(), [&](const ColumnMetrics &Each) {
    Out.put(Each.Id);
    Out.put(*(Each.*Which));
  });
}

void putFile(RecordWriter &Out, const DataFile &File, const PartitionSpec &Spec,
             bool IsFirstVersion) {
  constexpr int64_t UnusedBlockSize = int64_t(64) << 20;
  auto PutNumber = [&](int64_t Number) { Out.put(Number); };
  if (!IsFirstVersion)
    Out.put(int(File.Holds));
  Out.put(File.Location);
  Out.put(formatName(File.Format));
  for (auto [Part, Held] : llvm::zip_equal(Spec.Fields, File.Partition))
    Out.put(Held, Part.type());
  Out.put(File.Records);
  Out.put(File.Bytes);
  if (IsFirstVersion)
    Out.put(UnusedBlockSize);
  for (auto Count :
       {&ColumnMetrics::Bytes, &ColumnMetrics::Values, &ColumnMetrics::Nulls, &ColumnMetrics::NaNs})
    putMetrics(Out, File, Count);
  putMetrics(Out, File, &ColumnMetrics::Lower);
  putMetrics(Out, File, &ColumnMetrics::Upper);
  Out.putPresence(false);
  Out.putItems(File.SplitOffsets, !File.SplitOffsets.empty(), PutNumber);
  if (!IsFirstVersion)
    Out.putItems(File.EqualityIds, !File.EqualityIds.empty(), PutNumber);
  Out.putNullable(File.SortOrderId);
}

std::vector<SchemaField> entryFields(const PartitionSpec &Spec, bool IsFirstVersion) {
  using enum DataKind;
  std::vector<SchemaField> Fields = {required(field::Status, "status", Int),
                                     {field::SnapshotId, "snapshot_id", {Long}, IsFirstVersion}};
  if (!IsFirstVersion) {
    Fields.push_back(nullable(field::Sequence, "sequence_number", Long));
    Fields.push_back(nullable(field::FileSequence, "file_sequence_number", Long));
  }
  Fields.push_back(required(field::File, "data_file", Struct, fileFields(Spec, IsFirstVersion)));
  return Fields;
}

void putEntry(RecordWriter &Out, const ManifestEntry &Entry, const PartitionSpec &Spec,
              bool IsFirstVersion) {
  Out.put(Entry.Status);
  if (IsFirstVersion) {
    Out.put(Entry.SnapshotId);
  } else {
    Out.putNullable(std::optional(Entry.SnapshotId));
    Out.putNullable(std::optional(Entry.Sequence));
    Out.putNullable(Entry.FileSequence);
  }
  putFile(Out, Entry.File, Spec, IsFirstVersion);
  Out.endRecord();
}

FieldSummary summarize(ArrayRef<ManifestEntry> Entries, size_t Index, DataType Ty) {
  FieldSummary Summary{.HasNaN = false};
  const Value *Least = nullptr, *Most = nullptr;
  for (const ManifestEntry &Entry : Entries) {
    const Value &Held = Entry.File.Partition[Index];
    Summary.HasNull |= Held.isNull();
    *Summary.HasNaN |= Held.isNaN();
    if (Held.isNull() || Held.isNaN())
      continue;
    Least = !Least || Held < *Least ? &Held : Least;
    Most = !Most || Held > *Most ? &Held : Most;
  }
  if (Least && Most) {
    Summary.Lower = serialize(*Least, Ty);
    Summary.Upper = serialize(*Most, Ty);
  }
  return Summary;
}

std::vector<SchemaField> listFields(bool IsFirstVersion) {
  using enum DataKind;
  std::vector<SchemaField> Fields = {required(field::ManifestPath, "manifest_path", String),
                                     required(field::ManifestBytes, "manifest_length", Long),
                                     required(field::SpecId, "partition_spec_id", Int)};
  if (!IsFirstVersion)
    Fields.insert(Fields.end(), {required(field::ManifestContent, "content", Int),
                                 required(field::ManifestSequence, "sequence_number", Long),
                                 required(field::MinSequence, "min_sequence_number", Long)});
  Fields.insert(Fields.end(),
                {{field::AddedSnapshotId, "added_snapshot_id", {Long}, !IsFirstVersion},
                 {field::AddedFiles, "added_files_count", {Int}, !IsFirstVersion},
                 {field::ExistingFiles, "existing_files_count", {Int}, !IsFirstVersion},
                 {field::DeletedFiles, "deleted_files_count", {Int}, !IsFirstVersion},
                 {field::AddedRows, "added_rows_count", {Long}, !IsFirstVersion},
                 {field::ExistingRows, "existing_rows_count", {Long}, !IsFirstVersion},
                 {field::DeletedRows, "deleted_rows_count", {Long}, !IsFirstVersion}});
  SchemaField Summary = required(508, "element", Struct,
                                 {required(field::HasNull, "contains_null", Boolean),
                                  nullable(field::HasNaN, "contains_nan", Boolean),
                                  nullable(field::LowerBound, "lower_bound", Binary),
                                  nullable(field::UpperBound, "upper_bound", Binary)});
  Fields.push_back(nullable(field::Partitions, "partitions", List, {std::move(Summary)}));
  return Fields;
}

void putListed(RecordWriter &Out, const ManifestFile &Listed, bool IsFirstVersion) {
  Out.put(Listed.Location);
  Out.put(Listed.Bytes);
  Out.put(Listed.SpecId);
  if (!IsFirstVersion)
    for (int64_t Number : {int64_t(Listed.HoldsDeletes), Listed.Sequence, Listed.MinSequence})
      Out.put(Number);
  for (std::optional<int64_t> Number :
       {std::optional(Listed.AddedSnapshotId), Listed.Added.Files, Listed.Existing.Files,
        Listed.Deleted.Files, Listed.Added.Rows, Listed.Existing.Rows, Listed.Deleted.Rows})
    IsFirstVersion ? Out.putNullable(Number) : Out.put(Number.value_or(0));
  Out.putItems(Listed.Partitions, true, [&](const FieldSummary &Summary) {
    Out.putFlag(Summary.HasNull);
    if (Out.putPresence(Summary.HasNaN.has_value()))
      Out.putFlag(*Summary.HasNaN);
    Out.putNullable(Summary.Lower);
    Out.putNullable(Summary.Upper);
  });
  Out.endRecord();
}

} // namespace

ManifestFile writeManifest(Store &Files, StringRef Location, const Metadata &Table,
                           const Snapshot &New, ArrayRef<ManifestEntry> Entries) {
  const bool IsFirstVersion = Table.FormatVersion == 1;
  const PartitionSpec &Spec = *Table.findSpec(Entries.front().File.SpecId);
  ManifestFile Listed{.Location = Location.str(),
                      .SpecId = Spec.Id,
                      .HoldsDeletes = Entries.front().File.Holds != Content::Data,
                      .Sequence = New.Sequence,
                      .MinSequence = New.Sequence,
                      .AddedSnapshotId = New.Id,
                      .Added = {0, 0},
                      .Existing = {0, 0},
                      .Deleted = {0, 0}};
  RecordWriter Out(Table, "manifest_entry", entryFields(Spec, IsFirstVersion),
                   {{"schema", printSchema(Table.schema())},
                    {"schema-id", std::to_string(Table.SchemaId)},
                    {"partition-spec", printSpecFields(Spec)},
                    {"partition-spec-id", std::to_string(Spec.Id)},
                    {"format-version", std::to_string(Table.FormatVersion)},
                    {"content", Listed.HoldsDeletes ? "deletes" : "data"}});
  for (const ManifestEntry &Entry : Entries) {
    putEntry(Out, Entry, Spec, IsFirstVersion);
    ManifestFile::Tally &Counts = Entry.Status == ManifestEntry::Added ? Listed.Added
                                  : Entry.isLive()                     ? Listed.Existing
                                                                       : Listed.Deleted;
    Counts = {Counts.Files.value_or(0) + 1, Counts.Rows.value_or(0) + Entry.File.Records};
    if (Entry.isLive())
      Listed.MinSequence = std::min(Listed.MinSequence, Entry.Sequence);
  }
  for (auto [Index, Part] : llvm::enumerate(Spec.Fields))
    Listed.Partitions.push_back(summarize(Entries, Index, Part.type()));
  std::string Bytes = Out.finish();
  Files.write(Location, Bytes);
  Listed.Bytes = int64_t(Bytes.size());
  return Listed;
}

void writeManifestList(Store &Files, const Metadata &Table, const Snapshot &New,
                       ArrayRef<ManifestFile> Manifests) {
  const bool IsFirstVersion = Table.FormatVersion == 1;
  PropertyMap Header = {
      {"snapshot-id", std::to_string(New.Id)},
      {"parent-snapshot-id", New.ParentId ? std::to_string(*New.ParentId) : "null"},
      {"format-version", std::to_string(Table.FormatVersion)}};
  if (!IsFirstVersion)
    Header.emplace("sequence-number", std::to_string(New.Sequence));
  RecordWriter Out(Table, "manifest_file", listFields(IsFirstVersion), std::move(Header));
  for (const ManifestFile &Listed : Manifests)
    putListed(Out, Listed, IsFirstVersion);
  Files.write(New.ManifestList, Out.finish());
}

} // namespace hivec::iceberg
