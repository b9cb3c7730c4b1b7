// Questions about the syntax of expressions, for what must be known before they are resolved.
#pragma once

#include "AST/Expr.h"

#include <optional>

namespace hivec {

/// Whether Test holds for Written or for any expression inside it, leaving out those of subqueries.
bool anySubexpression(const ast::Expr &Written, function_ref<bool(const ast::Expr &)> Test);
/// The same, for the keys of a window.
bool anySubexpression(const ast::WindowSpec &Spec, function_ref<bool(const ast::Expr &)> Test);
/// Whether Test holds for one of Written's own operands.
bool anyOperand(const ast::Expr &Written, function_ref<bool(const ast::Expr &)> Test);

/// Written, if it is that operator and is not negated.
const ast::OperatorExpr *asOperator(const ast::Expr &Written, StringRef Operator);
/// Appends the terms of nested ANDs.
void splitConjuncts(const ast::Expr &Written, SmallVectorImpl<const ast::Expr *> &Terms);
bool isNullLiteral(const ast::Expr &Written);
/// The value of an integer literal that stands for a place in the select list, as in ORDER BY 2.
std::optional<uint64_t> asPosition(const ast::Expr &Written);

} // namespace hivec
