// Makes a job of a command that starts Hive, or says why there is none.
#include "Basic/Lexical.h"
#include "IO/Path.h"
#include "Jobs/JobVariables.h"
#include "Jobs/Shell/Interpreter.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::shell {

Route Interpreter::route() const {
  Route Way{.Entry = Launch.Name,
            .EntryFile = EntryFile,
            .IsGuess = !GuessedFunction.empty() || !TakesDefaults};

  if (!Sites.empty() && !Way.IsGuess)
    Way.Site = Sites.front();
  std::vector<StringRef> All;
  for (const auto &[Arm, Label] : LabelsOfArms)
    if (Now.Assumed.took(Arm.first, Arm.second))
      All.emplace_back(Label);
  llvm::append_range(All, Labels);
  for (StringRef Label : All)
    if (!Label.empty() && Label.size() <= 64 && !llvm::is_contained(Way.Labels, Label) &&
        llvm::all_of(Label, [](char C) { return isWordCharacter(C) || C == '.' || C == '-'; }))
      Way.Labels.push_back(Label.str());
  return Way;
}

bool Interpreter::callClient(Fields Words) {
  const Value &Written = Words[0].Text;
  Value Name = Written.slice(Written.text().rfind('/') + 1);
  std::optional<Client> Program = clientNamed(Name.text());
  if (Name.isUnknown() && (Now.get(Input) || llvm::any_of(Words, [](const Field &Each) {
                             return Each.text().starts_with("-e") || Each.text().starts_with("-f");
                           })))
    Program = clientInVariable(Name.text());
  if (!Program)
    return false;
  start(*Program, Name.text(), Words.drop_front());
  if (Now.get(Output))
    print(unknownResult(Name.text(), Sites.back()));
  return true;
}

void Interpreter::start(Client Program, StringRef Name, Fields Words) {
  ClientFlags Flags = readClientFlags(Program, valuesOf(Words));
  if (!Flags.RunsSql)
    return;
  auto HasScript = [&] {
    return !Flags.Sources.empty() && Flags.Sources.back().Kind != ClientFlags::Source::InitFile;
  };
  if (!HasScript())
    if (const Contents *Piped = pickContents(Input))
      Flags.Sources.push_back({ClientFlags::Source::Text, Piped->Elements[0]});
  if (Program == Client::SparkSql || Program == Client::OtherEngine || !Flags.OtherServer.empty())
    return skipEngine(Flags.OtherServer.empty() ? Name : Flags.OtherServer, Flags);

  Route Way = route();
  if (Flags.Sources.empty())
    return Shared.Found.skipUnlessStarted(Sites.back(), Way,
                                          fmt::format("{} is given no script that is known", Name));
  Job Started{.Kind = Launch.Kind,
              .StartedAt = Sites.back(),
              .Client = Flags.Reader,
              .Variables = std::move(Flags.Variables),
              .Settings = std::move(Flags.Settings),
              .Database = std::move(Flags.Database)};
  for (const ClientFlags::Source &Each : Flags.Sources)
    if (!addScript(Each, Started, Way) && Each.Kind != ClientFlags::Source::InitFile)
      return;
  if (Flags.LostWord)
    Shared.Found.skip(Flags.LostWord,
                      "the shell ends the SQL before this word, for want of a quote "
                      "or an escape, and Hive never sees the rest");
  if (Started.Scripts.empty())
    return;
  addEnvironment(Started);
  skipMisspeltNames(Started);
  Shared.Found.add(std::move(Started), std::move(Way));
}

/// Of each ${name} in the job's scripts and values.
static std::set<std::string> namesIn(const Job &Started) {
  std::set<std::string> Names;
  auto Add = [&](StringRef Text) {
    for (StringRef Name : variablesIn(Text))
      Names.emplace(Name);
  };
  for (const Script &Each : Started.Scripts)
    Add(Each->text());
  for (const JobValue &Each : llvm::concat<const JobValue>(Started.Variables, Started.Settings))
    Add(Each.Value);
  if (Started.Database)
    Add(Started.Database->Value);
  return Names;
}

/// Only what the job names: the rest would tell equal jobs apart, and may be secret.
void Interpreter::addEnvironment(Job &Started) {
  for (const std::string &Written : namesIn(Started)) {
    StringRef Name = Written;
    if (!Name.consume_front("env:") || !Defined.Exported.contains(slot(Name)) ||
        !Now.get(slot(Name)))
      continue;
    Value Held = valueOf(Name, Started.StartedAt);
    Started.Variables.push_back(
        {Written, Held.text().str(), Held.empty() ? Started.StartedAt : Held.place()});
  }
}

