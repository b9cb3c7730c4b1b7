#include "Driver/History.h"

#include "Basic/Json.h"
#include "Driver/Session.h"
#include "Java/Regex.h"
#include "Metastore/Model.h"

#include <llvm/Support/FileSystem.h>

namespace hivec {

namespace {

/// In those that mask, the first group is what stays of a match.
struct SecretPatterns {
  static Regex compile(const std::string &Pattern) {
    return Regex(Pattern, {.DotTakesAll = true, .IgnoresCase = true});
  }
  const std::string Name =
      R"((?:passw|pwd|secret|token|credential|access.?key|account.?key|api.?key)[\w.-]*+)";

  Regex Setting = compile("^[^=]*" + Name + R"(\s*=)");
  Regex Quoted =
      compile("(" + Name + R"x(['"`]?\s*=\s*)(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"))x");
  Regex UrlParameter = compile("(" + Name + R"(=)[^&;'"\s*]+)");
  Regex UrlLogin = compile(R"((://[^/:@\s]+:)[^@\s'"]+(?=@))");
};

} // namespace

std::string redactSecrets(StringRef Text) {
  static thread_local SecretPatterns Secret;
  if (Text.ltrim().starts_with_insensitive("set ") && Secret.Setting.occursIn(Text))
    return Text.split('=').first.str() + "=***";
  std::string Result = Text.str();
  for (Regex *Pattern : {&Secret.Quoted, &Secret.UrlParameter, &Secret.UrlLogin})
    Pattern->replace(std::string(Result), "$1***", Result);
  return Result;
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
      if (!Value.empty() && StringRef(redactSecrets("set " + Name + "=")).ends_with("***"))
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

  // One unbuffered append keeps lines whole when several processes share the file.
  std::error_code Problem;
  llvm::raw_fd_ostream File(Path, Problem, llvm::sys::fs::OF_Append);
  if (!Problem) {
    File.SetUnbuffered();
    File << toJsonText(std::move(Record)) + "\n";
    Problem = File.error();
    File.clear_error();
  }
  if (Problem)
    fail(ErrorMsg::FILE_ERROR, "cannot write the history to '{}': {}", Path, Problem.message());
}

} // namespace hivec
