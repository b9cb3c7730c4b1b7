// Spreads each aggregation over mappers and reducers, as a chain of Group By operators:
//
// - plain: shuffle, complete
// - hive.map.aggr: hash, shuffle, mergepartial
// - hive.groupby.skewindata: random shuffle, partial1, shuffle, final
// - both: hash, random shuffle, partials, shuffle, final
// - counts of distinct values with no keys, on Tez: the same, but shuffled by those values
//
// All are legal for any aggregation, as each aggregate can merge its partial results. Only a
// DISTINCT call needs equal values to meet, so its shuffle is never random.
//
// Under hive.multigroupby.singlereducer, the branches of a multi-insert that group by the same keys
// share one shuffle of whole rows instead.

#include "Basic/Settings.h"
#include "Plan/Aggregations.h"
#include "Plan/Graph.h"
#include "Plan/Passes/Passes.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static Predicates unionOf(Predicates First, const Predicates &Second) {
  for (const Expr *Value : Second)
    addUnique(First, Value);
  return First;
}

static void selectAllBelow(OperatorGraph &Graph, Operator *Op) {
  auto *Select = Graph.insert<SelectOp>(Op);
  Select->KeepsNames = true;
  Graph.passOn(*Select, Select->Outputs);
}

/// Shuffles whole rows into Op.
static ReduceSinkOp *shuffleRows(OperatorGraph &Graph, Operator *Op, const Predicates &Keys,
                                 const Predicates &Distinct) {
  auto *Shuffle = Graph.insert<ReduceSinkOp>(Op);
  Shuffle->Keys = ascending(unionOf(Keys, Distinct));
  Shuffle->Distribution = Keys;
  Shuffle->Reducers = Keys.empty() ? 1 : ReduceSinkOp::AnyNumber;
  return Shuffle;
}

/// Splits a step with this mode off the front of Op, and gives the shuffle between the two.
static ReduceSinkOp *splitOff(OperatorGraph &Graph, GroupByOp &Op, GroupByOp::Mode Mode) {
  auto *Earlier = Graph.insert<GroupByOp>(&Op);
  Earlier->Phase = Mode;
  Earlier->Groups = Op.Groups;
  Earlier->IsFirst = std::exchange(Op.IsFirst, false);
  Earlier->IsLast = false;
  Earlier->IsOptional = Op.IsOptional;
  deriveOutputs(*Earlier);
  Predicates Keys;
  for (ColumnId Id : ArrayRef(Earlier->Outputs).drop_back(Op.Groups.Calls.size()))
    Keys.push_back(Graph.Ctx.column(Id));
  return shuffleRows(Graph, &Op, Keys, {});
}

/// Spreads rows over reducers whatever their keys are; a DISTINCT needs equal values together.
static void spread(ReduceSinkOp &Shuffle, const Predicates &Distinct) {
  Shuffle.Reducers = ReduceSinkOp::AnyNumber;
  Shuffle.AtRandom = Distinct.empty();
  if (Shuffle.AtRandom)
    Shuffle.Distribution.clear();
}

static void lowerInReducers(OperatorGraph &Graph, GroupByOp &Op, bool Skewed) {
  Predicates Keys = valuesOf(Op.Groups.Keys), Distinct = distinctArguments(Op.Groups);
  ReduceSinkOp *First = shuffleRows(Graph, &Op, Keys, Distinct);
  Op.Phase = Skewed ? GroupByOp::Final : GroupByOp::Complete;
  if (!Skewed)
    return;
  spread(*First, Distinct);
  if (Keys.empty())
    First->Distribution = Distinct;
  splitOff(Graph, Op, GroupByOp::Partial1);
}

/// Whether an aggregation without keys gets a step that spreads its DISTINCT values over reducers.
/// Hive has one rule for one such count among plain calls, and one for several counts alone.
static bool spreadsDistinctValues(const OperatorGraph &Graph, const Aggregation &Groups) {
  size_t Counts = llvm::count_if(Groups.Calls, [](const AggregateCall &Call) {
    return Call.Distinct && Call.Fn->Name == "count";
  });
  if (!Graph.OnTez || !Groups.Keys.empty() || Counts == 0 || Counts != distinctCalls(Groups))
    return false;
  if (Counts == 1)
    return Graph.enabled(setting::OptimizeCountdistinct) && distinctArguments(Groups).size() == 1;
  return Counts == Groups.Calls.size() && Graph.CostBased &&
         Graph.enabled(setting::OptimizeDistinctRewrite);
}

static void lowerInMappers(OperatorGraph &Graph, GroupByOp &Op, bool Skewed) {
  Predicates Keys = valuesOf(Op.Groups.Keys), Distinct = distinctArguments(Op.Groups);
  ReduceSinkOp *First = splitOff(Graph, Op, GroupByOp::Hash);
  Op.Phase = Skewed ? GroupByOp::Final : GroupByOp::MergePartial;
  // Many grouping sets multiply the rows, so Hive aggregates once before it expands them.
  bool ManySets = int64_t(Op.Groups.GroupingSets.size()) >
                  Graph.Conf.get(setting::NewJobGroupingSetCardinality);
  if ((Skewed && (!Keys.empty() || !Distinct.empty())) || spreadsDistinctValues(Graph, Op.Groups)) {
    Op.Phase = GroupByOp::Final;
    spread(*First, Distinct);
    splitOff(Graph, Op, GroupByOp::Partials)->Distribution.resize(Keys.size());
  } else if (ManySets && Graph.Optimize) {
    Op.Phase = GroupByOp::Final;
    splitOff(Graph, Op, GroupByOp::Partials);
  }
}

