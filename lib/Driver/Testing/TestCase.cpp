#include "Driver/Testing/TestCase.h"

#include "Basic/Quoting.h"
#include "Driver/Project/Project.h"
#include "Driver/Project/Schema.h"
#include "Driver/ResultPrinter.h"
#include "Driver/Testing/TestRows.h"
#include "Metastore/Transaction.h"
#include "Parse/Splitter.h"
#include "Storage/Writer.h"
#include "Vector/Text.h"

#include <llvm/ADT/StringExtras.h>

#include <chrono>

namespace hivec {
namespace {

/// Makes Rows the content of T, or of the partitions that they name.
void storeRows(Session &S, const Table &T, const TestRows &Rows) {
  size_t Stored = T.Storage.Columns.size();
  std::map<std::vector<std::string>, Selection> ByPartition;
  for (uint32_t Row = 0; Row < Rows.size(); ++Row) {
    std::vector<std::string> Values;
    for (const VectorPtr &Key : llvm::drop_begin(Rows.Values, Stored)) {
      std::string Value = Key->isNull(Row) ? "" : cellToString(*Key, Row);
      Values.push_back(Value.empty() ? DefaultPartitionValue.str() : Value);
    }
    ByPartition[Values].push_back(Row);
  }

  Transaction &Txn = S.transaction();
  Batch All{{Rows.Values.begin(), Rows.Values.begin() + Stored}, Rows.size()};
  for (const auto &[Values, Selected] : ByPartition) {
    PartitionPtr P = T.isPartitioned() ? Txn.getPartition(T, Values) : nullptr;
    if (T.isPartitioned() && !P)
      P = Txn.addPartition(T, newPartition(T, Values));
    std::string Directory = Txn.directoryOf(T, P.get(), Mounts::Write);
    std::string Staged = Txn.stagingDirectory(Directory);
    FormatSpec Spec = formatSpec(T, P.get());
    // A table that skips header and footer lines gets lines to skip.
    auto Padding = [&](StringRef Property) {
      size_t Lines = 0;
      return llvm::to_integer(Spec.get(Property), Lines) ? Lines : 0;
    };
    auto Padded = std::make_shared<Selection>(Padding("skip.header.line.count"), Selected[0]);
    llvm::append_range(*Padded, Selected);
    Padded->insert(Padded->end(), Padding("skip.footer.line.count"), Selected[0]);

    auto Factory = WriterFactory::create(std::move(Spec), S.settings(), &Txn.mounts());
    auto File = Factory->open(fs::join(Staged, "000000_0" + Factory->extension().str()));
    File->write(All.select(Padded));
    File->finish();
    Txn.replaceContents(Directory, Staged);
  }
  Txn.commit();
}

std::string describe(const Diagnostic &D) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  D.print(OS);
  return Text;
}

class TestCase {
public:
  TestCase(StringRef Path, const TestSuite &Suite) : File(Path), Root(File.root()), Suite(Suite) {
    File.checkKeys(
        Root, {"scripts", "schema", "variables", "settings", "now", "inputs", "expect", "error"});
    if (File.scalars(Root["scripts"]).empty())
      File.reject(Root, "a test needs 'scripts'");
    if (File.entries(Root["expect"]).empty() && File.scalar(Root["error"]).empty())
      File.reject(Root, "a test needs 'expect' or 'error'");
    for (auto &[Name, Rows] : File.entries(Root["inputs"]))
      Inputs.push_back({std::move(Name), Rows});
  }

  TestResult run(SessionOptions Options) {
    configure(Options);
    Session S(std::move(Options), Recorder);
    std::vector<Script> Scripts = scriptsAt("scripts");
    defineSchema(S, Scripts);
    Scripts.insert(Scripts.begin(), Suite.Init.begin(), Suite.Init.end());
    checkOutcome(runScripts(S, Scripts));
    if (!Result.Problem.empty())
      return Result;

    TestRows Last = recorded();
    for (const Input &Each : Inputs)
      if (!Each.LoadedInto)
        File.reject(Each.Rows,
                    fmt::format("no script or schema defines the table '{}'", Each.Name));
    S.state().Database = DefaultDatabaseName;
    S.settings().set("hive.mapred.mode", "nonstrict");
    for (const auto &[Name, Rows] : File.entries(Root["expect"]))
      compare(Name, Rows, Name == "result" ? Last : readTable(S, Name, Rows));
    if (!Replacements.empty())
      rewriteFile();
    return Result;
  }

private:
  struct Input {
    std::string Name;
    YAML::Node Rows;
    std::optional<int64_t> LoadedInto; ///< The table's id, which changes when it is made anew.
  };

