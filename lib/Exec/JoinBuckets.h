// Divides the files under a bucket map join or a sort-merge join into parts that join on their own.
#pragma once

#include "Exec/Nodes/TableScan.h"

#include <llvm/ADT/DenseMap.h>

namespace hivec {
struct JoinOp;
} // namespace hivec

namespace hivec::exec {

/// What each scan under a join reads for one bucket.
using JoinBucket = llvm::DenseMap<const TableScanOp *, ScanFiles>;

/// Empty when the tables must be joined whole. LOAD DATA takes any file for a bucket, so this reads
/// the keys of all rows, and warns of a file whose rows are out of place.
std::vector<JoinBucket> divideByBucket(Run &TheRun, ExecContext &Execution, const JoinOp &Join);

} // namespace hivec::exec
