// One version of a table: what a metadata.json holds. A change is made to a copy, which is then
// stored under a new name.
#pragma once

#include "Iceberg/Metadata/Partitioning.h"

#include <map>

namespace hivec::iceberg {

constexpr StringRef MainBranch = "main";
constexpr StringRef NameMappingKey = "schema.name-mapping.default";

/// Names with their texts, in the order in which they are written.
using Pairs = std::vector<std::pair<std::string, std::string>>;

struct Snapshot {
  int64_t Id = 0;
  std::optional<int64_t> ParentId;
  int64_t Sequence = 0, Millis = 0;
  std::string ManifestList;
  std::vector<std::string> Manifests; ///< In version 1, these may stand in place of a list.
  std::string Operation;
  Pairs Summary;
  std::optional<int32_t> SchemaId;

  /// Empty when the summary lacks it.
  StringRef summary(StringRef Key) const;
  std::optional<int64_t> count(StringRef Key) const;
};

/// A branch or a tag.
struct SnapshotRef {
  int64_t SnapshotId = 0;
  bool IsTag = false;
  std::optional<int64_t> MaxRefAgeMillis, MinSnapshotsToKeep, MaxSnapshotAgeMillis;
};

struct Metadata {
  struct MadeCurrent {
    int64_t Millis, SnapshotId;
  };
  struct EarlierVersion {
    int64_t Millis;
    std::string File;
  };
  /// A file of statistics that another engine wrote for a snapshot.
  struct Statistics {
    std::string List; ///< The member that it is an item of.
    int64_t SnapshotId;
    std::string File, Json;
  };

  int FormatVersion = 2;
  std::string Uuid, Location;
  int64_t LastSequence = 0;
  int64_t UpdatedMillis = 0; ///< A change sets it first, and takes it for the time now.
  int32_t LastColumnId = 0, LastPartitionId = PartitionSpec::FirstFieldId - 1;
  std::vector<Schema> Schemas;
  std::vector<PartitionSpec> Specs;
  int32_t SchemaId = 0, SpecId = 0;
  std::map<std::string, std::string, std::less<>> Properties;
  std::vector<Snapshot> Snapshots;
  std::map<std::string, SnapshotRef, std::less<>> Refs; ///< Main is the current snapshot.
  std::vector<MadeCurrent> SnapshotLog;
  std::vector<EarlierVersion> MetadataLog;
  std::vector<Statistics> StatisticsFiles;
  std::vector<int32_t> SortedBy; ///< The fields that any sort order has.
  Pairs Others;                  ///< The members that are only passed on, as JSON.

  // These give null for what is not there.
  const Schema *findSchema(int32_t Id) const;
  const PartitionSpec *findSpec(int32_t Id) const;
  const Snapshot *findSnapshot(std::optional<int64_t> Id) const;
  /// The snapshot of a branch or a tag.
  const Snapshot *head(StringRef Ref = MainBranch) const;
  /// The snapshot that was current at that time.
  const Snapshot *currentAt(int64_t Millis) const;
  /// The current schema if it has that field, and else the latest that had it.
  const Schema *schemaWith(int32_t FieldId) const;

  const Schema &schema() const { return *findSchema(SchemaId); }
  const PartitionSpec &spec() const { return *findSpec(SpecId); }
  /// Newest, then its parent, and so on as far as they have not expired.
  std::vector<const Snapshot *> ancestry(const Snapshot *Newest) const;
  /// Without a mapping of its own, a field goes by the first name that it had.
  std::vector<MappedName> nameMapping() const;

  StringRef property(StringRef Key, StringRef Default = "") const;
  // These fail with INVALID_SETTING for a value of another kind.
  int64_t countProperty(StringRef Key, int64_t Default) const;
  bool flagProperty(StringRef Key, bool Default) const;
  /// Where new files go.
  std::string dataDirectory() const;
  std::string metadataDirectory() const;

  /// Gives each partition field the type that its source has now. Throws Damage when it has none.
  void bindSpecs();
};

int64_t currentMillis();
/// A sum of counts that files claim, which stops at the largest number.
int64_t addCounts(int64_t Left, int64_t Right);

} // namespace hivec::iceberg
