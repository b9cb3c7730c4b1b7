#include "CLI/CommandLine.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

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
  explicit FlagReader(ArrayRef<const char *> Arguments) : Rest(Arguments) {}

  CommandLine read() {
    if (!Rest.empty() && StringRef(Rest[0]) == "test") {
      Line.Do = CommandLine::Action::Test;
      Rest.consume_front();
    } else if (!Rest.empty() && StringRef(Rest[0]) == "trash") {
      Line.Do = CommandLine::Action::Trash;
      Rest.consume_front();
    }
    for (bool OnlyPaths = false; !Rest.empty();) {
      StringRef Word = Rest.consume_front();
      if (OnlyPaths || !Word.starts_with("-") || Word == "-")
        Line.Inputs.push_back({Word.str(), true});
      else if (Word == "--")
        OnlyPaths = true;
      else
        readFlag(Word);
    }
    if (Line.Do == CommandLine::Action::Trash)
      readTrashAction();
    checkCombination();
    return std::move(Line);
  }

private:
  template <typename... Ts>
  [[noreturn]] static void reject(fmt::format_string<Ts...> Format, Ts &&...Args) {
    fail(ErrorMsg::INVALID_SETTING, Format, std::forward<Ts>(Args)...);
  }

  /// Hive also takes a long flag with one dash.
  bool is(std::initializer_list<StringRef> Names) {
    for (StringRef Name : Names) {
      if (Flag == Name || (Name.starts_with("--") && Flag == Name.drop_front()))
        return true;
      Known.push_back(Name.str());
    }
    return false;
  }

  std::string value() {
    if (Attached)
      return std::exchange(Attached, std::nullopt)->str();
    if (Rest.empty())
      reject("{} needs a value", Flag);
    return Rest.consume_front();
  }

  std::pair<std::string, std::string> assignment() {
    std::string Text = value();
    size_t Equals = Text.find('=');
    if (Equals == std::string::npos || Equals == 0)
      reject("{} takes NAME=VALUE, not '{}'", Flag, Text);
    return {Text.substr(0, Equals), Text.substr(Equals + 1)};
  }

  /// The position of the value among Words.
  size_t choice(ArrayRef<StringRef> Words) {
    std::string Text = value();
    if (!llvm::is_contained(Words, Text))
      reject("{} takes {}, not '{}'", Flag, llvm::join(Words, ", "), Text);
    return llvm::find(Words, Text) - Words.begin();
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
    if (is({"-f"}))
      Line.Inputs.push_back({value(), true});
    else if (is({"-e"}))
      Line.Inputs.push_back({value(), false});
    else if (is({"-i"}))
      Line.InitPaths.push_back(value());
    else if (is({"-d", "--define", "--hivevar"}))
      Line.Variables.push_back(assignment());
    else if (is({"--hiveconf"}))
      Line.Settings.push_back(assignment());
    else if (is({"--database"}))
      Line.Database = value();
    else if (is({"-S", "--silent"}))
      Line.Silent = true;
    else if (is({"-v", "--verbose"}))
      Line.Verbose = true;
    else if (is({"-h", "-H", "--help"}))
      Line.Do = CommandLine::Action::Help;
    else if (is({"--version"}))
      Line.Do = CommandLine::Action::Version;
    else
      return false;
    return true;
  }

  bool readPlaceFlag() {
    if (is({"--home"}))
      Line.Home = value();
    else if (is({"--temp"}))
      Line.Temp = true;
    else if (is({"--mount"}))
      Line.Mounts.push_back(assignment());
    else if (is({"--sandbox"}))
      Line.Sandbox = true;
    else if (is({"--config"}))
      Line.ProjectFile = value();
    else if (is({"--no-config"}))
      Line.ProjectFile = "";
    else if (is({"--hive-site"}))
      Line.HiveSite = value();
    else
      return false;
    return true;
  }

  bool readModeFlag() {
    if (is({"--explain"}))
      setMode(RunMode::Explain);
    else if (is({"--check"}))
      setMode(RunMode::Check);
    else if (is({"--syntax-only"}))
      setMode(RunMode::SyntaxOnly);
    else if (is({"--emit"}))
      Line.Output = CommandLine::Emit(1 + choice({"dot", "lineage", "lineage-dot", "spark-sql"}));
    else if (is({"--engine"}))
      Line.Engine = choice({"native", "spark"}) ? "spark" : "";
    else if (is({"--spark-master"}))
      Line.SparkMaster = value();
    else if (is({"--output"}))
      Line.Format = OutputFormat(choice({"tsv", "csv", "json", "table"}));
    else if (is({"--diagnostics"}))
      Line.Diagnostics = CommandLine::DiagnosticFormat(choice({"text", "json", "sarif"}));
    else if (is({"--time-report"}))
      Line.TimeReport = true;
    else if (is({"--update"}))
      Line.Update = true;
    else if (is({"--to"}))
      Line.RestoreInto = value();
    else if (is({"--junit"}))
      Line.JUnit = value();
    else
      return false;
    return true;
  }

  void readFlag(StringRef Word) {
    if (Word.consume_front("-W"))
      return readWarning(Word);
    Flag = Word;
    if (Word.starts_with("--") && Word.contains('='))
      std::tie(Flag, Attached) = Word.split('=');
    Known.clear();
    if (!readHiveFlag() && !readPlaceFlag() && !readModeFlag())
      throw Error(ErrorMsg::INVALID_SETTING, {}, fmt::format("unknown option '{}'", Flag))
          .suggest(Flag, Known);
    if (Attached)
      reject("{} takes no value", Flag);
  }

  void readTrashAction() {
    if (Line.Mode != RunMode::Run || Line.Output != CommandLine::Emit::Nothing ||
        !Line.Engine.empty() || Line.Format || !Line.InitPaths.empty() ||
        !llvm::all_of(Line.Inputs, std::mem_fn(&CommandLine::Input::IsPath)))
      reject("hivec trash runs no scripts");
    if (Line.Inputs.empty())
      return;
    Flag = "hivec trash";
    std::string Word = Line.Inputs.front().Text;
    Attached = Word;
    Line.OnTrash = CommandLine::TrashAction(choice({"list", "restore", "empty"}));
    Line.Inputs.erase(Line.Inputs.begin());
    if (Line.OnTrash == CommandLine::TrashAction::Restore && Line.Inputs.empty())
      reject("hivec trash restore needs an id, which hivec trash lists");
  }

  void checkCombination() {
    using Emit = CommandLine::Emit;
    if (Line.Output == Emit::Dot)
      setMode(RunMode::Explain);
    else if (Line.Output != Emit::Nothing)
      setMode(RunMode::Check);
    bool Tests = Line.Do == CommandLine::Action::Test;
    if (Line.Temp && !Line.Home.empty())
      reject("give only one of --home and --temp");
    if (!Line.RestoreInto.empty() && Line.OnTrash != CommandLine::TrashAction::Restore)
      reject("--to is for hivec trash restore");
    if (!Tests && (Line.Update || !Line.JUnit.empty()))
      reject("--update and --junit are for hivec test");
    if (Tests &&
        (Line.Mode != RunMode::Run || Line.Output != Emit::Nothing || !Line.Engine.empty()))
      reject("hivec test only runs scripts, on hivec's own engine");
    if (Line.Diagnostics != CommandLine::DiagnosticFormat::Text &&
        (Line.Mode != RunMode::Check || Line.Output != Emit::Nothing))
      reject("--diagnostics is for --check");
    if (!Line.Engine.empty() && Line.Mode != RunMode::Run)
      reject("--engine is for running scripts");
    if (!Line.SparkMaster.empty() && Line.Engine.empty())
      reject("--spark-master is for --engine spark");
  }

  ArrayRef<const char *> Rest;
  CommandLine Line;
  StringRef Flag;
  std::optional<StringRef> Attached; ///< The value in --flag=value, until it is taken.
  std::vector<std::string> Known;    ///< The flags that the current one was compared with.
};

} // namespace

CommandLine parseCommandLine(ArrayRef<const char *> Arguments) {
  return FlagReader(Arguments).read();
}

} // namespace hivec
