// The order, equality and hash codes of cells of any type.
#pragma once

#include "Java/Conventions.h"
#include "Vector/Vector.h"

#include <bit>
#include <cmath>

namespace hivec {

/// Java's Double.compare, except that the two zeros are equal: NaN is last, and equals itself.
inline int compareDoubles(double Left, double Right) {
  if (Left < Right)
    return -1;
  if (Left > Right)
    return 1;
  return (Left != Left) - (Right != Right);
}

/// Negative, zero or positive. The vectors have the same type. NULL is first, and equals NULL.
int compareCells(const Vector &Left, size_t LeftRow, const Vector &Right, size_t RightRow);

/// The same, but NULL is last, at any depth.
int compareWithNullsLast(const Vector &Left, size_t LeftRow, const Vector &Right, size_t RightRow);

inline bool equalCells(const Vector &Left, size_t LeftRow, const Vector &Right, size_t RightRow) {
  return compareCells(Left, LeftRow, Right, RightRow) == 0;
}

/// Whether one may stand for the other in any expression. 0.0 and -0.0 are equal, but not that.
bool identicalCells(const Vector &Left, size_t LeftRow, const Vector &Right, size_t RightRow);

/// A well-mixed hash for tables in memory. Equal cells have equal hashes.
uint64_t hashCell(const Vector &Values, size_t Row);

/// As in Java, all NaNs have the same bits.
inline uint64_t doubleToLongBits(double Value) {
  return std::isnan(Value) ? 0x7ff8000000000000 : std::bit_cast<uint64_t>(Value);
}

/// Java's hash code of one value. 0 for NULL.
int32_t javaHashCode(const Vector &Values, size_t Row);
/// What Hive's hash() gives, and what its buckets go by: 31 times the hash so far, plus the next.
int32_t javaHashCode(ArrayRef<VectorPtr> Columns, size_t Row, Conventions Rules);
/// The same for murmur_hash(), and for tables with bucketing_version 2.
int32_t murmurHashCode(ArrayRef<VectorPtr> Columns, size_t Row, Conventions Rules);

/// MurmurHash3's 32-bit form. Hive departs from it by taking the last bytes as signed.
uint32_t murmurHash3(StringRef Bytes, uint32_t Seed, bool HasSignedTail);

inline uint32_t bucketOf(int32_t HashCode, uint32_t Buckets) {
  return (uint32_t(HashCode) & 0x7fffffff) % Buckets;
}

} // namespace hivec