void Interpreter::skipMisspeltNames(const Job &Started) {
  if (Misspelt.empty())
    return;
  for (const std::string &Name : namesIn(Started))
    if (auto Found = Misspelt.find(Name); Found != Misspelt.end())
      Shared.Found.skip(Found->second.At, Found->second.Reason);
}

bool Interpreter::addScript(const ClientFlags::Source &From, Job &Started, Route &Way) {
  auto Skip = [&](std::string Reason) {
    if (From.Kind == ClientFlags::Source::InitFile)
      Shared.Found.skip(Started.StartedAt, std::move(Reason));
    else
      Shared.Found.skipUnlessStarted(Started.StartedAt, Way, std::move(Reason));
    return false;
  };
  std::optional<Value> Text =
      From.Kind == ClientFlags::Source::Text ? From.Given : contentsOf(From.Given);
  if (!Text)
    return Skip(fmt::format(path::baseName(From.Given.text()).contains("${")
                                ? fmt::runtime("the name of the script, '{}', is not known")
                                : fmt::runtime("the script '{}' is not in the repository"),
                            From.Given.text()));
  if (Script File = Text->wholeFile()) {
    if (From.Kind != ClientFlags::Source::InitFile)
      Way.Labels.insert(Way.Labels.begin(), path::baseName(File->name()).str());
    Started.Scripts.push_back(std::move(File));
    return true;
  }
  if (Text->isUnknown() && Text->gaps()[0].Kind == Gap::Unclosed)
    return false; // The parser's problem tells more.
  if (llvm::none_of(Text->masked(), llvm::isAlpha))
    return Skip(Text->isKnown() ? "the SQL is empty"
                                : fmt::format("the SQL is not known: it is '{}'",
                                              Text->nameOf(Text->gaps()[0])));
  for (const Gap &Each : Text->gaps())
    if (SourcePlace At = Text->place(Each.Begin, Each.End); Each.Kind == Gap::NameRunAsCommand)
      Shared.Found.skip(At, "the shell runs this name as a command, so Hive never sees it; put a "
                            "backslash before each back quote");
  SourcePlace Middle = Text->place(Text->size() / 2);
  Started.Scripts.push_back(
      Text->withWordsAtUses().script(Middle ? Middle.File->name().str() : Launch.Name));
  Way.Written.push_back(Text->composed().script(""));
  return true;
}

void Interpreter::skipEngine(StringRef Name, const ClientFlags &Flags) {
  for (const ClientFlags::Source &Each : Flags.Sources) {
    bool IsText = Each.Kind == ClientFlags::Source::Text;
    StringRef Sourced = Each.Given.text().trim("; \n");
    std::optional<Value> Text = !IsText ? contentsOf(Each.Given)
                                : Sourced.consume_front_insensitive("source ")
                                    ? contentsOf(Each.Given.slice(Sourced.ltrim()))
                                    : Each.Given;
    if (Script File = Text ? Text->wholeFile() : nullptr)
      Shared.Found.addForeignScript(File);
  }
  if (!Flags.Sources.empty())
    Shared.Found.skip(Sites.back(), fmt::format("this SQL is for {}, not for Hive", Name));
}

static bool mayStartHive(const Word &Program) {
  if (Program.Parts.empty())
    return false;
  const Part &Last = Program.Parts.back();
  std::optional<Client> Meant = Last.Kind == Part::Literal
                                    ? clientNamed(path::baseName(Last.Text.text()))
                                    : clientInVariable(Last.Name);
  return Meant == Client::Hive || Meant == Client::Beeline;
}

void Interpreter::skipUnreached(const Program &Whole) {
  bool IsSpent = !spend(0);
  for (const Command &Each : Whole.Commands)
    if (Each.Kind == Command::Simple && !Visited.contains(&Each) && !Each.Words.empty() &&
        mayStartHive(Each.Words[0]) && !IsSpent)
      Shared.Found.skipUnlessStarted(Each.At, {}, "the script never comes to this command");
  StringRef Text = EntryFile ? EntryFile->text() : "";
  if (!Text.contains_insensitive("hive") && !Text.contains_insensitive("beeline"))
    return;
  if (IsSpent)
    Shared.Found.skip(Whole.Body->Children[0]->At,
                      "the script takes too many steps to follow, so some jobs may be missing");
  if (Whole.ProblemAt)
    Shared.Found.skip(Whole.ProblemAt, Whole.Problem);
}

} // namespace hivec::shell
