#include "Iceberg/Write/Actions.h"

#include "Basic/Error.h"
#include "Iceberg/Write/Snapshots.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace hivec::iceberg {

static std::string spellMillis(int64_t Millis) {
  return spell(Value::whole(Int128(Millis) * 1000), {DataKind::TimestampTz});
}

const Snapshot &getSnapshot(const Metadata &Table, const SnapshotName &Name) {
  if (const auto *Id = std::get_if<int64_t>(&Name)) {
    if (const Snapshot *Found = Table.findSnapshot(*Id))
      return *Found;
    fail(ErrorMsg::GENERIC_ERROR, "the table has no snapshot {}", *Id);
  }
  if (const auto *Time = std::get_if<AtTime>(&Name)) {
    if (const Snapshot *Found = Table.currentAt(Time->Millis))
      return *Found;
    fail(ErrorMsg::GENERIC_ERROR, "the table has no snapshot as old as {}",
         spellMillis(Time->Millis));
  }
  const auto &Ref = std::get<std::string>(Name);
  if (const Snapshot *Found = Table.head(Ref))
    return *Found;
  std::vector<std::string> Known;
  llvm::append_range(Known, llvm::make_first_range(Table.Refs));
  throw Error(Error(ErrorMsg::GENERIC_ERROR, {},
                    fmt::format("the table has no branch or tag named '{}'", Ref))
                  .suggest(Ref, Known));
}

static StringRef refWord(bool IsTag) { return IsTag ? "tag" : "branch"; }

void apply(Metadata &Table, Store &Files, const CreateRef &Action) {
  SnapshotRef Made = Action.Limits;
  if (auto Taken = Table.Refs.find(Action.Name); Taken != Table.Refs.end())
    fail(ErrorMsg::GENERIC_ERROR, "the table has a {} named '{}' already",
         refWord(Taken->second.IsTag), Action.Name);
  if (Made.IsTag && Action.Name == MainBranch)
    fail(ErrorMsg::GENERIC_ERROR, "a tag cannot be named '{}'", MainBranch);
  if (Made.IsTag && !Action.Of && !Table.head())
    fail(ErrorMsg::GENERIC_ERROR,
         "the table has no snapshot to tag, since nothing was written to it");
  if (Action.Of || Table.head()) {
    Made.SnapshotId = Action.Of ? getSnapshot(Table, *Action.Of).Id : Table.head()->Id;
    moveBranch(Table, Action.Name, Made.SnapshotId);
  } else {
    addSnapshot(Table, Files, {.Branch = Action.Name});
    Made.SnapshotId = Table.Snapshots.back().Id;
  }
  Table.Refs[Action.Name] = Made;
}

static void checkRefKind(const Metadata &Table, StringRef Name, bool IsTag) {
  if (auto Found = Table.Refs.find(Name); Found != Table.Refs.end() && Found->second.IsTag != IsTag)
    fail(ErrorMsg::GENERIC_ERROR, "'{}' is a {}, not a {}", Name, refWord(!IsTag), refWord(IsTag));
}

void apply(Metadata &Table, Store &, const DropRef &Action) {
  if (Action.IfExists && !Table.head(Action.Name))
    return;
  getSnapshot(Table, Action.Name);
  checkRefKind(Table, Action.Name, Action.IsTag);
  if (Action.Name == MainBranch)
    fail(ErrorMsg::GENERIC_ERROR, "the main branch cannot be dropped");
  Table.Refs.erase(Action.Name);
}

void apply(Metadata &Table, Store &, const Rollback &Action) {
  const auto *Time = std::get_if<AtTime>(&Action.To);
  const Snapshot *Named = Time ? nullptr : &getSnapshot(Table, Action.To);
  for (const Snapshot *Each : Table.ancestry(Table.head()))
    if (Time ? Each->Millis < Time->Millis : Each == Named)
      return moveBranch(Table, MainBranch, Each->Id);
  if (Time)
    fail(ErrorMsg::GENERIC_ERROR, "the table has no snapshot from before {} to roll back to",
         spellMillis(Time->Millis));
  throw Error(ErrorMsg::GENERIC_ERROR, {},
              fmt::format("the snapshot {} is no ancestor of the current one", Named->Id))
      .note("EXECUTE SET_CURRENT_SNAPSHOT goes to any snapshot");
}

void apply(Metadata &Table, Store &, const SetCurrent &Action) {
  moveBranch(Table, MainBranch, getSnapshot(Table, Action.To).Id);
}

void apply(Metadata &Table, Store &, const FastForward &Action) {
  const Snapshot &To = getSnapshot(Table, Action.To);
  checkRefKind(Table, Action.Branch, /*IsTag=*/false);
  if (Action.Branch != MainBranch || Table.head())
    if (!llvm::is_contained(Table.ancestry(&To), &getSnapshot(Table, Action.Branch)))
      fail(ErrorMsg::GENERIC_ERROR, "cannot fast-forward '{}', which is no ancestor of '{}'",
           Action.Branch, Action.To);
  moveBranch(Table, Action.Branch, To.Id);
}

