// When the clocks of a time zone change, from any of the three places that can say so.
#pragma once

#include "Basic/LLVM.h"

#include <memory>
#include <string>

namespace hivec {

/// The seconds [Begin, End) from 1970 UTC, in which the clocks do not change.
struct ZonePeriod {
  int64_t Begin = INT64_MIN, End = INT64_MAX;
  int32_t Offset = 0; ///< Seconds east of UTC.
  int32_t Saving = 0; ///< The part of Offset that is daylight saving.
  std::string Abbreviation;
};

/// The factories give null for what they do not understand.
class ZoneRules {
public:
  /// "Asia/Tokyo". The first call loads the database.
  static std::unique_ptr<ZoneRules> fromDatabase(StringRef Name);
  /// POSIX's form of TZ: "CST-8", "<+03>-3", "CET-1CEST,M3.5.0,M10.5.0/3".
  static std::unique_ptr<ZoneRules> fromPosix(StringRef Text);
  /// The content of a file such as /etc/localtime, in the format of RFC 8536.
  static std::unique_ptr<ZoneRules> fromTzif(StringRef Bytes);

  virtual ~ZoneRules() = default;
  /// For the years 1600 to 9999.
  virtual ZonePeriod periodAt(int64_t Seconds) const = 0;
};

} // namespace hivec
