// Gives joins the form that they have in Hive, in three walks:
//
// 1. Equalities in later ON clauses and in WHERE become keys of the lowest inner join that has both
// their sides. By Hive's rules an anti join becomes a left join and a filter.
//
// 2. Joins on the same keys become one operator, with one shuffle. That is legal when the keys have
// one type, or widen to one without loss, and when each join that is passed on the way commutes
// with the one that moves.
//
// 3. Each input is filtered as far as ON allows, and then shuffled by its keys.

#include "Basic/Settings.h"
#include "Functions/Coercion.h"
#include "Plan/Joins.h"
#include "Plan/Passes/Passes.h"
#include "Plan/Tracing.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

/// Makes Term a key of the lowest inner join that has both its sides, and says whether it could.
static bool addLowestKey(OperatorGraph &Graph, JoinOp &Join, const Expr *Term) {
  if (Join.Steps[0].Kind != JoinKind::Inner || !asEquality(Term) || !isDeterministic(Term))
    return false;
  JoinSides Sides(Join);
  if (addJoinKey(Graph, Join, Sides, Term))
    return true;
  auto *Lower = ownInput<JoinOp>(&Join);
  return Lower && Sides.inputOf(Term) == 0 && addLowestKey(Graph, *Lower, Term);
}

/// Finds keys in the ON clause for earlier joins, and in the WHERE clause, which Hive keeps whole.
static void findMoreKeys(OperatorGraph &Graph, JoinOp &Join) {
  auto Terms = conjuncts(Join.Steps[0].Condition);
  llvm::erase_if(Terms, [&](const Expr *Term) { return addLowestKey(Graph, Join, Term); });
  Join.Steps[0].Condition = Graph.allOf(Terms);
  if (const auto *Where = soleConsumer<FilterOp>(&Join))
    for (const Expr *Term : conjuncts(Where->Condition))
      addLowestKey(Graph, Join, Term);
}

/// Hive 2 has no anti join: it keeps the rows of a left join in which a key was padded.
static void rewriteAntiJoin(OperatorGraph &Graph, JoinOp &Join) {
  JoinStep &Step = Join.Steps[0];
  if (Step.Kind != JoinKind::Anti)
    return;
  for (auto [Key, NullSafe] : llvm::reverse(llvm::zip(Step.RightKeys, Step.NullSafe))) {
    if (NullSafe || !isa<ColumnExpr>(Key))
      continue;
    auto *Unmatched = Graph.Ctx.make<FilterOp>();
    Unmatched->Condition = Graph.Ctx.call("isnull", {Key});
    Step.Kind = JoinKind::Left;
    deriveOutputs(Join);
    interposeAbove(Unmatched, &Join);
    return;
  }
}

/// Whether values that differ in one type also differ in the other.
static bool widensExactly(const Type *From, const Type *To) {
  if (!From->isIntegral())
    return From == To;
  return To->isIntegral() ? commonTypeForComparison(From, To) == To
                          : To->is(TypeKind::Double) && !From->is(TypeKind::BigInt);
}

static void convertKey(OperatorGraph &Graph, JoinStep &Step, size_t Index, const Type *Ty) {
  for (const Expr **Key : {&Step.LeftKeys[Index], &Step.RightKeys[Index]})
    if ((*Key)->Ty != Ty)
      *Key = Graph.Ctx.implicitCast(
          withoutImplicitCast(*Key)->Ty->isIntegral() ? withoutImplicitCast(*Key) : *Key, Ty);
}

