// The stages that compute rows come first in a plan, and the engine runs them all at once. What it
// staged is then moved and counted, in the order of the remaining stages.
#include "Driver/StageRunner.h"

#include "Basic/Stopwatch.h"
#include "DDL/DDLTask.h"
#include "DDL/Records.h"
#include "DDL/Writes.h"
#include "Exec/Branches.h"
#include "Functions/SurrogateKeys.h"
#include "Metastore/Catalog.h"
#include "Warehouse/Transaction.h"

namespace hivec {
namespace {

/// A staged output on its way into its table.
class PendingWrite {
public:
  explicit PendingWrite(StagedOutput Output) : Output(std::move(Output)) {}

  bool isFor(const Stage &Current) const { return Output.To == Current.To; }
  void move(TaskContext &Task) {
    if (!std::exchange(Moved, true))
      ddl::publish(Task, Output);
  }
  void recordStatistics(TaskContext &Task) {
    move(Task);
    if (!std::exchange(Recorded, true))
      ddl::recordWrite(Task, Output);
  }

private:
  StagedOutput Output;
  bool Moved = false, Recorded = false;
};

void runStage(TaskContext &Task, const Stage &Current, MutableArrayRef<PendingWrite> Writes) {
  if (Current.K == Stage::DDL)
    return runDDL(Task, *Current.Desc);
  if (Current.K == Stage::Move && Current.To && Task.Txn.isDryRun())
    return ddl::publishDry(Task.Txn, *Current.To);
  for (PendingWrite &Write : Writes) {
    if (Write.isFor(Current) && Current.K == Stage::Move)
      Write.move(Task);
    else if (Write.isFor(Current) && Current.K == Stage::Stats)
      Write.recordStatistics(Task);
  }
}

} // namespace

/// The tables stay locked until the commit, so no other statement gets the same id.
static uint64_t takeWriteId(Transaction &Txn, ArrayRef<Destination> Destinations) {
  constexpr const char *Key = "hivec.last.write.id";
  std::vector<const Table *> Tables;
  uint64_t Last = 0;
  for (const Destination &To : Destinations)
    if (To.K == Destination::ExistingTable && To.Target->isTransactional()) {
      Tables.push_back(To.Target);
      Txn.lock({{To.Target->Database, To.Target->Name, "", LockMode::Exclusive}});
      if (uint64_t Id = 0; !Txn.catalog().findAgain(*To.Target)->param(Key).getAsInteger(10, Id))
        Last = std::max(Last, Id);
    }
  for (const Table *T : Tables)
    ddl::editRecord(Txn, *T, {},
                    [&](ddl::Record Edited) { Edited.Params[Key] = std::to_string(Last + 1); });
  return Tables.empty() ? 0 : Last + 1;
}

uint64_t runStages(TaskContext &Task, const Plan &ThePlan, RunStatistics *Statistics) {
  const std::vector<const Stage *> Stages = exec::chooseStages(ThePlan, Task.Conf);
  const bool Computes = !ThePlan.Statement->Destinations.empty() && !Task.Txn.isDryRun();
  if (SurrogateKeys *Keys = ThePlan.Ctx->Functions.Keys.get(); Computes && Keys && Keys->AreWanted)
    Keys->WriteId = takeWriteId(Task.Txn, ThePlan.Statement->Destinations);
  std::vector<PendingWrite> Writes;
  uint64_t RowsWritten = 0;
  if (Computes)
    for (StagedOutput &Output : computeRows(Task, ThePlan, Stages, Statistics)) {
      RowsWritten += Output.To->Target ? Output.Rows : 0;
      Writes.emplace_back(std::move(Output));
    }
  else if (Statistics)
    for (const Stage *Each : Stages)
      Statistics->StageSeconds.emplace_back(Each, 0);

  for (auto [Index, Current] : llvm::enumerate(Stages)) {
    double Seconds = secondsOf([&] { runStage(Task, *Current, Writes); });
    if (Statistics)
      Statistics->StageSeconds[Index].second += Seconds;
  }
  // Hive has no Stats stage when it gathers none, but the old statistics are still out of date.
  for (PendingWrite &Write : Writes)
    Write.recordStatistics(Task);
  if (Computes)
    Task.Status.checkCancelled();
  return RowsWritten;
}

} // namespace hivec
