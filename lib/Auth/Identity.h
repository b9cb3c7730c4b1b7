// A user, with the roles and groups through which privileges reach that user.
#pragma once

#include "Auth/Authorization.h"
#include "Metastore/Model.h"

#include <set>

namespace hivec::ddl {

constexpr llvm::StringLiteral AdminRole = "admin", PublicRole = "public";

/// The privileges of the SQL-standard mode, for which its ALL stands.
constexpr llvm::StringLiteral StandardPrivileges[] = {"DELETE", "INSERT", "SELECT", "UPDATE"};
/// Recorded for the owner when a table's last grant is revoked, since no grants at all mean that
/// the owner has the standard ones.
constexpr llvm::StringLiteral NoPrivilege = "NONE";

/// Whether hive.security.authorization.manager names Hive's legacy provider.
bool usesLegacyMode(const Settings &Conf);

class Identity {
public:
  explicit Identity(const AccessContext &Access);

  const std::string &user() const { return User; }
  bool isLegacy() const { return Legacy; }
  /// The stored policy, with the members that hive.users.in.admin.role gives admin.
  const AccessPolicy &policy() const { return Policy; }
  /// The roles in force: the one that was set, or else all that the user has but admin.
  const std::set<std::string> &currentRoles() const { return Current; }
  bool isAdmin() const { return Current.contains(AdminRole.str()); }

  /// The roles that P has, directly or through others.
  std::set<std::string> rolesOf(const Principal &P) const;
  /// Whether P is the user, a role in force, or, in the legacy mode, one of the user's groups.
  bool actsAs(const Principal &P) const;
  /// Whether one of Grants gives the privilege on the whole object, or on Column.
  bool holds(ArrayRef<Grant> Grants, StringRef Privilege, StringRef Column = "",
             bool WithGrantOption = false) const;
  /// The grants on T, with those that its owner has when none are recorded.
  std::vector<Grant> grantsOn(const Table &T) const;

  /// Fails with ACCESS_DENIED: "user U may not <Action>: <Cause>".
  [[noreturn]] void refuse(StringRef Action, StringRef Cause) const;
  /// In the SQL-standard mode, refuses all but administrators.
  void requireAdmin(StringRef Action) const;

private:
  std::string User;
  bool Legacy;
  AccessPolicy Policy;
  std::set<std::string> Current, Effective, Groups;
};

/// Fails when there is none.
const Role &getRole(const AccessPolicy &Policy, StringRef Name);

/// What the hive.security.authorization.createtable settings give on the new table T.
std::vector<Grant> initialGrants(const Settings &Conf, const Table &T);

} // namespace hivec::ddl
