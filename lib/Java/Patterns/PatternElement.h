// What a DateTimePattern is compiled to, and the fields that it prints and reads.
#pragma once

#include "Java/Patterns/DateTimePattern.h"

#include <array>

namespace hivec {

enum class TimeField : uint8_t {
  Era,
  YearOfEra,
  Year,
  Quarter,
  Month,
  DayOfYear,
  DayOfMonth,
  AlignedWeekday, ///< 1 on the 1st, the 8th and so on.
  Weekday,        ///< 1 on Monday.
  // In the US a week starts on Sunday, and the first of a year or month is the one with its 1st.
  UsWeekday,
  WeekOfMonth,
  WeekOfYear,
  WeekYear,
  // Those of the time of day.
  HalfDay,
  Hour,
  ClockHour, ///< 1 to 24.
  HourOfHalfDay,
  ClockHourOfHalfDay,
  Minute,
  Second,
  Nano,
  MilliOfDay,
  NanoOfDay,
  Offset, ///< In seconds. A wall time has none.
};

int64_t fieldOf(TimeField Which, WallTime Time);

enum class NameStyle : uint8_t { Short, Full, Narrow };

/// The least and the greatest value of a field.
std::pair<int64_t, int64_t> rangeOfField(TimeField Which);
/// For an era, quarter, month, weekday or half of the day.
StringRef nameOfValue(TimeField Which, int64_t Value, NameStyle Style);

struct PatternElement {
  enum class Form : uint8_t {
    Literal,
    Number,
    TwoDigitYear,
    Fraction,
    Name,
    Offset,
    GmtOffset,
    ZoneId,
    ZoneName,
    Optional,
  };
  enum class Signs : uint8_t { None, Minus, PlusWhenWide };

  Form Kind;
  TimeField Field = TimeField::Offset;
  /// The digits of a number. For an offset, how many of its hours, minutes and seconds are shown.
  unsigned Least = 0, Most = 0;
  Signs Sign = Signs::None;
  NameStyle Style = NameStyle::Short;
  std::string Text = {}; ///< A literal, or what stands for the offset 0.
  bool HasColons = false;
  unsigned Reserved = 0; ///< The digits that the numbers which follow at once will take.
  unsigned PaddedWidth = 0;
  std::vector<PatternElement> Inner = {};
};

/// The fields that a text gave.
class TimeFields {
public:
  std::optional<int64_t> &operator[](TimeField Which) { return Values[size_t(Which)]; }
  /// False when the field has another value already.
  bool put(TimeField Which, int64_t Value) {
    return std::exchange((*this)[Which], Value).value_or(Value) == Value;
  }

  const TimeZone *Zone = nullptr;

private:
  std::array<std::optional<int64_t>, size_t(TimeField::Offset) + 1> Values;
};

std::optional<DateTimePattern::Parsed> resolveFields(const TimeFields &Given,
                                                     DateTimePattern::Resolver Style);

} // namespace hivec
