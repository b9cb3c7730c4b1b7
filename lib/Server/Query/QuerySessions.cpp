#include "Server/Query/QuerySessions.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

// Ending a session or an operation waits for its statement, so below, what ends is declared before
// the lock, and outlives it.

QuerySession::QuerySession(Service &Server, std::string Name, int Protocol)
    : User(Name.empty() ? "anonymous" : std::move(Name)), Protocol(Protocol), Seat(Server),
      Remote(Server, User), MostOperations(Server.Limits.OperationsPerSession) {}

void QuerySession::checkRoom() const {
  std::lock_guard Lock(Mutex);
  if (Operations.size() >= MostOperations)
    fail(ErrorMsg::LIMIT_EXCEEDED, "the session has {} operations open; close some",
         Operations.size());
}

QueryHandle QuerySession::add(std::shared_ptr<QueryOperation> New) {
  QueryHandle Added{randomBytes(16), Handle.Secret};
  std::lock_guard Lock(Mutex);
  if (IsClosed)
    New->Running.cancel();
  Operations[Added.Guid] = std::move(New);
  return Added;
}

std::shared_ptr<QueryOperation> QuerySession::find(StringRef Guid) const {
  std::lock_guard Lock(Mutex);
  auto Found = Operations.find(Guid);
  return Found == Operations.end() ? nullptr : Found->second;
}

void QuerySession::remove(StringRef Guid) {
  std::shared_ptr<QueryOperation> Ending;
  std::lock_guard Lock(Mutex);
  if (auto Found = Operations.find(Guid); Found != Operations.end()) {
    Ending = std::move(Operations.extract(Found).mapped());
    Ending->Running.cancel();
  }
}

bool QuerySession::isRunning() const {
  std::lock_guard Lock(Mutex);
  return llvm::any_of(Operations,
                      [](const auto &Each) { return !Each.second->Running.progress().Ended; });
}

void QuerySession::close() {
  std::lock_guard Lock(Mutex);
  IsClosed = true;
  // Those that wait go first, or one of them could begin and commit in between.
  for (bool HasBegun : {false, true})
    for (const auto &[Guid, Operation] : Operations)
      if (HasBegun || Operation->Running.progress().IsQueued)
        Operation->Running.cancel();
}

std::string QuerySession::application() const {
  std::lock_guard Lock(Mutex);
  return Application;
}

void QuerySession::setApplication(std::string Name) {
  std::lock_guard Lock(Mutex);
  Application = std::move(Name);
}

QuerySessions::QuerySessions(Service &Server, Lifetime Lasts) : Lasts(Lasts), Server(Server) {
  if (Lasts == Lifetime::UntilIdle)
    Reaper = std::jthread([this](const std::stop_token &Stop) { expireUntil(Stop); });
}

void QuerySessions::add(std::shared_ptr<QuerySession> New, std::string Login) {
  std::string Secret = New->Handle.Secret;
  std::lock_guard Lock(Mutex);
  Open[Secret] = {std::move(New), std::move(Login)};
}

std::shared_ptr<QuerySession> QuerySessions::find(StringRef Secret, StringRef Login) {
  std::lock_guard Lock(Mutex);
  auto Found = Open.find(Secret);
  if (Found == Open.end() || Found->second.Login != Login)
    return nullptr;
  Found->second.LastUsed = Clock::now();
  return Found->second.Session;
}

void QuerySessions::remove(QuerySession &Ended) {
  Ended.close();
  std::lock_guard Lock(Mutex);
  Open.erase(Ended.Handle.Secret); // The caller still has it.
}

/// A script that ends without closing its session leaves no trace of that over HTTP. A few dozen
/// runs of it would otherwise lock its user out for the whole idle time.
void QuerySessions::makeRoomFor(StringRef Login) {
  if (Lasts == Lifetime::OfConnection || Server.OpenSessions < Server.Limits.Sessions)
    return;
  std::shared_ptr<QuerySession> Ending;
  std::lock_guard Lock(Mutex);
  Clock::time_point Before = Clock::now() - Clock::duration(Server.Limits.Idle) / 60;
  auto Oldest = Open.end();
  for (auto It = Open.begin(); It != Open.end(); ++It)
    if (const Entry &Each = It->second; Each.Login == Login && Each.LastUsed < Before &&
                                        !Each.isInCall() && !Each.Session->isRunning()) {
      Oldest = It;
      Before = Each.LastUsed;
    }
  if (Oldest != Open.end())
    Ending = std::move(Open.extract(Oldest).mapped().Session);
}

void QuerySessions::closeAll() {
  std::lock_guard Lock(Mutex);
  for (const auto &[Secret, Each] : Open)
    Each.Session->close();
}

void QuerySessions::expireUntil(const std::stop_token &Stop) {
  std::condition_variable_any Timer;
  while (!Stop.stop_requested()) {
    std::vector<std::shared_ptr<QuerySession>> Ending;
    std::unique_lock Lock(Mutex);
    Timer.wait_for(Lock, Stop, std::chrono::milliseconds(250), [] { return false; });
    for (auto It = Open.begin(); It != Open.end();) {
      Entry &Each = It->second;
      if (Each.isInCall())
        Each.LastUsed = Clock::now();
      if (Clock::now() - Each.LastUsed <= Server.Limits.Idle) {
        ++It;
        continue;
      }
      Each.Session->close();
      Ending.push_back(std::move(Open.extract(It++).mapped().Session));
    }
  }
}

} // namespace hivec
