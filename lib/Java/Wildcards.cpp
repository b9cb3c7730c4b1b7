#include "Java/Wildcards.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

WildcardPattern::WildcardPattern(StringRef Pattern, const WildcardSyntax &Syntax) {
  auto Take = [&](StringRef Wildcard) { return Pattern.consume_front(Wildcard); };
  while (!Pattern.empty()) {
    if (llvm::any_of(Syntax.AnyText, Take)) {
      addAnyText();
    } else if (llvm::any_of(Syntax.AnyCharacter, Take)) {
      addCharacter();
    } else {
      if (Syntax.HasEscapes && Pattern.size() > 1)
        Pattern.consume_front("\\");
      addPlain(Pattern.take_front());
      Pattern = Pattern.drop_front();
    }
  }
}

// A plain ".*" for each wildcard would try every way of sharing the text among them. But a segment
// has a fixed length, so its earliest match leaves the most room for the rest, and an atomic group
// can keep to that one. Only the last segment, which must end the text, is searched for.
Regex WildcardPattern::compile(bool IgnoresCase) const {
  std::string Text = Segments.front();
  if (Segments.size() > 1) {
    for (const std::string &Segment : ArrayRef(Segments).drop_front().drop_back())
      if (!Segment.empty())
        Text += "(?>.*?" + Segment + ")";
    Text += ".*" + Segments.back();
  }
  return Regex(Text, {.MatchesWhole = true, .DotTakesAll = true, .IgnoresCase = IgnoresCase});
}

} // namespace hivec
