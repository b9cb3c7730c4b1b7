// Lowers a join of any number of inputs to a chain of binary hash joins, one for each step. A
// shuffle join and a map join become the same node, and differ only in the order of a small result.
// A join by bucket becomes a chain for each bucket.

#include "Basic/Settings.h"
#include "Exec/Executor.h"
#include "Exec/Lowering.h"
#include "Exec/Lowering/JoinShortcuts.h"
#include "Exec/Nodes/HashJoin.h"
#include "Exec/Nodes/Streaming.h"
#include "Plan/Graph.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hivec::exec {

/// The columns that are read after the keys of step First. A result that IsSorted needs all keys.
static std::vector<ColumnId> neededAfter(const JoinOp &Op, unsigned First, bool IsSorted) {
  std::vector<ColumnId> Needed = Op.Outputs;
  auto Need = [&](const Expr *Value) {
    forEachColumn(Value, [&](ColumnId Id) { Needed.push_back(Id); });
  };
  for (unsigned I = First; I < Op.Steps.size(); ++I) {
    if (Op.Steps[I].Condition)
      Need(Op.Steps[I].Condition);
    if (I > First)
      llvm::for_each(Op.Steps[I].LeftKeys, Need);
  }
  if (IsSorted)
    for (const JoinStep &Step : Op.Steps)
      llvm::for_each(llvm::concat<const Expr *const>(Step.LeftKeys, Step.RightKeys), Need);
  return Needed;
}

/// What holds for each pair of step Index that is of any use. By Hive's rules, the rest of an inner
/// join's condition is in a filter after it.
static SmallVector<const Expr *, 4> termsOfPairs(const JoinOp &Op, unsigned Index) {
  SmallVector<const Expr *, 4> Terms = conjuncts(Op.Steps[Index].Condition);
  const auto *Filter = soleConsumer<FilterOp>(&Op);
  if (Filter && isDeterministic(Filter->Condition) && Index + 1 == Op.Steps.size() &&
      Op.Steps[Index].Kind == JoinKind::Inner)
    llvm::append_range(Terms, conjuncts(Filter->Condition));
  return Terms;
}

static std::optional<NodeKey> keyOfJoin(const JoinSpec &Spec) {
  if (Spec.Condition && Spec.Condition->IsVolatile)
    return std::nullopt;
  key::Join Key{Spec.Kind,      Spec.Keys,     Spec.NullSafe,
                Spec.Condition, Spec.Shortcut, Spec.InKeyOrder};
  // Only large joins filter their probe side, and the order of their rows is open.
  if (!Spec.FiltersProbe)
    Key.Build = Spec.Build;
  return Key;
}

/// Decides which side of step Index is held in memory. Of large inputs it is the one with fewer
/// estimated rows, whatever the plan streams. Small inputs keep the plan's sides, on which the
/// order of their rows depends.
void Lowering::chooseMethod(JoinSpec &Spec, const JoinOp &Op, unsigned Index, double LeftRows) {
  double RightRows = Op.Inputs[Index + 1]->Size.Rows;
  bool AreSmall = std::max(LeftRows, RightRows) <= SmallInputRows;
  Spec.InKeyOrder = Op.How != JoinOp::Map && !Bucket;
  Spec.Merges = (Op.How == JoinOp::SortMergeBucket || Op.How == JoinOp::Merge) && Bucket;
  bool BuildsLeft = AreSmall ? !Spec.InKeyOrder && Op.Streamed == Index + 1 : LeftRows < RightRows;
  Spec.Build = BuildsLeft ? JoinSpec::Left : JoinSpec::Right;
  Spec.FiltersProbe = !AreSmall;
  if (const Stage *Local = WithBackup.lookup(&Op)) {
    Spec.MostBuildBytes =
        size_t(double(TheRun.Memory.workingSet()) *
               std::clamp(Execution.Conf.get(setting::MapjoinLocaltaskMaxMemoryUsage), 0.0, 1.0));
    Spec.TookBackup = &Overflowed[Local];
  }
}

