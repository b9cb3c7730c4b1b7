#include "Jobs/Oozie/Times.h"

#include "Java/Patterns/DatePattern.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace hivec::oozie {

std::optional<TimeUnit> parseTimeUnit(StringRef Name) {
  return llvm::StringSwitch<std::optional<TimeUnit>>(Name.rtrim("sS"))
      .CaseLower("minute", TimeUnit::Minute)
      .CaseLower("hour", TimeUnit::Hour)
      .CaseLower("day", TimeUnit::Day)
      .CaseLower("week", TimeUnit::Week)
      .CaseLower("month", TimeUnit::Month)
      .CaseLower("year", TimeUnit::Year)
      .Default(std::nullopt);
}

static Time timeAt(WallTime Wall, const TimeZone &Zone) {
  return {divideNanos(Zone.toInstant(Wall.join()), NanosPerSecond), &Zone};
}

std::optional<Time> Time::parse(StringRef Text, const TimeZone &Otherwise) {
  bool Malformed = false;
  auto Field = [&](StringRef Before, unsigned Least, unsigned Most) {
    unsigned Number = 0;
    Malformed |= !Text.consume_front(Before) || Text.consumeInteger(10, Number) || Number < Least ||
                 Number > Most;
    return Malformed ? int(Least) : int(Number);
  };
  int Year = Field("", 1, 9999), Month = Field("-", 1, 12);
  int Day = Field("-", 1, daysInMonth(Year, Month));
  int64_t SecondOfDay = 0;
  if (Text.consume_front("T") || Text.consume_front(" ")) {
    SecondOfDay = Field("", 0, 24) * 3600LL;
    SecondOfDay += Text.starts_with(":") ? Field(":", 0, 59) * 60 : 0;
    SecondOfDay += Text.starts_with(":") ? Field(":", 0, 59) : 0;
  }
  const TimeZone *Zone = Text.empty()                        ? &Otherwise
                         : Text == "Z"                       ? &TimeZone::utc()
                         : StringRef("+-").contains(Text[0]) ? TimeZone::find("GMT" + Text.str())
                                                             : nullptr;
  if (Malformed || !Zone)
    return std::nullopt;
  return timeAt({daysFromCivil(Year, Month, Day), SecondOfDay * NanosPerSecond}, *Zone);
}

std::string Time::text() const {
  return format(Zone->offsetAt(Seconds) ? "yyyy-MM-dd'T'HH:mmZ" : "yyyy-MM-dd'T'HH:mm'Z'")
      .value_or("");
}

std::optional<std::string> Time::format(StringRef Pattern) const {
  std::optional<DatePattern> Compiled = DatePattern::compile(Pattern);
  if (!Compiled)
    return std::nullopt;
  std::string Text;
  Compiled->format(Text, Int128(Seconds) * NanosPerSecond, *Zone);
  return Text;
}

WallTime Time::wall() const {
  return WallTime::split(Zone->toWall(Int128(Seconds) * NanosPerSecond));
}

Time Time::startOfDay() const { return timeAt({wall().Days, 0}, *Zone); }

std::optional<Time> Time::plus(int64_t Amount, TimeUnit Unit) const {
  constexpr int64_t MostSeconds = 10'000 * 366 * SecondsPerDay;
  constexpr int64_t UnitSeconds[] = {
      60, 3600, SecondsPerDay, 7 * SecondsPerDay, 31 * SecondsPerDay, 366 * SecondsPerDay};
  int64_t Length = UnitSeconds[size_t(Unit)];
  if (Amount > MostSeconds / Length || Amount < -MostSeconds / Length ||
      std::abs(Seconds + Amount * Length) > MostSeconds)
    return std::nullopt;
  if (Unit < TimeUnit::Day)
    return Time{Seconds + Amount * Length, Zone};
  WallTime Moved = wall();
  Moved.Days = Unit < TimeUnit::Month
                   ? Moved.Days + Amount * Length / SecondsPerDay
                   : addMonths(Moved.Days, Unit == TimeUnit::Year ? 12 * Amount : Amount);
  return timeAt(Moved, *Zone);
}

} // namespace hivec::oozie
