#include "Server/Service.h"

#include "Basic/Limits.h"
#include "Driver/Commands.h"
#include "Parse/Splitter.h"
#include "Server/StatementLog.h"
#include "Warehouse/HomeCatalog.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/thread.h>

namespace hivec {

SessionOptions Service::optionsFor(StringRef User, RunMode Mode) const {
  SessionOptions Options = Defaults;
  Options.Mode = Mode;
  Options.Conf.set(setting::UserName, User.empty() ? "anonymous" : User);
  return Options;
}

SessionSeat::SessionSeat(Service &Server) : Server(Server) {
  if (++Server.OpenSessions <= Server.Limits.Sessions)
    return;
  --Server.OpenSessions;
  fail(ErrorMsg::LIMIT_EXCEEDED, "the server has its limit of {} sessions open",
       Server.Limits.Sessions);
}

StatementResult StatementResult::failed(const Error &Failure) {
  StatementResult Result;
  DiagnosticEngine Diags([&](const Diagnostic &Finding) { Result.Diagnostics.push_back(Finding); });
  Diags.report(Failure);
  Result.Ended.Failure = Diags.firstError();
  Result.Ended.Reached = Outcome::Execution;
  return Result;
}

StatementResult StatementResult::cancelled() {
  return failed(Error(ErrorMsg::CANCELLED, {}, "the statement was cancelled"));
}

void RemoteSession::Recorder::begin(ArrayRef<Field> Columns) {
  Result.Columns = Columns.vec();
  Result.Rows = std::make_unique<ResultRows>(Pool, Columns);
  Result.RowsLeftOut = 0;
}

void RemoteSession::Recorder::write(const Batch &Rows) {
  size_t Kept = std::min(Rows.Rows, MostRows - Result.rows());
  if (Kept)
    Result.Rows->append(Rows, Kept);
  Result.RowsLeftOut += Rows.Rows - Kept;
}

void RemoteSession::Recorder::diagnose(const Diagnostic &Finding) {
  Result.Diagnostics.push_back(Finding);
  if (Live)
    Live->add(Finding);
}

void RemoteSession::Recorder::log(StringRef Text) {
  Result.Log += Text;
  if (Live)
    Live->add(Text);
}

RemoteSession::RemoteSession(ResultPool &Pool, SessionOptions Options)
    : Out(Pool), TheSession(std::move(Options), Out) {}

RemoteSession::RemoteSession(Service &Server, StringRef User, RunMode Mode)
    : RemoteSession(*Server.Results, Server.optionsFor(User, Mode)) {
  for (const Script &File : Server.Init)
    for (StatementSplitter Splitter(File); auto Statement = Splitter.next();)
      if (std::optional<Diagnostic> Failure = run(std::move(*Statement)).Ended.Failure)
        fail(Failure->Code, "{}: {}", File->name(), Failure->Message);
}

StatementResult RemoteSession::run(SourceText Statement, const std::shared_ptr<StatementLog> &Log) {
  if (Log) {
    Log->begin(TheSession.settings());
    TheSession.addHook(Log);
  }
  Out.Live = Log.get();
  Outcome Ended;
  llvm::thread(std::optional(ThreadStackSize), [&] {
    Ended = TheSession.run(std::move(Statement));
  }).join();
  Out.Live = nullptr;
  if (Log) {
    TheSession.removeHook(Log);
    Log->end(Ended);
  }
  StatementResult Result = std::exchange(Out.Result, {});
  Result.Ended = std::move(Ended);
  Result.Rules = TheSession.settings();
  Version = &TheSession.settings().dialect();
  if (Result.Ended.Failure)
    Result.Rows.reset();
  if (Result.Rows)
    Result.Rows->finish();
  // A statement that gives rows changes no definition, but a sourced script may do both.
  if (!Result.Rows || !Result.Ended.IsSql)
    noteStanding();
  return Result;
}

void RemoteSession::noteStanding() {
  SessionStanding Now{.Role = TheSession.state().Role};
  try {
    if (TheSession.metastore().hasTemporaryDirectory())
      Now.TemporaryTables =
          Transaction(TheSession.metastore(), Transaction::DryRun).homeCatalog().temporaryTables();
  } catch (const Error &) { // A late cancellation must not fail a statement that has committed.
    Now.TemporaryTables = standing().TemporaryTables;
  }
  std::lock_guard Lock(StandingMutex);
  Standing = std::move(Now);
}

SessionStanding RemoteSession::standing() const {
  std::lock_guard Lock(StandingMutex);
  return Standing;
}

void RemoteSession::require(std::string Text) {
  if (auto Failure = run(SourceText::whole("<session>", std::move(Text))).Ended.Failure)
    throw Error(Failure->Code, {}, Failure->Message);
}

void RemoteSession::assign(StringRef Name, StringRef Value) {
  assignSetting(TheSession, Name, Value);
  Version = &TheSession.settings().dialect();
}

void RemoteSession::restore(const Settings &Saved) {
  TheSession.settings() = Saved;
  Version = &Saved.dialect();
}

} // namespace hivec
