#include "Plan/Expressions.h"
#include <llvm/ADT/STLExtras.h>

namespace hivec {

ColumnId columnIdOf(const Expr *E) {
  const auto *Column = dyn_cast<ColumnExpr>(E);
  return Column ? Column->Id : NoColumn;
}

bool readsOnly(const Expr *E, const ColumnSet &Columns) {
  if (const auto *Column = dyn_cast<ColumnExpr>(E))
    return Columns.contains(Column->Id);
  return llvm::all_of(E->Args, [&](const Expr *Arg) { return readsOnly(Arg, Columns); });
}

bool readsColumns(const Expr *E) { return !readsOnly(E, {}); }

std::optional<size_t> findExpr(ArrayRef<const Expr *> List, const Expr *E) {
  for (size_t I = 0; I < List.size(); ++I)
    if (sameExpr(List[I], E))
      return I;
  return std::nullopt;
}

void addUnique(Predicates &List, const Expr *E) {
  if (!findExpr(List, E))
    List.push_back(E);
}

template <typename T> static Predicates valueFields(ArrayRef<T> Entries) {
  Predicates Values;
  for (const T &Entry : Entries)
    Values.push_back(Entry.Value);
  return Values;
}

Predicates valuesOf(ArrayRef<SortKey> Keys) { return valueFields(Keys); }
Predicates valuesOf(ArrayRef<Binding> Bindings) { return valueFields(Bindings); }

std::vector<SortKey> ascending(ArrayRef<const Expr *> Values) {
  std::vector<SortKey> Keys;
  for (const Expr *Value : Values)
    Keys.push_back({Value});
  return Keys;
}

} // namespace hivec
