// A query has many short parallel steps, and starting or waking a thread takes as long as some of
// them. So threads are kept for the life of the process, and poll for a moment before they sleep.
#include "Exec/Runtime/Helpers.h"

#include "Basic/Limits.h"

#include <llvm/Support/thread.h>

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>

namespace hivec::exec {
namespace {

class Helper {
public:
  Helper() {
    llvm::thread(std::optional(ThreadStackSize), [this] { serve(); }).detach();
  }

  void start(function_ref<void(unsigned)> Given, unsigned GivenThread) {
    Work = Given;
    Thread = GivenThread;
    become(true);
  }

  void waitUntil(bool Busy) const {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point End = Clock::now() + std::chrono::microseconds(500);
    while (IsBusy != Busy && Clock::now() < End)
      std::this_thread::yield();
    IsBusy.wait(!Busy);
  }

private:
  void become(bool Busy) {
    IsBusy = Busy;
    IsBusy.notify_all();
  }

  [[noreturn]] void serve() {
    while (true) {
      waitUntil(true);
      Work(Thread);
      become(false);
    }
  }

  std::atomic<bool> IsBusy = false;
  function_ref<void(unsigned)> Work;
  unsigned Thread = 0;
};

/// Helpers that one caller has taken from the idle ones.
class Team {
public:
  explicit Team(size_t Size) {
    Members.reserve(Size);
    std::lock_guard Lock(Mutex);
    while (Members.size() < Size && !idle().empty())
      Members.push_back(idle().pop_back_val());
  }
  Team(const Team &) = delete;
  Team &operator=(const Team &) = delete;
  ~Team() {
    for (const Helper *Member : Members)
      Member->waitUntil(false);
    std::lock_guard Lock(Mutex);
    idle().append(Members.rbegin(), Members.rend());
  }

  Helper &operator[](size_t Index) {
    return Index < Members.size() ? *Members[Index] : *Members.emplace_back(new Helper);
  }

private:
  static SmallVector<Helper *> &idle() {
    static auto *const Idle = new SmallVector<Helper *>;
    return *Idle;
  }

  static inline std::mutex Mutex;
  SmallVector<Helper *> Members;
};

} // namespace

void runOnThreads(unsigned Count, function_ref<void(unsigned)> Work, function_ref<void()> Stop) {
  if (Count <= 1)
    return Work(0);
  std::mutex Mutex;
  std::exception_ptr Failure;
  auto Guarded = [&](unsigned Thread) {
    try {
      Work(Thread);
    } catch (...) {
      std::lock_guard Lock(Mutex);
      if (!Failure)
        Failure = std::current_exception();
      Stop();
    }
  };
  {
    Team Helpers(Count - 1);
    for (unsigned Thread = 1; Thread < Count; ++Thread)
      Helpers[Thread - 1].start(Guarded, Thread);
    Guarded(0);
  }
  if (Failure)
    std::rethrow_exception(Failure);
}

} // namespace hivec::exec
