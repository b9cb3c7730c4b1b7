// The patterns of LIKE: % is any run of characters, _ is one, and \% and \_ are those two.
#pragma once

#include "Java/Conventions.h"

#include <optional>
#include <string>

namespace hivec {

class LikePattern {
public:
  LikePattern(StringRef Pattern, Conventions Rules);

  bool matches(StringRef Text) const;

private:
  /// What stands between two %: runs of plain text, with a _ between each two.
  using Segment = SmallVector<std::string, 1>;

  /// Where the match that starts at Offset ends; npos when there is none.
  static size_t matchAt(const Segment &Runs, StringRef Text, size_t Offset);
  static size_t findAfter(const Segment &Runs, StringRef Text, size_t Offset);
  static bool matchesEnd(const Segment &Runs, StringRef Text, size_t Offset);
  bool matchesSegments(StringRef Text) const;
  bool matchesGeneral(StringRef Text) const;

  enum class Shape : uint8_t { Whole, Prefix, Suffix, Infix, General };
  Shape Form = Shape::General;
  std::string Plain; ///< The text of any but a General pattern.
  SmallVector<Segment, 4> Segments;
  std::optional<size_t> LineBreaks; ///< How many a match has, unless wildcards may take them.
  bool SeesMalformedText = false;   ///< Whether U+FFFD in place of bad bytes can change the answer.
};

} // namespace hivec
