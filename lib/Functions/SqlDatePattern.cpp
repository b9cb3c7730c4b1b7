#include "Functions/SqlDatePattern.h"

#include "Basic/Decimal.h"
#include "Basic/Error.h"
#include "Java/Patterns/DatePattern.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <map>

namespace hivec {

enum class SqlDatePattern::Part : uint8_t {
  Year,
  RoundedYear,
  IsoYear,
  Quarter,
  Month,
  MonthName,
  IsoWeek,
  WeekOfYear,
  WeekOfMonth,
  DayOfYear,
  Day,
  Weekday,
  IsoWeekday,
  WeekdayName,
  Hour24,
  Hour12,
  HalfDay,
  Minute,
  Second,
  SecondOfDay,
  Fraction,
  ZoneHour,
  ZoneMinute,
  Separator,
  Literal,
};

namespace {

using Part = SqlDatePattern::Part;
using Token = SqlDatePattern::Token;

constexpr StringRef Separators = "-./,';: ";

struct Keyword {
  StringRef Name;
  Part Kind;
  unsigned Width;
};

/// Each comes before those that it starts with.
constexpr Keyword Keywords[] = {
    {"yyyy", Part::Year, 4},       {"yyy", Part::Year, 3},          {"yy", Part::Year, 2},
    {"y", Part::Year, 1},          {"rrrr", Part::RoundedYear, 4},  {"rr", Part::RoundedYear, 2},
    {"iyyy", Part::IsoYear, 4},    {"iyy", Part::IsoYear, 3},       {"iy", Part::IsoYear, 2},
    {"iw", Part::IsoWeek, 2},      {"id", Part::IsoWeekday, 1},     {"i", Part::IsoYear, 1},
    {"q", Part::Quarter, 1},       {"month", Part::MonthName, 9},   {"mon", Part::MonthName, 3},
    {"mm", Part::Month, 2},        {"mi", Part::Minute, 2},         {"ww", Part::WeekOfYear, 2},
    {"w", Part::WeekOfMonth, 1},   {"ddd", Part::DayOfYear, 3},     {"dd", Part::Day, 2},
    {"day", Part::WeekdayName, 9}, {"dy", Part::WeekdayName, 3},    {"d", Part::Weekday, 1},
    {"hh24", Part::Hour24, 2},     {"hh12", Part::Hour12, 2},       {"hh", Part::Hour12, 2},
    {"a.m.", Part::HalfDay, 4},    {"p.m.", Part::HalfDay, 4},      {"am", Part::HalfDay, 2},
    {"pm", Part::HalfDay, 2},      {"sssss", Part::SecondOfDay, 5}, {"ss", Part::Second, 2},
    {"ff", Part::Fraction, 0},     {"tzh", Part::ZoneHour, 2},      {"tzm", Part::ZoneMinute, 2},
    {"t", Part::Literal, 1},       {"z", Part::Literal, 1}};

StringRef halfDayName(bool Afternoon, unsigned Width) {
  return Width == 2 ? (Afternoon ? "pm" : "am") : (Afternoon ? "p.m." : "a.m.");
}

/// Every numeric part of a time, in full.
int64_t numberOf(Part Kind, WallTime Time, Calendar By) {
  CivilDate Date = civilFromDays(Time.Days, By);
  int64_t DayOfYear = Time.Days - daysFromCivil(Date.Year, 1, 0, By);
  switch (Kind) {
  case Part::Year:
  case Part::RoundedYear:
    return Date.Year;
  case Part::IsoYear:
    return isoWeekOf(Time.Days, By).Year;
  case Part::Quarter:
    return (Date.Month + 2) / 3;
  case Part::Month:
    return Date.Month;
  case Part::IsoWeek:
    return isoWeekOf(Time.Days, By).Week;
  case Part::WeekOfYear:
    return (DayOfYear + 6) / 7;
  case Part::WeekOfMonth:
    return (Date.Day + 6) / 7;
  case Part::DayOfYear:
    return DayOfYear;
  case Part::Day:
    return Date.Day;
  case Part::Weekday:
    return weekdayOf(Time.Days + 1) + 1;
  case Part::IsoWeekday:
    return weekdayOf(Time.Days) + 1;
  case Part::Hour24:
    return Time.hour();
  case Part::Hour12:
    return (Time.hour() + 11) % 12 + 1;
  case Part::HalfDay:
    return Time.hour() / 12;
  case Part::Minute:
    return Time.minute();
  case Part::Second:
    return Time.second();
  case Part::SecondOfDay:
    return Time.NanosOfDay / NanosPerSecond;
  default:
    return Time.nanos();
  }
}

std::string spellName(const Token &T, StringRef Name) {
  std::string Text = Name.take_front(T.Width).lower();
  if (llvm::isUpper(T.Spelling[0]))
    Text[0] = llvm::toUpper(Text[0]);
  if (llvm::isUpper(T.Spelling[0]) && (T.Kind == Part::HalfDay || llvm::isUpper(T.Spelling[1])))
    Text = StringRef(Text).upper();
  return fmt::format("{:<{}}", Text, T.Unpadded ? 0 : T.Width);
}

std::string spell(const Token &T, WallTime Time, Calendar By) {
  switch (T.Kind) {
  case Part::Separator:
  case Part::Literal:
    return T.Spelling;
  case Part::MonthName:
    return spellName(T, monthName(civilFromDays(Time.Days, By).Month));
  case Part::WeekdayName:
    return spellName(T, weekdayName(weekdayOf(Time.Days)));
  case Part::HalfDay:
    return spellName(T, halfDayName(Time.hour() >= 12, T.Width));
  case Part::Fraction: {
    std::string Digits = fmt::format("{:09}", Time.nanos());
    Digits.resize(T.Width ? T.Width : std::max<size_t>(StringRef(Digits).rtrim('0').size(), 1));
    return Digits;
  }
  default:
    return fmt::format("{:0{}}",
                       floorMod(numberOf(T.Kind, Time, By), int64_t(PowersOfTen[T.Width])),
                       T.Unpadded ? 1 : T.Width);
  }
}

/// Two digits name the year within 50 of this one.
int64_t roundYear(int64_t TwoDigits, int64_t ThisYear) {
  int64_t Century = ThisYear / 100 + (ThisYear % 100 >= 50) - (TwoDigits >= 50);
  return Century * 100 + TwoDigits;
}

class Reader {
public:
  Reader(StringRef Text, bool Exact, Calendar By, int64_t Today)
      : Text(Text), Exact(Exact), By(By), Today(Today) {}

