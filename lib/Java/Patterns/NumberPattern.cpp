#include "Java/Patterns/NumberPattern.h"

#include "Basic/Error.h"
#include "Java/DateTime.h"

#include <cmath>

namespace hivec {

constexpr StringRef NumberCharacters = "#0,.";

NumberPattern::NumberPattern(StringRef Pattern) {
  if (Pattern.empty()) {
    LeastWhole = 0;
    MostFraction = 340; // As many as a double can need.
    return;
  }
  StringRef Rest = Pattern;
  Positive.Prefix = readAffix(Rest, true);
  bool Valid = readNumber(Rest);
  Positive.Suffix = readAffix(Rest, false);
  Negative = Positive;
  if (Rest.consume_front(";") && !Rest.empty()) {
    // Of the pattern for negative numbers, only what surrounds the digits counts.
    NumberPattern Ignored(0);
    Negative.Prefix = Ignored.readAffix(Rest, true);
    Ignored.readNumber(Rest);
    Negative.Suffix = Ignored.readAffix(Rest, false);
  }
  if (Negative == Positive)
    Negative.Prefix.insert(0, "-");
  if (!Valid || !Rest.empty() || Pattern.count('\'') % 2)
    fail(ErrorMsg::FUNCTION_FAILED, "'{}' is no number pattern", Pattern);
}

std::string NumberPattern::readAffix(StringRef &Rest, bool IsPrefix) {
  std::string Text;
  for (bool Quoted = false; !Rest.empty();) {
    if (Rest.consume_front("''")) {
      Text += '\'';
    } else if (Rest.consume_front("'")) {
      Quoted = !Quoted;
    } else if (!Quoted && (Rest[0] == ';' || (IsPrefix && NumberCharacters.contains(Rest[0])))) {
      break;
    } else if (!Quoted && Rest.consume_front("¤")) {
      Text += Rest.consume_front("¤") ? "USD" : "$";
    } else {
      if (!Quoted && (Rest[0] == '%' || Rest.starts_with("‰")))
        Shift = Rest[0] == '%' ? 2 : 3;
      if (Quoted || !NumberCharacters.contains(Rest[0]))
        Text += Rest[0];
      Rest = Rest.drop_front();
    }
  }
  return Text;
}

bool NumberPattern::readNumber(StringRef &Rest) {
  StringRef Number = Rest.take_while([](char C) { return NumberCharacters.contains(C); });
  Rest = Rest.drop_front(Number.size());
  auto [Whole, Fraction] = Number.split('.');
  bool HasPoint = Number.contains('.');
  GroupSize = Whole.rsplit(',').second.size();
  LeastWhole = Whole.count('0');
  MostWhole = LeastWhole + Whole.count('#');
  LeastFraction = Fraction.count('0');
  MostFraction = Fraction.size();
  AlwaysHasPoint = HasPoint && (MostWhole == 0 || MostFraction == 0);
  // Java reads "#.#" as "0.#", and ".#" as ".0".
  if (HasPoint && !Number.contains('0'))
    (MostWhole > 0 ? LeastWhole : LeastFraction) = MostWhole + MostFraction > 0;
  bool HasExponent = !Number.empty() && Rest.consume_front("E");
  for (; HasExponent && Rest.consume_front("0");)
    ++ExponentDigits;
  return !Whole.ends_with(",") && !Whole.ltrim("#,").contains('#') &&
         Fraction.ltrim('0').ltrim('#').empty() && HasExponent == (ExponentDigits > 0);
}

int64_t NumberPattern::keptDigits(const DecimalDigits &Value) const {
  return int64_t(MostFraction) + (ExponentDigits ? int64_t(MostWhole) : Value.Point);
}

std::string NumberPattern::surround(bool IsNegative, StringRef Text) const {
  const Affixes &Around = IsNegative ? Negative : Positive;
  return Around.Prefix + Text.str() + Around.Suffix;
}

std::string NumberPattern::spell(DecimalDigits Value) const {
  Value.round(keptDigits(Value), Rounding::HalfEven);
  size_t Least = LeastWhole, Padded = LeastFraction;
  int64_t Exponent = 0;
  if (ExponentDigits) {
    // With optional digits before the point, the exponent is a multiple of their number.
    bool Engineering = MostWhole > 1 && MostWhole > LeastWhole;
    Least = Engineering ? 1 : LeastWhole;
    if (!Value.Digits.empty())
      Exponent = Engineering ? Value.Point - 1 - floorMod(Value.Point - 1, int64_t(MostWhole))
                             : Value.Point - int64_t(LeastWhole);
    Value.Point -= Exponent;
    size_t Significant = LeastWhole + LeastFraction;
    Padded = Significant - std::min(Significant, Value.whole(Least).size());
  }
  std::string Text = groupDigits(Value.whole(Least), ExponentDigits ? 0 : GroupSize);
  std::string Fraction = Value.fraction(Padded);
  if (Text.empty() && Fraction.empty())
    Text = "0";
  if (AlwaysHasPoint || !Fraction.empty())
    Text += "." + Fraction;
  if (ExponentDigits)
    Text += fmt::format("E{}{:0{}}", Exponent < 0 ? "-" : "", std::abs(Exponent), ExponentDigits);
  return surround(Value.Negative, Text);
}

std::string NumberPattern::format(Decimal Value) const {
  DecimalDigits Digits = DecimalDigits::of(Value);
  Digits.Point += Shift;
  return spell(Digits);
}

std::string NumberPattern::format(double Value) const {
  Value *= double(PowersOfTen[Shift]);
  if (std::isnan(Value))
    return "\uFFFD";
  if (std::isinf(Value))
    return surround(Value < 0, "∞");
  DecimalDigits Digits = DecimalDigits::shortest(Value);
  // What is printed as a tie may lie a little to either side of it.
  bool LooksTied =
      keptDigits(Digits) + 1 == int64_t(Digits.Digits.size()) && Digits.Digits.ends_with('5');
  return spell(LooksTied ? DecimalDigits::exact(Value) : Digits);
}

} // namespace hivec
