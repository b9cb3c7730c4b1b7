// reflect, java_method and reflect2, without a JVM for the methods in Support/JavaMethods.h.
#include "Functions/Binding.h"
#include "Functions/Family.h"
#include "Functions/FunctionProvider.h"
#include "Functions/Kernel.h"
#include "Functions/Support/JavaMethods.h"
#include "Functions/Support/JavaText.h"
#include "Vector/Cast.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

/// Null for those that stand for several.
const Type *hiveTypeOf(JavaType Declared) {
  switch (Declared) {
  case JavaType::Boolean:
    return Type::boolean();
  case JavaType::Byte:
    return Type::int8();
  case JavaType::Short:
    return Type::int16();
  case JavaType::Int:
    return Type::int32();
  case JavaType::Long:
    return Type::int64();
  case JavaType::Float:
    return Type::float32();
  case JavaType::Double:
    return Type::float64();
  case JavaType::String:
    return Type::string();
  case JavaType::Bytes:
    return Type::binary();
  case JavaType::Timestamp:
    return Type::timestamp();
  case JavaType::AnyNumber:
  case JavaType::AnyValue:
    break;
  }
  return nullptr;
}

/// Hive widens no argument.
bool accepts(JavaType Parameter, const Type *Ty) {
  return Parameter == JavaType::AnyValue ||
         (Parameter == JavaType::AnyNumber ? Ty->isNumeric() : hiveTypeOf(Parameter) == Ty);
}

struct Overload {
  const JavaMethod *Method = nullptr;
  const Type *Result = nullptr;

  /// The result for one row, as a constant.
  VectorPtr run(ArrayRef<VectorPtr> Args, size_t Row, Conventions Rules) const {
    auto AsVector = [&]<typename T>(const T &Value) {
      if constexpr (std::is_same_v<T, VectorPtr>)
        return Vector::constantOf(*Value, Row);
      else if constexpr (std::is_same_v<T, std::string>)
        return Vector::constant<StringRef>(Type::string(), Value);
      else
        return Vector::constant(std::is_same_v<T, bool>     ? Type::boolean()
                                : std::is_same_v<T, double> ? Type::float64()
                                                            : Type::int64(),
                                Value);
    };
    return castVector(std::visit(AsVector, Method->Run({Args, Row, Rules})), 1, Result, Rules);
  }
};

/// Its Method is null when there is none.
Overload findOverload(Conventions Rules, StringRef Class, StringRef Name,
                      ArrayRef<const Type *> Types) {
  for (const JavaMethod &Method : javaMethods())
    if (Method.Class == Class && llvm::is_contained(Method.Names, Name) &&
        Method.existsUnder(Rules))
      for (const JavaSignature &Signature : Method.Overloads)
        if (llvm::equal(Signature.Parameters, Types, accepts))
          return {&Method, hiveTypeOf(Signature.Result)};
  return {};
}

[[noreturn]] void refuseMethod(const CallSite &Call, StringRef Owner, StringRef Name) {
  if (isUnbuiltJavaMethod(Name))
    notImplemented(fmt::format("the Java method {}", Name), Call.Args[1].Range);
  auto Types = llvm::map_range(llvm::drop_begin(Call.Args, 2),
                               [](const CallSite::Argument &Arg) { return Arg.Ty->name(); });
  fail(ErrorMsg::INVALID_ARGUMENT, Call.Range, "no Java method {}({}) is known for {}", Name,
       llvm::join(Types, ", "), Owner);
}

std::string constantName(const CallSite &Call, size_t Index) {
  if (!Call.Args[Index].Ty->is(TypeKind::String))
    badArgument(Call, Index, "a string");
  if (!Call.Args[Index].Constant)
    notImplemented("a Java class or method whose name is not constant", Call.Args[Index].Range);
  return constantText(Call, Index).value_or("");
}

/// The types of the arguments after the first two, which must be primitive.
SmallVector<const Type *> parameterTypes(const CallSite &Call) {
  checkPrimitives(Call);
  SmallVector<const Type *> Types;
  for (const CallSite::Argument &Arg : llvm::drop_begin(Call.Args, 2))
    Types.push_back(Arg.Ty);
  return Types;
}

/// Where there is no JVM to be had, Refusal stands, with a note that says so.
std::optional<BoundScalar> bindByProviders(CallSite &Call, Error &Refusal) {
  try {
    for (const std::shared_ptr<FunctionProvider> &Provider : Call.Context->Providers)
      if (std::optional<BoundScalar> Bound = Provider->bindReflection(Call))
        return Bound;
  } catch (const Error &Failure) {
    if (Failure.Code != ErrorMsg::JAVA_UNAVAILABLE && Failure.Code != ErrorMsg::SANDBOX_VIOLATION)
      throw;
    Refusal.note(Failure.Message);
  }
  return std::nullopt;
}

