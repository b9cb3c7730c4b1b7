// The syntax of roles and privileges.
#pragma once

#include "AST/DDL.h"

namespace hivec::ast {

struct RoleStmt : NodeOf<NodeKind::RoleStmt, Stmt> {
  enum ActionKind : uint8_t {
    Create,
    Drop,
    Set, ///< Role may be ALL or NONE.
    ShowRoles,
    ShowCurrentRoles,
    ShowPrincipals,
    ShowRoleGrant, ///< Has Grantee, and no Role.
  };
  ActionKind Action = Create;
  Name Role;
  Principal Grantee;
};

/// GRANT [ROLE] a, b TO ... and REVOKE [ROLE] a, b FROM ...
struct GrantRoleStmt : NodeOf<NodeKind::GrantRoleStmt, Stmt> {
  bool Revoke = false;
  bool AdminOption = false; ///< WITH ADMIN OPTION, or REVOKE ADMIN OPTION FOR.
  ArrayRef<Name> Roles;
  ArrayRef<Principal> Principals;
};

enum class PrivilegeKind : uint8_t {
  All,
  Alter,
  Update,
  Create,
  Drop,
  Index,
  Lock,
  Select,
  ShowDatabase,
  Insert,
  Delete,
};

struct Privilege {
  PrivilegeKind Kind = PrivilegeKind::All;
  ArrayRef<Name> Columns;
  SourceRange Range;
};

/// What follows ON.
struct PrivilegeObject {
  enum ScopeKind : uint8_t { All, Database, Table, Uri, Server };
  ScopeKind Scope = Table;
  TableName Target;       ///< Its Table holds a database's or a server's name, or the URI, too.
  ArrayRef<Name> Columns; ///< Only in SHOW GRANT.
  PartitionSpec Partition;
  SourceRange Range;
};

/// GRANT and REVOKE of privileges.
struct GrantStmt : NodeOf<NodeKind::GrantStmt, Stmt> {
  bool Revoke = false;
  bool GrantOption = false; ///< WITH GRANT OPTION, or REVOKE GRANT OPTION FOR.
  ArrayRef<Privilege> Privileges;
  const PrivilegeObject *Object = nullptr; ///< Null without ON.
  ArrayRef<Principal> Principals;
};

struct ShowGrantStmt : NodeOf<NodeKind::ShowGrantStmt, Stmt> {
  Principal Grantee;                       ///< May be absent.
  const PrivilegeObject *Object = nullptr; ///< Null without ON.
};

} // namespace hivec::ast
