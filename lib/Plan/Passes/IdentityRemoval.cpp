// Removes each select list that gives just its input's columns, in their order, under their names.
// That is always legal; where Hive keeps one all the same, so does this.

#include "Plan/Graph.h"
#include "Plan/Labels.h"
#include "Plan/Passes/Passes.h"
#include "Plan/Quirks.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static bool isIdentity(const QueryContext &Ctx, const SelectOp &Select) {
  const Operator &Input = *Select.input();
  return llvm::all_of(Select.Columns, isPassedOn) && Select.Outputs == schemaOf(Input) &&
         llvm::all_of(Select.Outputs, [&](ColumnId Id) {
           return labelOf(Ctx, Select, Id) == labelOf(Ctx, Input, Id);
         });
}

void removeIdentitySelects(OperatorGraph &Graph) {
  for (SelectOp *Select : Graph.all<SelectOp>())
    if (isIdentity(Graph.Ctx, *Select) && !quirks::keepsIdentitySelect(*Select))
      bypass(Select);
}

} // namespace hivec
