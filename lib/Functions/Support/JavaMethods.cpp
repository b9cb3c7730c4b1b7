#include "Functions/Support/JavaMethods.h"

#include "Basic/Error.h"
#include "Functions/Support/Digest.h"
#include "Java/Character.h"
#include "Java/Charsets/Charset.h"
#include "Java/Regex.h"
#include "Java/Utf8.h"
#include "Java/Uuid.h"
#include "Vector/Cast.h"
#include "Vector/Compare.h"
#include "Vector/Text.h"

#include <llvm/ADT/StringExtras.h>

#include <bit>
#include <charconv>
#include <chrono>
#include <cmath>
#include <random>

namespace hivec {
namespace {

using Args = const JavaArguments &;

JavaValue itself(Args Arguments) { return Arguments.Values[0]; }

JavaValue toString(Args Arguments) {
  return javaToString(*Arguments.Values[0], Arguments.Row, Arguments.Rules);
}

/// Unlike CAST, these wrap a decimal that is too large.
JavaValue wholePart(Args Arguments) {
  const Type *Ty = Arguments.Values[0]->type();
  if (!Ty->is(TypeKind::Decimal))
    return Arguments.Values[0];
  return int64_t(Arguments.Values[0]->getDecimal(Arguments.Row) / PowersOfTen[Ty->scale()]);
}

template <double (*Compute)(double)> JavaValue real(Args Arguments) {
  return Compute(Arguments.real(0));
}
template <double (*Compute)(double, double)> JavaValue realOfTwo(Args Arguments) {
  return Compute(Arguments.real(0), Arguments.real(1));
}

int order(Args Arguments) {
  return compareCells(*Arguments.Values[0], Arguments.Row, *Arguments.Values[1], Arguments.Row);
}

JavaValue absolute(Args Arguments) {
  if (Arguments.Values[0]->type()->isFloating())
    return std::abs(Arguments.real(0));
  return Arguments.integer(0) < 0 ? int64_t(-uint64_t(Arguments.integer(0))) : Arguments.integer(0);
}

int64_t divisor(Args Arguments) {
  if (Arguments.integer(1) == 0)
    fail(ErrorMsg::FUNCTION_FAILED, "a Java method divides by zero");
  return Arguments.integer(1);
}

int64_t flooredQuotient(Args Arguments) {
  int Sign = divisor(Arguments) < 0 ? -1 : 1;
  return int64_t(divideRounded(Int128(Arguments.integer(0)) * Sign,
                               Int128(divisor(Arguments)) * Sign, Rounding::Floor));
}

bool isRadix(int64_t Radix) { return Radix >= 2 && Radix <= 36; }

template <typename T> JavaValue parseWhole(Args Arguments) {
  StringRef Text = Arguments.text(0);
  int64_t Radix = Arguments.size() > 1 ? Arguments.integer(1) : 10;
  T Value = 0;
  if (!Text.starts_with("+-"))
    Text.consume_front("+");
  if (!isRadix(Radix) || std::from_chars(Text.begin(), Text.end(), Value, int(Radix)) !=
                             std::from_chars_result{Text.end(), std::errc()})
    fail(ErrorMsg::FUNCTION_FAILED, "'{}' is no {}-bit integer in base {}", Arguments.text(0),
         8 * sizeof(T), Radix);
  return int64_t(Value);
}

JavaValue parseReal(Args Arguments) {
  double Value = 0;
  if (!parseDouble(Arguments.text(0), Value))
    fail(ErrorMsg::FUNCTION_FAILED, "'{}' is no number", Arguments.text(0));
  return Value;
}

template <typename T> std::string inBase(T Value, int64_t Radix) {
  char Digits[65];
  return {Digits,
          std::to_chars(Digits, std::end(Digits), Value, isRadix(Radix) ? int(Radix) : 10).ptr};
}

uint64_t unsignedOf(Args Arguments) {
  return Arguments.Values[0]->type()->is(TypeKind::Int) ? uint32_t(Arguments.integer(0))
                                                        : uint64_t(Arguments.integer(0));
}

constexpr auto Replace = JavaCharset::OnError::Replace;

JavaCharset charsetOf(Args Arguments) {
  return JavaCharset::named(Arguments.size() > 1 ? Arguments.text(1) : "UTF-8");
}

JavaValue encodeText(Args Arguments) {
  std::string Bytes;
  charsetOf(Arguments).encode(Arguments.text(0), Replace, Bytes);
  return Bytes;
}

/// Only the runs of other characters than these go through the character set.
JavaValue encodeUrl(Args Arguments) {
  auto IsKept = [](char C) { return llvm::isAlnum(C) || StringRef(".-*_ ").contains(C); };
  JavaCharset Set = charsetOf(Arguments);
  std::string Out;
  for (StringRef Rest = Arguments.text(0); !Rest.empty();) {
    StringRef Run = Rest.take_until(IsKept);
    std::string Bytes;
    Set.encode(Run, Replace, Bytes);
    for (uint8_t Byte : Bytes)
      Out += fmt::format("%{:02X}", Byte);
    if (Run.empty())
      Out += Rest[0] == ' ' ? '+' : Rest[0];
    Rest = Rest.drop_front(std::max<size_t>(Run.size(), 1));
  }
  return Out;
}

JavaValue decodeUrl(Args Arguments) {
  JavaCharset Set = charsetOf(Arguments);
  std::string Out;
  for (StringRef Rest = Arguments.text(0); !Rest.empty();) {
    std::string Bytes;
    for (uint8_t Byte = 0; Rest.consume_front("%"); Rest = Rest.drop_front(2)) {
      if (Rest.size() < 2 || !llvm::tryGetHexFromNibbles(Rest[0], Rest[1], Byte))
        fail(ErrorMsg::FUNCTION_FAILED, "'{}' has a % without two hexadecimal digits",
             Arguments.text(0));
      Bytes += char(Byte);
    }
    if (Bytes.empty()) {
      Out += Rest[0] == '+' ? ' ' : Rest[0];
      Rest = Rest.drop_front();
    } else {
      Set.decode(Bytes, Replace, Out);
    }
  }
  return Out;
}

int64_t lengthOf(StringRef Text) { return int64_t(countUnits(Text)); }

JavaValue substring(Args Arguments) {
  int64_t Length = lengthOf(Arguments.text(0));
  int64_t Begin = Arguments.integer(1), End = Arguments.size() > 2 ? Arguments.integer(2) : Length;
  if (Begin < 0 || Begin > End || End > Length)
    fail(ErrorMsg::FUNCTION_FAILED, "'{}' has no characters from {} to {}", Arguments.text(0),
         Begin, End);
  std::string Buffer;
  return sliceUnits(Arguments.text(0), Begin, End - Begin, Buffer).str();
}

std::u16string unitsOf(char32_t CodePoint) {
  if (CodePoint <= 0xFFFF)
    return {char16_t(CodePoint)};
  return {highSurrogate(CodePoint), lowSurrogate(CodePoint)};
}

template <bool Last> JavaValue indexOf(Args Arguments) {
  std::u16string Text = toUnits(Arguments.text(0));
  std::u16string Part = Arguments.Values[1]->type()->isText()
                            ? toUnits(Arguments.text(1))
                            : unitsOf(char32_t(Arguments.integer(1)));
  int64_t From = Arguments.size() > 2 ? Arguments.integer(2) : Last ? INT32_MAX : 0;
  if (Last)
    return From < 0 ? -1 : int64_t(Text.rfind(Part, From));
  return int64_t(Text.find(Part, std::clamp<int64_t>(From, 0, int64_t(Text.size()))));
}

JavaValue compareTexts(Args Arguments) {
  std::u16string X = toUnits(Arguments.text(0)), Y = toUnits(Arguments.text(1));
  auto [Left, Right] = std::ranges::mismatch(X, Y);
  return Left != X.end() && Right != Y.end() ? int64_t(*Left) - *Right
                                             : int64_t(X.size()) - int64_t(Y.size());
}

JavaValue hashCode(Args Arguments) {
  if (!Arguments.Values[0]->type()->isText())
    return int64_t(javaHashCode(*Arguments.Values[0], Arguments.Row));
  return int64_t(hashOfString(Arguments.text(0)));
}

JavaValue equalsIgnoringCase(Args Arguments) {
  return std::ranges::equal(toUnits(Arguments.text(0)), toUnits(Arguments.text(1)), {}, foldCase,
                            foldCase);
}

template <void (*Convert)(StringRef, std::string &)> std::string inCase(StringRef Text) {
  std::string Out;
  Convert(Text, Out);
  return Out;
}

template <size_t Most> JavaValue replaceMatches(Args Arguments) {
  std::string Out;
  Regex(Arguments.text(1)).replace(Arguments.text(0), Arguments.text(2), Out, Most);
  return Out;
}

JavaValue trim(Args Arguments) {
  std::string Blanks;
  for (char C = 0; C <= ' '; ++C)
    Blanks += C;
  return Arguments.text(0).trim(Blanks).str();
}

template <typename Clock, typename Unit> JavaValue now(Args) {
  return int64_t(std::chrono::duration_cast<Unit>(Clock::now().time_since_epoch()).count());
}

WallTime timeOf(Args Arguments) { return Arguments.Rules.localTime(Arguments.instant(0)); }
CivilDate dateOf(Args Arguments) { return Arguments.Rules.civil(timeOf(Arguments).Days); }
int64_t daysFromSunday(Args Arguments) { return weekdayOf(timeOf(Arguments).Days + 1); }

template <int64_t Unit> JavaValue sinceEpoch(Args Arguments) {
  return int64_t(floorDiv(Arguments.instant(0), Unit));
}

constexpr auto Sql = JavaMethod::OfSqlTimestamp, Hives = JavaMethod::OfHivesTimestamp;

// A method whose logic is one expression.
#define GIVES(Expression) []([[maybe_unused]] Args Arguments) -> JavaValue { return Expression; }

constexpr StringRef MathClass = "java.lang.Math", IntegerClass = "java.lang.Integer",
                    LongClass = "java.lang.Long", DoubleClass = "java.lang.Double",
                    DigestsClass = "org.apache.commons.codec.digest.DigestUtils";

namespace jdk {
using enum JavaType;

// Each overload is {{parameters}, result}.
// clang-format off
constexpr JavaMethod Methods[] = {
    {MathClass, {"abs"}, {{{Int}, Int}, {{Long}, Long}, {{Float}, Float}, {{Double}, Double}},
     absolute},
    {MathClass, {"max"},
     {{{Int, Int}, Int}, {{Long, Long}, Long}, {{Float, Float}, Float}, {{Double, Double}, Double}},
     GIVES(Arguments.Values[order(Arguments) < 0])},
    {MathClass, {"min"},
     {{{Int, Int}, Int}, {{Long, Long}, Long}, {{Float, Float}, Float}, {{Double, Double}, Double}},
     GIVES(Arguments.Values[order(Arguments) > 0])},
    {MathClass, {"floorDiv"}, {{{Int, Int}, Int}, {{Long, Long}, Long}}, GIVES(flooredQuotient(Arguments))},
    {MathClass, {"floorMod"}, {{{Int, Int}, Int}, {{Long, Long}, Long}},
     GIVES(int64_t(Arguments.integer(0) - Int128(flooredQuotient(Arguments)) * divisor(Arguments)))},
    {MathClass, {"round"}, {{{Float}, Int}, {{Double}, Long}},
     GIVES(std::floor(Arguments.real(0)) + (Arguments.real(0) - std::floor(Arguments.real(0)) >= 0.5))},
    {MathClass, {"signum"}, {{{Float}, Float}, {{Double}, Double}},
     GIVES(Arguments.real(0) > 0 ? 1 : Arguments.real(0) < 0 ? -1 : Arguments.real(0))},
    {MathClass, {"floor"}, {{{Double}, Double}}, real<std::floor>},
    {MathClass, {"ceil"}, {{{Double}, Double}}, real<std::ceil>},
    {MathClass, {"rint"}, {{{Double}, Double}}, real<std::rint>},
    {MathClass, {"sqrt"}, {{{Double}, Double}}, real<std::sqrt>},
    {MathClass, {"exp"}, {{{Double}, Double}}, real<std::exp>},
    {MathClass, {"expm1"}, {{{Double}, Double}}, real<std::expm1>},
    {MathClass, {"log"}, {{{Double}, Double}}, real<std::log>},
    {MathClass, {"log10"}, {{{Double}, Double}}, real<std::log10>},
    {MathClass, {"log1p"}, {{{Double}, Double}}, real<std::log1p>},
    {MathClass, {"sin"}, {{{Double}, Double}}, real<std::sin>},
    {MathClass, {"cos"}, {{{Double}, Double}}, real<std::cos>},
    {MathClass, {"tan"}, {{{Double}, Double}}, real<std::tan>},
    {MathClass, {"asin"}, {{{Double}, Double}}, real<std::asin>},
    {MathClass, {"acos"}, {{{Double}, Double}}, real<std::acos>},
    {MathClass, {"atan"}, {{{Double}, Double}}, real<std::atan>},
    {MathClass, {"sinh"}, {{{Double}, Double}}, real<std::sinh>},
    {MathClass, {"cosh"}, {{{Double}, Double}}, real<std::cosh>},
    {MathClass, {"tanh"}, {{{Double}, Double}}, real<std::tanh>},
    {MathClass, {"atan2"}, {{{Double, Double}, Double}}, realOfTwo<std::atan2>},
    {MathClass, {"hypot"}, {{{Double, Double}, Double}}, realOfTwo<std::hypot>},
    {MathClass, {"pow"}, {{{Double, Double}, Double}}, realOfTwo<std::pow>},
    {MathClass, {"random"}, {{{}, Double}}, GIVES(std::random_device()() * 0x1p-32)},

    {IntegerClass, {"valueOf", "parseInt"}, {{{String}, Int}, {{String, Int}, Int}},
     parseWhole<int32_t>},
    {IntegerClass, {"valueOf", "toString"}, {{{Int}, String}}, toString},
    {IntegerClass, {"toString"}, {{{Int, Int}, String}}, GIVES(inBase(Arguments.integer(0), Arguments.integer(1)))},
    {IntegerClass, {"toHexString"}, {{{Int}, String}}, GIVES(inBase(unsignedOf(Arguments), 16))},
    {IntegerClass, {"toOctalString"}, {{{Int}, String}}, GIVES(inBase(unsignedOf(Arguments), 8))},
    {IntegerClass, {"toBinaryString"}, {{{Int}, String}}, GIVES(inBase(unsignedOf(Arguments), 2))},
    {IntegerClass, {"bitCount"}, {{{Int}, Int}}, GIVES(std::popcount(unsignedOf(Arguments)))},
    {IntegerClass, {"compare"}, {{{Int, Int}, Int}}, GIVES(order(Arguments))},
    {LongClass, {"valueOf", "parseLong"}, {{{String}, Long}, {{String, Int}, Long}},
     parseWhole<int64_t>},
    {LongClass, {"valueOf", "toString"}, {{{Long}, String}}, toString},
    {LongClass, {"toString"}, {{{Long, Int}, String}}, GIVES(inBase(Arguments.integer(0), Arguments.integer(1)))},
    {LongClass, {"toHexString"}, {{{Long}, String}}, GIVES(inBase(unsignedOf(Arguments), 16))},
    {LongClass, {"toOctalString"}, {{{Long}, String}}, GIVES(inBase(unsignedOf(Arguments), 8))},
    {LongClass, {"toBinaryString"}, {{{Long}, String}}, GIVES(inBase(unsignedOf(Arguments), 2))},
    {LongClass, {"bitCount"}, {{{Long}, Int}}, GIVES(std::popcount(unsignedOf(Arguments)))},
    {LongClass, {"compare"}, {{{Long, Long}, Int}}, GIVES(order(Arguments))},
    {DoubleClass, {"valueOf", "parseDouble"}, {{{String}, Double}}, parseReal},
    {DoubleClass, {"valueOf", "toString"}, {{{Double}, String}}, toString},
    {DoubleClass, {"isNaN"}, {{{Double}, Boolean}}, GIVES(std::isnan(Arguments.real(0)))},
    {DoubleClass, {"isInfinite"}, {{{Double}, Boolean}}, GIVES(std::isinf(Arguments.real(0)))},
    {"java.lang.Boolean", {"valueOf", "parseBoolean"}, {{{String}, Boolean}},
     GIVES(Arguments.text(0).equals_insensitive("true"))},
    {"java.lang.String", {"valueOf"}, {{{AnyValue}, String}}, toString},
    {"java.lang.System", {"currentTimeMillis"}, {{{}, Long}},
     now<std::chrono::system_clock, std::chrono::milliseconds>},
    {"java.lang.System", {"nanoTime"}, {{{}, Long}},
     now<std::chrono::steady_clock, std::chrono::nanoseconds>},
    {"java.net.URLEncoder", {"encode"}, {{{String}, String}, {{String, String}, String}},
     encodeUrl},
    {"java.net.URLDecoder", {"decode"}, {{{String}, String}, {{String, String}, String}},
     decodeUrl},
    {"java.util.UUID", {"randomUUID"}, {{{}, String}}, GIVES(randomUuid())},
    {DigestsClass, {"md5Hex"}, {{{String}, String}, {{Bytes}, String}},
     GIVES(hexDigest("MD5", Arguments.text(0)))},
    {DigestsClass, {"shaHex", "sha1Hex"}, {{{String}, String}, {{Bytes}, String}},
     GIVES(hexDigest("SHA1", Arguments.text(0)))},
    {DigestsClass, {"sha256Hex"}, {{{String}, String}, {{Bytes}, String}},
     GIVES(hexDigest("SHA256", Arguments.text(0)))},
    {DigestsClass, {"sha384Hex"}, {{{String}, String}, {{Bytes}, String}},
     GIVES(hexDigest("SHA384", Arguments.text(0)))},
    {DigestsClass, {"sha512Hex"}, {{{String}, String}, {{Bytes}, String}},
     GIVES(hexDigest("SHA512", Arguments.text(0)))},

    {InstanceMethod, {"toString"}, {{{AnyValue}, String}}, toString},
    {InstanceMethod, {"equals"}, {{{AnyValue, AnyValue}, Boolean}},
     GIVES(Arguments.Values[0]->type() == Arguments.Values[1]->type() && order(Arguments) == 0)},
    {InstanceMethod, {"hashCode"}, {{{String}, Int}, {{AnyNumber}, Int}}, hashCode},
    {InstanceMethod, {"compareTo"},
     {{{Int, Int}, Int}, {{Long, Long}, Int}, {{Float, Float}, Int}, {{Double, Double}, Int},
      {{Timestamp, Timestamp}, Int}},
     GIVES(order(Arguments))},
    {InstanceMethod, {"booleanValue"}, {{{Boolean}, Boolean}}, itself},
    {InstanceMethod, {"byteValue"}, {{{AnyNumber}, Byte}}, wholePart},
    {InstanceMethod, {"shortValue"}, {{{AnyNumber}, Short}}, wholePart},
    {InstanceMethod, {"intValue"}, {{{AnyNumber}, Int}}, wholePart},
    {InstanceMethod, {"longValue"}, {{{AnyNumber}, Long}}, wholePart},
    {InstanceMethod, {"floatValue"}, {{{AnyNumber}, Float}}, itself},
    {InstanceMethod, {"doubleValue"}, {{{AnyNumber}, Double}}, itself},
    {InstanceMethod, {"isNaN"}, {{{Float}, Boolean}, {{Double}, Boolean}},
     GIVES(std::isnan(Arguments.real(0)))},
    {InstanceMethod, {"isInfinite"}, {{{Float}, Boolean}, {{Double}, Boolean}},
     GIVES(std::isinf(Arguments.real(0)))},

    {InstanceMethod, {"length"}, {{{String}, Int}}, GIVES(lengthOf(Arguments.text(0)))},
    {InstanceMethod, {"isEmpty"}, {{{String}, Boolean}}, GIVES(Arguments.text(0).empty())},
    {InstanceMethod, {"getBytes"}, {{{String}, Bytes}, {{String, String}, Bytes}}, encodeText},
    {InstanceMethod, {"concat"}, {{{String, String}, String}},
     GIVES((Arguments.text(0) + Arguments.text(1)).str())},
    {InstanceMethod, {"contains"}, {{{String, String}, Boolean}},
     GIVES(Arguments.text(0).contains(Arguments.text(1)))},
    {InstanceMethod, {"startsWith"}, {{{String, String}, Boolean}},
     GIVES(Arguments.text(0).starts_with(Arguments.text(1)))},
    {InstanceMethod, {"endsWith"}, {{{String, String}, Boolean}},
     GIVES(Arguments.text(0).ends_with(Arguments.text(1)))},
    {InstanceMethod, {"equalsIgnoreCase"}, {{{String, String}, Boolean}}, equalsIgnoringCase},
    {InstanceMethod, {"compareTo"}, {{{String, String}, Int}}, compareTexts},
    {InstanceMethod, {"indexOf"},
     {{{String, String}, Int}, {{String, Int}, Int}, {{String, String, Int}, Int},
      {{String, Int, Int}, Int}},
     indexOf<false>},
    {InstanceMethod, {"lastIndexOf"},
     {{{String, String}, Int}, {{String, Int}, Int}, {{String, String, Int}, Int},
      {{String, Int, Int}, Int}},
     indexOf<true>},
    {InstanceMethod, {"substring"}, {{{String, Int}, String}, {{String, Int, Int}, String}},
     substring},
    {InstanceMethod, {"toUpperCase"}, {{{String}, String}}, GIVES(inCase<toUpperCase>(Arguments.text(0)))},
    {InstanceMethod, {"toLowerCase"}, {{{String}, String}}, GIVES(inCase<toLowerCase>(Arguments.text(0)))},
    {InstanceMethod, {"trim"}, {{{String}, String}}, trim},
    {InstanceMethod, {"matches"}, {{{String, String}, Boolean}},
     GIVES(Regex(Arguments.text(1), {.MatchesWhole = true}).find(Arguments.text(0)))},
    {InstanceMethod, {"replaceAll"}, {{{String, String, String}, String}},
     replaceMatches<SIZE_MAX>},
    {InstanceMethod, {"replaceFirst"}, {{{String, String, String}, String}}, replaceMatches<1>},
    {InstanceMethod, {"replace"}, {{{String, String, String}, String}},
     [](Args Arguments) -> JavaValue {
       std::string Out;
       replaceAll(Arguments.text(0), Arguments.text(1), Arguments.text(2), Out);
       return Out;
     }},

    {InstanceMethod, {"getHours"}, {{{Timestamp}, Int}}, GIVES(timeOf(Arguments).hour())},
    {InstanceMethod, {"getMinutes"}, {{{Timestamp}, Int}}, GIVES(timeOf(Arguments).minute())},
    {InstanceMethod, {"getSeconds"}, {{{Timestamp}, Int}}, GIVES(timeOf(Arguments).second())},
    {InstanceMethod, {"getNanos"}, {{{Timestamp}, Int}}, GIVES(timeOf(Arguments).nanos())},

    {InstanceMethod, {"getYear"}, {{{Timestamp}, Int}}, GIVES(dateOf(Arguments).Year - 1900), Sql},
    {InstanceMethod, {"getMonth"}, {{{Timestamp}, Int}}, GIVES(dateOf(Arguments).Month - 1), Sql},
    {InstanceMethod, {"getDate"}, {{{Timestamp}, Int}}, GIVES(dateOf(Arguments).Day), Sql},
    {InstanceMethod, {"getDay"}, {{{Timestamp}, Int}}, GIVES(daysFromSunday(Arguments)), Sql},
    {InstanceMethod, {"getTime"}, {{{Timestamp}, Long}}, sinceEpoch<NanosPerMilli>, Sql},
    {InstanceMethod, {"before"}, {{{Timestamp, Timestamp}, Boolean}},
     GIVES(order(Arguments) < 0), Sql},
    {InstanceMethod, {"after"}, {{{Timestamp, Timestamp}, Boolean}},
     GIVES(order(Arguments) > 0), Sql},

    {InstanceMethod, {"getYear"}, {{{Timestamp}, Int}}, GIVES(dateOf(Arguments).Year), Hives},
    {InstanceMethod, {"getMonth"}, {{{Timestamp}, Int}}, GIVES(dateOf(Arguments).Month), Hives},
    {InstanceMethod, {"getDay"}, {{{Timestamp}, Int}}, GIVES(dateOf(Arguments).Day), Hives},
    {InstanceMethod, {"getDayOfWeek"}, {{{Timestamp}, Int}},
     GIVES(daysFromSunday(Arguments) + 1), Hives},
    {InstanceMethod, {"toEpochMilli"}, {{{Timestamp}, Long}}, sinceEpoch<NanosPerMilli>, Hives},
    {InstanceMethod, {"toEpochSecond"}, {{{Timestamp}, Long}}, sinceEpoch<NanosPerSecond>, Hives},
};
// clang-format on

} // namespace jdk

#undef GIVES

} // namespace

ArrayRef<JavaMethod> javaMethods() { return jdk::Methods; }

bool isUnbuiltJavaMethod(StringRef Name) {
  constexpr StringRef Names =
      "IEEEremainder addExact cbrt clockSequence codePointAt codePointBefore codePointCount "
      "compareToIgnoreCase compareUnsigned contentEquals copySign decrementExact divideUnsigned "
      "doubleToLongBits doubleToRawLongBits fromString getBoolean getExponent getInteger getLong "
      "getProperty getTimezoneOffset getenv highestOneBit incrementExact intern isFinite "
      "lineSeparator logicalAnd logicalOr logicalXor longBitsToDouble lowestOneBit md2Hex "
      "multiplyExact nameUUIDFromBytes negateExact nextAfter nextDown nextUp numberOfLeadingZeros "
      "numberOfTrailingZeros offsetByCodePoints parseUnsignedInt parseUnsignedLong regionMatches "
      "remainderUnsigned reverse reverseBytes rotateLeft rotateRight scalb subtractExact sum "
      "toDegrees toGMTString toIntExact toLocaleString toRadians toUnsignedLong toUnsignedString "
      "ulp";
  return llvm::is_contained(llvm::split(Names, ' '), Name);
}

std::string javaToString(const Vector &Values, size_t Row, Conventions Rules) {
  std::string Text;
  if (Values.type()->is(TypeKind::Decimal))
    printJson(Text, Values, Row, Rules); // Which does not pad it.
  else
    printCell(Text, Values, Row, Rules);
  return Values.type()->isTimestamp() && Rules.has(Feature::ReflectionSeesSqlTimestamp) &&
                 !StringRef(Text).contains('.')
             ? Text + ".0"
             : Text;
}

} // namespace hivec
