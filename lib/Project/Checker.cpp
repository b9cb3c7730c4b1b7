// A check has two phases, in one transaction that is never committed. The first learns the
// definitions of all scripts (see Schema.cpp). The second compiles each script in a fresh session
// state, between a savepoint and a rollback, so that no script's DROP or ALTER changes what another
// one meets.
#include "Project/Checker.h"

#include "AST/DDL.h"
#include "IO/LocalFileSystem.h"
#include "Metastore/Catalog.h"
#include "Project/Schema.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/Transaction.h"

#include <set>

namespace hivec {
namespace {

/// The overlay holds every script's definitions. When a script reaches one of its own, this takes
/// that definition back, so that the statement meets what it would meet in a real run.
class Rewinder : public Hook {
public:
  Rewinder(Session &TheSession, LearnedChanges Changes)
      : TheSession(TheSession), Changes(std::move(Changes)),
        OnDisk(TheSession.metastore(), Transaction::DryRun) {}

  void beginScript() { Touched.clear(); }

  /// Databases and functions are not taken back; their CREATE is skipped instead.
  bool admits(const ast::Stmt &Statement) {
    if (auto *Create = dyn_cast<ast::CreateDatabaseStmt>(&Statement))
      return !TheSession.transaction().catalog().getDatabase(Create->Database.Text) ||
             OnDisk.catalog().getDatabase(Create->Database.Text);
    auto *Create = dyn_cast<ast::CreateFunctionStmt>(&Statement);
    return !Create || Create->Temporary ||
           !hasFunction(TheSession.transaction().catalog(), Create->Function) ||
           hasFunction(OnDisk.catalog(), Create->Function);
  }

  void run(HookEvent Event, const HookContext &Context) override {
    if (Event == HookEvent::PostExecute && Context.Statement->DDL)
      for (const Entity &Object : Context.Statement->Outputs)
        Touched.emplace(Object.DatabaseName, Object.Name);
    if (Event != HookEvent::PreAnalyze)
      return;
    if (auto *Create = dyn_cast<ast::CreateTableStmt>(Context.Syntax); Create && !Create->Temporary)
      rewindToDisk(Create->Table);
    if (auto *Create = dyn_cast<ast::CreateViewStmt>(Context.Syntax); Create && !Create->IsAlter)
      rewindToDisk(Create->View);
    if (auto It = Changes.find(keyOf(Context.Text)); It != Changes.end())
      for (const TableState &Before : It->second)
        rewind(Before);
  }

private:
  std::string databaseOf(const ast::TableName &Name) {
    return Name.Database ? Name.Database.lower() : TheSession.state().Database;
  }

  bool hasFunction(Catalog &Metadata, const ast::TableName &Name) {
    DatabasePtr Database = Metadata.getDatabase(databaseOf(Name));
    return Database && llvm::any_of(Database->Functions, [&](const PermanentFunction &F) {
             return Name.Table.Text.equals_insensitive(F.Name);
           });
  }

  void rewindToDisk(const ast::TableName &Name) {
    std::string Database = databaseOf(Name);
    rewind({Database, Name.Table.lower(), OnDisk.catalog().getTable(Database, Name.Table.Text)});
  }

  void rewind(const TableState &To) {
    Transaction &Txn = TheSession.transaction();
    if (!Touched.emplace(To.Database, To.Name).second)
      return;
    TablePtr Now = Txn.catalog().getPermanentTable(To.Database, To.Name);
    if (Now && To.Definition)
      Txn.editor().alterTable(*To.Definition);
    else if (Now)
      Txn.editor().dropTable(*Now);
    else if (To.Definition)
      Txn.editor().createTable(*To.Definition);
  }

  Session &TheSession;
  LearnedChanges Changes;
  Transaction OnDisk;
  std::set<std::pair<std::string, std::string>> Touched;
};

class LineageCollector : public Hook {
public:
  explicit LineageCollector(std::vector<ScriptLineage> &Flows) : Flows(Flows) {}

  void run(HookEvent Event, const HookContext &Context) override {
    if (Event != HookEvent::PostExecute)
      return;
    for (Lineage &Flow : traceLineage(*Context.Statement))
      if (!Flow.Target.empty())
        Flows.push_back({Context.Text.File->name().str(),
                         Context.Text.File->position(keyOf(Context.Text).second).Line,
                         std::move(Flow)});
  }

private:
  std::vector<ScriptLineage> &Flows;
};

} // namespace

CheckReport checkScripts(SessionOptions Options, const CheckInputs &Inputs) {
  Options.Mode = RunMode::Check;
  RecordingClient Recorder;
  Session TheSession(std::move(Options), Recorder);

  std::set<std::string> Checked;
  if (!Inputs.Schema.empty())
    for (const Script &File : Inputs.Scripts)
      Checked.insert(localDisk().realPath(File->name()));
  std::vector<Script> Defining;
  llvm::copy_if(Inputs.Schema, std::back_inserter(Defining), [&](const Script &File) {
    return !Checked.contains(localDisk().realPath(File->name()));
  });
  llvm::append_range(Defining, Inputs.Scripts);
  auto Rewind =
      std::make_shared<Rewinder>(TheSession, learnSchema(TheSession, Inputs.Init, Defining));
  Recorder.Diagnostics.clear();

  CheckReport Report;
  TheSession.addHook(Rewind);
  TheSession.setFilter(
      [&](const ast::Stmt &Statement, const SourceText &) { return Rewind->admits(Statement); });
  if (Inputs.TraceLineage)
    TheSession.addHook(std::make_shared<LineageCollector>(Report.Flows));
  auto Check = [&](const Script &File) {
    if (Outcome Result = TheSession.runScript(File); Result.Failure && !Report.FirstFailure)
      Report.FirstFailure = std::move(Result);
  };
  for (const Script &File : Inputs.Scripts) {
    TheSession.reset();
    TheSession.transaction().savepoint();
    Rewind->beginScript();
    size_t Reported = Recorder.Diagnostics.size();
    llvm::for_each(Inputs.Init, Check);
    if (File != Inputs.Scripts.front()) // What is wrong with Init is said once.
      Recorder.Diagnostics.resize(Reported);
    Check(File);
    TheSession.transaction().rollbackToSavepoint();
  }
  TheSession.removeHook(Rewind);
  Report.Diagnostics = std::move(Recorder.Diagnostics);
  return Report;
}

} // namespace hivec
