// Nothing says in which order a repository's scripts run, so their definitions are found by trial.
// Each script is run with a filter that lets through only what defines the schema, and what sets up
// the session for that. A definition that fails, perhaps for want of another script's table, is
// tried again in the next round, and one that has succeeded is not repeated. The rounds end when
// one of them learns nothing. What still fails then is reported when its script is checked.
#include "Project/Schema.h"

#include "AST/DDL.h"
#include "Metastore/Catalog.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/Transaction.h"

#include <set>

namespace hivec {
namespace {

enum class Role { Irrelevant, SetsUpSession, DefinesSchema };

Role roleOf(const ast::Stmt &Statement) {
  using ast::AlterAction;
  if (auto *Create = dyn_cast<ast::CreateTableStmt>(&Statement))
    return Create->Temporary ? Role::SetsUpSession : Role::DefinesSchema;
  if (auto *Create = dyn_cast<ast::CreateFunctionStmt>(&Statement))
    return Create->Temporary ? Role::SetsUpSession : Role::DefinesSchema;
  if (isa<ast::UseStmt, ast::CreateMacroStmt>(Statement))
    return Role::SetsUpSession;
  if (isa<ast::CreateDatabaseStmt, ast::CreateViewStmt>(Statement))
    return Role::DefinesSchema;
  auto *Alter = dyn_cast<ast::AlterTableStmt>(&Statement);
  bool ChangesShape =
      Alter && llvm::is_contained({AlterAction::Rename, AlterAction::AddColumns,
                                   AlterAction::ReplaceColumns, AlterAction::ChangeColumn},
                                  Alter->Action);
  return ChangesShape ? Role::DefinesSchema : Role::Irrelevant;
}

class Learner : public Hook {
public:
  /// Whether the statement should run.
  bool admits(const ast::Stmt &Statement, const SourceText &Text) {
    Role Each = roleOf(Statement);
    if (Each == Role::Irrelevant || Done.contains(keyOf(Text)))
      return false;
    // After a USE that failed, definitions would land in the wrong database.
    if (LostDatabase && !isa<ast::UseStmt, ast::CreateDatabaseStmt>(Statement))
      return false;
    LostDatabase |= isa<ast::UseStmt>(Statement);
    ++Unfinished;
    return true;
  }

  void run(HookEvent Event, const HookContext &Context) override {
    if (Event == HookEvent::PostAnalyze && isa<ast::AlterTableStmt>(Context.Syntax))
      rememberOutputs(Context);
    if (Event != HookEvent::PostExecute)
      return;
    --Unfinished;
    LostDatabase &= !isa<ast::UseStmt>(Context.Syntax);
    if (roleOf(*Context.Syntax) == Role::DefinesSchema)
      Done.insert(keyOf(Context.Text));
    else if (isa<ast::CreateTableStmt>(Context.Syntax))
      llvm::append_range(Temporary, Context.Statement->Outputs);
  }

  /// Whether all of the script's definitions are in.
  bool learn(Session &TheSession, ArrayRef<Script> Init, const Script &File) {
    TheSession.reset();
    TheSession.settings().set(setting::CliErrorsIgnore, "true");
    LostDatabase = false;
    for (const Script &First : Init)
      TheSession.runScript(First);
    Unfinished = 0;
    TheSession.runScript(File);

    Transaction &Txn = TheSession.transaction();
    for (const Entity &Object : std::exchange(Temporary, {}))
      if (TablePtr T = Object.K == Entity::Table
                           ? Txn.catalog().getTable(Object.DatabaseName, Object.Name)
                           : nullptr;
          T && T->Temporary)
        Txn.editor().dropTable(*T);
    if (!Txn.isDryRun())
      Txn.commit();
    return Unfinished == 0;
  }

  std::set<StatementKey> Done;
  LearnedChanges Changes;

private:
  void rememberOutputs(const HookContext &Context) {
    std::vector<TableState> &Before = Changes[keyOf(Context.Text)];
    Before.clear();
    auto Remember = [&](const std::string &Database, const std::string &Name) {
      Before.push_back(
          {Database, Name, Context.TheSession.transaction().catalog().getTable(Database, Name)});
    };
    for (const Entity &Object : Context.Statement->Outputs)
      if (Object.K == Entity::Table)
        Remember(Object.DatabaseName, Object.Name);
    auto *Alter = cast<ast::AlterTableStmt>(Context.Syntax);
    if (Alter->Action == ast::AlterAction::Rename)
      Remember(Alter->Other.Database ? Alter->Other.Database.lower()
                                     : Context.TheSession.state().Database,
               Alter->Other.Table.lower());
  }

  std::vector<Entity> Temporary;
  unsigned Unfinished = 0;
  bool LostDatabase = false;
};

} // namespace

StatementKey keyOf(const SourceText &Text) { return {Text.File.get(), Text.toFile({0, 0}).Begin}; }

LearnedChanges learnSchema(Session &TheSession, ArrayRef<Script> Init, ArrayRef<Script> Scripts) {
  auto L = std::make_shared<Learner>();
  TheSession.addHook(L);
  TheSession.setFilter([&](const ast::Stmt &Statement, const SourceText &Text) {
    return L->admits(Statement, Text);
  });

  std::vector<Script> Pending = Scripts.vec();
  // A script that SOURCE reads is a new file each time, so rounds are bounded by number too.
  for (size_t Known = ~size_t(0), Round = 0;
       !Pending.empty() && Known != L->Done.size() && Round <= 2 * Scripts.size(); ++Round) {
    Known = L->Done.size();
    llvm::erase_if(Pending, [&](const Script &File) { return L->learn(TheSession, Init, File); });
    // Going back and forth resolves a chain of dependencies at once, whichever way it runs.
    std::reverse(Pending.begin(), Pending.end());
  }

  TheSession.setFilter(nullptr);
  TheSession.removeHook(L);
  TheSession.reset();
  return std::move(L->Changes);
}

} // namespace hivec
