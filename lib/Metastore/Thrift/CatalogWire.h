// The metastore's model as the Hive Metastore protocol carries it.
#pragma once

#include "Metastore/Model.h"

#include <HiveMetastore_types.h>

namespace hivec {

std::vector<hms::Column> toWire(ArrayRef<Column> Columns);
hms::Database toWire(const Database &D);
hms::Table toWire(const Table &T);
hms::Partition toWire(const Table &T, const Partition &P);
hms::Function toWire(const Database &D, const PermanentFunction &F);
hms::Index toWire(const Table &T, const TableIndex &Index);
hms::TableSummary summaryOf(const Table &T);

// These overwrite what the protocol carries, and leave the rest of Base as it is.
Database fromWire(const hms::Database &D, Database Base = {});
Table fromWire(const hms::Table &T, Table Base = {});
Partition fromWire(const hms::Partition &P, Partition Base = {});

PermanentFunction fromWire(const hms::Function &F);
TableIndex fromWire(const hms::Index &Index);

} // namespace hivec
