#include "Project/JobList.h"

#include "Basic/Json.h"
#include "Basic/Plural.h"
#include "Driver/Secrets.h"
#include "Jobs/JobVariables.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

bool namesSecret(StringRef Name) {
  std::string Lower = Name.lower();
  StringRef Text = Lower;
  return Text.ends_with("pass") ||
         llvm::any_of(
             llvm::split("passw pwd secret token credential access.key access_key api_key", ' '),
             [&](StringRef Word) { return Text.contains(Word); });
}

/// Without those that a later one replaces, and with no secret.
std::vector<JobValue> shownValues(ArrayRef<JobValue> Values) {
  std::map<StringRef, JobValue> ByName;
  for (const JobValue &Each : Values) {
    JobValue &Shown = ByName[Each.Name] = Each;
    // The launcher's own name for it counts too, as in DB_PASSWORD=x.
    SourcePlace From = Each.From.written();
    StringRef Before = From ? From.File->text().take_front(From.Range.Begin).rtrim(" =:'\"") : "";
    StringRef OwnName = Before.substr(Before.find_last_of(" \t\r\n;#?&") + 1);
    Shown.Value =
        namesSecret(Each.Name) || namesSecret(OwnName) ? "(hidden)" : redactSecrets(Each.Value);
  }
  auto Shown = llvm::make_second_range(ByName);
  return {Shown.begin(), Shown.end()};
}

/// A launcher's variables are all shown, and hivec.yaml's where the job uses them.
std::vector<JobValue> shownVariables(const Job &TheJob) {
  std::vector<JobValue> Values = shownValues(TheJob.Variables);
  std::set<std::string> Used = variablesUsedBy(TheJob);
  llvm::erase_if(Values, [&](const JobValue &Each) {
    auto Mentions = [&](const Script &File) { return File->text().contains(Each.Name); };
    return Each.IsForAllJobs && !Used.contains(Each.Name) &&
           llvm::none_of(TheJob.Scripts, Mentions);
  });
  return Values;
}

/// A file's name; or for SQL inside another file, where it starts.
std::string describeScript(const Script &File) {
  if (File->excerpts().empty())
    return File->name().str();
  auto Start = uint32_t(File->text().size() - File->text().ltrim().size());
  return SourcePlace{File, {Start, Start}}.describe();
}

std::string originOf(const JobValue &Value) {
  return Value.From ? Value.From.describe() : "the command line";
}

std::string onOneLine(StringRef Text) {
  SmallVector<StringRef> Lines;
  llvm::SplitString(Text, Lines, "\r\n");
  return llvm::join(llvm::map_range(Lines, [](StringRef Line) { return Line.trim(); }), " ");
}

std::string formatJob(const Job &TheJob) {
  std::string Text = TheJob.Name;
  if (TheJob.StartedAt)
    Text += fmt::format("  ({}, {})", launcherName(TheJob.Kind), TheJob.StartedAt.describe());
  Text += '\n';
  auto Line = [&](StringRef Label, const std::string &What, const std::string &From = "") {
    Text += From.empty() ? fmt::format("  {:<9} {}\n", Label, What)
                         : fmt::format("  {:<9} {:<40}  from {}\n", Label, onOneLine(What), From);
  };
  for (const Script &File : TheJob.Scripts)
    if (TheJob.StartedAt)
      Line("script", describeScript(File));
  if (TheJob.Database)
    Line("database", TheJob.Database->Value, originOf(*TheJob.Database));
  for (const JobValue &Each : shownVariables(TheJob))
    Line("variable", Each.Name + " = " + Each.Value, originOf(Each));
  for (const JobValue &Each : shownValues(TheJob.Settings))
    Line("setting", Each.Name + " = " + Each.Value, originOf(Each));
  if (std::vector<std::string> Unknown = valuesLackedBy(TheJob); !Unknown.empty())
    Line("unknown", llvm::join(Unknown, ", "));
  return Text;
}

llvm::json::Object placeToJson(const SourcePlace &Given) {
  SourcePlace At = Given.written();
  return llvm::json::Object{{"file", jsonText(At.File->name())},
                            {"line", At.File->position(At.Range.Begin).Line}};
}

llvm::json::Value valueToJson(const JobValue &Value) {
  llvm::json::Object Entry{{"name", jsonText(Value.Name)}, {"value", jsonText(Value.Value)}};
  if (Value.From)
    Entry["from"] = placeToJson(Value.From);
  return Entry;
}

llvm::json::Value jobToJson(const Job &TheJob) {
  using llvm::json::Array;
  Array Scripts;
  for (const Script &File : TheJob.Scripts)
    Scripts.push_back(placeToJson({File, {0, 0}}));
  std::vector<JobValue> Variables = shownVariables(TheJob), Settings = shownValues(TheJob.Settings);
  std::vector<std::string> Unknown = valuesLackedBy(TheJob);
  llvm::json::Object Entry{{"name", jsonText(TheJob.Name)},
                           {"launcher", launcherName(TheJob.Kind)},
                           {"scripts", std::move(Scripts)},
                           {"variables", Array(llvm::map_range(Variables, valueToJson))},
                           {"settings", Array(llvm::map_range(Settings, valueToJson))},
                           {"unknown", Array(llvm::map_range(Unknown, jsonText))}};
  if (TheJob.StartedAt)
    Entry["startedAt"] = placeToJson(TheJob.StartedAt);
  if (TheJob.Database)
    Entry["database"] = valueToJson({"database", TheJob.Database->Value, TheJob.Database->From});
  return Entry;
}

} // namespace

std::string formatJobList(const FoundJobs &Found) {
  std::string Text;
  for (const Job &Each : Found.Jobs)
    Text += formatJob(Each);
  for (const SkippedJob &Each : Found.Skipped)
    Text += fmt::format("skipped {}: {}\n", Each.At.describe(), Each.Reason);
  for (const std::string &Path : Found.Excluded)
    Text += fmt::format("skipped {}: hivec.yaml excludes it\n", Path);
  return Text + fmt::format("{}, {} skipped\n", countOf(Found.Jobs.size(), "job"),
                            Found.Skipped.size() + Found.Excluded.size());
}

std::string formatJobListJson(const FoundJobs &Found) {
  llvm::json::Array Skipped;
  for (const SkippedJob &Each : Found.Skipped) {
    llvm::json::Object Entry = placeToJson(Each.At);
    Entry["reason"] = jsonText(Each.Reason);
    Skipped.push_back(std::move(Entry));
  }
  for (const std::string &Path : Found.Excluded)
    Skipped.push_back(
        llvm::json::Object{{"file", jsonText(Path)}, {"reason", "hivec.yaml excludes it"}});
  return toJsonText(
             llvm::json::Object{{"jobs", llvm::json::Array(llvm::map_range(Found.Jobs, jobToJson))},
                                {"skipped", std::move(Skipped)}},
             2) +
         "\n";
}

} // namespace hivec
