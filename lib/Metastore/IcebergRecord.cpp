#include "Metastore/IcebergRecord.h"

#include "Basic/Quoting.h"
#include "IO/Bytes.h"
#include "Iceberg/Metadata/Evolution.h"
#include "Iceberg/Metadata/MetadataJson.h"
#include "Metastore/Accuracy.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static constexpr const char *RecordedSchemaKey = "current-schema";
static constexpr const char *RecordedSpecKey = "default-partition-spec";
static constexpr const char *HivePurgeKey = "external.table.purge", *IcebergPurgeKey = "gc.enabled";

void markAsIceberg(Table &T) {
  T.Params["storage_handler"] = IcebergHandler;
  T.Params["table_type"] = "ICEBERG";
  T.Storage.InputFormat = "org.apache.iceberg.mr.hive.HiveIcebergInputFormat";
  T.Storage.OutputFormat = "org.apache.iceberg.mr.hive.HiveIcebergOutputFormat";
  T.Storage.SerDe.Library = "org.apache.iceberg.mr.hive.HiveIcebergSerDe";
  llvm::append_range(T.Storage.Columns, std::exchange(T.PartitionKeys, {}));
}

bool isIcebergState(StringRef Key) {
  return Key.starts_with("current-snapshot-") ||
         llvm::is_contained<StringRef>({MetadataLocationKey, PreviousMetadataKey, OtherLocationsKey,
                                        RecordedSchemaKey, RecordedSpecKey, "default-sort-order",
                                        "snapshot-count", "uuid", "table_type"},
                                       Key);
}

/// Whether a parameter belongs to the catalog alone.
static bool isOnlyHives(StringRef Key) {
  return isIcebergState(Key) || Key.starts_with("last_modified_") || Key.starts_with("hivec.") ||
         Key.starts_with("iceberg.mr.table.") ||
         llvm::is_contained<StringRef>({"EXTERNAL", "TRANSLATED_TO_EXTERNAL", "storage_handler",
                                        "bucketing_version", "transient_lastDdlTime", AccuracyKey,
                                        "numFiles", "numRows", "totalSize", "rawDataSize",
                                        "numFilesErasureCoded", IcebergCatalogKey},
                                       Key);
}

void passProperty(iceberg::Metadata &To, StringRef Key, std::optional<StringRef> Text) {
  if (isOnlyHives(Key))
    return;
  if (Key == HivePurgeKey)
    Key = IcebergPurgeKey;
  if (Text)
    iceberg::setProperty(To, Key, *Text);
  else
    To.Properties.erase(Key.str());
}

void preferMergeOnRead(iceberg::Metadata &Version) {
  if (Version.FormatVersion != 1)
    for (const char *Key : {"write.delete.mode", "write.update.mode", "write.merge.mode"})
      Version.Properties.try_emplace(Key, "merge-on-read");
}

iceberg::Schema schemaFor(ArrayRef<Column> Columns, iceberg::Widening Narrow) {
  iceberg::Schema Shape;
  for (const Column &Each : Columns)
    Shape.Columns.emplace_back(iceberg::fieldFor(Each.Name, Each.Ty, Narrow)).Doc = Each.Comment;
  int32_t LastId = 0;
  iceberg::assignIds(Shape.Columns, LastId);
  return Shape;
}

std::vector<Column> columnsOfSchema(const iceberg::Schema &Of) {
  std::vector<Column> Columns;
  for (const iceberg::SchemaField &Each : Of.Columns)
    Columns.push_back({StringRef(Each.Name).lower(), iceberg::hiveType(Each), Each.Doc});
  return Columns;
}

void recordSizes(Parameters &Params, const iceberg::Snapshot *Of) {
  for (auto [Key, Total] : {std::pair("numFiles", "total-data-files"),
                            {"numRows", "total-records"},
                            {"totalSize", "total-files-size"}})
    if (std::optional<int64_t> Count = Of ? Of->count(Total) : 0)
      Params[Key] = std::to_string(*Count);
    else
      Params.erase(Key);
}

static void recordSnapshot(Parameters &Params, const iceberg::Snapshot *Current) {
  std::erase_if(Params,
                [](const auto &Entry) { return Entry.first.starts_with("current-snapshot-"); });
  recordSizes(Params, Current);
  if (!Current)
    return;
  Params["current-snapshot-id"] = std::to_string(Current->Id);
  Params["current-snapshot-timestamp-ms"] = std::to_string(Current->Millis);
  Params["current-snapshot-summary"] = iceberg::printPairs(Current->Summary);
}

