#include "DDL/Show/NamePatterns.h"

#include "Basic/Error.h"
#include "Java/Regex.h"
#include "Java/Wildcards.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::ddl {

static std::string expandWildcards(StringRef Alternative, PatternSyntax Syntax) {
  std::string Expression = "(?i)";
  for (char C : Alternative) {
    if (C == '*' || C == '%')
      Expression += Expression.ends_with(".*") ? "" : ".*";
    else if (Syntax == PatternSyntax::Wildcards && C != '.' && llvm::isPunct(C))
      Expression += {'\\', C};
    else
      Expression += C;
  }
  return Expression;
}

static void addMatcher(std::vector<Regex> &Matchers, StringRef Expression) {
  try {
    // Alone first, since the group around it could balance its parentheses.
    Regex Alone(Expression);
    Matchers.emplace_back(("^(?:" + Expression + ")$").str());
  } catch (const Error &Failure) {
    if (Failure.Code != ErrorMsg::FUNCTION_FAILED)
      throw;
  }
}

static Regex likeMatcher(StringRef Pattern) {
  return WildcardPattern(Pattern, {.AnyText = {"%"}, .AnyCharacter = {"_"}, .HasEscapes = true})
      .compile(/*IgnoresCase=*/true);
}

std::vector<std::string> keepMatches(std::vector<std::string> Names, StringRef Pattern,
                                     PatternSyntax Syntax) {
  std::vector<Regex> Matchers;
  if (Syntax == PatternSyntax::Regex)
    addMatcher(Matchers, Pattern);
  else if (Syntax == PatternSyntax::Like)
    Matchers.push_back(likeMatcher(Pattern));
  else if (Syntax == PatternSyntax::LikeAlternatives)
    for (StringRef Alternative : llvm::split(Pattern.trim(), '|'))
      Matchers.push_back(likeMatcher(Alternative));
  else
    for (StringRef Alternative : llvm::split(Pattern.trim(), '|'))
      addMatcher(Matchers, expandWildcards(Alternative, Syntax));
  std::erase_if(Names, [&](const std::string &Name) {
    return llvm::none_of(Matchers, [&](Regex &Matcher) { return Matcher.find(Name); });
  });
  return Names;
}

} // namespace hivec::ddl
