// Rows that a node keeps for later: in memory while the budget allows, and else in the spill file.
// This is the one place where rows are spilled.
#pragma once

#include "Exec/Runtime/Columns.h"
#include "Exec/Runtime/Pipeline.h"

#include <array>

namespace hivec::exec {

/// Threads may add at once. Reading starts after seal(), and gives the rows in morsel order.
class RowStore : public Sink {
public:
  /// RowOverhead is what the owner will need for each row, to sort it or to index it.
  RowStore(Run &R, TypeList Types, size_t RowOverhead = 0)
      : R(R), Types(std::move(Types)), RowOverhead(RowOverhead), Held(R.Memory) {}
  ~RowStore() override { clear(); }

  Consumer &open(Lane &L) override;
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
  bool fitsInMemory() const { return !Spilled || Bytes <= R.Memory.workingSet(); }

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

  Run &R;
  const TypeList Types;
  const size_t RowOverhead;
  std::mutex Mutex;
  std::vector<Chunk> Chunks;
  size_t Rows = 0, Bytes = 0;
  std::atomic<bool> Spilled = false;
  Reservation Held;
};

/// Where each part starts, once rows are arranged by some bits of their hashes.
class HashDivision {
public:
  static constexpr unsigned Parts = 64;

  /// A hash that falls in the given part at level 0.
  static uint64_t hashIn(unsigned Part) { return uint64_t(Part) << 58; }

  /// Gives each row's new place. A part's rows keep their order. Each level uses other bits.
  Selection place(ArrayRef<uint64_t> Hashes, unsigned Level);
  /// Gives the rows in their new places, with all columns loaded.
  Batch arrange(const Batch &Rows, ArrayRef<uint64_t> Hashes, unsigned Level);

  uint32_t begin(unsigned Part) const { return Starts[Part]; }
  uint32_t size(unsigned Part) const { return Starts[Part + 1] - Starts[Part]; }

private:
  std::array<uint32_t, Parts + 1> Starts{};
};

/// Rows on disk, divided by the hashes of their keys, so that each part can be handled alone.
class SpillPartitions {
public:
  static constexpr unsigned Count = HashDivision::Parts;
  /// A part may be divided again this many times, each time by other bits.
  static constexpr unsigned MaxLevel = 4;

  SpillPartitions(Run &R, const TypeList &Types, unsigned Level, size_t RowOverhead = 0);

  /// Hashes has an entry for each row.
  void add(unsigned Thread, const Batch &Rows, ArrayRef<uint64_t> Hashes);
  void seal();
  RowStore &operator[](unsigned Index) { return *Parts[Index]; }

private:
  const unsigned Level;
  std::vector<std::unique_ptr<RowStore>> Parts;
  PerThread<std::vector<BatchBuilder>> Pending;
};

} // namespace hivec::exec
