// Tells which rows of a data file its delete files have removed. Each delete file is read once, by
// the first thread that needs it.
#pragma once

#include "Iceberg/Read/FileScans.h"

#include <llvm/ADT/StringMap.h>

#include <deque>

namespace hivec::iceberg {

/// Thread-safe.
class Deletes {
public:
  /// Config may be null.
  Deletes(const Metadata &Table, const ScanPlan &Plan, const Settings *Config);

  /// The columns that equality deletes compare. One for a nested field is a struct with just it.
  ArrayRef<SchemaField> keyColumns() const { return KeyColumns; }

  /// Sorted.
  std::vector<int64_t> positionsIn(const ScanTask &Task) const;
  /// Removes from Rows those that the task's equality deletes match. The batch has the
  /// keyColumns() from FirstKey on.
  void dropEqualRows(const ScanTask &Task, const Batch &Read, size_t FirstKey,
                     Selection &Rows) const;

private:
  /// Unlike std::call_once, it lets its work throw on every platform.
  struct Once {
    void run(function_ref<void()> Work) {
      std::lock_guard Lock(Mutex);
      if (!IsDone)
        Work();
      IsDone = true;
    }

    std::mutex Mutex;
    bool IsDone = false;
  };
  struct PositionFile {
    Once Loading;
    llvm::StringMap<std::vector<int64_t>> ByDataFile;
  };
  struct KeySet {
    std::vector<size_t> Columns; ///< Indexes in KeyColumns.
    Once Loading;
    llvm::StringMap<int64_t> Newest; ///< The sequence number of the last delete of each key.
  };

  void readPositions(const PlannedFile &File, PositionFile &Into) const;
  void readKeys(const EqualityGroup &Group, KeySet &Into) const;

  const ScanPlan &Plan;
  const Settings *Config;
  std::vector<SchemaField> KeyColumns;
  FileScans PositionScans;
  mutable std::deque<PositionFile> Positions;
  mutable std::deque<KeySet> Keys;
};

} // namespace hivec::iceberg
