// Nothing says in which order a repository's jobs run, so their definitions are found by trial.
// Each job is run with a filter that lets through only what defines the schema, and what sets up
// the session for that. A definition that fails, perhaps for want of another job's table, is tried
// again in the next round, and one that has succeeded is not repeated. The rounds end when one of
// them learns nothing. What still fails then is reported when its job is checked.
//
// The first two rounds leave out what depends on other tables, of which a check could take the
// wrong namesake before their own CREATE is met. Only when nothing more is learnt does a check take
// a table for defined elsewhere, and only after that does a CREATE that fails make an open table.
#include "Project/Check/Schema.h"

#include "AST/DDL.h"
#include "Metastore/Catalog.h"
#include "Parse/Splitter.h"
#include "Parse/Unknowns.h"
#include "Project/JobStart.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

#include <set>

namespace hivec {
namespace {

enum class Role { Irrelevant, SetsUpSession, Defines, DefinesFromOthers };

Role roleOfAlter(const ast::AlterTableStmt &Alter, bool WithPartitions) {
  using ast::AlterAction;
  switch (Alter.Action) {
  case AlterAction::Touch:
  case AlterAction::Archive:
  case AlterAction::Unarchive:
  case AlterAction::Concatenate:
  case AlterAction::Compact:
  case AlterAction::UpdateStatistics:
  case AlterAction::Rebuild:
    return Role::Irrelevant;
  case AlterAction::AddPartitions:
  case AlterAction::DropPartitions:
  case AlterAction::RenamePartition:
  case AlterAction::ExchangePartition:
    return WithPartitions ? Role::DefinesFromOthers : Role::Irrelevant;
  default:
    return WithPartitions || !Alter.Partition ? Role::DefinesFromOthers : Role::Irrelevant;
  }
}

/// Whether it creates a table or a view such as ${table}, which no other job means by that name.
bool createsOwnTable(const ast::Stmt &Statement) {
  auto *Table = dyn_cast<ast::CreateTableStmt>(&Statement);
  auto *View = dyn_cast<ast::CreateViewStmt>(&Statement);
  return (Table || View) && isWhollyUnknown((Table ? Table->Table : View->View).Table.Text);
}

Role roleOf(const ast::Stmt &Statement, bool WithPartitions) {
  if (createsOwnTable(Statement))
    return Role::SetsUpSession;
  if (auto *Create = dyn_cast<ast::CreateTableStmt>(&Statement))
    return Create->Temporary                        ? Role::SetsUpSession
           : Create->AsSelect || Create->Like.Table ? Role::DefinesFromOthers
                                                    : Role::Defines;
  if (auto *Create = dyn_cast<ast::CreateFunctionStmt>(&Statement))
    return Create->Temporary ? Role::SetsUpSession : Role::Defines;
  if (auto *Alter = dyn_cast<ast::AlterTableStmt>(&Statement))
    return roleOfAlter(*Alter, WithPartitions);
  if (isa<ast::UseStmt, ast::CreateMacroStmt>(Statement))
    return Role::SetsUpSession;
  if (isa<ast::CreateDatabaseStmt>(Statement))
    return Role::Defines;
  return isa<ast::CreateViewStmt>(Statement) ? Role::DefinesFromOthers : Role::Irrelevant;
}

/// Most jobs only insert, and need not be parsed for their definitions.
bool mayDefineAnything(const Job &TheJob) {
  for (const Script &File : TheJob.Scripts)
    for (StatementSplitter Splitter(File); std::optional<SourceText> Statement = Splitter.next();) {
      std::string Verb = StringRef(Statement->Text).take_while(llvm::isAlpha).lower();
      if (!llvm::is_contained<StringRef>({"insert", "select", "with", "from", "set", "use", "add",
                                          "drop", "load", "msck", "analyze"},
                                         Verb))
        return true;
    }
  return false;
}

class Learner : public Hook {
public:
  Learner(Session &TheSession, ArrayRef<Script> Init) : TheSession(TheSession), Init(Init) {}

  /// Whether the statement should run.
  bool admits(const ast::Stmt &Statement, const SourceText &Text) {
    Unfinished -= std::exchange(IsUnreadDefinition, false);
    Role Each = roleOf(Statement, InDeclaration);
    if (Each == Role::Irrelevant)
      return false;
    Running = keyOf(TheSession, Text);
    if (Learned.Done.contains(Running))
      return false;
    ++Unfinished;
    // After a USE that failed, definitions would land in the wrong database.
    if (LostDatabase && !isa<ast::UseStmt, ast::CreateDatabaseStmt>(Statement))
      return false;
    LostDatabase |= isa<ast::UseStmt>(Statement);
    return !DefersDependents || Each != Role::DefinesFromOthers;
  }

