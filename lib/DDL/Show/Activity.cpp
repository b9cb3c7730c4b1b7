#include "DDL/Show/Activity.h"

#include "Basic/Settings.h"
#include "DDL/Tasks.h"
#include "Metastore/Yaml/CompactionLog.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::ddl {

static bool isShown(const ShowDesc &Desc, const LockRequest &Object) {
  const Table *T = Desc.Target;
  if (!T)
    return Desc.Database.empty() || Object.Database == Desc.Database;
  std::vector<std::string> Values = partitionValues(Object.Partition);
  for (auto [Key, Wanted] : llvm::enumerate(Desc.Spec))
    if (Wanted && (Key >= Values.size() || Values[Key] != *Wanted))
      return false;
  return Object.Database == T->Database && Object.Table == T->Name;
}

/// Hive lists what LOCK names, and not the objects around it.
static bool isImplied(const HeldLock &Lock, ArrayRef<HeldLock> All) {
  return Lock.Explicit && llvm::any_of(All, [&](const HeldLock &Other) {
           return Other.Process == Lock.Process && Other.QueryId == Lock.QueryId &&
                  Other.Object.name().size() > Lock.Object.name().size();
         });
}

static void addManagedLock(Report &Out, const HeldLock &Lock, size_t Number) {
  auto OrNull = [](const std::string &Text) { return Text.empty() ? "NULL" : Text; };
  const LockRequest &Object = Lock.Object;
  Out.row({fmt::format("{}.{}", Lock.Process, Number), Object.Database, OrNull(Object.Table),
           OrNull(Object.Partition), "ACQUIRED", "",
           Object.Mode == LockMode::Shared ? "SHARED_READ" : "EXCLUSIVE",
           std::to_string(Lock.Process), std::to_string(currentSeconds() * 1000),
           std::to_string(Lock.TimeMillis), Lock.User, "localhost", Lock.QueryId});
}

void showLocks(TaskContext &Task, const ShowDesc &Desc, Report &Out) {
  if (Desc.Managed && wantsHeading(Task))
    Out.row({"Lock ID", "Database", "Table", "Partition", "State", "Blocked By", "Type",
             "Transaction ID", "Last Heartbeat", "Acquired At", "User", "Hostname", "Agent Info"});
  Out.endHeader();
  if (!Desc.Target && !Desc.WrittenName.empty())
    return;
  std::vector<HeldLock> All = Task.Txn.session().listLocks();
  for (auto [Index, Lock] : llvm::enumerate(All)) {
    if (!isShown(Desc, Lock.Object) || isImplied(Lock, All))
      continue;
    if (Desc.Managed) {
      addManagedLock(Out, Lock, Index + 1);
      continue;
    }
    Out.row({Lock.Object.name(), Lock.Object.Mode == LockMode::Shared ? "SHARED" : "EXCLUSIVE"});
    if (Desc.Extended)
      Out.lines({"LOCK_QUERYID:" + Lock.QueryId, fmt::format("LOCK_TIME:{}", Lock.TimeMillis),
                 Lock.Explicit ? "LOCK_MODE:EXPLICIT" : "LOCK_MODE:IMPLICIT",
                 "LOCK_QUERYSTRING:" + Lock.Statement});
  }
}

static constexpr const char *NoValue = " --- ";

