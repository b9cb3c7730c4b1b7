// A date pattern in which every field is a number with a fixed place, such as yyyy-MM-dd HH:mm:ss.
// Java's two kinds of pattern agree on those for the times of today, and both try this first.
#pragma once

#include "Java/DateTime.h"

#include <array>
#include <optional>

namespace hivec {

class FixedTimePattern {
public:
  /// Nothing for any other pattern. YearLetters are those that stand for the year.
  static std::optional<FixedTimePattern> compile(StringRef Pattern, StringRef YearLetters);

  /// Appends the instant as Zone shows it. False, with nothing appended, outside 1901 to 2200.
  bool format(std::string &Out, Int128 Instant, const TimeZone &Zone) const;
  /// Nothing unless the text has just the pattern's form, and a date and time that exist.
  std::optional<WallTime> parse(StringRef Text) const;
  bool hasTime() const { return has(Hour); }

private:
  enum Number : uint8_t { Year, Month, Day, Hour, Minute, Second, Milli, NumberCount };
  /// Where a number that the pattern lacks is written, after the end of any text.
  static constexpr uint8_t Absent = 44;

  bool has(Number Which) const { return Places[Which] != Absent; }

  std::array<char, Absent + 4> Form{}; ///< The text, with a zero for each digit.
  std::array<uint8_t, NumberCount> Places{};
  uint8_t Length = 0;
  bool IsReadable = false;
};

} // namespace hivec
