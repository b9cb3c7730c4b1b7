// Window frames: which rows each holds, and an aggregate's result over them.
#pragma once

#include "Exec/Runtime/Sorting.h"
#include "Sema/Clauses.h"

namespace hivec::exec {

/// For each row, the bounds of the run of rows that it is in; ends are exclusive.
struct RowRanges {
  Selection Begin, End;

  RowRanges() = default;
  /// A run starts at row 0 and at each row that is marked in Starts.
  explicit RowRanges(ArrayRef<uint8_t> Starts);
};

/// The rows that each row's frame holds. OrderValues and Order are those of the first ORDER BY
/// key, if there is one.
RowRanges findFrames(const WindowFrame &Frame, const RowRanges &Partitions, const RowRanges &Peers,
                     const Vector *OrderValues, const OrderKey *Order);
/// The aggregate's result over each row's frame.
VectorPtr aggregateFrames(const Run &TheRun, const BoundAggregate &Aggregate, bool Distinct,
                          ArrayRef<VectorPtr> Args, const RowRanges &Frames);

} // namespace hivec::exec
