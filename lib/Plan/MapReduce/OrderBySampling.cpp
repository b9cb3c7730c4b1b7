// Hive's SamplingOptimizer: with a sample of the keys, a table can be ordered by many reducers,
// each of which gets a range. The sample is drawn before the stage runs, so it must read one table;
// and a sort with a LIMIT is quicker as it is.

#include "Plan/MapReduce/Passes.h"
#include "Plan/Stages.h"

namespace hivec {

void sampleOrderBy(StageGraph &Stages) {
  if (!Stages.Graph.enabled(setting::OptimizeSamplingOrderby))
    return;
  for (Stage *Current : Stages.lastToFirst()) {
    if (!isa_and_nonnull<SelectOp>(Current->Reducer) || Current->Roots.size() != 1 ||
        !Current->Roots[0]->Source)
      continue;
    auto *Shuffle = cast<ReduceSinkOp>(Current->Reducer->input());
    Shuffle->ByRange =
        Shuffle->OrderMatters && Shuffle->Reducers == 1 && !Shuffle->TopN && !Shuffle->Keys.empty();
  }
}

} // namespace hivec
