#include "Java/Wildcards.h"

#include <gtest/gtest.h>

namespace hivec {
namespace {

bool isLike(StringRef Text, StringRef Pattern) {
  return WildcardPattern(Pattern, {.AnyText = {"%"}, .AnyCharacter = {"_"}, .HasEscapes = true})
      .compile()
      .find(Text);
}

TEST(Wildcards, MatchTheWholeText) {
  EXPECT_TRUE(isLike("", "%%"));
  EXPECT_TRUE(isLike("a\né(b)", "a__(%)"));
  EXPECT_TRUE(isLike("abab", "%a%b"));
  EXPECT_TRUE(isLike("5%\\", "_\\%\\"));
  EXPECT_FALSE(isLike("ab", "a"));
  EXPECT_FALSE(isLike("a\n", "a"));
  EXPECT_FALSE(isLike("ab", "a."));
  EXPECT_FALSE(isLike("aba", "%ab%ba"));
}

TEST(Wildcards, DoNotBacktrackWithoutEnd) {
  std::string Pattern;
  for (int Count = 0; Count < 40; ++Count)
    Pattern += "%a";
  EXPECT_FALSE(isLike(std::string(2000, 'a') + "bc", Pattern + "%b"));
}

} // namespace
} // namespace hivec
