// Stand-ins for Java functions: HiveQL expressions, and external programs.
#pragma once

#include "Functions/Function.h"

namespace hivec {

class SessionFunctions;
struct FunctionBinding;

/// Makes each binding a macro. A program's macro calls external_program(its index, arguments...).
void declareBindings(SessionFunctions &Functions, ArrayRef<FunctionBinding> Bindings);

/// Binds such a call. The program runs once for each batch: it reads a line of tab-separated
/// arguments for each row, and writes a line for each result, with \N for NULL.
BoundScalar bindProgram(CallSite &Call, ArrayRef<FunctionBinding> Bindings);

} // namespace hivec
