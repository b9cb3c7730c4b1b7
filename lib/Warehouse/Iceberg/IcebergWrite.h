// Rewrites all of a table's files, so that none has deletes, and all have its current partitioning.
#pragma once

#include "Metastore/Model.h"

namespace hivec {

class Transaction;

void compactIcebergTable(Transaction &Txn, const Table &T);

} // namespace hivec
