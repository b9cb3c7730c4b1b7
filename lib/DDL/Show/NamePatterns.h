// The patterns by which SHOW chooses names. As in Hive, one that is malformed matches nothing.
#pragma once

#include "Basic/LLVM.h"

#include <string>
#include <vector>

namespace hivec::ddl {

enum class PatternSyntax : uint8_t {
  /// Alternatives between bars, in any case. * (or Hive 4's %) is any text, and . any character.
  Wildcards,
  /// The same, but the rest of each alternative is a regular expression.
  WildcardsAndRegex,
  /// A Java regular expression.
  Regex,
  /// That of SQL's LIKE, in any case.
  Like,
  /// Such patterns between bars.
  LikeAlternatives,
};

/// The names that match as a whole.
std::vector<std::string> keepMatches(std::vector<std::string> Names, StringRef Pattern,
                                     PatternSyntax Syntax);

} // namespace hivec::ddl
