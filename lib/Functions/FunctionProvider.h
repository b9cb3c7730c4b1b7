// The interface by which a session adds functions that are not built in.
//
// A script declares such a function with CREATE FUNCTION name AS 'class'. When a call is resolved,
// the session's providers are asked in order what that declaration stands for, and the first answer
// wins: bindings come before the class itself. With no answer, the class of a built-in gives that
// built-in, and any other is unbound.
#pragma once

#include "Functions/Function.h"

namespace hivec {

/// A function that is an expression, which Sema puts in the place of each call.
struct Macro {
  std::vector<Field> Parameters; ///< One without a type takes its argument as it is.
  std::string Body;              ///< The HiveQL of an expression over the parameters.
};

/// What a function's name stands for. At most one is set.
struct FunctionDefinition {
  /// To give its binder more than the call, derive from Function, and cast CallSite::Fn back.
  const Function *Fn = nullptr;
  const Macro *Body = nullptr;

  explicit operator bool() const { return Fn || Body; }
};

struct DeclaredFunction {
  StringRef Name; ///< In lower case, without its database.
  StringRef JavaClass;
  StringRef Database = "";                     ///< Empty for a temporary function.
  ArrayRef<std::string> Jars = {}, Files = {}; ///< What a permanent function is USING.
};

/// Several sessions may share one, each on its own thread.
class FunctionProvider {
public:
  virtual ~FunctionProvider() = default;

  /// Whether compiling a call can run the user's code: in find(), in a binder, or in the kernel of
  /// a function that is not Volatile, which is folded. Such a provider is passed over when a
  /// session only checks or explains.
  virtual bool runsCodeToCompile() const = 0;
  /// Whether it was written for just this session's statements, as a test's bindings are.
  virtual bool isOfOneSession() const { return false; }
  /// Nothing when the function is not one of this provider's. What it gives lives as long as it.
  /// Fails when it should have the function and cannot get it: with UNBOUND_FUNCTION if it had
  /// nowhere to look, which is no error until a row reaches a call.
  virtual FunctionDefinition find(const DeclaredFunction &Declared) = 0;
  /// Binds a call of reflect() or its kin whose method is not built in. Nothing when it cannot.
  virtual std::optional<BoundScalar> bindReflection(CallSite &) { return std::nullopt; }
};

/// Asks the context's providers, and then the built-ins.
FunctionDefinition findDeclaredFunction(const FunctionContext &Context,
                                        const DeclaredFunction &Declared);

} // namespace hivec
