// Reads values from Hive's text forms. Those of times are in TimeParse.cpp.
#include "Basic/Encoding.h"
#include "Java/Utf8.h"
#include "Vector/Scanning.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <fast_float/fast_float.h>

#include <charconv>

namespace hivec {

bool detail::parseIntegerSlowly(StringRef Text, int64_t &Out) {
  bool Negative = consumeSign(Text);
  if (Text.empty() || Text == ".")
    return false;
  uint64_t Magnitude = 0;
  StringRef Whole = consumeDigits(Text);
  if (!Whole.empty() && Whole.getAsInteger(10, Magnitude))
    return false;
  if (Text.consume_front("."))
    consumeDigits(Text);
  Out = int64_t(Negative ? -Magnitude : Magnitude);
  return Text.empty() && Magnitude <= uint64_t(INT64_MAX) + Negative;
}

namespace {

/// A number as it is written: the digits of Whole and Fraction, with the point after Point of them.
struct Numeral {
  bool Negative = false;
  StringRef Whole, Fraction;
  int64_t Point = 0;

  bool read(StringRef Text) {
    Text = trimBlanks(Text);
    Negative = consumeSign(Text);
    Whole = consumeDigits(Text);
    if (Text.consume_front("."))
      Fraction = consumeDigits(Text);
    if (Whole.empty() && Fraction.empty())
      return false;
    int64_t Exponent = 0;
    if (Text.consume_front_insensitive("e")) {
      bool Down = consumeSign(Text);
      if (!consumeNumber(Text, 1, 9, Exponent))
        return false;
      Exponent = Down ? -Exponent : Exponent;
    }
    Whole = Whole.ltrim('0');
    Point = int64_t(Whole.size()) + Exponent;
    if (Whole.empty()) {
      Point -= int64_t(Fraction.size() - Fraction.ltrim('0').size());
      Fraction = Fraction.ltrim('0');
    }
    return Text.empty();
  }

  int64_t size() const { return int64_t(Whole.size() + Fraction.size()); }

  int digit(int64_t Index) const {
    if (Index < 0 || Index >= size())
      return 0;
    return (size_t(Index) < Whole.size() ? Whole[Index] : Fraction[Index - Whole.size()]) - '0';
  }