  bool read(const Token &T) {
    switch (T.Kind) {
    case Part::Separator:
      return Exact ? Text.consume_front(T.Spelling)
                   : std::exchange(Text, Text.ltrim(Separators)).size() != Text.size();
    case Part::Literal:
      return Text.consume_front_insensitive(T.Spelling);
    case Part::MonthName:
      return readName(Part::Month, 1, 12, [&](int I) { return monthName(I).take_front(T.Width); });
    case Part::WeekdayName:
      return readName(Part::IsoWeekday, 1, 7,
                      [&](int I) { return weekdayName(I - 1).take_front(T.Width); });
    case Part::HalfDay:
      return llvm::any_of(std::array{4u, 2u}, [&](unsigned Width) {
        return (!Exact || Width == T.Width) &&
               readName(T.Kind, 0, 1, [&](int I) { return halfDayName(I, Width); });
      });
    default:
      return readNumber(T);
    }
  }

  /// Nothing when text is left over, or a part is out of range or contradicts another.
  std::optional<WallTime> result() const {
    int64_t Month = get(Part::Month, 1), Days;
    if (!Text.empty() || Month < 1 || Month > 12)
      return std::nullopt;
    if (Values.contains(Part::IsoYear)) {
      int64_t Fourth = daysFromCivil(get(Part::IsoYear), 1, 4, By);
      Days = Fourth - weekdayOf(Fourth) + 7 * (get(Part::IsoWeek) - 1) + get(Part::IsoWeekday) - 1;
    } else if (Values.contains(Part::DayOfYear)) {
      Days = daysFromCivil(get(Part::Year), 1, get(Part::DayOfYear), By);
    } else {
      Days = daysFromCivil(get(Part::Year), int(Month), get(Part::Day), By);
    }
    int64_t Hour = get(Part::Hour24, get(Part::Hour12) % 12 + 12 * get(Part::HalfDay));
    int64_t Seconds =
        get(Part::SecondOfDay, Hour * 3600 + get(Part::Minute) * 60 + get(Part::Second));
    WallTime Time =
        WallTime::split(WallTime{Days, Seconds * NanosPerSecond + get(Part::Fraction)}.join());
    for (auto [Kind, Value] : Values)
      if (numberOf(Kind, Time, By) != Value)
        return std::nullopt;
    return Time;
  }

private:
  int64_t get(Part Kind, int64_t Default = 0) const {
    return Values.contains(Kind) ? Values.at(Kind) : Default;
  }

