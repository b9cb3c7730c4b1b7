#include "Plan/Plan.h"

#include "Basic/Settings.h"
#include "Plan/MapReduce/Stages.h"
#include "Plan/Passes/Passes.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

namespace {

struct Pass {
  enum When : uint8_t { Always, Optimizing, Costing };

  llvm::StringLiteral Name;
  void (*Run)(OperatorGraph &);
  When Condition = Optimizing;
  std::optional<Setting<bool>> Switch = std::nullopt; ///< One that must be on too.

  bool appliesTo(const OperatorGraph &G) const {
    if (Condition == Always)
      return true;
    return G.Optimize && (Condition != Costing || G.CostBased) && (!Switch || G.Conf.get(*Switch));
  }
};

} // namespace

static void estimateSizes(OperatorGraph &G) {
  for (Operator *Op : G.operators())
    G.Estimates.estimate(*Op);
}

constexpr auto PushdownSetting = setting::OptimizePpd;
constexpr auto Constants = setting::OptimizeConstantPropagation;

static constexpr Pass Passes[] = {
    {"building", buildOperators, Pass::Always},
    {"pushdown for costing", pushPredicatesForCosting, Pass::Costing, PushdownSetting},
    {"join reordering", reorderJoins, Pass::Costing},
    {"join lowering", lowerJoins, Pass::Always},
    {"aggregation lowering", lowerAggregations, Pass::Always},
    {"column numbering", numberColumns, Pass::Always},
    {"transitive propagation", propagateJoinFilters, Pass::Optimizing, PushdownSetting},
    {"constant propagation", propagateConstants, Pass::Optimizing, Constants},
    {"predicate pushdown", pushPredicates, Pass::Optimizing, PushdownSetting},
    {"constant propagation", propagateConstants, Pass::Optimizing, Constants},
    {"partition pruning", prunePartitions, Pass::Always},
    {"sorted grouping", useSortedBuckets},
    {"column pruning", pruneColumns},
    {"sample pruning", pruneSamples},
    {"hint checking", checkMapJoinHints},
    {"bucketed copies", dropBucketingShuffles, Pass::Optimizing, setting::OptimizeBucketingsorting},
    {"shuffle deduplication", deduplicateShuffles, Pass::Optimizing,
     setting::OptimizeReducededuplication},
    {"operator merging", mergeSelectsAndFilters},
    {"identity removal", removeIdentitySelects, Pass::Optimizing,
     setting::OptimizeRemoveIdentityProject},
    {"correlation", mergeCorrelatedShuffles, Pass::Optimizing, setting::OptimizeCorrelation},
    {"limit pushdown", pushLimits},
    {"estimation", estimateSizes, Pass::Always},
};

static void optimizeStages(StageGraph &Stages) {
  applyMapJoinHints(Stages);
  resolveSortMergeJoins(Stages);
  resolveCommonJoins(Stages);
  resolveMapJoins(Stages);
  sampleOrderBy(Stages);
  inferLayouts(Stages);
}

/// Parents before children, and all reading before anything is put in place.
static std::vector<Stage *> runningOrder(const StageGraph &Stages) {
  std::vector<Stage *> Order = Stages.lastToFirst();
  std::ranges::reverse(Order);
  auto Computes = [](const Stage *S) {
    return S->K == Stage::MapReduce || S->K == Stage::LocalWork || S->K == Stage::Conditional;
  };
  auto Rest = std::ranges::stable_partition(Order, Computes);
  // Destinations are filled in the order in which the statement names them.
  auto Moves = std::ranges::stable_partition(Rest, [](Stage *S) { return S->K == Stage::Move; });
  std::ranges::sort(Rest.begin(), Moves.begin(), {}, &Stage::To);
  return Order;
}

Plan makePlan(PlanContext &P, ResolvedStatement &Statement) {
  OperatorGraph G(P, Statement);
  if (!Statement.Destinations.empty())
    for (const Pass &Next : Passes) {
      if (!Next.appliesTo(G))
        continue;
      Next.Run(G);
      verify(G.operators(), Next.Name);
    }

  StageGraph Stages(G);
  if (!convertToFetch(Stages)) {
    cutStages(Stages);
    if (G.Optimize)
      optimizeStages(Stages);
    if (Statement.DDL)
      addDefinition(Stages);
  }
  Plan Result{&Statement, &P.Ctx, runningOrder(Stages), Stages.Roots, &P.Txn};
  for (const Stage *S : Result.Stages)
    verify(operatorsBelow(S->Sinks), "staging");
  return Result;
}

} // namespace hivec
