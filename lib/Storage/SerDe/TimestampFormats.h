// Reads timestamps by the patterns in the SerDe property timestamp.formats.
#pragma once

#include "Java/Patterns/DateTimePattern.h"
#include "Java/Patterns/JodaPattern.h"
#include "Storage/Format.h"

namespace hivec {

class TimestampFormats {
public:
  /// Fails with INVALID_SETTING for a pattern that is malformed.
  explicit TimestampFormats(const FormatSpec &Spec);

  /// Tries each pattern, and then Hive's own spelling.
  bool parse(StringRef Text, Int128 &Timestamp) const;
  /// The same for a TIMESTAMP WITH LOCAL TIME ZONE, but only with the patterns of java.time.
  bool parseZoned(StringRef Text, Int128 &Instant) const;

private:
  void add(StringRef Pattern);
  bool parseByJavaTime(StringRef Text, const TimeZone &Otherwise, Int128 &Instant) const;

  Conventions Rules;
  std::vector<JodaPattern> JodaPatterns;
  std::vector<DateTimePattern> JavaPatterns;
  bool AcceptsMillis = false;
};

} // namespace hivec
