// A run of rows, as columns. Selecting rows copies nothing: a column is gathered, or even parsed
// from its file, only when it is first read, and then only for the rows that are left.
#pragma once

#include "Vector/Vector.h"

namespace hivec {

/// Row numbers, in any order; they may repeat.
using Selection = std::vector<uint32_t>;
using SelectionPtr = std::shared_ptr<const Selection>;

/// A column whose values are rows of a dictionary that many batches share. Work on the dictionary
/// can then stand for work on the rows.
struct CodedColumn {
  VectorPtr Dictionary; ///< Null when the column has no such form.
  SelectionPtr Codes;   ///< May hold NoRow. Null when Dictionary is a constant.
};

/// Decodes columns on demand. A file reader hands one out with each batch.
class ColumnSource {
public:
  virtual ~ColumnSource() = default;
  /// The given rows of column Index, or all rows when Rows is null. Rows never holds NoRow.
  virtual VectorPtr load(unsigned Index, const Selection *Rows) = 0;
  /// The same rows, where the file holds them as codes.
  virtual CodedColumn loadCoded(unsigned /*Index*/, const Selection * /*Rows*/) { return {}; }
};

class BatchColumn {
public:
  BatchColumn() = default;
  BatchColumn(VectorPtr Values) : Base(std::move(Values)) {}
  /// Rows of Values, gathered on first use. Rows may hold NoRow.
  BatchColumn(VectorPtr Values, SelectionPtr Rows)
      : Base(std::move(Values)), Rows(std::move(Rows)) {}
  BatchColumn(CodedColumn Coded)
      : Base(std::move(Coded.Dictionary)), Rows(std::move(Coded.Codes)), IsCoded(true) {}
  /// Source must outlive the column, or its first use.
  BatchColumn(ColumnSource &Source, unsigned Index) : Source(&Source), Index(Index) {}

  const VectorPtr &get() const {
    if (Source || Rows)
      load();
    return Base;
  }
  CodedColumn coded() const;

private:
  friend class Batch;
  void load() const;

  mutable VectorPtr Base;
  mutable SelectionPtr Rows;
  mutable ColumnSource *Source = nullptr;
  unsigned Index = 0;
  mutable bool IsCoded = false;
};

/// A batch belongs to one thread, and is valid until its producer makes the next. To keep it
/// longer, call materialize(), or append its rows to vectors of your own, which also frees the file
/// buffers that its strings point into.
class Batch {
public:
  std::vector<BatchColumn> Columns;
  size_t Rows = 0;

  /// Flat with Rows rows, or constant.
  const VectorPtr &operator[](size_t Index) const { return Columns[Index].get(); }
  /// The batch of the given rows, none of which is NoRow.
  Batch select(SelectionPtr Selected) const;
  Batch slice(size_t Begin, size_t Count) const;
  void materialize() const;
};

} // namespace hivec
