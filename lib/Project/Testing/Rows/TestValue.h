// A row or a part of one as a tree, in which it is compared, shown and written back.
#pragma once

#include "Basic/Decimal.h"
#include "Java/Conventions.h"
#include "Vector/Vector.h"

#include <map>
#include <set>

namespace hivec {

struct TestValue {
  /// A row is a struct, and a union is a map from its tag. What is omitted is not compared.
  enum Kind : uint8_t { Omitted, Null, Scalar, Array, Map, Struct };

  Kind K = Omitted;
  const Type *Ty = nullptr;
  std::string Key;   ///< In a map or a struct, as YAML spells it.
  unsigned Part = 0; ///< Which of the fields() of its parent's type it is.
  std::string Text;  ///< A scalar's, as Hive prints it.
  double Number = 0; ///< A float's or a double's.
  Int128 Unscaled = 0;
  double Excess =
      0; ///< What an expected decimal has beyond Unscaled, in digits that its type lacks.
  std::vector<TestValue> Items; ///< A map's are sorted by key.

  /// Whether this row has nothing but NULLs.
  bool isBlank() const;
};

/// What a test wrote and vectors cannot hold, by vector and row.
struct AsWritten {
  using Cell = std::pair<const Vector *, size_t>;

  std::set<Cell> Omitted; ///< The fields of structs that are NULL only as they are left out.
  std::map<Cell, Decimal> Unrounded; ///< The decimals with more digits than their type's scale.
};

TestValue testValueOf(const Vector &Values, size_t Row, Conventions Rules,
                      const AsWritten &Written = {});

/// In YAML's flow style, on one line. Different values of a type have different texts.
std::string formatTestValue(const TestValue &Value);
/// "key: value"
std::string formatTestEntry(const TestValue &Item);
/// A string, so that YAML reads it back in any context.
std::string formatYamlText(StringRef Text);

} // namespace hivec
