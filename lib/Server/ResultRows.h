// The rows of results, kept until their clients close them: in memory while there is room, and else
// in a file.
#pragma once

#include "Exec/Executor.h"
#include "Exec/Runtime/RowStore.h"

namespace hivec {

/// The room that all results of a server share.
class ResultPool {
public:
  ResultPool(const Settings &Conf, std::string SpillDirectory, size_t BytesInAll);

private:
  friend class ResultRows;

  Progress NeverCancelled;
  exec::Run Storage;
  const size_t BytesInAll, BytesInMemory;
  std::atomic<size_t> Held = 0, HeldInMemory = 0;
};

class ResultRows {
public:
  ResultRows(ResultPool &Pool, ArrayRef<Field> Columns);
  ResultRows(const ResultRows &) = delete;
  ResultRows &operator=(const ResultRows &) = delete;
  ~ResultRows();

  /// Adds the first Count rows. Fails with LIMIT_EXCEEDED when the pool has no room for them.
  void append(const Batch &Rows, size_t Count);
  /// Ends the appending, so that reading can start.
  void finish();

  size_t size() const { return Size; }
  /// How many rows from Begin on take about that much memory when they are read: at least one, if
  /// there is one.
  size_t rowsWithin(size_t Begin, size_t MostBytes) const;
  /// A flat vector for each column.
  std::vector<VectorPtr> read(size_t Begin, size_t Count) const;

private:
  /// Where a chunk ends, in the whole result.
  struct ChunkEnd {
    size_t Rows, Bytes;
  };

  size_t chunkOf(size_t Row) const;
  void checkRoom() const;
  std::vector<VectorPtr> emptyColumns() const;
  size_t pendingBytes() const;
  void storePending();

  ResultPool &Pool;
  exec::RowStore Chunks;
  std::vector<ChunkEnd> ChunkEnds;
  std::vector<VectorPtr> Pending;
  size_t Size = 0, Bytes = 0, BytesInMemory = 0;
  size_t Step = 1; ///< How many rows are copied before their size is looked at again.
};

} // namespace hivec
