// The cells of a result, as the page's grid gets them.
#pragma once

#include "Basic/Json.h"
#include "Server/Service.h"

namespace hivec::workbench {

/// A rectangle of a result. What lies outside the result is left out.
struct CellRange {
  struct Interval {
    size_t Begin = 0, End = SIZE_MAX;

    template <typename T> ArrayRef<T> of(ArrayRef<T> All) const {
      ArrayRef<T> Front = All.take_front(End);
      return Front.drop_front(std::min(Begin, Front.size()));
    }
  };
  Interval Rows = {}, Columns = {};
  /// Longer text is cut, and becomes an object with the member `start`.
  size_t LongestText = SIZE_MAX;
};

llvm::json::Array encodeColumns(ArrayRef<Field> Columns);
/// A list for each row, with text or null for each cell. It ends early when Room, which counts
/// bytes, is used up.
llvm::json::Array encodeCells(const StatementResult &Result, CellRange Range, size_t &Room);

/// Visits the rows in Range, for as long as Visit gives true. Only a few are in memory at a time.
void forEachRow(const StatementResult &Result, CellRange Range,
                function_ref<bool(ArrayRef<VectorPtr> Columns, size_t Row)> Visit);

} // namespace hivec::workbench