  bool readName(Part Kind, int First, int Last, function_ref<StringRef(int)> NameOf) {
    for (int I = First; I <= Last; ++I)
      if (Text.consume_front_insensitive(NameOf(I))) {
        Values[Kind] = I;
        return true;
      }
    return false;
  }

  bool readNumber(const Token &T) {
    if (T.Kind == Part::ZoneHour && !Text.consume_front("+"))
      Text.consume_front("-");
    size_t Most = T.Kind == Part::RoundedYear ? 4 : T.Width ? T.Width : 9;
    StringRef Digits = Text.take_front(Most).take_while(llvm::isDigit);
    Text = Text.drop_front(Digits.size());
    int64_t Value;
    if (Digits.getAsInteger(10, Value) || (Exact && !T.Unpadded && Digits.size() < T.Width))
      return false;
    int64_t ThisYear = numberOf(T.Kind == Part::IsoYear ? T.Kind : Part::Year, {Today, 0}, By);
    if (T.Kind == Part::Fraction)
      Value *= int64_t(PowersOfTen[9 - Digits.size()]);
    else if (T.Kind == Part::RoundedYear && Digits.size() == 2)
      Value = roundYear(Value, ThisYear);
    else if (T.Kind <= Part::IsoYear)
      Value += ThisYear - ThisYear % int64_t(PowersOfTen[Digits.size()]);
    if (Value > (T.Kind == Part::ZoneHour ? 15 : 59) && T.Kind >= Part::ZoneHour)
      return false;
    // A timestamp has no zone, so one in the text is only skipped.
    if (T.Kind != Part::ZoneHour && T.Kind != Part::ZoneMinute)
      Values[T.Kind == Part::RoundedYear ? Part::Year : T.Kind] = Value;
    return true;
  }

