// reflect, java_method and reflect2, for the methods in Support/JavaMethods.h.
#include "Functions/Binding.h"
#include "Functions/Family.h"
#include "Functions/Kernel.h"
#include "Functions/Support/JavaMethods.h"
#include "Vector/Cast.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

const Type *typeOfLetter(char Letter) {
  constexpr TypeKind Kinds[] = {TypeKind::Boolean,  TypeKind::TinyInt, TypeKind::SmallInt,
                                TypeKind::Int,      TypeKind::BigInt,  TypeKind::Float,
                                TypeKind::Double,   TypeKind::String,  TypeKind::Binary,
                                TypeKind::Timestamp};
  return Type::get(Kinds[StringRef("ZBHIJFDSYT").find(Letter)]);
}

/// Hive widens no argument.
bool accepts(char Parameter, const Type *Ty) {
  return Parameter == 'O' || (Parameter == 'N' ? Ty->isNumeric() : typeOfLetter(Parameter) == Ty);
}

struct Overload {
  const JavaMethod *Method = nullptr;
  const Type *Result = nullptr;

  /// The result for one row, as a constant.
  VectorPtr run(ArrayRef<VectorPtr> Args, size_t Row) const {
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
    return castVector(std::visit(AsVector, Method->Run({Args, Row})), 1, Result);
  }
};

/// Its Method is null when the class has no method of that name. Fails when no overload fits.
Overload findOverload(const CallSite &Call, StringRef Class, StringRef Name,
                      ArrayRef<const Type *> Types) {
  bool Named = false;
  for (const JavaMethod &Method : javaMethods()) {
    if (Method.Class != Class || !llvm::is_contained(llvm::split(Method.Names, ' '), Name))
      continue;
    Named = true;
    for (StringRef Signature : llvm::split(Method.Overloads, ' '))
      if (llvm::equal(Signature.drop_back(2), Types, accepts))
        return {&Method, typeOfLetter(Signature.back())};
  }
  if (Named)
    fail(ErrorMsg::INVALID_ARGUMENT, Call.Range, "the Java method {} does not take ({})", Name,
         llvm::join(llvm::map_range(Types, [](const Type *Ty) { return Ty->name(); }), ", "));
  return {};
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
  SmallVector<const Type *> Types;
  for (size_t I = 2; I < Call.Args.size(); ++I) {
    checkArgument(Call, I, Call.Args[I].Ty->isPrimitive(), "of a primitive type");
    Types.push_back(Call.Args[I].Ty);
  }
  return Types;
}

BoundScalar bindReflect(CallSite &Call) {
  checkArity(Call, 2, AnyNumber);
  std::string Class = constantName(Call, 0), Name = constantName(Call, 1);
  SmallVector<const Type *> Types = parameterTypes(Call);
  if (Class.empty() ||
      !llvm::is_contained(llvm::map_range(javaMethods(), std::mem_fn(&JavaMethod::Class)), Class))
    fail(ErrorMsg::UNBOUND_FUNCTION, Call.Args[0].Range,
         "there is no JVM, and the Java class '{}' is not among those built in", Class);
  Overload Found = findOverload(Call, Class, Name, Types);
  // Hive calls an instance method on a new object, which for a String is the empty one.
  SmallVector<VectorPtr, 1> Object;
  if (!Found.Method && Class == "java.lang.String") {
    Object.push_back(Vector::constant<StringRef>(Type::string(), ""));
    Types.insert(Types.begin(), Type::string());
    Found = findOverload(Call, "", Name, Types);
  }
  if (!Found.Method)
    notImplemented(fmt::format("the Java method {}.{}", Class, Name), Call.Range);

  // Every row gets a call of its own, even with constant arguments, as randomUUID needs.
  return batchKernel(Type::string(), [=](ArrayRef<VectorPtr> Args, size_t Rows) {
    SmallVector<VectorPtr> Passed(Object.begin(), Object.end());
    llvm::append_range(Passed, Args.drop_front(2));
    VectorPtr Out = Vector::create(Type::string());
    for (size_t Row = 0; Row < Rows; ++Row) {
      if (llvm::any_of(Passed, [&](const VectorPtr &Arg) { return Arg->isNull(Row); }))
        Out->appendNull();
      else
        Out->append<StringRef>(cellToString(*Found.run(Passed, Row), 0));
    }
    return Out;
  });
}

BoundScalar bindReflectOnValue(CallSite &Call) {
  checkArity(Call, 2, AnyNumber);
  checkArgument(Call, 0, Call.Args[0].Ty->isPrimitive(), "of a primitive type");
  requireConstant(Call, 1);
  std::string Name = constantName(Call, 1);
  SmallVector<const Type *> Types = parameterTypes(Call);
  Types.insert(Types.begin(), Call.Args[0].Ty);
  Overload Found = findOverload(Call, "", Name, Types);
  if (!Found.Method)
    notImplemented(fmt::format("the Java method {} of a {}", Name, Types[0]->name()), Call.Range);
  return liftRows(Found.Result, OnNull::GiveNull,
                  [Found](ArrayRef<VectorPtr> Args, size_t Row, Vector &Out) {
                    SmallVector<VectorPtr> Passed(Args);
                    Passed.erase(Passed.begin() + 1);
                    Out.appendFrom(*Found.run(Passed, Row), 0);
                  });
}

constexpr Function Table[] = {
    scalar("reflect", "reflect(class, method, argument, ...)",
           "What a static Java method gives, as text. Built in are the common methods of Math, "
           "String, Integer, Long, Double, Boolean, System, URLEncoder, URLDecoder, UUID and "
           "DigestUtils.",
           "generic.GenericUDFReflect", bindReflect, Volatile),
    scalar("java_method", "java_method(class, method, argument, ...)", "The same as reflect.",
           "generic.GenericUDFReflect", bindReflect, Volatile),
    scalar("reflect2", "reflect2(value, method, argument, ...)",
           "What a common method of Java's String, Timestamp or number classes gives for the "
           "value, in the method's own type.",
           "generic.GenericUDFReflect2", bindReflectOnValue),
};

} // namespace

ArrayRef<Function> reflectionFunctions() { return Table; }

} // namespace hivec
