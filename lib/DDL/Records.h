// Edits the parts that a table's record and a partition's have in common.
#pragma once

#include "Metastore/Model.h"

namespace hivec {
class Transaction;
} // namespace hivec

namespace hivec::ddl {

struct Record {
  StorageDescriptor &Storage;
  Parameters &Params;
  std::map<std::string, ColumnStatistics> &ColumnStats;
};

/// Changes the record of T, or of its partition with these values, as the transaction has it now.
void editRecord(Transaction &Txn, const Table &T, ArrayRef<std::string> PartitionValues,
                function_ref<void(Record)> Edit);

/// None for a null P.
inline ArrayRef<std::string> valuesOf(const PartitionPtr &P) {
  return P ? ArrayRef(P->Values) : ArrayRef<std::string>();
}

/// Sets transient_lastDdlTime.
void stampTime(Parameters &Params);
/// Also records who made the change.
void stampChange(Parameters &Params, StringRef User);

} // namespace hivec::ddl
