// Statements about roles and privileges.
#include "Sema/DDL/DDLAnalyzer.h"

namespace hivec::ddl {

void analyze(DDLAnalyzer &A, const ast::RoleStmt &Stmt) {
  static constexpr std::pair<const char *, StringRef> Forms[] = {
      {"CREATEROLE", ""},
      {"DROPROLE", ""},
      {"SHOW_ROLES", ""},
      {"SHOW_ROLES", "role"},
      {"SHOW_ROLES", "role"},
      {"SHOW_ROLE_PRINCIPALS",
       "principal_name,principal_type,grant_option,grantor,grantor_type,grant_time"},
      {"SHOW_ROLE_GRANT", "role,grant_option,grant_time,grantor"}};
  auto [Operation, Columns] = Forms[Stmt.Action];
  auto &Desc = A.make<RoleDesc>(Operation);
  if (!Columns.empty())
    Desc.Results = textColumns(Columns);
  Desc.Action = Stmt.Action;
  Desc.Name = Stmt.Role.lower();
  Desc.Grantee = resolvePrincipal(Stmt.Grantee);
}

void analyze(DDLAnalyzer &A, const ast::GrantRoleStmt &Stmt) {
  auto &Desc = A.make<GrantRoleDesc>(Stmt.Revoke ? "REVOKE_ROLE" : "GRANT_ROLE");
  Desc.Revoke = Stmt.Revoke;
  Desc.AdminOption = Stmt.AdminOption;
  for (const ast::Name &Role : Stmt.Roles)
    Desc.Roles.push_back(Role.lower());
  for (const ast::Principal &Written : Stmt.Principals)
    Desc.Principals.push_back(resolvePrincipal(Written));
}

static GrantObject resolveObject(DDLAnalyzer &A, const ast::PrivilegeObject &Written) {
  GrantObject Object;
  switch (Written.Scope) {
  case ast::PrivilegeObject::All:
    break;
  case ast::PrivilegeObject::Database:
    Object.Database = A.getDatabase(Written.Target.Table.Text, Written.Target.Range)->Name;
    break;
  case ast::PrivilegeObject::Table:
    Object.Target = &A.getTable(Written.Target);
    Object.Database = Object.Target->Database;
    if (Written.Partition)
      Object.Part = A.getPartition(*Object.Target, Written.Partition);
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

void analyze(DDLAnalyzer &A, const ast::GrantStmt &Stmt) {
  static constexpr const char *Names[] = {"ALL",           "ALTER",  "UPDATE", "CREATE",
                                          "DROP",          "INDEX",  "LOCK",   "SELECT",
                                          "SHOW_DATABASE", "INSERT", "DELETE"};
  auto &Desc = A.make<GrantDesc>(Stmt.Revoke ? "REVOKE_PRIVILEGE" : "GRANT_PRIVILEGE");
  Desc.Revoke = Stmt.Revoke;
  Desc.GrantOption = Stmt.GrantOption;
  if (Stmt.Object)
    Desc.Object = resolveObject(A, *Stmt.Object);
  if (Desc.Object.Target)
    A.writes(*Desc.Object.Target, Desc.Object.Part.get());
  else if (!Desc.Object.Database.empty())
    A.writesDatabase(Desc.Object.Database, /*Exclusive=*/true);

  for (const ast::Privilege &Privilege : Stmt.Privileges) {
    std::vector<std::string> Columns = resolveColumnNames(Desc.Object, Privilege.Columns);
    if (Columns.empty())
      Columns.emplace_back();
    for (const ast::Principal &Written : Stmt.Principals)
      for (const std::string &Column : Columns) {
        Grant &New = Desc.Grants.emplace_back();
        New.Grantee = resolvePrincipal(Written);
        New.Privilege = Names[int(Privilege.Kind)];
        New.Column = Column;
      }
  }
}

void analyze(DDLAnalyzer &A, const ast::ShowGrantStmt &Stmt) {
  auto &Desc = A.make<ShowGrantDesc>("SHOW_GRANT");
  Desc.Results = textColumns("database,table,partition,column,principal_name,principal_type,"
                             "privilege,grant_option,grant_time,grantor");
  if (Stmt.Grantee)
    Desc.Grantee = resolvePrincipal(Stmt.Grantee);
  if (Stmt.Object && Stmt.Object->Scope != ast::PrivilegeObject::All) {
    Desc.Object = resolveObject(A, *Stmt.Object);
    Desc.Columns = resolveColumnNames(*Desc.Object, Stmt.Object->Columns);
  }
}

} // namespace hivec::ddl