  void configure(SessionOptions &Options) {
    Options.TheHome = Home::throwaway();
    Options.Places = Mounts(); // A test sees only its inputs.
    Options.Places.enableSandbox(Options.TheHome->directory());
    Options.Conf.reset("hive.metastore.warehouse.dir");
    for (const auto &[Name, Value] : File.entries(Root["variables"]))
      Options.Vars.Hivevars[Name] = File.scalar(Value);
    for (const auto &[Name, Value] : File.entries(Root["settings"]))
      Options.Conf.set(Name, File.scalar(Value));
    if (Root["now"])
      Options.Conf.set("hivec.current.timestamp", File.scalar(Root["now"]));
  }

  std::vector<Script> scriptsAt(const char *Key) {
    std::vector<std::string> Paths = File.scalars(Root[Key]);
    for (std::string &Path : Paths)
      Path = File.resolve(Path);
    return readScripts(Paths);
  }

  /// The scripts under test make their own tables.
  void defineSchema(Session &S, ArrayRef<Script> UnderTest) {
    std::vector<Script> Schema = scriptsAt("schema");
    llvm::append_range(Schema, Suite.Schema);
    for (const Script &Tested : UnderTest)
      llvm::erase_if(Schema, [&](const Script &Other) { return Other->text() == Tested->text(); });
    learnSchema(S, Suite.Init, Schema);
  }

  static std::pair<StringRef, StringRef> splitName(StringRef Name) {
    return Name.contains('.') ? Name.split('.')
                              : std::pair<StringRef, StringRef>(DefaultDatabaseName, Name);
  }

  /// Fills each input table as soon as it exists, and again if a script makes it anew.
  void loadInputs(Session &S) {
    for (Input &Each : Inputs) {
      auto [Database, Name] = splitName(Each.Name);
      TablePtr T = S.transaction().getTable(Database, Name);
      if (!T || Each.LoadedInto == T->Id)
        continue;
      if (T->isView())
        File.reject(Each.Rows, fmt::format("'{}' is a view; give rows for its tables", Each.Name));
      std::vector<Field> Columns;
      for (const Column &C : T->allColumns())
        Columns.push_back({C.Name, C.Ty});
      storeRows(S, *T, readTestRows(File, Each.Rows, Columns));
      Each.LoadedInto = T->Id;
    }
  }

  Outcome runScripts(Session &S, ArrayRef<Script> Scripts) {
    loadInputs(S);
    for (const Script &Each : Scripts) {
      StatementSplitter Splitter(Each);
      while (std::optional<SourceText> Statement = Splitter.next()) {
        Outcome Ran = S.run(std::move(*Statement));
        if (Ran.Failure)
          return Ran;
        if (Ran.Quit)
          break;
        loadInputs(S);
      }
    }
    return {};
  }

  /// 'error' is a code, or a part of the message.
  void checkOutcome(const Outcome &Ran) {
    std::string Wanted = File.scalar(Root["error"]);
    if (Ran.Failure && !Wanted.empty() &&
        (Wanted == std::to_string(int(Ran.Failure->Code)) ||
         StringRef(Ran.Failure->Message).contains(Wanted)))
      return;
    if (!Wanted.empty())
      Result.Problem = fmt::format("expected the error '{}', but {}\n", Wanted,
                                   Ran.Failure ? "got:" : "the scripts succeeded");
    if (Ran.Failure)
      Result.Problem += describe(*Ran.Failure);
  }

  TestRows recorded() {
    TestRows Rows{Recorder.Columns, Recorder.Values};
    for (Field &F : Rows.Columns)
      F.Name.erase(0, F.Name.find('.') + 1); // Headers read table.column.
    return Rows;
  }

  TestRows readTable(Session &S, StringRef Qualified, const YAML::Node &At) {
    auto [Database, Name] = splitName(Qualified);
    Outcome Ran =
        S.runText(File.path(), "SELECT * FROM " + quoteName(Database) + "." + quoteName(Name));
    if (Ran.Failure)
      File.reject(At, Ran.Failure->Message);
    return recorded();
  }

