// Finds the statistics of columns, by one aggregation over a table's or a partition's rows.
#pragma once

#include "Metastore/Model.h"

namespace hivec {
struct TaskContext;
} // namespace hivec

namespace hivec::ddl {

/// Stores them in the record of T, or of its partition with these values. Nested columns have none.
void analyzeColumns(TaskContext &Task, const Table &T, ArrayRef<std::string> PartitionValues,
                    ArrayRef<Column> Columns);

} // namespace hivec::ddl
