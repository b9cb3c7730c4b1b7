// Sorts rows in memory, by a radix sort on normalized keys.
#pragma once

#include "Exec/Runtime/Columns.h"
#include "Exec/Runtime/Run.h"

namespace hivec::exec {

struct OrderKey {
  unsigned Column;
  bool Descending = false;
  bool NullsFirst = true;

  bool operator==(const OrderKey &) const = default;
};

/// About what sorting takes for each row.
constexpr size_t SortBytesPerRow = 32;

/// The rows of Input in order, ties in input order.
Selection sortRows(const Run &TheRun, const Batch &Input, ArrayRef<OrderKey> Keys,
                   unsigned Threads = 1);

/// Negative, zero or positive.
int compareRows(ArrayRef<OrderKey> Keys, const Batch &Left, size_t LeftRow, const Batch &Right,
                size_t RightRow);

/// Ascending by the first Count columns.
std::vector<OrderKey> leadingKeys(unsigned Count);

} // namespace hivec::exec
