#include "CLI/Invocation.h"

#include "Basic/Quoting.h"
#include "Basic/SettingTable.h"
#include "CLI/Interrupts.h"
#include "IO/FileError.h"
#include "Project/FindFiles.h"
#include "Project/SiteFile.h"
#include "Spark/SparkEngine.h"

#include <llvm/Support/MemoryBuffer.h>

namespace hivec {

static void warnOfSettings(const CommandLine &Line, const Settings &Conf) {
  DiagnosticEngine Diags([](const Diagnostic &Doubt) { Doubt.print(errorStream()); });
  for (auto [Kind, On] : Line.Warnings)
    Diags.enable(Kind, On);
  Diags.setWarningsAsErrors(Line.WarningsAsErrors);
  warnOfDoubtfulSettings(Diags, Conf);
  if (Diags.hasErrors())
    fail(ErrorMsg::INVALID_SETTING, "-Werror refuses these settings");
}

/// The command line overrides hivec.yaml, which overrides its hive-site.xml.
Invocation::Invocation(CommandLine Flags) : Line(std::move(Flags)) {
  const bool NamesPaths = Line.Do != CommandLine::Action::Diff;
  auto FirstPath = llvm::find_if(
      Line.Inputs, [&](const CommandLine::Input &I) { return NamesPaths && I.IsPath; });
  if (Line.Do != CommandLine::Action::Init)
    ProjectFile = Line.ProjectFile
                      ? *Line.ProjectFile
                      : findProjectFile(FirstPath == Line.Inputs.end() ? "." : FirstPath->Text);
  ProjectUse Use = Line.Do == CommandLine::Action::Test          ? ProjectUse::Test
                   : Line.Mode == RunMode::Run || Line.JavaTypes ? ProjectUse::Run
                                                                 : ProjectUse::Compile;
  SettingSources Given;
  Project Config;
  Overrides Stated;
  if (!ProjectFile.empty())
    Config = Line.ProjectFile ? readProjectFile(ProjectFile, Options, Given)
                              : readFoundProjectFile(ProjectFile, Use, Options, Given);
  if (!Line.HiveSite.empty())
    readHiveSite(Line.HiveSite, Given);
  for (const auto &[Name, Value] : Line.Settings) {
    Given.add(Name, Value);
    Stated.Settings.insert(Name);
  }
  Given.applyTo(Options.Conf);
  warnOfSettings(Line, Options.Conf);
  if (Line.UpgradeTo && Line.UpgradeTo <= &Options.Conf.dialect())
    throw Error(Error(ErrorMsg::INVALID_SETTING, {},
                      fmt::format("--upgrade-to needs a later version than Hive {}, which the "
                                  "scripts are taken to run on",
                                  Options.Conf.dialect().version()))
                    .note("--hive names the version to start from"));
  for (const auto &[Name, Value] : Line.Variables)
    Options.Vars.Hivevars[Name] = Stated.Variables[Name] = Value;
  for (const auto &[Prefix, Directory] : Line.Mounts)
    Options.Places.add(Prefix, Directory);

  Options.TheHome = Line.Temp
                        ? Home::throwaway()
                        : Home::open(Line.Home.empty() ? Home::defaultDirectory() : Line.Home);
  llvm::append_range(Options.Jars.Listed, Line.Jars);
  Options.Jars.adopt(Options.Conf, Options.Places);
  Options.Jars.AsksForTypes = Line.JavaTypes;
  if (Line.Do != CommandLine::Action::Test) {
    Line.Remote.addBeneath(Config.Remote);
    Line.Remote.applyTo(Options);
  }
  if (!Line.SnapshotDirectory.empty() && !Options.Live)
    fail(ErrorMsg::INVALID_SETTING, "--save-catalog needs --catalog, or `catalog` in hivec.yaml");
  if (Line.Sandbox) {
    Options.Places.enableSandbox(Options.TheHome->directory());
    Options.Jars.confine(Options.TheHome->directory());
  }
  Options.Mode = Line.Mode;
  Options.Warnings = Line.Warnings;
  Options.WarningsAsErrors = Line.WarningsAsErrors;
  Options.Graphviz = Line.Output == CommandLine::Emit::Dot;
  Options.TimeReport = Line.TimeReport;
  if (Line.RunsOn == CommandLine::Engine::Spark)
    Options.OtherEngine = createSparkEngine(Line.SparkMaster);

  std::vector<std::string> Places;
  for (const auto &[Text, IsPath] : Line.Inputs)
    if (NamesPaths && IsPath && Text != "-" && Line.Do != CommandLine::Action::Test)
      Places.push_back(Text);
  Repo.emplace(std::move(Config), std::move(Places), std::move(Stated));
}

std::vector<Script> Invocation::initScripts() const {
  std::vector<Script> Init = readScripts(Repo->config().InitPaths);
  llvm::append_range(Init, readScripts(Line.InitPaths));
  if (!Line.Database.empty())
    Init.push_back(std::make_shared<SourceFile>("--database", "USE " + quoteName(Line.Database)));
  return Init;
}

Script Invocation::readText(const CommandLine::Input &Input) {
  if (!Input.IsPath)
    return std::make_shared<SourceFile>("<command line>", Input.Text);
  auto Buffer = llvm::MemoryBuffer::getSTDIN();
  if (!Buffer)
    failOn("read", "standard input", Buffer.getError().value());
  return std::make_shared<SourceFile>("<stdin>", (*Buffer)->getBuffer().str());
}

ExitStatus conclude(const Outcome &Overall) {
  if (!Overall.Failure)
    return Success;
  if (!isEnding())
    errorStream() << Overall.failedLine() << '\n';
  return StatementFailed;
}

} // namespace hivec