  void run(HookEvent Event, const HookContext &Context) override {
    if (Event == HookEvent::PreDriverRun) {
      putBack();
      std::optional<DefinitionHead> Head = readDefinitionHead(Context.Text.Text);
      if (Head && !Head->Temporary)
        noteTable(
            Context.Text,
            {Head->Database.empty() ? TheSession.state().Database : Head->Database, Head->Name});
      IsUnreadDefinition = Head.has_value();
      Unfinished += IsUnreadDefinition;
    } else if (Event == HookEvent::PreAnalyze) {
      prepare(*Context.Syntax);
      for (const TableState &Altered : Before)
        noteTable(Context.Text, Altered.Key);
    } else if (Event == HookEvent::PostExecute) {
      finish(Context);
    }
  }

  /// Whether all of the job's definitions are in.
  bool learn(const Job &TheJob, bool IsDeclaration) {
    TheSession.reset();
    TheSession.settings().set(setting::CliErrorsIgnore, "true");
    LostDatabase = false;
    InDeclaration = IsDeclaration;
    Unfinished = 0;
    startJob(TheSession, TheJob);
    unsigned BeforeInit = Unfinished;
    for (const Script &First : Init)
      TheSession.runScript(First);
    Unfinished = BeforeInit;
    for (const Script &File : TheJob.Scripts)
      TheSession.runScript(File);
    putBack();

    Transaction &Txn = TheSession.transaction();
    for (const TableKey &Key : std::exchange(Temporary, {}))
      if (TablePtr T = Txn.catalog().getTable(Key.Database, Key.Name); T && T->Temporary)
        Txn.editor().dropTable(*T);
    if (!Txn.isDryRun())
      Txn.commit();
    return Unfinished == 0;
  }

  /// A job's RENAME may come before or after the other jobs, so the old name stays too.
  void keepRenamedTables() {
    for (const TableState &Old : Renamed)
      if (!current(Old.Key))
        restoreTable(TheSession, Old);
  }

  bool DefersDependents = true;
  LearnedSchema Learned;

private:
  TablePtr current(const TableKey &Key) {
    return TheSession.transaction().catalog().getPermanentTable(Key.Database, Key.Name);
  }

  void noteTable(const SourceText &Text, TableKey Key) {
    Learned.TablesOfFile[Text.written().File->name().str()].insert(std::move(Key));
  }

  void prepare(const ast::Stmt &Statement) {
    Before.clear();
    if (auto *Alter = dyn_cast<ast::AlterTableStmt>(&Statement)) {
      TableKey Key = keyOf(TheSession, Alter->Table);
      Before.push_back({Key, current(Key)});
      if (Alter->Action == ast::AlterAction::Rename)
        Before.push_back({keyOf(TheSession, Alter->Other), nullptr});
    }
    // A second CREATE of a table is run too, to see how it differs, and then taken back.
    const ast::TableName *Created = tableCreatedBy(Statement);
    if (!Created || !TheSession.transaction().isDryRun())
      return;
    TableKey Key = keyOf(TheSession, *Created);
    if (TablePtr First = Learned.Versions.contains(Key) ? current(Key) : nullptr) {
      SetAside = {Key, First};
      restoreTable(TheSession, {Key, nullptr});
    }
  }

  void putBack() {
    if (std::optional<TableState> First = std::exchange(SetAside, std::nullopt))
      restoreTable(TheSession, *First);
  }

  void finish(const HookContext &Context) {
    const ast::Stmt &Statement = *Context.Syntax;
    --Unfinished;
    LostDatabase &= !isa<ast::UseStmt>(Statement);
    if (roleOf(Statement, InDeclaration) == Role::SetsUpSession) {
      if (auto *Create = dyn_cast<ast::CreateTableStmt>(&Statement))
        Temporary.push_back(keyOf(TheSession, Create->Table));
      return;
    }
    if (auto *Alter = dyn_cast<ast::AlterTableStmt>(&Statement)) {
      if (llvm::is_contained(Temporary, Before[0].Key)) // Each run of the job must do it anew.
        return;
      noteAlter(*Alter, Context.Text);
    }
    Learned.Done.insert(Running);
    if (auto *Create = dyn_cast<ast::CreateDatabaseStmt>(&Statement))
      Learned.Databases.insert(Create->Database.lower());
    if (const ast::TableName *Created = tableCreatedBy(Statement))
      if (TableKey Key = keyOf(TheSession, *Created); TablePtr T = current(Key))
        Learned.Versions[Key].push_back({T, Context.Text.written(Created->Range)});
  }

  void noteAlter(const ast::AlterTableStmt &Alter, const SourceText &Text) {
    const TableState &Old = Before[0];
    if (!Old.Definition)
      return;
    Learned.Changes[Running] = Before;
    auto Versions = Learned.Versions.find(Old.Key);
    if (InDeclaration || Versions == Learned.Versions.end() ||
        Versions->second[0].CreatedAt.File == Text.written().File)
      return;
    if (Alter.Action == ast::AlterAction::Rename)
      Renamed.push_back(Old);
    else if (TablePtr Now = current(Old.Key);
             Now && Now->allColumns() != Old.Definition->allColumns())
      Versions->second.push_back({Old.Definition});
  }

