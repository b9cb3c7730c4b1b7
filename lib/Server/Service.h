// What the server's three front ends share: its limits, its users, and their sessions.
#pragma once

#include "Driver/Session.h"
#include "Server/Passwords.h"

#include <chrono>

namespace hivec {

struct ServerLimits {
  int MessageBytes = 16 << 20;
  size_t ResultBytes = size_t(256) << 20; ///< Results are held in memory until they are fetched.
  unsigned Sessions = 64;
  unsigned Connections = 128; ///< On each Thrift port.
  unsigned OperationsPerSession = 64;
  std::chrono::seconds Idle{3600};
};

struct Service {
  SessionOptions Defaults; ///< Remote, and sandboxed.
  std::vector<Script> Init;
  std::optional<Passwords> Users; ///< Without them, a client is whoever it says it is.
  ServerLimits Limits;
  std::atomic<unsigned> OpenSessions = 0;

  bool admits(StringRef User, StringRef Password) const {
    return !Users || Users->accepts(User, Password);
  }
};

/// What a statement gave.
struct StatementResult {
  Outcome Ended;
  std::vector<Field> Columns;
  std::vector<VectorPtr> Values; ///< One for each column.
  std::vector<Diagnostic> Diagnostics;
  std::string Log;

  size_t rows() const { return Values.empty() ? 0 : Values[0]->size(); }
};

/// A logged-in user's session. One thread at a time may run statements; any may cancel.
class RemoteSession {
public:
  /// Fails when the server has all the sessions that it allows.
  RemoteSession(Service &Server, StringRef User, RunMode Mode = RunMode::Run);

  /// Runs on a thread of its own, which has the stack for it.
  StatementResult run(SourceText Statement);
  /// Runs text that the server made, and throws its error.
  void require(std::string Text);
  Session &session() { return S; }

private:
  struct Seat {
    explicit Seat(Service &Server);
    ~Seat() { --Server.OpenSessions; }
    Service &Server;
  };
  struct BoundedRecorder : RecordingClient {
    void write(const Batch &Rows) override;
    size_t Limit = 0;
  };

  Seat Taken;
  BoundedRecorder Recorder;
  Session S;
};

/// Whether Name matches a pattern, in any case: JDBC's, with % and _, or the metastore's, with *
/// and |.
bool matchesJdbcPattern(StringRef Name, StringRef Pattern);
bool matchesMetastorePattern(StringRef Name, StringRef Pattern);

} // namespace hivec
