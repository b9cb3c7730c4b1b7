// Turns a pattern with wildcards into a Regex, for the many small languages that choose names.
#pragma once

#include "Java/Regex.h"

#include <vector>

namespace hivec {

/// How one such language is spelled. A wildcard is tried before any that is listed after it.
struct WildcardSyntax {
  SmallVector<StringRef, 2> AnyText, AnyCharacter;
  bool HasEscapes = false; ///< Whether a backslash makes the next character plain.
};

/// Is given a pattern's parts, from left to right.
class WildcardPattern {
public:
  WildcardPattern() = default;
  WildcardPattern(StringRef Pattern, const WildcardSyntax &Syntax);

  void addPlain(StringRef Text) { Segments.back() += Regex::quote(Text); }
  void addAnyText() { Segments.emplace_back(); }
  /// Class is a regular expression for one character.
  void addCharacter(StringRef Class = ".") { Segments.back() += Class; }

  /// It matches only a whole text, in a time that is at most quadratic.
  Regex compile(bool IgnoresCase = false) const;

private:
  /// The regular expressions of what stands between the wildcards for any text.
  std::vector<std::string> Segments = {""};
};

} // namespace hivec
