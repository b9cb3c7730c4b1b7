#include "Java/Patterns/FormatSpecifier.h"

#include "Basic/Error.h"
#include "Java/Character.h"
#include "Java/Patterns/DatePattern.h"
#include "Java/Patterns/Digits.h"
#include "Java/Utf8.h"

#include <llvm/ADT/StringExtras.h>

#include <cmath>

namespace hivec {

static std::optional<FormatSpecifier::Category> categoryOf(char Conversion) {
  using enum FormatSpecifier::Category;
  static constexpr std::pair<FormatSpecifier::Category, StringRef> Conversions[] = {
      {Fixed, "%n"},     {Truth, "bB"},     {Hash, "hH"},          {Text, "sS"},
      {Character, "cC"}, {Integer, "doxX"}, {Floating, "eEfgGaA"}, {Time, "tT"}};
  for (auto [Category, Letters] : Conversions)
    if (Letters.contains(Conversion))
      return Category;
  return std::nullopt;
}

FormatSpecifier::FormatSpecifier(StringRef &Rest) : Written(Rest) {
  Rest = Rest.drop_front();
  if (StringRef After = Rest; !After.consumeInteger(10, Index) && After.consume_front("$"))
    Rest = After;
  else
    Index = 0;
  Flags = Rest.take_while([](char C) { return StringRef("-#+ 0,(<").contains(C); });
  Rest = Rest.drop_front(Flags.size());
  Rest.consumeInteger(10, Width);
  bool Malformed = Rest.consume_front(".") && Rest.consumeInteger(10, Precision.emplace());
  StringRef Letters = Rest.take_front(Rest.starts_with_insensitive("t") ? 2 : 1);
  Rest = Rest.drop_front(Letters.size());
  Written = Written.drop_back(Rest.size());
  std::optional<Category> Known = Letters.empty() ? std::nullopt : categoryOf(Letters[0]);
  if (Malformed || !Known)
    refuse("is no conversion");
  Takes = *Known;
  Conversion = llvm::toLower(Letters[0]);
  InUpperCase = llvm::isUpper(Letters[0]);
  TimeField = Letters.size() > 1 ? Letters[1] : 0;
  if (((has('-') || has('0')) && Width == 0) || (has('-') && has('0')) || (has('+') && has(' ')))
    refuse("has flags that lack a width, or exclude each other");
  if (Precision &&
      llvm::is_contained({Category::Fixed, Category::Character, Category::Integer, Category::Time},
                         Takes))
    refuse("takes no precision");
  if (std::max(Width, Precision.value_or(0)) > INT32_MAX)
    refuse("is too wide");
}

void FormatSpecifier::refuse(StringRef Why) const {
  fail(ErrorMsg::FUNCTION_FAILED, "'{}' in a format {}", Written, Why);
}

void FormatSpecifier::print(std::string &Out, std::string Text) const {
  if (InUpperCase)
    toUpperCase(std::string(Text), Text);
  std::string Padding(Width - std::min(Width, countUnits(Text)), ' ');
  Out += has('-') ? Text + Padding : Padding + Text;
}

void FormatSpecifier::allowFlags(StringRef Allowed) const {
  for (char Flag : Flags)
    if (Flag != '-' && Flag != '<' && !Allowed.contains(Flag))
      refuse(fmt::format("cannot have the flag '{}'", Flag));
}

std::string FormatSpecifier::truncated(StringRef Text) const {
  std::string Buffer;
  return sliceUnits(Text, 0, Precision.value_or(SIZE_MAX), Buffer).str();
}

std::string FormatSpecifier::null() const {
  return truncated(Takes == Category::Truth ? "false" : "null");
}

std::string FormatSpecifier::general(StringRef Spelling) const {
  allowFlags("");
  return truncated(Spelling);
}

/// Zeros go between the sign and the digits.
std::string FormatSpecifier::signedNumber(bool Negative, StringRef Radix, StringRef Digits,
                                          bool Padded) const {
  StringRef Sign = Negative ? (has('(') ? "(" : "-") : has('+') ? "+" : has(' ') ? " " : "";
  StringRef End = Sign == "(" ? ")" : "";
  size_t Size = Sign.size() + Radix.size() + Digits.size() + End.size();
  size_t Zeros = Padded && has('0') ? Width - std::min(Width, Size) : 0;
  return (Sign + Radix + std::string(Zeros, '0') + Digits + End).str();
}

std::string FormatSpecifier::character(int64_t CodePoint) const {
  allowFlags("");
  if (uint64_t(CodePoint) > 0x10FFFF)
    refuse(fmt::format("got {}, which is no character", CodePoint));
  std::string Text;
  appendCodePoint(Text, char32_t(CodePoint));
  return Text;
}

std::string FormatSpecifier::integer(int64_t Value, unsigned Bits) const {
  if (Conversion == 'd') {
    allowFlags("+ 0,(");
    std::string Digits = DecimalDigits::of({Value, 0}).whole(1);
    return signedNumber(Value < 0, "", groupDigits(Digits, has(',') ? 3 : 0), true);
  }
  allowFlags("#0");
  uint64_t Unsigned = uint64_t(Value) << (64 - Bits) >> (64 - Bits);
  if (Conversion == 'o')
    return signedNumber(false, has('#') ? "0" : "", fmt::format("{:o}", Unsigned), true);
  return signedNumber(false, has('#') ? "0x" : "", fmt::format("{:x}", Unsigned), true);
}

std::string FormatSpecifier::hexadecimal(double Magnitude) const {
  if (Magnitude == 0)
    return "0." + std::string(std::max<size_t>(Precision.value_or(1), 1), '0') + "p0";
  std::string Text = Precision ? fmt::format("{:.{}a}", Magnitude, std::max<size_t>(*Precision, 1))
                               : fmt::format("{:a}", Magnitude);
  auto [Mantissa, Exponent] = StringRef(Text).drop_front(2).split('p');
  return (Mantissa + (Mantissa.contains('.') ? "p" : ".0p") + Exponent.ltrim('+')).str();
}

/// Unlike C, Java rounds the shortest decimal digits of a double and not its exact value, and
/// rounds them half up. %g chooses its notation by the exponent that the rounded number has.
std::string FormatSpecifier::floating(double Value) const {
  allowFlags(Conversion == 'f'   ? "#+ 0,("
             : Conversion == 'e' ? "#+ 0("
             : Conversion == 'g' ? "+ 0,("
                                 : "#+ 0");
  if (std::isnan(Value))
    return "NaN";
  if (std::isinf(Value))
    return signedNumber(Value < 0, "", "Infinity", false);
  if (Conversion == 'a')
    return signedNumber(std::signbit(Value), "0x", hexadecimal(std::abs(Value)), true);

  DecimalDigits Number = DecimalDigits::shortest(Value);
  auto Places = int64_t(Precision.value_or(6));
  if (Conversion == 'g')
    Places = std::max<int64_t>(Places, 1) - 1;
  Number.round(Places + (Conversion == 'f' ? Number.Point : 1), Rounding::HalfUp);
  int64_t Exponent = Number.Point - 1;
  bool Scientific =
      Conversion == 'e' || (Conversion == 'g' && (Exponent < -4 || Exponent > Places));
  if (Scientific)
    Number.Point = 1;
  else if (Conversion == 'g')
    Places -= Exponent;
  std::string Text = groupDigits(Number.whole(1), has(',') ? 3 : 0);
  if (Places > 0 || has('#'))
    Text += "." + Number.fraction(Places);
  if (Scientific)
    Text += fmt::format("e{:+03}", Exponent);
  return signedNumber(Number.Negative, "", Text, true);
}

std::string FormatSpecifier::time(Int128 Timestamp, Conventions Rules) const {
  static constexpr std::pair<char, StringRef> Patterns[] = {{'H', "HH"},
                                                            {'I', "hh"},
                                                            {'k', "H"},
                                                            {'l', "h"},
                                                            {'M', "mm"},
                                                            {'S', "ss"},
                                                            {'L', "SSS"},
                                                            {'N', "SSS000000"},
                                                            {'p', "a"},
                                                            {'z', "Z"},
                                                            {'Z', "z"},
                                                            {'B', "MMMM"},
                                                            {'b', "MMM"},
                                                            {'h', "MMM"},
                                                            {'A', "EEEE"},
                                                            {'a', "EEE"},
                                                            {'Y', "yyyy"},
                                                            {'C', "yyyy"},
                                                            {'y', "yy"},
                                                            {'j', "DDD"},
                                                            {'m', "MM"},
                                                            {'d', "dd"},
                                                            {'e', "d"},
                                                            {'R', "HH:mm"},
                                                            {'T', "HH:mm:ss"},
                                                            {'r', "hh:mm:ss a"},
                                                            {'D', "MM/dd/yy"},
                                                            {'F', "yyyy-MM-dd"},
                                                            {'c', "EEE MMM dd HH:mm:ss z yyyy"}};
  allowFlags("");
  if (TimeField == 's' || TimeField == 'Q')
    return fmt::format("{}", floorDiv(Timestamp, NanosPerMilli) / (TimeField == 's' ? 1000 : 1));
  for (auto [Field, Spelling] : Patterns) {
    std::optional<DatePattern> Pattern =
        Field == TimeField ? DatePattern::compile(Spelling) : std::nullopt;
    if (!Pattern)
      continue;
    std::string Text;
    Pattern->format(Text, Timestamp, Rules.zone(), Rules.calendar());
    return Field == 'p' ? StringRef(Text).lower() : Field == 'C' ? Text.substr(0, 2) : Text;
  }
  refuse("names no part of a time");
}

} // namespace hivec
