// Reasoning about conditions, under SQL's three truth values.
#pragma once

#include "Plan/Graph.h"

namespace hivec {

/// The terms of nested ORs.
Predicates disjuncts(const Expr *E);
/// The operand, if E is a NOT.
const Expr *negated(const Expr *E);
/// Of a constant: whether it is true, as a filter sees it.
std::optional<bool> truthOf(const Expr *E);

/// E without the constants in its ANDs and ORs, and with each NOT as far in as it goes. It has the
/// same value for every row.
const Expr *simplifyLogic(OperatorGraph &G, const Expr *E);

/// Whether Condition cannot be true of a row in which all these columns are NULL.
bool rejectsNulls(const Expr *Condition, const ColumnSet &Columns);

/// Terms whose AND is E: those that all branches of an OR share, and then the rest of the OR.
Predicates factorDisjunction(OperatorGraph &G, const Expr *E);

/// A condition over these columns alone that holds whenever E does; null when there is none.
const Expr *weakenTo(OperatorGraph &G, const Expr *E, const ColumnSet &Columns);

} // namespace hivec
