// Time zones from Java's table and from POSIX rules, and the proleptic calendar.
#include "Java/Zones/ZoneRules.h"

#include "Java/DateTime.h"
#include "Java/Zones/ZoneNames.h"

#include <gtest/gtest.h>

#include <chrono>
#include <random>

using namespace hivec;

namespace {

int64_t startOf(int64_t Year, int Month, int Day) {
  return daysFromCivil(Year, Month, Day) * SecondsPerDay;
}

TEST(ZoneRules, EveryJavaIdIsAZone) {
  for (const JavaZone &Zone : javaZones())
    EXPECT_NE(TimeZone::find(Zone.Id), nullptr) << Zone.Id;
  EXPECT_EQ(TimeZone::find("SystemV/EST5EDT")->offsetAt(startOf(2020, 4, 20)), -5 * 3600);
  EXPECT_EQ(TimeZone::find("SystemV/EST5EDT")->offsetAt(startOf(2020, 4, 30)), -4 * 3600);
}

TEST(ZoneRules, PosixRulesAgreeWithTheDatabase) {
  std::mt19937 Random(1);
  for (auto [Name, Text] : {std::pair{"America/New_York", "EST5EDT"},
                            {"Europe/Berlin", "CET-1CEST,M3.5.0,M10.5.0/3"},
                            {"Australia/Lord_Howe", "<+1030>-10:30<+11>-11,M10.1.0,M4.1.0"},
                            {"Asia/Jerusalem", "IST-2IDT,M3.4.4/26,M10.5.0"}}) {
    auto Named = ZoneRules::fromDatabase(Name), Ruled = ZoneRules::fromPosix(Text);
    for (int Round = 0; Round < 100; ++Round) {
      int64_t Seconds = startOf(2015, 1, 1) + int64_t(Random() % 300'000'000);
      ZonePeriod Expected = Named->periodAt(Seconds), Found = Ruled->periodAt(Seconds);
      ASSERT_EQ(std::tie(Found.Begin, Found.End, Found.Offset, Found.Saving),
                std::tie(Expected.Begin, Expected.End, Expected.Offset, Expected.Saving))
          << Name << " " << Seconds;
    }
  }
}

TEST(ZoneRules, PosixCountsDaysWithAndWithoutTheLeapDay) {
  auto DaylightFrom = [](StringRef Text) {
    return ZoneRules::fromPosix(Text)->periodAt(startOf(2020, 6, 1)).Begin;
  };
  EXPECT_EQ(DaylightFrom("AAA0BBB,J60/0,J300"), startOf(2020, 3, 1));
  EXPECT_EQ(DaylightFrom("AAA0BBB,59/0,300"), startOf(2020, 2, 29));
  EXPECT_EQ(DaylightFrom("AAA0BBB,M3.5.0/-1,300"), startOf(2020, 3, 29) - 3600);
  // Daylight time all year.
  EXPECT_EQ(
      ZoneRules::fromPosix("EST5EDT,0/0,J365/25")->periodAt(startOf(2020, 1, 1) + 5 * 3600).Saving,
      3600);
}

TEST(ZoneRules, RefusesWhatIsMalformed) {
  for (StringRef Text : {"", "CST", "C-8", "CST-25", "CST-8x", "<CST-8", "EST5EDT,M3.2.0",
                         "EST5EDT,M13.2.0,M11.1.0", "EST5EDT,J0,J300"})
    EXPECT_EQ(ZoneRules::fromPosix(Text), nullptr) << Text.str();
  std::string Header = "TZif2" + std::string(39, '\0');
  for (const std::string &Bytes : {Header.substr(0, 20), Header, Header + Header,
                                   Header.substr(0, 20) + std::string(24, '\xff')})
    EXPECT_EQ(ZoneRules::fromTzif(Bytes), nullptr);
}

TEST(Proleptic, KeepsTheYearMonthAndDay) {
  for (int64_t Days = FirstGregorianDay - 11; Days > -800'000; Days -= 13) {
    std::chrono::year_month_day Iso{std::chrono::sys_days(std::chrono::days(Days))};
    CivilDate Date = civilFromDays(daysFromProleptic(Days));
    ASSERT_EQ(std::tuple(Date.Year, Date.Month, Date.Day),
              std::tuple(int(Iso.year()), int(unsigned(Iso.month())), int(unsigned(Iso.day()))));
    ASSERT_EQ(daysToProleptic(daysFromProleptic(Days)), Days);
  }
  EXPECT_EQ(daysFromProleptic(FirstGregorianDay - 10), FirstGregorianDay);
  EXPECT_EQ(daysFromProleptic(FirstGregorianDay - 11), FirstGregorianDay - 1);
}

} // namespace
