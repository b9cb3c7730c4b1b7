#include "Basic/Error.h"
#include "Java/Charsets/Charset.h"
#include "Java/Regex.h"
#include "Java/Utf8.h"

#include <gtest/gtest.h>

#include <random>

namespace hivec {
namespace {

std::string randomText(std::mt19937 &Random, ArrayRef<StringRef> Pieces) {
  std::string Text;
  for (size_t Left = Random() % 12; Left > 0; --Left)
    Text += Pieces[Random() % Pieces.size()];
  return Text;
}

constexpr StringRef GoodPieces[] = {"a", "bcd", " ", "é", "茶", "🍵"};

TEST(JavaText, ReplacesEachMalformedSequenceOnce) {
  auto Replacements = [](StringRef Bytes) {
    std::string Buffer;
    return wellFormed(Bytes, Buffer).count(ReplacementText);
  };
  EXPECT_EQ(Replacements("\xE2\x82"), 1u);
  EXPECT_EQ(Replacements("\xF0\x9F\x8Dz"), 1u);
  EXPECT_EQ(Replacements("\xED\xA0\x80"), 1u);
  EXPECT_EQ(Replacements("\xC0\x80"), 2u);
  EXPECT_EQ(Replacements("\xE0\x80\x80"), 3u);
  EXPECT_EQ(Replacements("\xF4\x90\x80\x80"), 4u);
}

TEST(JavaText, FindsABadByteAnywhere) {
  for (size_t Size = 1; Size < 80; ++Size)
    for (size_t At = 0; At < Size; ++At) {
      std::string Text(Size, 'a');
      Text[At] = '\x80';
      ASSERT_FALSE(isWellFormed(Text)) << At << " of " << Size;
    }
}

TEST(JavaText, SlicesAsUnitsDo) {
  std::mt19937 Random(1);
  for (int Round = 0; Round < 2000; ++Round) {
    std::string Text = randomText(Random, GoodPieces), Expected, Buffer;
    std::u16string Units = toUnits(Text);
    size_t First = Random() % (Units.size() + 1), Count = Random() % 8;
    appendUnits(Expected, Units.substr(First, Count));
    ASSERT_EQ(countUnits(Text), Units.size());
    ASSERT_EQ(sliceUnits(Text, First, Count, Buffer).str(), Expected) << Text;
  }
}

TEST(JavaText, PatternsSeeMalformedTextAsRepaired) {
  std::mt19937 Random(2);
  for (StringRef Pattern : {".", "[^a]+", "\\uFFFD", "\\b", "", "é", "^.{2}|\\W$"}) {
    Regex Compiled(Pattern);
    for (int Round = 0; Round < 200; ++Round) {
      std::string Text = randomText(Random, {"a", "é", "🍵", "\xC3", "\x80", "\xF0\x9F"});
      std::string Buffer, FromRaw, FromRepaired;
      Compiled.replace(Text, "<$0>", FromRaw);
      Compiled.replace(wellFormed(Text, Buffer), "<$0>", FromRepaired);
      ASSERT_EQ(FromRaw, FromRepaired);
      ASSERT_TRUE(isWellFormed(FromRaw));
    }
  }
}

TEST(JavaText, RefusesThePatternsThatJavaDoes) {
  for (StringRef Pattern :
       {"{", "a{2,1}", "[a", "[b-a]", "(a", "a)", "*a", "\\y", "a\\", "\\x1", "\\p{InNoSuchBlock}",
        "\\p{Han}", "(?<a>.)(?<a>.)", "\\k<a>", "(?P<a>.)"})
    EXPECT_THROW(Regex Compiled(Pattern), Error) << Pattern.str();
}

/// The ranges start and end around the places where PCRE2 changes its form of a class.
TEST(JavaText, ClassesHoldExactlyTheirRanges) {
  std::vector<char32_t> Points;
  for (char32_t Edge : {0x80, 0x100, 0x800, 0x8000, 0x10000, 0x20000, 0x10FFFD})
    for (char32_t Point = Edge - 3; Point < Edge + 3; ++Point)
      Points.push_back(Point);
  std::mt19937 Random(3);
  for (int Round = 0; Round < 3000; ++Round) {
    std::vector<bool> Holds;
    std::string Pattern = "[a";
    for (unsigned Rarity = 2 + Random() % 6; Holds.size() < Points.size();) {
      bool Held = !Holds.empty() && Holds.back(), Flips = Random() % Rarity == 0;
      size_t Index = Holds.size();
      if (Held != Flips)
        Pattern += fmt::format("\\x{{{:X}}}-\\x{{{:X}}}", uint32_t(Points[Index - Held]),
                               uint32_t(Points[Index]));
      Holds.push_back(Held != Flips);
    }
    Regex Compiled("\\A" + Pattern + "]"), Unanchored("🍵|" + Pattern + "]");
    for (size_t Index = 0; Index < Points.size(); ++Index) {
      std::string Text;
      appendCodePoint(Text, Points[Index]);
      ASSERT_EQ(Compiled.find(Text), Holds[Index]) << Pattern << " at " << uint32_t(Points[Index]);
      ASSERT_EQ(Unanchored.find(Text), Holds[Index])
          << Pattern << " at " << uint32_t(Points[Index]);
    }
  }
}

TEST(JavaText, CompilesManyLargeClasses) {
  std::string Pattern = "x";
  for (int Word = 0; Word < 100; ++Word)
    Pattern += fmt::format("|\\b\\p{{L}}{}\\b", Word);
  Regex Compiled(Pattern);
  EXPECT_TRUE(Compiled.find("茶 é99"));
  EXPECT_FALSE(Compiled.find("茶é99"));
}

TEST(JavaText, EveryCharacterSetReadsWhatItWrites) {
  constexpr std::pair<StringRef, StringRef> Sets[] = {
#define HIVEC_CHARSET(Kind, Names, ...) {#Kind, Names},
#include "Java/Charsets/Charsets.def"
  };
  for (auto [Kind, Names] : Sets) {
    if (Kind == "Unbuilt")
      continue;
    // The last name is an alias, where there is one.
    JavaCharset Set = JavaCharset::named(Names.substr(Names.rfind(' ') + 1));
    EXPECT_EQ(Set.name(), Names.split(' ').first);
    size_t Held = 0;
    for (StringRef Character : {"1", "ά", "Я", "茶", "✈"}) {
      std::string Bytes, Text;
      try {
        Set.encode(Character, JavaCharset::OnError::Fail, Bytes);
      } catch (const Error &) {
        continue;
      }
      ++Held;
      Set.decode(Bytes, JavaCharset::OnError::Fail, Text);
      EXPECT_EQ(Text, Character.str()) << Names.str();
    }
    EXPECT_GT(Held, 0u) << Names.str();
  }
}

} // namespace
} // namespace hivec
