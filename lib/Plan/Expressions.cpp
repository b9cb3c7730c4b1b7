#include "Plan/Expressions.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

ColumnId columnIdOf(const Expr *Value) {
  const auto *Column = dyn_cast<ColumnExpr>(Value);
  return Column ? Column->Id : NoColumn;
}

bool readsOnly(const Expr *Value, const ColumnSet &Columns) {
  if (const auto *Column = dyn_cast<ColumnExpr>(Value))
    return Columns.contains(Column->Id);
  return llvm::all_of(Value->Args, [&](const Expr *Arg) { return readsOnly(Arg, Columns); });
}

bool readsColumns(const Expr *Value) { return !readsOnly(Value, {}); }

static unsigned depthOf(const Expr *Value) {
  unsigned Below = 0;
  for (const Expr *Arg : Value->Args)
    Below = std::max(Below, depthOf(Arg));
  return Below + 1;
}

bool hasGrownTooDeep(const Expr *Before, const Expr *After) {
  constexpr unsigned AnyMayReach = 12;
  return depthOf(After) > std::max(AnyMayReach, depthOf(Before));
}

std::optional<size_t> findExpr(ArrayRef<const Expr *> List, const Expr *Value) {
  for (size_t I = 0; I < List.size(); ++I)
    if (sameExpr(List[I], Value))
      return I;
  return std::nullopt;
}

void addUnique(Predicates &List, const Expr *Value) {
  if (!findExpr(List, Value))
    List.push_back(Value);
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
