#include "Driver/History.h"

#include "Basic/Json.h"
#include "Driver/Secrets.h"
#include "Driver/Session.h"
#include "Metastore/Model.h"

#include <llvm/Support/FileSystem.h>

namespace hivec {

std::error_code appendToFile(StringRef Path, StringRef Text) {
  std::error_code Problem;
  llvm::raw_fd_ostream File(Path, Problem, llvm::sys::fs::OF_Append);
  if (Problem)
    return Problem;
  File.SetUnbuffered();
  File << Text;
  Problem = File.error();
  File.clear_error();
  return Problem;
}

void recordHistory(Session &TheSession, StringRef Statement, const Outcome &Result) {
  StringRef Path = TheSession.settings().get(setting::HivecHistoryFile);
  if (Path.empty())
    return;
  if (!TheSession.settings().get(setting::ExecQueryRedactorHooks).empty())
    notImplemented(fmt::format("writing {} through {}", setting::HivecHistoryFile,
                               setting::ExecQueryRedactorHooks));
  if (Path != TheSession.options().Conf.get(setting::HivecHistoryFile))
    TheSession.options().Places.resolveLocal(Path, Mounts::Write);

  // A secret that was SET may have been substituted anywhere.
  std::string Text = Statement.str();
  for (const auto *Values :
       {&TheSession.settings().values(), &std::as_const(TheSession.variables().Hivevars)})
    for (const auto &[Name, Value] : *Values)
      if (!Value.empty() && (TheSession.settings().hides(Name) ||
                             StringRef(redactSecrets("set " + Name + "=")).ends_with("***")))
        for (size_t At = 0; (At = Text.find(Value, At)) != std::string::npos; At += 3)
          Text.replace(At, Value.size(), "***");

  llvm::json::Object Record{{"time", currentSeconds()},
                            {"user", jsonText(TheSession.user())},
                            {"statement", jsonText(redactSecrets(Text))},
                            {"seconds", Result.Seconds}};
  if (Result.IsSql)
    Record["queryId"] = jsonText(TheSession.settings().get(setting::QueryId));
  if (Result.Failure)
    Record["error"] = int(Result.Failure->Code); // Its message may quote a secret.

  if (std::error_code Problem = appendToFile(Path, toJsonText(std::move(Record)) + "\n"))
    fail(ErrorMsg::FILE_ERROR, "cannot write the history to '{}': {}", Path, Problem.message());
}

} // namespace hivec
