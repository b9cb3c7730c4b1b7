// Prints an expression as Hive's plans do.
#pragma once

#include "Sema/Expr.h"

namespace hivec {

/// Gives the name of a column, or of a larger expression that has one. Else it gives "".
using ExprNamer = function_ref<std::string(const Expr *)>;

std::string printExpr(const Expr *Value, ExprNamer NameOf, Conventions Rules);

} // namespace hivec
