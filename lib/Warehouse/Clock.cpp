#include "Warehouse/Clock.h"

#include "Basic/Error.h"
#include "Basic/Settings.h"
#include "Vector/Text.h"

#include <chrono>

namespace hivec {

Int128 statementTime(const Settings &Conf) {
  for (auto Name : {setting::HivecCurrentTimestamp, setting::TestCurrenttimestamp}) {
    StringRef Fixed = Conf.get(Name);
    if (Int128 Time = 0; !Fixed.empty()) {
      // ISO 8601's T is welcome in every version.
      std::string Spaced = Fixed.trim().str();
      if (constexpr size_t AfterDate = 10; StringRef(Spaced).substr(AfterDate).starts_with('T'))
        Spaced[AfterDate] = ' ';
      if (!parseTimestampTZ(Spaced, Time, Conf))
        fail(ErrorMsg::INVALID_SETTING, "{} takes a time such as 2024-03-01 12:00:00, not '{}'",
             Name, Fixed);
      return Time;
    }
  }
  auto Now = std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
  return std::chrono::nanoseconds(Now.time_since_epoch()).count();
}

} // namespace hivec
