// The node that puts rows in order.
#pragma once

#include "Exec/Nodes/Node.h"
#include "Exec/Runtime/RangeSort.h"
#include "Exec/Runtime/RowStore.h"

namespace hivec::exec {

struct SortSpec {
  std::vector<OrderKey> Keys;
  /// Rows beyond this many may be left out.
  std::optional<uint64_t> TopN;
  /// When set, rows that are equal in this many leading keys come in one batch. If there are many
  /// rows, those groups come in any order.
  std::optional<unsigned> KeepTogether;
  /// When set, the rows are sorted by ranges, and RangesUsed, unless null, is told how many.
  std::optional<KeySampling> Sampling;
  size_t *RangesUsed = nullptr;
};

/// Ties stay in input order.
NodePtr makeSort(Run &TheRun, Node &Input, SortSpec Spec);
} // namespace hivec::exec