/// The heading and the cell that each version has for a column of SHOW COMPACTIONS.
static std::pair<std::string, std::string> compactionCell(StringRef Column, const Compaction &C) {
  std::string Start = std::to_string(C.StartTime * 1000);
  const std::tuple<StringRef, const char *, std::string> Cells[] = {
      {"compactionid", "CompactionId", std::to_string(C.Id)},
      {"dbname", "Database", C.Database},
      {"tabname", "Table", C.Table},
      {"partname", "Partition", C.Partition.empty() ? NoValue : C.Partition},
      {"type", "Type", compactionKindName(C.Kind).str()},
      {"state", "State", C.State},
      {"workerhost", "Worker host", NoValue},
      {"workerid", "Worker", NoValue},
      {"enqueuetime", "Enqueue Time", Start},
      {"starttime", "Start Time", Start},
      {"duration", "Duration(ms)", std::to_string(C.DurationMillis)},
      {"hadoopjobid", "HadoopJobId", NoValue},
      {"errormessage", "Error message", NoValue},
      {"initiatorhost", "Initiator host", NoValue},
      {"initiatorid", "Initiator", "manual"},
      {"poolname", "Pool name", "default"},
      {"txnid", "TxnId", NoValue},
      {"nexttxnid", "Next TxnId", NoValue},
      {"committime", "Commit Time", std::to_string(C.StartTime * 1000 + C.DurationMillis)},
      {"hightestwriteid", "Highest WriteId", NoValue}};
  const auto &[Name, Heading, Cell] =
      *llvm::find_if(Cells, [&](const auto &Each) { return std::get<0>(Each) == Column; });
  return {Heading, Cell};
}

static void choose(std::vector<std::vector<std::string>> &Rows, const RowChoice &Choice) {
  std::erase_if(Rows, [&](ArrayRef<std::string> Row) {
    return llvm::any_of(Choice.Equal, [&](const auto &Wanted) {
      return !StringRef(Row[Wanted.first]).equals_insensitive(Wanted.second);
    });
  });
  llvm::stable_sort(Rows, [&](ArrayRef<std::string> Left, ArrayRef<std::string> Right) {
    for (RowChoice::Key Key : Choice.Order)
      if (int Sign = StringRef(Left[Key.Column]).compare_numeric(Right[Key.Column]))
        return (Sign < 0) != Key.Descending;
    return false;
  });
  Rows.erase(Rows.begin(), Rows.begin() + std::min(Choice.Offset, Rows.size()));
  Rows.resize(std::min(Choice.Count, Rows.size()));
}

void showCompactions(TaskContext &Task, const ShowDesc &Desc, Report &Out) {
  std::vector<std::string> Heading;
  for (const Field &Result : Desc.Results)
    Heading.push_back(compactionCell(Result.Name, {}).first);
  if (wantsHeading(Task))
    Out.row(Heading);
  Out.endHeader();
  std::vector<std::vector<std::string>> Rows;
  for (const Compaction &C : Task.Txn.compactions().list())
    if (isShown(Desc, {C.Database, C.Table, C.Partition})) {
      std::vector<std::string> &Row = Rows.emplace_back();
      for (const Field &Result : Desc.Results)
        Row.push_back(compactionCell(Result.Name, C).second);
    }
  if (Task.Conf.dialect().has(Feature::DetailedListings))
    std::ranges::reverse(Rows); // The latest comes first.
  choose(Rows, Desc.Compactions);
  for (const std::vector<std::string> &Row : Rows)
    Out.row(Row);
}

/// An open transaction shows by the locks that it holds to write. Its id is its process's.
void showTransactions(TaskContext &Task, Report &Out) {
  if (wantsHeading(Task))
    Out.row({"Transaction ID", "Transaction State", "Started Time", "Last Heartbeat Time", "User",
             "Hostname"});
  Out.endHeader();
  std::map<std::pair<int64_t, std::string>, int64_t> Starts;
  for (const HeldLock &Lock : Task.Txn.session().listLocks())
    if (!Lock.Explicit && Lock.Object.Mode == LockMode::Exclusive) {
      int64_t &Start = Starts.try_emplace({Lock.Process, Lock.User}, Lock.TimeMillis).first->second;
      Start = std::min(Start, Lock.TimeMillis);
    }
  for (const auto &[Holder, Start] : Starts)
    Out.row({std::to_string(Holder.first), "OPEN", std::to_string(Start),
             std::to_string(currentSeconds() * 1000), Holder.second, "localhost"});
}

} // namespace hivec::ddl
