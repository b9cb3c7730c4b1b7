// One statement's change to a table whose format lays out and writes its own files.
#pragma once

#include "Vector/Batch.h"
#include "Warehouse/FileChanges.h"

namespace hivec {

struct WriteRequest {
  WriteMode Mode = WriteMode::Append;
  /// Empty; or delete, update or merge, for a statement that also removes rows.
  StringRef RowChange = {};
  size_t MemoryBytes = size_t(256) << 20; ///< What its open files may hold.
};

class TableWrite {
public:
  /// Calls a task for each index below a count, perhaps on several threads.
  using ForEachIndex = function_ref<void(size_t, function_ref<void(size_t)>)>;
  static void oneByOne(size_t Count, function_ref<void(size_t)> Task) {
    for (size_t Index = 0; Index < Count; ++Index)
      Task(Index);
  }

  virtual ~TableWrite() = default;

  // These two are thread-safe.
  /// Rows begins with the table's columns. Those of different lanes need not keep their order.
  virtual void add(const Batch &Rows, unsigned Lane) = 0;
  /// Removes the rows that a scan of the table gave with these files and positions. NULL is none.
  virtual void remove(const Vector &Files, const Vector &Positions, size_t Rows) = 0;

  /// Completes the staged files.
  virtual void finish(ForEachIndex ForEach) = 0;
  /// Makes them part of the table, which by now is in the transaction's catalog.
  virtual void publish() = 0;
};

} // namespace hivec
