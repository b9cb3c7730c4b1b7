// CREATE, DROP, SET, GRANT and REVOKE of roles, and their SHOW forms.
#include "Auth/Identity.h"
#include "DDL/Show/Report.h"
#include "DDL/Tasks.h"
#include "Metastore/Yaml/RoleStore.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::ddl {

Identity identify(TaskContext &Task, const DDLDesc &Desc) {
  return Identity(
      {Task.Conf, Task.Txn.catalog(), Task.Txn.roles(), Desc.Caller->User, Task.Session.Role});
}

void checkPrincipal(const Identity &Me, const Principal &P) {
  if (P.Kind == PrincipalKind::Role)
    getRole(Me.policy(), P.Name);
  if (P.Kind == PrincipalKind::Group && !Me.isLegacy())
    fail(ErrorMsg::UNSUPPORTED_AUTHORIZATION_PRINCIPAL_TYPE_GROUP,
         "SQL-standard authorization has users and roles, but no groups");
}

void checkMayInspect(const Identity &Me, const Principal &P) {
  bool Own = P.Kind == PrincipalKind::Role ? Me.rolesOf({Me.user()}).contains(P.Name)
                                           : P.Name == Me.user();
  if (!Own)
    Me.requireAdmin("see the grants of " + P.Name);
}

static void checkAdministers(const Identity &Me, StringRef Name) {
  if (llvm::none_of(getRole(Me.policy(), Name).Members,
                    [&](const RoleMember &M) { return M.AdminOption && Me.actsAs(M.Member); }) ||
      !Me.currentRoles().contains(Name.str()))
    Me.requireAdmin("administer the role " + Name.str());
}

static void createRole(TaskContext &Task, const Identity &Me, const std::string &Name) {
  Me.requireAdmin("create roles");
  if (Name == "all" || Name == "default" || Name == "none")
    fail(ErrorMsg::GENERIC_ERROR, "'{}' cannot be the name of a role", Name);
  AccessPolicy Policy = Task.Txn.roles().read();
  if (llvm::any_of(Policy.Roles, [&](const Role &Each) { return Each.Name == Name; }))
    fail(ErrorMsg::GENERIC_ERROR, "the role {} already exists", Name);
  Policy.Roles.push_back({Name, Me.user(), currentSeconds(), {}});
  Task.Txn.roles().write(std::move(Policy));
}

static void dropRole(TaskContext &Task, const Identity &Me, const std::string &Name) {
  Me.requireAdmin("drop roles");
  if (Name == AdminRole || Name == PublicRole)
    fail(ErrorMsg::GENERIC_ERROR, "the role {} cannot be dropped", Name);
  AccessPolicy Policy = Task.Txn.roles().read();
  Principal Dropped{Name, PrincipalKind::Role};
  if (!std::erase_if(Policy.Roles, [&](const Role &Each) { return Each.Name == Name; }))
    return; // As in Hive, which has no IF EXISTS here.
  for (Role &Each : Policy.Roles)
    std::erase_if(Each.Members, [&](const RoleMember &M) { return M.Member == Dropped; });
  Task.Txn.roles().write(std::move(Policy));
  revokeEverything(Task, Dropped);
}

static void setRole(TaskContext &Task, const Identity &Me, const std::string &Name) {
  if (Me.isLegacy())
    fail(ErrorMsg::GENERIC_ERROR, "SET ROLE needs SQL-standard authorization");
  if (Name != "all" && Name != "none" && !Me.rolesOf({Me.user()}).contains(Name))
    Me.refuse("set the role " + Name, "the user does not have it");
  Task.Session.Role = Name == "all" ? std::nullopt : std::optional(Name);
}

