// Hive's NonBlockingOpDeDupProc: two select lists, or two filters, in a row become one.
//
// Select lists merge unless a call of the lower one would then be computed twice. Filters merge
// unless the upper one is volatile.

#include "Plan/Graph.h"
#include "Plan/Passes/Passes.h"

namespace hivec {

/// Nested select lists that each add a call would be copied at each level.
static bool isShallow(const Expr *Value, unsigned Levels = 64) {
  return Levels > 0 && std::ranges::all_of(Value->Args, [&](const Expr *Arg) {
           return isShallow(Arg, Levels - 1);
         });
}

static void mergeSelects(OperatorGraph &Graph, SelectOp &Lower, SelectOp &Upper) {
  llvm::DenseMap<ColumnId, unsigned> Uses;
  for (const Binding &Column : Upper.Columns)
    forEachColumn(Column.Value, [&](ColumnId Id) { ++Uses[Id]; });
  llvm::DenseMap<ColumnId, const Expr *> Values;
  for (const Binding &Column : Lower.Columns) {
    if (isPassedOn(Column))
      continue;
    // A call is not to be computed twice.
    if (!Column.Value->Args.empty() || isa<CallExpr>(Column.Value))
      if (Uses.lookup(Column.Id) > 1 || !isShallow(Column.Value))
        return;
    Values[Column.Id] = Column.Value;
  }
  for (Binding &Column : Upper.Columns)
    Column.Value = Graph.substitute(Column.Value, Values);
  Upper.IsStar |= Lower.IsStar;
  if (Upper.KeepsNames) {
    Upper.KeepsNames = Lower.KeepsNames;
    Upper.Slots = Lower.Slots;
  }
  bypass(&Lower);
}

static void mergeFilters(OperatorGraph &Graph, FilterOp &Lower, FilterOp &Upper) {
  // A volatile call must see the same rows as before.
  if (!isDeterministic(Upper.Condition))
    return;
  Upper.Condition = Graph.allOf({Lower.Condition, Upper.Condition});
  Upper.IsSample |= Lower.IsSample;
  bypass(&Lower);
}

void mergeSelectsAndFilters(OperatorGraph &Graph) {
  for (Operator *Op : Graph.operators()) {
    if (auto *Select = dyn_cast<SelectOp>(Op)) {
      if (auto *Lower = ownInput<SelectOp>(Op))
        mergeSelects(Graph, *Lower, *Select);
    } else if (auto *Filter = dyn_cast<FilterOp>(Op)) {
      if (auto *Lower = ownInput<FilterOp>(Op))
        mergeFilters(Graph, *Lower, *Filter);
    }
  }
}

} // namespace hivec
