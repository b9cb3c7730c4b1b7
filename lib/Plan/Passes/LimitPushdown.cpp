// Tells the shuffle or the scan below a LIMIT how few rows are needed.

#include "Basic/Settings.h"
#include "Plan/Conditions.h"
#include "Plan/Passes/Passes.h"
#include "Plan/Tracing.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

/// The nearest operator below Op that is not a Select; null when one on the way has other readers.
static Operator *belowSelects(const Operator &Op) {
  Operator *Input = Op.Inputs[0];
  if (Input->Consumers.size() > 1)
    return nullptr;
  return isa<SelectOp>(Input) ? belowSelects(*Input) : Input;
}

static ReduceSinkOp *shuffleOfGroups(Operator *Op) {
  auto *GroupBy = dyn_cast_or_null<GroupByOp>(Op);
  bool IsOneStep =
      GroupBy && (GroupBy->M == GroupByOp::MergePartial || GroupBy->M == GroupByOp::Complete);
  return IsOneStep ? ownInput<ReduceSinkOp>(GroupBy) : nullptr;
}

/// The first rows in the order of some leading group keys come from the first groups.
static void limitGroups(OperatorGraph &G, const ReduceSinkOp &Sort) {
  Operator *Below = belowSelects(Sort);
  ReduceSinkOp *Shuffle = shuffleOfGroups(Below);
  if (!Shuffle || Sort.Keys.empty())
    return;
  const Aggregation &Groups = cast<GroupByOp>(Below)->Groups;
  if (Sort.Keys.size() > Groups.Keys.size() || !Groups.GroupingSets.empty())
    return;
  for (auto [Key, GroupKey] : llvm::zip(Sort.Keys, Groups.Keys))
    if (Key.Descending || !Key.NullsFirst ||
        columnIdOf(traceBack(G, Key.Value, Sort, *Below)) != GroupKey.Id)
      return;
  Shuffle->TopN = Sort.TopN;
}

static void pushLimit(OperatorGraph &G, const LimitOp &Limit) {
  int64_t Needed = Limit.Limit.Offset + Limit.Limit.Count;
  Operator *Below = belowSelects(Limit);
  if (auto *Scan = dyn_cast_or_null<TableScanOp>(Below))
    Scan->StopAfter = Needed;
  if (G.Conf.getNumber("hive.limit.pushdown.memory.usage") <= 0)
    return;
  if (ReduceSinkOp *Shuffle = shuffleOfGroups(Below)) {
    Shuffle->TopN = Needed;
  } else if (auto *Sort = dyn_cast_or_null<ReduceSinkOp>(Below)) {
    Sort->TopN = Needed;
    limitGroups(G, *Sort);
  }
}

void pushLimits(OperatorGraph &G) {
  for (const LimitOp *Limit : G.all<LimitOp>())
    pushLimit(G, *Limit);
  if (G.enabled("hive.optimize.null.scan"))
    for (TableScanOp *Scan : G.Scans)
      if (auto *Filter = soleConsumer<FilterOp>(Scan);
          Filter && truthOf(Filter->Condition) == false)
        Scan->StopAfter = 0;
}

} // namespace hivec