/// Step with its keys in Target's order, if they are those of one of Target's inputs.
static std::optional<JoinStep> alignKeys(const JoinOp &Target, const JoinStep &Step) {
  if (Step.LeftKeys.empty() || Step.LeftKeys.size() != Target.Steps[0].LeftKeys.size())
    return std::nullopt;
  Predicates Written;
  llvm::transform(Step.LeftKeys, std::back_inserter(Written), withoutImplicitCast);
  for (size_t Input = 0; Input < Target.Inputs.size(); ++Input) {
    JoinStep Aligned{.Kind = Step.Kind, .Condition = Step.Condition, .Partner = unsigned(Input)};
    llvm::SmallDenseSet<size_t> Used;
    for (const Expr *Key : keysOf(Target, Input)) {
      std::optional<size_t> Same = findExpr(Written, withoutImplicitCast(Key));
      if (!Same || !isDeterministic(Key) || !Used.insert(*Same).second)
        break;
      const Expr *Own = Step.LeftKeys[*Same];
      if (!widensExactly(Own->Ty, Key->Ty) && !widensExactly(Key->Ty, Own->Ty))
        break;
      Aligned.LeftKeys.push_back(Own);
      Aligned.RightKeys.push_back(Step.RightKeys[*Same]);
      Aligned.NullSafe.push_back(Step.NullSafe[*Same]);
    }
    if (Aligned.NullSafe == Target.Steps[0].NullSafe)
      return Aligned;
  }
  return std::nullopt;
}

/// Makes the binary join Later a further step of Target, if it has Target's keys and its condition
/// reads nothing that lies between the two. Says whether it did.
static bool mergeInto(OperatorGraph &Graph, JoinOp &Target, JoinOp &Later) {
  std::optional<JoinStep> Step = alignKeys(Target, Later.Steps[0]);
  if (!Step)
    return false;
  Operator *Right = Later.Inputs[1];
  ColumnSet Available = outputSet(&Target);
  Available.insert(Right->Outputs.begin(), Right->Outputs.end());
  if (Step->Condition && !readsOnly(Step->Condition, Available))
    return false;
  llvm::erase(Right->Consumers, &Later);
  link(Right, &Target);
  Target.Steps.push_back(std::move(*Step));
  // One shuffle needs one type for each key.
  for (size_t Key = 0; Key < Target.Steps[0].LeftKeys.size(); ++Key) {
    const Type *Old = Target.Steps[0].LeftKeys[Key]->Ty,
               *New = Target.Steps.back().LeftKeys[Key]->Ty;
    for (JoinStep &Each : Target.Steps)
      convertKey(Graph, Each, Key, widensExactly(Old, New) ? New : Old);
  }
  Target.Aliases.push_back(Later.Aliases[1]);
  deriveOutputs(Target);
  bypass(&Later);
  return true;
}

/// Merges into Target the joins above it that have its keys. A join may pass others only if all
/// are of one kind that commutes.
static void mergeLaterJoins(OperatorGraph &Graph, JoinOp &Target) {
  std::optional<JoinKind> Passed;
  for (Operator *Below = &Target;;) {
    auto *Later = soleConsumer<JoinOp>(Below);
    if (!Later || Later->Inputs[0] != Below || Later->Steps.size() > 1)
      return;
    JoinKind Kind = Later->Steps[0].Kind;
    if (Passed && Passed != Kind)
      return;
    if ((hasOuterStep(Target) || hasOuterStep(*Later)) &&
        !(residualTerms(Target).empty() && residualTerms(*Later).empty()))
      return;
    if (mergeInto(Graph, Target, *Later))
      continue;
    if (Graph.CostBased || padsLeft(Kind))
      return;
    Passed = Kind;
    Below = Later;
    deriveOutputs(*Later);
  }
}

static bool isPartitionOrVirtual(const Operator *Input, ColumnId Id) {
  while (isa<FilterOp>(Input))
    Input = Input->input();
  const auto *Scan = dyn_cast<TableScanOp>(Input);
  return Scan && llvm::any_of(Scan->Columns, [&](const ScanColumn &Column) {
           return Column.Id == Id && Column.K != ScanColumn::Stored;
         });
}

