#include "Functions/Support/Printf.h"

#include "Basic/Error.h"
#include "Functions/Support/JavaMethods.h"
#include "Java/Character.h"
#include "Java/DatePattern.h"
#include "Java/Digits.h"
#include "Java/Utf8.h"
#include "Vector/Compare.h"
#include "Vector/Text.h"

#include <llvm/ADT/StringExtras.h>

#include <cmath>

namespace hivec {
namespace {

/// One %[index$][flags][width][.precision]conversion.
class Specifier {
public:
  /// Reads it from Rest, which starts at the percent sign.
  Specifier(StringRef &Rest, Conventions Rules) : Rules(Rules), Written(Rest) {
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
    if (Malformed || Letters.empty() || !StringRef("bBhHsScCdoxXeEfgGaAtT%n").contains(Letters[0]))
      refuse("is no conversion");
    Conversion = llvm::toLower(Letters[0]);
    InUpperCase = llvm::isUpper(Letters[0]);
    TimeField = Letters.size() > 1 ? Letters[1] : 0;
    if (((has('-') || has('0')) && Width == 0) || (has('-') && has('0')) || (has('+') && has(' ')))
      refuse("has flags that lack a width, or exclude each other");
    if (Precision && StringRef("cdoxt%n").contains(Conversion))
      refuse("takes no precision");
    if (std::max(Width, Precision.value_or(0)) > INT32_MAX)
      refuse("is too wide");
  }

  bool takesValue() const { return Conversion != '%' && Conversion != 'n'; }
  bool has(char Flag) const { return Flags.contains(Flag); }
  /// Counting from 1; 0 when it names none.
  size_t index() const { return Index; }

  [[noreturn]] void refuse(StringRef Why) const {
    fail(ErrorMsg::FUNCTION_FAILED, "'{}' in a format {}", Written, Why);
  }

  void print(std::string &Out, const Vector *Value, size_t Row) const {
    std::string Text = !Value ? (Conversion == 'n' ? "\n" : "%") : spell(*Value, Row);
    if (InUpperCase)
      toUpperCase(std::string(Text), Text);
    std::string Padding(Width - std::min(Width, countUnits(Text)), ' ');
    Out += has('-') ? Text + Padding : Padding + Text;
  }

private:
  void require(bool Fits, const Type *Ty) const {
    if (!Fits)
      refuse("cannot take a value of type " + Ty->name());
  }

  void allowFlags(StringRef Allowed) const {
    for (char Flag : Flags)
      if (Flag != '-' && Flag != '<' && !Allowed.contains(Flag))
        refuse(fmt::format("cannot have the flag '{}'", Flag));
  }

  std::string spell(const Vector &Value, size_t Row) const {
    const Type *Ty = Value.type();
    if (Value.isNull(Row) || StringRef("bhs").contains(Conversion)) {
      if (!Value.isNull(Row))
        allowFlags("");
      std::string Buffer;
      return sliceUnits(general(Value, Row), 0, Precision.value_or(SIZE_MAX), Buffer).str();
    }
    if (Conversion == 't') {
      require(Ty->isTimestamp() || Ty->is(TypeKind::BigInt), Ty);
      return time(Ty->isTimestamp() ? Value.get<Int128>(Row)
                                    : Int128(Value.get<int64_t>(Row)) * NanosPerMilli);
    }
    if (StringRef("cdox").contains(Conversion)) {
      require(Ty->isIntegral() && (Conversion != 'c' || !Ty->is(TypeKind::BigInt)), Ty);
      return integer(Value.get<int64_t>(Row), integerBits(Ty));
    }
    require(Ty->isFloating(), Ty);
    return floating(Value.get<double>(Row));
  }

  std::string general(const Vector &Value, size_t Row) const {
    const Type *Ty = Value.type();
    if (Conversion == 'b')
      return !Value.isNull(Row) && (!Ty->is(TypeKind::Boolean) || Value.get<bool>(Row)) ? "true"
                                                                                        : "false";
    if (Value.isNull(Row))
      return "null";
    if (Conversion == 'h')
      return fmt::format("{:x}", uint32_t(!Ty->is(TypeKind::Boolean) ? javaHashCode(Value, Row)
                                          : Value.get<bool>(Row)     ? 1231
                                                                     : 1237));
    if (Ty->is(TypeKind::Binary)) {
      std::string Text;
      for (uint8_t Byte : Value.get<StringRef>(Row))
        Text += fmt::format("{}{:02x}", Text.empty() ? "" : " ", Byte);
      return Text;
    }
    return javaToString(Value, Row, Rules);
  }

  /// Zeros go between the sign and the digits.
  std::string signedNumber(bool Negative, StringRef Radix, StringRef Digits, bool Padded) const {
    StringRef Sign = Negative ? (has('(') ? "(" : "-") : has('+') ? "+" : has(' ') ? " " : "";
    StringRef End = Sign == "(" ? ")" : "";
    size_t Size = Sign.size() + Radix.size() + Digits.size() + End.size();
    size_t Zeros = Padded && has('0') ? Width - std::min(Width, Size) : 0;
    return (Sign + Radix + std::string(Zeros, '0') + Digits + End).str();
  }

  std::string integer(int64_t Value, unsigned Bits) const {
    if (Conversion == 'c') {
      allowFlags("");
      if (uint64_t(Value) > 0x10FFFF)
        refuse(fmt::format("got {}, which is no character", Value));
      std::string Text;
      appendCodePoint(Text, char32_t(Value));
      return Text;
    }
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

  std::string hexadecimal(double Magnitude) const {
    if (Magnitude == 0)
      return "0." + std::string(std::max<size_t>(Precision.value_or(1), 1), '0') + "p0";
    std::string Text = Precision
                           ? fmt::format("{:.{}a}", Magnitude, std::max<size_t>(*Precision, 1))
                           : fmt::format("{:a}", Magnitude);
    auto [Mantissa, Exponent] = StringRef(Text).drop_front(2).split('p');
    return (Mantissa + (Mantissa.contains('.') ? "p" : ".0p") + Exponent.ltrim('+')).str();
  }

  std::string floating(double Value) const {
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

  std::string time(Int128 Timestamp) const {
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
      Pattern->format(Text, Timestamp, Rules);
      return Field == 'p' ? StringRef(Text).lower() : Field == 'C' ? Text.substr(0, 2) : Text;
    }
    refuse("names no part of a time");
  }

  Conventions Rules;
  StringRef Written, Flags;
  size_t Index = 0, Width = 0;
  std::optional<size_t> Precision;
  char Conversion = 0, TimeField = 0;
  bool InUpperCase = false;
};

} // namespace

std::string javaPrintf(StringRef Format, ArrayRef<VectorPtr> Args, size_t Row, Conventions Rules) {
  std::string Out;
  size_t Taken = 0, Last = 0;
  while (true) {
    StringRef Plain = Format.substr(0, Format.find('%'));
    Out += Plain;
    Format = Format.drop_front(Plain.size());
    if (Format.empty())
      return Out;
    Specifier Next(Format, Rules);
    if (!Next.takesValue()) {
      Next.print(Out, nullptr, Row);
      continue;
    }
    if (!Next.has('<'))
      Last = Next.index() ? Next.index() : ++Taken;
    if (Last - 1 >= Args.size())
      Next.refuse("has no argument");
    Next.print(Out, Args[Last - 1].get(), Row);
  }
}

} // namespace hivec
