// Carries out a DDL descriptor inside the statement's transaction.
#pragma once

#include "Metastore/Model.h"

namespace hivec {

struct DDLDesc;
struct ExecContext;

/// SHOW and DESCRIBE write to E.Results. Throws Error.
void runDDL(ExecContext &E, const DDLDesc &Desc);

/// The partition that is to receive files, which is made if need be. One that is overwritten takes
/// on its table's format, but keeps its place and its columns.
PartitionPtr preparePartition(ExecContext &E, const Table &T, ArrayRef<std::string> Values,
                              bool Overwrite);

} // namespace hivec
