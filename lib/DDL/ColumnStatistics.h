// Finds the statistics of columns, by one aggregation over a table's or a partition's rows.
//
// So that a write costs no second pass over its rows, their statistics may be deferred: the record
// then says that a column's are accurate, but has none that were analyzed. Whoever wants to show
// them finds them then, and stores nothing.
#pragma once

#include "Plan/ColumnMeasures.h"

namespace hivec {
class Transaction;
struct TaskContext;
} // namespace hivec

namespace hivec::ddl {

/// Stores them in the record of T, or of its partition with these values. Nested columns have none.
void analyzeColumns(TaskContext &Task, const Table &T, ArrayRef<std::string> PartitionValues,
                    ArrayRef<Column> Columns);
/// The same with figures that a write or a client of the metastore has found.
void storeColumns(Transaction &Txn, const Table &T, ArrayRef<std::string> PartitionValues,
                  ArrayRef<Column> Columns, const MeasuredColumns &Found);
/// Added has the figures of the rows that were appended, if those were measured.
void deferColumns(TaskContext &Task, const Table &T, ArrayRef<std::string> PartitionValues,
                  ArrayRef<Column> Columns, const MeasuredColumns &Added = {});

/// From the rows. Without PartitionValues, from all of T's. Nothing for a nested column.
MeasuredColumns measureColumns(TaskContext &Task, const Table &T,
                               ArrayRef<std::string> PartitionValues, ArrayRef<std::string> Names);
/// The values a quarter, a half and three quarters of the way through a column's values that
/// are not NULL, in their order.
std::vector<std::string> findQuartiles(TaskContext &Task, const Table &T,
                                       ArrayRef<std::string> PartitionValues, StringRef Name);
/// Whether those of a column of T, or of its partition P, have to be found from the rows.
bool isDeferred(const Table &T, const Partition *P, const std::string &Name);
/// What T or P has recorded for these columns, or has deferred.
MeasuredColumns currentStatistics(TaskContext &Task, const Table &T, const PartitionPtr &P,
                                  ArrayRef<std::string> Names);
/// Makes Total describe the rows of Part too. Distinct values can only be bounded from below.
void mergeStatistics(ColumnStatistics &Total, const ColumnStatistics &Part, const Type *Ty,
                     Conventions Rules);

} // namespace hivec::ddl
