// Writes a query's rows for a table or a directory: first to a staging directory, from which the
// Move stage puts them in place.
#pragma once

#include "Exec/ListBucketing.h"
#include "Exec/Runtime/HashPartitions.h"
#include "Exec/Runtime/Sorting.h"
#include "Exec/StagingSink.h"
#include "Storage/Writer.h"

#include <map>

namespace hivec::exec {

/// Files are named as Hive names them: 000000_0, and so on for each bucket. A large result that
/// has no order, buckets or dynamic partitions gets a file for each thread. When the open files of
/// dynamic partitions hold too much memory, further rows wait on disk, and are then written for a
/// few partitions at a time.
class FileOutput : public StagingSink {
public:
  /// Types are those of the rows, as Destination::Query describes them.
  FileOutput(Run &TheRun, ExecContext &Execution, const Destination &To, const TypeList &Types,
             bool KeepsOrder);

  /// The order in which the destination's rows must come.
  static std::vector<OrderKey> requiredOrder(const Destination &To);
  /// Whether IF NOT EXISTS leaves nothing to do.
  static bool isSkipped(ExecContext &Execution, const Destination &To);

  Consumer &open(Lane &TheLane) override;
  void finish() override;
  StagedOutput staged() const override;

private:
  struct File {
    std::mutex Mutex;
    std::unique_ptr<Writer> Out;
    bool IsFinished = false;
  };
  /// The files of one partition, or of an unpartitioned destination.
  struct Directory {
    std::string Path;
    std::vector<File> Files; ///< FilesEach for each of its list buckets.
    uint64_t Rows = 0, RawDataSize = 0;
    unsigned Turn = 0; ///< The part of Postponed that takes its rows.
  };

  void write(unsigned Thread, const Batch &Rows);
  /// Calls Use with each dynamic partition that Rows has, and the numbers of its rows.
  void divide(const Batch &Rows, function_ref<void(Directory &, Selection)> Use);
  void writeDynamic(const Batch &Rows);
  void postpone(unsigned Thread, const Batch &Rows);
  void writePostponed();
  void finishFile(Directory &Dir, unsigned Index);
  void writeDirectory(Directory &Dir, const Batch &Rows, unsigned Unbucketed);
  void writeBuckets(Directory &Dir, const Batch &Rows, unsigned First, unsigned Unbucketed);
  void writeFile(Directory &Dir, unsigned Index, const Batch &Rows);
  Directory &directoryFor(const std::vector<std::string> &Values);
  void checkPartitionCount() const;
  void openFile(Directory &Dir, unsigned Index);

  Run &TheRun;
  ExecContext &Execution;
  const Destination &To;
  const TypeList Types;
  const bool KeepsOrder;
  const unsigned NumStored;
  unsigned NumBuckets = 0;
  std::vector<unsigned> BucketColumns;
  bool UsesMurmurHash = false;
  std::optional<ListBuckets> Skewed;
  std::string Extension; ///< Ends each file's name.
  unsigned FilesEach = 1;
  std::unique_ptr<WriterFactory> Writers;
  std::string Staging;

  std::mutex Mutex;
  std::map<std::vector<std::string>, Directory> Directories; ///< By partition values.
  std::atomic<int64_t> FilesLeft;
  std::atomic<size_t> RowsWritten = 0, HeldBytes = 0;
  std::once_flag StartedPostponing;
  std::optional<SpillPartitions> Postponed;
  std::atomic<bool> OrderWaived = false, IsPostponing = false;
};

} // namespace hivec::exec
