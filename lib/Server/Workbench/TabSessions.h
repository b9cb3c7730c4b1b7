// The sessions of the web page, one for each tab. They outlive the requests that use them.
#pragma once

#include "Server/Workbench/Tab.h"

#include <condition_variable>
#include <thread>

namespace hivec::workbench {

class TabSessions {
public:
  /// The session that a request names has ended, or is another user's.
  struct Ended {};

  explicit TabSessions(Service &Server);
  ~TabSessions();

  /// Gives the new session's id. When there are too many, the user's least recently used one ends;
  /// if there is none, this fails with LIMIT_EXCEEDED.
  std::string add(std::shared_ptr<Tab> New);
  /// The session does not expire while the pointer is held. Visit names this load of the page.
  std::shared_ptr<Tab> use(StringRef Id, StringRef User, StringRef Visit);
  /// The page has gone. Its session ends soon, unless a reload has taken it over or does so.
  void leave(StringRef Id, StringRef User, StringRef Visit);

private:
  using Clock = std::chrono::steady_clock;

  struct Entry {
    std::shared_ptr<Tab> Session;
    Clock::time_point LastUsed = Clock::now();
    std::string Visit;
    bool WasLeft = false;

    bool isInUse() const { return Session.use_count() > 1; }
  };

  Entry &find(StringRef Id, StringRef User);
  void expireUntilStopped();

  Service &Server;
  std::mutex Mutex;
  std::condition_variable Stopped;
  bool Stopping = false;
  std::map<std::string, Entry, std::less<>> Open;
  std::thread Reaper;
};

} // namespace hivec::workbench
