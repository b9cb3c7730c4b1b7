// A statement that a client started: it runs in the background, and its result is fetched in pages.
#pragma once

#include "Server/Service.h"

#include <future>

namespace hivec {

class RunningStatement {
public:
  using Overlay = std::map<std::string, std::string>;

  /// Starts the statement. Settings hold for it alone. A Timeout of 0 is none.
  RunningStatement(RemoteSession &Owner, SourceText Statement, Overlay Settings = {},
                   std::chrono::seconds Timeout = {});
  /// One that is done already.
  RunningStatement(RemoteSession &Owner, StatementResult Result);
  /// Cancels the statement, and waits for it.
  ~RunningStatement();

  /// The result; or null, if the statement still runs after this long.
  const StatementResult *wait(std::chrono::milliseconds Patience);
  /// Waits for the result, and cancels the statement once nobody wants that.
  const StatementResult &finish(function_ref<bool()> IsUnwanted);
  void cancel();
  bool wasCancelled() const { return Cancelled; }

  RemoteSession &Owner;
  size_t NextRow = 0;
  bool LogFetched = false;

private:
  StatementResult run(SourceText Statement, const Overlay &Settings);
  void setRunning(bool Now);

  std::mutex Mutex; ///< Keeps a cancellation from reaching the session's next statement.
  bool Running = false;
  std::atomic<bool> Cancelled = false;
  std::optional<std::chrono::steady_clock::time_point> Deadline;
  std::shared_future<StatementResult> Result;
};

} // namespace hivec
