#include "Exec/Quirks.h"

#include "Metastore/Model.h"
#include "Storage/Format.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec::quirks {

bool fetchKeepsFieldCase(const Operator &Op, ColumnId Column) {
  if (const auto *Scan = dyn_cast<TableScanOp>(&Op)) {
    FileKind Kind = Scan->Source ? fileKind(Scan->Source->Storage.InputFormat) : FileKind::Unknown;
    return Kind == FileKind::Orc || Kind == FileKind::Parquet;
  }
  if (const auto *Select = dyn_cast<SelectOp>(&Op)) {
    auto Bound = llvm::find_if(Select->Columns, [&](const Binding &B) { return B.Id == Column; });
    if (Bound == Select->Columns.end())
      return false;
    const Expr *Value = Bound->Value;
    while (isa<FieldExpr>(Value))
      Value = Value->Args[0];
    if (!isa<ColumnExpr>(Value))
      return false;
    Column = cast<ColumnExpr>(Value)->Id;
  }
  return Op.Inputs.size() == 1 && fetchKeepsFieldCase(*Op.Inputs[0], Column);
}

} // namespace hivec::exec::quirks
