// Between the column ids by which operators know their values and the positions by which nodes do.
#pragma once

#include "Exec/Nodes/Node.h"
#include "Exec/Runtime/Program.h"
#include "Exec/Runtime/Sorting.h"

namespace hivec::exec {

/// A node, and the column that each of its positions holds: NoColumn where nothing reads it.
struct Stream {
  Node *Source = nullptr;
  std::vector<ColumnId> Ids;

  Layout layout() const;
};

/// The columns that a node wants from its input, gathered one by one; Lowering::project() then
/// computes them.
class WantedColumns {
public:
  explicit WantedColumns(QueryContext &Ctx) : Ctx(Ctx) {}
  /// Always takes a new position.
  unsigned append(const Expr *Value, ColumnId Id = NoColumn);
  /// These give the position.
  unsigned add(const Expr *Value);
  unsigned add(ColumnId Id);
  std::vector<unsigned> add(ArrayRef<const Expr *> Values);
  OrderKey add(const SortKey &Key) { return {add(Key.Value), Key.Descending, Key.NullsFirst}; }
  /// Adds those of Columns that Input has.
  void keep(const Stream &Input, ArrayRef<ColumnId> Columns);

  std::vector<const Expr *> Exprs;
  std::vector<ColumnId> Ids;

private:
  QueryContext &Ctx;
  Layout Positions;
};

} // namespace hivec::exec
