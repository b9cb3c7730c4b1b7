#include "Functions/Support/JavaMethods.h"

#include "Basic/Error.h"
#include "Functions/Support/Digest.h"
#include "Java/Character.h"
#include "Java/Charset.h"
#include "Java/Regex.h"
#include "Java/Utf8.h"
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

JavaValue itself(Args A) { return A.Values[0]; }

JavaValue toString(Args A) { return javaToString(*A.Values[0], A.Row, A.Rules); }

/// Unlike CAST, these wrap a decimal that is too large.
JavaValue wholePart(Args A) {
  const Type *Ty = A.Values[0]->type();
  if (!Ty->is(TypeKind::Decimal))
    return A.Values[0];
  return int64_t(A.Values[0]->getDecimal(A.Row) / PowersOfTen[Ty->scale()]);
}

template <double (*Compute)(double)> JavaValue real(Args A) { return Compute(A.real(0)); }
template <double (*Compute)(double, double)> JavaValue realOfTwo(Args A) {
  return Compute(A.real(0), A.real(1));
}

int order(Args A) { return compareCells(*A.Values[0], A.Row, *A.Values[1], A.Row); }

JavaValue absolute(Args A) {
  if (A.Values[0]->type()->isFloating())
    return std::abs(A.real(0));
  return A.integer(0) < 0 ? int64_t(-uint64_t(A.integer(0))) : A.integer(0);
}

int64_t divisor(Args A) {
  if (A.integer(1) == 0)
    fail(ErrorMsg::FUNCTION_FAILED, "a Java method divides by zero");
  return A.integer(1);
}

int64_t flooredQuotient(Args A) {
  int Sign = divisor(A) < 0 ? -1 : 1;
  return int64_t(
      divideRounded(Int128(A.integer(0)) * Sign, Int128(divisor(A)) * Sign, Rounding::Floor));
}

bool isRadix(int64_t Radix) { return Radix >= 2 && Radix <= 36; }

template <typename T> JavaValue parseWhole(Args A) {
  StringRef Text = A.text(0);
  int64_t Radix = A.size() > 1 ? A.integer(1) : 10;
  T Value = 0;
  if (!Text.starts_with("+-"))
    Text.consume_front("+");
  if (!isRadix(Radix) || std::from_chars(Text.begin(), Text.end(), Value, int(Radix)) !=
                             std::from_chars_result{Text.end(), std::errc()})
    fail(ErrorMsg::FUNCTION_FAILED, "'{}' is no {}-bit integer in base {}", A.text(0),
         8 * sizeof(T), Radix);
  return int64_t(Value);
}

JavaValue parseReal(Args A) {
  double Value = 0;
  if (!parseDouble(A.text(0), Value))
    fail(ErrorMsg::FUNCTION_FAILED, "'{}' is no number", A.text(0));
  return Value;
}

template <typename T> std::string inBase(T Value, int64_t Radix) {
  char Digits[65];
  return {Digits,
          std::to_chars(Digits, std::end(Digits), Value, isRadix(Radix) ? int(Radix) : 10).ptr};
}

uint64_t unsignedOf(Args A) {
  return A.Values[0]->type()->is(TypeKind::Int) ? uint32_t(A.integer(0)) : uint64_t(A.integer(0));
}

constexpr auto Replace = JavaCharset::OnError::Replace;

JavaCharset charsetOf(Args A) { return JavaCharset::named(A.size() > 1 ? A.text(1) : "UTF-8"); }

JavaValue encodeText(Args A) {
  std::string Bytes;
  charsetOf(A).encode(A.text(0), Replace, Bytes);
  return Bytes;
}

