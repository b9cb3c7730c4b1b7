#include "Java/Patterns/DatePattern.h"

#include "Java/Zones/ZoneNames.h"

#include <llvm/ADT/StringExtras.h>

#include <chrono>

namespace hivec {

constexpr StringRef MonthNames[] = {"January",   "February", "March",    "April",
                                    "May",       "June",     "July",     "August",
                                    "September", "October",  "November", "December"};
constexpr StringRef WeekdayNames[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                      "Friday", "Saturday", "Sunday"};
constexpr StringRef EraNames[] = {"BC", "AD"}, HalfDayNames[] = {"AM", "PM"};

StringRef monthName(int Month) { return MonthNames[Month - 1]; }
StringRef weekdayName(int Weekday) { return WeekdayNames[Weekday]; }

WeekOfYear isoWeekOf(int64_t Days, Calendar By) {
  int64_t Thursday = Days - weekdayOf(Days) + 3, Year = civilFromDays(Thursday, By).Year;
  return {Year, int((Thursday - daysFromCivil(Year, 1, 1, By)) / 7 + 1)};
}

namespace {

class Printer {
public:
  Printer(std::string &Out, Int128 Timestamp, const TimeZone &Local, Calendar By)
      : Out(Out), Local(Local), By(By), Timestamp(Timestamp),
        Time(WallTime::split(Local.toWall(Timestamp))), Date(civilFromDays(Time.Days, By)) {}

  void print(char Letter, size_t Count) {
    switch (Letter) {
    case 'G':
      Out += EraNames[Date.Year > 0];
      return;
    case 'y':
    case 'Y': {
      int64_t Year = Letter == 'y' ? Date.Year : weekYear();
      Year = Year > 0 ? Year : 1 - Year;
      return printNumber(Count == 2 ? Year % 100 : Year, Count);
    }
    case 'M':
    case 'L':
      return Count < 3 ? printNumber(Date.Month, Count) : printName(monthName(Date.Month), Count);
    case 'E':
      return printName(weekdayName(weekdayOf(Time.Days)), Count);
    case 'a':
      Out += HalfDayNames[Time.hour() / 12];
      return;
    case 'z':
      return printZoneName(Count);
    case 'Z':
      return printOffset("", true);
    case 'X':
      if (offsetMinutes() != 0)
        return printOffset(Count == 3 ? ":" : "", Count > 1);
      Out += 'Z';
      return;
    default:
      return printNumber(number(Letter), Count);
    }
  }

private:
  int64_t weekYear() const { return civilFromDays(sundayOnOrBefore(Time.Days) + 6, By).Year; }
  int64_t weekFrom(int64_t First) const { return (Time.Days - sundayOnOrBefore(First)) / 7 + 1; }
  int offsetMinutes() const { return int((Time.join() - Timestamp) / NanosPerSecond / 60); }

  int64_t number(char Letter) const {
    switch (Letter) {
    case 'w':
      return weekFrom(daysFromCivil(weekYear(), 1, 1, By));
    case 'W':
      return weekFrom(Time.Days - Date.Day + 1);
    case 'D':
      return Time.Days - daysFromCivil(Date.Year, 1, 0, By);
    case 'd':
      return Date.Day;
    case 'F':
      return (Date.Day + 6) / 7;
    case 'u':
      return weekdayOf(Time.Days) + 1;
    case 'H':
      return Time.hour();
    case 'k':
      return (Time.hour() + 23) % 24 + 1;
    case 'K':
      return Time.hour() % 12;
    case 'h':
      return (Time.hour() + 11) % 12 + 1;
    case 'm':
      return Time.minute();
    case 's':
      return Time.second();
    default:
      return Time.nanos() / NanosPerMilli;
    }
  }

  void printNumber(int64_t Value, size_t Width) {
    fmt::format_int Digits(Value);
    Out.append(Width - std::min(Width, Digits.size()), '0').append(Digits.data(), Digits.size());
  }

  void printName(StringRef Name, size_t Count) { Out += Count < 4 ? Name.take_front(3) : Name; }

  void printOffset(StringRef Separator, bool WithMinutes) {
    Out += offsetMinutes() < 0 ? '-' : '+';
    printNumber(std::abs(offsetMinutes()) / 60, 2);
    if (WithMinutes) {
      Out += Separator;
      printNumber(std::abs(offsetMinutes()) % 60, 2);
    }
  }

  void printZoneName(size_t Count) {
    if (const JavaZone *Zone = Local.names()) {
      bool IsDaylight = Local.savingAt(divideNanos(Timestamp, NanosPerSecond)) != 0;
      const JavaZone::Names &Names = IsDaylight ? Zone->Daylight : Zone->Standard;
      Out += Count < 4 ? Names.Short : Names.Long;
      return;
    }
    Out += "GMT";
    printOffset(":", true);
  }

