// Divides rows by the hashes of their keys, so that each part can be joined or aggregated alone.
//
// Equal keys have equal hashes, and so fall in one part. Level 0 goes by the top six bits of a
// hash, and each further level by the next six, so a part that is still too large can be divided
// again. Hash tables use the low bits, which stay evenly spread within a part.
#pragma once

#include "Exec/Runtime/RowStore.h"

#include <array>

namespace hivec::exec {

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

/// Rows in memory, divided so that each part can be handled in the cache of one thread.
class DividedRows {
public:
  /// Takes the rows of Store, which must fit in memory.
  DividedRows(const Run &TheRun, RowStore &Store, ArrayRef<unsigned> Keys);

  /// Flat vectors, with the rows in the order in which they were stored.
  Batch part(unsigned Part) const;

private:
  const TypeList Types;
  std::shared_ptr<std::vector<Batch>> Chunks; ///< The parts' strings point into them.
  std::vector<HashDivision> Divisions;
};

/// Rows on disk, divided by the hashes of their keys, so that each part can be handled alone.
class SpillPartitions {
public:
  static constexpr unsigned Count = HashDivision::Parts;
  /// A part may be divided again this many times, each time by other bits.
  static constexpr unsigned MaxLevel = 4;

  SpillPartitions(Run &TheRun, const TypeList &Types, unsigned Level, size_t RowOverhead = 0);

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
