#include "Exec/Quirks.h"

#include "Basic/Dialect.h"
#include "Exec/Runtime/Run.h"
#include "Metastore/Model.h"
#include "Storage/Format.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::quirks {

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
  return Op.Inputs.size() == 1 && fetchKeepsFieldCase(*Op.input(), Column);
}

bool unionAlternatesRows(const UnionOp &Union, const Settings &Conf) {
  if (!Conf.dialect().has(Feature::UnionsAlternateOnTez) &&
      Conf.get(setting::ExecutionEngine) == ExecutionEngine::Tez)
    return false;
  const TableScanOp *First = nullptr;
  for (const Operator *Input : Union.Inputs) {
    while (isa<SelectOp>(Input))
      Input = Input->input();
    const auto *Scan = dyn_cast<TableScanOp>(Input);
    if (!Scan || !Scan->Source || Scan->Sample)
      return false;
    First = First ? First : Scan;
    if (Scan->Source->qualifiedName() != First->Source->qualifiedName() ||
        Scan->Partitions != First->Partitions)
      return false;
  }
  return First && First->Size.Rows > 0 && First->Size.Rows <= double(exec::ParallelRows);
}

} // namespace hivec::quirks
