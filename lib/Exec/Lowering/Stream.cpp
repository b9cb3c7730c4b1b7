#include "Exec/Lowering/Stream.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {

Layout Stream::layout() const {
  Layout Positions;
  for (auto [Position, Id] : llvm::enumerate(Ids))
    Positions[Id] = Position;
  return Positions;
}

unsigned WantedColumns::append(const Expr *Value, ColumnId Id) {
  if (Id != NoColumn)
    Positions[Id] = Ids.size();
  Exprs.push_back(Value);
  Ids.push_back(Id);
  return Ids.size() - 1;
}

unsigned WantedColumns::add(const Expr *Value) {
  const auto *Reference = dyn_cast<ColumnExpr>(Value);
  return Reference ? add(Reference->Id) : append(Value);
}

unsigned WantedColumns::add(ColumnId Id) {
  auto Known = Positions.find(Id);
  return Known != Positions.end() ? Known->second : append(Ctx.column(Id), Id);
}

std::vector<unsigned> WantedColumns::add(ArrayRef<const Expr *> Values) {
  std::vector<unsigned> Added;
  for (const Expr *Value : Values)
    Added.push_back(add(Value));
  return Added;
}

void WantedColumns::keep(const Stream &Input, ArrayRef<ColumnId> Columns) {
  llvm::DenseSet<ColumnId> Kept(Columns.begin(), Columns.end());
  for (ColumnId Id : Input.Ids)
    if (Id != NoColumn && Kept.contains(Id))
      add(Id);
}

} // namespace hivec::exec
