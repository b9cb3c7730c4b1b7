// The fields of a time as java.time has them, and the way back from some of them to a time.
#include "Java/Patterns/DatePattern.h"
#include "Java/Patterns/PatternElement.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

constexpr int64_t LastJavaYear = 999'999'999;

static int64_t prolepticDays(int64_t Year, int64_t Month, int64_t Day) {
  return daysFromCivil(Year + floorDiv(Month - 1, 12), int(floorMod(Month - 1, 12)) + 1, Day,
                       Calendar::Proleptic);
}

static int64_t dateFieldOf(TimeField Which, int64_t Days) {
  CivilDate Date = civilFromDays(Days, Calendar::Proleptic);
  auto WeekYear = [&] {
    return civilFromDays(sundayOnOrBefore(Days) + 6, Calendar::Proleptic).Year;
  };
  auto WeekFrom = [&](int64_t First) { return (Days - sundayOnOrBefore(First)) / 7 + 1; };
  switch (Which) {
  case TimeField::Era:
    return Date.Year > 0;
  case TimeField::YearOfEra:
    return Date.Year > 0 ? Date.Year : 1 - Date.Year;
  case TimeField::Year:
    return Date.Year;
  case TimeField::Quarter:
    return (Date.Month + 2) / 3;
  case TimeField::Month:
    return Date.Month;
  case TimeField::DayOfYear:
    return Days - prolepticDays(Date.Year, 1, 0);
  case TimeField::DayOfMonth:
    return Date.Day;
  case TimeField::AlignedWeekday:
    return (Date.Day - 1) % 7 + 1;
  case TimeField::Weekday:
    return weekdayOf(Days) + 1;
  case TimeField::UsWeekday:
    return weekdayOf(Days + 1) + 1;
  case TimeField::WeekOfMonth:
    return WeekFrom(Days - Date.Day + 1);
  case TimeField::WeekOfYear:
    return WeekFrom(prolepticDays(WeekYear(), 1, 1));
  default:
    return WeekYear();
  }
}

int64_t fieldOf(TimeField Which, WallTime Time) {
  switch (Which) {
  case TimeField::HalfDay:
    return Time.hour() / 12;
  case TimeField::Hour:
    return Time.hour();
  case TimeField::ClockHour:
    return (Time.hour() + 23) % 24 + 1;
  case TimeField::HourOfHalfDay:
    return Time.hour() % 12;
  case TimeField::ClockHourOfHalfDay:
    return (Time.hour() + 11) % 12 + 1;
  case TimeField::Minute:
    return Time.minute();
  case TimeField::Second:
    return Time.second();
  case TimeField::Nano:
    return Time.nanos();
  case TimeField::MilliOfDay:
    return Time.NanosOfDay / NanosPerMilli;
  case TimeField::NanoOfDay:
    return Time.NanosOfDay;
  default:
    return dateFieldOf(Which, Time.Days);
  }
}

std::pair<int64_t, int64_t> rangeOfField(TimeField Which) {
  using enum TimeField;
  switch (Which) {
  case Era:
  case HalfDay:
    return {0, 1};
  case YearOfEra:
    return {1, LastJavaYear + 1};
  case Year:
  case WeekYear:
    return {-LastJavaYear, LastJavaYear};
  case Quarter:
    return {1, 4};
  case Month:
  case ClockHourOfHalfDay:
    return {1, 12};
  case DayOfYear:
    return {1, 366};
  case DayOfMonth:
    return {1, 31};
  case AlignedWeekday:
  case Weekday:
  case UsWeekday:
    return {1, 7};
  case WeekOfMonth:
    return {0, 6};
  case WeekOfYear:
    return {1, 53};
  case Hour:
    return {0, 23};
  case ClockHour:
    return {1, 24};
  case HourOfHalfDay:
    return {0, 11};
  case Minute:
  case Second:
    return {0, 59};
  case Nano:
    return {0, NanosPerSecond - 1};
  case MilliOfDay:
    return {0, NanosPerDay / NanosPerMilli - 1};
  case NanoOfDay:
    return {0, NanosPerDay - 1};
  case Offset:
    break;
  }
  return {-18 * 3600, 18 * 3600};
}

