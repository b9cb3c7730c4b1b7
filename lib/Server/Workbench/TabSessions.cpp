#include "Server/Workbench/TabSessions.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::workbench {

using namespace std::chrono_literals;

constexpr std::chrono::seconds TimeToReload = 30s;

TabSessions::TabSessions(Service &Server)
    : Server(Server), Reaper([this] { expireUntilStopped(); }) {}

TabSessions::~TabSessions() {
  {
    std::lock_guard Lock(Mutex);
    Stopping = true;
  }
  Stopped.notify_all();
  Reaper.join();
}

std::string TabSessions::add(std::shared_ptr<Tab> New) {
  std::shared_ptr<Tab> Replaced; // Ending a session may wait for locks, so Mutex is free by then.
  std::lock_guard Lock(Mutex);
  if (Open.size() >= Server.Limits.Sessions) {
    auto Rank = [](const Entry &Each) { return std::pair(!Each.WasLeft, Each.LastUsed); };
    auto Oldest = Open.end();
    for (auto It = Open.begin(); It != Open.end(); ++It)
      if (It->second.Session->User == New->User && !It->second.isInUse() &&
          (Oldest == Open.end() || Rank(It->second) < Rank(Oldest->second)))
        Oldest = It;
    if (Oldest == Open.end())
      fail(ErrorMsg::LIMIT_EXCEEDED, "the page has its limit of {} sessions open",
           Server.Limits.Sessions);
    Replaced = std::move(Open.extract(Oldest).mapped().Session);
  }
  std::string Id = llvm::toHex(randomBytes(16));
  Open[Id].Session = std::move(New);
  return Id;
}

TabSessions::Entry &TabSessions::find(StringRef Id, StringRef User) {
  auto Found = Open.find(Id);
  if (Found == Open.end() || Found->second.Session->User != User)
    throw Ended();
  return Found->second;
}

std::shared_ptr<Tab> TabSessions::use(StringRef Id, StringRef User, StringRef Visit) {
  std::lock_guard Lock(Mutex);
  Entry &Found = find(Id, User);
  Found.LastUsed = Clock::now();
  Found.Visit = Visit;
  Found.WasLeft = false;
  return Found.Session;
}

void TabSessions::leave(StringRef Id, StringRef User, StringRef Visit) {
  std::lock_guard Lock(Mutex);
  if (Entry &Found = find(Id, User); Found.Visit == Visit) {
    Found.LastUsed = Clock::now();
    Found.WasLeft = true;
  }
}

void TabSessions::expireUntilStopped() {
  std::unique_lock Lock(Mutex);
  while (!Stopped.wait_for(Lock, 250ms, [&] { return Stopping; })) {
    std::vector<std::shared_ptr<Tab>> Expired;
    for (auto It = Open.begin(); It != Open.end();) {
      Entry &Each = It->second;
      if (Each.isInUse())
        Each.LastUsed = Clock::now();
      auto Allowed = Each.WasLeft ? std::min(TimeToReload, Server.Limits.Idle) : Server.Limits.Idle;
      if (Clock::now() - Each.LastUsed > Allowed)
        Expired.push_back(std::move(Open.extract(It++).mapped().Session));
      else
        ++It;
    }
    Lock.unlock();
    Expired.clear();
    Lock.lock();
  }
}

} // namespace hivec::workbench
