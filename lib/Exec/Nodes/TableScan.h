// Reads the files of a table or of its partitions. Each range of a file is a morsel.
#pragma once

#include "Exec/Nodes/Node.h"

namespace hivec {
struct ExecContext;
struct TableScanOp;
} // namespace hivec

namespace hivec::exec {

/// Gives Op's Columns, which have the given types. The files are listed at once.
/// IsFetch says that the plan is a Fetch stage alone.
NodePtr makeTableScan(Run &R, ExecContext &E, const TableScanOp &Op, TypeList Types,
                      UnparsedCells &Unparsed, bool IsFetch);

} // namespace hivec::exec
