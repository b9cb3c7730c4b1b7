#include "Driver/History.h"

#include "Basic/Json.h"
#include "Driver/Session.h"
#include "Metastore/Model.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Regex.h>

namespace hivec {

/// Replaces each match of Pattern's second group.
static std::string mask(StringRef Text, const std::string &Pattern) {
  llvm::Regex Matcher(Pattern, llvm::Regex::IgnoreCase);
  std::string Result;
  for (SmallVector<StringRef, 6> Groups; Matcher.match(Text, &Groups);) {
    Result.append(Text.begin(), Groups[2].begin());
    Result += "***";
    Text = Text.drop_front(Groups[2].end() - Text.begin());
  }
  return Result + Text.str();
}

std::string redactSecrets(StringRef Text) {
  const std::string Name = "(passw|pwd|secret|token|credential|access.?key|account.?key|api.?key)"
                           "[[:alnum:]._-]*";
  const std::string Equals = "[[:space:]]*=[[:space:]]*";
  if (Text.ltrim().starts_with_insensitive("set ") &&
      llvm::Regex("^[^=]*" + Name + Equals, llvm::Regex::IgnoreCase).match(Text))
    return Text.split('=').first.str() + "=***";
  std::string Result =
      mask(Text, Name + "['\"`]?" + Equals + R"(('([^'\\]|\\.)*'|"([^"\\]|\\.)*"))");
  Result = mask(Result, Name + "=([^&;'\"[:space:]*]+)");
  return mask(Result, "(://[^/:@[:space:]]+):([^@[:space:]'\"]+)@");
}

void recordHistory(Session &S, StringRef Statement, const Outcome &Result) {
  StringRef Path = S.settings().get(setting::HivecHistoryFile);
  if (Path.empty())
    return;
  if (Path != S.options().Conf.get(setting::HivecHistoryFile))
    S.options().Places.resolveLocal(Path, Mounts::Write);

  // A secret that was SET may have been substituted anywhere.
  std::string Text = Statement.str();
  for (const auto *Values : {&S.settings().values(), &std::as_const(S.variables().Hivevars)})
    for (const auto &[Name, Value] : *Values)
      if (!Value.empty() && StringRef(redactSecrets("set " + Name + "=")).ends_with("***"))
        for (size_t At = 0; (At = Text.find(Value, At)) != std::string::npos; At += 3)
          Text.replace(At, Value.size(), "***");

  llvm::json::Object Record{{"time", currentSeconds()},
                            {"user", jsonText(S.user())},
                            {"statement", jsonText(redactSecrets(Text))},
                            {"seconds", Result.Seconds}};
  if (Result.IsSql)
    Record["queryId"] = jsonText(S.settings().get(setting::QueryId));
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
