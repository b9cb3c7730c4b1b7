// What the server's three front ends share: its limits, its users, and their sessions.
#pragma once

#include "Driver/Session.h"
#include "Metastore/Model.h"
#include "Project/Project.h"
#include "Server/Network/Passwords.h"
#include "Server/Network/Tls.h"
#include "Server/ResultRows.h"

#include <chrono>

namespace hivec {

class StatementLog;

/// How often whoever waits for a statement looks whether it is still wanted.
constexpr std::chrono::milliseconds PollInterval{50};

struct ServerLimits {
  int MessageBytes = 16 << 20;
  size_t AllResultsBytes = size_t(4096) << 20;
  unsigned Sessions = 64;     ///< And as many for the page's tabs.
  unsigned Connections = 128; ///< On each port.
  unsigned OperationsPerSession = 64;
  std::chrono::seconds Idle{3600};
};

struct Service {
  SessionOptions Defaults;     ///< Remote, and sandboxed.
  SessionOptions CheckOptions; ///< As `hivec --check` has them, for the repository's own jobs.
  Project Repository;          ///< What hivec.yaml says. It has no Root without that file.
  std::vector<Script> Init;
  std::optional<Passwords> Users; ///< Without them, a client is whoever it says it is.
  std::optional<TlsIdentity> Tls;
  ServerLimits Limits;
  std::unique_ptr<ResultPool> Results;
  std::atomic<unsigned> OpenSessions = 0;
  std::atomic<bool> Stopping = false;

  SessionOptions optionsFor(StringRef User, RunMode Mode) const;
  bool admits(StringRef User, StringRef Password) const {
    return !Users || Users->accepts(User, Password);
  }
};

/// One of the sessions that the server allows.
class SessionSeat {
public:
  /// Fails when all are taken.
  explicit SessionSeat(Service &Server);
  SessionSeat(const SessionSeat &) = delete;
  SessionSeat &operator=(const SessionSeat &) = delete;
  ~SessionSeat() { --Server.OpenSessions; }

private:
  Service &Server;
};

/// What a statement gave.
struct StatementResult {
  Outcome Ended;
  std::vector<Field> Columns;
  std::unique_ptr<ResultRows> Rows; ///< Null without a result.
  size_t RowsLeftOut = 0;
  std::vector<Diagnostic> Diagnostics;
  std::string Log;
  Conventions Rules = {}; ///< Of the session, by which the rows are shown.

  /// Of a statement that never began, or whose result was lost.
  static StatementResult failed(const Error &Failure);
  static StatementResult cancelled();

  size_t rows() const { return Rows ? Rows->size() : 0; }
  size_t rowsWithin(size_t Begin, size_t Bytes) const {
    return Rows ? Rows->rowsWithin(Begin, Bytes) : 0;
  }
  std::vector<VectorPtr> read(size_t Begin, size_t Count) const {
    return Rows ? Rows->read(Begin, Count) : std::vector<VectorPtr>();
  }
};

/// What decides the catalog that a session sees.
struct SessionStanding {
  std::vector<TablePtr> TemporaryTables; ///< Also those of databases that were dropped.
  std::optional<std::string> Role;
};

/// A logged-in user's session. One thread at a time may run statements; any may cancel.
class RemoteSession {
public:
  /// Runs the server's init scripts.
  RemoteSession(Service &Server, StringRef User, RunMode Mode = RunMode::Run);

  /// Runs on a thread of its own, which has the stack for it. Log hears of it meanwhile.
  StatementResult run(SourceText Statement, const std::shared_ptr<StatementLog> &Log = nullptr);
  /// Runs text that the server made, and throws its error.
  void require(std::string Text);
  /// As SET does, but the value stays text.
  void assign(StringRef Name, StringRef Value);
  void restore(const Settings &Saved);
  /// From now on, the later rows of a result are only counted.
  void keepOnly(size_t Rows) { Out.MostRows = Rows; }
  Session &session() { return TheSession; }

  // As the last statement left them. Any thread may ask, also while one runs.
  const Dialect &dialect() const { return *Version; }
  SessionStanding standing() const;

  /// Held by the operation that runs.
  std::timed_mutex Turn;

protected:
  /// Runs no init scripts.
  RemoteSession(ResultPool &Pool, SessionOptions Options);

private:
  struct Recorder : Client {
    explicit Recorder(ResultPool &Pool) : Pool(Pool) {}
    void begin(ArrayRef<Field> Columns) override;
    void write(const Batch &Rows) override;
    void diagnose(const Diagnostic &Finding) override;
    void print(StringRef Text) override { writeLines(*this, "result", Text); }
    void log(StringRef Text) override;

    ResultPool &Pool;
    size_t MostRows = SIZE_MAX;
    StatementResult Result;
    StatementLog *Live = nullptr;
  };

  void noteStanding();

  Recorder Out;
  Session TheSession;
  std::atomic<const Dialect *> Version = &TheSession.settings().dialect();
  mutable std::mutex StandingMutex;
  SessionStanding Standing;
};

} // namespace hivec
