#include "Java/Patterns/Digits.h"

#include <charconv>
#include <cmath>

namespace hivec {

static DecimalDigits fromScientific(bool Negative, StringRef Text) {
  auto [Mantissa, Exponent] = Text.split('e');
  DecimalDigits Result = {Negative, Mantissa.take_front().str() + Mantissa.substr(2).str()};
  Exponent.consume_front("+");
  Exponent.getAsInteger(10, Result.Point);
  ++Result.Point;
  Result.Digits.erase(Result.Digits.find_last_not_of('0') + 1);
  return Result;
}

DecimalDigits DecimalDigits::of(Decimal Value) {
  DecimalDigits Result = {Value.Unscaled < 0};
  Result.Digits = fmt::format("{}", Result.Negative ? -Value.Unscaled : Value.Unscaled);
  Result.Point = int64_t(Result.Digits.size()) - Value.Scale;
  Result.Digits.erase(Result.Digits.find_last_not_of('0') + 1);
  return Result;
}

DecimalDigits DecimalDigits::shortest(double Value) {
  char Buffer[32];
  char *End =
      std::to_chars(Buffer, std::end(Buffer), std::abs(Value), std::chars_format::scientific).ptr;
  return fromScientific(std::signbit(Value), {Buffer, size_t(End - Buffer)});
}

DecimalDigits DecimalDigits::exact(double Value) {
  constexpr int MostDigits = 767;
  return fromScientific(std::signbit(Value), fmt::format("{:.{}e}", std::abs(Value), MostDigits));
}

void DecimalDigits::round(int64_t Count, Rounding Mode) {
  if (Count >= int64_t(Digits.size()))
    return;
  StringRef Dropped = Count < 0 ? "" : StringRef(Digits).drop_front(Count);
  bool Odd = Count > 0 && Digits[Count - 1] % 2;
  bool Up = Dropped > "5" || (Dropped == "5" && (Mode == Rounding::HalfUp || Odd));
  Digits.resize(std::max<int64_t>(Count, 0));
  Digits.erase(Digits.find_last_not_of(Up ? '9' : '0') + 1);
  if (Up && Digits.empty()) {
    Digits = "1";
    ++Point;
  } else if (Up) {
    ++Digits.back();
  }
}

std::string DecimalDigits::whole(size_t Least) const {
  std::string Text = Digits;
  Text.resize(Digits.empty() ? 0 : std::max<int64_t>(Point, 0), '0');
  return Text.insert(0, Least - std::min(Least, Text.size()), '0');
}

std::string DecimalDigits::fraction(size_t Least) const {
  std::string Text = Point < 0 && !Digits.empty() ? std::string(-Point, '0') + Digits
                                                  : StringRef(Digits).substr(Point).str();
  Text.resize(std::max(Least, Text.size()), '0');
  return Text;
}

std::string groupDigits(StringRef Digits, size_t Size) {
  std::string Text;
  for (size_t I = 0; I < Digits.size(); ++I) {
    if (I != 0 && Size != 0 && (Digits.size() - I) % Size == 0)
      Text += ',';
    Text += Digits[I];
  }
  return Text;
}

} // namespace hivec
