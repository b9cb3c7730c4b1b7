// Calls that only the compiler makes, and stand-ins for functions that cannot run.
#pragma once

#include "Sema/Expr.h"

namespace hivec {

/// True for each row in which Holds is not false. Any other row fails the statement with Failure.
/// Name is what plans show: Hive's name for the check.
const Expr *runtimeCheck(QueryContext &Ctx, StringRef Name, const Expr *Holds, Error Failure);

/// A nested value as Hive writes it for a script.
const Expr *jsonText(QueryContext &Ctx, const Expr *Value);

/// A Java function that nothing is bound to. It may be called as any kind of function with any
/// arguments, has the unknown type, and fails when it runs.
const Function &unboundFunction(QueryContext &Ctx, StringRef Name, StringRef JavaClass);
bool isUnbound(const Function &Fn);

bool anyUnknown(ArrayRef<const Expr *> Args);
/// Binds a call that cannot be checked, since the type of one of its arguments is unknown.
BoundScalar bindOverUnknown(CallSite &Site);

} // namespace hivec