void recordVersion(Table &T, const iceberg::Metadata &Version) {
  T.PartitionKeys.clear();
  T.Storage.Columns = columnsOfSchema(Version.schema());
  Parameters &Params = T.Params;
  // Metadata may come from anywhere, so it has no say in whether DROP removes files.
  for (const auto &[Key, Text] : Version.Properties)
    if (!isOnlyHives(Key) && Key != HivePurgeKey && Key != IcebergPurgeKey && Key != "auto.purge" &&
        !StringRef(Key).starts_with_insensitive("transactional") &&
        !StringRef(Key).equals_insensitive("external"))
      Params[Key] = Text;
  Params["format-version"] = std::to_string(Version.FormatVersion);
  Params["uuid"] = Version.Uuid;
  Params["snapshot-count"] = std::to_string(Version.Snapshots.size());
  Params[RecordedSchemaKey] = iceberg::printSchema(Version.schema());
  if (Version.SpecId != 0 || Version.spec().isPartitioned())
    Params[RecordedSpecKey] = iceberg::printSpec(Version.spec());
  else
    Params.erase(RecordedSpecKey);
  recordSnapshot(Params, Version.head());
}

bool recordsIcebergSchema(const Table &T) { return T.Params.contains(RecordedSchemaKey); }

void forgetIcebergSchema(Table &T) { T.Params.erase(RecordedSchemaKey); }

void forgetIcebergFiles(Table &T) {
  if (T.isIceberg())
    std::erase_if(T.Params, [](const auto &Entry) {
      return isIcebergState(Entry.first) && Entry.first != RecordedSchemaKey &&
             Entry.first != RecordedSpecKey && Entry.first != "table_type";
    });
}

static iceberg::Schema declaredSchema(const Table &T) {
  if (recordsIcebergSchema(T))
    return namingFile(RecordedSchemaKey,
                      [&] { return iceberg::parseSchema(T.param(RecordedSchemaKey)); });
  return schemaFor(T.allColumns(), iceberg::Widening::Allow);
}

static iceberg::PartitionSpec recordedSpec(const Table &T) {
  if (!T.Params.contains(RecordedSpecKey))
    return {};
  return namingFile(RecordedSpecKey, [&] { return iceberg::parseSpec(T.param(RecordedSpecKey)); });
}

iceberg::Metadata emptyMetadata(const Table &T, iceberg::Schema Shape,
                                std::vector<iceberg::WantedPartition> Partitioning) {
  for (const Column &Key : T.PartitionKeys)
    if (const iceberg::SchemaField *Source = Shape.findColumn(Key.Name))
      Partitioning.push_back({Source->Id, {}});
  iceberg::Metadata Version = iceberg::newTable(std::move(Shape), Partitioning);
  Version.Location = T.Storage.Location;
  return Version;
}

iceberg::Metadata declaredMetadata(const Table &T) {
  iceberg::Schema Shape = declaredSchema(T);
  iceberg::PartitionSpec Recorded = recordedSpec(T);
  const int32_t SchemaId = Shape.Id;
  iceberg::Metadata Version = emptyMetadata(T, std::move(Shape), iceberg::partitioningOf(Recorded));
  Version.SchemaId = Version.Schemas.front().Id = SchemaId;
  Version.SpecId = Version.Specs.front().Id = Recorded.Id;
  Version.FormatVersion = T.param("format-version") == "1" ? 1 : 2;
  for (const auto &[Key, Text] : T.Params)
    passProperty(Version, Key, Text);
  return Version;
}

std::vector<std::string> declaredTransforms(const Table &T) {
  std::vector<std::string> Items;
  if (!T.isIceberg() || !T.Params.contains(RecordedSpecKey))
    return Items;
  const iceberg::Schema Shape = declaredSchema(T);
  for (const auto &[SourceId, How, Name] : iceberg::partitioningOf(recordedSpec(T))) {
    std::string Column = quoteName(StringRef(Shape.nameOf(SourceId)).lower());
    Items.push_back(How.Kind == iceberg::Transform::Identity ? Column
                    : How.hasWidth()
                        ? fmt::format("{}({}, {})", How.functionName().upper(), How.Width, Column)
                        : fmt::format("{}({})", How.functionName().upper(), Column));
  }
  return Items;
}

} // namespace hivec
