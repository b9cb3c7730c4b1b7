#include "CLI/RepositoryCommands.h"

#include "Basic/Plural.h"
#include "Driver/DiagnosticFormats.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Project/Check/Baseline.h"
#include "Project/Init/Init.h"
#include "Project/JobList.h"
#include "Project/Templates.h"
#include "Project/Upgrade/UpgradeCheck.h"
#include "Warehouse/Remote/CatalogSource.h"

namespace hivec {

CheckInputs readCheckInputs(const Invocation &Call) {
  const CommandLine &Line = Call.Line;
  const Repository &Repo = *Call.Repo;
  if (!Line.JobName.empty())
    return inputsOf(Repo, Call.initScripts(), Repo.findJob(Line.JobName));

  std::vector<Job> Typed;
  for (const CommandLine::Input &Each : Line.Inputs)
    if (!Each.IsPath || Each.Text == "-")
      Typed.push_back(jobOfScript(Invocation::readText(Each)));
  if (Line.Inputs.empty() && Line.Do == CommandLine::Action::Scripts)
    Typed.push_back(jobOfScript(Invocation::readText({"-", /*IsPath=*/true})));

  bool OnlyTyped = !Typed.empty() && Typed.size() >= Line.Inputs.size();
  CheckInputs Inputs = OnlyTyped && !Repo.config().Root
                           ? CheckInputs{.Declarations = Repo.schemaJobs(),
                                         .Init = Call.initScripts(),
                                         .Databases = Repo.config().Databases}
                           : inputsOf(Repo, Call.initScripts());
  if (OnlyTyped) {
    llvm::append_range(Inputs.Background, std::exchange(Inputs.Jobs, {}));
    Inputs.Skipped.clear();
  }
  FoundJobs Rendered{std::move(Typed)};
  for (Job &Each : Rendered.Jobs)
    for (const auto &[Name, Value] : Call.Options.Vars.Hivevars)
      Each.Variables.push_back({Name, Value});
  if (llvm::any_of(Rendered.Jobs, hasTemplate))
    renderTemplates(Rendered, Repo.tree());
  llvm::append_range(Inputs.Jobs, Rendered.Jobs);
  llvm::append_range(Inputs.Skipped, Rendered.Skipped);
  // A file that is named may be one that hivec.yaml leaves out, or a launcher of nothing.
  auto IsFolder = [](const CommandLine::Input &Each) { return localDisk().isDirectory(Each.Text); };
  if (!Inputs.Jobs.empty() || !Inputs.Skipped.empty())
    return Inputs;
  if (llvm::any_of(Repo.findJobs().Excluded,
                   [&](StringRef Path) { return Repo.isAskedAbout(Path); }))
    errorStream() << "note: nothing is checked, since hivec.yaml excludes it\n";
  else if (!llvm::all_of(Line.Inputs, IsFolder))
    errorStream() << "note: nothing is checked, since no job has these files\n";
  else
    fail(ErrorMsg::FILE_ERROR, "no scripts under '{}'",
         Line.Inputs.empty() ? "." : Line.Inputs[0].Text);
  return Inputs;
}

std::string baselinePath(const Invocation &Call) {
  if (Call.Line.Baseline)
    return *Call.Line.Baseline;
  if (Call.ProjectFile.empty() && Call.Line.UpdateBaseline)
    throw Error(Error(ErrorMsg::INVALID_SETTING, {},
                      "the baseline is kept beside hivec.yaml, and there is none")
                    .note("run `hivec init`, or name a file with --baseline"));
  if (Call.ProjectFile.empty())
    return "";
  std::string Path =
      StringRef(Call.ProjectFile).drop_back(path::baseName(Call.ProjectFile).size()).str() +
      BaselineFileName.str();
  return Call.Line.UpdateBaseline || localDisk().exists(Path) ? Path : "";
}

ExitStatus runCheck(const Invocation &Call, const CheckInputs &Inputs) {
  const CommandLine &Line = Call.Line;
  std::string Path = baselinePath(Call);
  std::optional<Baseline> Known;
  if (!Path.empty())
    Known.emplace(Path, /*MayBeMissing=*/Line.UpdateBaseline,
                  /*WithUpgrade=*/Line.UpgradeTo != nullptr);
  auto Upgrade = Line.UpgradeTo ? std::make_shared<UpgradeCheck>(*Line.UpgradeTo) : nullptr;
  CheckReport Report = checkJobs(Call.Options, Inputs, Upgrade);
  removeSilenced(Report.Findings);
  if (!Line.SnapshotDirectory.empty())
    errorStream() << fmt::format(
        "note: {} now holds {}\n", Line.SnapshotDirectory,
        countOf(saveSnapshot(*Call.Options.Live, Line.SnapshotDirectory), "table"));

  auto WasChecked = [&](StringRef File) {
    return Line.JobName.empty() && llvm::any_of(Line.Inputs, [&](const CommandLine::Input &Each) {
             return Each.IsPath && path::isWithin(File, path::absolute(Each.Text));
           });
  };
  if (Known && Line.UpdateBaseline) {
    size_t Count = Known->update(Report.Findings, WasChecked);
    errorStream() << fmt::format("note: {} now holds {}\n", Path, countOf(Count, "finding"));
    return Success;
  }
  size_t Mended = Known ? Known->removeKnown(Report.Findings, WasChecked) : 0;

  std::vector<Diagnostic> Shown(Report.Findings.begin(), Report.Findings.end());
  if (Line.Diagnostics == CommandLine::DiagnosticFormat::Json)
    llvm::outs() << formatDiagnosticsJson(Shown);
  else if (Line.Diagnostics == CommandLine::DiagnosticFormat::Sarif)
    llvm::outs() << formatDiagnosticsSarif(Shown);
  else
    for (const Diagnostic &Each : Shown)
      Each.print(errorStream());
  if (Mended)
    errorStream() << fmt::format(
        "note: {} of the findings in {} {} gone; --update-baseline drops {}\n", Mended, Path,
        Mended == 1 ? "is" : "are", Mended == 1 ? "it" : "them");
  auto LacksName = [](const Diagnostic &Each) { return Each.Missing.has_value(); };
  if (Call.ProjectFile.empty() && !Line.ProjectFile && Inputs.Jobs.size() > 1 &&
      Line.Diagnostics == CommandLine::DiagnosticFormat::Text && llvm::any_of(Shown, LacksName))
    errorStream()
        << "note: `hivec init` writes a hivec.yaml that lists what is defined elsewhere\n";
  ExitStatus Status = conclude(Report.outcome());
  if (Upgrade)
    errorStream() << Upgrade->summarize(Report.Findings, Call.Options.Conf.dialect());
  return Status;
}

void listJobs(const Invocation &Call) {
  const Repository &Repo = *Call.Repo;
  FoundJobs Found = Repo.findJobs();
  llvm::erase_if(Found.Jobs, [&](const Job &Each) { return !Repo.isAskedAbout(Each); });
  llvm::erase_if(Found.Skipped, [&](const SkippedJob &Each) {
    return !Repo.isAskedAbout(Each.At.written().File->name());
  });
  llvm::erase_if(Found.Excluded, [&](StringRef Path) { return !Repo.isAskedAbout(Path); });
  llvm::outs() << (Call.Line.Format ? formatJobListJson(Found) : formatJobList(Found));
}

void initRepository(const Invocation &Call) {
  std::string Directory = Call.Line.Inputs.empty() ? "." : Call.Line.Inputs[0].Text;
  if (std::string Above = findProjectFile(path::parentOf(path::absolute(Directory)));
      !Above.empty() && !Call.Line.ProjectFile)
    throw Error(Error(ErrorMsg::FILE_ERROR, {},
                      fmt::format("'{}' is part of the repository of {}", Directory, Above))
                    .note("to make it a repository of its own, add --no-config"));
  InitResult Result = initProject(Directory, Call.Options);
  const ProjectDraft &Draft = Result.Draft;
  llvm::outs() << fmt::format("Found {}, and skipped {}. `hivec jobs` lists them.\n",
                              countOf(Result.Jobs, "job"), Result.Skipped);
  if (const ChosenVersion &Hive = Draft.Hive; Hive.For.empty())
    llvm::outs() << fmt::format("Nothing tells the version of Hive, so it stays at {}.\n",
                                Hive.Version->version());
  else
    llvm::outs() << fmt::format("Chose Hive {}, going by {}.\n", Hive.Version->version(),
                                Hive.For[0]);
  llvm::outs() << fmt::format("Wrote {}, with {}, {} and {} defined elsewhere.\n", Result.Path,
                              countOf(Draft.Databases.size(), "database"),
                              countOf(Draft.Tables.size(), "table"),
                              countOf(Draft.Functions.size(), "function"));
  if (Result.Jobs == 0)
    return;
  if (Result.Errors == 0)
    llvm::outs() << fmt::format("`hivec --check {}` finds no error.\n", Directory);
  else
    llvm::outs() << fmt::format(
        "`hivec --check {}` finds {} in {}. With --update-baseline, it then "
        "reports only new ones.\n",
        Directory, countOf(Result.Errors, "error"), countOf(Result.FilesWithErrors, "file"));
}

} // namespace hivec
