// Moves the scans that fill a stage's hash tables into a local stage before it, which is always
// legal. Their operators stay linked to the join, and the local stage takes the other's place among
// the stages, and its backup.

#include "Plan/MapReduce/MapJoins.h"
#include "Plan/MapReduce/Passes.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

/// Gives the stage that now starts S's work.
static Stage *splitLocalWork(StageGraph &Stages, Stage *S) {
  std::vector<TableScanOp *> Hashed = hashedScans(*S);
  if (Hashed.empty())
    return S;
  Stage *Local = Stages.create(Stage::LocalWork);
  llvm::erase_if(S->Roots, [&](TableScanOp *Root) { return llvm::is_contained(Hashed, Root); });
  Local->Roots = std::move(Hashed);
  Local->Backup = std::exchange(S->Backup, nullptr);
  Stages.takeParents(Local, S);
  addDependency(Local, S);
  return Local;
}

void resolveMapJoins(StageGraph &Stages) {
  for (Stage *S : Stages.lastToFirst()) {
    for (Stage *&Branch : S->Branches)
      Branch = splitLocalWork(Stages, Branch);
    if (S->K == Stage::MapReduce && !S->Backup)
      splitLocalWork(Stages, S);
  }
}

} // namespace hivec
