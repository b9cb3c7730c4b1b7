#include "CLI/CommandLine.h"

#include "Basic/OptionReader.h"
#include "Project/Project.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace hivec {

namespace {

class FlagReader {
public:
  explicit FlagReader(ArrayRef<const char *> Arguments)
      : Line{.Do = takeAction(Arguments)}, Option(Arguments) {}

  CommandLine read() {
    while (Option.next())
      if (Option.isOperand())
        Line.Inputs.push_back({Option.word().str(), /*IsPath=*/true});
      else if (Line.Do == CommandLine::Action::Lsp && Option.is({"--stdio"}))
        continue; // Some editors add it, and there is no other way.
      else if (Option.word().starts_with("-W"))
        readWarning(Option.word().drop_front(2));
      else if (!readHiveFlag() && !readPlaceFlag() && !readModeFlag() && !readRepositoryFlag())
        Option.rejectUnknown();
    if (Line.Do == CommandLine::Action::Help || Line.Do == CommandLine::Action::Version)
      return std::move(Line);
    if (Line.Do == CommandLine::Action::Trash)
      readTrashAction();
    if (Line.Do == CommandLine::Action::Lsp)
      readLspAction();
    checkRemoteFlags();
    if (Line.Do == CommandLine::Action::Diff)
      checkDiffAction();
    if (Line.Do == CommandLine::Action::Init || Line.Do == CommandLine::Action::Jobs ||
        Line.Do == CommandLine::Action::Impact)
      readRepositoryAction();
    checkCombination();
    checkRepositoryFlags();
    checkVersions();
    return std::move(Line);
  }

private:
  using Emit = CommandLine::Emit;
  using Engine = CommandLine::Engine;
  using DiagnosticFormat = CommandLine::DiagnosticFormat;
  using TrashAction = CommandLine::TrashAction;

  template <typename... Ts>
  [[noreturn]] static void reject(fmt::format_string<Ts...> Format, Ts &&...Args) {
    fail(ErrorMsg::GENERIC_ERROR, Format, std::forward<Ts>(Args)...);
  }

  /// Only the first word can name one; later, "test" is a script. So is "jobs" in `jobs --check`.
  static CommandLine::Action takeAction(ArrayRef<const char *> &Arguments) {
    using Action = CommandLine::Action;
    auto Named = llvm::StringSwitch<Action>(Arguments.empty() ? "" : Arguments.front())
                     .Case("init", Action::Init)
                     .Case("jobs", Action::Jobs)
                     .Case("impact", Action::Impact)
                     .Case("test", Action::Test)
                     .Case("trash", Action::Trash)
                     .Case("diff", Action::Diff)
                     .Case("lsp", Action::Lsp)
                     .Default(Action::Scripts);
    auto TakesFolders = [](StringRef Word) {
      return Word == "--check" || Word == "--syntax-only" || Word.starts_with("--emit");
    };
    if (Named == Action::Scripts ||
        (Named == Action::Jobs && llvm::any_of(Arguments, TakesFolders)))
      return Action::Scripts;
    Arguments.consume_front();
    return Named;
  }

  void setMode(RunMode Mode) {
    if (Line.Mode != RunMode::Run && Line.Mode != Mode)
      reject("give only one of --explain, --check and --syntax-only");
    Line.Mode = Mode;
  }

  void readWarning(StringRef Name) {
    bool On = !Name.consume_front("no-");
    if (Name == "error")
      Line.WarningsAsErrors = On;
    else if (std::optional<Warning> Kind = findWarning(Name))
      Line.Warnings.emplace_back(*Kind, On);
    else
      reject("no warning named '{}'", Name);
  }

  void readVersions(StringRef List) {
    Line.Versions = dialectsNamed(List.str());
    Line.Settings.emplace_back(setting::HivecHiveVersion.name(), Line.Versions[0]->version());
  }