/// A row with a NULL key matches nothing. Like Hive, this leaves out the columns that Filter tests.
static void dropNullKeys(OperatorGraph &Graph, JoinOp &Join, size_t Input) {
  auto *Filter = ownInput<FilterOp>(&Join, Input);
  ColumnSet Tested;
  if (Filter)
    forEachColumn(Filter->Condition, [&](ColumnId Id) { Tested.insert(Id); });
  Predicates Terms;
  for (auto [Key, NullSafe] : llvm::zip(keysOf(Join, Input), Join.Steps[0].NullSafe))
    if (!NullSafe && isDeterministic(Key) && !Tested.contains(columnIdOf(Key)) &&
        !isPartitionOrVirtual(Join.Inputs[Input], columnIdOf(Key)))
      Terms.push_back(Graph.Ctx.call("isnotnull", {Key}));
  if (Filter && !Filter->IsSample && isDeterministic(Filter->Condition)) {
    Terms.insert(Terms.begin(), Filter->Condition);
    Filter->Condition = Graph.allOf(Terms);
  } else {
    Graph.insertFilter(&Join, Input, Terms);
  }
}

/// Hive tests the rest of an inner join's ON clause in a filter after the join.
static void hoistResiduals(OperatorGraph &Graph, JoinOp &Join) {
  Predicates Terms;
  for (JoinStep &Step : Join.Steps)
    if (Step.Kind == JoinKind::Inner && Step.Condition)
      Terms.push_back(std::exchange(Step.Condition, nullptr));
  if (Terms.empty())
    return;
  auto *Filter = Graph.Ctx.make<FilterOp>();
  Filter->Condition = Graph.allOf(Terms);
  interposeAbove(Filter, &Join);
}

static unsigned streamedInput(const JoinOp &Join) {
  for (auto [Input, Aliases] : llvm::enumerate(Join.Aliases))
    for (const std::string &Alias : Aliases)
      if (llvm::is_contained(Join.StreamTableHint, Alias))
        return Input;
  return Join.Inputs.size() - 1;
}

/// Puts between each input and the join: the terms of ON that read only that input; a filter that
/// drops NULL keys, if no unmatched row is kept; and the shuffle.
static void addShuffles(OperatorGraph &Graph, JoinOp &Join) {
  bool ByRules = Graph.Optimize && !Graph.CostBased;
  bool AllMatch = llvm::all_of(Join.Steps, [](const JoinStep &Step) {
    return Step.Kind == JoinKind::Inner || Step.Kind == JoinKind::Semi;
  });
  std::vector<Predicates> Filters = takeInputConditions(Graph, Join);
  for (size_t Input = 0; Input < Join.Inputs.size(); ++Input) {
    Graph.insertFilter(&Join, Input, Filters[Input]);
    if (ByRules && Input > 0 && Join.Steps[Input - 1].Kind == JoinKind::Semi)
      // The repeated rows go as far as one mapper can find them.
      if (GroupByOp *Distinct = insertDistinct(Graph, Join, Input, Filters[Input]))
        Distinct->Phase = GroupByOp::Hash;
    if (Graph.Optimize && AllMatch)
      dropNullKeys(Graph, Join, Input);
    auto *Shuffle = Graph.insert<ReduceSinkOp>(&Join, Input);
    for (const Expr *Key : keysOf(Join, Input)) {
      const Expr *Value =
          Graph.Optimize ? traceBack(Graph, Key, *Shuffle, *sourceOf(*Shuffle)) : Key;
      Shuffle->Distribution.push_back(isa<ConstantExpr>(Value) ? Value : Key);
    }
    Shuffle->Keys = ascending(Shuffle->Distribution);
    Join.WrittenKeys.push_back(Shuffle->Distribution);
  }
  if (ByRules && AllMatch)
    hoistResiduals(Graph, Join);
  Join.Streamed = streamedInput(Join);
}

void lowerJoins(OperatorGraph &Graph) {
  for (JoinOp *Join : Graph.all<JoinOp>()) {
    findMoreKeys(Graph, *Join);
    if (Graph.Optimize && !Graph.CostBased)
      rewriteAntiJoin(Graph, *Join);
  }
  if (Graph.enabled(setting::MergeNwayJoins))
    for (JoinOp *Join : Graph.all<JoinOp>())
      if (!Join->Inputs.empty()) {
        deriveOutputs(*Join);
        mergeLaterJoins(Graph, *Join);
      }
  for (Operator *Op : Graph.operators()) {
    deriveOutputs(*Op);
    if (auto *Join = dyn_cast<JoinOp>(Op))
      addShuffles(Graph, *Join);
  }
}

} // namespace hivec
