// Carries out a DDL descriptor inside the statement's transaction.
#pragma once

#include "Metastore/Model.h"

namespace hivec {

struct DDLDesc;
struct ExecContext;

/// SHOW and DESCRIBE write to E.Results. Throws Error.
void runDDL(ExecContext &E, const DDLDesc &Desc);

/// Stores a new partition, with its time, its first statistics, and the properties and privileges
/// that it inherits from T.
PartitionPtr addPartition(ExecContext &E, const Table &T, Partition P);

} // namespace hivec
