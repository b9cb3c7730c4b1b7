#include "Exec/Lowering/NullKeys.h"

#include "Plan/Joins.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {

/// Such a call may fail on a row that the test would have dropped, or count it.
static bool isSensitive(const Expr *Value) {
  const auto *Call = dyn_cast<CallExpr>(Value);
  return (Call && (Call->Fn->Flags & (Volatile | UserClass))) ||
         llvm::any_of(Value->Args, isSensitive);
}

static bool hasSensitiveCalls(const Operator &Op) {
  bool Found = false;
  forEachExpr(const_cast<Operator &>(Op), [&](const Expr *Value) { Found |= isSensitive(Value); });
  if (const auto *GroupBy = dyn_cast<GroupByOp>(&Op))
    for (const AggregateCall &Call : GroupBy->Groups.Calls)
      Found |= Call.Fn->Flags & UserClass;
  return Found;
}

/// The first of Bindings that passes the column on; NoColumn when none does.
static ColumnId laterName(ArrayRef<Binding> Bindings, ColumnId Id) {
  const auto *Found =
      llvm::find_if(Bindings, [&](const Binding &B) { return columnIdOf(B.Value) == Id; });
  return Found == Bindings.end() ? NoColumn : Found->Id;
}

static bool needsValue(const JoinOp &Join, ColumnId Id) {
  for (const JoinStep &Step : Join.Steps)
    for (auto [Left, Right, NullSafe] : llvm::zip(Step.LeftKeys, Step.RightKeys, Step.NullSafe))
      if (!NullSafe && (columnIdOf(Left) == Id || columnIdOf(Right) == Id))
        return true;
  return false;
}

bool isNeedlessNullTest(const FilterOp &Filter, const Expr *Term,
                        function_ref<const Operator *(const Operator &)> Later) {
  ColumnId Id = asCall(Term, "isnotnull") ? columnIdOf(Term->Args[0]) : NoColumn;
  bool IsGrouped = false;
  for (const Operator *Op = &Filter; Op && Id != NoColumn && !hasSensitiveCalls(*Op);
       Op = isa<FileSinkOp>(Op) ? Later(*Op) : soleConsumer(Op)) {
    if (const auto *Select = dyn_cast<SelectOp>(Op)) {
      Id = laterName(Select->Columns, Id);
    } else if (const auto *GroupBy = dyn_cast<GroupByOp>(Op)) {
      if (!GroupBy->Groups.GroupingSets.empty())
        return false;
      if (GroupBy->IsLast)
        Id = laterName(GroupBy->Groups.Keys, Id);
      IsGrouped = true;
    } else if (const auto *Join = dyn_cast<JoinOp>(Op)) {
      if (llvm::any_of(Join->Steps,
                       [](const JoinStep &Step) { return Step.Kind != JoinKind::Inner; }))
        return false;
      if (needsValue(*Join, Id))
        return IsGrouped;
    } else if (const auto *Shuffle = dyn_cast<ReduceSinkOp>(Op)) {
      if (Shuffle->TopN)
        return false;
    } else if (!isa<FilterOp, ForwardOp, FileSinkOp, TableScanOp>(Op)) {
      return false;
    }
  }
  return false;
}

} // namespace hivec::exec
