// The patterns of Java's DecimalFormat, such as '#,##0.00;(#)', in the US locale.
#pragma once

#include "Java/Patterns/Digits.h"

namespace hivec {

class NumberPattern {
public:
  /// Fails with FUNCTION_FAILED when Pattern is malformed.
  explicit NumberPattern(StringRef Pattern);
  /// Thousands parted by commas, and exactly this many digits after the point.
  explicit NumberPattern(size_t FractionDigits)
      : LeastFraction(FractionDigits), MostFraction(FractionDigits) {}

  // Ties go to the even digit.
  std::string format(double Value) const;
  std::string format(Decimal Value) const;

private:
  struct Affixes {
    std::string Prefix, Suffix;

    bool operator==(const Affixes &) const = default;
  };

  std::string readAffix(StringRef &Rest, bool IsPrefix);
  bool readNumber(StringRef &Rest);
  int64_t keptDigits(const DecimalDigits &Value) const;
  std::string spell(DecimalDigits Value) const;
  std::string surround(bool IsNegative, StringRef Text) const;

  Affixes Positive, Negative = {"-", ""};
  size_t LeastWhole = 1, MostWhole = 1, LeastFraction = 0, MostFraction = 0;
  size_t GroupSize = 3;
  size_t ExponentDigits = 0; ///< 0 when there is no exponent.
  int Shift = 0;             ///< 2 for per cent, and 3 for per mille.
  bool AlwaysHasPoint = false;
};

} // namespace hivec
