// A column of a window's rows, which for a partition that does not fit in memory is read a page at
// a time.
#pragma once

#include "Vector/Vector.h"

#include <functional>

namespace hivec {

/// It holds one page, and so suits a reader that mostly goes forward.
class WindowValues {
public:
  struct Cell {
    const Vector &Values;
    size_t Row;

    bool isNull() const { return Values.isNull(Row); }
  };

  /// All pages but the last have PageRows rows.
  WindowValues(uint32_t Rows, uint32_t PageRows, std::function<VectorPtr(size_t Page)> Load)
      : Rows(Rows), PageRows(PageRows), Load(std::move(Load)) {}

  uint32_t size() const { return Rows; }
  /// Valid until the next call.
  Cell at(uint32_t Row) {
    if (!Page || Row - First >= PageRows) {
      Page = Load(Row / PageRows);
      First = Row - Row % PageRows;
    }
    return {*Page, Row - First};
  }
  /// Chosen may hold NoRow.
  VectorPtr gather(const Type *Ty, ArrayRef<uint32_t> Chosen) {
    if (Rows <= PageRows)
      return at(0).Values.gather(Chosen);
    VectorPtr Out = Vector::create(Ty);
    for (uint32_t Row : Chosen)
      if (Row == NoRow) {
        Out->appendNull();
      } else {
        Cell Source = at(Row);
        Out->appendFrom(Source.Values, Source.Row);
      }
    return Out;
  }

private:
  uint32_t Rows, PageRows, First = 0;
  std::function<VectorPtr(size_t)> Load;
  VectorPtr Page;
};

} // namespace hivec
