#include "Project/Check/JobChecker.h"

#include "Basic/Lexical.h"
#include "Driver/Secrets.h"
#include "Metastore/Catalog.h"
#include "Parse/Unknowns.h"
#include "Project/Check/Conflicts.h"
#include "Project/Check/Rewinder.h"
#include "Project/JobStart.h"
#include "Project/Repository.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace hivec {

/// Keeps each diagnostic with the phase that its statement reached.
class FindingRecorder : public RecordingClient {
public:
  void diagnose(const Diagnostic &Found) override { Findings.push_back({Found}); }
  void endStatement(const Outcome &Result) override {
    // The errors of a statement that did not fail are an observer's, which only compiles.
    for (Finding &Each : llvm::drop_begin(Findings, Ended))
      Each.Reached = Result.Failure                        ? Result.Reached
                     : Each.Code == ErrorMsg::SYNTAX_ERROR ? Outcome::Parsing
                                                           : Outcome::Analysis;
    Ended = Findings.size();
    if (Observer)
      Observer->endStatement(Result);
  }
  std::vector<Finding> take() {
    Ended = 0;
    return std::exchange(Findings, {});
  }

  JobObserver *Observer = nullptr;

private:
  std::vector<Finding> Findings;
  size_t Ended = 0;
};

static size_t countErrors(ArrayRef<Finding> Findings) {
  return llvm::count_if(Findings, [](const Finding &Each) { return !Each.Flag; });
}

/// In lower case.
static void addWords(StringRef Text, llvm::StringSet<> &Words) {
  while (!(Text = Text.drop_until(isWordCharacter)).empty()) {
    StringRef Word = Text.take_while(isWordCharacter);
    Words.insert(Word.lower());
    Text = Text.drop_front(Word.size());
  }
}

JobChecker::JobChecker(SessionOptions Options, const CheckInputs &Inputs)
    : Inputs(Inputs), Recorder(std::make_unique<FindingRecorder>()),
      TheSession(prepare(std::move(Options)), *Recorder),
      Rewind(std::make_shared<Rewinder>(TheSession, Schema)) {
  learn(Inputs.sources());
}

JobChecker::~JobChecker() = default;

SessionOptions JobChecker::prepare(SessionOptions Options) {
  Options.Mode = RunMode::Check;
  if (!Inputs.Tree)
    return Options;
  findScriptsIn(*Inputs.Tree, Options);
  Options.FindScript = [this, Find = Options.FindScript](StringRef Written, StringRef FromFile) {
    Script Found = Find(Written, FromFile);
    if (Found && Running && !llvm::is_contained(Running->Scripts, Found) &&
        !llvm::is_contained(Sourced, Found))
      Sourced.push_back(Found);
    return Found && Rewrite ? Rewrite(Found) : Found;
  };
  return Options;
}

void JobChecker::setFilter(Session::StatementFilter Also) {
  TheSession.setFilter([this, Also](const ast::Stmt &Statement, const SourceText &Text) {
    return (!Also || Also(Statement, Text)) && Rewind->admits(Statement);
  });
}

void JobChecker::learn(const SchemaSources &Sources) {
  TheSession.removeHook(Rewind);
  TheSession.NotesOtherVersions = false; // What fails while learning is reported later.
  Schema = learnSchema(TheSession, Sources, std::move(Schema));
  TheSession.NotesOtherVersions = true;
  Recorder->take();
  TheSession.addHook(Rewind);
  setFilter();
}

/// Adds to Files those that have a table in common with them, and gives all their tables.
static std::set<TableKey> addFellowFiles(const LearnedSchema &Schema,
                                         std::set<std::string> &Files) {
  std::set<TableKey> Tables;
  for (size_t Count = 0; Count != Files.size();) {
    Count = Files.size();
    for (const std::string &File : Files)
      if (auto Own = Schema.TablesOfFile.find(File); Own != Schema.TablesOfFile.end())
        Tables.insert(Own->second.begin(), Own->second.end());
    for (const auto &[File, Own] : Schema.TablesOfFile)
      if (llvm::any_of(Own, [&](const TableKey &Key) { return Tables.contains(Key); }))
        Files.insert(File);
  }
  return Tables;
}

/// The texts of the definitions that have run from Files.
static std::multiset<uint64_t> definitionsIn(const LearnedSchema &Schema,
                                             const std::set<std::string> &Files) {
  std::multiset<uint64_t> Hashes;
  for (const StatementKey &Each : Schema.Done)
    if (Files.contains(Each.File))
      Hashes.insert(Each.TextHash);
  return Hashes;
}

static bool haveSameShape(const TablePtr &One, const TablePtr &Other) {
  if (!One || !Other)
    return One == Other;
  Table Timeless = *One;
  Timeless.CreateTime = Other->CreateTime;
  Timeless.Grants = Other->Grants;
  if (Other->Params.contains("transient_lastDdlTime"))
    Timeless.Params["transient_lastDdlTime"] = Other->param("transient_lastDdlTime");
  return Timeless == *Other;
}

