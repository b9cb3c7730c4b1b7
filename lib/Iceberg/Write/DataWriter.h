// Divides rows among the partitions of a table's current spec, and writes each to its own files.
#pragma once

#include "Iceberg/Write/FileMaker.h"

namespace hivec::iceberg {

/// Calls a task for each index below a count, perhaps on several threads.
using ForEachIndex = function_ref<void(size_t, function_ref<void(size_t)>)>;

/// Thread-safe.
class DataWriter {
public:
  /// When the open files hold more than MemoryBytes, the largest are finished early.
  DataWriter(const Metadata &Table, const Settings &Config, FileRef Staging, size_t MemoryBytes);

  /// Rows begins with the columns of the current schema, in their hiveType(). In a table without
  /// partitions, each Lane has its own file, so that threads need not wait for each other.
  void write(const Batch &Rows, unsigned Lane);
  std::vector<NewFile> finish(ForEachIndex ForEach);

private:
  struct Slot {
    std::mutex Mutex;
    std::optional<FileMaker::OpenFile> Open;
    std::atomic<size_t> HeldBytes = 0;
    std::vector<NewFile> Finished;
  };

  std::map<PartitionValues, Selection> divide(ArrayRef<VectorPtr> Columns) const;
  void writeTo(const PartitionValues &Partition, unsigned Lane, ArrayRef<VectorPtr> Columns);
  /// The caller holds its mutex.
  void finishFile(Slot &Of);
  void relieveMemory();

  const Metadata &Table;
  const Conventions Rules;
  const size_t MemoryBytes;
  FileMaker Maker;
  /// For each partition field, the index of its column, and then of each struct's field.
  std::vector<std::vector<size_t>> Sources;
  std::mutex Mutex;
  std::map<std::pair<PartitionValues, unsigned>, Slot> Slots;
  std::atomic<size_t> HeldBytes = 0;
};

} // namespace hivec::iceberg