  void checkVersions() const {
    if (Line.Versions.size() > 1 && Line.Do != CommandLine::Action::Test)
      reject("only hivec test takes several versions; to compare two, use --check --upgrade-to");
    if (Line.Versions.size() > 1 && Line.Update)
      reject("--update takes the rows of one version, so give --hive only that");
    if (Line.UpgradeTo && (Line.Do != CommandLine::Action::Scripts || Line.Mode != RunMode::Check ||
                           Line.Output != Emit::Nothing))
      reject("--upgrade-to is for --check");
  }

  bool readHiveFlag() {
    if (Option.is({"-f"}))
      Line.Inputs.push_back({Option.value().str(), /*IsPath=*/true});
    else if (Option.is({"-e"}))
      Line.Inputs.push_back({Option.value().str(), /*IsPath=*/false});
    else if (Option.is({"-i"}))
      Line.InitPaths.emplace_back(Option.value());
    else if (Option.is({"-d", "--define", "--hivevar"}))
      Line.Variables.emplace_back(Option.assignment());
    else if (Option.is({"--hiveconf"}))
      Line.Settings.emplace_back(Option.assignment());
    else if (Option.is({"--database"}))
      Line.Database = Option.value();
    else if (Option.is({"-S", "--silent"}))
      Line.Silent = true;
    else if (Option.is({"-v", "--verbose"}))
      Line.Verbose = true;
    else if (Option.is({"-h", "-H", "--help"}))
      Line.Do = CommandLine::Action::Help;
    else if (Option.is({"--version"}))
      Line.Do = CommandLine::Action::Version;
    else
      return false;
    return true;
  }

  bool readPlaceFlag() {
    if (Option.is({"--home"}))
      Line.Home = Option.value();
    else if (Option.is({"--temp"}))
      Line.Temp = true;
    else if (Option.is({"--mount"}))
      Line.Mounts.emplace_back(Option.assignment());
    else if (Option.is({"--jar"}))
      Line.Jars.emplace_back(Option.value());
    else if (Option.is({"--sandbox"}))
      Line.Sandbox = true;
    else if (Option.is({"--config"}))
      Line.ProjectFile = Option.value();
    else if (Option.is({"--no-config"}))
      Line.ProjectFile = "";
    else if (Option.is({"--hive-site"}))
      Line.HiveSite = Option.value();
    else if (Option.is({"--save-catalog"}))
      Line.SnapshotDirectory = Option.nonEmptyValue();
    else
      return Line.Remote.readFlag(Option, /*MayWrite=*/true);
    return true;
  }

  bool readModeFlag() {
    if (Option.is({"--hive"}))
      readVersions(Option.value());
    else if (Option.is({"--upgrade-to"}))
      Line.UpgradeTo = &Dialect::named(Option.value());
    else if (Option.is({"--explain"}))
      setMode(RunMode::Explain);
    else if (Option.is({"--check"}))
      setMode(RunMode::Check);
    else if (Option.is({"--java-types"}))
      Line.JavaTypes = true;
    else if (Option.is({"--syntax-only"}))
      setMode(RunMode::SyntaxOnly);
    else if (Option.is({"--emit"}))
      Line.Output = Option.choice<Emit>({{"dot", Emit::Dot},
                                         {"lineage", Emit::Lineage},
                                         {"lineage-dot", Emit::LineageDot},
                                         {"openlineage", Emit::OpenLineage},
                                         {"spark-sql", Emit::SparkSql}});
    else if (Option.is({"--engine"}))
      Line.RunsOn = Option.choice<Engine>({{"native", Engine::Native}, {"spark", Engine::Spark}});
    else if (Option.is({"--spark-master"}))
      Line.SparkMaster = Option.value();
    else if (Option.is({"--output"}))
      Line.Format = Option.choice<OutputFormat>({{"tsv", OutputFormat::Tsv},
                                                 {"csv", OutputFormat::Csv},
                                                 {"json", OutputFormat::Json},
                                                 {"table", OutputFormat::Table}});
    else if (Option.is({"--diagnostics"}))
      Line.Diagnostics = Option.choice<DiagnosticFormat>({{"text", DiagnosticFormat::Text},
                                                          {"json", DiagnosticFormat::Json},
                                                          {"sarif", DiagnosticFormat::Sarif}});
    else if (Option.is({"--time-report"}))
      Line.TimeReport = true;
    else if (Option.is({"--update"}))
      Line.Update = true;
    else if (Option.is({"--to"}))
      Line.RestoreInto = Option.value();
    else if (Option.is({"--case"}))
      Line.Cases.emplace_back(Option.value());
    else if (Option.is({"--junit"}))
      Line.JUnit = Option.value();
    else if (Option.is({"--key"}))
      for (StringRef Name : llvm::split(Option.nonEmptyValue(), ','))
        Line.Keys.push_back(Name.trim(" `").lower());
    else if (Option.is({"--rows"}))
      Line.SampleRows = Option.number(0, INT32_MAX);
    else
      return false;
    return true;
  }

