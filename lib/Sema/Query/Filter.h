// WHERE and HAVING.
#pragma once

#include "Sema/Query/Resolver.h"

namespace hivec {

/// Filters *TheResolver.Rows by a WHERE or HAVING clause. IN and EXISTS among its ANDed terms
/// become semi joins and anti joins. Returns the AND of the terms that hold no subquery; null when
/// there are none.
const Expr *applyFilter(const Resolver &TheResolver, const ast::Expr &Condition);

} // namespace hivec
