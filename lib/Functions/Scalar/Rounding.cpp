// round, bround, floor, ceil, and trunc on numbers.
#include "Functions/Scalar/Rounding.h"

#include "Functions/Binding.h"
#include "Functions/Family.h"
#include "Functions/Kernel.h"
#include "Vector/Cast.h"
#include "Vector/Text.h"

#include <charconv>
#include <cmath>

namespace hivec {
namespace {

/// Value without its last Count digits.
Int128 dropDigits(Int128 Value, int64_t Count, Rounding Mode) {
  return Count > Type::MaxPrecision ? 0 : divideRounded(Value, PowersOfTen[Count], Mode);
}

/// Keeps Digits digits after the point; a negative count clears digits before it.
std::optional<Int128> roundDecimal(Decimal Value, int64_t Digits, Rounding Mode, const Type *To) {
  if (Digits >= Value.Scale)
    return rescaleDecimal(Value, To);
  Int128 Kept = dropDigits(Value.Unscaled, Value.Scale - Digits, Mode);
  if (Digits >= 0 || Kept == 0)
    return rescaleDecimal({Kept, unsigned(std::max<int64_t>(Digits, 0))}, To);
  return multiplyDecimals({Kept, 0}, {PowersOfTen[-Digits], 0}, To);
}

/// Rounds the digits that Java prints, so that 1.005 goes to 1.01.
double roundDouble(double Value, int64_t Digits, Rounding Mode) {
  if (!std::isfinite(Value))
    return Value;
  if (Digits == 0 && Mode == Rounding::HalfUp)
    return std::round(Value) + 0.0; // Adding turns -0.0 into 0.0.
  char Buffer[48];
  char *End = std::to_chars(Buffer, std::end(Buffer), Value, std::chars_format::scientific).ptr;
  auto [Mantissa, ExponentText] = StringRef(Buffer, End - Buffer).split('e');
  int64_t Significand = 0, Exponent = 0;
  parseInteger(ExponentText, 64, Exponent);
  for (char C : Mantissa)
    if (C >= '0')
      Significand = Significand * 10 + (C - '0');
  int64_t Scale = int64_t(Mantissa.split('.').second.size()) - Exponent;
  if (Digits >= Scale)
    return Value + 0.0;
  Int128 Kept = dropDigits(Value < 0 ? -Significand : Significand, Scale - Digits, Mode);
  if (Digits >= 0 && Digits <= Type::MaxPrecision)
    return Decimal{Kept, unsigned(Digits)}.toDouble();
  parseDouble(fmt::format("{}e{}", Kept, -Digits), Value);
  return Value;
}

/// Rounds the first argument to as many digits as the second says, or to none.
BoundScalar bindRounding(const Type *In, const Type *Result, Rounding Mode) {
  // trunc takes a NULL count for none.
  OnNull Policy = Mode == Rounding::Down ? OnNull::Call : OnNull::GiveNull;
  return liftRows(Result, Policy, [=](ArrayRef<VectorPtr> Args, size_t Row, Vector &Out) {
    if (Args[0]->isNull(Row))
      return Out.appendNull();
    bool HasCount = Args.size() > 1 && !Args[1]->isNull(Row);
    int64_t Digits = HasCount ? wrapInteger(Args[1]->get<int64_t>(Row), 32) : 0;
    if (In->isFloating()) {
      double Value = roundDouble(Args[0]->get<double>(Row), Digits, Mode);
      return Out.append<double>(In->is(TypeKind::Float) ? float(Value) : Value);
    }
    static const Type *Whole = Type::decimal(Type::MaxPrecision, 0);
    std::optional<Int128> Value = roundDecimal({Args[0]->getDecimal(Row), In->scale()}, Digits,
                                               Mode, In->isIntegral() ? Whole : Result);
    if (!Value)
      Out.appendNull();
    else if (In->isIntegral())
      Out.append<int64_t>(wrapInteger(int64_t(*Value), integerBits(In)));
    else
      Out.appendDecimal(*Value);
  });
}

/// Numbers are passed as they are, and text as a double.
const Type *wantNumber(CallSite &Call, ErrorMsg Code = ErrorMsg::INVALID_ARGUMENT_TYPE) {
  if (!Call.Args[0].Ty->isNumeric())
    wantDouble(Call, 0, Code);
  return passedType(Call, 0);
}

template <Rounding Mode> BoundScalar bindRound(CallSite &Call) {
  checkArity(Call, 1, 2);
  const Type *In = wantNumber(Call), *Result = In;
  if (Call.Args.size() > 1)
    wantInteger(Call, 1);
  if (In->is(TypeKind::Decimal)) {
    // Without a constant, which Hive 2.3 insists on, the scale stays.
    int64_t Digits = Call.Args.size() > 1 ? constantInteger(Call, 1).value_or(In->scale()) : 0;
    bool MayCarry = Digits < In->scale() || (Call.Args.size() > 1 && !Call.Args[1].Constant);
    auto Scale = unsigned(std::clamp<int64_t>(Digits, 0, Type::MaxPrecision));
    unsigned Precision = In->precision() - In->scale() + MayCarry + Scale;
    Result = Type::decimal(std::clamp(Precision, 1u, Type::MaxPrecision), Scale);
  }
  return bindRounding(In, Result, Mode);
}

template <Rounding Mode> BoundScalar bindWhole(CallSite &Call) {
  checkArity(Call, 1, 1, ErrorMsg::INVALID_ARGUMENT);
  const Type *In = wantNumber(Call);
  if (In->is(TypeKind::Decimal)) {
    unsigned Precision = std::min(In->precision() - In->scale() + 1, Type::MaxPrecision);
    return bindRounding(In, Type::decimal(Precision, 0), Mode);
  }
  if (In->isIntegral())
    return lift(Type::int64(), [](int64_t X) { return X; });
  return lift(Type::int64(), [](double X) {
    return truncateDouble(Mode == Rounding::Floor ? std::floor(X) : std::ceil(X), 64);
  });
}

constexpr Function RoundingFunctions[] = {
    scalar(
        "round", "round(x[, digits])",
        "x rounded to the digits after the point, or before it if negative. Ties go away from 0.",
        "generic.GenericUDFRound", bindRound<Rounding::HalfUp>),
    scalar("bround", "bround(x[, digits])", "As round, but ties go to the even digit.",
           "generic.GenericUDFBRound", bindRound<Rounding::HalfEven>),
    scalar("floor", "floor(x)", "The largest whole number that is at most x.",
           "generic.GenericUDFFloor", bindWhole<Rounding::Floor>),
    scalar("ceil", "ceil(x)", "The smallest whole number that is at least x.",
           "generic.GenericUDFCeil", bindWhole<Rounding::Ceiling>),
    scalar("ceiling", "ceiling(x)", "The same as ceil(x).", "generic.GenericUDFCeil",
           bindWhole<Rounding::Ceiling>),
};

} // namespace

BoundScalar bindNumberTruncation(CallSite &Call) {
  if (Call.Args.size() > 1) {
    const CallSite::Argument &Count = Call.Args[1];
    wantInteger(Call, 1,
                Count.Ty->isNumeric() && !Count.Constant ? ErrorMsg::INVALID_ARGUMENT_TYPE
                                                         : ErrorMsg::INVALID_ARGUMENT);
  }
  const Type *In = wantNumber(Call);
  return bindRounding(In, In->is(TypeKind::Decimal) ? Type::decimal(38, 18) : In, Rounding::Down);
}

ArrayRef<Function> roundingFunctions() { return RoundingFunctions; }

} // namespace hivec
