// Calls that only the compiler makes, and stand-ins for functions that cannot run.
#pragma once

#include "Sema/Expr.h"

#include <atomic>

namespace hivec {

/// True for each row in which Holds is not false. Any other row fails the statement with Failure.
/// Name is what plans show: Hive's name for the check.
const Expr *runtimeCheck(QueryContext &Ctx, StringRef Name, const Expr *Holds, Error Failure);

/// Gives Value, and adds to Count each row in which Counts is true. Both are booleans.
const Expr *countingRows(QueryContext &Ctx, const Expr *Value, const Expr *Counts,
                         std::atomic<uint64_t> &Count);

/// A nested value as Hive writes it for a script.
const Expr *jsonText(QueryContext &Ctx, const Expr *Value);
/// The text by which Value names a partition.
const Expr *partitionTextOf(QueryContext &Ctx, const Expr *Value);

/// A Java function that nothing is bound to. It may be called as any kind of function with any
/// arguments, has the unknown type, and fails when it runs.
/// Notes say why its class was not found.
const Function &unboundFunction(QueryContext &Ctx, StringRef Name, StringRef JavaClass,
                                std::vector<std::string> Notes = {});
bool isUnbound(const Function &Fn);

/// A literal or a name that is written as Spelling, with a variable that has no value.
const Expr *unknownValue(QueryContext &Ctx, StringRef Spelling, const Type *Ty, SourceRange Range);
/// Whether there is one at any depth of Value, or an invalid expression.
bool holdsUnknownValue(const Expr *Value);

/// Base.Name, where Base has the unknown type.
const Expr *fieldOfUnknown(QueryContext &Ctx, const Expr *Base, StringRef Name, SourceRange Range);
/// That Name, if Value is such a field; else empty.
StringRef unknownFieldName(const Expr *Value);

/// Whether one of Args has the unknown type, or is a constant of unknown value.
bool anyUnknown(ArrayRef<const Expr *> Args);
/// Binds a call that cannot be checked, since the type of one of its arguments is unknown.
BoundScalar bindOverUnknown(CallSite &Site);
/// The same, but a predicate has the type boolean.
BoundScalar inferOverUnknown(CallSite &Site);

} // namespace hivec
