#include "Assist/Workspace/Workspace.h"

#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Jobs/Jinja/Template.h"
#include "Jobs/Shell/UsageComments.h"
#include "Metastore/LiveCatalog.h"
#include "Project/Repository.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::assist {

bool hasScriptExtension(StringRef Name) {
  return llvm::any_of(scriptExtensions(),
                      [&](StringRef Ending) { return Name.ends_with_insensitive(Ending); });
}

Script Workspace::install(const std::string &Path, OpenFile &File) {
  SourceTree &Tree = Config.Repo->editableTree();
  const bool IsOnDisk = Path.starts_with("/");
  Script Known = IsOnDisk ? Tree.read(Path) : nullptr;
  Script Text = Known && Known->text() == File.Text
                    ? Known
                    : std::make_shared<SourceFile>(IsOnDisk ? Tree.spell(Path) : Path, File.Text);
  if (Known)
    Tree.replace(Text);
  const bool IsLoose =
      File.IsScript && !(Known && (hasScriptExtension(Path) || isLauncherName(Path)));
  File.Loose = IsLoose ? Text : nullptr;
  return Known || IsLoose ? Text : nullptr;
}

CheckInputs Workspace::findJobs() const {
  const SourceTree &Tree = Config.Repo->tree();
  std::vector<Script> Init = Config.Init;
  for (Script &Each : Init)
    if (Script Known = Tree.read(Each->name()))
      Each = Known;
  CheckInputs Inputs = inputsOf(*Config.Repo, std::move(Init));
  FoundJobs Loose;
  for (const OpenFile &File : llvm::make_second_range(Open)) {
    auto HasIt = [&](const Job &Each) { return llvm::is_contained(filesOf(Each), File.Loose); };
    if (File.Loose && !Config.Repo->isExcluded(File.Loose->name()) &&
        llvm::none_of(Inputs.Jobs, HasIt))
      for (Job &Own = Loose.Jobs.emplace_back(jobOfScript(File.Loose));
           const JobValue &Each : Config.Repo->config().Variables)
        Own.Variables.push_back({Each.Name, Config.Options.Vars.Hivevars.at(Each.Name), Each.From});
  }
  renderTemplates(Loose, Tree);
  llvm::append_range(Inputs.Jobs, Loose.Jobs);
  llvm::append_range(Inputs.Skipped, Loose.Skipped);
  return Inputs;
}

void Workspace::settle() {
  const Upkeep Level = std::exchange(Owed, Upkeep::None);
  if (Level == Upkeep::None)
    return;
  if (Level == Upkeep::FindJobs) {
    if (Jobs.replaceJobs(findJobs(), ""))
      owe(Upkeep::LearnSchema);
    return settle();
  }
  if (Level == Upkeep::LearnSchema) {
    Jobs.restart(Config.Options, findJobs());
  } else {
    Configuration Old = std::exchange(Config, Configure());
    CheckInputs Found;
    try {
      for (auto &[Path, File] : Open)
        install(Path, File);
      Found = findJobs();
      Accepted = Config.BaselinePath.empty()
                     ? std::nullopt
                     : std::optional(Baseline(Config.BaselinePath, /*MayBeMissing=*/false,
                                              /*WithUpgrade=*/false));
      // Else each statement of each job would report that it cannot be reached.
      if (Config.Options.Live)
        Config.Options.Live->listDatabases();
    } catch (...) {
      Config = std::move(Old);
      throw;
    }
    Jobs.restart(Config.Options, std::move(Found));
  }
  for (const std::string &Path : llvm::make_first_range(Open))
    if (Script File = fileAt(Path))
      Jobs.hurry(File->name());
}

void Workspace::follow(const Script &Old, const Script &New) {
  const SourceTree &Tree = Config.Repo->tree();
  const std::string Name = (New ? New : Old)->name().str();
  if (languageOf(New ? New : Old) == HostLanguage::HiveQL && Config.Repo->isExcluded(Name))
    return;
  // A launcher starts no job with a script that has no words.
  auto IsOnlySql = [&](const Script &File) {
    return File && languageOf(File) == HostLanguage::HiveQL && !needsRendering(File->text()) &&
           llvm::any_of(File->text(), llvm::isAlpha);
  };
  const bool IsPlain = IsOnlySql(Old) && IsOnlySql(New) && Jobs.isUsedAsItIs(Name);
  if (IsPlain ? Jobs.replaceText(New) : Jobs.replaceJobs(findJobs(), Name))
    owe(Upkeep::LearnSchema);
  if (IsPlain && (hasUsageComment(Tree, Old) || hasUsageComment(Tree, New)))
    owe(Upkeep::FindJobs);
}

void Workspace::edit(const std::string &Path, std::string Text, bool IsScript) {
  Script Old = isLoaded() ? fileAt(Path) : nullptr;
  auto [Entry, IsNew] = Open.try_emplace(Path);
  OpenFile &File = Entry->second;
  File.Text = std::move(Text);
  File.IsScript = IsScript;
  if (!Path.starts_with("/"))
    Unfiled.insert(Path);
  if (!isLoaded())
    return;
  // It may have been made since the repository was read.
  if (IsNew && !Old && Path.starts_with("/") && localDisk().exists(Path))
    owe(Upkeep::Reload);
  if (Script New = install(Path, File); New && (New != Old || (IsNew && File.Loose)))
    follow(Old, New);
  else if (New)
    Jobs.hurry(New->name());
}

void Workspace::close(const std::string &Path) {
  Script Old = isLoaded() && Open.contains(Path) ? fileAt(Path) : nullptr;
  const bool WasLoose = Old && Open[Path].Loose;
  Open.erase(Path);
  if (!Old)
    return;
  if (WasLoose)
    follow(Old, nullptr);
  if (Path.starts_with("/") && localDisk().readFileIfExists(Path) != Old->text())
    owe(Upkeep::Reload);
}

std::vector<Finding> Workspace::findingsIn(StringRef File) const {
  std::vector<Finding> Findings = Jobs.findingsIn(File);
  removeSilenced(Findings);
  if (Accepted && !Findings.empty())
    Accepted->removeKnown(Findings, [](StringRef) { return false; });
  return Findings;
}

Script Workspace::fileAt(const std::string &Path) const {
  if (auto File = Open.find(Path); File != Open.end() && File->second.Loose)
    return File->second.Loose;
  return Path.starts_with("/") ? Config.Repo->tree().read(Path) : nullptr;
}

std::string Workspace::pathOf(StringRef Name) const {
  return Unfiled.contains(Name) ? Name.str() : path::absolute(Name);
}

HostLanguage Workspace::languageOf(const Script &File) const {
  if (File->name().ends_with_insensitive(".py"))
    return HostLanguage::Python;
  auto Known = Open.find(pathOf(File->name()));
  const bool IsScript =
      hasScriptExtension(File->name()) ||
      (Known != Open.end() && Known->second.IsScript && !isLauncherName(File->name()));
  return IsScript ? HostLanguage::HiveQL : HostLanguage::Other;
}

} // namespace hivec::assist
