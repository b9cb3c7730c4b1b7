#include "Project/Testing/TestCase.h"

#include "Basic/Quoting.h"
#include "IO/LocalFileSystem.h"
#include "Jobs/JobVariables.h"
#include "Metastore/Catalog.h"
#include "Parse/Splitter.h"
#include "Project/JobStart.h"
#include "Project/Testing/LackedVariables.h"
#include "Project/Testing/TestInputs.h"
#include "Project/Testing/TestSchema.h"
#include "Project/Testing/TestSession.h"
#include "Project/Testing/Update/Expectations.h"
#include "Storage/Reader.h"
#include "Vector/Compare.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

/// Ends an attempt that has found what the next one must have from its start.
struct StartOver {};

/// The job that the test names, or one of its scripts; with what the test says holding.
Job testedJob(const TestSpec &Spec, const TestContext &Context) {
  Job Tested;
  try {
    if (Spec.JobName)
      Tested = Context.Cache.findJob(Spec.JobName->Value, Spec.Variables);
  } catch (Error &Failure) {
    Failure.Message.insert(0, Spec.JobName->From.describe() + ": ");
    throw;
  }
  for (const std::string &Name : llvm::make_first_range(Spec.Settings))
    llvm::erase_if(Tested.Settings, [&](const JobValue &Each) { return Each.Name == Name; });
  if (Spec.Database)
    Tested.Database = Spec.Database;
  VariableMap Known = Spec.Variables;
  Known.insert(Context.Options.Vars.Hivevars.begin(), Context.Options.Vars.Hivevars.end());
  for (const Script &Each : Spec.Scripts)
    Tested.Scripts.push_back(Context.Suite.Repo.render(Each, Known));
  if (Tested.Database) {
    VariableMap Values = variablesOf(Tested).Values;
    Values.insert(Spec.Variables.begin(), Spec.Variables.end());
    for (const JobValue &Each : Context.Suite.Repo.config().Variables)
      Values.emplace(Each.Name, Each.Value);
    std::string &Name = Tested.Database->Value;
    for (const auto &[Variable, Value] : Values)
      for (const std::string &Use : {"${" + Variable + "}", "${hivevar:" + Variable + "}"})
        if (size_t At = Name.find(Use); At != std::string::npos)
          Name.replace(At, Use.size(), Value);
  }
  return Tested;
}

class TestAttempt {
public:
  TestAttempt(const YamlFile &File, const TestSpec &Spec, const Job &Tested,
              const TestContext &Context, TestSchema &Schema)
      : File(File), Spec(Spec), Tested(Tested), Suite(Context.Suite), Schema(Schema),
        Sandbox(Spec, Context), TheSession(Sandbox.session()) {
    for (const TestInput &Each : Spec.Inputs)
      if (!Inputs.try_emplace(Schema.keyOf(Each), Input{Each}).second)
        File.reject(Each.At, fmt::format("'{}' is given twice", Each.Name));
  }

  /// Gives what is wrong with how the scripts ended, if anything.
  std::string runScripts() {
    if (!Schema.define(TheSession, Sandbox))
      throw StartOver();
    Sandbox.Columns.clear();
    Sandbox.Values.clear();
    loadInputs();
    Sandbox.afterEachStatement([&](TestSession::NewObject Made) { loadInputs(Made); });
    Outcome Ran = startJob(TheSession, Tested);
    for (const Script &Each : Suite.Init)
      if (!Ran.Failure)
        Ran = runScript(Each);
    if (Spec.JobName)
      requireValues();
    for (const Script &Each : Tested.Scripts)
      if (!Ran.Failure)
        Ran = runScript(Each);
    LastResult = recorded();
    ResultIsOrdered = Sandbox.resultIsOrdered();
    return problemWith(Ran);
  }

  /// A line for each variable without a value in the SQL that has run, or in a view that it read.
  std::string describeLackedValues() {
    if (!Spec.WantedError.empty())
      return "";
    std::map<std::string, std::string> Lacked = Sandbox.lackedVariables();
    for (const TableKey &Key : Sandbox.tablesRead())
      if (TablePtr T = TheSession.transaction().catalog().getTable(Key.Database, Key.Name);
          T && TheSession.settings().get(setting::VariableSubstitute))
        for (const std::string &Name : variablesLeftIn(T->ViewExpandedText))
          Lacked.emplace(Name, "the view " + T->qualifiedName());
    std::string Lines;
    for (const auto &[Name, Where] : Lacked)
      Lines += fmt::format("{}: {}\n", Where, describeLackedVariables(Name));
    return Lines;
  }

