// DateTimeFormatter's patterns, and java.time's view of zones.
#include "Java/Patterns/DateTimePattern.h"

#include <gtest/gtest.h>

#include <random>

using namespace hivec;

namespace {

using Resolver = DateTimePattern::Resolver;

const TimeZone &newYork() { return *TimeZone::find("America/New_York"); }

std::string written(StringRef Pattern, Int128 Instant, const TimeZone &Zone = newYork()) {
  std::string Text;
  return DateTimePattern::compile(Pattern)->format(Text, Instant, Zone) ? Text : "too wide";
}

/// The wall time that is read, or what it lacks.
std::string resolved(StringRef Text, StringRef Pattern, Resolver Style = Resolver::Smart) {
  std::optional<DateTimePattern::Parsed> Found =
      DateTimePattern::compile(Pattern)->parse(Text, Style, DateTimePattern::LetterCase::Ignored);
  if (!Found || !Found->HasDate)
    return Found ? "no date" : "refused";
  return written(Found->HasTime ? "uuuu-MM-dd HH:mm:ss" : "uuuu-MM-dd",
                 Found->instant(TimeZone::utc()), TimeZone::utc());
}

TEST(DateTimePattern, PrintsEveryLetter) {
  Int128 Time = Int128(1'640'552'645) * NanosPerSecond + 12'345'678;
  EXPECT_EQ(written("G GGGG GGGGG u uu yyyyy Y w W", Time),
            "AD Anno Domini A 2021 21 02021 2022 1 5");
  EXPECT_EQ(written("Q QQ QQQ qqqq M MMM LLLL MMMMM", Time),
            "4 04 Q4 4th quarter 12 Dec December D");
  EXPECT_EQ(written("D d F E EEEE e ee ccc", Time), "360 26 5 Sun Sunday 1 01 Sun");
  EXPECT_EQ(written("a H k K hh m ss SS n A N", Time),
            "PM 16 16 4 04 4 05 01 12345678 57845012 57845012345678");
  EXPECT_EQ(written("VV z zzzz O OOOO Z ZZZZ X xx XXXXX", Time),
            "America/New_York EST Eastern Standard Time GMT-5 GMT-05:00 -0500 GMT-05:00 -05 -0500 "
            "-05:00");
  EXPECT_EQ(written("X x xxx O z", Time, *TimeZone::ofId("+0")), "Z +00 +00:00 GMT Z");
  EXPECT_EQ(written("pppm['o''clock'] ''", Time), "  4o'clock '");
  EXPECT_EQ(written("pD", Time), "too wide");
  EXPECT_EQ(written("uuuu yyyy G XXXXX", Int128(-70'000'000'000) * NanosPerSecond),
            "-0249 0250 BC -04:56:02");
}

TEST(DateTimePattern, RefusesMalformedPatterns) {
  for (StringRef Pattern : {"ddd", "aa", "V", "OO", "XXXXXX", "b", "'open", "]", "#", "p", "p-"})
    EXPECT_FALSE(DateTimePattern::compile(Pattern)) << Pattern.str();
}

TEST(DateTimePattern, ResolvesFields) {
  EXPECT_EQ(resolved("240229", "yyMMdd"), "2024-02-29");
  EXPECT_EQ(resolved("2024-2-29", "yyyy-MM-dd"), "refused");
  EXPECT_EQ(resolved("12024-02-29", "yyyy-MM-dd"), "refused");
  EXPECT_EQ(resolved("+12024-02-29", "yyyy-MM-dd"), "+12024-02-29");
  EXPECT_EQ(resolved("thu, 29 FEB 2024", "E, d MMM y"), "2024-02-29");
  EXPECT_EQ(resolved("Fri, 29 Feb 2024", "E, d MMM y"), "refused");
  EXPECT_EQ(resolved("2024-02-29", "YYYY-MM-dd"), "no date");
  EXPECT_EQ(resolved("2024-53-2", "YYYY-w-e"), "2024-12-23");
  EXPECT_EQ(resolved("2024-02-1-Sun", "uuuu-MM-W-E"), "2024-01-28");
  EXPECT_EQ(resolved("2024-02-1-Sun", "uuuu-MM-W-E", Resolver::Strict), "refused");
  EXPECT_EQ(resolved("2023-366", "u-D"), "refused");
  EXPECT_EQ(resolved("2023-366", "u-D", Resolver::Lenient), "2024-01-01");
  EXPECT_EQ(resolved("1 1 BC", "D y G", Resolver::Strict), "0000-01-01");
  EXPECT_EQ(resolved("2024-1 24:00", "u-D H:mm"), "2024-01-02 00:00:00");
  EXPECT_EQ(resolved("2024-1 24:01", "u-D H:mm"), "refused");
  EXPECT_EQ(resolved("2024-1 25:61", "u-D H:mm", Resolver::Lenient), "2024-01-02 02:01:00");
  EXPECT_EQ(resolved("2024-1 12 am", "u-D h a"), "2024-01-01 00:00:00");
  EXPECT_EQ(resolved("2024-1 3", "u-D h"), "2024-01-01");
  EXPECT_EQ(resolved("2024-1 61000", "u-D A"), "2024-01-01 00:01:01");
  EXPECT_EQ(resolved("2024-1", "u-D[ H]"), "2024-01-01");
}

TEST(DateTimePattern, ReadsZones) {
  for (auto [Zone, Letters] : {std::pair("PST", "z"),
                               {"Pacific Daylight Time", "zzzz"},
                               {"america/los_angeles", "VV"},
                               {"UTC-08:00", "z"},
                               {"-08:00", "VV"},
                               {"GMT-8", "O"},
                               {"-08", "X"}})
    EXPECT_EQ(resolved(std::string("2024-1 1 ") + Zone, std::string("u-D H ") + Letters),
              "2024-01-01 09:00:00")
        << Zone;
  EXPECT_EQ(resolved("2024-1 1 Mars", "u-D H z"), "refused");
}

TEST(DateTimePattern, ReadsWhatItPrints) {
  std::mt19937_64 Random(16);
  for (StringRef Spelling :
       {"uuuuMMddHHmmssSSSSSSSSSXXXXX", "G y D N OOOO", "Y w e hh a m s n xxxxx",
        "QQQ u MMMM W EEEE ppk:mm:ss.SSSSSSSSS ZZZZZ"}) {
    DateTimePattern Pattern = *DateTimePattern::compile(Spelling);
    for (int Round = 0; Round < 500; ++Round) {
      Int128 Instant =
          Int128(int64_t(Random() % 200'000'000'000) - 60'000'000'000) * NanosPerSecond +
          Random() % NanosPerSecond;
      std::string Text = written(Spelling, Instant);
      auto Found = Pattern.parse(Text, Resolver::Strict, DateTimePattern::LetterCase::Matters);
      ASSERT_TRUE(Found && Found->instant(TimeZone::utc()) == Instant) << Text;
    }
  }
}

TEST(JavaTimeZones, HaveNormalizedIds) {
  for (auto [Given, Id] : {std::pair("+8", "+08:00"),
                           {"-0330", "-03:30"},
                           {"UT+01:02:03", "UT+01:02:03"},
                           {"UTC-0", "UTC"},
                           {"-00:00", "Z"},
                           {"CET", "CET"}})
    EXPECT_EQ(TimeZone::ofId(Given)->name(), Id);
  for (StringRef Id : {"+", "+123", "+8:00", "+18:01", "GMT+01:60", "EST", "Mars/Olympus"})
    EXPECT_EQ(TimeZone::ofId(Id), nullptr) << Id.str();
}

TEST(JavaTimeZones, TakeTheEarlierOfARepeatedTime) {
  constexpr Int128 Hour = 3600 * NanosPerSecond;
  auto Wall = [](int Month, int Day) {
    return WallTime{daysFromCivil(2021, Month, Day), 0}.join();
  };
  EXPECT_EQ(newYork().fromMeanWall(Wall(11, 7) + Hour), Wall(11, 7) + 5 * Hour);
  EXPECT_EQ(newYork().fromMeanWall(Wall(11, 7) + 2 * Hour), Wall(11, 7) + 7 * Hour);
  EXPECT_EQ(newYork().fromMeanWall(Wall(3, 14) + 2 * Hour), Wall(3, 14) + 7 * Hour);
}

} // namespace