  StringRef Text;
  bool Exact;
  Calendar By;
  int64_t Today;
  std::map<Part, int64_t> Values;
};

/// Whether a text could give the two parts values that disagree.
bool areInConflict(Part Left, Part Right) {
  auto Across = [&](ArrayRef<Part> Some, ArrayRef<Part> Others) {
    return (llvm::is_contained(Some, Left) && llvm::is_contained(Others, Right)) ||
           (llvm::is_contained(Some, Right) && llvm::is_contained(Others, Left));
  };
  using enum SqlDatePattern::Part;
  return (Left == Right && Left < Separator) || Across({Year}, {RoundedYear}) ||
         Across({Month}, {MonthName}) || Across({IsoWeekday}, {WeekdayName}) ||
         Across({DayOfYear}, {Month, MonthName, Day}) || Across({Hour24}, {Hour12, HalfDay}) ||
         Across({SecondOfDay}, {Hour24, Hour12, HalfDay, Minute, Second}) ||
         Across({IsoYear, IsoWeek, IsoWeekday, WeekdayName},
                {Year, RoundedYear, Month, MonthName, Day, DayOfYear});
}

Token nextToken(StringRef &Pattern, SourceRange Range) {
  auto Take = [&](size_t Length) {
    return std::exchange(Pattern, Pattern.drop_front(Length)).take_front(Length).str();
  };
  if (size_t Length = Pattern.size() - Pattern.ltrim(Separators).size())
    return {Part::Separator, 0, Take(Length)};
  if (StringRef Rest = Pattern; Rest.consume_front("\""))
    for (std::string Quoted; !Rest.empty(); Rest = Rest.drop_front()) {
      if (Rest.consume_front("\"")) {
        Pattern = Rest;
        return {Part::Literal, 0, Quoted};
      }
      if (Rest.starts_with("\\\""))
        Rest = Rest.drop_front();
      Quoted += Rest.front();
    }
  for (const Keyword &K : Keywords) {
    if (!Pattern.starts_with_insensitive(K.Name))
      continue;
    Token T = {K.Kind, K.Width, Take(K.Name.size())};
    if (K.Kind == Part::Literal)
      T.Spelling = K.Name.upper();
    if (K.Kind == Part::Fraction && !Pattern.empty() && Pattern[0] > '0' && Pattern[0] <= '9')
      T.Width = Take(1)[0] - '0';
    return T;
  }
  fail(ErrorMsg::INVALID_ARGUMENT, Range, "the FORMAT cannot be read from '{}' on", Pattern);
}

} // namespace

SqlDatePattern::SqlDatePattern(StringRef Pattern, bool ForParsing, Calendar By, SourceRange Range)
    : By(By) {
  bool Unpadded = false;
  while (!Pattern.empty()) {
    if (Pattern.consume_front_insensitive("fx")) {
      Exact = true;
    } else if (Pattern.consume_front_insensitive("fm")) {
      Unpadded = true;
    } else {
      Token &T = Tokens.emplace_back(nextToken(Pattern, Range));
      if (Unpadded && T.Kind >= Part::ZoneHour)
        break;
      T.Unpadded = std::exchange(Unpadded, false);
      bool OnlyRead = T.Kind == Part::ZoneHour || T.Kind == Part::ZoneMinute;
      bool OnlyWritten = llvm::is_contained(
          {Part::Quarter, Part::WeekOfYear, Part::WeekOfMonth, Part::Weekday}, T.Kind);
      if (ForParsing ? OnlyWritten : OnlyRead)
        fail(ErrorMsg::INVALID_ARGUMENT, Range, "'{}' cannot be used in a cast {} text", T.Spelling,
             ForParsing ? "from" : "to");
    }
  }
  if (Unpadded)
    fail(ErrorMsg::INVALID_ARGUMENT, Range, "FM must stand just before a part of a date or a time");
  if (Tokens.empty())
    fail(ErrorMsg::INVALID_ARGUMENT, Range, "the FORMAT is empty");
  if (ForParsing) {
    checkSettlesDate(Range);
    checkConflicts(Range);
  }
}

void SqlDatePattern::checkConflicts(SourceRange Range) const {
  for (auto [Index, First] : llvm::enumerate(Tokens))
    for (const Token &Second : llvm::drop_begin(Tokens, Index + 1))
      if (areInConflict(First.Kind, Second.Kind))
        fail(ErrorMsg::INVALID_ARGUMENT, Range, "'{}' and '{}' cannot both be in a cast from text",
             First.Spelling, Second.Spelling);
}

void SqlDatePattern::checkSettlesDate(SourceRange Range) const {
  auto Has = [&](Part Kind) {
    return llvm::any_of(Tokens, [&](const Token &T) { return T.Kind == Kind; });
  };
  bool HasDay =
      Has(Part::DayOfYear) || ((Has(Part::Month) || Has(Part::MonthName)) && Has(Part::Day));
  bool HasIsoDay = Has(Part::IsoWeek) && (Has(Part::IsoWeekday) || Has(Part::WeekdayName));
  if (Has(Part::IsoYear) ? !HasIsoDay : !(HasDay && (Has(Part::Year) || Has(Part::RoundedYear))))
    fail(ErrorMsg::INVALID_ARGUMENT, Range, "the FORMAT must give a year, and a day within it");
}

std::string SqlDatePattern::format(WallTime Time) const {
  std::string Text;
  for (const Token &T : Tokens)
    Text += spell(T, Time, By);
  return Text;
}

std::optional<WallTime> SqlDatePattern::parse(StringRef Text, int64_t Today) const {
  Reader Parts(Text, Exact, By, Today);
  for (const Token &T : Tokens)
    if (!Parts.read(T))
      return std::nullopt;
  return Parts.result();
}

} // namespace hivec
