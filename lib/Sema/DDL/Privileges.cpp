// Statements about roles and privileges.
#include "Sema/DDL/DDLAnalyzer.h"

namespace hivec::ddl {

/// The statement's kind, and the names of the columns that it gives.
static std::pair<Operation, StringRef> roleStatementForm(ast::RoleStmt::ActionKind Action) {
  switch (Action) {
  case ast::RoleStmt::Create:
    return {Operation::CreateRole, ""};
  case ast::RoleStmt::Drop:
    return {Operation::DropRole, ""};
  case ast::RoleStmt::Set: // Hive has no name of its own for SET ROLE.
    return {Operation::ShowRoles, ""};
  case ast::RoleStmt::ShowRoles:
  case ast::RoleStmt::ShowCurrentRoles:
    return {Operation::ShowRoles, "role"};
  case ast::RoleStmt::ShowPrincipals:
    return {Operation::ShowRolePrincipals,
            "principal_name,principal_type,grant_option,grantor,grantor_type,grant_time"};
  case ast::RoleStmt::ShowRoleGrant:
    return {Operation::ShowRoleGrant, "role,grant_option,grant_time,grantor"};
  }
  llvm_unreachable("an unknown action");
}

void analyze(DDLAnalyzer &Analyzer, const ast::RoleStmt &Stmt) {
  auto [Kind, Columns] = roleStatementForm(Stmt.Action);
  auto &Desc = Analyzer.make<RoleDesc>(Kind);
  if (!Columns.empty())
    Desc.Results = textColumns(Columns);
  Desc.Action = Stmt.Action;
  Desc.Name = Stmt.Role.lower();
  Desc.Grantee = resolvePrincipal(Stmt.Grantee);
}

void analyze(DDLAnalyzer &Analyzer, const ast::GrantRoleStmt &Stmt) {
  auto &Desc =
      Analyzer.make<GrantRoleDesc>(Stmt.Revoke ? Operation::RevokeRole : Operation::GrantRole);
  Desc.Revoke = Stmt.Revoke;
  Desc.AdminOption = Stmt.AdminOption;
  for (const ast::Name &Role : Stmt.Roles)
    Desc.Roles.push_back(Role.lower());
  for (const ast::Principal &Written : Stmt.Principals)
    Desc.Principals.push_back(resolvePrincipal(Written));
}

static GrantObject resolveObject(DDLAnalyzer &Analyzer, const ast::PrivilegeObject &Written) {
  GrantObject Object;
  switch (Written.Scope) {
  case ast::PrivilegeObject::All:
    break;
  case ast::PrivilegeObject::Database:
    Object.Database = Analyzer.getDatabase(Written.Target.Table.Text, Written.Target.Range)->Name;
    break;
  case ast::PrivilegeObject::Table:
    Object.Target = &Analyzer.getTable(Written.Target);
    Object.Database = Object.Target->Database;
    if (Written.Partition)
      Object.Part = Analyzer.getPartition(*Object.Target, Written.Partition);
    break;
  default:
    fail(ErrorMsg::GENERIC_ERROR, Written.Range,
         "privileges are on databases and tables, not on a URI or a server");
  }
  return Object;
}

static std::vector<std::string> resolveColumnNames(const GrantObject &Object,
                                                   ArrayRef<ast::Name> Names) {
  std::vector<std::string> Columns;
  for (const ast::Name &Name : Names) {
    if (!Object.Target)
      fail(ErrorMsg::GENERIC_ERROR, Name.Range, "a privilege on a column needs ON TABLE");
    getColumn(Object.Target->allColumns(), Name, ErrorMsg::INVALID_COLUMN,
              Object.Target->qualifiedName());
    Columns.push_back(Name.lower());
  }
  return Columns;
}

static StringRef privilegeName(ast::PrivilegeKind Kind) {
  switch (Kind) {
  case ast::PrivilegeKind::All:
    return "ALL";
  case ast::PrivilegeKind::Alter:
    return "ALTER";
  case ast::PrivilegeKind::Update:
    return "UPDATE";
  case ast::PrivilegeKind::Create:
    return "CREATE";
  case ast::PrivilegeKind::Drop:
    return "DROP";
  case ast::PrivilegeKind::Index:
    return "INDEX";
  case ast::PrivilegeKind::Lock:
    return "LOCK";
  case ast::PrivilegeKind::Select:
    return "SELECT";
  case ast::PrivilegeKind::Insert:
    return "INSERT";
  case ast::PrivilegeKind::Delete:
    return "DELETE";
  case ast::PrivilegeKind::ShowDatabase:
    return "SHOW_DATABASE";
  }
  llvm_unreachable("an unknown privilege");
}

void analyze(DDLAnalyzer &Analyzer, const ast::GrantStmt &Stmt) {
  auto &Desc = Analyzer.make<GrantDesc>(Stmt.Revoke ? Operation::RevokePrivilege
                                                    : Operation::GrantPrivilege);
  Desc.Revoke = Stmt.Revoke;
  Desc.GrantOption = Stmt.GrantOption;
  if (Stmt.Object)
    Desc.Object = resolveObject(Analyzer, *Stmt.Object);
  if (Desc.Object.Target)
    Analyzer.writes(*Desc.Object.Target, Desc.Object.Part.get());
  else if (!Desc.Object.Database.empty())
    Analyzer.writesDatabase(Desc.Object.Database, /*Exclusive=*/true);

  for (const ast::Privilege &Privilege : Stmt.Privileges) {
    std::vector<std::string> Columns = resolveColumnNames(Desc.Object, Privilege.Columns);
    if (Columns.empty())
      Columns.emplace_back();
    for (const ast::Principal &Written : Stmt.Principals)
      for (const std::string &Column : Columns) {
        Grant &New = Desc.Grants.emplace_back();
        New.Grantee = resolvePrincipal(Written);
        New.Privilege = privilegeName(Privilege.Kind);
        New.Column = Column;
      }
  }
}

void analyze(DDLAnalyzer &Analyzer, const ast::ShowGrantStmt &Stmt) {
  auto &Desc = Analyzer.make<ShowGrantDesc>(Operation::ShowGrant);
  Desc.Results = textColumns("database,table,partition,column,principal_name,principal_type,"
                             "privilege,grant_option,grant_time,grantor");
  if (Stmt.Grantee)
    Desc.Grantee = resolvePrincipal(Stmt.Grantee);
  if (Stmt.Object && Stmt.Object->Scope != ast::PrivilegeObject::All) {
    Desc.Object = resolveObject(Analyzer, *Stmt.Object);
    Desc.Columns = resolveColumnNames(*Desc.Object, Stmt.Object->Columns);
  }
}

} // namespace hivec::ddl
