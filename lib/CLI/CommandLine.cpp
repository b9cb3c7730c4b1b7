#include "CLI/CommandLine.h"

#include "Basic/OptionReader.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

StringRef helpText() {
  return R"(hivec runs, explains and checks HiveQL, with no JVM and no cluster.

usage: hivec [options] [FILE...]     no FILE: standard input, or a prompt on a terminal
       hivec --check DIR|FILE...     report every error, with no data and no change on disk
       hivec test [DIR|FILE...]      run *.test.yaml files
       hivec trash [list [ID...]]    list what statements dropped, removed or overwrote
       hivec trash restore ID...     put that back; --to DIR: put its files there instead
       hivec trash empty [ID...]     delete it for good

As in Hive:
  -f FILE                  run a script
  -e SQL                   run statements
  -i FILE                  run a script first, such as .hiverc
  -d, --define, --hivevar K=V
                           set a variable
  --hiveconf K=V           set a setting
  --database DB            start in this database
  -S, --silent             leave out times and progress
  -v, --verbose            echo each statement

What to do:
  --explain                print each statement's plan; nothing on disk changes
  --check                  print only diagnostics, and all of them
  --syntax-only            only parse
  --emit=dot               with --explain: draw the plans for Graphviz
  --emit=lineage           print table and column lineage as JSON (lineage-dot: for Graphviz)
  --emit=spark-sql         translate the script to Spark SQL
  --engine spark           run the queries on Spark; --spark-master URL says where

Where things are:
  --home DIR               holds metastore/ and warehouse/; default $HIVEC_HOME, else ./.hivec
  --temp                   use a throwaway home
  --mount PREFIX=DIR       map hdfs://..., s3a://... or an absolute prefix to a local directory
  --sandbox                keep every other path under the home, and refuse shell commands
  --config FILE            read this hivec.yaml, not the nearest one; --no-config: read none
  --hive-site FILE         read settings from a hive-site.xml

Output:
  --output FORMAT          tsv (the default), csv, json or table (the default at the prompt)
  --diagnostics=FORMAT     with --check: text, json or sarif
  -WNAME, -Wno-NAME        turn a warning on or off; -Werror makes warnings errors
  --time-report            print the time of each phase and stage
  --update                 with test: rewrite the expected rows
  --junit FILE             with test: write a JUnit XML report

Exit status: 0 success, 1 a statement failed, 2 bad usage, 3 a script could not be read.
)";
}

namespace {

class FlagReader {
public:
  explicit FlagReader(ArrayRef<const char *> Arguments)
      : Line{.Do = takeAction(Arguments)}, Option(Arguments) {}

  CommandLine read() {
    while (Option.next())
      if (Option.isOperand())
        Line.Inputs.push_back({Option.word().str(), /*IsPath=*/true});
      else if (Option.word().starts_with("-W"))
        readWarning(Option.word().drop_front(2));
      else if (!readHiveFlag() && !readPlaceFlag() && !readModeFlag())
        Option.rejectUnknown();
    if (Line.Do == CommandLine::Action::Trash)
      readTrashAction();
    checkCombination();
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

  /// Only the first word can name one; later, "test" is a script.
  static CommandLine::Action takeAction(ArrayRef<const char *> &Arguments) {
    StringRef First = Arguments.empty() ? "" : Arguments.front();
    if (First != "test" && First != "trash")
      return CommandLine::Action::Scripts;
    Arguments.consume_front();
    return First == "test" ? CommandLine::Action::Test : CommandLine::Action::Trash;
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
    else if (Option.is({"--sandbox"}))
      Line.Sandbox = true;
    else if (Option.is({"--config"}))
      Line.ProjectFile = Option.value();
    else if (Option.is({"--no-config"}))
      Line.ProjectFile = "";
    else if (Option.is({"--hive-site"}))
      Line.HiveSite = Option.value();
    else
      return false;
    return true;
  }

  bool readModeFlag() {
    if (Option.is({"--explain"}))
      setMode(RunMode::Explain);
    else if (Option.is({"--check"}))
      setMode(RunMode::Check);
    else if (Option.is({"--syntax-only"}))
      setMode(RunMode::SyntaxOnly);
    else if (Option.is({"--emit"}))
      Line.Output = Option.choice<Emit>({{"dot", Emit::Dot},
                                         {"lineage", Emit::Lineage},
                                         {"lineage-dot", Emit::LineageDot},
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
    else if (Option.is({"--junit"}))
      Line.JUnit = Option.value();
    else
      return false;
    return true;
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
    if (Tests && (Line.Mode != RunMode::Run || Line.Output != Emit::Nothing ||
                  Line.RunsOn != Engine::Native))
      reject("hivec test only runs scripts, on hivec's own engine");
    if (Line.Diagnostics != DiagnosticFormat::Text &&
        (Line.Mode != RunMode::Check || Line.Output != Emit::Nothing))
      reject("--diagnostics is for --check");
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
