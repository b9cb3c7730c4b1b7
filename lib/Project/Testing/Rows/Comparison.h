// Compares the rows that scripts gave with those that a test expects, and shows the difference.
#pragma once

#include "Project/Testing/Rows/Matching.h"
#include "Project/Testing/Rows/TestRows.h"

namespace hivec {

/// A test's or a table's `ordered`, `tolerance`, `unordered-arrays` and `partial-structs`.
struct CompareOptions {
  /// Applies to a column or a field, such as "price" or "place.latitude", and to all inside it.
  struct Allowance {
    enum Kind : uint8_t { Tolerance, UnorderedArrays, PartialStructs };

    Kind K;
    std::string Path; ///< Empty: all columns.
    double Absolute = 0, Relative = 0;
    /// Where a table's own options name Path, which must then be there. Else 0.
    int Line = 0;
  };

  bool Ordered = false;
  std::vector<Allowance> Allowances;

  static ArrayRef<std::string> keys();
  /// Each of keys() that Map has takes the place of what was read before.
  void read(const YamlFile &File, const YAML::Node &Map, bool IsOfTable);
};

struct Comparison {
  /// Actual has the columns of Expected. The options were read from File.
  Comparison(const YamlFile &File, const TestRows &Expected, const TestRows &Actual,
             const CompareOptions &Options);

  bool passed() const;
  /// A line for each row that only one side has, behind '-' if it is missing and '+' if unexpected.
  std::string describe() const;

  /// Of the actual rows, all that no expected row speaks of is omitted.
  std::vector<TestValue> Expected, Actual;
  MatchRules Rules; ///< A row's.
  bool Ordered;
  std::vector<MatchStep> Steps;
};

} // namespace hivec