  bool readRepositoryFlag() {
    if (Option.is({"--job"}))
      Line.JobName = Option.value();
    else if (Option.is({"--create-tables"}))
      Line.CreateTables = true;
    else if (Option.is({"--upstream"}))
      Line.Upstream = true;
    else if (Option.is({"--baseline"}))
      Line.Baseline = Option.value();
    else if (Option.is({"--no-baseline"}))
      Line.Baseline = "";
    else if (Option.is({"--update-baseline"}))
      Line.UpdateBaseline = true;
    else
      return false;
    return true;
  }

  void readRepositoryAction() {
    if (Line.Mode != RunMode::Run || Line.Output != Emit::Nothing || !Line.JobName.empty() ||
        Line.Diagnostics != DiagnosticFormat::Text)
      reject("hivec init, jobs and impact only read a repository");
    if (Line.Format && (Line.Format != OutputFormat::Json || Line.Do == CommandLine::Action::Init))
      reject("of the formats of --output, hivec jobs and hivec impact have only json");
    Line.Mode = RunMode::Check;
    if (Line.Do == CommandLine::Action::Impact) {
      if (Line.Inputs.empty() || !Line.Inputs[0].IsPath)
        reject("hivec impact needs a table or a column, as in db.table.column");
      Line.Subject = Line.Inputs[0].Text;
      Line.Inputs.erase(Line.Inputs.begin());
    } else if (!llvm::all_of(Line.Inputs, std::mem_fn(&CommandLine::Input::IsPath))) {
      reject("hivec init and hivec jobs take no -e");
    }
    if (Line.Do == CommandLine::Action::Init &&
        (Line.Inputs.size() > 1 || !Line.ProjectFile.value_or("").empty()))
      reject("hivec init takes one folder, and writes its hivec.yaml");
  }

  void readLspAction() {
    if (!Line.Inputs.empty())
      reject("hivec lsp takes no files; the editor names them");
    if (Line.JavaTypes || !Line.Remote.Written.empty() || Line.UpdateBaseline)
      reject("hivec lsp runs nothing and writes nothing");
    if (Line.Mode != RunMode::Run || Line.Output != Emit::Nothing || Line.Format ||
        Line.Diagnostics != DiagnosticFormat::Text)
      reject("hivec lsp only speaks the Language Server Protocol");
    Line.Mode = RunMode::Check;
  }

  void checkRepositoryFlags() const {
    bool OnScripts = Line.Do == CommandLine::Action::Scripts;
    if (Line.Upstream && Line.Do != CommandLine::Action::Impact)
      reject("--upstream is for hivec impact");
    if (!Line.JobName.empty() && !OnScripts)
      reject("--job is for running, explaining or checking; a test names its job with `job:`");
    if (Line.CreateTables && (Line.JobName.empty() || Line.Mode != RunMode::Run))
      reject("--create-tables is for running a --job");
    if ((Line.Baseline || Line.UpdateBaseline) && Line.Do != CommandLine::Action::Lsp &&
        !(OnScripts && Line.Mode == RunMode::Check && Line.Output == Emit::Nothing))
      reject("a baseline is for --check");
    if (Line.UpdateBaseline && (Line.Baseline == "" || !Line.JobName.empty()))
      reject("--update-baseline takes neither --no-baseline nor --job");
    if (!Line.JobName.empty() &&
        !llvm::all_of(Line.Inputs, std::mem_fn(&CommandLine::Input::IsPath)))
      reject("give only one of --job and -e");
  }

