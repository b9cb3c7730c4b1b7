#include "Server/RunningStatement.h"

#include "Driver/Watchdog.h"

#include <llvm/ADT/ScopeExit.h>

namespace hivec {

RunningStatement::RunningStatement(RemoteSession &Owner, SourceText Statement, Overlay Settings,
                                   std::chrono::seconds Timeout, std::string Application)
    : Owner(Owner), Log(std::make_shared<StatementLog>(std::move(Application))) {
  if (Timeout.count() > 0)
    Deadline = std::chrono::steady_clock::now() +
               std::min<std::chrono::seconds>(Timeout, std::chrono::years(1));
  Result = std::async(std::launch::async, &RunningStatement::runOrFail, this, std::move(Statement),
                      std::move(Settings));
}

RunningStatement::RunningStatement(RemoteSession &Owner, StatementResult Done)
    : Owner(Owner), Log(std::make_shared<StatementLog>("")) {
  Status.Ended = Status.Started;
  std::promise<StatementResult> Promise;
  Promise.set_value(std::move(Done));
  Result = Promise.get_future();
}

RunningStatement::~RunningStatement() {
  cancel();
  Result.wait();
}

StatementProgress RunningStatement::currentProgress() const {
  StatementProgress Now = Status;
  if (Running) {
    Now.BytesRead = Owner.session().progress().BytesRead;
    Now.BytesToRead = Owner.session().progress().BytesToRead;
  }
  return Now;
}

StatementProgress RunningStatement::progress() const {
  std::lock_guard Lock(Mutex);
  return currentProgress();
}

void RunningStatement::setRunning(bool Now) {
  std::lock_guard Lock(Mutex);
  Status = currentProgress();
  Running = Now;
  Progress &OfSession = Owner.session().progress();
  OfSession.Cancelled = Now && Cancelled;
  if (Now) {
    OfSession.BytesRead = OfSession.BytesToRead = 0;
    Status.IsQueued = false;
    Status.IsShown = Owner.session().settings().get(setting::Server2InPlaceProgress);
  }
}

bool RunningStatement::awaitTurn(std::unique_lock<std::timed_mutex> &Turn) {
  while (!Turn.try_lock_for(PollInterval)) {
    TimedOut = Deadline && std::chrono::steady_clock::now() > *Deadline;
    if (Cancelled || TimedOut)
      return false;
    std::lock_guard Lock(Mutex);
    Status.IsQueued = true;
  }
  return true;
}

StatementResult RunningStatement::runOrFail(SourceText Statement, const Overlay &Settings) {
  llvm::scope_exit End([&] {
    std::lock_guard Lock(Mutex);
    Status.Ended = std::chrono::system_clock::now();
  });
  try {
    return run(std::move(Statement), Settings);
  } catch (const Error &Failure) { // A setting was refused, or the last rows found no room.
    return StatementResult::failed(Failure);
  }
}

StatementResult RunningStatement::run(SourceText Statement, const Overlay &Settings) {
  std::unique_lock Turn(Owner.Turn, std::defer_lock);
  if (!awaitTurn(Turn))
    return StatementResult::cancelled();
  std::optional<hivec::Settings> Saved;
  if (!Settings.empty())
    Saved = Owner.session().settings();
  llvm::scope_exit Restore([&] {
    setRunning(false);
    if (Saved)
      Owner.restore(*Saved);
  });
  for (const auto &[Name, Value] : Settings)
    Owner.assign(Name, Value);
  setRunning(true);
  std::optional<Watchdog> Timer;
  if (Deadline)
    Timer.emplace(*Deadline - std::chrono::steady_clock::now(),
                  Owner.session().progress().Cancelled, TimedOut);
  return Owner.run(std::move(Statement), Log);
}

const StatementResult *RunningStatement::wait(std::chrono::milliseconds Patience) {
  return Result.wait_for(Patience) == std::future_status::ready ? &Result.get() : nullptr;
}

const StatementResult &RunningStatement::finish(function_ref<bool()> IsUnwanted) {
  while (!wait(PollInterval))
    if (IsUnwanted())
      cancel();
  return Result.get();
}

void RunningStatement::cancel() {
  std::lock_guard Lock(Mutex);
  Cancelled = true;
  if (Running)
    Owner.session().progress().Cancelled = true;
}

} // namespace hivec
