// Lowers shuffles. There is one logical reducer, so a shuffle moves no rows, and all that is left
// of it is their order:
// - none is needed before a join, an aggregation or a window, which find their own, nor before
//   a sink, which divides its rows among partitions itself;
// - one that the query asks for is a sort;
// - any other is kept only for a small input, whose rows then come as they do from Hive.

#include "Basic/Settings.h"
#include "Exec/Executor.h"
#include "Exec/Lowering.h"
#include "Exec/Nodes/SmallOrder.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {

Node *Lowering::sort(Node &Input, SortSpec Spec) {
  key::Sort Key{Spec.Keys, Spec.TopN, Spec.KeepTogether};
  return Nodes.add(makeSort(TheRun, Input, std::move(Spec)), std::move(Key));
}

/// Whether the operator that a shuffle feeds finds its own order.
static bool ordersItself(const Operator *Op) { return isa<GroupByOp, JoinOp, PTFOp>(Op); }

Stream Lowering::lowerShuffle(const ReduceSinkOp &Op) {
  Stream Input = lowerInput(Op);
  if (Op.Keys.empty() || Op.GroupsPartitions || llvm::all_of(Op.Consumers, ordersItself))
    return Input;
  WantedColumns Wanted(Ctx);
  Wanted.keep(Input, Op.Outputs);
  SortSpec Spec;
  for (const SortKey &Key : Op.Keys)
    Spec.Keys.push_back(Wanted.add(Key));
  Stream Result = project(Input, Wanted);
  if (Op.TopN && Op.Consumers.size() == 1 && !isa<ForwardOp>(Op.Consumers[0]))
    Spec.TopN = *Op.TopN;
  if (Op.ByRange) {
    int64_t Reducers = std::max(Execution.Conf.get(setting::MapredReduceTasks),
                                Execution.Conf.get(setting::MapreduceJobReduces));
    Spec.Sampling = {Reducers > 0 ? size_t(Reducers) : TheRun.Threads,
                     size_t(Execution.Conf.get(setting::OptimizeSamplingOrderbyNumber))};
    Spec.RangesUsed = Metered ? &Accounts[&Op].Parts : nullptr;
  }
  Result.Source = Op.OrderMatters
                      ? sort(*Result.Source, std::move(Spec))
                      : Nodes.add(makeShuffle(TheRun, *Result.Source, std::move(Spec.Keys)));
  return Result;
}

const ReduceSinkOp *Lowering::orderedShuffleOf(const Operator &Op) {
  for (const Operator *Input : Op.Inputs)
    if (const auto *Shuffle = dyn_cast<ReduceSinkOp>(Input); Shuffle && Shuffle->OrderMatters)
      return Shuffle;
  return nullptr;
}

Stream Lowering::sortOutput(const Stream &Input, const ReduceSinkOp &Shuffle,
                            ArrayRef<const Expr *> Keys) {
  WantedColumns Wanted(Ctx);
  Wanted.keep(Input, Input.Ids);
  SortSpec Spec;
  for (size_t I = 0; I < std::min(Keys.size(), Shuffle.Keys.size()); ++I) {
    SortKey Key = Shuffle.Keys[I];
    Key.Value = Keys[I < Shuffle.KeyOrder.size() ? Shuffle.KeyOrder[I] : I];
    Spec.Keys.push_back(Wanted.add(Key));
  }
  Stream Result = project(Input, Wanted);
  Result.Source = sort(*Result.Source, std::move(Spec));
  return Result;
}

} // namespace hivec::exec
