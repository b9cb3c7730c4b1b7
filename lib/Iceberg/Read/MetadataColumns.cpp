// The names and columns of the metadata tables. MetadataRows.cpp fills them in the same order.
#include "Iceberg/Read/MetadataColumns.h"

#include "Iceberg/Read/Partitions.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::iceberg {
namespace {

using enum MetadataTable;
using ShownColumns = std::vector<ShownColumn>;

constexpr std::pair<MetadataTable, StringRef> MetadataTableNames[] = {
    {AllDataFiles, "all_data_files"},
    {AllDeleteFiles, "all_delete_files"},
    {AllEntries, "all_entries"},
    {AllFiles, "all_files"},
    {AllManifests, "all_manifests"},
    {DataFiles, "data_files"},
    {DeleteFiles, "delete_files"},
    {Entries, "entries"},
    {Files, "files"},
    {History, "history"},
    {Manifests, "manifests"},
    {MetadataLogEntries, "metadata_log_entries"},
    {Partitions, "partitions"},
    {Refs, "refs"},
    {Snapshots, "snapshots"}};

const Type *structWith(ArrayRef<ShownColumn> Columns) {
  std::vector<Field> Parts;
  for (const ShownColumn &Each : Columns)
    Parts.push_back({StringRef(Each.Name).lower(), Each.Ty});
  return Type::structOf(Parts);
}

/// Null when the table has never been partitioned.
const Type *partitionType(const Metadata &Table) {
  ShownColumns Parts;
  for (const PartitionField &Part : allPartitionFields(Table))
    Parts.push_back({Part.Name, hiveType({.Ty = Part.type()})});
  return Parts.empty() ? nullptr : structWith(Parts);
}

ShownColumns fileColumns(const Metadata &Table) {
  const Type *Int = Type::int32(), *Long = Type::int64(), *Counts = Type::map(Int, Long),
             *Bounds = Type::map(Int, Type::binary());
  ShownColumns Columns = {
      {"content", Int, "Contents of the file: 0=data, 1=position deletes, 2=equality deletes"},
      {"file_path", Type::string(), "Location URI with FS scheme"},
      {"file_format", Type::string(), "File format name: avro, orc, or parquet"},
      {"spec_id", Int, "Partition spec ID"},
      {"partition", partitionType(Table),
       "Partition data tuple, schema based on the partition spec"},
      {"record_count", Long, "Number of records in the file"},
      {"file_size_in_bytes", Long, "Total file size in bytes"},
      {"column_sizes", Counts, "Map of column id to total size on disk"},
      {"value_counts", Counts, "Map of column id to total count, including null and NaN"},
      {"null_value_counts", Counts, "Map of column id to null value count"},
      {"nan_value_counts", Counts, "Map of column id to number of NaN values in the column"},
      {"lower_bounds", Bounds, "Map of column id to lower bound"},
      {"upper_bounds", Bounds, "Map of column id to upper bound"},
      {"key_metadata", Type::binary(), "Encryption key metadata blob"},
      {"split_offsets", Type::array(Long), "Splittable offsets"},
      {"equality_ids", Type::array(Int), "Equality comparison field IDs"},
      {"sort_order_id", Int, "Sort order ID"}};
  std::erase_if(Columns, [](const ShownColumn &Each) { return !Each.Ty; });
  return Columns;
}

ShownColumn readableMetrics(const Metadata &Table) {
  const Type *Long = Type::int64();
  ShownColumns Parts;
  for (const auto &[Name, Leaf] : leavesByName(Table.schema()))
    Parts.push_back({Name, structWith({{"column_size", Long},
                                       {"value_count", Long},
                                       {"null_value_count", Long},
                                       {"nan_value_count", Long},
                                       {"lower_bound", hiveType(*Leaf)},
                                       {"upper_bound", hiveType(*Leaf)}})});
  return {"readable_metrics", structWith(Parts), "Column metrics in readable form"};
}

ShownColumns manifestColumns(bool OfAllSnapshots) {
  const Type *Int = Type::int32(), *Long = Type::int64();
  ShownColumns Columns = {{"content", Int},
                          {"path", Type::string()},
                          {"length", Long},
                          {"partition_spec_id", Int},
                          {"added_snapshot_id", Long}};
  for (const char *Holds : {"data", "delete"})
    for (const char *Status : {"added", "existing", "deleted"})
      Columns.push_back({fmt::format("{}_{}_files_count", Status, Holds), Int});
  Columns.push_back(
      {"partition_summaries", Type::array(structWith({{"contains_null", Type::boolean()},
                                                      {"contains_nan", Type::boolean()},
                                                      {"lower_bound", Type::string()},
                                                      {"upper_bound", Type::string()}}))});
  if (OfAllSnapshots)
    Columns.push_back({"reference_snapshot_id", Long});
  return Columns;
}

ShownColumns partitionColumns(const Metadata &Table) {
  const Type *Int = Type::int32(), *Long = Type::int64();
  ShownColumns Columns = {
      {"record_count", Long, "Count of records in data files"},
      {"file_count", Int, "Count of data files"},
      {"total_data_file_size_in_bytes", Long, "Total size in bytes of data files"},
      {"position_delete_record_count", Long, "Count of records in position delete files"},
      {"position_delete_file_count", Int, "Count of position delete files"},
      {"equality_delete_record_count", Long, "Count of records in equality delete files"},
      {"equality_delete_file_count", Int, "Count of equality delete files"},
      {"last_updated_at", Type::get(TypeKind::TimestampTZ),
       "Commit time of snapshot that last updated this partition"},
      {"last_updated_snapshot_id", Long, "Id of snapshot that last updated this partition"}};
  if (const Type *Keys = partitionType(Table))
    Columns.insert(Columns.begin(), {{"partition", Keys}, {"spec_id", Int}});
  return Columns;
}

void collectLeaves(ArrayRef<SchemaField> Fields, const std::string &Prefix, NamedLeaves &Leaves) {
  for (const SchemaField &Each : Fields) {
    if (Each.Ty.isPrimitive())
      Leaves.emplace(Prefix + Each.Name, &Each);
    collectLeaves(Each.Parts, Prefix + Each.Name + ".", Leaves);
  }
}

} // namespace

