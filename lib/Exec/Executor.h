// Runs a plan's stages inside a transaction, which the caller then commits.
#pragma once

#include "Plan/Plan.h"
#include "Vector/Batch.h"

#include <atomic>

namespace hivec {

class SessionFunctions;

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

/// Shared with whoever watches or cancels the statement.
struct Progress {
  std::atomic<bool> Cancelled = false;
  std::atomic<uint64_t> BytesRead = 0, BytesToRead = 0;
};

/// What statements may change in the session.
struct SessionState {
  std::string Database = "default";
  std::shared_ptr<SessionFunctions> Functions;
  std::vector<std::string> Files;  ///< Local paths from ADD FILE, which scripts may name.
  std::optional<std::string> Role; ///< From SET ROLE.
};

struct ExecContext {
  const Settings &Conf;
  DiagnosticEngine &Diags;
  Transaction &Txn;
  SessionState &Session;
  ResultSink &Results;
  Progress &Status;
  /// For --explain and --check: change the transaction's metadata alone, and read or write no data.
  bool MetadataOnly = false;
};

/// What EXPLAIN ANALYZE and --time-report show.
struct RunStatistics {
  struct Counts {
    uint64_t Rows = 0;
    double Seconds = 0;
    size_t Parts = 0;
  };
  std::map<const Operator *, Counts> Operators;
  std::vector<std::pair<const Stage *, double>> StageSeconds;
};

/// Throws Error. Statistics are gathered only when asked for.
void execute(ExecContext &E, const Plan &P, RunStatistics *Statistics = nullptr);

} // namespace hivec
