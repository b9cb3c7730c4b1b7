// GRANT, REVOKE and SHOW GRANT of privileges. Each grant is stored in its object.
#include "Auth/Identity.h"
#include "DDL/Show/Report.h"
#include "DDL/Tasks.h"
#include "Metastore/Catalog.h"
#include "Metastore/Yaml/RoleStore.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::ddl {

static std::vector<Grant> readGrants(TaskContext &Task, const Identity &Me,
                                     const GrantObject &Object) {
  if (Object.Part)
    return Object.Part->Grants;
  if (Object.Target)
    return Me.grantsOn(*Object.Target);
  return Object.Database.empty() ? Task.Txn.roles().read().GlobalGrants
                                 : Task.Txn.catalog().getDatabase(Object.Database)->Grants;
}

static void writeGrants(TaskContext &Task, const GrantObject &Object, std::vector<Grant> Grants) {
  if (Object.Part) {
    Partition New = *Object.Part;
    New.Grants = std::move(Grants);
    Task.Txn.editor().alterPartition(*Object.Target, std::move(New));
  } else if (Object.Target) {
    Table New = *Object.Target;
    New.Grants = std::move(Grants);
    if (New.Grants.empty() && !usesLegacyMode(Task.Conf))
      New.Grants.push_back({{New.Owner}, NoPrivilege.str(), "", {New.Owner}, false, 0});
    Task.Txn.editor().alterTable(std::move(New));
  } else if (!Object.Database.empty()) {
    Database New = *Task.Txn.catalog().getDatabase(Object.Database);
    New.Grants = std::move(Grants);
    Task.Txn.editor().alterDatabase(std::move(New));
  } else {
    AccessPolicy New = Task.Txn.roles().read();
    New.GlobalGrants = std::move(Grants);
    Task.Txn.roles().write(std::move(New));
  }
}

/// Visits every object that can hold grants, and so reads the whole catalog.
static void forEachObject(TaskContext &Task, function_ref<void(const GrantObject &)> Visit) {
  Visit({});
  for (const std::string &Database : Task.Txn.catalog().listDatabases()) {
    Visit({Database, nullptr, nullptr});
    for (const std::string &Name : Task.Txn.catalog().listTables(Database)) {
      TablePtr T = Task.Txn.catalog().getTable(Database, Name);
      Visit({Database, T.get(), nullptr});
      if (T->isPartitioned())
        for (const PartitionPtr &P : Task.Txn.catalog().listPartitions(*T))
          Visit({Database, T.get(), P});
    }
  }
}

void revokeEverything(TaskContext &Task, const Principal &Grantee) {
  Identity Anyone({Task.Conf, Task.Txn.catalog(), Task.Txn.roles()});
  forEachObject(Task, [&](const GrantObject &Object) {
    std::vector<Grant> Grants = readGrants(Task, Anyone, Object);
    if (std::erase_if(Grants, [&](const Grant &G) { return G.Grantee == Grantee; }))
      writeGrants(Task, Object, std::move(Grants));
  });
}

/// Checks that the mode has these privileges, and spells out the standard's ALL.
static std::vector<Grant> expandPrivileges(const Identity &Me, const GrantDesc &Desc) {
  if (!Me.isLegacy() && Desc.Object.Database.empty())
    fail(ErrorMsg::UNSUPPORTED_AUTHORIZATION_RESOURCE_TYPE_GLOBAL,
         "under SQL-standard authorization, a privilege is ON a table or a database");
  std::vector<Grant> Expanded;
  for (Grant G : Desc.Grants) {
    checkPrincipal(Me, G.Grantee);
    bool IsAll = G.Privilege == "ALL";
    if (Me.isLegacy() ? G.Privilege == "INSERT" || G.Privilege == "DELETE"
                      : !IsAll && !llvm::is_contained(StandardPrivileges, G.Privilege))
      fail(ErrorMsg::GENERIC_ERROR, "{} authorization has no privilege {}",
           Me.isLegacy() ? "legacy" : "SQL-standard", G.Privilege);
    if (!Me.isLegacy() && (!G.Column.empty() || Desc.Object.Part))
      fail(ErrorMsg::UNSUPPORTED_AUTHORIZATION_RESOURCE_TYPE_COLUMN,
           "SQL-standard authorization has no privileges on columns or partitions: use a view");
    if (Me.isLegacy() || !IsAll) {
      Expanded.push_back(G);
      continue;
    }
    for (StringRef Privilege : StandardPrivileges)
      Expanded.emplace_back(G).Privilege = Privilege.str();
  }
  return Expanded;
}

