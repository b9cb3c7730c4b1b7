// Regular expressions in Java's dialect, compiled by PCRE2. An object serves one thread.
#pragma once

#include "Basic/LLVM.h"

#include <memory>
#include <optional>
#include <string>

namespace hivec {

struct RegexOptions {
  bool MatchesWhole = false; ///< As Matcher.matches, in place of Matcher.find.
  bool DotTakesAll = false;
  bool IgnoresCase = false;
};

/// A text need not be well formed. The parts of it that come back are, and they stay valid until
/// the next text is given.
class Regex {
public:
  /// Fails with FUNCTION_FAILED when Pattern is invalid.
  explicit Regex(StringRef Pattern, RegexOptions Options = {});
  Regex(Regex &&) noexcept;
  ~Regex();

  /// The pattern that matches just this text, inside a character class too.
  static std::string quote(StringRef Text);

  /// Looks for the first match. Fails when that takes too many steps.
  bool find(StringRef Text);
  /// The same where the match itself is not wanted.
  bool occursIn(StringRef Text);
  /// Calls Found for each match in turn, as long as it returns true.
  void findAll(StringRef Text, function_ref<bool()> Found);

  /// All of the last match.
  StringRef matched();
  unsigned groupCount() const;
  /// Of the last match; group 0 is all of it. Nothing when the group took no part.
  std::optional<StringRef> group(unsigned Index);

  /// Replaces the first Most matches. Replacement may hold $1, ${name} and backslash escapes.
  void replace(StringRef Text, StringRef Replacement, std::string &Out, size_t Most = SIZE_MAX);
  /// As Java's String.split: a positive Limit bounds the parts, and 0 drops empty ones at the end.
  void split(StringRef Text, int Limit, SmallVectorImpl<StringRef> &Parts);

private:
  void expand(StringRef Replacement, std::string &Out) const;

  class Matcher;
  std::unique_ptr<Matcher> Impl;
};

} // namespace hivec
