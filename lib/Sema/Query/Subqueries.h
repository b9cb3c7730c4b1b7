// Subqueries in expressions. Each becomes a join with the rows that its clause applies to.
#pragma once

#include "Sema/Query/Resolver.h"

namespace hivec {

/// Joins the subquery to *R.Rows, and returns its value over the join's columns.
const Expr *subqueryValue(const Resolver &R, const ast::SubqueryExpr &E);

/// Filters *R.Rows by a WHERE or HAVING clause. IN and EXISTS among its ANDed terms become semi
/// joins and anti joins. Returns the AND of the terms that hold no subquery; null when there are
/// none.
const Expr *applyFilter(const Resolver &R, const ast::Expr &Condition);

} // namespace hivec
