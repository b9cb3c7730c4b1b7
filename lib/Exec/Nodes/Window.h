// The nodes that work on partitions. Each batch of their input holds whole partitions, in order.
#pragma once

#include "Exec/Nodes/Node.h"
#include "Exec/Runtime/Sorting.h"
#include "Sema/Clauses.h"

namespace hivec::exec {

struct WindowSpec {
  struct Call {
    const WindowCall *Of;
    std::vector<unsigned> Args;
  };

  std::vector<unsigned> PartitionKeys;
  std::vector<OrderKey> Order;
  std::vector<Call> Calls;
};

/// Gives the input's columns, and then the calls' results.
NodePtr makeWindow(Run &R, Node &Input, WindowSpec Spec);

struct MatchPathSpec {
  std::vector<unsigned> PartitionKeys;
  std::string Pattern;
  std::vector<std::pair<std::string, unsigned>> Symbols; ///< Each has a BOOLEAN column.
  std::vector<unsigned> PathColumns;
  const Type *PathType = nullptr;
};

/// For each row at which the pattern matches, gives its columns and then the path that matched.
NodePtr makeMatchPath(Run &R, Node &Input, MatchPathSpec Spec);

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
VectorPtr aggregateFrames(const Run &R, const BoundAggregate &Aggregate, bool Distinct,
                          ArrayRef<VectorPtr> Args, const RowRanges &Frames);

} // namespace hivec::exec