JobChecker::Relearnt JobChecker::relearn(std::set<std::string> Files) {
  auto ShapesOf = [&](const TableKey &Key) {
    std::vector Shapes{
        TheSession.transaction().catalog().getPermanentTable(Key.Database, Key.Name)};
    if (auto Known = Schema.Versions.find(Key); Known != Schema.Versions.end())
      for (const TableVersion &Each : Known->second)
        Shapes.push_back(Each.Definition);
    return Shapes;
  };
  std::map<TableKey, std::vector<TablePtr>> Before;
  for (const TableKey &Key : addFellowFiles(Schema, Files)) {
    Before[Key] = ShapesOf(Key);
    restoreTable(TheSession, Rewind->onDisk(Key));
    Schema.Versions.erase(Key);
  }
  const std::multiset<uint64_t> Definitions = definitionsIn(Schema, Files);
  std::erase_if(Schema.Done, [&](const StatementKey &Each) { return Files.contains(Each.File); });
  std::erase_if(Schema.Changes, [&](const auto &Each) { return Files.contains(Each.first.File); });
  for (const std::string &File : Files)
    Schema.TablesOfFile.erase(File);

  auto HasFile = [&](const Job &Each) {
    return llvm::any_of(filesOf(Each),
                        [&](const Script &File) { return Files.contains(File->name().str()); });
  };
  std::vector<Job> Declarations;
  llvm::copy_if(Inputs.Declarations, std::back_inserter(Declarations), HasFile);
  SchemaSources Sources = Inputs.sources();
  Sources.Declarations = Declarations;
  // A file that is no job's own is sourced by some job, or comes before each.
  std::set<std::string> Unowned = Files;
  std::vector<const Job *> Owners;
  for (const Job *Each : Sources.Others)
    if (HasFile(*Each)) {
      Owners.push_back(Each);
      for (const Script &File : filesOf(*Each))
        Unowned.erase(File->name().str());
    }
  if (Unowned.empty())
    Sources.Others = std::move(Owners);
  learn(Sources);

  Relearnt Result{.HasNewDefinitions = definitionsIn(Schema, Files) != Definitions};
  for (const TableKey &Key : addFellowFiles(Schema, Files))
    if (!Before.contains(Key))
      Result.Tables.push_back(Key);
  for (const auto &[Key, Old] : Before)
    if (!llvm::equal(Old, ShapesOf(Key), haveSameShape))
      Result.Tables.push_back(Key);
  return Result;
}

std::vector<Finding> JobChecker::run(const Job &TheJob, ArrayRef<TableState> Shapes) {
  Running = &TheJob;
  TheSession.reset();
  TheSession.transaction().savepoint();
  llvm::scope_exit End([&] {
    TheSession.transaction().rollbackToSavepoint();
    Running = nullptr;
  });
  Rewind->beginJob();
  for (const TableState &Each : Shapes)
    restoreTable(TheSession, Each);
  startJob(TheSession, TheJob);
  for (const Script &File : llvm::concat<const Script>(Inputs.Init, TheJob.Scripts))
    TheSession.runScript(Rewrite ? Rewrite(File) : File);
  return Recorder->take();
}

/// A job whose database nothing gives may start in one whose name is unknown, and mean its table.
std::vector<TableVersion> JobChecker::versionsFor(const Job &TheJob, const TableKey &Key) const {
  std::vector<TableVersion> Versions = Schema.Versions.at(Key);
  if (TheJob.Database || Key.Database != DefaultDatabaseName)
    return Versions;
  for (const auto &[Other, Namesakes] : Schema.Versions)
    if (Other.Name == Key.Name && holdsVariable(Other.Database))
      for (const TableVersion &Each : Namesakes) {
        auto Moved = std::make_shared<Table>(*Each.Definition);
        Moved->Database = Key.Database;
        Versions.push_back({Moved});
      }
  return Versions;
}

/// The tables with more than one shape that the job names; first those that Errors do.
std::vector<const TableKey *> JobChecker::doubtfulTables(const Job &TheJob,
                                                         ArrayRef<Finding> Errors) const {
  llvm::StringSet<> Named, Blamed;
  for (const Script &File : TheJob.Scripts)
    addWords(File->text(), Named);
  for (const JobValue &Each : llvm::concat<const JobValue>(TheJob.Variables, TheJob.Settings))
    addWords(Each.Value, Named);
  for (const Finding &Each : Errors)
    if (!Each.Flag)
      addWords(Each.Message, Blamed);
  std::vector<const TableKey *> Keys;
  for (const auto &[Key, Versions] : Schema.Versions)
    if (Named.contains(Key.Name) && versionsFor(TheJob, Key).size() > 1)
      Keys.push_back(&Key);
  std::ranges::stable_partition(Keys,
                                [&](const TableKey *Key) { return Blamed.contains(Key->Name); });
  return Keys;
}

