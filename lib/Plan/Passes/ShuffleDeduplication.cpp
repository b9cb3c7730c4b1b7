// Hive's ReduceSinkDeDuplication: the earlier of two shuffles does the work of both.
//
// That is legal when the keys of one start with those of the other, in the same directions, and so
// do the values by which they distribute; and when only deterministic selects and filters, or an
// aggregation by those keys, lie between. The earlier shuffle takes the longer keys and the shorter
// distribution, which keep the promises of both. Of two sorts with only select lists between them,
// the later one is enough.
//
// On Tez the rows between the two may have other readers too, which lose nothing by more order; and
// a join that is sure to stay a shuffle join also serves an aggregation by its keys.

#include "Basic/Settings.h"
#include "Plan/Aggregations.h"
#include "Plan/Joins.h"
#include "Plan/Passes/Passes.h"
#include "Plan/Tracing.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

/// The first operator below Op that is not row-wise; null when one on the way has other readers,
/// unless MayFork.
static Operator *rowWiseSource(const Operator &Op, bool MayFork) {
  Operator *Input = Op.input();
  if (Input->Consumers.size() > 1 && !MayFork)
    return nullptr;
  bool HasVolatile = false;
  forEachExpr(*Input, [&](const Expr *Value) { HasVolatile |= !isDeterministic(Value); });
  if (!isa<SelectOp, FilterOp>(Input))
    return Input;
  return HasVolatile ? nullptr : rowWiseSource(*Input, MayFork);
}

static bool agreeOnPrefix(const Predicates &Left, const Predicates &Right) {
  return llvm::all_of(llvm::zip(Left, Right),
                      [](auto Pair) { return sameExpr(std::get<0>(Pair), std::get<1>(Pair)); });
}

/// A shuffle that may use any number of reducers is not to be slowed to a few.
static bool agreeOnReducers(const OperatorGraph &Graph, const ReduceSinkOp &Earlier,
                            const ReduceSinkOp &Later) {
  bool HasFewReducers =
      Later.Reducers > 0 && Earlier.Reducers == ReduceSinkOp::AnyNumber &&
      Later.Reducers < Graph.Conf.get(setting::OptimizeReducededuplicationMinReducer);
  bool Conflict = Later.Reducers > 0 && Earlier.Reducers > 0 && Later.Reducers != Earlier.Reducers;
  return !HasFewReducers && !Conflict && !Earlier.AtRandom && !Later.AtRandom;
}

/// Makes Earlier do Later's shuffle too, if it can. Between is the aggregation that Earlier feeds.
static bool absorb(OperatorGraph &Graph, ReduceSinkOp &Earlier, const ReduceSinkOp &Later,
                   const GroupByOp *Between) {
  if (!agreeOnReducers(Graph, Earlier, Later))
    return false;
  if (!Between && llvm::any_of(valuesOf(Later.Keys), llvm::IsaPred<ConstantExpr>))
    return false;

  ColumnSet Known = outputSet(Earlier.input());
  if (Between)
    for (const AggregateCall &Call : Between->Groups.Calls)
      Known.erase(Call.Id);
  bool Traced = true;
  auto Trace = [&](Predicates Values) {
    for (const Expr *&Value : Values) {
      Value = traceBack(Graph, Value, Later, Earlier);
      Traced &= readsOnly(Value, Known) && isDeterministic(Value);
    }
    return Values;
  };
  Predicates Keys = Trace(valuesOf(Later.Keys)), Distribution = Trace(Later.Distribution);
  if (!Traced || !agreeOnPrefix(Keys, valuesOf(Earlier.Keys)) ||
      !agreeOnPrefix(Distribution, Earlier.Distribution))
    return false;
  // An aggregation needs its keys together, in whichever direction.
  bool TakesDirections = Graph.OnTez && Between && !Earlier.OrderMatters;
  bool IgnoresDirections = Graph.OnTez && soleConsumer<GroupByOp>(&Later) && !Later.OrderMatters;
  for (auto [Mine, Theirs] : llvm::zip(Earlier.Keys, Later.Keys))
    if ((Mine.Descending != Theirs.Descending || Mine.NullsFirst != Theirs.NullsFirst) &&
        !TakesDirections && !IgnoresDirections)
      return false;
  // Longer keys would make other groups.
  if (Between &&
      (Keys.size() > Between->Groups.Keys.size() || !Between->Groups.GroupingSets.empty()))
    return false;

  if (TakesDirections)
    for (auto [Mine, Theirs] : llvm::zip(Earlier.Keys, Later.Keys))
      Mine = {Mine.Value, Theirs.Descending, Theirs.NullsFirst};
  for (size_t I = Earlier.Keys.size(); I < Keys.size(); ++I)
    Earlier.Keys.push_back({Keys[I], Later.Keys[I].Descending, Later.Keys[I].NullsFirst});
  if (!Distribution.empty() &&
      (Earlier.Distribution.empty() || Distribution.size() < Earlier.Distribution.size()))
    Earlier.Distribution = Distribution;
  Earlier.Reducers = std::max(Earlier.Reducers, Later.Reducers);
  Earlier.OrderMatters |= Later.OrderMatters;
  return true;
}

