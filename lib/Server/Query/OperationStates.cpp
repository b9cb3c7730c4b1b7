#include "Server/Query/OperationStates.h"

#include <llvm/Support/MathExtras.h>

namespace hivec {

/// PyHive's dialect for SQLAlchemy, and others, know a missing table only by Hive's words for it,
/// followed by its name as they wrote it.
Error errorForClient(const Outcome &Ended) {
  Outcome Worded = Ended;
  Diagnostic &Failure = *Worded.Failure;
  if (Failure.Code == ErrorMsg::INVALID_TABLE && Failure.Missing && Failure.File) {
    std::string Written = Failure.File->text().slice(Failure.Range.Begin, Failure.Range.End).str();
    std::erase(Written, '`');
    Failure.Message = fmt::format("Table not found {}: {}", Written, Failure.Message);
  }
  return Error(Failure.Code, {}, Worded.failedLine());
}

static int64_t epochMillis(StatementProgress::Time When) {
  return std::chrono::floor<std::chrono::milliseconds>(When.time_since_epoch()).count();
}

/// Beeline formats the header and each row as exactly nine cells, of which the second is followed
/// by the state, and the next four are narrow.
static hs2::ProgressUpdate progressUpdate(const StatementProgress &Now,
                                          const StatementResult *Done) {
  bool Succeeded = Done && !Done->Ended.Failure;
  uint64_t Read = Succeeded ? Now.BytesToRead : std::min(Now.BytesRead, Now.BytesToRead);
  auto Megabytes = [](uint64_t Bytes) { return std::to_string(llvm::divideCeil(Bytes, 1 << 20)); };
  hs2::ProgressUpdate Update;
  Update.header = {"INPUT", "UNIT", "STATUS", "TOTAL", "COMPLETED", "", "", "", ""};
  Update.rows = {{"Files", "MB",
                  !Done       ? "RUNNING"
                  : Succeeded ? "SUCCEEDED"
                              : "FAILED",
                  Megabytes(Now.BytesToRead), Megabytes(Read), "", "", "", ""}};
  Update.share = Now.BytesToRead ? double(Read) / double(Now.BytesToRead) : Succeeded;
  Update.state = Done ? hs2::ProgressState::Complete : hs2::ProgressState::InProgress;
  Update.footer = "INPUT READ:";
  Update.startTime = epochMillis(Now.Started);
  return Update;
}

void describeState(hs2::StateResponse &Reply, QueryOperation &Operation,
                   const StatementResult *Done, bool WithProgress) {
  const RunningStatement &Running = Operation.Running;
  StatementProgress Now = Running.progress();
  Reply.__set_started(epochMillis(Now.Started));
  // A statement that was done before anyone saw it run gets no bar.
  if (WithProgress && Now.IsShown && (!Done || Operation.ShowedProgress)) {
    Reply.__set_progress(progressUpdate(Now, Done));
    Operation.ShowedProgress = true;
  }
  if (!Done) {
    // Also one that is queued: loops around PyHive's poll() take any other state for the end.
    Reply.__set_state(hs2::OperationState::Running);
    if (std::optional<bool> GivesRows = Running.log().willGiveRows())
      Reply.__set_hasResultSet(*GivesRows);
    return;
  }

  Reply.__set_completed(epochMillis(*Now.Ended));
  Reply.__set_hasResultSet(!Done->Columns.empty());
  if (Done->Ended.Failure) {
    Reply.__set_state(Running.timedOut()       ? hs2::OperationState::TimedOut
                      : Running.wasCancelled() ? hs2::OperationState::Canceled
                                               : hs2::OperationState::Failed);
    return setError(Reply, errorForClient(Done->Ended));
  }
  Reply.__set_state(hs2::OperationState::Finished);
  const std::optional<uint64_t> &Modified = Done->Ended.ModifiedRows;
  Reply.__set_modifiedRows(Modified && Done->Columns.empty() ? int64_t(*Modified) : -1);
}

} // namespace hivec
