// Reads a timestamp by a pattern of Joda-Time. Its letters are much like those of DatePattern.h,
// but it is strict: every field must be in its range, and the whole text must be used.
#pragma once

#include "Java/Conventions.h"

#include <vector>

namespace hivec {

class JodaPattern {
public:
  /// Fails with INVALID_SETTING for a letter that is not known, and blames the setting Origin.
  JodaPattern(StringRef Pattern, StringRef Origin);

  bool parse(StringRef Text, Conventions Rules, Int128 &Timestamp) const;

  /// A run of one pattern letter, or with no letter a literal character.
  struct Element {
    char Letter, Literal;
    unsigned Width;
  };

private:
  std::vector<Element> Elements;
};

} // namespace hivec
