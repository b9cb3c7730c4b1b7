// Reads the parts of a Java regular expression that stand for one character: literals, escapes,
// properties and classes in brackets.
#pragma once

#include "Java/Regex/CodePointSet.h"

#include <string>

namespace hivec {

/// The letters of (?imsxduU).
struct RegexFlags {
  bool IgnoresCase = false, Multiline = false, DotTakesAll = false, AllowsComments = false;
  bool UnixLines = false, UnicodeCase = false, UnicodeClasses = false;
};

class RegexScanner {
public:
  /// What peek() and take() give after the last character.
  static constexpr char32_t End = MaxCodePoint + 1;

  explicit RegexScanner(StringRef Pattern);

  // These first pass over spaces and comments, where the flags allow them.
  char32_t peek();
  char32_t take();
  bool consume(char32_t Wanted);
  /// Passes over nothing.
  char32_t peekRaw(size_t Ahead = 0) const;
  char32_t takeRaw();

  /// The characters that the next literal, escape, class or dot matches.
  CodePointSet takeSet();
  CodePointSet lineEnds() const;
  /// What \w matches.
  CodePointSet wordCharacters() const;

  [[noreturn]] void refuse(StringRef Why) const;

  RegexFlags Flags;

private:
  CodePointSet takeClass();
  CodePointSet takeClassMembers(bool Negated);
  std::optional<CodePointSet> takeIntersected();
  CodePointSet takeClassMember();
  std::optional<CodePointSet> takeEscapedSet();
  CodePointSet takeProperty();
  std::optional<CodePointSet> findProperty(StringRef Name) const;
  char32_t takeCharacter();
  char32_t takeNumber(unsigned Radix, size_t Least, size_t Most);
  char32_t takeUnitEscape();
  CodePointSet withCases(char32_t Character) const;
  CodePointSet withCases(char32_t First, char32_t Last) const;

  StringRef Pattern;
  std::u32string Text;
  size_t Next = 0;
  unsigned ClassDepth = 0;
};

} // namespace hivec
