// Removes each select list that gives just its input's columns, in their order, under their names.

#include "Plan/Graph.h"
#include "Plan/Labels.h"
#include "Plan/Passes/Passes.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static bool isIdentity(const QueryContext &Ctx, const SelectOp &Select) {
  const Operator &Input = *Select.Inputs[0];
  // In Hive a scan, a union and a window keep their pruned columns, and a shuffle its keys.
  if (isa<PTFOp>(isa<FilterOp>(Input) ? *Input.Inputs[0] : Input))
    return false;
  if (isa<TableScanOp, LateralViewForwardOp>(Input) ||
      (isa<UnionOp>(Input) && Input.Slots.size() != Input.Outputs.size()))
    return false;
  if (const auto *Shuffle = dyn_cast<ReduceSinkOp>(&Input))
    if (!Shuffle->Keys.empty() || Select.Consumers.size() > 1 ||
        !isa<LimitOp, GroupByOp>(Select.Consumers[0]))
      return false;
  // Hive also compares its notes on the columns: that one is virtual, or that one is skewed.
  if (const auto *GroupBy = dyn_cast<GroupByOp>(&Input))
    if (llvm::is_contained(Select.Outputs, GroupBy->Groups.GroupingId))
      return false;
  return llvm::all_of(Select.Columns, isPassedOn) && Select.Outputs == schemaOf(Input) &&
         llvm::all_of(Select.Outputs, [&](ColumnId Id) {
           return labelOf(Ctx, Select, Id) == labelOf(Ctx, Input, Id) &&
                  !(Select.IsStar && isMarkedSkewed(Input, Id));
         });
}

void removeIdentitySelects(OperatorGraph &G) {
  for (SelectOp *Select : G.all<SelectOp>())
    if (isIdentity(G.Ctx, *Select))
      bypass(Select);
}

} // namespace hivec
