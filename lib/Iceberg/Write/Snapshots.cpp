// The new snapshot shares its parent's manifests, except those that lose a file, which are written
// again. Once there are many, the small ones are merged, so that planning stays quick.
#include "Iceberg/Write/Snapshots.h"

#include "IO/Path.h"
#include "Java/Uuid.h"

#include <llvm/ADT/STLExtras.h>

#include <random>
#include <set>

namespace hivec::iceberg {
namespace {

using PartitionKey = std::pair<int32_t, PartitionValues>;

/// What some files add up to.
struct FileTotals {
  int64_t DataFiles = 0, PositionFiles = 0, EqualityFiles = 0;
  int64_t Records = 0, Positions = 0, Equalities = 0, Bytes = 0;

  void add(const DataFile &File) {
    const bool IsData = File.Holds == Content::Data;
    const bool ByPosition = File.Holds == Content::PositionDeletes;
    ++(IsData ? DataFiles : ByPosition ? PositionFiles : EqualityFiles);
    int64_t &Rows = IsData ? Records : ByPosition ? Positions : Equalities;
    Rows = addCounts(Rows, File.Records);
    Bytes = addCounts(Bytes, File.Bytes);
  }
  int64_t deleteFiles() const { return PositionFiles + EqualityFiles; }
};

class SnapshotMaker {
public:
  SnapshotMaker(const Metadata &Table, Store &Files, SnapshotChange Change)
      : Table(Table), Files(Files), Change(std::move(Change)),
        Parent(Table.head(this->Change.Branch)) {}

  Snapshot make() {
    static constexpr const char *Operations[] = {"append", "overwrite", "delete", "replace"};
    New = {.Id = unusedId(),
           .ParentId = Parent ? std::optional(Parent->Id) : std::nullopt,
           .Sequence = Table.FormatVersion == 1 ? 0 : addCounts(Table.LastSequence, 1),
           .Millis = Table.UpdatedMillis,
           .Operation = Operations[Change.Operation],
           .SchemaId = Table.SchemaId};
    New.ManifestList =
        path::join(Table.metadataDirectory(), fmt::format("snap-{}-1-{}.avro", New.Id, Batch));
    writeAdded();
    if (Parent)
      carryOver(readManifestList(Files, Table, *Parent));
    std::ranges::stable_partition(Manifests, std::logical_not(), &ManifestFile::HoldsDeletes);
    writeManifestList(Files, Table, New, Manifests);
    summarize();
    return New;
  }

private:
  /// A manifest has one spec, and data or else deletes.
  using Group = std::pair<bool, int32_t>;

  int64_t unusedId() const {
    std::random_device Random;
    int64_t Id = 0;
    while (Id == 0 || Table.findSnapshot(Id))
      Id = std::uniform_int_distribution<int64_t>()(Random);
    return Id;
  }

  void write(ArrayRef<ManifestEntry> Entries) {
    constexpr size_t MostEntries = 20'000;
    for (; !Entries.empty(); Entries = Entries.drop_front(std::min(MostEntries, Entries.size())))
      Manifests.push_back(writeManifest(
          Files,
          path::join(Table.metadataDirectory(), fmt::format("{}-m{}.avro", Batch, Written++)),
          Table, New, Entries.take_front(MostEntries)));
  }

  void writeAdded() {
    std::map<Group, std::vector<ManifestEntry>> Groups;
    for (DataFile &File : Change.Added) {
      Added.add(File);
      Touched.emplace(File.SpecId, File.Partition);
      Groups[{File.Holds != Content::Data, File.SpecId}].push_back(
          {ManifestEntry::Added, New.Id, New.Sequence, New.Sequence, std::move(File)});
    }
    for (ArrayRef<ManifestEntry> Entries : llvm::make_second_range(Groups))
      write(Entries);
  }

  /// Appends the manifest's live files as this snapshot has them. Says whether it removes any.
  bool readLive(const ManifestFile &Listed, std::vector<ManifestEntry> &Entries) {
    bool RemovesAny = false;
    readManifests(Files, Table, Listed, [&](const ManifestEntry &Entry) {
      if (!Entry.isLive())
        return;
      ManifestEntry &Kept = Entries.emplace_back(Entry);
      Kept.Status = ManifestEntry::Existing;
      if (!Change.Removes || !Change.Removes(Entry.File))
        return;
      Kept.Status = ManifestEntry::Deleted;
      Kept.SnapshotId = New.Id;
      Removed.add(Entry.File);
      Touched.emplace(Entry.File.SpecId, Entry.File.Partition);
      RemovesAny = true;
    });
    return RemovesAny;
  }

