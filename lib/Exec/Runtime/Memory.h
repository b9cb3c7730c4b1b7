// How much memory a query's nodes may hold before they spill.
#pragma once

#include <atomic>
#include <cstddef>

namespace hivec::exec {

/// Counts the rows and tables that nodes hold on to. They may fill half of the limit; the rest is
/// for reading, for growing, and for working through what was spilled.
class MemoryBudget {
public:
  explicit MemoryBudget(size_t Limit);
  MemoryBudget(const MemoryBudget &) = delete;
  MemoryBudget &operator=(const MemoryBudget &) = delete;
  ~MemoryBudget();

  /// Whether a holder of this many bytes must stop growing. Small holders never need to.
  bool mustSpill(size_t Held) const { return Held > Limit / 32 && Used > Limit / 2; }
  /// How much spilled data one node may bring back at a time.
  size_t workingSet() const { return Limit / 4; }

private:
  friend class Reservation;
  const size_t Limit;
  std::atomic<size_t> Used = 0;
  std::atomic<bool> GrewLarge = false; ///< Whether freed memory is worth giving back at the end.
};

/// One holder's part of the budget.
class Reservation {
public:
  explicit Reservation(MemoryBudget &Budget) : Budget(Budget) {}
  Reservation(const Reservation &) = delete;
  Reservation &operator=(const Reservation &) = delete;
  ~Reservation() { set(0); }

  size_t bytes() const { return Bytes; }
  void set(size_t NewBytes) {
    if (NewBytes != Bytes && (Budget.Used += NewBytes - Bytes) > Budget.Limit / 8)
      Budget.GrewLarge.store(true, std::memory_order_relaxed);
    Bytes = NewBytes;
  }
  bool mustSpill() const { return Budget.mustSpill(Bytes); }

private:
  MemoryBudget &Budget;
  size_t Bytes = 0;
};

/// Most of what the machine, or the control group that the process is in, allows.
size_t defaultMemoryLimit();

} // namespace hivec::exec