void lowerAggregation(OperatorGraph &Graph, GroupByOp &Op) {
  selectAllBelow(Graph, &Op);
  bool Skewed = Graph.enabled(setting::GroupbySkewindata);
  if (Graph.enabled(setting::MapAggr) || !Op.Groups.GroupingSets.empty())
    lowerInMappers(Graph, Op, Skewed);
  else
    lowerInReducers(Graph, Op, Skewed);
}

namespace {

/// Branches of a multi-insert whose aggregations can be fed by one shuffle.
struct SharedShuffle {
  Predicates Keys, Distinct;
  std::vector<Operator *> Branches; ///< The first operator of each.

  /// Adds Branch if one order of the rows serves it and the others: their keys and DISTINCT
  /// arguments must be the same, or the keys of one must be the keys and arguments of the other.
  bool admit(Operator *Branch, const Predicates &OtherKeys, const Predicates &OtherDistinct) {
    auto Same = [](const Predicates &Left, const Predicates &Right) {
      return Left.size() == Right.size() && llvm::all_of(Left, [&](const Expr *Value) {
               return findExpr(Right, Value).has_value();
             });
    };
    if (Distinct.empty() && !OtherDistinct.empty()) {
      if (!Same(Keys, unionOf(OtherKeys, OtherDistinct)))
        return false;
      Keys = OtherKeys;
      Distinct = OtherDistinct;
      Branches.insert(Branches.begin(), Branch);
      return true;
    }
    if (OtherDistinct.empty() ? !Same(unionOf(Keys, Distinct), OtherKeys)
                              : !Same(Keys, OtherKeys) || !Same(Distinct, OtherDistinct))
      return false;
    Branches.push_back(Branch);
    return true;
  }
};

} // namespace

/// The aggregation with which a branch starts, after its WHERE clause.
static GroupByOp *aggregationOf(Operator *Branch) {
  auto *Where = dyn_cast<FilterOp>(Branch);
  auto *Op = Where ? soleConsumer<GroupByOp>(Where) : dyn_cast<GroupByOp>(Branch);
  bool Shares = Op && !Op->IsOptional && Op->Groups.GroupingSets.empty() &&
                (!Where || isDeterministic(Where->Condition));
  return Shares ? Op : nullptr;
}

/// Puts one shuffle and a Forward between Input and the branches. If each has a WHERE clause, only
/// the rows that pass one of them are shuffled. Gives the operator that now reads Input in their
/// place.
static Operator *shareShuffle(OperatorGraph &Graph, Operator *Input, const SharedShuffle &Shared) {
  auto *Forward = Graph.append<ForwardOp>(Input);
  const Expr *AnyWhere = nullptr;
  for (Operator *Branch : Shared.Branches) {
    unlinkInputs(Branch);
    link(Forward, Branch);
    if (const auto *Where = dyn_cast<FilterOp>(Branch))
      AnyWhere = AnyWhere ? Graph.anyOf({Where->Condition, AnyWhere}) : Where->Condition;
  }
  if (llvm::all_of(Shared.Branches, llvm::IsaPred<FilterOp>))
    Graph.insertFilter(Forward, 0, {AnyWhere});
  selectAllBelow(Graph, Forward);
  shuffleRows(Graph, Forward, Shared.Keys, Shared.Distinct);
  return Input->Consumers.back();
}

static void shareShuffles(OperatorGraph &Graph, Operator *Input,
                          llvm::DenseSet<GroupByOp *> &Done) {
  std::vector<SharedShuffle> Groups;
  for (Operator *Branch : Input->Consumers) {
    const GroupByOp *Op = aggregationOf(Branch);
    Predicates Keys = Op ? unionOf({}, valuesOf(Op->Groups.Keys)) : Predicates();
    Predicates Distinct = Op ? distinctArguments(Op->Groups) : Predicates();
    if (llvm::none_of(Groups,
                      [&](SharedShuffle &Group) { return Group.admit(Branch, Keys, Distinct); }))
      Groups.push_back({Keys, Distinct, {Branch}});
  }
  std::vector<Operator *> InOrder;
  for (const SharedShuffle &Group : Groups) {
    if (Group.Branches.size() == 1 || !llvm::all_of(Group.Branches, aggregationOf)) {
      llvm::append_range(InOrder, Group.Branches);
      continue;
    }
    for (Operator *Branch : Group.Branches)
      Done.insert(aggregationOf(Branch));
    InOrder.push_back(shareShuffle(Graph, Input, Group));
  }
  Input->Consumers = std::move(InOrder);
}

void lowerAggregations(OperatorGraph &Graph) {
  llvm::DenseSet<GroupByOp *> Done;
  if (Graph.enabled(setting::MultigroupbySinglereducer) &&
      !Graph.enabled(setting::GroupbySkewindata))
    for (Operator *Op : Graph.operators())
      if (Op->Consumers.size() > 1 && !isa<LateralViewForwardOp>(Op))
        shareShuffles(Graph, Op, Done);
  for (GroupByOp *Op : Graph.all<GroupByOp>())
    if (Op->Phase != GroupByOp::Hash && !Done.contains(Op))
      lowerAggregation(Graph, *Op);
}

} // namespace hivec
