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
    Role R = roleOf(Statement);
    if (R == Role::Irrelevant || Done.contains(keyOf(Text)))
      return false;
    // After a USE that failed, definitions would land in the wrong database.
    if (LostDatabase && !isa<ast::UseStmt, ast::CreateDatabaseStmt>(Statement))
      return false;
    LostDatabase |= isa<ast::UseStmt>(Statement);
    ++Unfinished;
    return true;
  }

  void run(HookEvent Event, const HookContext &C) override {
    if (Event == HookEvent::PostAnalyze && isa<ast::AlterTableStmt>(C.Syntax))
      rememberOutputs(C);
    if (Event != HookEvent::PostExecute)
      return;
    --Unfinished;
    LostDatabase &= !isa<ast::UseStmt>(C.Syntax);
    if (roleOf(*C.Syntax) == Role::DefinesSchema)
      Done.insert(keyOf(C.Text));
    else if (isa<ast::CreateTableStmt>(C.Syntax))
      llvm::append_range(Temporary, C.Statement->Outputs);
  }

  /// Whether all of the script's definitions are in.
  bool learn(Session &S, ArrayRef<Script> Init, const Script &File) {
    S.reset();
    S.settings().set(setting::CliErrorsIgnore, "true");
    LostDatabase = false;
    for (const Script &First : Init)
      S.runScript(First);
    Unfinished = 0;
    S.runScript(File);

    Transaction &Txn = S.transaction();
    for (const Entity &E : std::exchange(Temporary, {}))
      if (TablePtr T =
              E.K == Entity::Table ? Txn.catalog().getTable(E.DatabaseName, E.Name) : nullptr;
          T && T->Temporary)
        Txn.editor().dropTable(*T);
    if (!Txn.isDryRun())
      Txn.commit();
    return Unfinished == 0;
  }

  std::set<StatementKey> Done;
  LearnedChanges Changes;

private:
  void rememberOutputs(const HookContext &C) {
    std::vector<TableState> &Before = Changes[keyOf(C.Text)];
    Before.clear();
    auto Remember = [&](const std::string &Database, const std::string &Name) {
      Before.push_back({Database, Name, C.S.transaction().catalog().getTable(Database, Name)});
    };
    for (const Entity &E : C.Statement->Outputs)
      if (E.K == Entity::Table)
        Remember(E.DatabaseName, E.Name);
    auto *Alter = cast<ast::AlterTableStmt>(C.Syntax);
    if (Alter->Action == ast::AlterAction::Rename)
      Remember(Alter->Other.Database ? Alter->Other.Database.lower() : C.S.state().Database,
               Alter->Other.Table.lower());
  }

  std::vector<Entity> Temporary;
  unsigned Unfinished = 0;
  bool LostDatabase = false;
};

} // namespace

StatementKey keyOf(const SourceText &Text) { return {Text.File.get(), Text.toFile({0, 0}).Begin}; }

LearnedChanges learnSchema(Session &S, ArrayRef<Script> Init, ArrayRef<Script> Scripts) {
  auto L = std::make_shared<Learner>();
  S.addHook(L);
  S.setFilter([&](const ast::Stmt &Statement, const SourceText &Text) {
    return L->admits(Statement, Text);
  });

  std::vector<Script> Pending = Scripts.vec();
  // A script that SOURCE reads is a new file each time, so rounds are bounded by number too.
  for (size_t Known = ~size_t(0), Round = 0;
       !Pending.empty() && Known != L->Done.size() && Round <= 2 * Scripts.size(); ++Round) {
    Known = L->Done.size();
    llvm::erase_if(Pending, [&](const Script &File) { return L->learn(S, Init, File); });
    // Going back and forth resolves a chain of dependencies at once, whichever way it runs.
    std::reverse(Pending.begin(), Pending.end());
  }

  S.setFilter(nullptr);
  S.removeHook(L);
  S.reset();
  return std::move(L->Changes);
}

} // namespace hivec
