// Writes floats and doubles as Java 8 does. Mostly those are the fewest digits that tell a value
// from its neighbours; for large values and powers of two, Java sometimes takes more.
#include "Vector/Text.h"

#include <llvm/ADT/APInt.h>
#include <llvm/ADT/SmallString.h>

#include <charconv>
#include <cmath>

namespace hivec {
namespace {

/// A positive value, as D.DDD times 10^Exponent.
struct Scientific {
  llvm::SmallString<24> Digits;
  int Exponent = 0;

  /// Of Value times 10^Scale.
  static Scientific of(uint64_t Value, int Scale) {
    fmt::format_int Text(Value);
    return {StringRef(Text.data(), Text.size()).rtrim('0'), int(Text.size()) - 1 + Scale};
  }
};

template <typename T> Scientific shortestDigits(T Value) {
  char Buffer[32];
  char *End = std::to_chars(Buffer, std::end(Buffer), Value, std::chars_format::scientific).ptr;
  auto [Mantissa, Exponent] = StringRef(Buffer, End - Buffer).split('e');
  Scientific Result = {{Mantissa.take_front(), Mantissa.substr(2)}};
  std::from_chars(Exponent.begin() + (Exponent[0] == '+'), Exponent.end(), Result.Exponent);
  return Result;
}

/// A whole number keeps every digit but those that are below a quarter of its precision.
template <typename T> Scientific wholeDigits(T Value) {
  int Spare = std::ilogb(Value) - std::numeric_limits<T>::digits - 1;
  int Dropped = Spare > 0 ? int(Spare * 0.30103) : 0;
  auto Unit = uint64_t(PowersOfTen[Dropped]);
  return Scientific::of((uint64_t(Value) + Unit / 2) / Unit, Dropped);
}

/// Steele and White's method, with Java's margins: equal on both sides, and so narrower than they
/// need be at a power of two.
template <typename T> Scientific generatedDigits(T Value) {
  using Limits = std::numeric_limits<T>;
  int Lowest = std::max(std::ilogb(Value), Limits::min_exponent - 1) - Limits::digits + 1;
  auto Mantissa = uint64_t(std::scalbn(Value, -Lowest));
  int Scale = shortestDigits(Value).Exponent;
  unsigned Bits = std::abs(Lowest) + 192;
  auto Wide = [&](uint64_t Factor, int Twos, int Tens) {
    llvm::APInt Product = llvm::APInt(Bits, Factor).shl(std::max(Twos, 0));
    return Product * llvm::APIntOps::pow(llvm::APInt(Bits, 10), std::max(Tens, 0));
  };
  // The value over 10^Scale is Rest / Unit.
  llvm::APInt Rest = Wide(4 * Mantissa, Lowest, -Scale), Unit = Wide(4, -Lowest, Scale);
  llvm::APInt Margin = Wide(std::has_single_bit(Mantissa) ? 1 : 2, Lowest, -Scale);
  uint64_t Digits = 0;
  for (bool First = true;; First = false, --Scale, Rest *= 10, Margin *= 10) {
    Digits = Digits * 10 + Rest.udiv(Unit).getZExtValue();
    Rest = Rest.urem(Unit);
    bool Low = Rest.ult(Margin), High = (Rest + Margin).ugt(Unit);
    if (First || (!Low && !High))
      continue;
    bool NearerAbove = Rest.shl(1).ugt(Unit) || (Rest.shl(1) == Unit && Digits % 2);
    return Scientific::of(Digits + (High && (!Low || NearerAbove)), Scale);
  }
}

template <typename T> void printFloating(std::string &Out, T Value) {
  if (std::isnan(Value)) {
    Out += "NaN";
    return;
  }
  if (std::signbit(Value))
    Out += '-';
  Value = std::abs(Value);
  if (std::isinf(Value)) {
    Out += "Infinity";
    return;
  }
  if (Value == 0 || (Value >= T(1e-3) && Value < T(1e7))) {
    char Buffer[32];
    char *End = std::to_chars(Buffer, std::end(Buffer), Value, std::chars_format::fixed).ptr;
    Out.append(Buffer, End).append(std::find(Buffer, End, '.') == End ? ".0" : "");
    return;
  }
  bool IsPowerOfTwo = std::scalbn(Value, -std::ilogb(Value)) == 1;
  Scientific Number = Value < 0x1p63 && Value == std::floor(Value) ? wholeDigits(Value)
                      : Value >= 0x1p63 || IsPowerOfTwo || !std::isnormal(Value)
                          ? generatedDigits(Value)
                          : shortestDigits(Value);
  StringRef Digits = Number.Digits;
  fmt::format_to(std::back_inserter(Out), "{}.{}E{}", Digits[0],
                 Digits.size() > 1 ? Digits.drop_front() : "0", Number.Exponent);
}

} // namespace

void printDouble(std::string &Out, double Value) { printFloating(Out, Value); }
void printFloat(std::string &Out, float Value) { printFloating(Out, Value); }

} // namespace hivec
