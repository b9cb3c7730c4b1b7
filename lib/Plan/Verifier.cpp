#include "Plan/Graph.h"
#include "Plan/Labels.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

/// The columns that Op makes itself.
static std::vector<ColumnId> definedBy(Operator &Op) {
  if (isa<TableScanOp, UnionOp>(Op))
    return Op.Outputs;
  std::vector<ColumnId> Claimed = Op.Outputs;
  deriveOutputs(Op);
  return std::exchange(Op.Outputs, std::move(Claimed));
}

static bool hasAll(ArrayRef<ColumnId> Wanted, const ColumnSet &Available) {
  return llvm::all_of(Wanted, [&](ColumnId Id) { return Available.contains(Id); });
}

static bool hasMatchingKeys(const JoinStep &Step) {
  return Step.NullSafe.size() == Step.LeftKeys.size() &&
         llvm::equal(Step.LeftKeys, Step.RightKeys,
                     [](const Expr *Left, const Expr *Right) { return Left->Ty == Right->Ty; });
}

/// Empty when nothing is wrong.
static StringRef findFault(Operator &Op) {
  ColumnSet Available;
  for (Operator *Input : Op.Inputs) {
    if (!llvm::is_contained(Input->Consumers, &Op))
      return "is unknown to its input";
    Available.insert(Input->Outputs.begin(), Input->Outputs.end());
  }
  if (Op.Consumers.empty() != isa<FileSinkOp>(Op) || Op.Inputs.empty() != isa<TableScanOp>(Op))
    return "has a loose end";
  std::vector<ColumnId> Possible = definedBy(Op);
  if (!hasAll(Op.Outputs, {Possible.begin(), Possible.end()}))
    return "gives a column that it does not have";

  bool Resolved = true;
  if (const auto *GroupBy = dyn_cast<GroupByOp>(&Op); GroupBy && !GroupBy->IsFirst)
    Resolved = previousInChain(*GroupBy);
  else
    forEachExpr(Op, [&](const Expr *E) { Resolved &= readsOnly(E, Available); });
  if (const auto *Sink = dyn_cast<FileSinkOp>(&Op))
    Resolved &= hasAll(Sink->Columns, Available);
  if (const auto *Union = dyn_cast<UnionOp>(&Op))
    for (auto [Sources, Input] : llvm::zip_equal(Union->Sources, Op.Inputs))
      Resolved &= Sources.size() == Op.Outputs.size() && hasAll(Sources, outputSet(Input));
  if (!Resolved)
    return "reads a column that its inputs lack";

  if (const auto *Join = dyn_cast<JoinOp>(&Op))
    if (Join->Steps.size() + 1 != Op.Inputs.size() || !llvm::all_of(Join->Steps, hasMatchingKeys))
      return "has keys that do not pair up";
  return {};
}

void verify(ArrayRef<Operator *> Operators, StringRef AfterPass) {
  for (Operator *Op : Operators)
    if (StringRef Fault = findFault(*Op); !Fault.empty())
      fail(ErrorMsg::INTERNAL_ERROR, "after {}, a {} {}", AfterPass, titleOf(*Op), Fault);
}

} // namespace hivec
