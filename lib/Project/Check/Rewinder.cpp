#include "Project/Check/Rewinder.h"

#include "AST/DDL.h"
#include "Metastore/Catalog.h"
#include "Sema/Statement.h"

namespace hivec {

bool Rewinder::admits(const ast::Stmt &Statement) {
  const bool Heeds = !TheSession.options().CreatesAnew; // That the home has it already.
  if (auto *Create = dyn_cast<ast::CreateDatabaseStmt>(&Statement))
    return !TheSession.transaction().catalog().getDatabase(Create->Database.Text) ||
           (Heeds && OnDisk.catalog().getDatabase(Create->Database.Text));
  auto *Create = dyn_cast<ast::CreateFunctionStmt>(&Statement);
  return !Create || Create->Temporary ||
         !hasFunction(TheSession.transaction().catalog(), Create->Function) ||
         (Heeds && hasFunction(OnDisk.catalog(), Create->Function));
}

void Rewinder::run(HookEvent Event, const HookContext &Context) {
  if (Event == HookEvent::PostExecute && isa<ast::DropStmt>(Context.Syntax))
    for (const Entity &Object : Context.Statement->Outputs)
      Touched.insert({Object.DatabaseName, Object.Name});
  if (Event == HookEvent::PostExecute && !Context.Statement->DDL)
    for (const Entity &Object :
         llvm::concat<const Entity>(Context.Statement->Inputs, Context.Statement->Outputs))
      if (TablePtr T = Object.DatabaseName.empty() ? nullptr
                                                   : TheSession.transaction().catalog().getTable(
                                                         Object.DatabaseName, Object.Name);
          T && !T->Temporary)
        Used.insert({T->Database, T->Name});
  if (Event != HookEvent::PreAnalyze)
    return;
  if (auto *Create = dyn_cast<ast::CreateTableStmt>(Context.Syntax);
      Create && !Create->Temporary && !Used.contains(keyOf(TheSession, Create->Table)))
    rewindBeforeCreation(Create->Table, /*KeepsStored=*/Create->IfNotExists && !Create->AsSelect);
  if (auto *Create = dyn_cast<ast::CreateViewStmt>(Context.Syntax); Create && !Create->IsAlter)
    rewindBeforeCreation(Create->View);
  if (auto *Alter = dyn_cast<ast::AlterTableStmt>(Context.Syntax)) {
    if (auto Found = Learned.Changes.find(keyOf(TheSession, Context.Text));
        Found != Learned.Changes.end())
      for (const TableState &Before : Found->second)
        rewind(Before);
    if (Alter->Action == ast::AlterAction::Rename) {
      Touched.insert(keyOf(TheSession, Alter->Table));
      rewindBeforeCreation(Alter->Other);
    }
  }
}

bool Rewinder::hasFunction(Catalog &Metadata, const ast::TableName &Name) {
  DatabasePtr Database = Metadata.getDatabase(keyOf(TheSession, Name).Database);
  return Database && llvm::any_of(Database->Functions, [&](const PermanentFunction &Each) {
           return Name.Table.Text.equals_insensitive(Each.Name);
         });
}

TableState Rewinder::onDisk(const TableKey &Key) {
  return {Key, OnDisk.catalog().getTable(Key.Database, Key.Name)};
}

void Rewinder::rewindBeforeCreation(const ast::TableName &Name, bool KeepsStored) {
  const TableKey Key = keyOf(TheSession, Name);
  rewind(TheSession.options().CreatesAnew && !KeepsStored ? TableState{Key, nullptr} : onDisk(Key));
}

void Rewinder::rewind(const TableState &To) {
  if (Touched.insert(To.Key).second)
    restoreTable(TheSession, To);
}

} // namespace hivec
