// Makes a table of Parquet, ORC or Avro files an Iceberg table. The files stay where they are.
#pragma once

#include "Metastore/Model.h"

namespace hivec {

class Transaction;

/// New is the record that Old is to have, with a View of metadata that has no snapshot yet. Each
/// file is read, for its statistics. Fails if one would then give other rows than it does now.
void convertToIceberg(Transaction &Txn, const Table &Old, Table New);

} // namespace hivec
