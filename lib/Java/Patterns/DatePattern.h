// The patterns of Java's SimpleDateFormat, in the US locale. They read by the hybrid calendar.
#pragma once

#include "Java/Patterns/FixedTimePattern.h"

#include <optional>
#include <vector>

namespace hivec {

/// Month counts from 1.
StringRef monthName(int Month);
/// Weekday is 0 for Monday.
StringRef weekdayName(int Weekday);

struct WeekOfYear {
  int64_t Year;
  int Week;
};
/// Weeks start on Monday, and belong to the year of their Thursday.
WeekOfYear isoWeekOf(int64_t Days, Calendar By);
/// In the US a week starts on Sunday, and the first of a year or month is the one with its 1st.
inline int64_t sundayOnOrBefore(int64_t Days) { return Days - weekdayOf(Days + 1); }

class DatePattern {
public:
  /// Nothing when Pattern has an unknown letter or an open quote.
  static std::optional<DatePattern> compile(StringRef Pattern);

  /// Appends the instant as Local shows it.
  void format(std::string &Out, Int128 Instant, const TimeZone &Local,
              Calendar By = Calendar::Hybrid) const;

  struct Parsed {
    Int128 Wall;
    std::optional<int32_t> Offset; ///< Set when the text names a zone.

    Int128 instant(const TimeZone &Local) const {
      return Offset ? Wall - *Offset * NanosPerSecond : Local.toInstant(Wall);
    }
  };
  /// Lenient, as Java is: fields out of range roll over, and text after the last is ignored.
  std::optional<Parsed> parse(StringRef Text, const TimeZone &Local) const;

  /// Letter repeated Count times; or, when Count is 0, Letter as literal text.
  struct Piece {
    char Letter;
    size_t Count;
  };

private:
  std::vector<Piece> Pieces;
  std::optional<FixedTimePattern> Fixed;
};

} // namespace hivec
