// Collecting, joining and comparing the columns of batches.
#pragma once

#include "Vector/Batch.h"

namespace hivec::exec {

class Run;

using TypeList = std::vector<const Type *>;
using VectorList = SmallVector<VectorPtr, 4>;
/// A growable array of plain values, which can grow without being written or moved.
template <typename T> using Buffer = SmallVector<T, 0>;

inline SelectionPtr share(Selection Rows) { return std::make_shared<Selection>(std::move(Rows)); }
Batch selectRows(const Batch &All, ArrayRef<uint32_t> Rows);
/// Begin, Begin + 1 and so on.
Selection rowRange(size_t Begin, size_t Count);
VectorList columnsAt(const Batch &Rows, ArrayRef<unsigned> Positions);
TypeList typesOf(ArrayRef<VectorPtr> Columns);
/// A constant NULL of each type.
std::vector<BatchColumn> nullColumns(ArrayRef<const Type *> Types);
size_t bytesOf(const Batch &Rows);

/// Whether a BOOLEAN is true, and so not NULL.
inline bool isTrue(const Vector &Condition, size_t Row) {
  return !Condition.isNull(Row) && Condition.get<bool>(Row);
}

/// The rows below Rows for which Holds gives 1. Every row is written, and the end moves on only
/// past those that are kept, so there is no branch to mispredict.
template <typename F> Selection selectWhere(uint32_t Rows, F Holds) {
  Selection Kept(Rows);
  uint32_t *Out = Kept.data();
#pragma GCC unroll 4
  for (uint32_t Row = 0; Row < Rows; ++Row) {
    *Out = Row;
    Out += Holds(Row);
  }
  Kept.resize(Out - Kept.data());
  return Kept;
}

/// The rows of Parts, in turn, in flat vectors that share the parts' strings. Each column of Parts
/// is let go as soon as it has been copied.
Batch concatenate(const Run &TheRun, ArrayRef<const Type *> Types, MutableArrayRef<Batch> Parts);

/// Sets Changes[I] for each row I whose value differs from that of the row before.
void markChanges(const Vector &Values, MutableArrayRef<uint8_t> Changes);

/// Copies rows into vectors that depend on no others.
class BatchBuilder {
public:
  explicit BatchBuilder(ArrayRef<const Type *> Types) : Types(Types) {}

  /// Columns beyond those of the builder are left out.
  void append(const Batch &More) { append(More, 0, More.Rows); }
  void append(const Batch &More, size_t Begin, size_t Count);
  void reserve(size_t AllRows);
  size_t rows() const { return Rows; }
  size_t bytes() const;
  /// Gives the rows so far, and starts again.
  Batch take();

private:
  void createColumns();

  ArrayRef<const Type *> Types;
  std::vector<VectorPtr> Columns;
  size_t Rows = 0;
};

} // namespace hivec::exec
