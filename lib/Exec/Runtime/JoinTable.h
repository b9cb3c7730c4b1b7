// Finds the rows of a join's build side that have a given key.
#pragma once

#include "Exec/Runtime/KeyFilter.h"
#include "Exec/Runtime/Keys.h"
#include "Exec/Runtime/Run.h"

namespace hivec::exec {

/// Rows with one key are chained in their own order, through Next. With no key, all rows are one
/// chain. Else the first row of a chain is found in one of three ways:
///
/// - Ranked, for one key of integers that lie close together. A bitmap has a bit for each number in
///   their range, set for those that occur. The count of set bits before a key's own is its rank
///   among the keys, and so its place in Heads. That count is stored for each word of the bitmap,
///   so a lookup reads one word and counts its lower bits. Nothing is hashed or compared.
/// - Merged, for sides that come in key order. Heads lists the chains in key order, and each thread
///   moves a cursor along it.
/// - Hashed, for all else: an open-addressing table of encoded keys.
class JoinTable {
public:
  /// About what the table takes for each row.
  static constexpr size_t BytesPerRow = 40;

  /// Keys are flat. NULL matches NULL only in a key that is NullSafe. Merges is for sides that
  /// come in key order; those that do not are joined as well, but slowly.
  JoinTable(const Run &TheRun, VectorList Keys, size_t Rows, std::vector<bool> NullSafe,
            bool Merges);

  /// One thread's working memory.
  struct Scratch {
    explicit Scratch(const JoinTable &Table) : Block(Table.Types) {}
    KeyBlock Block;
    Buffer<uint64_t> Hashes;
    size_t Cursor = 0;
  };

  /// Sets First to the first match of each row, or to NoRow.
  void find(ArrayRef<VectorPtr> Wanted, size_t Count, Scratch &Buffers, Selection &First) const;
  /// The next row with the same key, or NoRow.
  uint32_t next(uint32_t Row) const { return Next[Row]; }
  bool hasUniqueKeys() const { return Unique; }
  size_t distinctKeys() const { return Chains; }
  /// A test that every row with a match passes.
  KeyFilterPtr filterFor(unsigned Key) const;

private:
  void buildMerged(const Run &TheRun);
  template <typename F>
  void findMerged(Scratch &Buffers, MutableArrayRef<uint32_t> First, F Compare) const;
  void buildRanked();
  void buildHashed(const Run &TheRun);
  template <unsigned Width> void insertRegion(size_t Region, ArrayRef<uint64_t> Hashes);
  void findRanked(const Vector &Wanted, MutableArrayRef<uint32_t> First) const;
  template <unsigned Width>
  void findHashed(const Scratch &Buffers, MutableArrayRef<uint32_t> First) const;
  bool canMatch(ArrayRef<VectorPtr> Columns, size_t Row) const;
  size_t regionOf(uint64_t Hash) const { return Hash >> 32 & (Regions - 1); }
  KeyBlock::NullFlags nullFlags() const;

  const VectorList Keys;
  const std::vector<bool> NullSafe;
  const TypeList Types;
  const bool Merges;
  Buffer<uint32_t> Next;
  std::atomic<bool> Unique = true;
  std::atomic<size_t> Chains = 0;

  KeyFilterPtr Bitmap;
  Buffer<uint32_t> KeysBeforeWord; ///< For each word of the bitmap.
  /// The first row of each chain, in key order. A ranked table has a last entry for absent keys.
  Buffer<uint32_t> Heads;

  KeyBlock Encoded;
  /// Threads fill regions of the slots side by side.
  size_t Regions = 1, RegionSize = 0;
  Buffer<Slot> Slots;
};

} // namespace hivec::exec