NamedLeaves leavesByName(const Schema &Of) {
  NamedLeaves Leaves;
  collectLeaves(Of.Columns, "", Leaves);
  return Leaves;
}

std::optional<MetadataTable> findMetadataTable(StringRef Name) {
  for (auto [Which, Known] : MetadataTableNames)
    if (Name.equals_insensitive(Known))
      return Which;
  return std::nullopt;
}

StringRef nameOf(MetadataTable Which) {
  return llvm::find_if(MetadataTableNames, [&](const auto &Entry) { return Entry.first == Which; })
      ->second;
}

std::vector<std::string> metadataTableNames() {
  std::vector<std::string> Names;
  for (StringRef Name : llvm::make_second_range(MetadataTableNames))
    Names.push_back(Name.str());
  return Names;
}

std::vector<ShownColumn> columnsOf(MetadataTable Which, const Metadata &Table) {
  const Type *Int = Type::int32(), *Long = Type::int64(), *Text = Type::string(),
             *Instant = Type::get(TypeKind::TimestampTZ);
  switch (Which) {
  case Entries:
  case AllEntries:
    return {{"status", Int},
            {"snapshot_id", Long},
            {"sequence_number", Long},
            {"file_sequence_number", Long},
            {"data_file", structWith(fileColumns(Table))},
            readableMetrics(Table)};
  case History:
    return {{"made_current_at", Instant},
            {"snapshot_id", Long},
            {"parent_id", Long},
            {"is_current_ancestor", Type::boolean()}};
  case Manifests:
  case AllManifests:
    return manifestColumns(Which == AllManifests);
  case MetadataLogEntries:
    return {{"timestamp", Instant},
            {"file", Text},
            {"latest_snapshot_id", Long},
            {"latest_schema_id", Int},
            {"latest_sequence_number", Long}};
  case Partitions:
    return partitionColumns(Table);
  case Refs:
    return {{"name", Text},
            {"type", Text},
            {"snapshot_id", Long},
            {"max_reference_age_in_ms", Long},
            {"min_snapshots_to_keep", Int},
            {"max_snapshot_age_in_ms", Long}};
  case Snapshots:
    return {{"committed_at", Instant}, {"snapshot_id", Long},   {"parent_id", Long},
            {"operation", Text},       {"manifest_list", Text}, {"summary", Type::map(Text, Text)}};
  default:
    ShownColumns Columns = fileColumns(Table);
    Columns.push_back(readableMetrics(Table));
    return Columns;
  }
}

} // namespace hivec::iceberg
