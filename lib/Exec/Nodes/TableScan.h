// Reads the files of a table or of its partitions. Each range of a file is a morsel.
#pragma once

#include "Exec/Nodes/Node.h"

namespace hivec {
struct ExecContext;
struct Partition;
struct TableScanOp;
class Transaction;
} // namespace hivec

namespace hivec::exec {

struct ScanDirectory {
  const Partition *Of; ///< Null for the table's own.
  std::vector<FileStatus> Files;
};
using ScanFiles = std::vector<ScanDirectory>;

ScanFiles listFiles(Transaction &Txn, const TableScanOp &Op);

/// Gives Op's Columns, which have the given types, from Files.
/// IsFetch says that the plan is a Fetch stage alone.
NodePtr makeTableScan(Run &TheRun, ExecContext &Execution, const TableScanOp &Op, ScanFiles Files,
                      TypeList Types, UnparsedCells &Unparsed, bool IsFetch);

} // namespace hivec::exec