  bool round(unsigned Precision, unsigned Scale, Int128 &Out) const {
    int64_t Count = size() == 0 ? 0 : Point + Scale;
    if (Count > Precision)
      return false;
    Int128 Value = 0;
    for (int64_t I = 0; I < Count; ++I)
      Value = Value * 10 + digit(I);
    Value += digit(Count) >= 5;
    Out = Negative ? -Value : Value;
    return fitsPrecision(Value, Precision);
  }
};

} // namespace

bool detail::parseDecimalSlowly(StringRef Text, unsigned Precision, unsigned Scale, Int128 &Out) {
  Numeral Number;
  return Number.read(Text) && Number.round(Precision, Scale, Out);
}

std::optional<Decimal> parseDecimal(StringRef Text) {
  Numeral Number;
  if (!Number.read(Text))
    return std::nullopt;
  int64_t WholeDigits = Number.size() == 0 ? 0 : std::max<int64_t>(Number.Point, 0);
  int64_t Room = std::max<int64_t>(Type::MaxPrecision - WholeDigits, 0);
  Decimal Result = {0, unsigned(std::clamp<int64_t>(Number.size() - Number.Point, 0, Room))};
  if (!Number.round(Type::MaxPrecision, Result.Scale, Result.Unscaled))
    return std::nullopt;
  return Result;
}

template <typename T> static bool parseFloating(StringRef Text, double &Out) {
  T Value = 0;
  auto ReadsAll = [&] {
    constexpr auto Format = fast_float::chars_format::general | fast_float::chars_format::no_infnan;
    auto [End, Problem] = fast_float::from_chars(Text.begin(), Text.end(), Value, Format);
    return End == Text.end() && Problem != std::errc::invalid_argument;
  };
  if (ReadsAll()) [[likely]] {
    Out = Value;
    return true;
  }

  Text = trimBlanks(Text);
  bool Negative = consumeSign(Text);
  if (Text == "NaN") {
    Out = std::numeric_limits<double>::quiet_NaN();
    return true;
  }
  if (Text == "Infinity") {
    Value = std::numeric_limits<T>::infinity();
  } else {
    if (!Text.empty() && StringRef("dDfF").contains(Text.back()))
      Text = Text.drop_back();
    bool Hex = Text.consume_front_insensitive("0x");
    if (Text.empty() || !(llvm::isHexDigit(Text[0]) || Text[0] == '.'))
      return false;
    if (Hex ? !Text.contains_insensitive('p') ||
                  std::from_chars(Text.begin(), Text.end(), Value, std::chars_format::hex).ptr !=
                      Text.end()
            : !ReadsAll())
      return false;
  }
  Out = Negative ? -Value : Value;
  return true;
}

bool parseDouble(StringRef Text, double &Out) { return parseFloating<double>(Text, Out); }
bool parseFloat(StringRef Text, double &Out) { return parseFloating<float>(Text, Out); }

bool parseBoolean(StringRef Text, bool &Out) {
  Out = Text.equals_insensitive("true");
  return Out || Text.equals_insensitive("false");
}

size_t countCharacters(StringRef Text) {
  return Text.size() - llvm::count_if(Text, isContinuationByte);
}

StringRef fitText(StringRef Text, const Type *Ty) {
  if (!Ty->is(TypeKind::Varchar) && !Ty->is(TypeKind::Char))
    return Text;
  if (Text.size() > Ty->length()) {
    size_t End = 0;
    for (size_t Seen = 0; End < Text.size(); ++End)
      if (!isContinuationByte(Text[End]) && Seen++ == Ty->length())
        break;
    Text = Text.take_front(End);
  }
  return Ty->is(TypeKind::Char) ? Text.rtrim(' ') : Text;
}

template <typename T, typename... Extras>
static bool appendWith(Vector &Out, StringRef Text, bool Parse(StringRef, T &, Extras...),
                       Extras... Given) {
  T Value;
  if (!Parse(Text, Value, Given...))
    return false;
  Out.append<T>(Value);
  return true;
}

static bool appendIfValid(Vector &Out, StringRef Text, Conventions Rules) {
  const Type *Ty = Out.type();
  switch (Ty->kind()) {
  case TypeKind::Boolean:
    return appendWith(Out, Text, parseBoolean);
  case TypeKind::TinyInt:
  case TypeKind::SmallInt:
  case TypeKind::Int:
  case TypeKind::BigInt:
    if (int64_t Value; parseInteger(Text, integerBits(Ty), Value)) {
      Out.append<int64_t>(Value);
      return true;
    }
    return false;
  case TypeKind::Float:
    return appendWith(Out, Text, parseFloat);
  case TypeKind::Double:
    return appendWith(Out, Text, parseDouble);
  case TypeKind::Decimal:
    if (Int128 Value; parseDecimal(Text, Ty->precision(), Ty->scale(), Value)) {
      Out.appendDecimal(Value);
      return true;
    }
    return false;
  case TypeKind::String:
  case TypeKind::Binary:
    Out.append<StringRef>(Text);
    return true;
  case TypeKind::Varchar:
  case TypeKind::Char: {
    std::string Buffer;
    Out.append<StringRef>(fitText(wellFormed(Text, Buffer), Ty));
    return true;
  }
  case TypeKind::Date:
    return appendWith(Out, Text, parseDate, Rules);
  case TypeKind::Timestamp:
    return appendWith(Out, Text, parseTimestamp, Rules);
  case TypeKind::TimestampTZ:
    return appendWith(Out, Text, parseTimestampTZ, Rules);
  case TypeKind::IntervalYearMonth:
    return appendWith(Out, Text, parseIntervalYearMonth);
  case TypeKind::IntervalDayTime:
    return appendWith(Out, Text, parseIntervalDayTime);
  default:
    return false;
  }
}

bool appendParsed(Vector &Out, StringRef Text, Conventions Rules) {
  if (appendIfValid(Out, Text, Rules))
    return true;
  Out.appendNull();
  return false;
}

} // namespace hivec
