// Rows that a node keeps for later: in memory while the budget allows, and else in the spill file.
// This is the one place where rows are spilled.
//
// A store is a list of chunks. When it holds a fair part of a budget that is running out, it writes
// all its chunks to the file, and from then on each new one at once. Its owner then asks whether
// the rows still fit in memory as a whole; if not, it takes them a working set at a time, or
// replays them into hash partitions.
#pragma once

#include "Exec/Runtime/Columns.h"
#include "Exec/Runtime/Pipeline.h"

namespace hivec::exec {

/// Threads may add at once. Reading starts after seal(), and gives the rows in morsel order.
class RowStore : public Sink {
public:
  /// RowOverhead is what the owner will need for each row, to sort it or to index it.
  RowStore(Run &TheRun, TypeList Types, size_t RowOverhead = 0)
      : TheRun(TheRun), Types(std::move(Types)), RowOverhead(RowOverhead), Held(TheRun.Memory) {}
  ~RowStore() override { clear(); }

  Consumer &open(Lane &TheLane) override;
  /// Rows comes from a BatchBuilder.
  void add(Batch Rows, uint64_t Morsel = 0);
  /// Keeps all rows on disk, from now on.
  void spill();
  void seal();

  const TypeList &types() const { return Types; }
  size_t rows() const { return Rows; }
  /// What the rows would take in memory, with their overhead.
  size_t bytes() const { return Bytes; }
  bool isSpilled() const { return Spilled; }
  /// Whether take() may be asked for everything.
  bool fitsInMemory() const { return !Spilled || Bytes <= TheRun.Memory.workingSet(); }

  size_t numChunks() const { return Chunks.size(); }
  Batch read(size_t Index) const;
  /// Runs the rows into Target.
  void replay(Sink &Target) const;
  /// Removes the first rows, at least a chunk and else up to MaxBytes, and gives them as flat
  /// vectors. They go on counting against the budget until the next take() or clear().
  Batch take(size_t MaxBytes = ~size_t(0));
  /// The same, without joining the chunks.
  std::vector<Batch> takeChunks(size_t MaxBytes = ~size_t(0));
  void clear();

private:
  struct Chunk {
    uint64_t Morsel;
    size_t Bytes;
    Batch Content; ///< Without columns once it is on disk.
    SpillFile::Extent Where;
  };

  void moveToDisk(Chunk &C);
  void forget(size_t Count);

  Run &TheRun;
  const TypeList Types;
  const size_t RowOverhead;
  std::mutex Mutex;
  std::vector<Chunk> Chunks;
  size_t Rows = 0, Bytes = 0;
  std::atomic<bool> Spilled = false;
  Reservation Held;
};

} // namespace hivec::exec