/// Which of a table's shapes a job meets is not known, so it has only the errors that it has with
/// the shapes that suit it best. They are tried a table at a time.
void JobChecker::chooseShapes(const Job &TheJob, JobReport &Best) {
  constexpr unsigned MostTrials = 24;
  unsigned Trials = 0;
  for (const TableKey *Key : doubtfulTables(TheJob, Best.Findings)) {
    TablePtr Learnt = TheSession.transaction().catalog().getTable(Key->Database, Key->Name);
    for (const TablePtr &Other : otherShapes(versionsFor(TheJob, *Key), Learnt.get())) {
      if (countErrors(Best.Findings) == 0 || ++Trials > MostTrials)
        return;
      Best.Shapes.push_back({*Key, Other});
      if (std::vector<Finding> Found = run(TheJob, Best.Shapes);
          countErrors(Found) < countErrors(Best.Findings))
        Best.Findings = std::move(Found);
      else
        Best.Shapes.pop_back();
    }
  }
}

JobReport JobChecker::check(const Job &TheJob, bool OnlyShapes) {
  if (OnlyShapes && doubtfulTables(TheJob, {}).empty())
    return {};
  Sourced.clear();
  JobReport Report{run(TheJob, {})};
  if (countErrors(Report.Findings) != 0)
    chooseShapes(TheJob, Report);
  Report.Sourced = std::move(Sourced);
  return Report;
}

std::vector<Finding> JobChecker::observe(const Job &TheJob, ArrayRef<TableState> Shapes,
                                         const std::shared_ptr<JobObserver> &Observer) {
  Observer->beginJob(TheJob);
  TheSession.addHook(Observer);
  Recorder->Observer = Observer.get();
  llvm::scope_exit End([&] {
    Recorder->Observer = nullptr;
    TheSession.removeHook(Observer);
  });
  return run(TheJob, Shapes);
}

std::vector<Finding> JobChecker::rehearse(const Job &TheJob, ArrayRef<TableState> Shapes,
                                          const Rehearsal &How) {
  TheSession.addHook(How.Observer);
  TheSession.NotesOtherVersions = false;
  setFilter(How.Compiles);
  Rewrite = How.Rewrite;
  llvm::scope_exit End([&] {
    Rewrite = nullptr;
    setFilter();
    TheSession.NotesOtherVersions = true;
    TheSession.removeHook(How.Observer);
    TheSession.progress().Cancelled = false;
  });
  return run(TheJob, Shapes);
}

void JobChecker::warnAt(Warning Kind, const SourcePlace &At, std::string Message,
                        std::string Note) {
  SourceText Whole{At.File, At ? At.File->text().str() : "", {}};
  DiagnosticEngine &Diags = TheSession.diagnostics();
  Diags.beginStatement(&Whole);
  Diags.warn(Kind, At.Range, std::move(Message), std::move(Note));
  Diags.beginStatement(nullptr);
}

std::vector<Finding> JobChecker::findingsOfNoJob() {
  std::vector<Conflict> Conflicts = findConflicts(Schema);
  llvm::StringSet<> Checked;
  for (const Job &Each : Conflicts.empty() ? ArrayRef<Job>() : ArrayRef(Inputs.Jobs))
    for (const Script &File : filesOf(Each))
      Checked.insert(File->name());
  for (Conflict &Each : Conflicts)
    if (Checked.contains(Each.At.File->name()))
      warnAt(Warning::ConflictingDefinition, Each.At, std::move(Each.Message),
             std::move(Each.Note));
  std::vector<Finding> Findings = Recorder->take();

  // A file with many skips for one reason, such as another engine's queries, gets one warning.
  auto KeyOf = [](const SkippedJob &Each) {
    return std::pair(Each.At.written().File->name(), StringRef(Each.Reason));
  };
  std::map<std::pair<StringRef, StringRef>, size_t> Repeats;
  for (const SkippedJob &Each : Inputs.Skipped)
    ++Repeats[KeyOf(Each)];
  for (const SkippedJob &Each : Inputs.Skipped) {
    if (SourcePlace At = Each.At.written(); Each.Mistake)
      Findings.push_back(
          {withoutLogin(
               {.Code = *Each.Mistake, .Message = Each.Reason, .File = At.File, .Range = At.Range}),
           Outcome::Parsing});
    else if (size_t Count = std::exchange(Repeats[KeyOf(Each)], 0))
      warnAt(Warning::SkippedJob, Each.At, "not checked: " + Each.Reason,
             Count > 1
                 ? fmt::format("and {} more in this file, which `hivec jobs` lists", Count - 1)
                 : "");
    llvm::append_range(Findings, Recorder->take());
  }
  return Findings;
}

} // namespace hivec
