// Keeps the basic statistics of tables and partitions: numFiles, totalSize, numRows and
// rawDataSize, with COLUMN_STATS_ACCURATE, which says whether they are up to date. Where a function
// takes PartitionValues, none mean the table itself.
#pragma once

#include "Metastore/Accuracy.h"

namespace hivec {
class Catalog;
class Transaction;
} // namespace hivec

namespace hivec::ddl {

struct RowCounts {
  uint64_t Rows = 0;
  std::optional<uint64_t> RawDataSize;
};

/// Gives a new or moved table or partition the statistics that its directory shows.
void resetStatistics(Transaction &Txn, const StorageDescriptor &Storage, Parameters &Params);
/// Counts the files anew. Rows that are known are stored; else the old count is out of date.
void storeStatistics(Transaction &Txn, const Table &T, ArrayRef<std::string> PartitionValues,
                     std::optional<RowCounts> Counts, bool DataChanged);
/// After a write whose rows were counted, once the transaction has its files. With
/// hive.stats.autogather off, this only marks the statistics as out of date.
void addToStatistics(Transaction &Txn, const Table &T, ArrayRef<std::string> PartitionValues,
                     RowCounts Written, bool Overwrote);
/// After another program may have written files: if they are not those that the statistics
/// describe, counts them anew.
void refreshStatistics(Transaction &Txn, const Table &T, ArrayRef<std::string> PartitionValues);
/// A client of the metastore sends back the marks of accuracy that it read, also beside other
/// counts. This takes from New those that no longer hold.
void reviseAccuracy(const Parameters &Old, Parameters &New);
/// Whether a client of the metastore says that it keeps these statistics itself.
bool keepsOwnStatistics(const Parameters &Params);

/// T as DESCRIBE shows it: with the number of its partitions, and the sums of their statistics.
Table withTotals(Catalog &Metadata, Table T);

} // namespace hivec::ddl
