// Moves the scans that fill a stage's hash tables into a local stage before it, which is always
// legal. Their operators stay linked to the join, and the local stage takes the other's place among
// the stages, and its backup.

#include "Plan/MapReduce/MapJoins.h"
#include "Plan/MapReduce/Passes.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

/// Gives the stage that now starts Current's work.
static Stage *splitLocalWork(StageGraph &Stages, Stage *Current) {
  std::vector<TableScanOp *> Hashed = hashedScans(*Current);
  if (Hashed.empty())
    return Current;
  Stage *Local = Stages.create(Stage::LocalWork);
  llvm::erase_if(Current->Roots,
                 [&](TableScanOp *Root) { return llvm::is_contained(Hashed, Root); });
  Local->Roots = std::move(Hashed);
  Local->Backup = std::exchange(Current->Backup, nullptr);
  Stages.takeParents(Local, Current);
  addDependency(Local, Current);
  return Local;
}

void resolveMapJoins(StageGraph &Stages) {
  for (Stage *Current : Stages.lastToFirst()) {
    for (Stage *&Branch : Current->Branches)
      Branch = splitLocalWork(Stages, Branch);
    if (Current->K == Stage::MapReduce && !Current->Backup)
      splitLocalWork(Stages, Current);
  }
}

} // namespace hivec
