// Window frames: which rows each holds, and an aggregate's result over them.
#pragma once

#include "Exec/Runtime/Sorting.h"
#include "Functions/WindowValues.h"
#include "Sema/Clauses.h"

namespace hivec::exec {

/// For each row, the bounds of the run of rows that it is in; ends are exclusive.
struct RowRanges {
  Selection Begin, End;

  RowRanges() = default;
  /// A run starts at row 0 and at each row that is marked in Starts.
  explicit RowRanges(ArrayRef<uint8_t> Starts);
};

/// Finds the frames of a batch, or of one piece of a partition after the other.
class FrameFinder {
public:
  /// Order and Values are those of the ORDER BY key, if there is just one.
  FrameFinder(const WindowFrame &Frame, const OrderKey *Order, std::optional<WindowValues> Values)
      : Frame(Frame), Order(Order), Begins{Values}, Ends{std::move(Values)} {}

  /// The piece is Rows, whose first has the number First.
  RowRanges find(const Batch &Rows, uint32_t First, const RowRanges &Partitions,
                 const RowRanges &Peers);

private:
  /// What looks for one edge of the frames.
  struct Cursor {
    std::optional<WindowValues> Values;
    uint32_t At = 0;
  };

  Selection findBounds(Cursor &Edge, const Batch &Rows, uint32_t First, const RowRanges &Partitions,
                       const RowRanges &Peers) const;

  const WindowFrame &Frame;
  const OrderKey *Order;
  Cursor Begins, Ends;
};

/// The aggregate's result over each of Frames, among the Rows rows of Args. With Common, each
/// frame also has the rows of that state's first group.
VectorPtr aggregateFrames(const Run &TheRun, const WindowCall &Call, ArrayRef<VectorPtr> Args,
                          size_t Rows, const RowRanges &Frames,
                          const Accumulator *Common = nullptr);

} // namespace hivec::exec