Stream Lowering::lowerJoinStep(const JoinOp &Op, unsigned Index, const Stream &Left,
                               const Stream &Right, double LeftRows) {
  const JoinStep &Step = Op.Steps[Index];
  std::vector<ColumnId> Needed = neededAfter(Op, Index, orderedShuffleOf(Op));
  JoinSpec Spec;
  Spec.Kind = Step.Kind;
  Spec.NullSafe = Step.NullSafe;
  Spec.NullSafe.resize(Step.LeftKeys.size());
  auto Prepare = [&](const Stream &Input, ArrayRef<const Expr *> Keys, JoinSpec::Side Side) {
    WantedColumns Wanted(Ctx);
    Wanted.keep(Input, Needed);
    Spec.Keys[Side] = Wanted.add(Keys);
    return project(Input, Wanted);
  };
  Stream First = Prepare(Left, Step.LeftKeys, JoinSpec::Left);
  Stream Second = Prepare(Right, Step.RightKeys, JoinSpec::Right);
  Stream Result = First;
  llvm::append_range(Result.Ids, Second.Ids);
  if (Step.Condition)
    Spec.Condition.emplace(Step.Condition, Result.layout());

  if (!llvm::is_contained(Spec.NullSafe, true))
    Spec.Shortcut = findShortcut(termsOfPairs(Op, Index), {First.layout(), Second.layout()});
  chooseMethod(Spec, Op, Index, LeftRows);
  std::optional<NodeKey> Key = keyOfJoin(Spec);
  Result.Source = Nodes.add(makeHashJoin(TheRun, *First.Source, *Second.Source, std::move(Spec)),
                            std::move(Key));
  Result.Ids.resize(Result.Source->Types.size());
  return Result;
}

Stream Lowering::lowerJoin(const JoinOp &Op) {
  std::vector<JoinBucket> Buckets = divideByBucket(TheRun, Execution, Op);
  if (Buckets.empty())
    return lowerJoinSteps(Op);
  // Each bucket gets nodes of its own for all that is below, and they run one after the other.
  auto Whole = std::exchange(Lowered, decltype(Lowered)());
  const auto CountedBefore = Counted;
  std::vector<Node *> Parts;
  Stream Result;
  for (const JoinBucket &One : Buckets) {
    llvm::SaveAndRestore Reading(Bucket, &One);
    Lowered.clear();
    Counted = CountedBefore;
    Result = lowerJoinSteps(Op);
    Parts.push_back(Result.Source);
  }
  Lowered = std::move(Whole);
  if (Metered)
    Accounts[&Op].Parts = Parts.size();
  Result.Source = Nodes.add(makeUnion(TheRun, Parts), key::Union());
  return Result;
}

Stream Lowering::lowerJoinSteps(const JoinOp &Op) {
  Stream Result = lowerInput(Op);
  double Rows = Op.Inputs[0]->Size.Rows;
  std::vector<const Expr *> Keys = Op.Steps[0].LeftKeys;
  for (auto [Index, Step] : llvm::enumerate(Op.Steps)) {
    Result = lowerJoinStep(Op, Index, Result, lowerInput(Op, Index + 1), Rows);
    Rows = std::max(Rows, Op.Inputs[Index + 1]->Size.Rows);
    // A row whose left side is padded was shuffled by its right keys.
    if (orderedShuffleOf(Op) && (Step.Kind == JoinKind::Right || Step.Kind == JoinKind::Full))
      for (auto [Key, RightKey] : llvm::zip(Keys, Step.RightKeys))
        Key = Ctx.call("coalesce", {Key, RightKey});
  }
  const ReduceSinkOp *Shuffle = orderedShuffleOf(Op);
  return Shuffle ? sortOutput(Result, *Shuffle, Keys) : Result;
}

} // namespace hivec::exec
