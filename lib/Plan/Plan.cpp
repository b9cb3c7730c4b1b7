// The order of planning: the passes over operators, and then the cutting into stages.

#include "Plan/Plan.h"

#include "Basic/Diagnostics.h"
#include "Basic/Settings.h"
#include "Metastore/TableFiles.h"
#include "Plan/MapReduce/MapReduce.h"
#include "Plan/Passes/Passes.h"
#include "Plan/Stages.h"
#include "Plan/Tez/Tez.h"
#include "Plan/Verifier.h"

namespace hivec {

namespace {

struct Pass {
  enum When : uint8_t {
    Always,
    Optimizing,   ///< Unless hivec.optimize is off.
    Costing,      ///< And only under hive.cbo.enable.
    ForMapReduce, ///< Optimizing, for that engine alone.
    ForTez,
    CostingForTez,
  };

  llvm::StringLiteral Name;
  void (*Run)(OperatorGraph &);
  When Condition = Optimizing;
  std::optional<Setting<bool>> Switch = std::nullopt; ///< One that must be on too.

  bool appliesTo(const OperatorGraph &Graph) const {
    if (Condition == Always)
      return true;
    bool NeedsCosts = Condition == Costing || Condition == CostingForTez;
    bool NeedsTez = Condition == ForTez || Condition == CostingForTez;
    return Graph.Optimize && (!NeedsCosts || Graph.CostBased) &&
           (Graph.OnTez ? Condition != ForMapReduce : !NeedsTez) &&
           (!Switch || Graph.Conf.get(*Switch));
  }
};

} // namespace

static void estimateSizes(OperatorGraph &Graph) {
  for (Operator *Op : Graph.operators())
    Graph.Estimates.estimate(*Op);
}

/// So that a query over many remote tables waits for their files once, and not for each in turn.
static void announceTables(OperatorGraph &Graph) {
  for (const TableScanOp *Scan : Graph.Scans)
    if (Scan->Source && !Scan->Source->isPartitioned())
      Graph.Planning.Files.listAhead(*Scan->Source, nullptr, /*WithFooters=*/true);
}

constexpr auto PushdownSetting = setting::OptimizePpd;
constexpr auto Constants = setting::OptimizeConstantPropagation;

static constexpr Pass Passes[] = {
    {"building", buildOperators, Pass::Always},
    {"announcing", announceTables, Pass::Always},
    {"shaping NOT IN", shapeNotIn, Pass::CostingForTez},
    {"pushdown for costing", pushPredicatesForCosting, Pass::Costing, PushdownSetting},
    {"union simplification", simplifyUnions, Pass::CostingForTez},
    {"semi join conversion", convertToSemiJoins, Pass::CostingForTez,
     setting::OptimizeSemijoinConversion},
    {"join reordering", reorderJoins, Pass::Costing},
    {"distinct expansion", expandDistinctAggregates, Pass::CostingForTez,
     setting::OptimizeDistinctRewrite},
    {"needless shuffles", removeNeedlessShuffles, Pass::CostingForTez},
    {"key alignment", alignGroupKeys, Pass::CostingForTez, setting::OrderColumnalignment},
    {"join lowering", lowerJoins, Pass::Always},
    {"aggregation lowering", lowerAggregations, Pass::Always},
    {"column numbering", numberColumns, Pass::Always},
    {"transitive propagation", propagateJoinFilters, Pass::Optimizing, PushdownSetting},
    {"constant propagation", propagateConstants, Pass::Optimizing, Constants},
    {"predicate pushdown", pushPredicates, Pass::Optimizing, PushdownSetting},
    {"constant propagation", propagateConstants, Pass::Optimizing, Constants},
    {"constant keys", dropConstantKeys, Pass::CostingForTez},
    {"partition pruning", prunePartitions, Pass::Always},
    {"file pruning", pruneFiles},
    {"sorted grouping", useSortedBuckets},
    {"column pruning", pruneColumns},
    {"sample pruning", pruneSamples},
    {"hint checking", checkMapJoinHints},
    {"bucketed copies", dropBucketingShuffles, Pass::Optimizing, setting::OptimizeBucketingsorting},
    {"column gathering", gatherColumnStatistics, Pass::ForTez, setting::StatsColumnAutogather},
    {"shuffle deduplication", deduplicateShuffles, Pass::Optimizing,
     setting::OptimizeReducededuplication},
    {"operator merging", mergeSelectsAndFilters},
    {"identity removal", removeIdentitySelects, Pass::Optimizing,
     setting::OptimizeRemoveIdentityProject},
    {"correlation", mergeCorrelatedShuffles, Pass::ForMapReduce, setting::OptimizeCorrelation},
    {"limit pushdown", pushLimits},
    {"estimation", estimateSizes, Pass::Always},
    {"sorted partitions", sortDynamicPartitions, Pass::ForTez},
};

/// Fails if the planner refuses the query, as strict mode may. Its warnings are not the user's
/// concern.
static void checkProbe(const PlanContext &Planning, Relation *Query) {
  ResolvedStatement Probe{.Kind = Operation::Query, .Destinations = {{.Query = Query}}};
  DiagnosticEngine Unheard([](const Diagnostic &) {});
  PlanContext Quiet{Planning.Conf, Unheard, Planning.Metadata, Planning.Files, Planning.Ctx};
  makePlan(Quiet, Probe);
}

Plan makePlan(PlanContext &Planning, ResolvedStatement &Statement) {
  for (Relation *Query : Statement.Probes)
    checkProbe(Planning, Query);
  OperatorGraph Graph(Planning, Statement);
  if (!Statement.Destinations.empty())
    for (const Pass &Next : Passes) {
      if (!Next.appliesTo(Graph))
        continue;
      Next.Run(Graph);
      verifyOperators(Graph.Ctx, Graph.operators(), Next.Name);
    }

  StageGraph Stages(Graph);
  if (!convertToFetch(Stages)) {
    Graph.OnTez ? planTez(Stages) : planMapReduce(Stages);
    if (Statement.DDL)
      addDefinition(Stages);
  }
  Plan Result{&Statement,   &Planning.Ctx,      Stages.runningOrder(),
              Stages.Roots, &Planning.Metadata, Graph.OnTez};
  verifyStages(Graph.Ctx, Result.Stages, "staging");
  return Result;
}

} // namespace hivec
