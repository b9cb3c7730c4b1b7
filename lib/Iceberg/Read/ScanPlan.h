// Finds the files that a scan has to read, and the delete files that apply to each.
#pragma once

#include "Iceberg/Read/RowFilter.h"

namespace hivec::iceberg {

struct PlannedFile {
  DataFile File; ///< Without its metrics.
  int64_t Sequence = 0;
  FileStatus Source; ///< Where it can be opened.
};

struct ScanTask : PlannedFile {
  bool MatchesAll = false;             ///< Whether the filter is true of every row.
  std::vector<size_t> PositionDeletes; ///< Indexes in ScanPlan::PositionDeletes.
  std::vector<size_t> EqualityDeletes; ///< Indexes in ScanPlan::EqualityDeletes.
};

/// The equality deletes on the same fields, in one partition or in all.
struct EqualityGroup {
  std::vector<int32_t> FieldIds;
  std::vector<PlannedFile> Files;
};

struct ScanPlan {
  std::vector<ScanTask> Tasks; ///< The oldest first.
  std::vector<PlannedFile> PositionDeletes;
  std::vector<EqualityGroup> EqualityDeletes;
};

/// Of and Filter may be null.
ScanPlan planScan(Store &Files, const Metadata &Table, const Snapshot *Of, const RowFilter *Filter);

} // namespace hivec::iceberg