  std::string &Out;
  const TimeZone &Local;
  Calendar By;
  Int128 Timestamp;
  WallTime Time;
  CivilDate Date;
};

class Reader {
public:
  Reader(StringRef Text, const TimeZone &Local) : Text(Text), Local(Local) {}

  bool readLiteral(char C) { return Text.consume_front(StringRef(&C, 1)); }

  /// A number that another field follows at once has no more digits than it has letters.
  bool readField(char Letter, size_t Count, bool Abutting) {
    Text = Text.ltrim(" \t");
    if (Letter == 'z' || Letter == 'Z' || Letter == 'X')
      return Letter == 'X' ? readIsoZone(Count) : readZone();
    if (Letter == 'G')
      return readName(EraNames, Era);
    if (Letter == 'a')
      return readName(HalfDayNames, HalfDay);
    if (Letter == 'E')
      return readName(WeekdayNames, Weekday.emplace());
    if ((Letter == 'M' || Letter == 'L') && Count >= 3)
      return readName(MonthNames, Month);

    size_t Before = Text.size();
    bool Negative = Text.consume_front("-");
    int64_t Value;
    if (!readDigits(1, Abutting ? Count - Negative : StringRef::npos, Value))
      return false;
    if (llvm::toLower(Letter) == 'y' && Count <= 2 && !Negative && Before - Text.size() == 2)
      Value = expandYear(Value);
    set(Letter, Negative ? -Value : Value);
    return true;
  }

  DatePattern::Parsed result() const {
    int64_t Hours = HourOfDay.value_or(Hour + 12 * HalfDay);
    int64_t Seconds = days() * SecondsPerDay + Hours * 3600 + Minute * 60 + Second;
    return {Int128(Seconds) * NanosPerSecond + Milli * NanosPerMilli,
            Named ? offsetOfNamedZone(Seconds) : Offset};
  }

private:
  /// The zone gives the standard offset of that day, and the name says whether daylight saving is
  /// added to it. A name that cannot say so leaves that to the zone too.
  int32_t offsetOfNamedZone(int64_t WallSeconds) const {
    int64_t Instant =
        divideNanos(NamedZone->toInstant(Int128(WallSeconds) * NanosPerSecond), NanosPerSecond);
    auto ByZone = int32_t(WallSeconds - Instant);
    int32_t Saving = Named->IsDaylight ? Named->Zone->Saving : 0;
    if (Named->IsAllYear || (Named->IsDaylight && Saving == 0))
      return ByZone;
    return NamedZone->offsetAt(Instant) - NamedZone->savingAt(Instant) + Saving;
  }

  bool readDigits(size_t Least, size_t Most, int64_t &Value) {
    StringRef Digits = Text.take_front(Most).take_while(llvm::isDigit);
    Text = Text.drop_front(Digits.size());
    if (Digits.size() < Least || Digits.getAsInteger(10, Value))
      return false;
    Value = int32_t(Value);
    return true;
  }

  bool readName(ArrayRef<StringRef> Names, int64_t &Index) {
    for (size_t Length : {StringRef::npos, size_t(3)})
      for (Index = 0; size_t(Index) < Names.size(); ++Index)
        if (Text.consume_front_insensitive(Names[Index].take_front(Length)))
          return true;
    return false;
  }

  bool readOffset(bool Colon, bool WithMinutes) {
    bool Negative = Text.consume_front("-");
    int64_t Hours, Minutes = 0;
    if ((!Negative && !Text.consume_front("+")) || !readDigits(Colon ? 1 : 2, 2, Hours))
      return false;
    if (WithMinutes && ((Colon && !Text.consume_front(":")) || !readDigits(2, 2, Minutes)))
      return false;
    Offset = int32_t(Hours * 3600 + Minutes * 60) * (Negative ? -1 : 1);
    return Hours < 24 && Minutes < 60;
  }

  bool readIsoZone(size_t Count) {
    Named.reset();
    Offset = 0;
    return Text.consume_front("Z") || readOffset(Count == 3, Count > 1);
  }

  bool readZone() {
    Named.reset();
    Offset = 0;
    bool IsGmt = Text.consume_front_insensitive("GMT");
    if (Text.starts_with("+") || Text.starts_with("-"))
      return readOffset(IsGmt, true);
    if (IsGmt)
      return true;
    Named = matchZoneName(Text, Local.names());
    if (!Named)
      return false;
    Text = Text.drop_front(Named->Name.size());
    NamedZone = Named->Zone == Local.names() ? &Local : TimeZone::find(Named->Zone->Id);
    return NamedZone != nullptr;
  }

