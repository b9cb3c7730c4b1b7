// A position delete applies to the data files of its partition that are no newer than it. An
// equality delete applies to those that are older: in its partition, or if it has none, in all.
#include "Iceberg/Read/ScanPlan.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::iceberg {
namespace {

class DeleteIndex {
public:
  explicit DeleteIndex(ScanPlan &Plan) : Plan(Plan) {}

  void add(const DataFile &Described, PlannedFile Planned, bool IsPartitioned) {
    Scope &Into = IsPartitioned || Described.Holds == Content::PositionDeletes
                      ? Partitions[{Described.SpecId, Described.Partition}]
                      : Global;
    if (Described.Holds == Content::PositionDeletes) {
      const ColumnMetrics *Paths = Described.metricsOf(DeletedFileField.Id);
      Into.Positions.push_back({Plan.PositionDeletes.size(), Paths ? *Paths : ColumnMetrics()});
      Plan.PositionDeletes.push_back(std::move(Planned));
      return;
    }
    Equalities &Group =
        Into.Groups.try_emplace(Described.EqualityIds, Plan.EqualityDeletes.size()).first->second;
    if (Group.Index == Plan.EqualityDeletes.size())
      Plan.EqualityDeletes.push_back({Described.EqualityIds});
    Group.Newest = std::max(Group.Newest, Planned.Sequence);
    Plan.EqualityDeletes[Group.Index].Files.push_back(std::move(Planned));
  }

  void attachTo(ScanTask &Task) const {
    attach(Global, Task);
    if (Partitions.empty())
      return;
    if (auto Own = Partitions.find({Task.File.SpecId, Task.File.Partition});
        Own != Partitions.end())
      attach(Own->second, Task);
  }

private:
  struct Equalities {
    size_t Index;
    int64_t Newest = INT64_MIN;
  };
  struct Scope {
    std::vector<std::pair<size_t, ColumnMetrics>> Positions; ///< With the bounds of their paths.
    std::map<std::vector<int32_t>, Equalities> Groups;
  };

  void attach(const Scope &Deletes, ScanTask &Task) const {
    const std::string &Path = Task.File.Location;
    for (const auto &[Index, Paths] : Deletes.Positions)
      if (Plan.PositionDeletes[Index].Sequence >= Task.Sequence &&
          (!Paths.Lower || *Paths.Lower <= Path) && (!Paths.Upper || Path <= *Paths.Upper))
        Task.PositionDeletes.push_back(Index);
    for (const Equalities &Group : llvm::make_second_range(Deletes.Groups))
      if (Group.Newest > Task.Sequence)
        Task.EqualityDeletes.push_back(Group.Index);
  }

  ScanPlan &Plan;
  Scope Global;
  std::map<std::pair<int32_t, PartitionValues>, Scope> Partitions;
};

} // namespace

ScanPlan planScan(Store &Files, const Metadata &Table, const Snapshot *Of,
                  const RowFilter *Filter) {
  ScanPlan Plan;
  if (!Of)
    return Plan;
  std::vector<ManifestFile> Manifests = readManifestList(Files, Table, *Of);
  std::erase_if(Manifests, [&](const ManifestFile &Listed) {
    return !Listed.mayHaveLiveFiles() ||
           (Filter &&
            matchManifest(*Filter, *Table.findSpec(Listed.SpecId), Listed) == Match::None);
  });
  std::ranges::reverse(Manifests);
  std::vector<int32_t> Tested;
  if (Filter)
    Filter->collectFields(Tested);

  DeleteIndex Deletes(Plan);
  auto Consider = [&](const ManifestEntry &Entry) {
    const PartitionSpec &Spec = *Table.findSpec(Entry.File.SpecId);
    Match Rows = !Entry.isLive() ? Match::None
                 : Filter        ? matchFile(*Filter, Spec, Entry.File)
                                 : Match::All;
    if (Rows == Match::None)
      return;
    PlannedFile Planned{Entry.File,
                        Entry.Sequence,
                        {Files.locate(Entry.File.Location), uint64_t(Entry.File.Bytes)}};
    Planned.File.Metrics = {};
    if (Entry.File.Holds == Content::Data)
      Plan.Tasks.push_back({std::move(Planned), Rows == Match::All});
    else
      Deletes.add(Entry.File, std::move(Planned), Spec.isPartitioned());
  };
  readManifests(Files, Table, Manifests, Consider, Tested);
  std::ranges::stable_sort(Plan.Tasks, {}, &ScanTask::Sequence);
  for (ScanTask &Task : Plan.Tasks)
    Deletes.attachTo(Task);
  return Plan;
}

} // namespace hivec::iceberg
