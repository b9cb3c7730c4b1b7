// Regular expressions in Java's dialect, compiled by PCRE2. An object serves one thread.
#pragma once

#include "Basic/LLVM.h"

#include <memory>
#include <optional>
#include <string>

namespace hivec {

class Regex {
public:
  /// Fails with FUNCTION_FAILED when Pattern is invalid.
  explicit Regex(StringRef Pattern);
  Regex(Regex &&) noexcept;
  ~Regex();

  /// Looks for a match from the byte Start on. Fails when that takes too many steps.
  bool find(StringRef Text, size_t Start = 0);
  /// Calls Found for each match in turn, as long as it returns true.
  void findAll(StringRef Text, function_ref<bool()> Found);

  /// All of the last match.
  StringRef matched() const;
  unsigned groupCount() const;
  /// Of the last match; group 0 is all of it. Nothing when the group took no part.
  std::optional<StringRef> group(unsigned Index) const;

  /// Replaces the first Most matches. Replacement may hold $1, ${name} and backslash escapes.
  void replace(StringRef Text, StringRef Replacement, std::string &Out, size_t Most = SIZE_MAX);
  /// As Java's String.split: a positive Limit bounds the parts, and 0 drops empty ones at the end.
  void split(StringRef Text, int Limit, SmallVectorImpl<StringRef> &Parts);

private:
  void expand(StringRef Replacement, std::string &Out) const;

  struct State;
  std::unique_ptr<State> Impl;
};

/// The same pattern in PCRE2's dialect, with its extended character classes.
std::string translateJavaRegex(StringRef Pattern);

} // namespace hivec
