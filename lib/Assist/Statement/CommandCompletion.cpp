#include "Assist/Statement/CommandCompletion.h"

#include "Assist/Statement/Descriptions.h"
#include "Assist/Statement/Inspection.h"
#include "Basic/SettingTable.h"
#include "Driver/Session.h"
#include "Parse/Splitter.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::assist {

static void offerSettings(const Settings &Conf, Completions &Result) {
  auto Offer = [&](StringRef Name) {
    Result.Items.push_back(
        {SymbolKind::Setting, Name.str(), shownValue(Conf, Name, Conf.find(Name).value_or(""))});
  };
  for (const std::string &Name : llvm::make_first_range(Conf.values()))
    Offer(Name);
  for (const SettingInfo &Info : knownSettings())
    if (!Conf.values().contains(Info.Name))
      Offer(Info.Name);
}

/// Name is what is typed of one, as in ${Name}.
static Completions completeVariable(Session &TheSession, StringRef Name) {
  const Variables &Vars = TheSession.variables();
  const Settings &Conf = TheSession.settings();
  StringRef Space = Name.take_front(Name.find(':') + 1);
  Completions Result{Name.drop_front(Space.size()).str()};
  auto OfferAll = [&](const auto &Values) {
    for (const auto &[Key, Value] : Values)
      Result.Items.push_back({SymbolKind::Variable, Key, shownValue(Conf, Key, Value)});
  };
  if (Space == "hiveconf:") {
    offerSettings(Conf, Result);
  } else if (Space == "system:" || Space == "env:") {
    OfferAll(Space == "env:" ? Vars.Environment : Vars.System);
  } else {
    OfferAll(Vars.Hivevars);
    for (const std::string &Key : Vars.Unknown)
      Result.Items.push_back({SymbolKind::Variable, Key, "given at run time"});
  }
  if (Space.empty())
    for (StringRef Each : {"hivevar:", "hiveconf:", "env:", "system:"})
      Result.Items.push_back({SymbolKind::Keyword, Each.str()});
  return Result;
}

static Completions completeValue(StringRef Name, StringRef Typed) {
  Completions Result{Typed.str()};
  Name.consume_front("hiveconf:");
  const SettingInfo *Info = findSetting(Name);
  if (Info && Info->Type.Kind == SettingKind::Bool)
    Result.Items = {{SymbolKind::Keyword, "true"}, {SymbolKind::Keyword, "false"}};
  else if (Info && Info->Type.Kind == SettingKind::Choice)
    for (StringRef Choice : Info->Type.choices())
      Result.Items.push_back({SymbolKind::Keyword, Choice.lower()});
  return Result;
}

std::optional<Completions> completeOutsideSql(Session &TheSession, StringRef Before) {
  if (size_t Opened = Before.rfind("${");
      Opened != StringRef::npos && Before.find_first_of("} \t\n", Opened) == StringRef::npos)
    return completeVariable(TheSession, Before.substr(Opened + 2));
  std::string Marked = (Before + CursorWord).str();
  Command Typed = classifyCommand(Marked);
  if (Typed.Kind == CommandKind::Sql)
    return std::nullopt;
  Completions Result;
  StringRef Arguments = Typed.Arguments.drop_back(CursorWord.size());
  if (Typed.Kind == CommandKind::Set && Arguments.contains('=')) {
    auto [Name, Value] = Arguments.split('=');
    return completeValue(Name.trim(), Value.ltrim());
  }
  Result.Typed = Arguments.substr(Arguments.find_last_of(" \t\n") + 1);
  if (Typed.Kind == CommandKind::Set && Arguments.contains(':'))
    return completeVariable(TheSession, Result.Typed);
  if (Typed.Kind == CommandKind::Set)
    Result.Items.push_back({SymbolKind::Keyword, "hivevar:"});
  if (Typed.Kind == CommandKind::Set || Typed.Kind == CommandKind::Reset)
    offerSettings(TheSession.settings(), Result);
  return Result;
}

} // namespace hivec::assist
