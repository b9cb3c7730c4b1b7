// The values and types of literals, and the rules for comparing a column with one.
#pragma once

#include "Basic/Decimal.h"
#include "Sema/Query/Analysis.h"

namespace hivec {

/// A constant vector. Source is the text that the literal was parsed from.
VectorPtr literalValue(const ast::Literal &Literal, const SourceText &Source, Conventions Rules);

/// A constant vector, of the narrowest decimal type that holds Number.
VectorPtr decimalValue(Decimal Number);

/// Constant, as a value of the type of the column that it is compared with, when Hive converts it
/// so; that keeps a BIGINT or a FLOAT from being compared as a DOUBLE. Otherwise Constant itself.
const Expr *narrowConstant(QueryContext &Ctx, const ConstantExpr &Constant, const Type *ColumnType);

/// Whether Column is a numeric column and Constant a string that is no number. Hive makes their
/// equality false, not NULL.
bool isNeverEqual(const Expr *Column, const Expr *Constant);

} // namespace hivec
