#include "Plan/MapReduce/MapReduce.h"

#include "Plan/LayoutInference.h"
#include "Plan/MapReduce/Passes.h"
#include "Plan/Stages.h"
#include "Plan/Verifier.h"

namespace hivec {

namespace {

struct PhysicalPass {
  llvm::StringLiteral Name;
  void (*Run)(StageGraph &);
};

} // namespace

static constexpr PhysicalPass PhysicalPasses[] = {
    {"map join hints", applyMapJoinHints},
    {"sort-merge join resolution", resolveSortMergeJoins},
    {"common join resolution", resolveCommonJoins},
    {"map join resolution", resolveMapJoins},
    {"sampling", sampleOrderBy},
    {"layout inference", inferLayouts},
};

void planMapReduce(StageGraph &Stages) {
  cutStages(Stages);
  verifyStages(Stages.Graph.Ctx, Stages.runningOrder(), "stage cutting");
  if (!Stages.Graph.Optimize)
    return;
  for (const PhysicalPass &Next : PhysicalPasses) {
    Next.Run(Stages);
    verifyStages(Stages.Graph.Ctx, Stages.runningOrder(), Next.Name);
  }
}

} // namespace hivec
