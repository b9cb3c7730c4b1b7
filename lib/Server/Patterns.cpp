#include "Server/Patterns.h"

#include "Java/Wildcards.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {

ClientPattern ClientPattern::ofJdbc(StringRef Pattern) {
  WildcardSyntax Syntax{.AnyText = {"%", ".*", "*"}, .AnyCharacter = {"_"}, .HasEscapes = true};
  ClientPattern Result;
  Result.Alternatives->push_back(
      WildcardPattern(Pattern.empty() ? "%" : Pattern, Syntax).compile(/*IgnoresCase=*/true));
  return Result;
}

ClientPattern ClientPattern::ofMetastore(StringRef Pattern) {
  WildcardSyntax Syntax{.AnyText = {".*", "*"}, .AnyCharacter = {"."}};
  ClientPattern Result;
  for (StringRef Alternative : llvm::split(Pattern.empty() ? "*" : Pattern, '|'))
    Result.Alternatives->push_back(
        WildcardPattern(Alternative.trim(), Syntax).compile(/*IgnoresCase=*/true));
  return Result;
}

/// Spark's reading: only a wildcard at either end is one.
static Regex plainBetween(StringRef AnyText, StringRef Pattern) {
  WildcardPattern Reading;
  if (Pattern.consume_front(AnyText))
    Reading.addAnyText();
  bool IsOpenAfter = Pattern.consume_back(AnyText);
  Reading.addPlain(Pattern);
  if (IsOpenAfter)
    Reading.addAnyText();
  return Reading.compile();
}

ClientPattern ClientPattern::ofPartitionFilter(StringRef Pattern) {
  ClientPattern Result;
  for (const WildcardSyntax &Syntax :
       {WildcardSyntax{.AnyText = {".*"}, .AnyCharacter = {"."}, .HasEscapes = true},
        WildcardSyntax{.AnyText = {"%"}, .AnyCharacter = {"_"}, .HasEscapes = true}}) {
    Result.Alternatives->push_back(WildcardPattern(Pattern, Syntax).compile());
    Result.Alternatives->push_back(plainBetween(Syntax.AnyText.front(), Pattern));
  }
  return Result;
}

bool ClientPattern::matches(StringRef Text) const {
  return llvm::any_of(*Alternatives, [&](Regex &Alternative) { return Alternative.find(Text); });
}

std::vector<std::string> ClientPattern::choose(std::vector<std::string> Names) const {
  std::erase_if(Names, [&](StringRef Name) { return !matches(Name); });
  return Names;
}

} // namespace hivec
