#include "CLI/Tool.h"

#include "Basic/Allocation.h"
#include "Basic/Version.h"
#include "CLI/Diff/DiffCommand.h"
#include "CLI/HelpText.h"
#include "CLI/Interrupts.h"
#include "CLI/LineageCommand.h"
#include "CLI/LspCommand.h"
#include "CLI/RepositoryCommands.h"
#include "CLI/RunCommand.h"
#include "CLI/TrashCommand.h"
#include "Metastore/LiveCatalog.h"
#include "Project/Testing/TestRunner.h"

namespace hivec {
namespace {

int reportNoMemory() {
  errorStream() << "hivec: error: the machine has no more memory [Error "
                << int(ErrorMsg::OUT_OF_MEMORY) << "]\n";
  return StatementFailed;
}

class Tool {
public:
  int run(ArrayRef<const char *> Arguments) {
    try {
      CommandLine Line = parseCommandLine(Arguments);
      if (Line.Do == CommandLine::Action::Help || Line.Do == CommandLine::Action::Version) {
        llvm::outs() << (Line.Do == CommandLine::Action::Help ? helpText() : versionText());
        return Success;
      }
      if (Line.Do == CommandLine::Action::Lsp)
        return runLanguageServer(Line);
      return dispatch(Invocation(std::move(Line)));
    } catch (const Error &Failure) {
      errorStream() << "hivec: error: " << Failure.Message << '\n';
      for (const std::string &Note : Failure.Notes)
        errorStream() << "note: " << Note << '\n';
      return OnError == Unreadable && Failure.Code == ErrorMsg::INVALID_SETTING ? BadUsage
                                                                                : OnError;
    } catch (const std::bad_alloc &) {
      return reportNoMemory();
    }
  }

private:
  /// Each command first reads its inputs, which has an exit status of its own.
  template <typename Inputs> Inputs afterReading(Inputs Read) {
    OnError = StatementFailed;
    return Read;
  }

  ExitStatus dispatch(const Invocation &Call) {
    const CommandLine &Line = Call.Line;
    OnError = Unreadable;
    switch (Line.Do) {
    case CommandLine::Action::Trash:
      OnError = StatementFailed;
      runTrashCommand(Line, Call.Options);
      return Success;
    case CommandLine::Action::Test:
      return runTests(Call.Options, afterReading(suiteOf(Call))) ? Success : StatementFailed;
    case CommandLine::Action::Diff:
      return runDiff(Call);
    case CommandLine::Action::Jobs:
      listJobs(Call);
      return Success;
    case CommandLine::Action::Init:
      OnError = StatementFailed;
      initRepository(Call);
      return Success;
    default:
      break;
    }
    // A check goes on after errors, and would report one that cannot be reached for each statement.
    if (Call.Options.Live && Line.Mode == RunMode::Check) {
      OnError = StatementFailed;
      Call.Options.Live->listDatabases();
      OnError = Unreadable;
    }
    if (Line.Mode != RunMode::Check || Line.Output == CommandLine::Emit::SparkSql)
      return runScripts(Call, afterReading(readRunInputs(Call)));
    CheckInputs Inputs = afterReading(readCheckInputs(Call));
    return Line.Do == CommandLine::Action::Impact || Line.Output != CommandLine::Emit::Nothing
               ? conclude(runLineageCommand(Line, Call.Options, Inputs))
               : runCheck(Call, Inputs);
  }

  static TestSuite suiteOf(const Invocation &Call) {
    TestSuite Suite{.Cases = Call.Line.Cases,
                    .Repo = *Call.Repo,
                    .Schema = Call.Repo->schemaJobs(),
                    .Init = Call.initScripts(),
                    .Versions = Call.Line.Versions,
                    .Update = Call.Line.Update,
                    .JUnitPath = Call.Line.JUnit};
    if (Suite.Versions.size() < 2)
      Suite.Versions = {&Call.Options.Conf.dialect()};
    for (const CommandLine::Input &Each : Call.Line.Inputs)
      if (Each.IsPath)
        Suite.Paths.push_back(Each.Text);
    return Suite;
  }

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
