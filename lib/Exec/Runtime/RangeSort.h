// Sorts as Hive's parallel ORDER BY does: a sample of the keys cuts the rows into ranges, and each
// range is sorted on its own.
#pragma once

#include "Exec/Runtime/Sorting.h"

namespace hivec::exec {

struct KeySampling {
  size_t Ranges, Samples;
};

struct RangeOrder {
  Selection Rows; ///< What sortRows() gives.
  size_t Ranges;  ///< Those that had rows.
};

/// Input is flat.
RangeOrder sortByRanges(const Run &TheRun, const Batch &Input, ArrayRef<OrderKey> Keys,
                        KeySampling How);

} // namespace hivec::exec
