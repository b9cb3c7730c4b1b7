// A snapshot's manifest list names its manifests, and each of those lists data files or delete
// files, with their partitions and the statistics of their columns. Both are Avro files.
//
// A damaged one fails with CORRUPT_DATA, and is named.
#pragma once

#include "Iceberg/Metadata/Metadata.h"
#include "Iceberg/Store.h"
#include "Storage/Format.h"

namespace hivec::iceberg {

/// What is known of one primitive field in one file. A bound is as serialize() gives it.
struct ColumnMetrics {
  int32_t Id = 0;
  std::optional<int64_t> Bytes, Values, Nulls, NaNs;
  std::optional<std::string> Lower, Upper;
};

enum class Content : uint8_t { Data, PositionDeletes, EqualityDeletes };

struct DataFile {
  Content Holds = Content::Data;
  FileKind Format = FileKind::Parquet;
  std::string Location;
  int32_t SpecId = 0;
  PartitionValues Partition;
  int64_t Records = 0, Bytes = 0;
  std::vector<ColumnMetrics> Metrics; ///< Sorted by id.
  std::vector<int64_t> SplitOffsets;
  std::vector<int32_t> EqualityIds;
  std::optional<int32_t> SortOrderId;

  /// Null when there are none.
  const ColumnMetrics *metricsOf(int32_t FieldId) const;
};

/// The fields of a position delete file.
inline const SchemaField DeletedFileField{2147483546, "file_path", {DataKind::String}, true};
inline const SchemaField DeletedPositionField{2147483545, "pos", {DataKind::Long}, true};

/// Those that a table's files may have.
constexpr FileKind FileFormats[] = {FileKind::Parquet, FileKind::Orc, FileKind::Avro};
/// PARQUET, ORC or AVRO.
StringRef formatName(FileKind Format);
/// Ignores case. Unknown for any other name.
FileKind formatNamed(StringRef Name);

struct ManifestEntry {
  enum State : uint8_t { Existing, Added, Deleted };

  State Status = Added;
  int64_t SnapshotId = 0;
  /// Deletes apply to the data that is older by this number.
  int64_t Sequence = 0;
  std::optional<int64_t> FileSequence;
  DataFile File;

  bool isLive() const { return Status != Deleted; }
};

/// The values that a manifest's files have for one partition field.
struct FieldSummary {
  bool HasNull = false;
  std::optional<bool> HasNaN;
  std::optional<std::string> Lower, Upper;
};

struct ManifestFile {
  /// Of the entries with one status.
  struct Tally {
    std::optional<int64_t> Files, Rows;
  };

  std::string Location;
  int64_t Bytes = 0;
  int32_t SpecId = 0;
  bool HoldsDeletes = false;
  int64_t Sequence = 0, MinSequence = 0, AddedSnapshotId = 0;
  Tally Added, Existing, Deleted;
  std::vector<FieldSummary> Partitions; ///< Empty, or one for each field of the spec.

  bool mayHaveLiveFiles() const { return Added.Files != 0 || Existing.Files != 0; }
};

std::vector<ManifestFile> readManifestList(Store &Files, const Metadata &Table, const Snapshot &Of);

/// Calls Visit with each entry of each manifest, in order. The entry is valid until it returns.
/// With OnlyMetricsOf, a data file has the metrics of just those fields.
void readManifests(Store &Files, const Metadata &Table, ArrayRef<ManifestFile> Manifests,
                   function_ref<void(const ManifestEntry &)> Visit,
                   std::optional<ArrayRef<int32_t>> OnlyMetricsOf = std::nullopt);

/// Writes a manifest for a snapshot that is being made. Entries is not empty; all its files have
/// one spec, and are data or else deletes.
ManifestFile writeManifest(Store &Files, StringRef Location, const Metadata &Table,
                           const Snapshot &New, ArrayRef<ManifestEntry> Entries);
void writeManifestList(Store &Files, const Metadata &Table, const Snapshot &New,
                       ArrayRef<ManifestFile> Manifests);

} // namespace hivec::iceberg