/// A method that is not built in is left to the session's providers. When they may not run, its
/// call is right for all that is known, and fails as soon as it is to run.
template <BoundScalar (*Bind)(CallSite &), bool GivesText> BoundScalar orInJvm(CallSite &Call) {
  try {
    return Bind(Call);
  } catch (Error &Failure) {
    bool NeedsJvm =
        Failure.Code == ErrorMsg::UNBOUND_FUNCTION || Failure.Code == ErrorMsg::NOT_IMPLEMENTED;
    if (!Call.Context || (!NeedsJvm && Failure.Code != ErrorMsg::INVALID_ARGUMENT))
      throw;
    if (Call.Context->MayRunUserCode) {
      for (CallSite::Argument &Arg : Call.Args)
        Arg.Wanted = nullptr;
      if (std::optional<BoundScalar> Bound = bindByProviders(Call, Failure))
        return *Bound;
      throw;
    }
    if (!NeedsJvm)
      throw;
    return batchKernel(
        GivesText ? Type::string() : Type::unknown(),
        [Failure](ArrayRef<VectorPtr>, size_t) -> VectorPtr { throw Error(Failure); });
  }
}

BoundScalar bindReflect(CallSite &Call) {
  checkArity(Call, 2, AnyNumber);
  std::string Class = constantName(Call, 0), Name = constantName(Call, 1);
  SmallVector<const Type *> Types = parameterTypes(Call);
  if (Class == InstanceMethod ||
      !llvm::is_contained(llvm::map_range(javaMethods(), std::mem_fn(&JavaMethod::Class)), Class))
    fail(ErrorMsg::UNBOUND_FUNCTION, Call.Args[0].Range,
         "the Java class '{}' is not among those built in", Class);
  Overload Found = findOverload(Call.rules(), Class, Name, Types);
  // Hive calls an instance method on a new object, which for a String is the empty one.
  SmallVector<VectorPtr, 1> Object;
  if (!Found.Method && Class == "java.lang.String") {
    Object.push_back(Vector::constant<StringRef>(Type::string(), ""));
    Types.insert(Types.begin(), Type::string());
    Found = findOverload(Call.rules(), InstanceMethod, Name, Types);
  }
  if (!Found.Method)
    refuseMethod(Call, Class, Name);

  // Every row gets a call of its own, even with constant arguments, as randomUUID needs.
  return onJavaText(
      batchKernel(Type::string(), [=, Rules = Call.rules()](ArrayRef<VectorPtr> Args, size_t Rows) {
        SmallVector<VectorPtr> Passed(Object.begin(), Object.end());
        llvm::append_range(Passed, Args.drop_front(2));
        VectorPtr Out = Vector::create(Type::string());
        for (size_t Row = 0; Row < Rows; ++Row) {
          if (llvm::any_of(Passed, [&](const VectorPtr &Arg) { return Arg->isNull(Row); }))
            Out->appendNull();
          else
            Out->append<StringRef>(cellToString(*Found.run(Passed, Row, Rules), 0, Rules));
        }
        return Out;
      }));
}

BoundScalar bindReflectOnValue(CallSite &Call) {
  checkArity(Call, 2, AnyNumber);
  requireConstant(Call, 1);
  std::string Name = constantName(Call, 1);
  SmallVector<const Type *> Types = parameterTypes(Call);
  // A Java date is its local midnight.
  if (Call.Args[0].Ty->is(TypeKind::Date) && StringRef(Name).starts_with("get"))
    convertArgument(Call, 0, Type::timestamp());
  Types.insert(Types.begin(), passedType(Call, 0));
  Overload Found = findOverload(Call.rules(), InstanceMethod, Name, Types);
  if (!Found.Method)
    refuseMethod(Call, Call.Args[0].Ty->name(), Name);
  return onJavaText(
      liftRows(Found.Result, OnNull::GiveNull,
               [Found, Rules = Call.rules()](ArrayRef<VectorPtr> Args, size_t Row, Vector &Out) {
                 SmallVector<VectorPtr> Passed(Args);
                 Passed.erase(Passed.begin() + 1);
                 Out.appendFrom(*Found.run(Passed, Row, Rules), 0);
               }));
}

constexpr Function ReflectionFunctions[] = {
    scalar("reflect", "reflect(class, method, argument, ...)",
           "What a Java method gives, as text. The common methods of Math, "
           "String, Integer, Long, Double, Boolean, System, URLEncoder, URLDecoder, UUID and "
           "DigestUtils are built in, and any other needs Java.",
           "generic.GenericUDFReflect", orInJvm<bindReflect, true>, Volatile),
    scalar("java_method", "java_method(class, method, argument, ...)", "The same as reflect.",
           "generic.GenericUDFReflect", orInJvm<bindReflect, true>, Volatile),
    scalar("reflect2", "reflect2(value, method, argument, ...)",
           "What a method of the value's Java class gives, in the method's own type. The common "
           "ones are built in, and any other needs Java.",
           "generic.GenericUDFReflect2", orInJvm<bindReflectOnValue, false>),
};

} // namespace

ArrayRef<Function> reflectionFunctions() { return ReflectionFunctions; }

} // namespace hivec
