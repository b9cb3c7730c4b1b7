// Small questions about expressions, and lists of them, that all passes ask.
#pragma once

#include "Sema/Expr.h"
#include <llvm/ADT/DenseSet.h>
#include <optional>

namespace hivec {

using ColumnSet = llvm::DenseSet<ColumnId>;
using Predicates = std::vector<const Expr *>;

/// The column that E is, or NoColumn.
ColumnId columnIdOf(const Expr *E);
inline bool isPassedOn(const Binding &B) { return columnIdOf(B.Value) == B.Id; }
/// Whether E reads no column but these.
bool readsOnly(const Expr *E, const ColumnSet &Columns);
bool readsColumns(const Expr *E);
/// The position of an expression that is the same as E.
std::optional<size_t> findExpr(ArrayRef<const Expr *> List, const Expr *E);
/// Appends E unless the list has it.
void addUnique(Predicates &List, const Expr *E);
Predicates valuesOf(ArrayRef<SortKey> Keys);
Predicates valuesOf(ArrayRef<Binding> Bindings);
std::vector<SortKey> ascending(ArrayRef<const Expr *> Values);

} // namespace hivec
