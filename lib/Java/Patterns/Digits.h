// A number as its decimal digits, which is how Java's formatters see and round it.
#pragma once

#include "Basic/Decimal.h"

#include <string>

namespace hivec {

struct DecimalDigits {
  bool Negative = false;
  std::string Digits; ///< Without zeros at either end, and so empty for 0.
  int64_t Point = 0;  ///< The value is 0.Digits times 10^Point.

  static DecimalDigits of(Decimal Value);
  /// The fewest digits that tell a finite Value from its neighbours.
  static DecimalDigits shortest(double Value);
  /// All the digits of a finite Value.
  static DecimalDigits exact(double Value);

  /// Keeps the first Count digits. Mode is HalfUp or HalfEven.
  void round(int64_t Count, Rounding Mode);
  /// The digits before the point, with zeros in front to make Least.
  std::string whole(size_t Least) const;
  /// The digits after the point, with zeros behind to make Least.
  std::string fraction(size_t Least) const;
};

/// With a comma before each Size digits from the end.
std::string groupDigits(StringRef Digits, size_t Size);

} // namespace hivec
