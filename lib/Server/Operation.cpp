#include "Server/Operation.h"

#include "Driver/Commands.h"

#include <llvm/ADT/ScopeExit.h>

namespace hivec {

Operation::Operation(SharedSession &Owner, SourceText Statement, Overlay Settings,
                     std::chrono::seconds Timeout)
    : Owner(Owner) {
  if (Timeout.count() > 0)
    Deadline = std::chrono::steady_clock::now() +
               std::min<std::chrono::seconds>(Timeout, std::chrono::years(1));
  Result = std::async(std::launch::async, &Operation::run, this, std::move(Statement),
                      std::move(Settings));
}

Operation::Operation(SharedSession &Owner, StatementResult Done) : Owner(Owner) {
  std::promise<StatementResult> Promise;
  Promise.set_value(std::move(Done));
  Result = Promise.get_future();
}

Operation::~Operation() {
  cancel();
  Result.wait();
}

void Operation::setRunning(bool Now) {
  std::lock_guard Lock(Mutex);
  Running = Now;
  Owner.Remote.session().progress().Cancelled = Now && Cancelled;
}

StatementResult Operation::run(SourceText Statement, const Overlay &Settings) {
  std::lock_guard Turn(Owner.Turn);
  Session &S = Owner.Remote.session();
  std::optional<hivec::Settings> Saved;
  if (!Settings.empty())
    Saved = S.settings();
  llvm::scope_exit Restore([&] {
    setRunning(false);
    if (Saved)
      S.settings() = *Saved;
  });
  for (const auto &[Name, Value] : Settings)
    assignSetting(S, Name, Value);
  setRunning(true);
  return Owner.Remote.run(std::move(Statement));
}

const StatementResult *Operation::wait(std::chrono::milliseconds Patience) {
  if (Result.wait_for(Patience) == std::future_status::ready)
    return &Result.get();
  if (Deadline && std::chrono::steady_clock::now() > *Deadline)
    cancel();
  return nullptr;
}

void Operation::cancel() {
  std::lock_guard Lock(Mutex);
  Cancelled = true;
  if (Running)
    Owner.Remote.session().progress().Cancelled = true;
}

} // namespace hivec