  Session &TheSession;
  ArrayRef<Script> Init;
  StatementKey Running;
  std::vector<TableState> Before, Renamed;
  std::optional<TableState> SetAside;
  std::vector<TableKey> Temporary;
  unsigned Unfinished = 0;
  bool LostDatabase = false, InDeclaration = false;
  bool IsUnreadDefinition = false; ///< The statement is a CREATE that has not been parsed yet.
};

} // namespace

const ast::TableName *tableCreatedBy(const ast::Stmt &Statement) {
  if (createsOwnTable(Statement))
    return nullptr;
  if (auto *Create = dyn_cast<ast::CreateTableStmt>(&Statement); Create && !Create->Temporary)
    return &Create->Table;
  auto *Create = dyn_cast<ast::CreateViewStmt>(&Statement);
  return Create && !Create->IsAlter ? &Create->View : nullptr;
}

StatementKey keyOf(Session &TheSession, const SourceText &Text) {
  SourcePlace Place = Text.written();
  return {Place ? Place.File->name().str() : "", Place.Range.Begin, TheSession.state().Database,
          llvm::xxh3_64bits(Text.Text)};
}

TableKey keyOf(Session &TheSession, const ast::TableName &Name) {
  return {Name.Database ? Name.Database.lower() : TheSession.state().Database, Name.Table.lower()};
}

void restoreTable(Session &TheSession, const TableState &State) {
  Transaction &Txn = TheSession.transaction();
  TablePtr Now = Txn.catalog().getPermanentTable(State.Key.Database, State.Key.Name);
  if (Now && State.Definition && Now->PartitionKeys == State.Definition->PartitionKeys) {
    Txn.editor().alterTable(*State.Definition);
    return;
  }
  if (Now)
    Txn.editor().dropTable(*Now);
  if (State.Definition && Txn.catalog().getDatabase(State.Key.Database))
    Txn.editor().createTable(*State.Definition);
}

LearnedSchema learnSchema(Session &TheSession, const SchemaSources &Sources, LearnedSchema Known) {
  auto Learning = std::make_shared<Learner>(TheSession, Sources.Init);
  Learning->Learned = std::move(Known);
  TheSession.addHook(Learning);
  TheSession.setFilter([&](const ast::Stmt &Statement, const SourceText &Text) {
    return Learning->admits(Statement, Text);
  });

  // The first job also learns what the scripts of Init define.
  auto IsWorthARound = [&](const Job &Each) {
    return &Each == Sources.Others[0] || mayDefineAnything(Each);
  };
  std::vector<std::pair<const Job *, bool>> Pending;
  for (const Job &Each : Sources.Declarations)
    Pending.emplace_back(&Each, true);
  for (const Job *Each : Sources.Others)
    if (IsWorthARound(*Each))
      Pending.emplace_back(Each, false);
  // A launcher could not start a job in a database that does not exist.
  std::vector<std::string> Databases;
  for (const Job &Each : Sources.Declarations)
    if (Each.Database)
      Databases.push_back(Each.Database->Value);
  for (const Job *Each : Sources.Others)
    if (Each->Database)
      Databases.push_back(Each->Database->Value);

  auto LearnAll = [&] {
    llvm::erase_if(Pending, [&](auto Each) { return Learning->learn(*Each.first, Each.second); });
  };
  auto LearnWhatRemains = [&] {
    for (size_t Count = ~size_t(0); !Pending.empty() && Count != Learning->Learned.Done.size();) {
      Count = Learning->Learned.Done.size();
      LearnAll();
      // Going back and forth resolves a chain of dependencies at once, whichever way it runs.
      std::reverse(Pending.begin(), Pending.end());
    }
  };
  bool Checks = TheSession.options().Mode == RunMode::Check;
  if (Checks)
    TheSession.setLeniency(Leniency::Values);
  createMissingDatabases(TheSession, Sources.Databases);
  LearnAll();
  createMissingDatabases(TheSession, Databases);
  LearnAll();
  Learning->DefersDependents = false;
  LearnWhatRemains();
  if (Checks) {
    TheSession.setLeniency(Leniency::Tables);
    LearnWhatRemains();
    TheSession.setLeniency(Leniency::Definitions);
    LearnAll();
  }
  if (TheSession.transaction().isDryRun())
    Learning->keepRenamedTables();

  TheSession.setFilter(nullptr);
  TheSession.removeHook(Learning);
  TheSession.reset();
  return std::move(Learning->Learned);
}

} // namespace hivec
