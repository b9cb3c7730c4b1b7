#include "Driver/Secrets.h"

#include "Basic/Diagnostics.h"
#include "Basic/Settings.h"
#include "Java/Regex.h"
#include "Parse/Splitter.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec {

namespace {

/// In those that mask, the first group is what stays of a match.
struct SecretPatterns {
  static Regex compile(const std::string &Pattern) {
    return Regex(Pattern, {.DotTakesAll = true, .IgnoresCase = true});
  }
  const std::string Name =
      R"((?:passw|pwd|secret|token|credential|(?:access|account|api|encryption).?key)[\w.-]*+)";

  Regex Setting = compile("^[^=]*" + Name + R"(\s*=)");
  Regex Quoted =
      compile("(" + Name + R"x(['"`]?\s*=\s*)(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"))x");
  Regex UrlParameter = compile("(" + Name + R"(=)[^&;'"\s*]+)");
  Regex JdbcOption = compile(R"((;[\w.]*passw\w*=)[^;'"\s]+)");
  Regex UrlLogin = compile(R"((://[^/:@\s]+:)[^@\s'"]+(?=@))");
  Regex KeysOfS3 = compile(R"((s3[an]?://[^/:@\s]+:)[^@\s'"]+(?=@))");
  // Beeline takes the start of a name. In SQL, `! open` is the negation of a column.
  const std::string ConnectName = R"(![ \t]*(?:con(?:n|ne|nec|nect)?|op(?:en?)?(?=\s+\S*jdbc:)))";
  Regex Connect = compile(ConnectName + R"([ \t])");
  Regex Login = compile("(" + ConnectName + R"([ \t]+\S+[ \t]+)\S[^\r\n]*)");
};

SecretPatterns &secretPatterns() {
  static thread_local SecretPatterns Patterns;
  return Patterns;
}

} // namespace

std::string redactSecrets(StringRef Text) {
  SecretPatterns &Secret = secretPatterns();
  if (Text.ltrim().starts_with_insensitive("set ") && Secret.Setting.occursIn(Text))
    return Text.split('=').first.str() + "=***";
  std::string Result = Text.str();
  for (Regex *Pattern :
       {&Secret.Login, &Secret.Quoted, &Secret.JdbcOption, &Secret.UrlParameter, &Secret.UrlLogin})
    Pattern->replace(std::string(Result), "$1***", Result);
  return Result;
}

std::string withoutLogin(StringRef Line) {
  return Line.contains('!') && secretPatterns().Connect.occursIn(Line) ? redactSecrets(Line)
                                                                       : Line.str();
}

std::optional<std::string> withSecretsMasked(const Settings &Conf, StringRef Statement) {
  if (Statement.starts_with('!'))
    return withoutLogin(Statement);
  if (Command C = classifyCommand(Statement);
      C.Kind == CommandKind::Set && C.Arguments.contains('=')) {
    StringRef Name = C.Arguments.split('=').first.trim();
    Name.consume_front("hiveconf:");
    if (Conf.hides(Name))
      return Statement.split('=').first.str() + "=***";
  }
  std::string Masked = Statement.str();
  if (Statement.contains('@') && Statement.contains("://"))
    secretPatterns().KeysOfS3.replace(Statement, "$1***", Masked);
  // A hidden value may have been substituted anywhere.
  for (const auto &[Name, Value] : Conf.values())
    if (!Value.empty() && Statement.contains(Value) && Conf.hides(Name))
      Masked = llvm::join(llvm::split(StringRef(Masked), StringRef(Value)), "***");
  return Masked == Statement ? std::nullopt : std::optional(std::move(Masked));
}

/// A line, with a star for each byte of the passwords in it, so that its columns stay.
static std::string withoutClientPasswords(std::string Line) {
  StringRef Text = Line;
  auto Has = [&](StringRef Word) { return Text.contains_insensitive(Word); };
  auto MaskFrom = [&](size_t At) {
    StringRef Value = Text.substr(At).ltrim(" \t=");
    StringRef Ends = Value.consume_front("'")    ? "'"
                     : Value.consume_front("\"") ? "\""
                                                 : " \t\r;&#?,)'\"";
    Value = Value.take_front(Value.find_first_of(Ends));
    if (!Value.starts_with("$"))
      std::fill_n(Line.begin() + (Value.data() - Text.data()), Value.size(), '*');
  };
  auto MaskAfter = [&](StringRef Key) {
    for (size_t At = 0; (At = Text.find_insensitive(Key, At)) != StringRef::npos;)
      MaskFrom(At += Key.size());
  };
  bool LogsIn = Has("beeline") || Has("jdbc:") || Has(" -n ") || Has(" -u ") ||
                Text.ltrim().starts_with("-p ") || Text.ltrim().starts_with("-n ");
  if (Has("mysql ") || Has("sshpass ") || LogsIn)
    for (size_t At = 0; (At = Text.find("-p", At)) != StringRef::npos; At += 2)
      if (At == 0 || llvm::isSpace(Text[At - 1]))
        MaskFrom(At + 2);
  // In SQL, what is assigned or compared without quotes is a name.
  bool Assigns =
      LogsIn || Has("--hive") || Has(" -d ") || Text.ltrim().starts_with_insensitive("set ");
  for (StringRef Word : {"passw", "pwd", "secret", "access.key", "accesskey", "session.token"})
    for (size_t At = 0; (At = Text.find_insensitive(Word, At)) != StringRef::npos; ++At) {
      StringRef Rest = Text.substr(At).drop_while(
          [](char C) { return llvm::isAlnum(C) || C == '_' || C == '.'; });
      (void)(Rest.consume_front("'") || Rest.consume_front("\""));
      if (Rest = Rest.ltrim();
          Rest.consume_front("=") && !(Rest = Rest.ltrim()).empty() &&
          (Assigns || llvm::isUpper(Text[At]) || Rest[0] == '\'' || Rest[0] == '"'))
        MaskFrom(Rest.data() - Text.data());
    }
  for (size_t At = 0; (At = Text.find("://", At)) != StringRef::npos; At += 3) {
    auto [Login, Host] = Text.substr(At + 3).take_until(llvm::isSpace).split('@');
    if (StringRef Secret = Login.split(':').second;
        !Host.empty() && !Secret.empty() && !Login.split(':').first.contains('/') &&
        !llvm::all_of(Secret.split('/').first, llvm::isDigit))
      std::fill_n(Line.begin() + (Secret.data() - Text.data()), Secret.size(), '*');
  }
  MaskAfter("--password ");
  MaskAfter("--password=");
  return Line;
}

Diagnostic withoutLogin(Diagnostic Found) {
  if (!Found.File || !Found.Range.isValid())
    return Found;
  StringRef Text = Found.File->text();
  size_t Begin = Text.take_front(Found.Range.Begin).rfind('\n') + 1;
  StringRef Line = Text.slice(Begin, Text.find('\n', Begin));
  std::string Shown = withoutLogin(withoutClientPasswords(Line.str()));
  if (Shown == Line)
    return Found;
  Found.File = std::make_shared<SourceFile>(
      Found.File->name().str(),
      fmt::format("{}{}{}", Text.take_front(Begin), Shown, Text.substr(Begin + Line.size())));
  Found.UnmaskedRange = Found.UnmaskedRange.value_or(Found.Range);
  auto End = uint32_t(Begin + Shown.size());
  Found.Range = {std::min(Found.Range.Begin, End), std::min(Found.Range.End, End)};
  return Found;
}

} // namespace hivec
