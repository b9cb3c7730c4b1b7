// Comparisons, BETWEEN, and the tests for NULL and truth.
#include "Functions/Scalar/Comparison.h"

#include "Basic/Decimal.h"
#include "Basic/TypeParts.h"
#include "Functions/Binding.h"
#include "Functions/Coercion.h"
#include "Functions/Family.h"
#include "Functions/Scalar/Loops.h"
#include "Functions/Support/Equality.h"
#include "Vector/Cast.h"
#include "Vector/Compare.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

/// Whether a value of type From is held just as it would be after a cast to To.
static bool isHeldAs(const Type *From, const Type *To) {
  if (From->isText() && To->isText())
    return true;
  auto IsExact = [](const Type *Ty) { return Ty->isIntegral() || Ty->is(TypeKind::Decimal); };
  return IsExact(From) && IsExact(To) && From->scale() == To->scale() &&
         From->physical() == To->physical();
}

void convertUnlessHeldAs(CallSite &Call, const Type *Common) {
  for (size_t I = 0; I < Call.Args.size(); ++I)
    if (!isHeldAs(Call.Args[I].Ty, Common))
      convertArgument(Call, I, Common);
}

namespace {

/// Every comparison is a test for = or <, perhaps with its sides swapped or its answer inverted.
struct Relation {
  bool IsEquality, Swapped, Inverted;
};
constexpr Relation Equal = {true, false, false}, NotEqual = {true, false, true};
constexpr Relation Less = {false, false, false}, GreaterOrEqual = {false, false, true};
constexpr Relation Greater = {false, true, false}, LessOrEqual = {false, true, true};

template <typename T>
void compareFixed(Relation Rel, const Vector &Left, const Vector &Right, Vector &Out) {
  bool Flip = Rel.Inverted;
  if (Rel.IsEquality)
    binaryLoop<T, T, bool>(Left, Right, Out, [Flip](T X, T Y) { return isEqual(X, Y) != Flip; });
  else
    binaryLoop<T, T, bool>(Left, Right, Out, [Flip](T X, T Y) { return isLess(X, Y) != Flip; });
}

bool holds(Relation Rel, int Order) {
  return (Rel.IsEquality ? Order == 0 : Order < 0) != Rel.Inverted;
}

void compareInto(Relation Rel, const Vector &First, const Vector &Second, Vector &Out) {
  const Type *Left = First.type(), *Right = Second.type();
  if (Left->scale() != Right->scale() || Left->physical() != Right->physical())
    return testRows(Out, [&](size_t Row) {
      return holds(Rel, compareDecimals({First.getDecimal(Row), Left->scale()},
                                        {Second.getDecimal(Row), Right->scale()}));
    });
  switch (Left->physical()) {
  case Physical::Int64:
    return compareFixed<int64_t>(Rel, First, Second, Out);
  case Physical::Double:
    return compareFixed<double>(Rel, First, Second, Out);
  case Physical::Int128:
    return compareFixed<Int128>(Rel, First, Second, Out);
  case Physical::String:
    return testRows(
        Out, [Rel, X = First.view<StringRef>(), Y = Second.view<StringRef>()](size_t Row) {
          return (Rel.IsEquality ? isEqual(X[Row], Y[Row]) : X[Row] < Y[Row]) != Rel.Inverted;
        });
  default:
    if (Rel.IsEquality && holdsKind(Left, TypeKind::Map))
      return testRows(
          Out, [&](size_t Row) { return equalContents(First, Row, Second, Row) != Rel.Inverted; });
    return testRows(Out,
                    [&](size_t Row) { return holds(Rel, compareCells(First, Row, Second, Row)); });
  }
}

VectorPtr compare(Relation Rel, ArrayRef<VectorPtr> Sides, size_t Rows) {
  VectorPtr Out = startResult(Type::boolean(), Sides, Rows);
  if (!isOnlyNull(*Out))
    compareInto(Rel, *Sides[Rel.Swapped], *Sides[!Rel.Swapped], *Out);
  return finishResult(std::move(Out), Rows, Sides);
}

/// Primitives with nothing in common are compared as DOUBLEs.
const Type *comparisonType(const CallSite &Call) {
  const Type *Common = Type::null();
  for (const CallSite::Argument &Arg : Call.Args) {
    const Type *Next = commonTypeForComparison(Common, Arg.Ty);
    if (!Next && !(canCast(Common, Type::float64()) && canCast(Arg.Ty, Type::float64())))
      fail(ErrorMsg::INVALID_ARGUMENT, Call.Range, "cannot compare {} with {}", Common->name(),
           Arg.Ty->name());
    Common = Next ? Next : Type::float64();
  }
  if (Call.Context && Call.Context->Conf)
    for (const CallSite::Argument &Arg : Call.Args)
      checkTimeConversion(Arg.Ty, Common, *Call.Context->Conf, Arg.Range);
  return Common;
}

void bindSides(CallSite &Call, bool AllowNested) {
  for (size_t I = 0; I < Call.Args.size(); ++I) {
    const Type *Ty = Call.Args[I].Ty;
    checkArgument(Call, I, Ty->isPrimitive() || AllowNested, "of a primitive type");
  }
  // Decimals that no one type holds exactly are compared as they are.
  const Type *Common = comparisonType(Call);
  if (llvm::none_of(Call.Args, [&](const CallSite::Argument &Arg) {
        return Common->is(TypeKind::Decimal) && Arg.Ty->scale() > Common->scale();
      }))
    convertUnlessHeldAs(Call, Common);
}

void bindTwoSides(CallSite &Call, bool AllowNested) {
  checkArity(Call, 2, 2, ErrorMsg::INVALID_ARGUMENT);
  bindSides(Call, AllowNested);
}

BoundScalar bindRelation(CallSite &Call, Relation Rel) {
  bindTwoSides(Call, Rel.IsEquality);
  return batchKernel(Type::boolean(), [Rel](ArrayRef<VectorPtr> Args, size_t Rows) {
    return compare(Rel, Args, Rows);
  });
}

template <Relation Tested> BoundScalar bindComparison(CallSite &Call) {
  return bindRelation(Call, Tested);
}

/// A boolean vector without NULLs, which holds Test(Row).
template <typename F> VectorPtr testEveryRow(ArrayRef<VectorPtr> Args, size_t Rows, F Test) {
  VectorPtr Out = Vector::create(Type::boolean(), allConstant(Args) ? 1 : Rows);
  testRows(*Out, Test);
  return finishResult(std::move(Out), Rows, Args);
}

BoundScalar bindNullSafeEqual(CallSite &Call) {
  bindTwoSides(Call, true);
  return batchKernel(Type::boolean(), [](ArrayRef<VectorPtr> Args, size_t Rows) {
    VectorPtr Same = compare(Equal, Args, Rows);
    return testEveryRow(Args, Rows, [&](size_t Row) {
      return Same->isNull(Row) ? Args[0]->isNull(Row) && Args[1]->isNull(Row)
                               : Same->get<bool>(Row);
    });
  });
}

/// Hive stops at the lower bound: when that test is NULL, so is the result.
VectorPtr between(ArrayRef<VectorPtr> Args, size_t Rows) {
  VectorPtr Low = compare(GreaterOrEqual, {Args[0], Args[1]}, Rows);
  VectorPtr High = compare(LessOrEqual, {Args[0], Args[2]}, Rows);
  VectorPtr Out = Vector::create(Type::boolean(), allConstant(Args) ? 1 : Rows);
  Low = flatten(Low, Out->size());
  High = flatten(High, Out->size());
  binaryLoop<uint8_t, uint8_t, uint8_t>(*Low, *High, *Out, std::bit_and<uint8_t>());
  if (Low->mayHaveNulls() || High->mayHaveNulls()) {
    const std::vector<uint8_t> None(Out->size());
    auto NullsOf = [&](const Vector &Test) {
      return Test.mayHaveNulls() ? reinterpret_cast<const uint8_t *>(Test.nulls()) : None.data();
    };
    const uint8_t *LowNulls = NullsOf(*Low), *HighNulls = NullsOf(*High),
                  *Above = Low->data<uint8_t>();
    auto *__restrict Nulls = reinterpret_cast<uint8_t *>(Out->mutableNulls());
    for (size_t Row = 0, Count = Out->size(); Row < Count; ++Row)
      Nulls[Row] = LowNulls[Row] | (Above[Row] & HighNulls[Row]);
  }
  return finishResult(std::move(Out), Rows, Args);
}

BoundScalar bindBetween(CallSite &Call) {
  checkArity(Call, 3, 3);
  bindSides(Call, false);
  return batchKernel(Type::boolean(), between);
}

template <bool Wanted> BoundScalar bindNullTest(CallSite &Call) {
  checkArity(Call, 1, 1);
  return batchKernel(Type::boolean(), [](ArrayRef<VectorPtr> Args, size_t Rows) {
    const bool *Nulls = Args[0]->nulls();
    if (!Nulls)
      return Vector::constant(Type::boolean(), !Wanted);
    return testEveryRow(Args, Rows, [Nulls](size_t Row) { return Nulls[Row] == Wanted; });
  });
}

template <bool Value, bool Wanted> BoundScalar bindTruthTest(CallSite &Call) {
  checkArity(Call, 1, 1);
  checkArgument(Call, 0, canCast(Call.Args[0].Ty, Type::boolean()), "boolean");
  convertArgument(Call, 0, Type::boolean());
  return batchKernel(Type::boolean(), [](ArrayRef<VectorPtr> Args, size_t Rows) {
    return testEveryRow(Args, Rows, [In = Args[0]->view<bool>()](size_t Row) {
      return (!In.isNull(Row) && In[Row] == Value) == Wanted;
    });
  });
}

template <int Sign> BoundScalar bindExtreme(CallSite &Call) {
  checkArity(Call, 2, AnyNumber);
  checkPrimitives(Call, 0, ErrorMsg::INVALID_ARGUMENT);
  const Type *Common = comparisonType(Call);
  convertUnlessHeldAs(Call, Common);
  return liftRows(Common, OnNull::GiveNull, [](ArrayRef<VectorPtr> Args, size_t Row, Vector &Out) {
    const Vector *Best = Args[0].get();
    for (const VectorPtr &Arg : Args.drop_front())
      if (compareCells(*Arg, Row, *Best, Row) * Sign > 0)
        Best = Arg.get();
    Out.appendFrom(*Best, Row);
  });
}

bool inSameGroup(const Type *Left, const Type *Right) {
  return commonTypeForUnion(Left, Right) != nullptr;
}

BoundScalar bindNullIf(CallSite &Call) {
  checkArity(Call, 2, 2);
  const Type *Result = Call.Args[0].Ty;
  checkArgument(Call, 0, Result->isPrimitive() || Call.rules().has(Feature::ComparableCollections),
                "of a primitive type");
  checkArgument(Call, 0, !Result->is(TypeKind::Union), "of another type than a union");
  checkArgument(Call, 1, inSameGroup(Result, Call.Args[1].Ty), "of a type like " + Result->name());
  const Type *Common = comparisonType(Call);
  convertArgument(Call, 1, Common);
  return batchKernel(Result, [Common, Rules = Call.rules()](ArrayRef<VectorPtr> Args, size_t Rows) {
    VectorPtr Same = compare(Equal, {castVector(Args[0], Rows, Common, Rules), Args[1]}, Rows);
    std::vector<uint32_t> Kept(allConstant(Args) ? 1 : Rows);
    for (uint32_t Row = 0; Row < Kept.size(); ++Row)
      Kept[Row] = !Same->isNull(Row) && Same->get<bool>(Row) ? NoRow : Row;
    return finishResult(Args[0]->gather(Kept), Rows, Args);
  });
}

constexpr Function ComparisonOperators[] = {
    scalar("=", "a = b", "Whether a equals b.", "generic.GenericUDFOPEqual", bindComparison<Equal>),
    scalar("==", "a == b", "The same as a = b.", "generic.GenericUDFOPEqual",
           bindComparison<Equal>),
    scalar("<>", "a <> b", "Whether a differs from b.", "generic.GenericUDFOPNotEqual",
           bindComparison<NotEqual>),
    scalar("!=", "a != b", "The same as a <> b.", "generic.GenericUDFOPNotEqual",
           bindComparison<NotEqual>),
    scalar("<", "a < b", "Whether a is less than b.", "generic.GenericUDFOPLessThan",
           bindComparison<Less>),
    scalar("<=", "a <= b", "Whether a is at most b.", "generic.GenericUDFOPEqualOrLessThan",
           bindComparison<LessOrEqual>),
    scalar(">", "a > b", "Whether a is greater than b.", "generic.GenericUDFOPGreaterThan",
           bindComparison<Greater>),
    scalar(">=", "a >= b", "Whether a is at least b.", "generic.GenericUDFOPEqualOrGreaterThan",
           bindComparison<GreaterOrEqual>),
    scalar("<=>", "a <=> b", "Whether a equals b, or both are NULL. Never NULL itself.",
           "generic.GenericUDFOPEqualNS", bindNullSafeEqual, 0),
    scalar("between", "a between low and high", "Whether a is at least low and at most high.",
           "generic.GenericUDFBetween", bindBetween, 0),
    scalar("in", "a in (item, ...)",
           "Whether a equals an item. NULL when it equals none and one is NULL.",
           "generic.GenericUDFIn", bindIn, 0),
    scalar("isnull", "isnull(a)", "Whether a is NULL.", "generic.GenericUDFOPNull",
           bindNullTest<true>, 0),
    scalar("isnotnull", "isnotnull(a)", "Whether a has a value.", "generic.GenericUDFOPNotNull",
           bindNullTest<false>, 0),
    scalar("istrue", "istrue(a)", "Whether a is true. Never NULL.", "generic.GenericUDFOPTrue",
           bindTruthTest<true, true>, 0),
    scalar("isnottrue", "isnottrue(a)", "Whether a is false or NULL.",
           "generic.GenericUDFOPNotTrue", bindTruthTest<true, false>, 0),
    scalar("isfalse", "isfalse(a)", "Whether a is false. Never NULL.", "generic.GenericUDFOPFalse",
           bindTruthTest<false, true>, 0),
    scalar("isnotfalse", "isnotfalse(a)", "Whether a is true or NULL.",
           "generic.GenericUDFOPNotFalse", bindTruthTest<false, false>, 0),
    scalar("greatest", "greatest(a, b, ...)", "The largest argument. NULL when any is NULL.",
           "generic.GenericUDFGreatest", bindExtreme<1>),
    scalar("least", "least(a, b, ...)", "The smallest argument. NULL when any is NULL.",
           "generic.GenericUDFLeast", bindExtreme<-1>),
    scalar("nullif", "nullif(a, b)", "NULL when a equals b, else a.", "generic.GenericUDFNullif",
           bindNullIf, 0),
};

} // namespace

ArrayRef<Function> comparisonOperators() { return ComparisonOperators; }

} // namespace hivec
