// What the nodes of one running query share: threads, memory, the spill file and cancellation.
#pragma once

#include "Basic/LLVM.h"
#include "Exec/Runtime/Memory.h"
#include "Exec/Runtime/SpillFile.h"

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
constexpr size_t RowsWorthThreads = 12000;
/// Up to this many rows, what depends on their order gets them one batch at a time.
constexpr size_t ParallelRows = 50000;

class Run {
public:
  Run(const Settings &Conf, Progress &Status, std::string SpillDirectory);

  /// Fails with CANCELLED once the statement is cancelled.
  void checkCancelled() const;
  /// The number of threads that work on this many rows is worth.
  unsigned threadsFor(size_t Rows) const { return Rows < RowsWorthThreads ? 1 : Threads; }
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

} // namespace hivec::exec
