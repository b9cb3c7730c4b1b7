// Tells the shuffle or the scan below a LIMIT, and the window below a filter on a rank, how few
// rows are needed.
//
// That is legal when only selects that nothing else reads lie between the two, as those keep each
// row in its place. The LIMIT or the filter stays, so an operator may give more rows than it was
// asked for.

#include "Basic/Settings.h"
#include "Plan/Conditions.h"
#include "Plan/Joins.h"
#include "Plan/Passes/Passes.h"
#include "Plan/Quirks.h"
#include "Plan/Tracing.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

/// The nearest operator below Op that is not a Select; null when one on the way has other readers.
static Operator *belowSelects(const Operator &Op) {
  Operator *Input = Op.input();
  if (Input->Consumers.size() > 1)
    return nullptr;
  return isa<SelectOp>(Input) ? belowSelects(*Input) : Input;
}

static ReduceSinkOp *shuffleOfGroups(Operator *Op) {
  auto *GroupBy = dyn_cast_or_null<GroupByOp>(Op);
  bool IsOneStep = GroupBy && (GroupBy->Phase == GroupByOp::MergePartial ||
                               GroupBy->Phase == GroupByOp::Complete);
  return IsOneStep ? ownInput<ReduceSinkOp>(GroupBy) : nullptr;
}

static bool mayLimit(const OperatorGraph &Graph, const ReduceSinkOp *Shuffle) {
  return Graph.CostBased || !quirks::shuffleIgnoresLimit(*Shuffle);
}

/// The first rows in the order of some leading group keys come from the first groups.
static void limitGroups(OperatorGraph &Graph, const ReduceSinkOp &Sort) {
  Operator *Below = belowSelects(Sort);
  ReduceSinkOp *Shuffle = shuffleOfGroups(Below);
  if (!Shuffle || Sort.Keys.empty() || Shuffle->OrderMatters || !mayLimit(Graph, Shuffle))
    return;
  const Aggregation &Groups = cast<GroupByOp>(Below)->Groups;
  if (Groups.Keys.empty() || Shuffle->Keys.size() < Groups.Keys.size() ||
      (!Groups.GroupingSets.empty() && Sort.Keys.size() > Groups.Keys.size()))
    return;
  for (auto [Key, GroupKey] : llvm::zip(Sort.Keys, Groups.Keys))
    if (columnIdOf(traceBack(Graph, Key.Value, Sort, *Below)) != GroupKey.Id)
      return;
  for (auto [Key, Own, GroupKey] : llvm::zip(Sort.Keys, Shuffle->Keys, Groups.Keys))
    Own = {Own.Value, Key.Descending, Key.NullsFirst};
  Shuffle->TopN = Sort.TopN;
}

static void pushLimit(OperatorGraph &Graph, const LimitOp &Limit) {
  int64_t Needed = Limit.Limit.Offset + Limit.Limit.Count;
  Operator *Below = belowSelects(Limit);
  if (auto *Scan = dyn_cast_or_null<TableScanOp>(Below))
    Scan->StopAfter = Needed;
  if (Needed == 0 || Graph.Conf.get(setting::LimitPushdownMemoryUsage) <= 0)
    return;
  if (ReduceSinkOp *Shuffle = shuffleOfGroups(Below); Shuffle && mayLimit(Graph, Shuffle)) {
    Shuffle->TopN = Needed;
  } else if (auto *Sort = dyn_cast_or_null<ReduceSinkOp>(Below); Sort && mayLimit(Graph, Sort)) {
    Sort->TopN = Needed;
    limitGroups(Graph, *Sort);
  }
}

/// The greatest value of the column that Term lets pass.
static std::optional<int64_t> upperBound(const Expr *Term, ColumnId Id) {
  const auto *Test = dyn_cast<CallExpr>(Term);
  if (!Test || Test->Args.size() != 2)
    return std::nullopt;
  bool Reversed = isa<ConstantExpr>(Test->Args[0]);
  const auto *Bound = dyn_cast<ConstantExpr>(Test->Args[Reversed ? 0 : 1]);
  if (!Bound || !Bound->Ty->is(TypeKind::Int) || Bound->Value->isNull(0) ||
      columnIdOf(Test->Args[Reversed ? 1 : 0]) != Id)
    return std::nullopt;
  StringRef Name = Test->Fn->Name;
  if (Name == (Reversed ? ">" : "<"))
    return Bound->Value->get<int64_t>(0) - 1;
  if (Name == (Reversed ? ">=" : "<=") || asEquality(Term))
    return Bound->Value->get<int64_t>(0);
  return std::nullopt;
}

/// A filter on a rank needs only the first rows of each partition.
static void limitRanks(OperatorGraph &Graph, PTFOp &Window) {
  static constexpr llvm::StringLiteral Ranks[] = {"rank", "dense_rank", "row_number"};
  const auto *Filter = soleConsumer<FilterOp>(&Window);
  if (!Filter || !isDeterministic(Filter->Condition) ||
      !llvm::all_of(Window.Calls, [](const WindowCall &Call) {
        return llvm::is_contained(Ranks, Call.Fn->Name);
      }))
    return;
  for (const WindowCall &Call : Window.Calls)
    for (const Expr *Term : conjuncts(Filter->Condition)) {
      // Hive's rules know neither row_number nor =.
      if (!Graph.CostBased && (Call.Fn->Name == "row_number" || asEquality(Term)))
        continue;
      if (std::optional<int64_t> Most = upperBound(Term, Call.Id); Most > 0)
        Window.MostRanks = Most;
    }
}

void pushLimits(OperatorGraph &Graph) {
  for (const LimitOp *Limit : Graph.all<LimitOp>())
    pushLimit(Graph, *Limit);
  if (Graph.enabled(setting::OptimizePpdWindowing) &&
      Graph.Conf.get(setting::LimitPushdownMemoryUsage) > 0)
    for (PTFOp *Window : Graph.all<PTFOp>())
      limitRanks(Graph, *Window);
  if (Graph.enabled(setting::OptimizeNullScan))
    for (TableScanOp *Scan : Graph.Scans)
      if (auto *Filter = soleConsumer<FilterOp>(Scan);
          Filter && truthOf(Filter->Condition) == false)
        Scan->StopAfter = 0;
}

} // namespace hivec