/// Makes the shuffles of Join do Later's too, if that has exactly the keys of one of its inputs.
static bool absorbIntoJoin(OperatorGraph &Graph, JoinOp &Join, const ReduceSinkOp &Later) {
  if (!Graph.OnTez || Graph.Conf.get(setting::AutoConvertJoin) ||
      Graph.Conf.get(setting::AutoConvertJoinNoconditionaltask) || Later.Keys.empty() ||
      Later.AtRandom || Later.OrderMatters || hintedBigTable(Graph, Join))
    return false;
  Predicates Keys = valuesOf(Later.Keys);
  for (const Expr *&Key : Keys)
    Key = traceBack(Graph, Key, Later, Join);
  if (!isDividedBy(Join, Keys))
    return false;
  for (Operator *Shuffle : Join.Inputs)
    cast<ReduceSinkOp>(Shuffle)->ServesLaterOperator = true;
  return true;
}

static bool canLoseShuffle(const OperatorGraph &Graph, const GroupByOp &Op) {
  const GroupByOp *Previous = previousInChain(Op);
  bool HasOneShuffle = Op.Phase != GroupByOp::Final ||
                       (Graph.OnTez && Previous && Previous->Phase == GroupByOp::Hash);
  return HasOneShuffle && Op.IsLast && Op.Groups.GroupingSets.empty() &&
         distinctCalls(Op.Groups) < 2;
}

/// A sort whose rows are only selected from and then sorted again is wasted. Says whether it was.
static bool dropEarlierSort(ReduceSinkOp &Later) {
  std::vector<SelectOp *> Between;
  Operator *Reader = &Later;
  while (auto *Select = ownInput<SelectOp>(Reader)) {
    if (!llvm::all_of(valuesOf(Select->Columns), isDeterministic))
      return false;
    Reader = Between.emplace_back(Select);
  }
  auto *Earlier = ownInput<ReduceSinkOp>(Reader);
  if (!Earlier || Earlier->Keys.empty() || Later.Keys.empty() ||
      !llvm::all_of(valuesOf(Later.Keys), readsColumns))
    return false;
  bypass(Earlier);
  for (SelectOp *Select : Between)
    if (llvm::all_of(Select->Columns, isPassedOn))
      bypass(Select);
  return true;
}

static void deduplicate(OperatorGraph &Graph, ReduceSinkOp &Later) {
  auto *Groups = soleConsumer<GroupByOp>(&Later);
  if (Groups ? !canLoseShuffle(Graph, *Groups) : !soleConsumer<SelectOp>(&Later))
    return;
  if (!Groups && dropEarlierSort(Later))
    return;
  Operator *Source =
      rowWiseSource(Groups && !Groups->IsFirst ? *Later.input() : Later, Graph.OnTez);
  auto *Between = dyn_cast_or_null<GroupByOp>(Source);
  auto *Earlier =
      Between ? ownInput<ReduceSinkOp>(Between) : dyn_cast_or_null<ReduceSinkOp>(Source);
  auto *Join = Groups ? dyn_cast_or_null<JoinOp>(Source) : nullptr;
  if (Join ? !absorbIntoJoin(Graph, *Join, Later)
           : !Earlier || !absorb(Graph, *Earlier, Later, Between))
    return;
  if (!Groups)
    return bypass(&Later);
  if (Groups->IsFirst)
    bypass(&Later);
  collapseChain(*Groups);
  Groups->Phase = GroupByOp::Complete;
}

void deduplicateShuffles(OperatorGraph &Graph) {
  for (ReduceSinkOp *Shuffle : Graph.all<ReduceSinkOp>())
    deduplicate(Graph, *Shuffle);
}

} // namespace hivec
