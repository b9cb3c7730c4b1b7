// The sessions and operations that clients of the HiveServer2 protocol have open, by their handles.
// Over HTTP the calls of one session may come on several connections at once, so all here is
// thread-safe, and a call shares in owning what it works on.
#pragma once

#include "Server/RunningStatement.h"

#include <condition_variable>
#include <thread>

namespace hivec {

/// A handle. An operation's has the secret of its session.
struct QueryHandle {
  std::string Guid, Secret;
};

/// A statement, or a call that lists metadata, with how far its client has fetched.
struct QueryOperation {
  template <typename... Ts>
  explicit QueryOperation(Ts &&...Arguments) : Running(std::forward<Ts>(Arguments)...) {}

  RunningStatement Running;
  std::mutex Fetching; ///< Guards the two positions.
  size_t NextRow = 0, NextLogLine = 0;
  std::atomic<bool> ShowedProgress = false;
};

class QuerySession {
public:
  /// Protocol is the version that was agreed on, as the wire numbers it.
  QuerySession(Service &Server, std::string User, int Protocol);
  ~QuerySession() { close(); }

  /// Fails when the session has as many operations as it may.
  void checkRoom() const;
  QueryHandle add(std::shared_ptr<QueryOperation> New);
  /// Null when there is none. It must not outlive the session.
  std::shared_ptr<QueryOperation> find(StringRef Guid) const;
  void remove(StringRef Guid);
  bool isRunning() const;
  /// Cancels all operations at once, since a queued one would begin when the one before it had
  /// ended. So it does any that is added later.
  void close();

  std::string application() const;
  void setApplication(std::string Name);

  const std::string User;
  const int Protocol;
  const QueryHandle Handle{randomBytes(16), randomBytes(16)};
  const SessionSeat Seat;
  RemoteSession Remote;

private:
  const unsigned MostOperations;
  mutable std::mutex Mutex;
  bool IsClosed = false;
  std::string Application;
  /// After Remote, so that they end before it.
  std::map<std::string, std::shared_ptr<QueryOperation>, std::less<>> Operations;
};

/// The sessions of one binary connection, or of a whole HTTP port.
class QuerySessions {
public:
  enum class Lifetime : uint8_t {
    OfConnection,
    UntilIdle, ///< A session ends when no call has named it for the server's idle time.
  };

  QuerySessions(Service &Server, Lifetime Lasts);
  ~QuerySessions() { closeAll(); }

  /// Login is who the transport says that the client is. Only that user finds the session again.
  void add(std::shared_ptr<QuerySession> New, std::string Login);
  /// Null when there is none.
  std::shared_ptr<QuerySession> find(StringRef Secret, StringRef Login);
  void remove(QuerySession &Ended);
  /// On a full server, ends the session that this user seems to have forgotten, if there is one.
  void makeRoomFor(StringRef Login);
  void closeAll();

  const Lifetime Lasts;

private:
  using Clock = std::chrono::steady_clock;
  struct Entry {
    std::shared_ptr<QuerySession> Session;
    std::string Login;
    Clock::time_point LastUsed = Clock::now();

    bool isInCall() const { return Session.use_count() > 1; }
  };

  void expireUntil(const std::stop_token &Stop);

  Service &Server;
  std::mutex Mutex;
  std::map<std::string, Entry, std::less<>> Open; ///< By secret.
  std::jthread Reaper;
};

} // namespace hivec
