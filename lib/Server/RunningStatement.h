// A statement that a client started, and that runs in the background. Any thread may watch, wait
// for it or cancel it.
#pragma once

#include "Server/Service.h"
#include "Server/StatementLog.h"

#include <future>

namespace hivec {

struct StatementProgress {
  using Time = std::chrono::system_clock::time_point;

  Time Started = std::chrono::system_clock::now();
  std::optional<Time> Ended;
  bool IsQueued = false; ///< Whether it waits for another statement of its session.
  bool IsShown = false;  ///< Whether it has begun, under settings that show its progress.
  uint64_t BytesRead = 0, BytesToRead = 0;
};

class RunningStatement {
public:
  using Overlay = std::map<std::string, std::string>;

  /// Starts the statement. Settings hold for it alone. A Timeout of 0 is none. Application is for
  /// its log.
  RunningStatement(RemoteSession &Owner, SourceText Statement, Overlay Settings = {},
                   std::chrono::seconds Timeout = {}, std::string Application = "");
  /// One that is done already.
  RunningStatement(RemoteSession &Owner, StatementResult Result);
  /// Cancels the statement, and waits for it.
  ~RunningStatement();

  /// The result; or null, if the statement still runs after this long.
  const StatementResult *wait(std::chrono::milliseconds Patience);
  /// Waits for the result, and cancels the statement once nobody wants that.
  const StatementResult &finish(function_ref<bool()> IsUnwanted);
  /// Outlives this object, and the session.
  std::shared_future<StatementResult> result() const { return Result; }
  void cancel();
  bool wasCancelled() const { return Cancelled; }
  /// Whether its Timeout has passed while it waited or ran.
  bool timedOut() const { return TimedOut; }
  StatementProgress progress() const;
  const StatementLog &log() const { return *Log; }

  RemoteSession &Owner;

private:
  StatementResult runOrFail(SourceText Statement, const Overlay &Settings);
  StatementResult run(SourceText Statement, const Overlay &Settings);
  /// False when the statement was cancelled, or timed out, before its turn came.
  bool awaitTurn(std::unique_lock<std::timed_mutex> &Turn);
  void setRunning(bool Now);
  StatementProgress currentProgress() const;

  /// Keeps a cancellation from reaching the session's next statement, and its progress from being
  /// taken for this one's.
  mutable std::mutex Mutex;
  bool Running = false;
  StatementProgress Status;
  std::atomic<bool> Cancelled = false, TimedOut = false;
  std::optional<std::chrono::steady_clock::time_point> Deadline;
  const std::shared_ptr<StatementLog> Log;
  std::shared_future<StatementResult> Result;
};

} // namespace hivec