  void checkRemoteFlags() const {
    using Action = CommandLine::Action;
    const RemoteAccess &Remote = Line.Remote;
    if (!Line.SnapshotDirectory.empty() &&
        (Line.Do != Action::Scripts || Line.Mode != RunMode::Check || Line.Output != Emit::Nothing))
      reject("--save-catalog is for --check");
    if (Line.Do == Action::Test &&
        (!Remote.Catalog.value_or("").empty() || !Remote.Read.empty() || !Remote.Written.empty()))
      reject("hivec test sees only its inputs, and so takes no --catalog or --remote");
    if (!Remote.Written.empty() && Line.Sandbox)
      reject("give only one of --sandbox and --remote-write");
    if (Line.Do != Action::Diff && (!Line.Keys.empty() || Line.SampleRows))
      reject("--key and --rows are for hivec diff");
  }

  void checkDiffAction() const {
    if (Line.Inputs.empty() || Line.Inputs.size() > 2 ||
        !llvm::all_of(Line.Inputs, std::mem_fn(&CommandLine::Input::IsPath)))
      reject("hivec diff takes a table and perhaps a partition, as in shop.sales ds=2024-03-01");
    if (Line.Mode != RunMode::Run || Line.Output != Emit::Nothing || Line.Format ||
        Line.RunsOn != Engine::Native || Line.Temp || !Line.Remote.Written.empty())
      reject("hivec diff only compares what an earlier run left in a home");
  }

  void readTrashAction() {
    if (Line.Mode != RunMode::Run || Line.Output != Emit::Nothing ||
        Line.RunsOn != Engine::Native || Line.Format || !Line.InitPaths.empty() ||
        !llvm::all_of(Line.Inputs, std::mem_fn(&CommandLine::Input::IsPath)))
      reject("hivec trash runs no scripts");
    if (Line.Inputs.empty())
      return;
    Line.OnTrash = choose<TrashAction>("hivec trash", Line.Inputs.front().Text,
                                       {{"list", TrashAction::List},
                                        {"restore", TrashAction::Restore},
                                        {"empty", TrashAction::Empty}});
    Line.Inputs.erase(Line.Inputs.begin());
    if (Line.OnTrash == TrashAction::Restore && Line.Inputs.empty())
      reject("hivec trash restore needs an id, which hivec trash lists");
  }

  void checkCombination() {
    if (Line.Output == Emit::Dot)
      setMode(RunMode::Explain);
    else if (Line.Output != Emit::Nothing)
      setMode(RunMode::Check);
    bool Tests = Line.Do == CommandLine::Action::Test;
    if (Line.Temp && !Line.Home.empty())
      reject("give only one of --home and --temp");
    if (!Line.RestoreInto.empty() && Line.OnTrash != TrashAction::Restore)
      reject("--to is for hivec trash restore");
    if (!Tests && (Line.Update || !Line.JUnit.empty()))
      reject("--update and --junit are for hivec test");
    if (!Tests && !Line.Cases.empty())
      reject("--case is for hivec test");
    if (Tests && (Line.Mode != RunMode::Run || Line.Output != Emit::Nothing ||
                  Line.RunsOn != Engine::Native))
      reject("hivec test only runs scripts, on hivec's own engine");
    if (Line.Diagnostics != DiagnosticFormat::Text &&
        (Line.Mode != RunMode::Check || Line.Output != Emit::Nothing))
      reject("--diagnostics is for --check");
    if (Line.JavaTypes && Line.Mode != RunMode::Check && Line.Mode != RunMode::Explain)
      reject("--java-types is for --check, --explain and --emit");
    if (Line.RunsOn != Engine::Native && Line.Mode != RunMode::Run)
      reject("--engine is for running scripts");
    if (!Line.SparkMaster.empty() && Line.RunsOn != Engine::Spark)
      reject("--spark-master is for --engine spark");
  }

  CommandLine Line;
  OptionReader Option;
};

} // namespace

CommandLine parseCommandLine(ArrayRef<const char *> Arguments) {
  return FlagReader(Arguments).read();
}

} // namespace hivec
