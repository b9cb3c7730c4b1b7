#include "Basic/Decimal.h"

#include <llvm/ADT/APInt.h>

#include <fast_float/fast_float.h>

using llvm::APInt;

namespace hivec {

/// Enough for a 38-digit value times 10^76.
constexpr unsigned WideBits = 384;

static APInt widen(Int128 Value) {
  return APInt(128, {uint64_t(Value), uint64_t(UInt128(Value) >> 64)}).sext(WideBits);
}

static APInt widePowerOfTen(unsigned Exponent) {
  unsigned First = std::min(Exponent, Type::MaxPrecision);
  return widen(PowersOfTen[First]) * widen(PowersOfTen[Exponent - First]);
}

static APInt widenTo(Decimal Value, unsigned Scale) {
  return widen(Value.Unscaled) * widePowerOfTen(Scale - Value.Scale);
}

static std::optional<Int128> checked(Int128 Unscaled, const Type *To) {
  return fitsPrecision(Unscaled, To->precision()) ? std::optional(Unscaled) : std::nullopt;
}

static std::optional<Int128> narrowQuotient(const APInt &Dividend, const APInt &Divisor,
                                            const Type *To) {
  APInt Quotient, Rest;
  APInt::udivrem(Dividend.abs(), Divisor.abs(), Quotient, Rest);
  if (Rest.shl(1).uge(Divisor.abs()))
    ++Quotient;
  if (Quotient.getActiveBits() > 127)
    return std::nullopt;
  auto Magnitude = Int128(UInt128(Quotient.getRawData()[1]) << 64 | Quotient.getRawData()[0]);
  return checked(Dividend.isNegative() != Divisor.isNegative() ? -Magnitude : Magnitude, To);
}

static std::optional<Int128> narrow(const APInt &Unscaled, unsigned Scale, const Type *To) {
  if (Scale >= To->scale())
    return narrowQuotient(Unscaled, widePowerOfTen(Scale - To->scale()), To);
  return narrowQuotient(Unscaled * widePowerOfTen(To->scale() - Scale), widen(1), To);
}

/// Whether Value times 10^Exponent fits in 128 bits.
static bool scaleUp(Int128 Value, unsigned Exponent, Int128 &Out) {
  return Exponent <= Type::MaxPrecision &&
         !__builtin_mul_overflow(Value, PowersOfTen[Exponent], &Out);
}

/// Brings both values to Scale, if they then fit in 128 bits.
static bool align(Decimal Left, Decimal Right, unsigned Scale, Int128 &First, Int128 &Second) {
  return scaleUp(Left.Unscaled, Scale - Left.Scale, First) &&
         scaleUp(Right.Unscaled, Scale - Right.Scale, Second);
}

Int128 divideRounded(Int128 Dividend, Int128 Divisor, Rounding Mode) {
  bool Short = Dividend == int64_t(Dividend) && Divisor == int64_t(Divisor);
  Int128 Quotient = Short ? int64_t(Dividend) / int64_t(Divisor) : Dividend / Divisor;
  Int128 Rest = Dividend - Quotient * Divisor;
  if (Rest == 0)
    return Quotient;
  int Away = Rest < 0 ? -1 : 1;
  Int128 Below = Rest * Away, Above = Divisor - Below;
  switch (Mode) {
  case Rounding::HalfUp:
    return Below >= Above ? Quotient + Away : Quotient;
  case Rounding::HalfEven:
    return Below > Above || (Below == Above && (Quotient & 1)) ? Quotient + Away : Quotient;
  case Rounding::Floor:
    return Quotient - (Rest < 0);
  case Rounding::Ceiling:
    return Quotient + (Rest > 0);
  case Rounding::Down:
    break;
  }
  return Quotient;
}

Decimal Decimal::trimmed() const {
  Decimal Result = *this;
  for (; Result.Scale > 0 && Result.Unscaled % 10 == 0; --Result.Scale)
    Result.Unscaled /= 10;
  return Result;
}

unsigned Decimal::precision() const {
  unsigned Digits = std::max(Scale, 1u);
  while (Digits < Type::MaxPrecision && !fitsPrecision(Unscaled, Digits))
    ++Digits;
  return Digits;
}

/// One division is correctly rounded when both of its operands are exact.
template <typename T> static T toFloating(Decimal Value, unsigned ExactPowers) {
  constexpr Int128 Exact = Int128(1) << std::numeric_limits<T>::digits;
  if (Value.Unscaled <= Exact && Value.Unscaled >= -Exact && Value.Scale <= ExactPowers)
    return T(int64_t(Value.Unscaled)) / T(int64_t(PowersOfTen[Value.Scale]));
  char Buffer[64];
  const char *End = fmt::format_to(Buffer, "{}e-{}", Value.Unscaled, Value.Scale);
  T Result = 0;
  fast_float::from_chars(static_cast<const char *>(Buffer), End, Result);
  return Result;
}

double Decimal::toDouble() const { return toFloating<double>(*this, 18); }
float Decimal::toFloat() const { return toFloating<float>(*this, 10); }

int compareDecimals(Decimal Left, Decimal Right) {
  unsigned Scale = std::max(Left.Scale, Right.Scale);
  if (Int128 First, Second; align(Left, Right, Scale, First, Second))
    return (First > Second) - (First < Second);
  APInt First = widenTo(Left, Scale), Second = widenTo(Right, Scale);
  return First.sgt(Second) - First.slt(Second);
}

std::optional<Int128> rescaleDecimal(Decimal Value, const Type *To) {
  if (Value.Scale > To->scale())
    return checked(divideRounded(Value.Unscaled, PowersOfTen[Value.Scale - To->scale()]), To);
  if (Int128 Scaled; scaleUp(Value.Unscaled, To->scale() - Value.Scale, Scaled))
    return checked(Scaled, To);
  return std::nullopt;
}

std::optional<Int128> addDecimals(Decimal Left, Decimal Right, const Type *To) {
  unsigned Scale = std::max(Left.Scale, Right.Scale);
  if (Int128 First, Second, Sum;
      align(Left, Right, Scale, First, Second) && !__builtin_add_overflow(First, Second, &Sum))
    return rescaleDecimal({Sum, Scale}, To);
  return narrow(widenTo(Left, Scale) + widenTo(Right, Scale), Scale, To);
}

std::optional<Int128> multiplyDecimals(Decimal Left, Decimal Right, const Type *To) {
  unsigned Scale = Left.Scale + Right.Scale;
  if (Int128 Product; Scale <= Type::MaxPrecision &&
                      !__builtin_mul_overflow(Left.Unscaled, Right.Unscaled, &Product) &&
                      fitsPrecision(Product, Type::MaxPrecision))
    return rescaleDecimal({Product, Scale}, To);
  APInt Product = widen(Left.Unscaled) * widen(Right.Unscaled);
  for (; Scale > 0 && Product.srem(10) == 0; --Scale)
    Product = Product.sdiv(10);
  if (Scale > Type::MaxPrecision || Product.abs().uge(widePowerOfTen(Type::MaxPrecision)))
    return std::nullopt;
  return narrow(Product, Scale, To);
}

std::optional<Int128> divideDecimals(Decimal Left, Decimal Right, const Type *To) {
  if (Right.Unscaled == 0)
    return std::nullopt;
  if (Right.Unscaled < 0) {
    Left.Unscaled = -Left.Unscaled;
    Right.Unscaled = -Right.Unscaled;
  }
  int Shift = int(To->scale() + Right.Scale) - int(Left.Scale);
  unsigned Up = std::max(Shift, 0), Down = std::max(-Shift, 0);
  if (Int128 First, Second;
      scaleUp(Left.Unscaled, Up, First) && scaleUp(Right.Unscaled, Down, Second))
    return checked(divideRounded(First, Second), To);
  return narrowQuotient(widen(Left.Unscaled) * widePowerOfTen(Up),
                        widen(Right.Unscaled) * widePowerOfTen(Down), To);
}

std::optional<Int128> remainderOfDecimals(Decimal Left, Decimal Right, const Type *To) {
  if (Right.Unscaled == 0)
    return std::nullopt;
  unsigned Scale = std::max(Left.Scale, Right.Scale);
  if (Int128 First, Second; align(Left, Right, Scale, First, Second))
    return rescaleDecimal({First % Second, Scale}, To);
  return narrow(widenTo(Left, Scale).srem(widenTo(Right, Scale)), Scale, To);
}

} // namespace hivec
