// Reads dates, timestamps and intervals from Hive's text forms.
#include "Java/Zones/ZoneNames.h"
#include "Vector/Scanning.h"
#include "Vector/Text.h"
#include "Vector/TimeText.h"

#include <chrono>

namespace hivec {
namespace {

enum class Overflow : uint8_t { Refused, OfDays, OfDaysAndMonths };

/// Takes at most two digits, and leaves any others.
bool consumeSmallField(StringRef &Text, size_t Least, int64_t &Out) {
  StringRef Front = Text.take_front(2);
  Text = Text.drop_front(Front.take_while(llvm::isDigit).size());
  return consumeNumber(Front, Least, 2, Out);
}

struct DateFields {
  int64_t Year = 0, Month = 0, Day = 0;

  /// yyyy-m-d. Least is how many digits the month and the day need.
  bool consume(StringRef &Text, bool AnyYear, size_t Least = 1) {
    bool Negative = AnyYear && Text.consume_front("-");
    if (!consumeNumber(Text, AnyYear ? 1 : 4, AnyYear ? 10 : 4, Year) || (Negative && Year == 0))
      return false;
    Year = Negative ? -Year : Year;
    return Text.consume_front("-") && consumeSmallField(Text, Least, Month) &&
           Text.consume_front("-") && consumeSmallField(Text, Least, Day);
  }

  bool toDays(Overflow Allowed, Calendar By, int64_t &Days) const {
    if (Allowed != Overflow::OfDaysAndMonths) {
      if (Month < 1 || Month > 12 || Day < 1)
        return false;
      if (Day > (Allowed == Overflow::OfDays ? 31 : daysInMonth(Year, int(Month), By)))
        return false;
    }
    Days = daysFromCivil(Year + floorDiv(Month - 1, 12), int(floorMod(Month - 1, 12)) + 1, Day, By);
    return Days == int32_t(Days);
  }
};

struct Clock {
  int64_t Hours = 0, Minutes = 0, Seconds = 0, Nanos = 0;
  size_t FractionDigits = 0;

  /// h:m:s[.f...], with up to Most digits in a field. Digits past the nanoseconds are dropped.
  bool consume(StringRef &Text, size_t Most) {
    return consumeNumber(Text, 1, Most, Hours) && Text.consume_front(":") &&
           consumeNumber(Text, 1, Most, Minutes) && Text.consume_front(":") &&
           consumeNumber(Text, 1, Most, Seconds) &&
           (!Text.consume_front(".") || consumeFraction(Text));
  }

  /// ISO 8601's hh:mm[:ss[.[f...]]].
  bool consumeIso(StringRef &Text) {
    if (!consumeNumber(Text, 2, 2, Hours) || !Text.consume_front(":") ||
        !consumeNumber(Text, 2, 2, Minutes))
      return false;
    if (Text.consume_front(":")) {
      if (!consumeNumber(Text, 2, 2, Seconds))
        return false;
      if (Text.consume_front("."))
        consumeFraction(Text);
    }
    return isInRange();
  }

  bool consumeFraction(StringRef &Text) {
    StringRef Fraction = consumeDigits(Text);
    for (size_t I = 0; I < 9; ++I)
      Nanos = Nanos * 10 + (I < Fraction.size() ? Fraction[I] - '0' : 0);
    FractionDigits = Fraction.size();
    return !Fraction.empty();
  }

  bool isInRange() const { return Hours < 24 && Minutes < 60 && Seconds < 60; }