  void compare(StringRef Name, const YAML::Node &Node, const TestRows &Actual) {
    if (Actual.Columns.empty())
      File.reject(Node, "the scripts gave no result");
    TestRows Expected = readTestRows(File, Node, Actual.Columns);
    std::string Diff = diffTestRows(Expected, Actual);
    if (Diff.empty())
      return;
    if (!Suite.Update) {
      Result.Problem += fmt::format("{} differs (- missing, + unexpected):\n{}", Name, Diff);
      return;
    }
    Result.Updated = true;
    if (Expected.size() == 0)
      Expected.Named.assign(Actual.Columns.size(), true);
    if (Node.IsScalar())
      return rewriteCsv(File.resolve(Node.Scalar()), Actual, Expected.Named);
    std::vector<std::string> &Lines = Replacements[Name.str()];
    for (size_t Row = 0; Row < Actual.size(); ++Row)
      Lines.push_back(formatTestRow(Actual, Row, Expected.Named));
  }

  static void replaceFile(const std::string &Path, StringRef Text) {
    fs::writeFile(Path + ".new", Text);
    fs::rename(Path + ".new", Path);
  }

  static void rewriteCsv(const std::string &Path, const TestRows &Rows,
                         const std::vector<bool> &Chosen) {
    std::vector<Field> Columns;
    Batch Values{{}, Rows.size()};
    for (auto [I, F] : llvm::enumerate(Rows.Columns))
      if (Chosen[I]) {
        Columns.push_back(F);
        Values.Columns.push_back(Rows.Values[I]);
      }
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    auto Printer = createPrinter(OutputFormat::Csv, OS, true);
    Printer->begin(Columns);
    Printer->write(Values);
    replaceFile(Path, Text);
  }

  /// Replaces only the lines of the changed lists, so that the user's layout and comments stay.
  void rewriteFile() {
    YAML::Node Expect = Root["expect"];
    if (Expect.Style() == YAML::EmitterStyle::Flow)
      File.reject(Expect, "--update needs each table under 'expect' on a line of its own");
    SmallVector<StringRef> Lines;
    StringRef(File.text()).split(Lines, '\n');
    StringRef Break = Lines[0].ends_with("\r") ? "\r\n" : "\n";
    std::string Text;
    size_t Next = 0;
    auto CopyTo = [&](size_t End) {
      for (; Next < End; ++Next)
        Text += Lines[Next].str() + (Next + 1 < Lines.size() ? "\n" : "");
    };
    for (const auto &Entry : Expect) {
      auto Rows = Replacements.find(Entry.first.Scalar());
      if (Rows == Replacements.end())
        continue;
      size_t Indent = Entry.first.Mark().column;
      CopyTo(Entry.first.Mark().line);
      for (size_t Line = ++Next; Line < Lines.size(); ++Line) {
        StringRef Content = Lines[Line].ltrim();
        size_t Depth = Lines[Line].size() - Content.size();
        if (Content.empty() || Content.starts_with("#"))
          continue;
        if (Depth < Indent ||
            (Depth == Indent && !Content.starts_with("- ") && !Content.starts_with("]")))
          break;
        Next = Line + 1;
      }
      Text += fmt::format("{:{}}{}:{}{}", "", Indent, YAML::Dump(Entry.first),
                          Rows->second.empty() ? " []" : "", Break);
      for (const std::string &Row : Rows->second)
        Text += fmt::format("{:{}}  - {}{}", "", Indent, Row, Break);
    }
    CopyTo(Lines.size());
    replaceFile(File.path(), Text);
  }

  YamlFile File;
  const YAML::Node &Root;
  const TestSuite &Suite;
  std::vector<Input> Inputs;
  RecordingClient Recorder;
  std::map<std::string, std::vector<std::string>> Replacements;
  TestResult Result;
};

} // namespace

TestResult runTestCase(StringRef Path, SessionOptions Options, const TestSuite &Suite) {
  auto Start = std::chrono::steady_clock::now();
  TestResult Result;
  try {
    Result = TestCase(Path, Suite).run(std::move(Options));
  } catch (const std::exception &E) {
    Result.Problem = fmt::format("{}\n", E.what());
  }
  Result.Seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - Start).count();
  return Result;
}

} // namespace hivec
