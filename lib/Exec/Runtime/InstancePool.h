// The instances of a user's class that one operator uses.
#pragma once

#include <llvm/ADT/ScopeExit.h>

#include <deque>
#include <mutex>
#include <utility>

namespace hivec::exec {

/// Lends out the oldest instance that is free, and adds one when all are taken. So batches that
/// come one at a time all meet the same instance, on whichever thread they come, and otherwise
/// there is one for each thread. A new instance is a default T.
template <typename T> class InstancePool {
public:
  template <typename F> decltype(auto) use(F Action) {
    Slot &Taken = take();
    llvm::scope_exit Return([&] {
      std::lock_guard Lock(Mutex);
      Taken.IsTaken = false;
    });
    return Action(Taken.Instance);
  }

  /// Visits each, or a new one if there is none. Only while none is in use.
  template <typename F> void forEach(F Action) {
    if (Slots.empty())
      Slots.emplace_back();
    for (Slot &Each : Slots)
      Action(Each.Instance);
  }

private:
  struct Slot {
    T Instance;
    bool IsTaken = false;
  };

  Slot &take() {
    std::lock_guard Lock(Mutex);
    for (Slot &Each : Slots)
      if (!std::exchange(Each.IsTaken, true))
        return Each;
    Slots.emplace_back().IsTaken = true;
    return Slots.back();
  }

  std::mutex Mutex;
  std::deque<Slot> Slots;
};

} // namespace hivec::exec
