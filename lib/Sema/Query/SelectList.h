// The items of a select list: their values, and the names that they get.
#pragma once

#include "Sema/Query/Resolver.h"

namespace hivec {

struct SelectList {
  std::vector<Binding> Columns;
  Scope Names;                           ///< Of Columns, in order.
  llvm::StringMap<const Expr *> Aliases; ///< The values of the items that have an alias.
};

/// Expands * and regular expressions.
SelectList resolveSelectList(const Resolver &TheResolver, const ast::SelectQuery &Select);

} // namespace hivec
