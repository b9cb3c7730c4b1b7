// What the nodes of one running query share: threads, memory, the spill file and cancellation.
#pragma once

#include "Basic/LLVM.h"

#include <atomic>
#include <memory>
#include <mutex>
#include <string>

namespace hivec {
class Settings;
struct Progress;
} // namespace hivec

namespace hivec::exec {

/// Up to this many rows, an exchange gives the order that Hive gives with one reducer.
constexpr size_t SmallInputRows = 10000;
/// Fewer rows than this are not worth starting a thread for.
constexpr size_t ParallelRows = 50000;

/// Bytes that do not fit in memory. The file has no name, so it goes away however the process ends.
class SpillFile {
public:
  struct Extent {
    uint64_t Offset = 0, Length = 0;
  };

  explicit SpillFile(std::string Directory) : Directory(std::move(Directory)) {}
  SpillFile(const SpillFile &) = delete;
  SpillFile &operator=(const SpillFile &) = delete;
  ~SpillFile();

  Extent write(StringRef Bytes);
  void read(Extent Where, char *Out) const;
  /// Gives the disk space back.
  void discard(Extent Where);

private:
  void create();

  std::string Directory;
  std::once_flag Created;
  int Descriptor = -1;
  std::atomic<uint64_t> End = 0;
};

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
  std::atomic<bool> GrewLarge = false;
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

class Run {
public:
  Run(const Settings &Conf, Progress &Status, std::string SpillDirectory);

  /// Fails with CANCELLED once the statement is cancelled.
  void checkCancelled() const;
  /// The number of threads that work on this many rows is worth.
  unsigned threadsFor(size_t Rows) const { return Rows < ParallelRows ? 1 : Threads; }
  /// Calls Task for each index below Count, on up to MaxThreads threads.
  void forEach(size_t Count, unsigned MaxThreads, function_ref<void(size_t)> Task) const;
  /// Gives the first of Count consecutive morsel numbers, which follow all those given before.
  uint64_t numberMorsels(size_t Count) { return NextMorsel.fetch_add(Count); }

  Progress &Status;
  const unsigned Threads;
  const size_t BatchRows;
  MemoryBudget Memory;
  SpillFile Spill;

private:
  std::atomic<uint64_t> NextMorsel = 0;
};

/// Calls Work(0) on this thread and Work(1) to Work(Count - 1) on new ones. When one throws, Stop
/// is called, and the first exception is thrown again after all have ended.
void runOnThreads(unsigned Count, function_ref<void(unsigned)> Work, function_ref<void()> Stop);

} // namespace hivec::exec
