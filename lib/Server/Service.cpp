#include "Server/Service.h"

#include "Basic/Limits.h"
#include "Parse/Splitter.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/thread.h>

#include <fnmatch.h>

namespace hivec {

static SessionOptions optionsFor(const Service &Server, StringRef User, RunMode Mode) {
  SessionOptions Options = Server.Defaults;
  Options.Mode = Mode;
  Options.Conf.set("user.name", User.empty() ? "anonymous" : User);
  return Options;
}

RemoteSession::Seat::Seat(Service &Server) : Server(Server) {
  if (++Server.OpenSessions <= Server.Limits.Sessions)
    return;
  --Server.OpenSessions;
  fail(ErrorMsg::LIMIT_EXCEEDED, "the server has its limit of {} sessions open",
       Server.Limits.Sessions);
}

void RemoteSession::BoundedRecorder::write(const Batch &Rows) {
  RecordingClient::write(Rows);
  size_t Bytes = 0;
  for (const VectorPtr &V : Values)
    Bytes += V->bytes();
  if (Bytes > Limit)
    fail(ErrorMsg::LIMIT_EXCEEDED,
         "the result is larger than {} MB; add a LIMIT, or write it to a table", Limit >> 20);
}

RemoteSession::RemoteSession(Service &Server, StringRef User, RunMode Mode)
    : Taken(Server), S(optionsFor(Server, User, Mode), Recorder) {
  Recorder.Limit = Server.Limits.ResultBytes;
  for (const Script &File : Server.Init)
    for (StatementSplitter Splitter(File); auto Statement = Splitter.next();)
      if (std::optional<Diagnostic> Failure = run(std::move(*Statement)).Ended.Failure)
        fail(Failure->Code, "{}: {}", File->name(), Failure->Message);
}

StatementResult RemoteSession::run(SourceText Statement) {
  Outcome Ended;
  llvm::thread(std::optional(ThreadStackSize), [&] { Ended = S.run(std::move(Statement)); }).join();
  StatementResult Result{std::move(Ended), std::exchange(Recorder.Columns, {}),
                         std::exchange(Recorder.Values, {}),
                         std::exchange(Recorder.Diagnostics, {}), std::exchange(Recorder.Log, {})};
  if (Result.Ended.Failure)
    Result.Values.clear();
  return Result;
}

void RemoteSession::require(std::string Text) {
  if (auto Failure = run(SourceText::whole("<session>", std::move(Text))).Ended.Failure)
    throw Error(Failure->Code, {}, Failure->Message);
}

static bool matchesGlob(StringRef Name, const std::string &Glob) {
  return fnmatch(Glob.c_str(), Name.str().c_str(), FNM_CASEFOLD) == 0;
}

bool matchesJdbcPattern(StringRef Name, StringRef Pattern) {
  std::string Glob;
  for (size_t I = 0; I < Pattern.size(); ++I)
    if (Pattern[I] == '%' || Pattern[I] == '*')
      Glob += '*';
    else if (Pattern[I] == '_')
      Glob += '?';
    else
      Glob += {'\\', Pattern[I] == '\\' && I + 1 < Pattern.size() ? Pattern[++I] : Pattern[I]};
  return Pattern.empty() || matchesGlob(Name, Glob);
}

bool matchesMetastorePattern(StringRef Name, StringRef Pattern) {
  return Pattern.empty() || llvm::any_of(llvm::split(Pattern, '|'), [&](StringRef Choice) {
           std::string Glob;
           for (Choice = Choice.trim(); !Choice.empty();)
             if (Choice.consume_front(".*") || Choice.consume_front("*"))
               Glob += '*';
             else if (Choice.consume_front("."))
               Glob += '?';
             else
               Glob += {'\\', std::exchange(Choice, Choice.drop_front()).front()};
           return matchesGlob(Name, Glob);
         });
}

} // namespace hivec