static std::vector<std::vector<std::string>> listRoles(const Identity &Me, const RoleDesc &Desc) {
  std::vector<std::vector<std::string>> Rows;
  switch (Desc.Action) {
  case ast::RoleStmt::ShowCurrentRoles:
    for (const std::string &Name : Me.currentRoles())
      Rows.push_back({Name});
    break;
  case ast::RoleStmt::ShowPrincipals:
    checkAdministers(Me, Desc.Name);
    for (const RoleMember &M : getRole(Me.policy(), Desc.Name).Members)
      Rows.push_back(cells(M.Member.Name, principalKindName(M.Member.Kind), M.AdminOption,
                           M.Grantor.Name, principalKindName(M.Grantor.Kind), M.Time * 1000));
    break;
  case ast::RoleStmt::ShowRoleGrant:
    checkMayInspect(Me, Desc.Grantee);
    if (Desc.Grantee.Kind == PrincipalKind::User)
      Rows.push_back(cells(StringRef(PublicRole), false, 0, ""));
    for (const Role &Each : Me.policy().Roles)
      for (const RoleMember &M : Each.Members)
        if (M.Member == Desc.Grantee)
          Rows.push_back(cells(Each.Name, M.AdminOption, M.Time * 1000, M.Grantor.Name));
    break;
  default:
    Me.requireAdmin("list the roles");
    for (const Role &Each : Me.policy().Roles)
      Rows.push_back({Each.Name});
  }
  return Rows;
}

void run(TaskContext &Task, const RoleDesc &Desc) {
  if (Task.Txn.isDryRun())
    return; // A check cannot know who will run the script.
  Identity Me = identify(Task, Desc);
  if (Desc.Action == ast::RoleStmt::Create)
    return createRole(Task, Me, Desc.Name);
  if (Desc.Action == ast::RoleStmt::Drop)
    return dropRole(Task, Me, Desc.Name);
  if (Desc.Action == ast::RoleStmt::Set)
    return setRole(Task, Me, Desc.Name);
  Report Out;
  Out.sortedRows(listRoles(Me, Desc));
  Out.send(Task, Desc);
}

static void changeMembership(const Identity &Me, Role &Each, const Principal &P,
                             const GrantRoleDesc &Desc) {
  checkPrincipal(Me, P);
  auto Found = llvm::find_if(Each.Members, [&](const RoleMember &M) { return M.Member == P; });
  bool IsMember = Found != Each.Members.end();
  if (Desc.Revoke && Desc.AdminOption) {
    if (!IsMember || !std::exchange(Found->AdminOption, false))
      fail(ErrorMsg::GENERIC_ERROR, "{} does not have the role {} WITH ADMIN OPTION", P.Name,
           Each.Name);
  } else if (Desc.Revoke) {
    if (IsMember)
      Each.Members.erase(Found);
  } else {
    if (IsMember)
      fail(ErrorMsg::GENERIC_ERROR, "{} already has the role {}", P.Name, Each.Name);
    if (P.Kind == PrincipalKind::Role &&
        (P.Name == Each.Name || Me.rolesOf({Each.Name, PrincipalKind::Role}).contains(P.Name)))
      fail(ErrorMsg::GENERIC_ERROR, "granting {} to {} would make a cycle", Each.Name, P.Name);
    Each.Members.push_back({P, {Me.user()}, Desc.AdminOption, currentSeconds()});
  }
}

void run(TaskContext &Task, const GrantRoleDesc &Desc) {
  if (Task.Txn.isDryRun())
    return;
  for (const std::string &Name : Desc.Roles) {
    Identity Me = identify(Task, Desc); // It sees the roles that were granted so far.
    checkAdministers(Me, Name);
    if (Name == PublicRole)
      fail(ErrorMsg::GENERIC_ERROR, "every user has the role public, always");
    AccessPolicy Policy = Task.Txn.roles().read();
    Role &Each = Policy.Roles[&getRole(Policy, Name) - Policy.Roles.data()];
    for (const Principal &P : Desc.Principals)
      changeMembership(Me, Each, P, Desc);
    Task.Txn.roles().write(std::move(Policy));
  }
}

} // namespace hivec::ddl
