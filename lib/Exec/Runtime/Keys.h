// Keys for hash tables, and the table that numbers them.
//
// A row's key columns become a few 64-bit words, so that tables hash and compare integers, whatever
// the types:
// - a boolean, an integer or a double is one word, with one form for zero and for NaN;
// - a 128-bit value is two;
// - a string of up to 15 bytes is two words that hold its bytes and its length;
// - a longer string or a nested value is a pointer to it, and its hash.
// A NULL is all zeros, and where it must be told from a zero, words with a bit for each column
// follow. Keys with equal words are equal. Keys with different words differ, unless only their
// pointers do, and only then are the values behind them compared.
#pragma once

#include "Exec/Runtime/Columns.h"

#include <llvm/Support/Allocator.h>

namespace hivec::exec {

inline uint64_t mixHash(uint64_t Hash, uint64_t Word) {
  UInt128 Product = UInt128(Hash ^ Word ^ 0x2d358dccaa6c78a5) * 0x9e3779b97f4a7c15;
  return uint64_t(Product) ^ uint64_t(Product >> 64);
}

/// The keys of many rows. Long strings and nested values are pointers into the vectors that they
/// came from, until adopt() copies them.
class KeyBlock {
public:
  /// Whether words that flag the NULLs follow the values. Without them a NULL is like a zero.
  enum NullFlags : uint8_t { Never, IfNeeded, Always };

  explicit KeyBlock(ArrayRef<const Type *> Types);

  size_t rows() const { return Rows; }
  unsigned width() const { return Width; }
  const uint64_t *row(size_t Row) const { return Words.data() + Row * Width; }
  size_t bytes() const;

  /// Replaces the content.
  void encode(ArrayRef<VectorPtr> Columns, size_t NewRows, NullFlags Flags);
  void gather(const KeyBlock &Source, ArrayRef<uint32_t> SourceRows);
  /// Moves each row to its entry of Places.
  void rearrange(ArrayRef<uint32_t> Places);
  /// Appends a row of a block of the same width, with a copy of what it points to.
  template <unsigned FixedWidth> void adopt(const uint64_t *Key) {
    Words.resize_for_overwrite(Words.size() + (FixedWidth ? FixedWidth : Width));
    std::copy_n(Key, FixedWidth ? FixedWidth : Width, Words.data() + Rows++ * Width);
    if (HasPointers)
      copyPointees();
  }
  void addNullFlags();

  void hash(size_t Begin, size_t Count, uint64_t *Hashes) const;
  /// FixedWidth is the width, or 0 when that is not known at compile time.
  template <unsigned FixedWidth> bool equal(const uint64_t *Left, const uint64_t *Right) const {
    uint64_t Difference = 0;
    for (unsigned I = 0; I < (FixedWidth ? FixedWidth : Width); ++I)
      Difference |= Left[I] ^ Right[I];
    return Difference == 0 || (FixedWidth != 1 && HasPointers && equalPointees(Left, Right));
  }
  bool hasPointers() const { return HasPointers; }
  void prefetchPointees(const uint64_t *Key) const;
  /// Appends a column for each key. Only for adopted rows.
  void decode(size_t Begin, size_t Count, std::vector<BatchColumn> &Out) const;

private:
  /// One column of the key.
  struct Part {
    const Type *Ty;
    unsigned Offset; ///< Of its first word.
    bool MayPoint;
  };
  /// What the key of a nested value points to.
  struct Cell {
    const Vector *Values;
    size_t Row;
  };

  void encodePart(const Part &P, const Vector &Values);
  void copyPointees();
  bool equalPointees(const uint64_t *Left, const uint64_t *Right) const;
  VectorPtr decodePart(unsigned Index, size_t Begin, size_t Count) const;
  unsigned flaggedWidth() const { return ValueWidth + (Parts.size() + 63) / 64; }

  std::vector<Part> Parts;
  unsigned ValueWidth = 0, Width = 0; ///< In words, without and with the NULL flags.
  bool HasPointers = false;
  size_t Rows = 0;
  Buffer<uint64_t> Words;
  std::shared_ptr<llvm::BumpPtrAllocator> Pointees;
  std::vector<VectorPtr> NestedValues; ///< For each part, the copies of adopted values.
  size_t NestedBytes = 0;
};

/// A hash of each row's values in the given columns.
Buffer<uint64_t> hashRows(const Batch &Rows, ArrayRef<unsigned> Columns);

/// Calls Fn.operator()<W>() with the width, or with 0 for a wide key. The loops over a key's words
/// are then unrolled for the common widths.
template <typename F> void withKeyWidth(unsigned Width, F &&Fn) {
  switch (Width) {
  case 1:
    return Fn.template operator()<1>();
  case 2:
    return Fn.template operator()<2>();
  case 3:
    return Fn.template operator()<3>();
  case 4:
    return Fn.template operator()<4>();
  default:
    return Fn.template operator()<0>();
  }
}

/// A slot of an open-addressing table with linear probing. The tag is the low half of a hash: it
/// gives the slot's home when the table grows, and rules out most other keys without reading them.
/// A slot of zeros is empty; taking one from its RowPlusOne gives NoRow.
struct Slot {
  uint32_t Tag, RowPlusOne;
};

/// Numbers distinct keys in the order in which they come. NULL equals NULL.
class GroupTable {
public:
  explicit GroupTable(ArrayRef<const Type *> Types) : Keys(Types) {}

  size_t size() const { return Keys.rows(); }
  const KeyBlock &keys() const { return Keys; }
  size_t bytes() const { return Keys.bytes() + Slots.size() * sizeof(Slot); }
  void reserve(size_t Groups);
  /// Gives each group a new number. After this, find() may not be called.
  void renumber(ArrayRef<uint32_t> Numbers) {
    Slots = std::vector<Slot>();
    Keys.rearrange(Numbers);
  }

  /// Sets Groups to the number of each row's key. A new key gets the next number, or NoRow when
  /// the table may not grow.
  void find(KeyBlock &Block, Selection &Groups, bool MayGrow = true);
  /// Those of the rows last given to find().
  ArrayRef<uint64_t> hashes() const { return Hashes; }

private:
  template <unsigned Width> void probe(const KeyBlock &Block, uint32_t *Groups, bool MayGrow);

  KeyBlock Keys;
  std::vector<Slot> Slots;
  Buffer<uint64_t> Hashes;
};

} // namespace hivec::exec
