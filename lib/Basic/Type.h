// Hive's types. They are uniqued and live for the whole process, so equal types are equal pointers.
#pragma once

#include "Basic/LLVM.h"

#include <string>
#include <vector>

namespace hivec {

enum class TypeKind : uint8_t {
  Void, ///< The type of NULL.
  Boolean,
  TinyInt,
  SmallInt,
  Int,
  BigInt,
  Float,
  Double,
  Decimal,
  String,
  Varchar,
  Char,
  Binary,
  Date,
  Timestamp,
  TimestampTZ, ///< Hive 3's TIMESTAMP WITH LOCAL TIME ZONE.
  IntervalYearMonth,
  IntervalDayTime,
  Array,
  Map,
  Struct,
  Union,
  Unknown, ///< Of an invalid expression or an unbound Java function. Checks accept it anywhere.
};

/// How a vector holds a type's values. There are few, so that kernels are instantiated few times.
enum class Physical : uint8_t {
  Bool,   ///< bool: Boolean, Void and Unknown.
  Int64,  ///< int64_t: integers, Date (days from 1970), IntervalYearMonth (months), and Decimal of
          ///< up to 18 digits (the value times 10^scale).
  Double, ///< double: Double, and Float (a float, widened).
  Int128, ///< Int128: longer Decimals, timestamps (nanoseconds from 1970 UTC) and IntervalDayTime
          ///< (nanoseconds).
  String, ///< StringRef: String, Varchar, Binary, and Char (without its trailing spaces).
  List,   ///< Span of child rows: Array (one child) and Map (keys, then values).
  Struct, ///< A child for each field.
  Union,  ///< An int64_t tag, and a child for each alternative.
};

class Type;

struct Field {
  std::string Name;
  const Type *Ty = nullptr;

  bool operator==(const Field &) const = default;
};

class Type {
public:
  static constexpr unsigned MaxPrecision = 38;
  static constexpr unsigned MaxInt64Precision = 18;
  static constexpr unsigned MaxCharLength = 255;
  static constexpr unsigned MaxVarcharLength = 65535;

  /// A type without parameters. Decimal, Varchar and Char give their widest form.
  static const Type *get(TypeKind Kind);
  static const Type *null() { return get(TypeKind::Void); }
  static const Type *boolean() { return get(TypeKind::Boolean); }
  static const Type *int8() { return get(TypeKind::TinyInt); }
  static const Type *int16() { return get(TypeKind::SmallInt); }
  static const Type *int32() { return get(TypeKind::Int); }
  static const Type *int64() { return get(TypeKind::BigInt); }
  static const Type *float32() { return get(TypeKind::Float); }
  static const Type *float64() { return get(TypeKind::Double); }
  static const Type *string() { return get(TypeKind::String); }
  static const Type *binary() { return get(TypeKind::Binary); }
  static const Type *date() { return get(TypeKind::Date); }
  static const Type *timestamp() { return get(TypeKind::Timestamp); }
  static const Type *unknown() { return get(TypeKind::Unknown); }
  static const Type *decimal(unsigned Precision, unsigned Scale);
  static const Type *varchar(unsigned Length);
  static const Type *fixedChar(unsigned Length);
  static const Type *array(const Type *Element);
  static const Type *map(const Type *Key, const Type *Value);
  static const Type *structOf(ArrayRef<Field> Fields);
  static const Type *unionOf(ArrayRef<const Type *> Alternatives);
  /// Reads what name() gives. Null when Text is no type.
  static const Type *parse(StringRef Text);

  TypeKind kind() const { return Kind; }
  Physical physical() const { return Layout; }
  /// As DESCRIBE prints it: "map<string,decimal(10,2)>".
  const std::string &name() const { return Name; }
  /// As name(), with back quotes around field names that need them, so that it can be read back.
  const std::string &quotedName() const { return QuotedName; }

  bool is(TypeKind K) const { return Kind == K; }
  bool isIntegral() const { return within(TypeKind::TinyInt, TypeKind::BigInt); }
  bool isFloating() const { return within(TypeKind::Float, TypeKind::Double); }
  bool isNumeric() const { return within(TypeKind::TinyInt, TypeKind::Decimal); }
  bool isText() const { return within(TypeKind::String, TypeKind::Char); }
  bool isTimestamp() const { return within(TypeKind::Timestamp, TypeKind::TimestampTZ); }
  bool isDateTime() const { return within(TypeKind::Date, TypeKind::TimestampTZ); }
  bool isInterval() const { return within(TypeKind::IntervalYearMonth, TypeKind::IntervalDayTime); }
  bool isPrimitive() const { return Kind < TypeKind::Array; }

  unsigned precision() const { return Size; }
  unsigned scale() const { return Scale; }
  unsigned length() const { return Size; }
  /// A struct's fields; or, without names, an array's element, a map's key and value, or a union's
  /// alternatives.
  ArrayRef<Field> fields() const { return Fields; }
  const Type *element() const { return Fields[0].Ty; }
  const Type *key() const { return Fields[0].Ty; }
  const Type *value() const { return Fields[1].Ty; }

private:
  Type(TypeKind Kind, unsigned Size, unsigned Scale, std::vector<Field> Fields);
  static const Type *unique(TypeKind Kind, unsigned Size, unsigned Scale,
                            std::vector<Field> Fields);
  std::string spell(bool Quoted) const;
  bool within(TypeKind First, TypeKind Last) const { return Kind >= First && Kind <= Last; }

  TypeKind Kind;
  Physical Layout;
  unsigned Size, Scale;
  std::vector<Field> Fields;
  std::string Name, QuotedName;
};

} // namespace hivec
