#include "Driver/Watchdog.h"

namespace hivec {

Watchdog::Watchdog(std::chrono::duration<double> Limit, std::atomic<bool> &Cancelled,
                   std::atomic<bool> &Expired)
    : Cancelled(Cancelled), Expired(Expired) {
  // The clock counts nanoseconds in 64 bits, which a longer wait could overflow.
  Limit = std::min<decltype(Limit)>(Limit, std::chrono::years(100));
  Waiter = std::thread([this, Limit, End = Ended.get_future()] {
    if (End.wait_for(Limit) == std::future_status::timeout && !this->Cancelled) {
      this->Expired = true;
      this->Cancelled = true;
    }
  });
}

Watchdog::~Watchdog() {
  Ended.set_value();
  Waiter.join();
  if (Expired)
    Cancelled = false;
}

} // namespace hivec
