#include "DDL/Activity.h"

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
  if (Desc.Managed)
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

void showCompactions(TaskContext &Task, Report &Out) {
  static constexpr const char *None = " --- ";
  Out.row({"Database", "Table", "Partition", "Type", "State", "Worker", "Start Time",
           "Duration(ms)", "HadoopJobId"});
  Out.endHeader();
  for (const Compaction &C : Task.Txn.compactions().list())
    Out.row({C.Database, C.Table, C.Partition.empty() ? None : C.Partition,
             compactionKindName(C.Kind).str(), C.State, None, std::to_string(C.StartTime * 1000),
             std::to_string(C.DurationMillis), None});
}

/// An open transaction shows by the locks that it holds to write. Its id is its process's.
void showTransactions(TaskContext &Task, Report &Out) {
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