  /// To the century that runs from 80 years ago.
  static int64_t expandYear(int64_t TwoDigits) {
    auto Today = std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now());
    int64_t First = civilFromDays(Today.time_since_epoch().count()).Year - 80;
    return First + floorMod(TwoDigits - First, 100);
  }

  void set(char Letter, int64_t Value) {
    switch (Letter) {
    case 'Y':
      ByWeekYear = true;
      [[fallthrough]];
    case 'y':
      Year = Value;
      break;
    case 'M':
    case 'L':
      Month = Value - 1;
      break;
    case 'w':
    case 'W':
    case 'D':
    case 'd':
    case 'F':
      DayField = Letter;
      (Letter == 'w' ? Week : Day) = Value;
      break;
    case 'u':
      Weekday = floorMod(Value - 1, 7);
      break;
    case 'H':
    case 'k':
      HourOfDay = Letter == 'k' && Value == 24 ? 0 : Value;
      break;
    case 'K':
    case 'h':
      HourOfDay.reset();
      Hour = Letter == 'h' && Value == 12 ? 0 : Value;
      break;
    default:
      (Letter == 'm' ? Minute : Letter == 's' ? Second : Milli) = Value;
    }
  }

  /// The field that was read last decides how the day is found.
  int64_t days() const {
    int64_t NewYear = daysFromCivil(Era ? Year : 1 - Year, 1, 1), First = addMonths(NewYear, Month);
    int64_t IntoWeek = Weekday ? (*Weekday + 1) % 7 : 0;
    if (ByWeekYear || DayField == 'w')
      return sundayOnOrBefore(NewYear) + 7 * (Week - 1) + IntoWeek;
    if (DayField == 'W')
      return sundayOnOrBefore(First) + 7 * (Day - 1) + IntoWeek;
    if (DayField == 'F' || (!DayField && Weekday))
      return First + floorMod(Weekday.value_or(6) - weekdayOf(First), 7) + 7 * (Day - 1);
    return (DayField == 'D' ? NewYear : First) + Day - 1;
  }

  StringRef Text;
  const TimeZone &Local;
  int64_t Era = 1, Year = 1970, Month = 0, Week = 1, Day = 1;
  int64_t HalfDay = 0, Hour = 0, Minute = 0, Second = 0, Milli = 0;
  std::optional<int64_t> Weekday, HourOfDay;
  std::optional<int32_t> Offset;
  std::optional<ZoneNameMatch> Named;
  const TimeZone *NamedZone = nullptr;
  char DayField = 0;
  bool ByWeekYear = false;
};

} // namespace

std::optional<DatePattern> DatePattern::compile(StringRef Pattern) {
  DatePattern Result;
  Result.Fixed = FixedTimePattern::compile(Pattern, "y");
  bool Quoted = false;
  while (!Pattern.empty()) {
    char C = Pattern.front();
    if (Pattern.consume_front("''")) {
      Result.Pieces.push_back({C, 0});
    } else if (Pattern.consume_front("'")) {
      Quoted = !Quoted;
    } else if (Quoted || !llvm::isAlpha(C)) {
      Result.Pieces.push_back({C, 0});
      Pattern = Pattern.drop_front();
    } else {
      size_t Count = Pattern.size() - Pattern.ltrim(C).size();
      if (!StringRef("GyYMLwWDdFEuaHkKhmsSzZX").contains(C) || (C == 'X' && Count > 3))
        return std::nullopt;
      Result.Pieces.push_back({C, Count});
      Pattern = Pattern.drop_front(Count);
    }
  }
  return Quoted ? std::nullopt : std::optional(Result);
}

void DatePattern::format(std::string &Out, Int128 Instant, const TimeZone &Local,
                         Calendar By) const {
  if (Fixed && Fixed->format(Out, Instant, Local))
    return;
  Printer Fields(Out, Instant, Local, By);
  for (auto [Letter, Count] : Pieces)
    if (Count == 0)
      Out += Letter;
    else
      Fields.print(Letter, Count);
}

std::optional<DatePattern::Parsed> DatePattern::parse(StringRef Text, const TimeZone &Local) const {
  if (std::optional<WallTime> Time = Fixed ? Fixed->parse(Text) : std::nullopt)
    return Parsed{Time->join(), std::nullopt};
  Reader Fields(Text, Local);
  for (size_t I = 0; I < Pieces.size(); ++I) {
    auto [Letter, Count] = Pieces[I];
    bool Abutting = I + 1 < Pieces.size() && Pieces[I + 1].Count != 0;
    if (!(Count == 0 ? Fields.readLiteral(Letter) : Fields.readField(Letter, Count, Abutting)))
      return std::nullopt;
  }
  return Pieces.empty() ? std::nullopt : std::optional(Fields.result());
}

} // namespace hivec
