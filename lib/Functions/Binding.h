// What binders use to check a call and to ask for conversions. Hive's codes depend on how the
// function is written there: a "generic" one gives INVALID_ARGUMENT_LENGTH and
// INVALID_ARGUMENT_TYPE, and one with fixed signatures gives INVALID_ARGUMENT for every mismatch.
// An untyped NULL is accepted as any type.
#pragma once

#include "Functions/Function.h"

#include <optional>

namespace hivec {

constexpr size_t AnyNumber = ~size_t(0);

void checkArity(const CallSite &Call, size_t Min, size_t Max,
                ErrorMsg Code = ErrorMsg::INVALID_ARGUMENT_LENGTH);

/// Fails with "argument 2 of f must be <Expected>, not <its type>".
[[noreturn]] void badArgument(const CallSite &Call, size_t Index, StringRef Expected,
                              ErrorMsg Code = ErrorMsg::INVALID_ARGUMENT_TYPE);

/// Calls badArgument unless Acceptable holds, or the argument is an untyped NULL.
void checkArgument(const CallSite &Call, size_t Index, bool Acceptable, StringRef Expected,
                   ErrorMsg Code = ErrorMsg::INVALID_ARGUMENT_TYPE);

/// Checks that the arguments from First on are of primitive types.
void checkPrimitives(const CallSite &Call, size_t First = 0,
                     ErrorMsg Code = ErrorMsg::INVALID_ARGUMENT_TYPE);

/// Checks that the argument's type has an order, which those with maps or unions lack.
void checkOrdered(const CallSite &Call, size_t Index,
                  ErrorMsg Code = ErrorMsg::INVALID_ARGUMENT_TYPE);

/// The type in which the kernel gets an argument, after the conversions asked for so far.
inline const Type *passedType(const CallSite &Call, size_t Index) {
  const CallSite::Argument &Arg = Call.Args[Index];
  return Arg.Wanted ? Arg.Wanted : Arg.Ty;
}

/// Has the argument cast to To, without a check.
void convertArgument(CallSite &Call, size_t Index, const Type *To);
/// The same for every argument from First on.
void convertArguments(CallSite &Call, const Type *To, size_t First = 0);

/// For a function with fixed signatures. The call must have the Parameters, of which the last
/// Optional may be left out, or types that convert to them implicitly.
void matchSignature(CallSite &Call, ArrayRef<const Type *> Parameters, size_t Optional = 0);

/// For a function whose signatures are (STRING) and (BINARY).
void matchTextOrBinary(CallSite &Call);

// Each of these checks one argument, and has it passed as the C++ type that is named.
/// StringRef, from any primitive.
void wantText(CallSite &Call, size_t Index, ErrorMsg Code = ErrorMsg::INVALID_ARGUMENT_TYPE);
/// StringRef, from STRING, VARCHAR or CHAR alone.
void wantStrictText(CallSite &Call, size_t Index, ErrorMsg Code = ErrorMsg::INVALID_ARGUMENT_TYPE);
/// int64_t, from an integer type.
void wantInteger(CallSite &Call, size_t Index, ErrorMsg Code = ErrorMsg::INVALID_ARGUMENT_TYPE);
/// int64_t, from an integer type other than BIGINT.
void wantInt(CallSite &Call, size_t Index, ErrorMsg Code = ErrorMsg::INVALID_ARGUMENT_TYPE);
/// StringRef, from BINARY.
void wantBinary(CallSite &Call, size_t Index);
/// double, from a number or text.
void wantDouble(CallSite &Call, size_t Index, ErrorMsg Code = ErrorMsg::INVALID_ARGUMENT_TYPE);
/// bool, from BOOLEAN.
void wantBoolean(CallSite &Call, size_t Index, ErrorMsg Code = ErrorMsg::INVALID_ARGUMENT_TYPE);

/// The argument's value, in its passedType(). Null when it is not constant.
VectorPtr constantArgument(const CallSite &Call, size_t Index);
/// The same, but fails when it is not constant.
VectorPtr requireConstant(const CallSite &Call, size_t Index,
                          ErrorMsg Code = ErrorMsg::INVALID_ARGUMENT_TYPE);
/// Nothing when the argument is not constant, or is NULL.
std::optional<int64_t> constantInteger(const CallSite &Call, size_t Index);
std::optional<std::string> constantText(const CallSite &Call, size_t Index);

} // namespace hivec
