// Subqueries in expressions. Each becomes a join with the rows that its clause applies to, so that
// a plan never runs one query for each row of another.
//
// An IN or EXISTS that alone decides whether a row is kept becomes a semi join or an anti join. Any
// other subquery must give a value for every outer row, and must neither drop nor repeat one. It is
// aggregated to at most one row for each outer row, and its value is an expression over that row.
#pragma once

#include "Sema/Query/Resolver.h"

namespace hivec {

/// Joins the subquery to *TheResolver.Rows, and returns its value over the join's columns.
const Expr *subqueryValue(const Resolver &TheResolver, const ast::SubqueryExpr &Node);

/// Keeps those of *TheResolver.Rows for which Test, an IN or an EXISTS, has the value Wanted.
void filterBySubquery(const Resolver &TheResolver, const ast::SubqueryExpr &Test, bool Wanted);

bool hasSubquery(const ast::Expr &Written);

} // namespace hivec
