// Small questions about expressions, and lists of them, that all passes ask.
#pragma once

#include "Sema/Expr.h"

#include <llvm/ADT/DenseSet.h>
#include <optional>

namespace hivec {

using ColumnSet = llvm::DenseSet<ColumnId>;
using Predicates = std::vector<const Expr *>;

/// The column that Value is, or NoColumn.
ColumnId columnIdOf(const Expr *Value);
inline bool isPassedOn(const Binding &B) { return columnIdOf(B.Value) == B.Id; }
/// Whether Value reads no column but these.
bool readsOnly(const Expr *Value, const ColumnSet &Columns);
bool readsColumns(const Expr *Value);
/// Whether a term that was moved has become much deeper by it. One that did so at each of a chain
/// of joins or select lists would make the plan grow with the square of their number.
bool hasGrownTooDeep(const Expr *Before, const Expr *After);

/// The position of an expression that is the same as Value.
std::optional<size_t> findExpr(ArrayRef<const Expr *> List, const Expr *Value);
/// Appends Value unless the list has it.
void addUnique(Predicates &List, const Expr *Value);
Predicates valuesOf(ArrayRef<SortKey> Keys);
Predicates valuesOf(ArrayRef<Binding> Bindings);
std::vector<SortKey> ascending(ArrayRef<const Expr *> Values);

} // namespace hivec
