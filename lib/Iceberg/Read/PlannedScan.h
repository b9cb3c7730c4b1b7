// Reads the files of a plan as the rows of their table: by the ids of its fields, with the values
// of identity partitions filled in, and without the rows that were deleted.
#pragma once

#include "Iceberg/Read/ScanPlan.h"
#include "Iceberg/TableView.h"
#include "Storage/Reader.h"

namespace hivec::iceberg {

/// Options names columns of the view's schema, and VirtualColumns. The scan takes the Source of any
/// of the plan's tasks.
std::unique_ptr<Scan> makePlannedScan(const TableView &View, std::shared_ptr<const ScanPlan> Plan,
                                      ScanOptions Options);

const Type *typeOf(VirtualColumn Which);

} // namespace hivec::iceberg