void apply(Metadata &Table, Store &Files, const CherryPick &Action) {
  constexpr const char *SourceKey = "source-snapshot-id";
  const Snapshot &Picked = getSnapshot(Table, Action.SnapshotId), *Current = Table.head();
  for (const Snapshot *Each : Table.ancestry(Current))
    if (Each == &Picked || Each->count(SourceKey) == Picked.Id)
      fail(ErrorMsg::GENERIC_ERROR, "the main branch has the snapshot {} already", Picked.Id);
  if (Picked.ParentId == (Current ? std::optional(Current->Id) : std::nullopt))
    return moveBranch(Table, MainBranch, Picked.Id);
  if (Picked.summary("replace-partitions") == "true")
    notImplemented("cherry-picking an overwrite that does not follow the current snapshot");
  if (Picked.Operation != "append")
    fail(ErrorMsg::GENERIC_ERROR,
         "cannot cherry-pick the snapshot {}, which is no append and does not follow the current "
         "one",
         Picked.Id);
  SnapshotChange Change{.Notes = {{SourceKey, std::to_string(Picked.Id)}}};
  readManifests(Files, Table, readManifestList(Files, Table, Picked),
                [&](const ManifestEntry &Entry) {
                  if (Entry.Status == ManifestEntry::Added && Entry.SnapshotId == Picked.Id)
                    Change.Added.push_back(Entry.File);
                });
  addSnapshot(Table, Files, std::move(Change));
}

/// Each branch keeps its ancestors while they are few or young. A snapshot on no branch is kept
/// while it is young.
static std::set<int64_t> retainedSnapshots(const Metadata &Table, const Expiry &Action) {
  constexpr int64_t FiveDays = int64_t(5) * 24 * 3600 * 1000;
  const int64_t Now = Table.UpdatedMillis;
  const int64_t UsualAge = Table.countProperty("history.expire.max-snapshot-age-ms", FiveDays);
  const int64_t UsualCutoff = Action.OlderThan.value_or(Now - UsualAge);
  const int64_t UsualCount =
      Action.RetainLast.value_or(Table.countProperty("history.expire.min-snapshots-to-keep", 1));
  std::set<int64_t> Retained, OnBranches;
  for (const SnapshotRef &Ref : llvm::make_second_range(Table.Refs)) {
    Retained.insert(Ref.SnapshotId);
    if (Ref.IsTag)
      continue;
    Int128 Cutoff =
        Ref.MaxSnapshotAgeMillis ? Int128(Now) - *Ref.MaxSnapshotAgeMillis : UsualCutoff;
    int64_t Seen = 0;
    bool IsKeeping = true;
    for (const Snapshot *Each : Table.ancestry(Table.findSnapshot(Ref.SnapshotId))) {
      OnBranches.insert(Each->Id);
      IsKeeping &= Seen++ < Ref.MinSnapshotsToKeep.value_or(UsualCount) || Each->Millis >= Cutoff;
      if (IsKeeping)
        Retained.insert(Each->Id);
    }
  }
  for (const Snapshot &Each : Table.Snapshots)
    if (!OnBranches.contains(Each.Id) && Each.Millis >= UsualCutoff)
      Retained.insert(Each.Id);
  return Retained;
}

void apply(Metadata &Table, Store &, const Expiry &Action) {
  const int64_t UsualRefAge = Table.countProperty("history.expire.max-ref-age-ms", INT64_MAX);
  std::erase_if(Table.Refs, [&](const auto &Entry) {
    const auto &[Name, Ref] = Entry;
    return Name != MainBranch &&
           Int128(Table.UpdatedMillis) - Table.findSnapshot(Ref.SnapshotId)->Millis >
               Ref.MaxRefAgeMillis.value_or(UsualRefAge);
  });
  std::set<int64_t> Named;
  for (int64_t Id : Action.Ids)
    Named.insert(getSnapshot(Table, Id).Id);
  for (const Snapshot &Each : Table.Snapshots)
    if (const auto &Span = Action.MadeBetween;
        Span && Each.Millis >= Span->first && Each.Millis <= Span->second)
      Named.insert(Each.Id);
  for (const auto &[Name, Ref] : Table.Refs)
    if (Named.contains(Ref.SnapshotId))
      fail(ErrorMsg::GENERIC_ERROR, "cannot expire the snapshot {}, which the {} '{}' is at",
           Ref.SnapshotId, refWord(Ref.IsTag), Name);

  const std::set<int64_t> Retained = retainedSnapshots(Table, Action);
  auto Expires = [&](int64_t Id) { return Named.contains(Id) || !Retained.contains(Id); };
  std::erase_if(Table.Snapshots, [&](const Snapshot &Each) { return Expires(Each.Id); });
  std::erase_if(Table.StatisticsFiles, [&](const auto &Each) { return Expires(Each.SnapshotId); });
  // A gap in the log would give a time to the wrong snapshot, so all before it goes too.
  auto Gap = llvm::find_if(llvm::reverse(Table.SnapshotLog),
                           [&](const auto &Entry) { return Expires(Entry.SnapshotId); });
  Table.SnapshotLog.erase(Table.SnapshotLog.begin(), Gap.base());
}

} // namespace hivec::iceberg
