// The pattern after LIKE in a partition filter.
//
// It is no regular expression. Up to Hive 3 it goes through JDO, which knows only ".*", "." and the
// backslash; Hive 4 gives it to SQL's LIKE, with "%" and "_". Spark writes the user's text, with
// nothing escaped, beside the wildcard of either. The filter does not say who wrote it, so a value
// matches when it does under any of the three readings.
#pragma once

#include "Basic/LLVM.h"

#include <string>
#include <vector>

namespace hivec {

class FilterPattern {
public:
  explicit FilterPattern(StringRef Pattern);

  bool matches(StringRef Value) const;

private:
  /// Code points, with two values beyond Unicode for the wildcards.
  std::vector<std::u32string> Readings;
};

} // namespace hivec