StringRef nameOfValue(TimeField Which, int64_t Value, NameStyle Style) {
  constexpr StringRef Eras[][3] = {{"BC", "Before Christ", "B"}, {"AD", "Anno Domini", "A"}};
  constexpr StringRef Quarters[][3] = {{"Q1", "1st quarter", "1"},
                                       {"Q2", "2nd quarter", "2"},
                                       {"Q3", "3rd quarter", "3"},
                                       {"Q4", "4th quarter", "4"}};
  if (Which == TimeField::Era)
    return Eras[Value][size_t(Style)];
  if (Which == TimeField::Quarter)
    return Quarters[Value - 1][size_t(Style)];
  if (Which == TimeField::HalfDay)
    return Value ? "PM" : "AM";
  StringRef Name = Which == TimeField::Month ? monthName(int(Value)) : weekdayName(int(Value) - 1);
  return Style == NameStyle::Full ? Name : Name.take_front(Style == NameStyle::Short ? 3 : 1);
}

namespace {

/// Takes the fields that settle a date or a time of day, and checks that the others agree.
class FieldResolver {
  using Resolver = DateTimePattern::Resolver;
  using enum TimeField;

public:
  FieldResolver(const TimeFields &Given, Resolver Style) : Fields(Given), Style(Style) {}

  std::optional<DateTimePattern::Parsed> run() {
    resolveYear();
    std::optional<int64_t> Days = resolveDate();
    resolveHour();
    std::optional<Int128> Clock = resolveClock();
    WallTime Time = WallTime::split(Clock.value_or(0));
    for (size_t I = 0; I < size_t(Offset); ++I) {
      auto Which = TimeField(I);
      bool IsOfDate = Which < HalfDay;
      if (Fields[Which] && (IsOfDate ? Days.has_value() : Clock.has_value()))
        require(*Fields[Which] == fieldOf(Which, {Days.value_or(0), Time.NanosOfDay}));
      else if (Fields[Which] && !IsOfDate && !isLenient())
        requireInRange(Which, *Fields[Which]);
    }
    if (Fields[Offset])
      requireInRange(Offset, *Fields[Offset]);
    if (!Valid)
      return std::nullopt;
    Time.Days += Days ? *Days : partialDate();
    return {{Time, Days.has_value(), Clock.has_value(), Fields.Zone, Fields[Offset]}};
  }

private:
  bool isLenient() const { return Style == Resolver::Lenient; }
  void require(bool Holds) { Valid &= Holds; }

  /// A value that is refused is still made safe to compute with.
  int64_t requireWithin(int64_t Value, int64_t Least, int64_t Most) {
    require(Value >= Least && Value <= Most);
    return std::clamp(Value, Least, Most);
  }
  int64_t requireInRange(TimeField Which, int64_t Value) {
    auto [Least, Most] = rangeOfField(Which);
    return requireWithin(Value, Least, Most);
  }

  /// Removes a field, which is 0 if it was not given. Only a lenient one may leave its range.
  int64_t take(TimeField Which) {
    constexpr int64_t Limit = int64_t(1) << 40;
    int64_t Value = std::exchange(Fields[Which], std::nullopt).value_or(0);
    bool MayOverflow = isLenient() && !llvm::is_contained({Year, WeekYear, UsWeekday}, Which);
    if (!MayOverflow)
      return requireInRange(Which, Value);
    return Which == NanoOfDay ? Value : requireWithin(Value, -Limit, Limit);
  }

  /// The strict style does not guess the era, so for it `yyyy` alone gives no year.
  void resolveYear() {
    if (!Fields[YearOfEra] || (Style == Resolver::Strict && !Fields[Era] && !Fields[Year]))
      return;
    int64_t Count = take(YearOfEra);
    bool IsOurEra = Fields[Era] ? take(Era) == 1 : Fields[Year].value_or(1) > 0;
    require(Fields.put(Year, IsOurEra ? Count : 1 - Count));
  }

