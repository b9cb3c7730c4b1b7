// One value of a primitive type, as Iceberg counts it: a partition's value, a bound or a literal.
#pragma once

#include "Iceberg/Metadata/Schema.h"

#include <compare>
#include <variant>

namespace hivec::iceberg {

constexpr int64_t MicrosPerSecond = 1'000'000, MicrosPerDay = MicrosPerSecond * 24 * 3600;

/// NULL, a whole number, a floating-point number, or bytes. The whole numbers are booleans,
/// integers, unscaled decimals, proleptic days from 1970, and the microseconds of times.
class Value {
public:
  Value() = default;
  static Value whole(Int128 Number) { return Value(Number); }
  static Value real(double Number) { return Value(Number); }
  static Value bytes(StringRef Text) { return Value(Text.str()); }

  bool isNull() const { return Held.index() == 0; }
  bool isNaN() const;
  Int128 asWhole() const { return std::get<Int128>(Held); }
  double asReal() const { return std::get<double>(Held); }
  StringRef asBytes() const { return std::get<std::string>(Held); }

  /// NULL is first, -0.0 is below 0.0, and NaN is last.
  std::strong_ordering operator<=>(const Value &Other) const;
  bool operator==(const Value &Other) const { return std::is_eq(*this <=> Other); }

private:
  using Form = std::variant<std::monostate, Int128, double, std::string>;
  explicit Value(Form Held) : Held(std::move(Held)) {}

  Form Held;
};

/// The bytes by which a manifest holds a bound.
std::string serialize(const Value &Of, DataType Ty);
/// The type may have been promoted since. NULL when the bytes are no value of it.
Value deserialize(StringRef Bytes, DataType Ty);

// The vectors of these two are as toStored() gives them.
Value valueAt(const Vector &Stored, size_t Row);
void appendValue(Vector &Stored, const Value &Of);

/// As it is spelled in a partition's path.
std::string spell(const Value &Of, DataType Ty);
/// As Java's LocalTime prints it.
std::string spellTime(int64_t MicrosOfDay);

} // namespace hivec::iceberg