  std::vector<UnusedInput> findUnusedInputs() {
    std::vector<UnusedInput> Unused;
    for (const auto &[Key, Each] : Inputs) {
      if (Each.WasUsed ||
          supply({MissingName::Table, Key.Database, Key.Name}, TestSchema::Asker::Test))
        continue;
      std::string Cause = Schema.explainAbsence(Key);
      std::string Problem = fmt::format("{}:{}: no script or schema defines the table '{}'{}\n{}",
                                        File.path(), Each.Given.At.Mark().line + 1, Each.Given.Name,
                                        Cause.empty() ? ", and no script uses it" : "", Cause);
      if (!Each.Given.IsInherited)
        fail(ErrorMsg::INVALID_SETTING, "{}", Problem);
      Unused.push_back({Each.Given.At, Problem});
    }
    return Unused;
  }

  /// Rows given to the wrong table are a common cause of missing ones.
  std::string describeUnreadInputs() const {
    std::vector<std::string> Unread, Unfilled;
    for (const TableKey &Key : llvm::make_first_range(Inputs))
      if (!Sandbox.tablesRead().contains(Key) && !Sandbox.tablesWritten().contains(Key))
        Unread.push_back(Key.qualifiedName());
    for (const TableKey &Key : Sandbox.tablesRead())
      if (!Inputs.contains(Key) && !Sandbox.tablesWritten().contains(Key))
        Unfilled.push_back(Key.qualifiedName());
    if (Unread.empty() || Unfilled.empty())
      return "";
    return fmt::format("note: the scripts did not read {}; they read {}, with no input\n",
                       llvm::join(Unread, ", "), llvm::join(Unfilled, ", "));
  }

  TestRows actualRows(const Expectation &Expected) {
    TestRows Rows = Expected.Name == "result" ? LastResult
                    : Expected.isOfFiles()    ? readLines(Expected)
                                              : readTable(Expected);
    if (Rows.Columns.empty())
      File.reject(Expected.At, "the scripts gave no result");
    Expected.checkColumns(File, Rows.Columns);
    TestRows Fixed = readTestRow(File, Expected.Source.Partition, Rows.Columns, Rows.Rules);
    Selection Chosen;
    for (uint32_t Row = 0; Row < Rows.size(); ++Row)
      if (llvm::all_of(llvm::seq(Rows.Columns.size()), [&](size_t Index) {
            return !Fixed.Named[Index] ||
                   equalCells(*Fixed.Values[Index], 0, *Rows.Values[Index], Row);
          }))
        Chosen.push_back(Row);
    for (VectorPtr &Column : Rows.Values)
      Column = Column->gather(Chosen);
    return Rows;
  }

  /// The last result, each table that the scripts wrote, and whatever else is expected.
  Produce producedRows() {
    Produce All;
    if (!LastResult.Columns.empty())
      All["result"] = {LastResult, {.Ordered = ResultIsOrdered}};
    for (const Expectation &Each : Spec.Expectations)
      if (Each.Name == "result")
        All["result"].Options = {ResultIsOrdered || Each.Options.Ordered, Each.Options.Allowances};
      else if (Each.isOfFiles())
        All[Each.Name] = {readLines(Each), Each.Options};
      else
        All[Schema.keyOf(Each).qualifiedName()] = {readTable(Each), Each.Options};
    for (const TableKey &Key : std::set(Sandbox.tablesWritten()))
      if (std::string Name = Key.qualifiedName();
          !All.contains(Name) &&
          TheSession.transaction().catalog().getTable(Key.Database, Key.Name) &&
          !selectAll(Key).Failure)
        All[Name].Rows = recorded();
    for (ProducedRows &Each : llvm::make_second_range(All))
      Each.Rows.Named.assign(Each.Rows.Columns.size(), true);
    return All;
  }

private:
  using FileContents = std::set<std::pair<std::string, std::string>>; ///< With their paths.
  struct Input {
    const TestInput &Given;
    TablePtr Current;        ///< What has its name.
    FileContents Files;      ///< What storing it left at an external table's location.
    bool WasUsed = false;    ///< It was stored, or the scripts dropped its table first.
    bool IsForTable = false; ///< It was stored, and in no view.
  };

