// Exact arithmetic on Hive's decimals, which are held as integers times 10^scale.
#pragma once

#include "Basic/Type.h"

#include <array>
#include <optional>

namespace hivec {

inline constexpr std::array<Int128, Type::MaxPrecision + 1> PowersOfTen = [] {
  std::array<Int128, Type::MaxPrecision + 1> Powers = {1};
  for (size_t I = 1; I < Powers.size(); ++I)
    Powers[I] = Powers[I - 1] * 10;
  return Powers;
}();

inline bool fitsPrecision(Int128 Unscaled, unsigned Precision) {
  return Unscaled < PowersOfTen[Precision] && Unscaled > -PowersOfTen[Precision];
}

/// HalfUp, Hive's usual mode, takes ties away from zero. Down is towards zero.
enum class Rounding : uint8_t { HalfUp, HalfEven, Down, Floor, Ceiling };

/// Divisor must be positive.
Int128 divideRounded(Int128 Dividend, Int128 Divisor, Rounding Mode = Rounding::HalfUp);

struct Decimal {
  Int128 Unscaled;
  unsigned Scale;

  /// The same value without trailing zeros in its fraction, as Hive holds it.
  Decimal trimmed() const;
  /// The digits needed to write it: at least Scale, and at least 1.
  unsigned precision() const;
  double toDouble() const;
  float toFloat() const;
};

/// Negative, zero or positive.
int compareDecimals(Decimal Left, Decimal Right);

// Each of these gives an unscaled value of the decimal type To, rounded half up; or nothing when
// that needs too many digits, or the divisor is zero.
std::optional<Int128> rescaleDecimal(Decimal Value, const Type *To);
std::optional<Int128> addDecimals(Decimal Left, Decimal Right, const Type *To);
std::optional<Int128> multiplyDecimals(Decimal Left, Decimal Right, const Type *To);
std::optional<Int128> divideDecimals(Decimal Left, Decimal Right, const Type *To);
/// Has the sign of Left.
std::optional<Int128> remainderOfDecimals(Decimal Left, Decimal Right, const Type *To);

} // namespace hivec