  std::optional<int64_t> resolveDate() {
    if (Fields[Year] && Fields[Month] && Fields[DayOfMonth]) {
      int64_t InYear = take(Year), InMonth = take(Month), Day = take(DayOfMonth);
      int64_t Days = prolepticDays(InYear, InMonth, Day);
      return keepWithin(Days, prolepticDays(InYear, InMonth + 1, 0));
    }
    if (Fields[Year] && Fields[DayOfYear]) {
      int64_t InYear = take(Year), Days = prolepticDays(InYear, 1, take(DayOfYear));
      require(isLenient() || Days < prolepticDays(InYear + 1, 1, 1));
      return Days;
    }
    if (Fields[UsWeekday])
      Fields[Weekday] = (take(UsWeekday) + 5) % 7 + 1;
    if (!Fields[Weekday])
      return std::nullopt;
    int64_t IntoWeek = *Fields[Weekday] % 7;
    if (Fields[Year] && Fields[Month] && Fields[WeekOfMonth]) {
      int64_t InYear = take(Year), InMonth = take(Month), First = prolepticDays(InYear, InMonth, 1);
      int64_t Days = sundayOnOrBefore(First) + 7 * (take(WeekOfMonth) - 1) + IntoWeek;
      require(Style != Resolver::Strict || dateFieldOf(Month, Days) == InMonth);
      return Days;
    }
    if (Fields[WeekYear] && Fields[WeekOfYear]) {
      int64_t InYear = take(WeekYear);
      int64_t Sunday = sundayOnOrBefore(prolepticDays(InYear, 1, 1)) + 7 * (take(WeekOfYear) - 1);
      int64_t LastSunday = sundayOnOrBefore(prolepticDays(InYear + 1, 1, 1)) - 7;
      return (isLenient() ? Sunday : std::min(Sunday, LastSunday)) + IntoWeek;
    }
    return std::nullopt;
  }

  /// A day past the end of its month is refused, taken for the last, or rolled over.
  int64_t keepWithin(int64_t Days, int64_t Last) {
    require(Style != Resolver::Strict || Days <= Last);
    return isLenient() ? Days : std::min(Days, Last);
  }

  /// The smart style takes 0 for the top of the clock too.
  void resolveClockHour(TimeField From, TimeField To, int64_t Top) {
    if (!Fields[From])
      return;
    if (Style == Resolver::Smart && Fields[From] == 0)
      Fields[From] = Top;
    int64_t Count = take(From);
    require(Fields.put(To, Count == Top ? 0 : Count));
  }

  void spread(Int128 Nanos) {
    auto Seconds = int64_t(Nanos / NanosPerSecond);
    require(Fields.put(Hour, Seconds / 3600) && Fields.put(Minute, Seconds / 60 % 60) &&
            Fields.put(Second, Seconds % 60));
  }

  void resolveHour() {
    resolveClockHour(ClockHour, Hour, 24);
    resolveClockHour(ClockHourOfHalfDay, HourOfHalfDay, 12);
    if (Fields[HalfDay] && Fields[HourOfHalfDay])
      require(Fields.put(Hour, 12 * take(HalfDay) + take(HourOfHalfDay)));
    if (Fields[NanoOfDay]) {
      int64_t Nanos = take(NanoOfDay);
      spread(Nanos);
      require(Fields.put(Nano, Nanos % NanosPerSecond));
    }
    if (Fields[MilliOfDay]) {
      int64_t Millis = take(MilliOfDay);
      spread(Int128(Millis) * NanosPerMilli);
      Fields[Nano] = Fields[Nano].value_or(Millis % 1000 * NanosPerMilli);
      require(*Fields[Nano] / NanosPerMilli == Millis % 1000);
    }
  }

  /// Nanoseconds from midnight. The smallest fields may be left out, but none in between.
  std::optional<Int128> resolveClock() {
    if (!Fields[Hour] || (Fields[Second] && !Fields[Minute]) || (Fields[Nano] && !Fields[Second]))
      return std::nullopt;
    Int128 Nanos = Int128(take(Minute) * 60 + take(Second)) * NanosPerSecond + take(Nano);
    if (Style == Resolver::Smart && Fields[Hour] == 24 && Nanos == 0) {
      Fields[Hour].reset();
      return NanosPerDay;
    }
    return Int128(take(Hour)) * 3600 * NanosPerSecond + Nanos;
  }

  int64_t partialDate() {
    auto Part = [this](TimeField Which, int64_t Otherwise) {
      auto [Least, Most] = rangeOfField(Which);
      return std::clamp(Fields[Which].value_or(Otherwise), Least, Most);
    };
    return prolepticDays(Part(Year, 1970), Part(Month, 1), Part(DayOfMonth, 1));
  }

  TimeFields Fields;
  Resolver Style;
  bool Valid = true;
};

} // namespace

std::optional<DateTimePattern::Parsed> resolveFields(const TimeFields &Given,
                                                     DateTimePattern::Resolver Style) {
  return FieldResolver(Given, Style).run();
}

} // namespace hivec
