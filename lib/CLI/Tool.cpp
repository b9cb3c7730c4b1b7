#include "CLI/Tool.h"

#include "Basic/Allocation.h"
#include "Basic/Quoting.h"
#include "Basic/SettingTable.h"
#include "Basic/Version.h"
#include "CLI/CommandLine.h"
#include "CLI/Console.h"
#include "CLI/Interrupts.h"
#include "CLI/PipedInput.h"
#include "CLI/Prompt.h"
#include "CLI/SyntaxSieve.h"
#include "CLI/TrashCommand.h"
#include "Driver/DiagnosticFormats.h"
#include "IO/FileError.h"
#include "Project/Checker.h"
#include "Project/Project.h"
#include "Project/Testing/TestRunner.h"
#include "Spark/SparkEngine.h"
#include "Spark/SparkScript.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Process.h>

namespace hivec {
namespace {

enum ExitStatus : int { Success, StatementFailed, BadUsage, Unreadable };

int reportNoMemory() {
  errorStream() << "hivec: error: the machine has no more memory [Error "
                << int(ErrorMsg::OUT_OF_MEMORY) << "]\n";
  return StatementFailed;
}

Script readStandardInput() {
  auto Buffer = llvm::MemoryBuffer::getSTDIN();
  if (!Buffer)
    failOn("read", "standard input", Buffer.getError().value());
  return std::make_shared<SourceFile>("<stdin>", (*Buffer)->getBuffer().str());
}

class Tool {
public:
  int run(ArrayRef<const char *> Arguments) {
    try {
      Line = parseCommandLine(Arguments);
      if (Line.Do == CommandLine::Action::Help || Line.Do == CommandLine::Action::Version) {
        llvm::outs() << (Line.Do == CommandLine::Action::Help ? helpText() : versionText());
        return Success;
      }
      configure();
      if (Line.Do == CommandLine::Action::Trash) {
        OnError = StatementFailed;
        runTrashCommand(Line, Options);
        return Success;
      }
      OnError = Unreadable;
      readInputs();
      OnError = StatementFailed;
      if (Line.Do == CommandLine::Action::Test)
        return runTests(Options, {TestPaths, Schema, Init, Line.Update, Line.JUnit})
                   ? Success
                   : StatementFailed;
      if (Line.Output == CommandLine::Emit::SparkSql)
        return translate();
      return Line.Mode == RunMode::Check ? check() : runScripts();
    } catch (const Error &Failure) {
      errorStream() << "hivec: error: " << Failure.Message << '\n';
      for (const std::string &Note : Failure.Notes)
        errorStream() << "note: " << Note << '\n';
      return OnError;
    } catch (const std::bad_alloc &) {
      return reportNoMemory();
    }
  }

private:
  void warnOfSettings() const {
    DiagnosticEngine Diags([](const Diagnostic &Doubt) { Doubt.print(errorStream()); });
    for (auto [Kind, On] : Line.Warnings)
      Diags.enable(Kind, On);
    Diags.setWarningsAsErrors(Line.WarningsAsErrors);
    warnOfDoubtfulSettings(Diags, Options.Conf);
    if (Diags.hasErrors())
      fail(ErrorMsg::INVALID_SETTING, "-Werror refuses these settings");
  }