  /// Fills each input table as soon as it exists, and again if a script makes it anew and empty.
  /// Made is what the statement just run has created; nothing when the test itself defined tables.
  void loadInputs(std::optional<TestSession::NewObject> Made = {}) {
    for (auto &[Key, Each] : Inputs) {
      TablePtr T = TheSession.transaction().catalog().getTable(Key.Database, Key.Name);
      TablePtr Before = std::exchange(Each.Current, T);
      if (!T || (Before && Before->Id == T->Id && Before->ViewExpandedText == T->ViewExpandedText))
        continue;
      if (!Made || awaitsInput(*T, *Made, Each)) {
        Each.Current = storeInput(TheSession, *T, File, Each.Given);
        Each.Files = filesOf(*T);
        Each.IsForTable = !T->isView();
      } else if (!Each.WasUsed && !Sandbox.isGone(Key)) {
        File.reject(Each.Given.At,
                    fmt::format("the scripts make '{}' with rows of their own, so nothing would "
                                "read this input; give rows to the tables that it is made from",
                                Each.Given.Name));
      }
      Each.WasUsed = true;
    }
  }

  /// Whether a script has just made T with no rows that the input would replace.
  bool awaitsInput(const Table &T, TestSession::NewObject Made, const Input &Its) const {
    if (Made == TestSession::NewObject::View)
      return !Its.IsForTable;
    return Made == TestSession::NewObject::EmptyTable &&
           ((T.isPartitioned() && !Its.WasUsed) || std::ranges::includes(Its.Files, filesOf(T)));
  }

  /// Those of an external table, which are there before it is created and after it is dropped.
  FileContents filesOf(const Table &T) const {
    FileContents Files;
    if (T.isExternal() && !T.isTranslated() && !T.Storage.Location.empty())
      if (auto Path = TheSession.transaction().mounts().tryResolve(T.Storage.Location))
        for (const FileStatus &Each : localDisk().listDataFiles(*Path, T.isPartitioned()))
          if (!Each.IsDirectory)
            Files.emplace(Each.Path, localDisk().readFile(Each.Path));
    return Files;
  }

  bool supply(const MissingName &Missing, TestSchema::Asker Who) {
    if (Missing.K == MissingName::Table && Sandbox.isGone({Missing.DatabaseName, Missing.Name}))
      return false;
    TestSchema::Supply Supplied = Schema.supply(Missing, Who);
    if (Supplied == TestSchema::Supply::NextAttempt)
      throw StartOver();
    loadInputs();
    return Supplied == TestSchema::Supply::Now;
  }

  Outcome runStatement(const SourceText &Statement, TestSchema::Asker Who) {
    while (true) {
      Outcome Ran = Sandbox.runStatement(Statement);
      if (!Ran.Failure || !Ran.Failure->Missing || !supply(*Ran.Failure->Missing, Who))
        return Ran;
      if (!Ran.IsSql) // A sourced script has done part of its work.
        throw StartOver();
    }
  }

  Outcome runScript(const Script &Text) {
    StatementSplitter Splitter(Text);
    while (std::optional<SourceText> Statement =
               Splitter.next(SplitRules::of(TheSession.settings())))
      if (Outcome Ran = runStatement(*Statement, TestSchema::Asker::Script);
          Ran.Failure || Ran.Quit)
        return Ran;
    return {};
  }

  /// Hive would leave ${name} in the text, where it mostly matches no row.
  void requireValues() {
    requireBuilt(Tested);
    std::vector<std::string> Lacked = valuesLackedBy(Tested);
    llvm::erase_if(Lacked, [&](StringRef Name) { return TheSession.lookUp(Name).has_value(); });
    if (!Lacked.empty())
      fail(ErrorMsg::INVALID_SETTING, "{}: the job {} has {}", Spec.JobName->From.describe(),
           Tested.Name, describeLackedVariables(Lacked));
  }

  /// 'error' is a code, or a part of the message.
  std::string problemWith(const Outcome &Ran) const {
    const std::string &Wanted = Spec.WantedError;
    if (Ran.Failure && !Wanted.empty() &&
        (Wanted == std::to_string(int(Ran.Failure->Code)) ||
         StringRef(Ran.Failure->Message).contains(Wanted)))
      return "";
    std::string Problem;
    if (!Wanted.empty())
      Problem = fmt::format("expected the error '{}', but {}\n", Wanted,
                            Ran.Failure ? "got:" : "the scripts succeeded");
    if (Ran.Failure)
      Problem += describeDiagnostic(*Ran.Failure) + Schema.explain(*Ran.Failure);
    return Problem;
  }

