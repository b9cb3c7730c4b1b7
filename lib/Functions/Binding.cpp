#include "Functions/Binding.h"

#include "Functions/Coercion.h"
#include "Vector/Cast.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

void checkArity(const CallSite &Call, size_t Min, size_t Max, ErrorMsg Code) {
  size_t Given = Call.Args.size();
  if (Given >= Min && Given <= Max)
    return;
  std::string Count = Min == Max         ? fmt::format("{}", Min)
                      : Max == AnyNumber ? fmt::format("at least {}", Min)
                      : Max == Min + 1   ? fmt::format("{} or {}", Min, Max)
                                         : fmt::format("{} to {}", Min, Max);
  bool Singular = (Max == AnyNumber ? Min : Max) == 1;
  Error Failure(Code, Call.Range,
                fmt::format("'{}' takes {} argument{}, not {}", Call.Name, Count,
                            Singular ? "" : "s", Given));
  if (const Function *F = findFunction(Call.Name))
    Failure.note(fmt::format("usage: {}", F->Signature));
  throw Failure;
}

static SourceRange rangeOf(const CallSite &Call, size_t Index) {
  return Call.Args[Index].Range.isValid() ? Call.Args[Index].Range : Call.Range;
}

void badArgument(const CallSite &Call, size_t Index, StringRef Expected, ErrorMsg Code) {
  fail(Code, rangeOf(Call, Index), "argument {} of '{}' must be {}, not {}", Index + 1, Call.Name,
       Expected, Call.Args[Index].Ty->name());
}

void checkArgument(const CallSite &Call, size_t Index, bool Acceptable, StringRef Expected,
                   ErrorMsg Code) {
  if (!Acceptable && !Call.Args[Index].Ty->is(TypeKind::Void))
    badArgument(Call, Index, Expected, Code);
}

static bool isOrdered(const Type *Ty) {
  return !Ty->is(TypeKind::Map) && !Ty->is(TypeKind::Union) &&
         llvm::all_of(Ty->fields(), [](const Field &F) { return isOrdered(F.Ty); });
}

void checkOrdered(const CallSite &Call, size_t Index, ErrorMsg Code) {
  checkArgument(Call, Index, isOrdered(Call.Args[Index].Ty), "of a type without maps or unions",
                Code);
}

void checkPrimitives(const CallSite &Call, size_t First, ErrorMsg Code) {
  for (size_t I = First; I < Call.Args.size(); ++I)
    checkArgument(Call, I, Call.Args[I].Ty->isPrimitive(), "of a primitive type", Code);
}

void convertArgument(CallSite &Call, size_t Index, const Type *To) {
  CallSite::Argument &Arg = Call.Args[Index];
  Arg.Wanted = Arg.Ty == To ? nullptr : To;
}

void convertArguments(CallSite &Call, const Type *To, size_t First) {
  for (size_t I = First; I < Call.Args.size(); ++I)
    convertArgument(Call, I, To);
}

/// Asks for a conversion only where it changes what the kernel reads.
static void passAs(CallSite &Call, size_t Index, const Type *To) {
  const Type *From = Call.Args[Index].Ty;
  if (!(From->isText() && To->is(TypeKind::String)) && !(From->isIntegral() && To->isIntegral()))
    convertArgument(Call, Index, To);
}

void matchSignature(CallSite &Call, ArrayRef<const Type *> Parameters, size_t Optional) {
  checkArity(Call, Parameters.size() - Optional, Parameters.size(), ErrorMsg::INVALID_ARGUMENT);
  for (size_t I = 0; I < Call.Args.size(); ++I) {
    checkArgument(Call, I, isImplicitlyConvertible(Call.Args[I].Ty, Parameters[I]),
                  Parameters[I]->name(), ErrorMsg::INVALID_ARGUMENT);
    passAs(Call, I, Parameters[I]);
  }
}

void matchTextOrBinary(CallSite &Call) {
  if (Call.Args.size() != 1 || !Call.Args[0].Ty->is(TypeKind::Binary))
    matchSignature(Call, {Type::string()});
}

void wantText(CallSite &Call, size_t Index, ErrorMsg Code) {
  checkArgument(Call, Index, Call.Args[Index].Ty->isPrimitive(), "of a primitive type", Code);
  passAs(Call, Index, Type::string());
}

void wantStrictText(CallSite &Call, size_t Index, ErrorMsg Code) {
  checkArgument(Call, Index, Call.Args[Index].Ty->isText(), "text", Code);
  passAs(Call, Index, Type::string());
}

void wantInteger(CallSite &Call, size_t Index, ErrorMsg Code) {
  checkArgument(Call, Index, Call.Args[Index].Ty->isIntegral(), "an integer", Code);
  passAs(Call, Index, Type::int32());
}

void wantInt(CallSite &Call, size_t Index, ErrorMsg Code) {
  checkArgument(Call, Index, !Call.Args[Index].Ty->is(TypeKind::BigInt), "an int", Code);
  wantInteger(Call, Index, Code);
}

void wantBinary(CallSite &Call, size_t Index) {
  checkArgument(Call, Index, Call.Args[Index].Ty->is(TypeKind::Binary), "binary");
  convertArgument(Call, Index, Type::binary());
}

void wantDouble(CallSite &Call, size_t Index, ErrorMsg Code) {
  const Type *Ty = Call.Args[Index].Ty;
  checkArgument(Call, Index, Ty->isNumeric() || Ty->isText(), "a number", Code);
  convertArgument(Call, Index, Type::float64());
}

void wantBoolean(CallSite &Call, size_t Index, ErrorMsg Code) {
  checkArgument(Call, Index, Call.Args[Index].Ty->is(TypeKind::Boolean), "boolean", Code);
  convertArgument(Call, Index, Type::boolean());
}

VectorPtr constantArgument(const CallSite &Call, size_t Index) {
  const VectorPtr &Value = Call.Args[Index].Constant;
  return Value ? castVector(Value, 1, passedType(Call, Index), Call.rules()) : nullptr;
}

VectorPtr requireConstant(const CallSite &Call, size_t Index, ErrorMsg Code) {
  if (!Call.Args[Index].Constant)
    fail(Code, rangeOf(Call, Index), "argument {} of '{}' must be a constant", Index + 1,
         Call.Name);
  return constantArgument(Call, Index);
}

/// The constant as a value of type To; null when there is no such value.
static VectorPtr constantAs(const CallSite &Call, size_t Index, const Type *To) {
  if (!Call.Args[Index].Constant)
    return nullptr;
  VectorPtr Value = castVector(Call.Args[Index].Constant, 1, To, Call.rules());
  return Value->isNull(0) ? nullptr : Value;
}

std::optional<int64_t> constantInteger(const CallSite &Call, size_t Index) {
  if (VectorPtr Value = constantAs(Call, Index, Type::int64()))
    return Value->get<int64_t>(0);
  return std::nullopt;
}

std::optional<std::string> constantText(const CallSite &Call, size_t Index) {
  if (VectorPtr Value = constantAs(Call, Index, Type::string()))
    return Value->get<StringRef>(0).str();
  return std::nullopt;
}

} // namespace hivec