  /// The command line overrides hivec.yaml, which overrides its hive-site.xml.
  void configure() {
    auto FirstPath =
        llvm::find_if(Line.Inputs, [](const CommandLine::Input &I) { return I.IsPath; });
    ProjectFile = Line.ProjectFile
                      ? *Line.ProjectFile
                      : findProjectFile(FirstPath == Line.Inputs.end() ? "." : FirstPath->Text);
    ProjectUse Use = Line.Do == CommandLine::Action::Test ? ProjectUse::Test
                     : Line.Mode == RunMode::Run          ? ProjectUse::Run
                                                          : ProjectUse::Compile;
    SettingSources Given;
    if (!ProjectFile.empty())
      Repository = Line.ProjectFile ? readProjectFile(ProjectFile, Options, Given)
                                    : readFoundProjectFile(ProjectFile, Use, Options, Given);
    if (!Line.HiveSite.empty())
      readHiveSite(Line.HiveSite, Given);
    for (const auto &[Name, Value] : Line.Settings)
      Given.add(Name, Value);
    Given.applyTo(Options.Conf);
    warnOfSettings();
    for (const auto &[Name, Value] : Line.Variables)
      Options.Vars.Hivevars[Name] = Value;
    for (const auto &[Prefix, Directory] : Line.Mounts)
      Options.Places.add(Prefix, Directory);

    Options.TheHome = Line.Temp
                          ? Home::throwaway()
                          : Home::open(Line.Home.empty() ? Home::defaultDirectory() : Line.Home);
    if (Line.Sandbox)
      Options.Places.enableSandbox(Options.TheHome->directory());
    Options.Mode = Line.Mode;
    Options.Warnings = Line.Warnings;
    Options.WarningsAsErrors = Line.WarningsAsErrors;
    Options.Graphviz = Line.Output == CommandLine::Emit::Dot;
    Options.TimeReport = Line.TimeReport;
    if (Line.RunsOn == CommandLine::Engine::Spark)
      Options.OtherEngine = createSparkEngine(Line.SparkMaster);
  }

  void readInputs() {
    Init = readScripts(Repository.InitPaths);
    llvm::append_range(Init, readScripts(Line.InitPaths));
    if (!Line.Database.empty())
      Init.push_back(std::make_shared<SourceFile>("--database", "USE " + quoteName(Line.Database)));
    bool Tests = Line.Do == CommandLine::Action::Test;
    if (Tests || Line.Mode == RunMode::Check)
      Schema = readScripts(Repository.SchemaPaths);

    // Running a folder's scripts in the order of their names is seldom what is meant.
    bool TakesFolders = Line.Mode == RunMode::Check || Line.Mode == RunMode::SyntaxOnly;
    for (const auto &[Text, IsPath] : Line.Inputs)
      if (!IsPath)
        Scripts.push_back(std::make_shared<SourceFile>("<command line>", Text));
      else if (Tests)
        TestPaths.push_back(Text);
      else if (Text == "-")
        Scripts.push_back(readStandardInput());
      else if (TakesFolders)
        llvm::append_range(Scripts, readScripts(Text));
      else
        Scripts.push_back(readScript(Text));

    if (!Line.Inputs.empty() && !Tests && Scripts.empty())
      fail(ErrorMsg::FILE_ERROR, "no scripts under '{}'", Line.Inputs[0].Text);
    if (Line.Inputs.empty() && !Tests && Line.Mode == RunMode::Check)
      Scripts.push_back(readStandardInput());
  }

  int runScripts() {
    Console Out({.Silent = true});
    Session TheSession(Options, Out);
    Out.attach(TheSession);
    InterruptScope Interrupts(TheSession.progress());
    protectInputs(TheSession.metastore());
    if (!Line.Inputs.empty())
      TheSession.metastore().beginBatch();

    Outcome Overall;
    auto GoesOnAfter = [&](const Outcome &Result) {
      if (!Overall.Failure)
        Overall = Result;
      return !Result.Quit && !(Result.Failure && (!TheSession.goesOnAfterErrors() ||
                                                  TheSession.progress().Cancelled));
    };
    auto RunAll = [&](ArrayRef<Script> Files) {
      if (Line.Mode == RunMode::SyntaxOnly && !Line.Verbose)
        return llvm::all_of(doubtfulStatements(Files), [&](const SourceText &Statement) {
          return GoesOnAfter(TheSession.run(Statement));
        });
      return llvm::all_of(
          Files, [&](const Script &File) { return GoesOnAfter(TheSession.runScript(File)); });
    };
    if (RunAll(Init)) {
      bool Interactive = Line.Inputs.empty() && llvm::sys::Process::StandardInIsUserInput();
      Out.How = {Line.Format.value_or(Interactive ? OutputFormat::Table : OutputFormat::Tsv),
                 Line.Silent, Line.Verbose};
      if (Interactive)
        runPrompt(TheSession);
      else if (!Line.Inputs.empty())
        RunAll(Scripts);
      else
        for (PipedInput Input; Script Piece = Input.next();)
          if (!RunAll(Piece))
            break;
    }
    TheSession.metastore().close();
    return conclude(Overall);
  }

