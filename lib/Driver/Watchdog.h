// Cancels a statement that runs for too long.
#pragma once

#include <atomic>
#include <chrono>
#include <future>
#include <thread>

namespace hivec {

class Watchdog {
public:
  /// After Limit it sets Expired and then Cancelled, unless that is set already.
  Watchdog(std::chrono::duration<double> Limit, std::atomic<bool> &Cancelled,
           std::atomic<bool> &Expired);
  /// Takes back its own cancellation, so that the session can run another statement.
  ~Watchdog();

private:
  std::atomic<bool> &Cancelled, &Expired;
  std::promise<void> Ended;
  std::thread Waiter;
};

} // namespace hivec