/// Only the runs of other characters than these go through the character set.
JavaValue encodeUrl(Args A) {
  auto IsKept = [](char C) { return llvm::isAlnum(C) || StringRef(".-*_ ").contains(C); };
  JavaCharset Set = charsetOf(A);
  std::string Out;
  for (StringRef Rest = A.text(0); !Rest.empty();) {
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

JavaValue decodeUrl(Args A) {
  JavaCharset Set = charsetOf(A);
  std::string Out;
  for (StringRef Rest = A.text(0); !Rest.empty();) {
    std::string Bytes;
    for (uint8_t Byte = 0; Rest.consume_front("%"); Rest = Rest.drop_front(2)) {
      if (Rest.size() < 2 || !llvm::tryGetHexFromNibbles(Rest[0], Rest[1], Byte))
        fail(ErrorMsg::FUNCTION_FAILED, "'{}' has a % without two hexadecimal digits", A.text(0));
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

JavaValue substring(Args A) {
  int64_t Length = lengthOf(A.text(0));
  int64_t Begin = A.integer(1), End = A.size() > 2 ? A.integer(2) : Length;
  if (Begin < 0 || Begin > End || End > Length)
    fail(ErrorMsg::FUNCTION_FAILED, "'{}' has no characters from {} to {}", A.text(0), Begin, End);
  std::string Buffer;
  return sliceUnits(A.text(0), Begin, End - Begin, Buffer).str();
}

std::u16string unitsOf(char32_t CodePoint) {
  if (CodePoint <= 0xFFFF)
    return {char16_t(CodePoint)};
  return {highSurrogate(CodePoint), lowSurrogate(CodePoint)};
}

template <bool Last> JavaValue indexOf(Args A) {
  std::u16string Text = toUnits(A.text(0));
  std::u16string Part =
      A.Values[1]->type()->isText() ? toUnits(A.text(1)) : unitsOf(char32_t(A.integer(1)));
  int64_t From = A.size() > 2 ? A.integer(2) : Last ? INT32_MAX : 0;
  if (Last)
    return From < 0 ? -1 : int64_t(Text.rfind(Part, From));
  return int64_t(Text.find(Part, std::clamp<int64_t>(From, 0, int64_t(Text.size()))));
}

JavaValue compareTexts(Args A) {
  std::u16string X = toUnits(A.text(0)), Y = toUnits(A.text(1));
  auto [Left, Right] = std::ranges::mismatch(X, Y);
  return Left != X.end() && Right != Y.end() ? int64_t(*Left) - *Right
                                             : int64_t(X.size()) - int64_t(Y.size());
}

JavaValue hashCode(Args A) {
  if (!A.Values[0]->type()->isText())
    return int64_t(javaHashCode(*A.Values[0], A.Row));
  return int64_t(hashOfString(A.text(0)));
}

JavaValue equalsIgnoringCase(Args A) {
  return std::ranges::equal(toUnits(A.text(0)), toUnits(A.text(1)), {}, foldCase, foldCase);
}

template <void (*Convert)(StringRef, std::string &)> std::string inCase(StringRef Text) {
  std::string Out;
  Convert(Text, Out);
  return Out;
}

template <size_t Most> JavaValue replaceMatches(Args A) {
  std::string Out;
  Regex(A.text(1)).replace(A.text(0), A.text(2), Out, Most);
  return Out;
}

JavaValue trim(Args A) {
  std::string Blanks;
  for (char C = 0; C <= ' '; ++C)
    Blanks += C;
  return A.text(0).trim(Blanks).str();
}

template <typename Clock, typename Unit> JavaValue now(Args) {
  return int64_t(std::chrono::duration_cast<Unit>(Clock::now().time_since_epoch()).count());
}

WallTime timeOf(Args A) { return A.Rules.localTime(A.instant(0)); }
CivilDate dateOf(Args A) { return civilFromDays(timeOf(A).Days); }

// A method whose logic is one expression.
#define GIVES(Expression) []([[maybe_unused]] Args A) -> JavaValue { return Expression; }

constexpr StringRef Math = "java.lang.Math", Integer = "java.lang.Integer", Long = "java.lang.Long",
                    Double = "java.lang.Double",
                    Digests = "org.apache.commons.codec.digest.DigestUtils";
constexpr StringRef OfEqualNumbers = "II:I JJ:J FF:F DD:D";

constexpr JavaMethod Methods[] = {
    {Math, "abs", "I:I J:J F:F D:D", absolute},
    {Math, "max", OfEqualNumbers, GIVES(A.Values[order(A) < 0])},
    {Math, "min", OfEqualNumbers, GIVES(A.Values[order(A) > 0])},
    {Math, "floorDiv", "II:I JJ:J", GIVES(flooredQuotient(A))},
    {Math, "floorMod", "II:I JJ:J", GIVES(int64_t(A.integer(0) - Int128(flooredQuotient(A)) * divisor(A)))},
    {Math, "round", "F:I D:J", GIVES(std::floor(A.real(0)) + (A.real(0) - std::floor(A.real(0)) >= 0.5))},
    {Math, "signum", "F:F D:D", GIVES(A.real(0) > 0 ? 1 : A.real(0) < 0 ? -1 : A.real(0))},
    {Math, "floor", "D:D", real<std::floor>},
    {Math, "ceil", "D:D", real<std::ceil>},
    {Math, "rint", "D:D", real<std::rint>},
    {Math, "sqrt", "D:D", real<std::sqrt>},
    {Math, "exp", "D:D", real<std::exp>},
    {Math, "expm1", "D:D", real<std::expm1>},
    {Math, "log", "D:D", real<std::log>},
    {Math, "log10", "D:D", real<std::log10>},
    {Math, "log1p", "D:D", real<std::log1p>},
    {Math, "sin", "D:D", real<std::sin>},
    {Math, "cos", "D:D", real<std::cos>},
    {Math, "tan", "D:D", real<std::tan>},
    {Math, "asin", "D:D", real<std::asin>},
    {Math, "acos", "D:D", real<std::acos>},
    {Math, "atan", "D:D", real<std::atan>},
    {Math, "sinh", "D:D", real<std::sinh>},
    {Math, "cosh", "D:D", real<std::cosh>},
    {Math, "tanh", "D:D", real<std::tanh>},
    {Math, "atan2", "DD:D", realOfTwo<std::atan2>},
    {Math, "hypot", "DD:D", realOfTwo<std::hypot>},
    {Math, "pow", "DD:D", realOfTwo<std::pow>},
    {Math, "random", ":D", GIVES(std::random_device()() * 0x1p-32)},

    {Integer, "valueOf parseInt", "S:I SI:I", parseWhole<int32_t>},
    {Integer, "valueOf toString", "I:S", toString},
    {Integer, "toString", "II:S", GIVES(inBase(A.integer(0), A.integer(1)))},
    {Integer, "toHexString", "I:S", GIVES(inBase(unsignedOf(A), 16))},
    {Integer, "toOctalString", "I:S", GIVES(inBase(unsignedOf(A), 8))},
    {Integer, "toBinaryString", "I:S", GIVES(inBase(unsignedOf(A), 2))},
    {Integer, "bitCount", "I:I", GIVES(std::popcount(unsignedOf(A)))},
    {Integer, "compare", "II:I", GIVES(order(A))},
    {Long, "valueOf parseLong", "S:J SI:J", parseWhole<int64_t>},
    {Long, "valueOf toString", "J:S", toString},
    {Long, "toString", "JI:S", GIVES(inBase(A.integer(0), A.integer(1)))},
    {Long, "toHexString", "J:S", GIVES(inBase(unsignedOf(A), 16))},
    {Long, "toOctalString", "J:S", GIVES(inBase(unsignedOf(A), 8))},
    {Long, "toBinaryString", "J:S", GIVES(inBase(unsignedOf(A), 2))},
    {Long, "bitCount", "J:I", GIVES(std::popcount(unsignedOf(A)))},
    {Long, "compare", "JJ:I", GIVES(order(A))},
    {Double, "valueOf parseDouble", "S:D", parseReal},
    {Double, "valueOf toString", "D:S", toString},
    {Double, "isNaN", "D:Z", GIVES(std::isnan(A.real(0)))},
    {Double, "isInfinite", "D:Z", GIVES(std::isinf(A.real(0)))},
    {"java.lang.Boolean", "valueOf parseBoolean", "S:Z", GIVES(A.text(0).equals_insensitive("true"))},
    {"java.lang.String", "valueOf", "O:S", toString},
    {"java.lang.System", "currentTimeMillis", ":J", now<std::chrono::system_clock, std::chrono::milliseconds>},
    {"java.lang.System", "nanoTime", ":J", now<std::chrono::steady_clock, std::chrono::nanoseconds>},
    {"java.net.URLEncoder", "encode", "S:S SS:S", encodeUrl},
    {"java.net.URLDecoder", "decode", "S:S SS:S", decodeUrl},
    {"java.util.UUID", "randomUUID", ":S", GIVES(randomUuid())},
    {Digests, "md5Hex", "S:S Y:S", GIVES(hexDigest("MD5", A.text(0)))},
    {Digests, "shaHex sha1Hex", "S:S Y:S", GIVES(hexDigest("SHA1", A.text(0)))},
    {Digests, "sha256Hex", "S:S Y:S", GIVES(hexDigest("SHA256", A.text(0)))},
    {Digests, "sha384Hex", "S:S Y:S", GIVES(hexDigest("SHA384", A.text(0)))},
    {Digests, "sha512Hex", "S:S Y:S", GIVES(hexDigest("SHA512", A.text(0)))},

    {"", "toString", "O:S", toString},
    {"", "equals", "OO:Z", GIVES(A.Values[0]->type() == A.Values[1]->type() && order(A) == 0)},
    {"", "hashCode", "S:I N:I", hashCode},
    {"", "compareTo", "II:I JJ:I FF:I DD:I TT:I", GIVES(order(A))},
    {"", "booleanValue", "Z:Z", itself},
    {"", "byteValue", "N:B", wholePart},
    {"", "shortValue", "N:H", wholePart},
    {"", "intValue", "N:I", wholePart},
    {"", "longValue", "N:J", wholePart},
    {"", "floatValue", "N:F", itself},
    {"", "doubleValue", "N:D", itself},
    {"", "isNaN", "F:Z D:Z", GIVES(std::isnan(A.real(0)))},
    {"", "isInfinite", "F:Z D:Z", GIVES(std::isinf(A.real(0)))},

    {"", "length", "S:I", GIVES(lengthOf(A.text(0)))},
    {"", "isEmpty", "S:Z", GIVES(A.text(0).empty())},
    {"", "getBytes", "S:Y SS:Y", encodeText},
    {"", "concat", "SS:S", GIVES((A.text(0) + A.text(1)).str())},
    {"", "contains", "SS:Z", GIVES(A.text(0).contains(A.text(1)))},
    {"", "startsWith", "SS:Z", GIVES(A.text(0).starts_with(A.text(1)))},
    {"", "endsWith", "SS:Z", GIVES(A.text(0).ends_with(A.text(1)))},
    {"", "equalsIgnoreCase", "SS:Z", equalsIgnoringCase},
    {"", "compareTo", "SS:I", compareTexts},
    {"", "indexOf", "SS:I SI:I SSI:I SII:I", indexOf<false>},
    {"", "lastIndexOf", "SS:I SI:I SSI:I SII:I", indexOf<true>},
    {"", "substring", "SI:S SII:S", substring},
    {"", "toUpperCase", "S:S", GIVES(inCase<toUpperCase>(A.text(0)))},
    {"", "toLowerCase", "S:S", GIVES(inCase<toLowerCase>(A.text(0)))},
    {"", "trim", "S:S", trim},
    {"", "matches", "SS:Z", GIVES(Regex(A.text(1), {.MatchesWhole = true}).find(A.text(0)))},
    {"", "replaceAll", "SSS:S", replaceMatches<SIZE_MAX>},
    {"", "replaceFirst", "SSS:S", replaceMatches<1>},
    {"", "replace", "SSS:S",
     [](Args A) -> JavaValue {
       std::string Out;
       replaceAll(A.text(0), A.text(1), A.text(2), Out);
       return Out;
     }},

    {"", "getYear", "T:I", GIVES(dateOf(A).Year - 1900)},
    {"", "getMonth", "T:I", GIVES(dateOf(A).Month - 1)},
    {"", "getDate", "T:I", GIVES(dateOf(A).Day)},
    {"", "getDay", "T:I", GIVES(weekdayOf(timeOf(A).Days + 1))},
    {"", "getHours", "T:I", GIVES(timeOf(A).hour())},
    {"", "getMinutes", "T:I", GIVES(timeOf(A).minute())},
    {"", "getSeconds", "T:I", GIVES(timeOf(A).second())},
    {"", "getNanos", "T:I", GIVES(timeOf(A).nanos())},
    {"", "getTime", "T:J", GIVES(int64_t(floorDiv(A.instant(0), NanosPerMilli)))},
    {"", "before", "TT:Z", GIVES(order(A) < 0)},
    {"", "after", "TT:Z", GIVES(order(A) > 0)},
};

#undef GIVES

} // namespace

ArrayRef<JavaMethod> javaMethods() { return Methods; }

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
  return Values.type()->isTimestamp() && !StringRef(Text).contains('.') ? Text + ".0" : Text;
}

} // namespace hivec