  TestRows recorded() {
    TestRows Rows{Sandbox.Columns, Sandbox.Values};
    Rows.Rules = TheSession.settings();
    for (Field &F : Rows.Columns)
      F.Name.erase(0, F.Name.find('.') + 1); // Headers read table.column.
    return Rows;
  }

  Outcome selectAll(const TableKey &Key) {
    TheSession.settings().set(setting::MapredMode, "nonstrict");
    return runStatement(SourceText::whole(File.path(), "SELECT * FROM " + quoteName(Key.Database) +
                                                           "." + quoteName(Key.Name)),
                        TestSchema::Asker::Test);
  }

  TestRows readTable(const Expectation &Expected) {
    TableKey Key = Schema.keyOf(Expected);
    Outcome Ran = selectAll(Key);
    if (Ran.Failure)
      File.reject(Expected.At, Ran.Failure->Message + "\n" + Schema.explainAbsence(Key));
    return recorded();
  }

  TestRows readLines(const Expectation &Expected) {
    std::vector<Field> Line = {{"line", Type::string()}};
    TestRows Rows{Line, {Vector::create(Type::string())}};
    Rows.Rules = TheSession.settings();
    std::unique_ptr<Scan> Text =
        Scan::create({.Properties = {{"serialization.last.column.takes.rest", "true"},
                                     {"serialization.null.format", "\n"}},
                      .Columns = Line},
                     {.TableColumns = Line, .Projection = {0}, .Config = &TheSession.settings()});
    std::vector<FileStatus> Files;
    for (const std::string &Path : Sandbox.pathsOf(Expected.Name))
      if (Files.empty())
        Files = localDisk().listDataFiles(Path, /*Recursive=*/true);
    if (Files.empty())
      File.reject(Expected.At, fmt::format("the scripts wrote no file at '{}'", Expected.Name));
    for (const FileStatus &Each : Files)
      Text->forEachBatch(Each, [&](const Batch &Next) {
        Rows.Values[0]->appendRange(*Next[0].get(), 0, Next.Rows);
      });
    return Rows;
  }

  const YamlFile &File;
  const TestSpec &Spec;
  const Job &Tested;
  const TestSuite &Suite;
  TestSchema &Schema;
  TestSession Sandbox;
  Session &TheSession;
  std::map<TableKey, Input> Inputs;
  TestRows LastResult;
  bool ResultIsOrdered = false;
};

} // namespace

std::optional<std::vector<UnusedInput>> runTestCase(const YamlFile &File, const TestSpec &Spec,
                                                    const TestContext &Context,
                                                    ExpectationUpdate &Update, TestResult &Result,
                                                    Produce *Produced) {
  Job Tested = testedJob(Spec, Context);
  TestSchema Schema(File, Spec, Tested, Context.Suite, Context.Cache);
  std::vector<UnusedInput> Unused;
  std::vector<TestRows> Actual;
  std::string Hint;
  // Each attempt but the last supplies one more name.
  for (bool IsDone = false; !IsDone;) {
    try {
      TestAttempt Attempt(File, Spec, Tested, Context, Schema);
      Result.Problem = Attempt.runScripts();
      Result.Problem += Attempt.describeLackedValues();
      if (Result.failed())
        return std::nullopt;
      Hint = Attempt.describeUnreadInputs();
      for (const UnusedInput &Each : Attempt.findUnusedInputs())
        Unused.push_back(Each);
      for (const Expectation &Each : Spec.Expectations)
        Actual.push_back(Attempt.actualRows(Each));
      Result.Problem = Attempt.describeLackedValues(); // An expectation may be of a view.
      if (Result.failed())
        return std::nullopt;
      if (Produced)
        *Produced = Attempt.producedRows();
      IsDone = true;
    } catch (const StartOver &) {
      Unused.clear();
      Actual.clear();
    }
  }

  for (auto [Expected, Rows] : llvm::zip_equal(Spec.Expectations, Actual)) {
    Comparison Compared(File, readTestRows(File, Expected.Source, Rows.Columns, Rows.Rules), Rows,
                        Expected.Options);
    if (Compared.passed())
      continue;
    std::string Refusal;
    try {
      if (Context.Suite.Update) {
        Update.replace(Expected, Rows);
        Result.Updated = true;
        continue;
      }
    } catch (const Error &Failure) {
      Refusal = Failure.Message + "\n";
    }
    Result.Problem += fmt::format("{} differs (- missing, + unexpected):\n{}{}", Expected.Name,
                                  Compared.describe(), Refusal);
  }
  if (Result.failed())
    Result.Problem += Hint;
  return Unused;
}

} // namespace hivec
