// A pattern with fixed places gives what the general code gives.
#include "Java/Patterns/FixedTimePattern.h"
#include "Java/Patterns/DatePattern.h"
#include "Java/Patterns/DateTimePattern.h"

#include <gtest/gtest.h>

#include <random>

namespace hivec {
namespace {

TEST(FixedTimePattern, AgreesWithTheGeneralPatterns) {
  std::mt19937_64 Random(1);
  for (std::string Pattern :
       {"yyyy-MM-dd HH:mm:ss", "yyyyMMdd", "dd/MM/yyyy HH", "yyyy-MM-dd'T'HH:mm:ss.SSS"})
    for (const char *Name : {"UTC", "America/New_York", "Asia/Kathmandu"}) {
      const TimeZone &Zone = *TimeZone::find(Name);
      // The name of the era keeps a pattern from being fixed.
      ASSERT_TRUE(FixedTimePattern::compile(Pattern, "y"));
      ASSERT_FALSE(FixedTimePattern::compile(Pattern + " G", "y"));
      const DatePattern Old = *DatePattern::compile(Pattern),
                        OldGeneral = *DatePattern::compile(Pattern + " G");
      const DateTimePattern New = *DateTimePattern::compile(Pattern),
                            NewGeneral = *DateTimePattern::compile(Pattern + " G");
      for (int Trial = 0; Trial < 500; ++Trial) {
        const Int128 Instant =
            (Int128(Random() % 12'000'000'000'000) - 3'000'000'000'000) * NanosPerMilli;
        std::string Quick, General;
        New.format(Quick, Instant, Zone);
        NewGeneral.format(General, Instant, Zone);
        Quick += " AD";
        Old.format(Quick, Instant, Zone);
        OldGeneral.format(General, Instant, Zone);
        ASSERT_EQ(Quick + " AD", General);

        std::string Text = Quick.substr(0, Quick.find(" AD"));
        Text[Random() % Text.size()] = "0123456789 -"[Random() % 12];
        auto Read = [&](const DateTimePattern &By, const std::string &From) {
          auto Found = By.parse(From, DateTimePattern::Resolver::Smart,
                                DateTimePattern::LetterCase::Ignored);
          return Found ? std::optional(Found->instant(Zone)) : std::nullopt;
        };
        ASSERT_TRUE(Read(New, Text) == Read(NewGeneral, Text + " AD")) << Text;
      }
    }
}

} // namespace
} // namespace hivec
