// Reads a regular expression as JDK 8 does, and writes one that means the same to PCRE2. Every
// class, case and line end is spelled out, so that nothing is left to PCRE2's own idea of them.
#pragma once

#include "Java/Regex.h"

#include <llvm/ADT/StringMap.h>

namespace hivec {

/// The characters of the texts that a pattern will be given.
enum class Alphabet : uint8_t { Ascii, Unicode };

/// A compiled pattern holds 64 kB, and has a copy of a group for each repeat that is counted. The
/// compact spelling writes each class and anchor once, and matches more slowly.
enum class Spelling : uint8_t { Fast, Compact };

struct TranslatedRegex {
  /// To be compiled with PCRE2_DOTALL, and for Unicode with PCRE2_UTF.
  std::string Text;
  /// Those of the source; Text may have more after them.
  unsigned Groups = 0;
  llvm::StringMap<unsigned> NamedGroups;
  bool UsesLastMatch = false; ///< It has \G.
  /// Whether a class takes the second half of a pair alone, where Java tries to start a match.
  bool StartsInsidePairs = false;
};

/// Fails with FUNCTION_FAILED when Java would refuse Pattern.
TranslatedRegex translateJavaRegex(StringRef Pattern, RegexOptions Options, Alphabet Texts,
                                   Spelling Style);

} // namespace hivec
