// The way into the query engine. It computes the rows of a plan, and changes no table: rows for a
// table or a directory are left staged.
#pragma once

#include "Basic/Progress.h"
#include "Plan/ColumnMeasures.h"
#include "Plan/Plan.h"
#include "Vector/Batch.h"

namespace hivec {

class TableWrite;
class Transaction;

/// Takes a statement's result. Calls come one at a time and in order, from any thread.
class ResultSink {
public:
  virtual ~ResultSink() = default;
  /// Comes first, and only for a statement that has a result.
  virtual void begin(ArrayRef<Field> Columns) = 0;
  /// May follow begin(), for a nested column whose fields Hive names as they were declared.
  virtual void keepFieldCase(unsigned /*Column*/) {}
  virtual void write(const Batch &Rows) = 0;
};

struct ExecContext {
  const Settings &Conf;
  DiagnosticEngine &Diags;
  Transaction &Txn;
  ArrayRef<std::string> AddedFiles; ///< Local paths from ADD FILE, which scripts may name.
  ResultSink &Results;
  Progress &Status;
  const Table *Rewritten = nullptr; ///< The table of an UPDATE, a DELETE or a MERGE.
};

/// What EXPLAIN ANALYZE and --time-report show.
struct RunStatistics {
  struct Counts {
    uint64_t Rows = 0;
    double Seconds = 0;
    size_t Parts = 0;
  };
  std::map<const Operator *, Counts> Operators;
  /// An entry for each stage that was chosen, in their order; or for the backup that took over.
  std::vector<std::pair<const Stage *, double>> StageSeconds;
};

/// The files that a query wrote for one destination.
struct StagedOutput {
  /// Those of one partition, or of a destination that has none.
  struct Directory {
    std::vector<std::string> PartitionValues;
    std::string Path;
    uint64_t Rows = 0, RawDataSize = 0;
    MeasuredColumns Columns = {}; ///< Empty unless the plan measured these rows.
  };

  const Destination *To;
  std::vector<Directory> Directories = {};
  std::shared_ptr<TableWrite> Write = nullptr; ///< In their place, where the format wrote them.
  uint64_t Rows = 0;                           ///< In all.
};

/// Runs, fused into pipelines, those of Stages that compute rows. Stages are as chooseStages()
/// gives them. Throws Error. Statistics are gathered only when asked for.
std::vector<StagedOutput> computeRows(ExecContext &Execution, const Plan &ThePlan,
                                      ArrayRef<const Stage *> Stages,
                                      RunStatistics *Statistics = nullptr);

/// The path that INSERT OVERWRITE DIRECTORY writes to.
std::string directoryPath(Transaction &Txn, const Destination &To);

} // namespace hivec
