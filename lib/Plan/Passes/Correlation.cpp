// Hive's CorrelationOptimizer. When the rows that a join or an aggregation shuffles were already
// shuffled by the same keys, it can run in the same reducers. A Demux then hands each shuffle's
// rows to their operator, and a Mux stands where each dropped shuffle was.
//
// That is legal when only selects and filters that nothing else reads lie between the two, and the
// later keys are exactly the earlier ones. The keys of an input that a join pads do not count,
// since a padded row is in the reducer of another key than its NULL.

#include "Plan/Aggregations.h"
#include "Plan/Joins.h"
#include "Plan/Passes/Passes.h"
#include "Plan/Tracing.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

/// Whether Op is a join or a plain aggregation that does all its work right after one round of
/// shuffles.
static bool isReducer(const Operator *Op) {
  const auto *GroupBy = dyn_cast<GroupByOp>(Op);
  if (GroupBy && (!GroupBy->IsLast || GroupBy->Phase == GroupByOp::Final ||
                  !GroupBy->Groups.GroupingSets.empty() || distinctCalls(GroupBy->Groups)))
    return false;
  return isa<JoinOp, GroupByOp>(Op) && llvm::all_of(Op->Inputs, llvm::IsaPred<ReduceSinkOp>);
}

/// The operator that reads whole rows on behalf of a shuffle.
static Operator *rowReader(Operator *Shuffle) {
  Operator *Partial = partialSource(*Shuffle);
  return Partial ? Partial : Shuffle;
}

/// The reducer whose output is already partitioned by Shuffle's keys, if there is one.
static Operator *correlatedSource(OperatorGraph &Graph, ReduceSinkOp &Shuffle) {
  Operator *Source = sourceOf(*rowReader(&Shuffle));
  for (const Operator *Op = &Shuffle; Op != Source; Op = Op->input())
    if (Op->input()->Consumers.size() > 1)
      return nullptr;
  if (Shuffle.Keys.empty() || Shuffle.OrderMatters || !isReducer(Source))
    return nullptr;
  Predicates Keys = valuesOf(Shuffle.Keys);
  for (const Expr *&Key : Keys)
    Key = traceBack(Graph, Key, Shuffle, *Source);
  if (const auto *GroupBy = dyn_cast<GroupByOp>(Source)) {
    auto IsKey = [](const Expr *Key, const Binding &Own) { return columnIdOf(Key) == Own.Id; };
    return llvm::equal(Keys, GroupBy->Groups.Keys, IsKey) ? Source : nullptr;
  }
  const auto &Join = *cast<JoinOp>(Source);
  for (size_t Input = 0; Input < Join.Inputs.size(); ++Input)
    if (!isPadded(Join, Input, Join.Steps.size()) && sameExprs(Keys, keysOf(Join, Input)))
      return Source;
  return nullptr;
}

static void markAs(OperatorGraph &Graph, ForwardOp::Role Role, Operator *Consumer, size_t Index) {
  Graph.insert<ForwardOp>(Consumer, Index)->Purpose = Role;
}

/// Drops the shuffles into Reducer that repeat earlier ones. The rest join those in Kept.
static void dropRepeatedShuffles(OperatorGraph &Graph, Operator *Reducer,
                                 std::vector<ReduceSinkOp *> &Kept) {
  for (size_t Index = 0; Index < Reducer->Inputs.size(); ++Index) {
    auto *Shuffle = cast<ReduceSinkOp>(Reducer->Inputs[Index]);
    Operator *Source = correlatedSource(Graph, *Shuffle);
    if (!Source) {
      Kept.push_back(Shuffle);
      continue;
    }
    dropRepeatedShuffles(Graph, Source, Kept);
    if (auto *GroupBy = dyn_cast<GroupByOp>(Reducer); GroupBy && !GroupBy->IsFirst) {
      collapseChain(*GroupBy);
      GroupBy->Phase = GroupByOp::Complete;
    } else {
      bypass(Shuffle);
    }
    markAs(Graph, ForwardOp::Mux, Reducer, Index);
  }
}

void mergeCorrelatedShuffles(OperatorGraph &Graph) {
  // A map join has no shuffle to share.
  if (Graph.enabled(setting::GroupbySkewindata) || Graph.enabled(setting::AutoConvertJoin))
    if (!Graph.all<JoinOp>().empty())
      return;
  llvm::DenseSet<const Operator *> Done;
  std::vector<Operator *> Operators = Graph.operators();
  for (Operator *Op : llvm::reverse(Operators)) {
    if (Op->Inputs.empty() || !isReducer(Op) || Done.contains(Op) ||
        llvm::none_of(Op->Inputs, [&](Operator *In) {
          return correlatedSource(Graph, *cast<ReduceSinkOp>(In));
        }))
      continue;
    std::vector<ReduceSinkOp *> Kept;
    dropRepeatedShuffles(Graph, Op, Kept);
    for (ReduceSinkOp *Shuffle : Kept) {
      Shuffle->SharesReducersOf = Op;
      Done.insert(Shuffle->Consumers[0]);
    }
  }
}

} // namespace hivec
