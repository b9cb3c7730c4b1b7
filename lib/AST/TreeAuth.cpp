// Hive's tree for principals, roles and privileges.

#include "AST/TreeWriter.h"

#include <llvm/Support/ErrorHandling.h>

namespace hivec::ast {

static StringRef principalLabel(Principal::PrincipalKind Kind) {
  switch (Kind) {
  case Principal::User:
    return "TOK_USER";
  case Principal::Group:
    return "TOK_GROUP";
  case Principal::Role:
    return "TOK_ROLE";
  }
  llvm_unreachable("every kind is handled");
}

void TreeWriter::principal(const Principal &P) { tokens(principalLabel(P.Kind), P.Id); }

void TreeWriter::principals(ArrayRef<Principal> List) {
  node("TOK_PRINCIPAL_NAME", [&] {
    for (const Principal &P : List)
      principal(P);
  });
}

static StringRef scopeLabel(PrivilegeObject::ScopeKind Scope) {
  switch (Scope) {
  case PrivilegeObject::All:
    return "TOK_RESOURCE_ALL";
  case PrivilegeObject::Database:
    return "TOK_DB_TYPE";
  case PrivilegeObject::Table:
    return "TOK_TABLE_TYPE";
  case PrivilegeObject::Uri:
    return "TOK_URI_TYPE";
  case PrivilegeObject::Server:
    return "TOK_SERVER_TYPE";
  }
  llvm_unreachable("every kind is handled");
}

void TreeWriter::privilegeObject(StringRef Label, const PrivilegeObject *Object) {
  if (Object && Object->Scope == PrivilegeObject::All)
    return leaf(scopeLabel(Object->Scope));
  nodeIf(Object, Label, [&] {
    node(scopeLabel(Object->Scope), [&] {
      Object->Scope == PrivilegeObject::Table ? tableName(Object->Target)
                                              : leaf(Object->Target.Table);
      tokens("TOK_TABCOLNAME", Object->Columns);
      partition(Object->Partition);
    });
  });
}

static StringRef roleLabel(RoleStmt::ActionKind Action) {
  switch (Action) {
  case RoleStmt::Create:
    return "TOK_CREATEROLE";
  case RoleStmt::Drop:
    return "TOK_DROPROLE";
  case RoleStmt::Set:
  case RoleStmt::ShowCurrentRoles:
    return "TOK_SHOW_SET_ROLE";
  case RoleStmt::ShowRoles:
    return "TOK_SHOW_ROLES";
  case RoleStmt::ShowPrincipals:
    return "TOK_SHOW_ROLE_PRINCIPALS";
  case RoleStmt::ShowRoleGrant:
    return "TOK_SHOW_ROLE_GRANT";
  }
  llvm_unreachable("every kind is handled");
}

void TreeWriter::role(const RoleStmt &Statement) {
  node(roleLabel(Statement.Action), [&] {
    leaf(Statement.Role);
    principal(Statement.Grantee);
  });
}

static StringRef privilegeLabel(PrivilegeKind Kind) {
  switch (Kind) {
  case PrivilegeKind::All:
    return "TOK_PRIV_ALL";
  case PrivilegeKind::Alter:
    return "TOK_PRIV_ALTER_METADATA";
  case PrivilegeKind::Update:
    return "TOK_PRIV_ALTER_DATA";
  case PrivilegeKind::Create:
    return "TOK_PRIV_CREATE";
  case PrivilegeKind::Drop:
    return "TOK_PRIV_DROP";
  case PrivilegeKind::Index:
    return "TOK_PRIV_INDEX";
  case PrivilegeKind::Lock:
    return "TOK_PRIV_LOCK";
  case PrivilegeKind::Select:
    return "TOK_PRIV_SELECT";
  case PrivilegeKind::ShowDatabase:
    return "TOK_PRIV_SHOW_DATABASE";
  case PrivilegeKind::Insert:
    return "TOK_PRIV_INSERT";
  case PrivilegeKind::Delete:
    return "TOK_PRIV_DELETE";
  }
  llvm_unreachable("every kind is handled");
}

void TreeWriter::grant(const GrantStmt &Statement) {
  node(Statement.Revoke ? "TOK_REVOKE" : "TOK_GRANT", [&] {
    node("TOK_PRIVILEGE_LIST", [&] {
      for (const Privilege &P : Statement.Privileges)
        node("TOK_PRIVILEGE", [&] {
          leaf(privilegeLabel(P.Kind));
          tokens("TOK_TABCOLNAME", P.Columns);
        });
    });
    principals(Statement.Principals);
    privilegeObject("TOK_PRIV_OBJECT", Statement.Object);
    leafIf(Statement.GrantOption,
           Statement.Revoke ? "TOK_GRANT_OPTION_FOR" : "TOK_GRANT_WITH_OPTION");
  });
}

} // namespace hivec::ast
