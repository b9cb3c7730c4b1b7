// The nodes that work on partitions. Each batch of their input holds whole partitions, in order;
// one that is too large for memory comes stored.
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
NodePtr makeWindow(Run &TheRun, Node &Input, WindowSpec Spec);

struct MatchPathSpec {
  std::vector<unsigned> PartitionKeys;
  std::string Pattern;
  std::vector<std::pair<std::string, unsigned>> Symbols; ///< Each has a BOOLEAN column.
  std::vector<unsigned> PathColumns;
  const Type *PathType = nullptr;
};

/// For each row at which the pattern matches, gives its columns and then the path that matched.
NodePtr makeMatchPath(Run &TheRun, Node &Input, MatchPathSpec Spec);

} // namespace hivec::exec
