// The task for each descriptor, and what the tasks share.
#pragma once

#include "DDL/DDLTask.h"
#include "Exec/Executor.h"
#include "Sema/DDL/Descriptors.h"

namespace hivec::ddl {

#define HIVEC_DDL(Name) void run(ExecContext &E, const Name##Desc &Desc);
#include "Sema/DDL/Descriptors.def"

/// Stores a new table, with its times, first statistics and its creator's privileges.
TablePtr createTable(ExecContext &E, Table T, bool WithStatistics = true);
/// Stores a new partition, with its time, its first statistics, and the properties and privileges
/// that it inherits from T.
PartitionPtr addPartition(ExecContext &E, const Table &T, Partition P);
/// Sets transient_lastDdlTime.
void stampTime(Parameters &Params);

/// Changes the record of T, or of its partition with these values, as the transaction has it now.
struct Record {
  StorageDescriptor &Storage;
  Parameters &Params;
  std::map<std::string, ColumnStatistics> &ColumnStats;
};
void editRecord(ExecContext &E, const Table &T, ArrayRef<std::string> PartitionValues,
                function_ref<void(Record)> Edit);
/// None for a null P.
inline ArrayRef<std::string> valuesOf(const PartitionPtr &P) {
  return P ? ArrayRef(P->Values) : ArrayRef<std::string>();
}

// Statistics.
/// Gives a new or moved table or partition the statistics that its directory shows.
void resetStatistics(ExecContext &E, StringRef Location, Parameters &Params);
/// Counts the files anew. Rows that are known are stored; else the old count is out of date.
struct RowCounts {
  uint64_t Rows = 0;
  std::optional<uint64_t> RawDataSize;
};
void storeStatistics(ExecContext &E, const Table &T, ArrayRef<std::string> PartitionValues,
                     std::optional<RowCounts> Counts, bool DataChanged);
/// Notes in COLUMN_STATS_ACCURATE that the statistics of these columns are up to date.
void markColumnsAccurate(Parameters &Params, ArrayRef<Column> Columns);
void forgetColumnAccuracy(Parameters &Params);
/// T as DESCRIBE shows it: with the number of its partitions, and the sums of their statistics.
Table withTotals(ExecContext &E, Table T);
/// Reads the rows of T, or of one partition, for the statistics of these columns.
void analyzeColumns(ExecContext &E, const Table &T, ArrayRef<std::string> PartitionValues,
                    ArrayRef<Column> Columns);

// Roles and privileges.
class Identity;
Identity identify(ExecContext &E, const DDLDesc &Desc);
/// Fails for a role that does not exist, and for a group in a mode that has none.
void checkPrincipal(const Identity &Me, const Principal &P);
/// Fails unless the user may see what P was granted.
void checkMayInspect(const Identity &Me, const Principal &P);
void revokeEverything(ExecContext &E, const Principal &Grantee);

// Queries that a task runs for itself.
/// Compiles and runs generated HiveQL inside the statement's transaction.
void runQuery(ExecContext &E, std::string Text, ResultSink &Results);
/// Only compiles it, under the session's own settings.
void checkQuery(ExecContext &E, const DDLDesc &Parent, std::string Text);
/// "FROM table", with a WHERE that keeps the partition with these values, if there are any.
std::string fromClause(ExecContext &E, const Table &T, ArrayRef<std::string> PartitionValues);

} // namespace hivec::ddl