static bool isSamePrivilege(const Grant &Left, const Grant &Right) {
  return Left.Grantee == Right.Grantee && Left.Privilege == Right.Privilege &&
         Left.Column == Right.Column;
}

/// Several grantors may each give the same privilege.
static auto findOwnGrant(std::vector<Grant> &Grants, const Grant &Wanted) {
  return llvm::find_if(Grants, [&](const Grant &G) {
    return isSamePrivilege(G, Wanted) && G.Grantor == Wanted.Grantor;
  });
}

static void revoke(const Identity &Me, std::vector<Grant> &Grants, const Grant &G,
                   bool OnlyOption) {
  auto Found = findOwnGrant(Grants, G);
  if (Found == Grants.end()) {
    Found = llvm::find_if(Grants, [&](const Grant &Old) { return isSamePrivilege(Old, G); });
    if (Found == Grants.end())
      fail(ErrorMsg::GENERIC_ERROR, "{} was not granted the privilege {}", G.Grantee.Name,
           G.Privilege);
    if (!Me.isLegacy() && !Me.isAdmin())
      Me.refuse("revoke " + G.Privilege, "it was granted by " + Found->Grantor.Name);
  }
  if (!OnlyOption)
    Grants.erase(Found);
  else if (!std::exchange(Found->GrantOption, false))
    fail(ErrorMsg::GENERIC_ERROR, "{} does not have {} WITH GRANT OPTION", G.Grantee.Name,
         G.Privilege);
}

void run(TaskContext &Task, const GrantDesc &Desc) {
  if (Task.Txn.isDryRun())
    return; // A check cannot know who will run the script.
  Identity Me = identify(Task, Desc);
  const GrantObject &Object = Desc.Object;
  const std::vector<Grant> Before = readGrants(Task, Me, Object);
  std::vector<Grant> Grants = Before;
  bool Unrestricted = Me.isLegacy() || Me.isAdmin() ||
                      (!Object.Target && !Object.Database.empty() &&
                       Me.actsAs(Task.Txn.catalog().getDatabase(Object.Database)->Owner));

  for (Grant &G : expandPrivileges(Me, Desc)) {
    G.Grantor = {Me.user()};
    if (Desc.Revoke) {
      revoke(Me, Grants, G, Desc.GrantOption);
      continue;
    }
    if (!Unrestricted && !Me.holds(Before, G.Privilege, "", /*WithGrantOption=*/true))
      Me.refuse("grant " + G.Privilege, "that needs the privilege WITH GRANT OPTION");
    if (findOwnGrant(Grants, G) != Grants.end())
      fail(ErrorMsg::GENERIC_ERROR, "{} already has the privilege {}", G.Grantee.Name, G.Privilege);
    G.GrantOption = Desc.GrantOption;
    G.Time = currentSeconds();
    Grants.push_back(std::move(G));
  }
  writeGrants(Task, Object, std::move(Grants));
}

void run(TaskContext &Task, const ShowGrantDesc &Desc) {
  Identity Me = identify(Task, Desc);
  if (Desc.Grantee)
    checkMayInspect(Me, *Desc.Grantee);
  else
    Me.requireAdmin("see everyone's grants");

  std::vector<std::vector<std::string>> Rows;
  auto List = [&](const GrantObject &Object) {
    for (const Grant &G : readGrants(Task, Me, Object)) {
      bool OnColumns = Desc.Columns.empty() ? !Desc.Object || G.Column.empty()
                                            : llvm::is_contained(Desc.Columns, G.Column);
      if (OnColumns && (!Desc.Grantee || *Desc.Grantee == G.Grantee))
        Rows.push_back(cells(Object.Database, Object.Target ? Object.Target->Name : "",
                             Object.Part ? javaList(Object.Part->Values) : "",
                             G.Column.empty() ? "" : javaList(G.Column), G.Grantee.Name,
                             principalKindName(G.Grantee.Kind), G.Privilege, G.GrantOption,
                             G.Time * 1000, G.Grantor.Name));
    }
  };
  Desc.Object ? List(*Desc.Object) : forEachObject(Task, List);
  Report Out;
  Out.sortedRows(std::move(Rows));
  Out.send(Task, Desc);
}

} // namespace hivec::ddl
