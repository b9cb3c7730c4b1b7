// CREATE, ALTER and DROP DATABASE, and USE.
#include "Metastore/Catalog.h"
#include "Sema/DDL/TableClauses.h"

namespace hivec::ddl {

static void refuseManagedLocation(const ast::String &Location) {
  if (Location)
    notImplemented("MANAGEDLOCATION", Location.Range);
}

void analyze(DDLAnalyzer &A, const ast::CreateDatabaseStmt &Stmt) {
  checkDatabaseName(Stmt.Database.Text, Stmt.Database.Range);
  refuseManagedLocation(Stmt.ManagedLocation);
  bool Exists = A.S.Metadata.getDatabase(Stmt.Database.Text) != nullptr;
  if (Exists && !Stmt.IfNotExists && !A.S.OnlyExplained)
    fail(ErrorMsg::DATABSAE_ALREADY_EXISTS, Stmt.Database.Range, "the database {} already exists",
         Stmt.Database.lower());

  auto &Desc = A.make<CreateDatabaseDesc>(Operation::CreateDatabase);
  Desc.IfNotExists = Stmt.IfNotExists;
  Desc.New.Name = Stmt.Database.lower();
  Desc.New.Owner.Name = A.user();
  if (Stmt.Comment)
    Desc.New.Comment = Stmt.Comment.Text.str();
  if (Stmt.Location)
    Desc.New.Location = resolveLocation(A, Stmt.Location);
  addProperties(Desc.New.Params, Stmt.Properties);
  if (!Exists)
    A.writesDatabase(Desc.New.Name, /*Exclusive=*/true);
}

void analyze(DDLAnalyzer &A, const ast::AlterDatabaseStmt &Stmt) {
  refuseManagedLocation(Stmt.ManagedLocation);
  auto &Desc = A.make<AlterDatabaseDesc>(Stmt.Owner      ? Operation::AlterDatabaseOwner
                                         : Stmt.Location ? Operation::AlterDatabaseLocation
                                                         : Operation::AlterDatabase);
  Desc.New = *A.getDatabase(Stmt.Database.Text, Stmt.Database.Range);
  addProperties(Desc.New.Params, Stmt.Properties);
  if (Stmt.Owner) {
    if (Stmt.Owner.Kind == ast::Principal::Group)
      fail(ErrorMsg::GENERIC_ERROR, Stmt.Owner.Id.Range, "a database is owned by a user or a role");
    Desc.New.Owner = resolvePrincipal(Stmt.Owner);
  }
  if (Stmt.Location)
    Desc.New.Location = resolveLocation(A, Stmt.Location);
  A.writesDatabase(Desc.New.Name, /*Exclusive=*/true);
}

void dropDatabase(DDLAnalyzer &A, const ast::DropStmt &Stmt) {
  const ast::Name &Name = Stmt.Target.Table;
  if (Stmt.IfExists && !A.S.Metadata.getDatabase(Name.Text)) {
    A.Result.Kind = Operation::DropDatabase;
    return;
  }
  DatabasePtr Old = A.getDatabase(Name.Text, Name.Range);
  checkDatabaseDroppable(A.S.Metadata, *Old, Stmt.Cascade || A.S.OnlyExplained, Name.Range);
  A.readsDatabase(Old->Name);
  A.writesDatabase(Old->Name, /*Exclusive=*/true);
  if (Stmt.Cascade)
    for (const std::string &Table : A.S.Metadata.listTables(Old->Name))
      A.Result.Outputs.push_back(
          {.K = Entity::Table, .DatabaseName = Old->Name, .Name = Table, .Exclusive = true});
  auto &Desc = A.make<DropDatabaseDesc>(Operation::DropDatabase);
  Desc.Name = Old->Name;
  Desc.IfExists = Stmt.IfExists;
  Desc.Cascade = Stmt.Cascade;
}

void analyze(DDLAnalyzer &A, const ast::UseStmt &Stmt) {
  auto &Desc = A.make<UseDatabaseDesc>(Operation::SwitchDatabase);
  Desc.Name = A.getDatabase(Stmt.Database.Text, Stmt.Database.Range)->Name;
  A.readsDatabase(Desc.Name);
}

} // namespace hivec::ddl
