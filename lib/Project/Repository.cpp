#include "Project/Repository.h"

#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Jobs/Finders.h"
#include "Jobs/JobVariables.h"
#include "Project/FindFiles.h"
#include "Project/PathGlob.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

#include <filesystem>

namespace hivec {

Job jobOfScript(Script File) { return {.Name = File->name().str(), .Scripts = {File}}; }

/// The files that Text is, or is composed of.
static void addWrittenFiles(const Script &Text, std::vector<Script> &Files) {
  if (Text->excerpts().empty() && !llvm::is_contained(Files, Text))
    Files.push_back(Text);
  const SourceFile *Last = nullptr;
  for (const Excerpt &Part : Text->excerpts())
    if (Part.From && std::exchange(Last, Part.From.File.get()) != Part.From.File.get())
      addWrittenFiles(Part.From.File, Files);
}

std::vector<Script> filesOf(const Job &TheJob) {
  std::vector<Script> Files;
  for (const Script &Text : TheJob.Scripts)
    addWrittenFiles(Text, Files);
  if (TheJob.StartedAt && TheJob.Kind != Launcher::Configuration)
    addWrittenFiles(TheJob.StartedAt.written().File, Files);
  return Files;
}

bool isLauncherName(StringRef Path) {
  static constexpr StringRef Extensions[] = {".sh",   ".bash", ".ksh",    ".zsh",        ".py",
                                             ".xml",  ".yml",  ".yaml",   ".properties", ".job",
                                             ".flow", ".mk",   "makefile"};
  return llvm::any_of(Extensions, [&](StringRef End) { return Path.ends_with_insensitive(End); });
}

static std::string rootOf(const Project &Config, ArrayRef<std::string> Places) {
  if (Config.Root)
    return *Config.Root;
  return Places.size() == 1 && localDisk().isDirectory(Places[0]) ? Places[0] : ".";
}

const SourceTree &Repository::tree() const {
  std::call_once(TreeIsRead, [&] {
    std::vector<std::string> Read = Places;
    for (const std::string &Place : Places) {
      std::string Absolute = path::absolute(Place);
      if (!localDisk().isDirectory(Place) && !localDisk().isReadable(Place))
        localDisk().readFile(Place); // For its error.
      if (Config.Root && path::isWithin(Absolute, *Config.Root))
        Read.push_back(*Config.Root);
      else if (isLauncherName(Place)) // Its scripts are somewhere near.
        Read.emplace_back(path::isWithin(Absolute, path::absolute(".")) ? "."
                                                                        : path::parentOf(Absolute));
    }
    if (Places.empty())
      Read.push_back(rootOf(Config, Places));
    Tree.emplace(rootOf(Config, Places), Read);
  });
  return *Tree;
}

std::string Repository::nameOf(StringRef Path) const {
  return std::filesystem::path(path::absolute(Path))
      .lexically_relative(path::absolute(rootOf(Config, Places)));
}

bool Repository::isExcluded(StringRef Path) const {
  if (Config.Excluded.empty())
    return false;
  std::string Name = tree().nameOf(Path);
  return llvm::any_of(Config.Excluded, [&](StringRef Glob) { return matchesGlob(Glob, Name); });
}

bool Repository::isAskedAbout(StringRef Path) const {
  std::string Absolute = tree().absolute(Path);
  return Places.empty() || llvm::any_of(Places, [&](StringRef Place) {
           return path::isWithin(Absolute, tree().absolute(Place));
         });
}

bool Repository::isAskedAbout(const Job &TheJob) const {
  auto IsAsked = [&](const SourcePlace &At) {
    return At && isAskedAbout(At.written().File->name());
  };
  return llvm::any_of(filesOf(TheJob), [&](const Script &File) { return IsAsked({File}); }) ||
         (TheJob.Kind == Launcher::Oozie &&
          llvm::any_of(TheJob.Variables, [&](const JobValue &Each) { return IsAsked(Each.From); }));
}

std::vector<const JobRule *> Repository::rulesFor(const Job &TheJob) const {
  std::vector<const JobRule *> Rules;
  if (Config.Rules.empty())
    return Rules;
  std::vector<std::string> Names = {TheJob.Name};
  for (const Script &File : filesOf(TheJob))
    Names.push_back(nameOf(File->name()));
  for (const JobRule &Rule : Config.Rules)
    if (!Rule.Name &&
        llvm::any_of(Names, [&](StringRef Name) { return matchesGlob(Rule.Glob, Name); }))
      Rules.push_back(&Rule);
  return Rules;
}

/// Puts New among Values. It takes the place of a value of that name if it Overrules, or if that
/// one is not known.
static void mergeValue(std::vector<JobValue> &Values, const JobValue &New, bool Overrules) {
  auto Reversed = llvm::reverse(Values);
  auto Old = llvm::find_if(Reversed, [&](const JobValue &Each) { return Each.Name == New.Name; });
  if (Old == Reversed.end())
    Values.push_back(New);
  else if (Overrules || !variablesIn(Old->Value).empty())
    *Old = New;
}

/// The command line holds over a launcher, that over hivec.yaml, and that over a usage comment,
/// which is only an example. In hivec.yaml, a later entry of `jobs` holds over an earlier one, and
/// all of them over `variables`.
void Repository::settleValues(Job &TheJob, const VariableMap &Variables) const {
  JobRule Configured;
  for (const JobRule *Rule : rulesFor(TheJob)) {
    for (const JobValue &Each : Rule->Variables)
      mergeValue(Configured.Variables, Each, /*Overrules=*/true);
    for (const JobValue &Each : Rule->Settings)
      mergeValue(Configured.Settings, Each, /*Overrules=*/true);
    if (Rule->Database)
      Configured.Database = Rule->Database;
    if (TheJob.Kind == Launcher::None) {
      TheJob.Kind = Launcher::Configuration;
      TheJob.StartedAt = Rule->At;
    }
  }
  auto Has = [](ArrayRef<JobValue> Values, StringRef Name) {
    return llvm::any_of(Values, [&](const JobValue &Each) { return Each.Name == Name; });
  };
  for (const JobValue &Each : Config.Variables)
    if (!Has(Configured.Variables, Each.Name))
      Configured.Variables.push_back(Each);

  bool IsExample = TheJob.Kind == Launcher::UsageComment;
  for (const JobValue &Each : Configured.Variables)
    mergeValue(TheJob.Variables, Each, IsExample);
  for (const JobValue &Each : Configured.Settings)
    mergeValue(TheJob.Settings, Each, IsExample);
  if (Configured.Database &&
      (IsExample || !TheJob.Database || !variablesIn(TheJob.Database->Value).empty()))
    TheJob.Database = Configured.Database;

  for (const auto &[Name, Value] : Variables)
    mergeValue(TheJob.Variables, {Name, Value, {}, /*IsForAllJobs=*/true}, /*Overrules=*/true);
  llvm::erase_if(TheJob.Settings,
                 [&](const JobValue &Each) { return Given.Settings.contains(Each.Name); });
}

void Repository::addScriptJobs(FoundJobs &Found) const {
  llvm::StringSet<> Taken;
  for (const Job &Each : Found.Jobs)
    for (const Script &File : filesOf(Each))
      Taken.insert(File->name());
  for (const Script &File : Found.NotScripts)
    Taken.insert(File->name());

  std::set<std::string> Paths;
  for (std::string &Path : tree().filesEndingIn(scriptExtensions()))
    if (!path::baseName(Path).starts_with("."))
      Paths.insert(std::move(Path));
  for (const std::string &Place : Places)
    if (!localDisk().isDirectory(Place) && !isLauncherName(Place))
      Paths.insert(tree().spell(Place));

  for (const std::string &Path : Paths) {
    Script File = tree().read(Path);
    Job Plain = jobOfScript(File ? File : readScript(Path));
    Plain.Name = tree().nameOf(Path);
    size_t Before = Found.Jobs.size();
    for (const JobRule &Rule : Config.Rules)
      if (Rule.Name && matchesGlob(Rule.Glob, Plain.Name))
        Found.Jobs.push_back(
            {.Name = Rule.Name->empty() ? Plain.Name : Plain.Name + ":" + *Rule.Name,
             .Kind = Launcher::Configuration,
             .StartedAt = Rule.At,
             .Scripts = Plain.Scripts,
             .Variables = Rule.Variables,
             .Settings = Rule.Settings,
             .Database = Rule.Database});
    if (Found.Jobs.size() == Before && !Taken.contains(Path))
      Found.Jobs.push_back(std::move(Plain));
  }
}

static void numberRepeatedNames(std::vector<Job> &Jobs) {
  llvm::StringMap<unsigned> Total, Seen;
  for (const Job &Each : Jobs)
    ++Total[Each.Name];
  for (Job &Each : Jobs)
    if (Total[Each.Name] > 1)
      Each.Name += fmt::format("#{}", ++Seen[Each.Name]);
}

FoundJobs Repository::search(const VariableMap &Variables, const VariableMap &Defaults) const {
  VariableMap Overruling = Variables;
  Overruling.insert(Given.Variables.begin(), Given.Variables.end());
  VariableMap Known = Overruling;
  Known.insert(Defaults.begin(), Defaults.end());
  for (const JobValue &Each : Config.Variables)
    Known.emplace(Each.Name, Each.Value);

  FoundJobs Found = findLaunchedJobs({tree(), Known, &Overruling});
  addScriptJobs(Found);
  llvm::erase_if(Found.Skipped, [&](const SkippedJob &Each) {
    return Each.At && isExcluded(Each.At.written().File->name());
  });
  llvm::erase_if(Found.Jobs, [&](const Job &Each) {
    std::vector<Script> Files = filesOf(Each);
    return llvm::any_of(Files, [&](const Script &File) { return isExcluded(File->name()); });
  });
  for (const std::string &Path : tree().filesEndingIn(scriptExtensions()))
    if (isExcluded(Path))
      Found.Excluded.push_back(Path);
  for (Job &Each : Found.Jobs)
    settleValues(Each, Overruling);
  renderTemplates(Found, tree());
  numberRepeatedNames(Found.Jobs);
  llvm::stable_sort(Found.Jobs, [](const Job &One, const Job &Other) {
    return StringRef(One.Name).compare_numeric(Other.Name) < 0;
  });
  return Found;
}

FoundJobs Repository::findJobs(const VariableMap &Variables) const { return search(Variables, {}); }

/// Whether Name is what follows a '/', ':' or '.' in Whole.
static bool isEndOfName(StringRef Name, StringRef Whole) {
  return Whole.consume_back(Name) && !Whole.empty() && StringRef("/:.").contains(Whole.back());
}

static const Job &chooseJob(ArrayRef<Job> Jobs, StringRef Name, const SourceTree &Tree) {
  std::string Path = Tree.spell(Name);
  auto IsNamed = [&](const Job &Each) { return Each.Name == Name; };
  auto IsLike = [&](const Job &Each) {
    StringRef Unnumbered = StringRef(Each.Name).rsplit('#').first;
    return Unnumbered == Name || isEndOfName(Name, Each.Name) || isEndOfName(Name, Unnumbered) ||
           llvm::any_of(filesOf(Each), [&](const Script &File) {
             return File->name() == Path || isEndOfName(Name, File->name());
           });
  };
  if (const Job *Exact = llvm::find_if(Jobs, IsNamed); Exact != Jobs.end())
    return *Exact;
  auto Like = llvm::to_vector(llvm::make_pointer_range(llvm::make_filter_range(Jobs, IsLike)));
  if (Like.size() == 1)
    return *Like[0];

  Error Failure(ErrorMsg::INVALID_SETTING, {},
                Like.empty() ? fmt::format("no job named '{}'", Name)
                             : fmt::format("'{}' may be any of {} jobs", Name, Like.size()));
  constexpr size_t MostNamed = 10;
  for (const Job *Each : ArrayRef(Like).take_front(MostNamed))
    Failure.note("one is " + Each->Name);
  std::vector<std::string> Names;
  for (const Job &Each : Jobs)
    Names.insert(Names.end(), {Each.Name, StringRef(Each.Name).rsplit('/').second.str()});
  if (Like.empty())
    Failure.suggest(Name, Names);
  throw Error(Failure.note("`hivec jobs` lists them"));
}

Job Repository::findJob(StringRef Name, const VariableMap &Variables) const {
  Job Chosen = chooseJob(search(Variables, {}).Jobs, Name, tree());
  // What `jobs` says of this one may tell its launcher's dates and branches.
  VariableMap Defaults;
  for (const JobRule *Rule : rulesFor(Chosen))
    for (const JobValue &Each : Rule->Variables)
      Defaults[Each.Name] = Each.Value;
  return Defaults.empty() ? Chosen : chooseJob(search(Variables, Defaults).Jobs, Name, tree());
}

std::vector<Job> Repository::schemaJobs(const SourceTree *Known) const {
  FoundJobs Found;
  std::call_once(SchemaIsListed,
                 [&] { SchemaFiles = findFiles(Config.SchemaPaths, scriptExtensions()); });
  for (const std::string &Path : SchemaFiles) {
    Script File = Known ? Known->read(Path) : nullptr;
    settleValues(Found.Jobs.emplace_back(jobOfScript(File ? File : readScript(Path))),
                 Given.Variables);
  }
  if (llvm::any_of(Found.Jobs, hasTemplate))
    renderTemplates(Found, tree());
  return Found.Jobs;
}

Script Repository::render(Script File, const VariableMap &Variables, Unknowns Rule) const {
  return hasTemplate(jobOfScript(File)) ? renderOnce(File, {tree(), Variables}, Rule) : File;
}

} // namespace hivec
