// Keeps the basic statistics of tables and partitions: numFiles, totalSize, numRows, rawDataSize.
#pragma once

#include "Metastore/Model.h"

namespace hivec {

struct ExecContext;

/// What one statement wrote to one table or partition.
struct WriteCounts {
  uint64_t Rows = 0, RawDataSize = 0;
  bool Overwrite = false;
};

/// Call this after every write, once the transaction has the files and the table or partition.
/// PartitionValues is empty for a table without partitions. With hive.stats.autogather off, it only
/// marks the statistics as out of date.
void recordWrite(ExecContext &E, const Table &Target, ArrayRef<std::string> PartitionValues,
                 const WriteCounts &Counts);

} // namespace hivec
