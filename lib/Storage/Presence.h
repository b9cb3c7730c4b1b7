// ORC and Parquet store a bit for each row that says whether it has a value, and then only the
// values that there are. This turns rows into places among those values.
#pragma once

#include "Vector/Batch.h"

namespace hivec {

class Presence {
public:
  /// Empties it, and makes room for this many rows.
  void reset(size_t Capacity) {
    Words.assign(Capacity / 64 + 2, 0);
    Size = 0;
  }
  /// Adds up to 64 rows, the first in the lowest bit. The bits above them are clear.
  void append(uint64_t Bits, size_t Count) {
    uint64_t *Word = Words.data() + Size / 64;
    Word[0] |= Bits << Size % 64;
    Word[1] = Bits >> 1 >> (63 - Size % 64);
    Size += Count;
  }
  void appendRun(bool ArePresent, size_t Count);

  size_t size() const { return Size; }
  /// How many of the rows from First on have a value.
  size_t count(size_t First = 0) const;
  /// For each of Rows, its place among the values, or NoRow.
  Selection placesOf(const Selection &Rows) const;
  /// For each row, the next of Dense, or NoRow. Without Dense, the row's place.
  Selection spread(const Selection *Dense) const;

private:
  std::vector<uint64_t> Words;
  size_t Size = 0;
};

/// A run of a stored column's rows. Values are looked up only for the rows that are used.
struct StoredRows {
  VectorPtr Values;
  /// For each row, its place in Values or NoRow. Empty where the two correspond.
  Selection Indexes;

  /// Takes the rows for those that have a value, and puts the NULLs between them.
  void spread(const Presence &Rows) { Indexes = Rows.spread(Indexes.empty() ? nullptr : &Indexes); }

  // Of all rows when Rows is null.
  VectorPtr select(const Selection *Rows) const;
  CodedColumn coded(const Selection *Rows) const;
};

} // namespace hivec