  Int128 after(int64_t Days) const {
    return Int128(Days * SecondsPerDay + Hours * 3600 + Minutes * 60 + Seconds) * NanosPerSecond +
           Nanos;
  }
};

bool consumeDate(StringRef &Text, int64_t &Days, Conventions Rules) {
  bool IsJavaTime = Rules.has(Feature::JavaTimeText);
  Overflow Allowed = !Rules.has(Feature::LenientDates) ? Overflow::Refused
                     : IsJavaTime                      ? Overflow::OfDaysAndMonths
                                                       : Overflow::OfDays;
  DateFields Date;
  return Date.consume(Text, IsJavaTime) && Date.toDays(Allowed, Rules.calendar(), Days);
}

/// Hive's own form, with a space; or from Hive 3 on that of ISO 8601, with a T.
bool consumeWallTime(StringRef &Text, int64_t &Days, Clock &Time, Conventions Rules) {
  bool IsJavaTime = Rules.has(Feature::JavaTimeText);
  StringRef Start = Text;
  if (consumeDate(Text, Days, Rules) && Text.consume_front(" "))
    return Time.consume(Text, IsJavaTime ? 2 : 9) &&
           (Time.isInRange() || Rules.has(Feature::LenientDates));
  Text = Start;
  DateFields Date;
  return IsJavaTime && Date.consume(Text, /*AnyYear=*/false, 2) &&
         Date.toDays(Overflow::Refused, Rules.calendar(), Days) &&
         Text.consume_front_insensitive("T") && Time.consumeIso(Text);
}

/// An id, an offset, or a short name such as CEST.
const TimeZone *zoneOfText(StringRef Text) {
  if (Text == "Z")
    return &TimeZone::utc();
  if (const TimeZone *Zone =
          TimeZone::find((Text[0] == '+' || Text[0] == '-' ? "GMT" : "") + Text.str()))
    return Zone;
  if (std::optional<ZoneNameMatch> Named = matchZoneName(Text, nullptr);
      Named && Named->Name == Text)
    return TimeZone::find(Named->Zone->Id);
  return TimeZone::ofId(Text);
}

/// A date or a wall time. Zone becomes that which follows, if one does.
bool parseZonedTime(StringRef Text, Int128 &Wall, const TimeZone *&Zone, Conventions Rules) {
  int64_t Days = 0;
  Clock Time;
  if (!consumeDate(Text, Days, Rules) || (!Text.empty() && llvm::isDigit(Text[0])))
    return false;
  bool TakesT = !Rules.has(Feature::JavaTimeText);
  if (Text.size() > 1 && (Text[0] == ' ' || (TakesT && Text[0] == 'T')) && llvm::isDigit(Text[1])) {
    Text = Text.drop_front();
    if (!Time.consume(Text, 9) || !(TakesT || Time.isInRange()))
      return false;
  }
  Wall = Time.after(Days);
  Text = Text.ltrim(' ');
  return Text.empty() || (Zone = zoneOfText(Text));
}

int64_t todayOnThisMachine() {
  std::chrono::nanoseconds Now = std::chrono::system_clock::now().time_since_epoch();
  return WallTime::split(TimeZone::ofProcess().toWall(Now.count())).Days;
}

/// Hive tries each form in turn. Unlike a file, a cast may have digits past the nanoseconds.
bool castTextToWallTime(StringRef Text, Int128 &Wall, Conventions Rules) {
  int64_t Days = 0;
  Clock Time;
  if (StringRef Rest = Text; consumeWallTime(Rest, Days, Time, Rules) && Rest.empty()) {
    Wall = Time.after(Days);
    return true;
  }
  if (const TimeZone *Dropped = nullptr; parseZonedTime(Text, Wall, Dropped, Rules) && Dropped)
    return true;
  Time = {};
  if (StringRef Rest = Text;
      Rules.has(Feature::TimeWithoutDate) && Time.consumeIso(Rest) && Rest.empty()) {
    Wall = Time.after(todayOnThisMachine());
    return true;
  }
  if (!parseDate(Text, Days, Rules))
    return false;
  Wall = WallTime{Days, 0}.join();
  return true;
}

} // namespace

bool detail::parseDateSlowly(StringRef Text, int64_t &Days, Conventions Rules) {
  bool IsJavaTime = Rules.has(Feature::JavaTimeText);
  if (IsJavaTime)
    Text = trimBlanks(Text);
  return consumeDate(Text, Days, Rules) &&
         (Text.empty() || (IsJavaTime && Text[0] == ' ') || Rules.has(Feature::AnyTextAfterDate));
}

bool parseWallTime(StringRef Text, Int128 &Wall, Conventions Rules) {
  Text = trimBlanks(Text);
  int64_t Days = 0;
  Clock Time;
  if (!consumeWallTime(Text, Days, Time, Rules) || !Text.empty() ||
      (Time.FractionDigits > 9 && Rules.has(Feature::JavaTimeText)))
    return false;
  Wall = Time.after(Days);
  return true;
}

bool parseTimestamp(StringRef Text, Int128 &Out, Conventions Rules) {
  if (!parseWallTime(Text, Out, Rules))
    return false;
  Out = Rules.zone().toInstant(Out);
  return true;
}

bool parseTimestampTZ(StringRef Text, Int128 &Out, Conventions Rules) {
  const TimeZone *Named = nullptr;
  if (!parseZonedTime(trimBlanks(Text), Out, Named, Rules))
    return false;
  const TimeZone &Zone = Named ? *Named : Rules.sessionZone();
  Out = Rules.has(Feature::ZonelessTimestamps) ? Zone.fromMeanWall(Out) : Zone.toInstant(Out);
  return true;
}

bool castTextToDate(StringRef Text, int64_t &Days, Conventions Rules) {
  if (parseDate(Text, Days, Rules) || parseDate(Text.trim(), Days, Rules))
    return true;
  Int128 Wall = 0;
  if (!(Rules.has(Feature::JavaTimeText) ? castTextToWallTime(trimBlanks(Text), Wall, Rules)
                                         : parseWallTime(Text, Wall, Rules)))
    return false;
  Days = WallTime::split(Wall).Days;
  return true;
}

bool castTextToTimestamp(StringRef Text, Int128 &Out, Conventions Rules) {
  constexpr size_t DateLength = 10;
  Text = Text.trim();
  bool IsJavaTime = Rules.has(Feature::JavaTimeText);
  if (int64_t Days = 0;
      (!IsJavaTime || Text.size() == DateLength) && parseDate(Text, Days, Rules)) {
    Out = Rules.dateToTimestamp(Days);
    return true;
  }
  if (!(IsJavaTime ? castTextToWallTime(trimBlanks(Text), Out, Rules)
                   : parseWallTime(Text, Out, Rules)))
    return false;
  Out = Rules.zone().toInstant(Out);
  return true;
}

bool parseIntervalYearMonth(StringRef Text, int64_t &Months) {
  Text = trimBlanks(Text);
  bool Negative = consumeSign(Text);
  int64_t Years;
  if (!consumeNumber(Text, 1, 10, Years) || !Text.consume_front("-") ||
      !consumeNumber(Text, 1, 9, Months) || !Text.empty() || Months > 11)
    return false;
  Months = (Years * 12 + Months) * (Negative ? -1 : 1);
  return Months == int32_t(Months);
}

bool parseIntervalDayTime(StringRef Text, Int128 &Nanos) {
  Text = trimBlanks(Text);
  bool Negative = consumeSign(Text);
  int64_t Days;
  Clock Time;
  if (!consumeNumber(Text, 1, 10, Days) || !Text.consume_front(" ") || !Time.consume(Text, 9) ||
      !Text.empty() || Days > INT32_MAX || !Time.isInRange())
    return false;
  Nanos = Time.after(Days) * (Negative ? -1 : 1);
  return true;
}

} // namespace hivec
