// Decides whether actual values are the expected ones, and which of them go together.
#pragma once

#include "Project/Testing/Rows/TestValue.h"

namespace hivec {

/// How the values of a type are compared. By default, exactly.
struct MatchRules {
  /// Two numbers match when they are within either. Relative is a share of the expected one.
  double Absolute = 0, Relative = 0;
  bool InAnyOrder = false;       ///< For an array.
  bool IsPartial = false;        ///< For a struct: a field that is left out may hold anything.
  std::vector<MatchRules> Parts; ///< One for each of the type's fields().

  static MatchRules exactly(const Type *Ty);
  bool isExact() const;
};

bool matches(const TestValue &Expected, const TestValue &Actual, const MatchRules &Rules);

/// One step on the way from a list of expected values to the actual ones.
struct MatchStep {
  enum Kind : uint8_t { Same, Changed, Removed, Added };
  static constexpr size_t None = ~size_t(0);

  Kind K;
  /// Positions in the two lists. A value that only moves is Removed and Added, each time with both.
  size_t Expected = None, Actual = None;

  bool isMove() const { return (K == Removed || K == Added) && Expected != None && Actual != None; }
};

/// The steps come in the order of Expected. As many as possible are Same: all of them just when the
/// lists match. Rules are those of an item.
std::vector<MatchStep> alignValues(ArrayRef<TestValue> Expected, ArrayRef<TestValue> Actual,
                                   const MatchRules &Rules, bool InAnyOrder);

} // namespace hivec
