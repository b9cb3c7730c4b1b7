// Reasoning about conditions, under SQL's three truth values.
#pragma once

#include "Plan/Graph.h"

namespace hivec {

/// The operand, if Value is a NOT.
const Expr *negated(const Expr *Value);
/// Of a constant: whether it is true, as a filter sees it.
std::optional<bool> truthOf(const Expr *Value);

/// Value without the constants in its ANDs and ORs, and with each NOT as far in as it goes. It has
/// the same value for every row.
const Expr *simplifyLogic(OperatorGraph &Graph, const Expr *Value);

/// Whether Condition cannot be true of a row in which all these columns are NULL.
bool rejectsNulls(const Expr *Condition, const ColumnSet &Columns);

/// Terms whose AND is Value: those that all branches of an OR share, and then the rest of the OR.
Predicates factorDisjunction(OperatorGraph &Graph, const Expr *Value);

/// A condition over these columns alone that holds whenever Value does; null when there is none.
const Expr *weakenTo(OperatorGraph &Graph, const Expr *Value, const ColumnSet &Columns);

/// A condition over Keys that every row meets that Op's consumers want. Null when there is none.
const Expr *demandOn(OperatorGraph &Graph, const Operator &Op, const ColumnSet &Keys);

} // namespace hivec
