#include "CLI/RunCommand.h"

#include "CLI/Console.h"
#include "CLI/Interrupts.h"
#include "CLI/PipedInput.h"
#include "CLI/Prompt.h"
#include "CLI/RepositoryCommands.h"
#include "CLI/SyntaxSieve.h"
#include "IO/LocalFileSystem.h"
#include "Project/FindFiles.h"
#include "Project/JobStart.h"
#include "Project/JobTables.h"
#include "Spark/SparkScript.h"
#include "Storage/FileFormat.h"

#include <future>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>

namespace hivec {
namespace {

/// Parquet's libraries take longer to load than most statements take to run. So a script that names
/// the format, and has a query, gets them loaded while its first statements run.
std::future<void> loadFormatsAhead(ArrayRef<Script> Scripts) {
  auto Mentions = [&](StringRef Word) {
    return llvm::any_of(
        Scripts, [&](const Script &File) { return File->text().contains_insensitive(Word); });
  };
  if (!Mentions("parquet") || !Mentions("select"))
    return {};
  // A failure is reported when the module is used.
  return std::async(std::launch::async | std::launch::deferred, [] { parquetFormat(); });
}

class ScriptRunner {
public:
  ScriptRunner(const Invocation &Call, const RunInputs &Inputs)
      : Line(Call.Line), Options(Call.Options), ProjectFile(Call.ProjectFile), Init(Inputs.Init),
        Scripts(Inputs.Scripts), OfJob(Inputs.OfJob), HasScripts(OfJob || !Line.Inputs.empty()) {
    if (OfJob)
      findScriptsIn(*OfJob->Tree, Options);
  }

  ExitStatus run() {
    std::future<void> Loading =
        Line.Mode == RunMode::Run ? loadFormatsAhead(Scripts) : std::future<void>();
    Console Out({.Silent = true});
    Session TheSession(Options, Out);
    Out.attach(TheSession);
    InterruptScope Interrupts(TheSession.progress());
    protectInputs(TheSession.metastore());
    if (HasScripts)
      TheSession.metastore().beginBatch();

    Outcome Overall;
    auto GoesOnAfter = [&](const Outcome &Result) {
      if (!Overall.Failure)
        Overall = Result;
      return !Result.Quit && !(Result.Failure && (!TheSession.goesOnAfterErrors() ||
                                                  TheSession.progress().Cancelled));
    };
    auto RunAll = [&](ArrayRef<Script> Files) {
      if (Line.Mode == RunMode::SyntaxOnly && !Line.Verbose &&
          canSieve(Files, TheSession.settings()))
        return llvm::all_of(
            doubtfulStatements(Files, TheSession.settings()),
            [&](const SourceText &Statement) { return GoesOnAfter(TheSession.run(Statement)); });
      return llvm::all_of(
          Files, [&](const Script &File) { return GoesOnAfter(TheSession.runScript(File)); });
    };
    if (GoesOnAfter(begin(TheSession)) && RunAll(Init)) {
      bool Interactive = !HasScripts && llvm::sys::Process::StandardInIsUserInput();
      Out.How = {Line.Format.value_or(Interactive ? OutputFormat::Table : OutputFormat::Tsv),
                 Line.Silent, Line.Verbose};
      if (Interactive)
        runPrompt(TheSession);
      else if (HasScripts)
        RunAll(Scripts);
      else
        for (PipedInput Input; Script Piece = Input.next(TheSession.settings());)
          if (!RunAll(Piece))
            break;
    }
    TheSession.metastore().close();
    return conclude(Overall);
  }

  /// The scripts share a session, as when they run. Nothing is printed unless all of it translates.
  ExitStatus translate() {
    Console Out({.Silent = true});
    Session TheSession(Options, Out);
    Out.attach(TheSession);
    std::string Translation;
    TheSession.setLeniency(Leniency::None); // A translation can leave nothing open.
    TheSession.addHook(createSparkTranslator(Translation, TheSession.settings()));
    Outcome Overall = begin(TheSession);
    for (const Script &File : llvm::concat<const Script>(Init, Scripts))
      if (Outcome Result = TheSession.runScript(File); !Overall.Failure)
        Overall = Result;
    if (!Overall.Failure)
      llvm::outs() << Translation;
    return conclude(Overall);
  }

private:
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

  /// What is only compiled, or runs in a throwaway home, always gets the job's tables.
  Outcome begin(Session &TheSession) const {
    if (!OfJob)
      return {};
    if (Line.CreateTables || Line.Temp || Line.Mode != RunMode::Run)
      for (const std::string &Name : createTablesFor(TheSession, *OfJob,
                                                     Line.CreateTables ? WrittenTables::AsDeclared
                                                                       : WrittenTables::InTheHome))
        if (Line.CreateTables && !Line.Silent)
          errorStream() << "note: created " << Name << '\n';
    return startJob(TheSession, OfJob->Jobs[0]);
  }

  const CommandLine &Line;
  SessionOptions Options;
  const std::string &ProjectFile;
  ArrayRef<Script> Init, Scripts;
  const std::optional<CheckInputs> &OfJob;
  bool HasScripts;
};

} // namespace

RunInputs readRunInputs(const Invocation &Call) {
  const CommandLine &Line = Call.Line;
  RunInputs Inputs{.Init = Call.initScripts()};
  if (!Line.JobName.empty()) {
    for (const CommandLine::Input &Each : Line.Inputs)
      if (!localDisk().isDirectory(Each.Text))
        fail(ErrorMsg::INVALID_SETTING, "--job takes the folder of a repository, and '{}' is none",
             Each.Text);
    Inputs.OfJob = readCheckInputs(Call);
    requireKnownValues(Inputs.OfJob->Jobs[0]);
    Inputs.Scripts = Inputs.OfJob->Jobs[0].Scripts;
    return Inputs;
  }

  // Running a folder's scripts in the order of their names is seldom what is meant.
  bool TakesFolders = Line.Mode == RunMode::Check || Line.Mode == RunMode::SyntaxOnly;
  for (const CommandLine::Input &Each : Line.Inputs)
    if (!Each.IsPath || Each.Text == "-")
      Inputs.Scripts.push_back(Invocation::readText(Each));
    else if (TakesFolders)
      llvm::append_range(Inputs.Scripts, readScripts(Each.Text));
    else
      Inputs.Scripts.push_back(readScript(Each.Text));
  for (Script &File : Inputs.Scripts)
    File =
        Call.Repo->render(File, Call.Options.Vars.Hivevars,
                          Line.Mode == RunMode::SyntaxOnly ? Unknowns::Allowed : Unknowns::Refused);
  if (!Line.Inputs.empty() && Inputs.Scripts.empty())
    fail(ErrorMsg::FILE_ERROR, "no scripts under '{}'", Line.Inputs[0].Text);
  if (Line.Inputs.empty() && Line.Mode == RunMode::Check)
    Inputs.Scripts.push_back(Invocation::readText({"-", /*IsPath=*/true}));
  return Inputs;
}

ExitStatus runScripts(const Invocation &Call, const RunInputs &Inputs) {
  ScriptRunner Runner(Call, Inputs);
  return Call.Line.Output == CommandLine::Emit::SparkSql ? Runner.translate() : Runner.run();
}

} // namespace hivec
