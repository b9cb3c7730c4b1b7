#include "Exec/Branches.h"

#include "Basic/Settings.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {

/// The size of the hash tables that a stage builds.
static double smallInputBytes(const Stage &LocalWork) {
  double Bytes = 0;
  for (const TableScanOp *Root : LocalWork.Roots)
    Bytes += Root->Size.Bytes;
  return Bytes;
}

/// The map join with the smallest hash tables, if they are small enough; else the shuffle join.
static const Stage *chooseBranch(const Stage &Conditional, const Settings &Conf) {
  const Stage *Best = nullptr, *Fallback = nullptr;
  auto Allowed = double(Conf.get(setting::MapjoinSmalltableFilesize));
  for (const Stage *Branch : Conditional.Branches) {
    if (Branch->K != Stage::LocalWork) {
      Fallback = Fallback ? Fallback : Branch;
      continue;
    }
    double Bytes = smallInputBytes(*Branch);
    if (Best ? Bytes < Allowed : Bytes <= Allowed) {
      Best = Branch;
      Allowed = Bytes;
    }
  }
  return Best ? Best : Fallback ? Fallback : Conditional.Branches.front();
}

std::vector<const Stage *> chooseStages(const Plan &ThePlan, const Settings &Conf) {
  llvm::DenseSet<const Stage *> Branches, Chosen, Running;
  for (const Stage *Current : ThePlan.Stages) {
    Branches.insert(Current->Branches.begin(), Current->Branches.end());
    if (Current->K == Stage::Conditional)
      Chosen.insert(chooseBranch(*Current, Conf));
  }
  std::vector<const Stage *> Stages;
  for (const Stage *Current : ThePlan.Stages) {
    bool Follows =
        llvm::any_of(Current->Parents, [&](const Stage *Up) { return Running.contains(Up); });
    if (Branches.contains(Current) ? Chosen.contains(Current)
                                   : Follows || Current->Parents.empty()) {
      Running.insert(Current);
      Stages.push_back(Current);
    }
  }
  return Stages;
}

/// A stage's depth is the longest chain of MapReduce stages before it. None waits for another of
/// the same depth.
std::vector<std::vector<const Stage *>> independentStages(ArrayRef<const Stage *> Stages) {
  llvm::DenseMap<const Stage *, size_t> Depths;
  std::vector<std::vector<const Stage *>> Waves;
  for (const Stage *Current : Stages) {
    size_t Depth = Depths.lookup(Current);
    bool Computes = Current->K == Stage::MapReduce;
    for (const Stage *Next : llvm::concat<Stage *const>(Current->Children, Current->Branches))
      Depths[Next] = std::max(Depths[Next], Depth + Computes);
    if (!Computes)
      continue;
    Waves.resize(std::max(Waves.size(), Depth + 1));
    Waves[Depth].push_back(Current);
  }
  llvm::erase_if(Waves, [](const auto &Wave) { return Wave.size() < 2; });
  return Waves;
}

} // namespace hivec::exec