  void protectInputs(MetastoreSession &Metastore) const {
    if (!ProjectFile.empty())
      Metastore.protect(ProjectFile, "the project's file");
    std::vector<StringRef> Paths = {"/dev/stdin"};
    for (const Script &File : llvm::concat<const Script>(Init, Scripts))
      Paths.push_back(File->name());
    // A file that is open but has no name any more, as a here-document, needs no protection.
    for (StringRef Path : Paths)
      if (llvm::SmallString<128> Real;
          llvm::sys::fs::is_regular_file(Path) && !llvm::sys::fs::real_path(Path, Real))
        Metastore.protect(Path, "the running script");
  }

  /// The scripts share a session, as when they run. Nothing is printed unless all of it translates.
  int translate() {
    Console Out({.Silent = true});
    Session TheSession(Options, Out);
    Out.attach(TheSession);
    std::string Translation;
    TheSession.addHook(createSparkTranslator(Translation, TheSession.settings()));
    Outcome Overall;
    for (const Script &File : llvm::concat<Script>(Init, Scripts))
      if (Outcome Result = TheSession.runScript(File); !Overall.Failure)
        Overall = Result;
    if (!Overall.Failure)
      llvm::outs() << Translation;
    return conclude(Overall);
  }

  static int conclude(const Outcome &Overall) {
    if (!Overall.Failure)
      return Success;
    if (!isEnding())
      errorStream() << Overall.failedLine() << '\n';
    return StatementFailed;
  }

  int check() {
    bool Traces = Line.Output != CommandLine::Emit::Nothing;
    CheckReport Report = checkScripts(Options, {Scripts, Schema, Init, Traces});
    if (Line.Diagnostics == CommandLine::DiagnosticFormat::Json)
      llvm::outs() << formatDiagnosticsJson(Report.Diagnostics);
    else if (Line.Diagnostics == CommandLine::DiagnosticFormat::Sarif)
      llvm::outs() << formatDiagnosticsSarif(Report.Diagnostics);
    else
      for (const Diagnostic &Finding : Report.Diagnostics)
        if (Finding.IsError || !Traces)
          Finding.print(errorStream());

    if (Report.FirstFailure)
      return conclude(*Report.FirstFailure);
    if (Traces)
      llvm::outs() << (Line.Output == CommandLine::Emit::Lineage
                           ? formatLineageJson(Report.Flows)
                           : formatLineageGraph(Report.Flows));
    return Success;
  }

  CommandLine Line;
  SessionOptions Options;
  std::string ProjectFile;
  Project Repository;
  std::vector<Script> Init, Schema, Scripts;
  std::vector<std::string> TestPaths;

  ExitStatus OnError = BadUsage;
};

} // namespace

int runHivec(int Argc, char **Argv) {
  int Status = Success;
  std::vector<const char *> Arguments(Argv + 1, Argv + Argc);
  throwOnFailedAllocations();
  try {
    runUntilSignal([&] {
      Status = Tool().run(Arguments);
      llvm::outs().flush();
    });
  } catch (const std::bad_alloc &) {
    return reportNoMemory();
  }
  if (std::error_code Problem = llvm::outs().error()) {
    llvm::outs().clear_error();
    errorStream() << "hivec: error: cannot write the results: " << Problem.message() << '\n';
    return StatementFailed;
  }
  return Status;
}

} // namespace hivec