  void carryOver(std::vector<ManifestFile> Earlier) {
    std::erase_if(Earlier, [](const ManifestFile &Listed) { return !Listed.mayHaveLiveFiles(); });
    const int64_t SmallBytes =
        Table.countProperty("commit.manifest.target-size-bytes", 8 << 20) / 8;
    auto IsSmall = [&](const ManifestFile &Listed) { return Listed.Bytes < SmallBytes; };
    const bool Merges = Table.flagProperty("commit.manifest-merge.enabled", true) &&
                        llvm::count_if(Earlier, IsSmall) + 1 >=
                            Table.countProperty("commit.manifest.min-count-to-merge", 100);
    std::map<Group, std::vector<ManifestEntry>> Merged;
    for (ManifestFile &Listed : llvm::reverse(Earlier))
      if (Merges && IsSmall(Listed))
        readLive(Listed, Merged[{Listed.HoldsDeletes, Listed.SpecId}]);
    for (ArrayRef<ManifestEntry> Entries : llvm::make_second_range(Merged))
      write(Entries);

    for (ManifestFile &Listed : Earlier) {
      if (Merges && IsSmall(Listed))
        continue;
      // Version 2 needs the counts that version 1 may leave out.
      bool IsCounted = Listed.Added.Files && Listed.Existing.Files;
      std::vector<ManifestEntry> Entries;
      if ((Change.Removes || !IsCounted) && (readLive(Listed, Entries) || !IsCounted))
        write(Entries);
      else
        Manifests.push_back(std::move(Listed));
    }
  }

  void summarize() {
    New.Summary = Change.Notes;
    auto Note = [&](StringRef What, StringRef Gone, int64_t More, int64_t Fewer) {
      if (More != 0)
        New.Summary.emplace_back(fmt::format("added-{}", What), std::to_string(More));
      if (Fewer != 0)
        New.Summary.emplace_back(fmt::format("{}-{}", Gone, What), std::to_string(Fewer));
    };
    Note("data-files", "deleted", Added.DataFiles, Removed.DataFiles);
    Note("equality-delete-files", "removed", Added.EqualityFiles, Removed.EqualityFiles);
    Note("position-delete-files", "removed", Added.PositionFiles, Removed.PositionFiles);
    Note("delete-files", "removed", Added.deleteFiles(), Removed.deleteFiles());
    Note("records", "deleted", Added.Records, Removed.Records);
    Note("files-size", "removed", Added.Bytes, Removed.Bytes);
    Note("position-deletes", "removed", Added.Positions, Removed.Positions);
    Note("equality-deletes", "removed", Added.Equalities, Removed.Equalities);
    New.Summary.emplace_back("changed-partition-count", std::to_string(Touched.size()));

    auto Total = [&](const char *Key, int64_t More, int64_t Fewer) {
      if (std::optional<int64_t> Before = Parent ? Parent->count(Key) : 0; Before >= Fewer)
        New.Summary.emplace_back(Key, std::to_string(addCounts(Before.value_or(0) - Fewer, More)));
    };
    Total("total-records", Added.Records, Removed.Records);
    Total("total-files-size", Added.Bytes, Removed.Bytes);
    Total("total-data-files", Added.DataFiles, Removed.DataFiles);
    Total("total-delete-files", Added.deleteFiles(), Removed.deleteFiles());
    Total("total-position-deletes", Added.Positions, Removed.Positions);
    Total("total-equality-deletes", Added.Equalities, Removed.Equalities);
  }

  const Metadata &Table;
  Store &Files;
  SnapshotChange Change;
  const Snapshot *const Parent;
  const std::string Batch = randomUuid();
  Snapshot New;
  std::vector<ManifestFile> Manifests;
  unsigned Written = 0;
  FileTotals Added, Removed;
  std::set<PartitionKey> Touched;
};

} // namespace

void addSnapshot(Metadata &Table, Store &Files, SnapshotChange Change) {
  const std::string Branch = Change.Branch;
  Snapshot New = SnapshotMaker(Table, Files, std::move(Change)).make();
  Table.LastSequence = New.Sequence;
  Table.Snapshots.push_back(std::move(New));
  moveBranch(Table, Branch, Table.Snapshots.back().Id);
}

void replacePartitions(const Metadata &Table, SnapshotChange &Change) {
  std::set<PartitionKey> Replaced;
  for (const DataFile &File : Change.Added)
    Replaced.emplace(File.SpecId, File.Partition);
  Change.Operation = SnapshotChange::Overwrite;
  Change.Notes.emplace_back("replace-partitions", "true");
  Change.Removes = [Replaced = std::move(Replaced),
                    IsWhole = !Table.spec().isPartitioned()](const DataFile &File) {
    return IsWhole || Replaced.contains({File.SpecId, File.Partition});
  };
}

void moveBranch(Metadata &Table, StringRef Branch, int64_t SnapshotId) {
  if (const Snapshot *Before = Table.head(Branch); Before && Before->Id == SnapshotId)
    return;
  Table.Refs[Branch.str()].SnapshotId = SnapshotId;
  if (Branch == MainBranch)
    Table.SnapshotLog.push_back({Table.UpdatedMillis, SnapshotId});
}

} // namespace hivec::iceberg
