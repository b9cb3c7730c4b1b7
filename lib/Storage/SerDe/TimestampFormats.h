// Reads timestamps by the Joda-Time patterns in the SerDe property timestamp.formats.
#pragma once

#include "Java/JodaPattern.h"
#include "Storage/Format.h"

namespace hivec {

class TimestampFormats {
public:
  /// Fails with INVALID_SETTING for a pattern letter that is not known.
  explicit TimestampFormats(const FormatSpec &Spec);

  /// Tries each pattern, and then Hive's own spelling.
  bool parse(StringRef Text, Int128 &Timestamp) const;

private:
  Conventions Rules;
  std::vector<JodaPattern> Patterns;
  bool AcceptsMillis = false;
};

} // namespace hivec
