// Hive's tree for SHOW, DESCRIBE, the statements that move and lock data, roles and privileges.

#include "AST/TreeWriter.h"

namespace hivec::ast {

void TreeWriter::utility(const Stmt &S) {
  if (const auto *Show = dyn_cast<ShowStmt>(&S))
    return show(*Show);
  if (const auto *Describe = dyn_cast<DescribeStmt>(&S))
    return describe(*Describe);
  if (const auto *Role = dyn_cast<RoleStmt>(&S))
    return role(*Role);
  if (const auto *Grant = dyn_cast<GrantStmt>(&S))
    return grant(*Grant);
  if (const auto *Load = dyn_cast<LoadStmt>(&S))
    return node("TOK_LOAD", [&] {
      leaf(Load->Path);
      table("TOK_TAB", Load->Table, Load->Partition);
      for (StringRef Word : {"local", "overwrite"})
        leaf(keyword({S.Range.Begin, Load->Table.Range.Begin}, Word));
      tokens("TOK_INPUTFORMAT", {Load->InputFormat, Load->SerDe});
    });
  if (const auto *Export = dyn_cast<ExportStmt>(&S))
    return node("TOK_EXPORT", [&] {
      table("TOK_TAB", Export->Table, Export->Partition);
      leaf(Export->Path);
      replication(Export->Replication, {Export->Path.Range.End, S.Range.End});
    });
  if (const auto *Import = dyn_cast<ImportStmt>(&S))
    return node("TOK_IMPORT", [&] {
      leaf(Import->Path);
      table("TOK_TAB", Import->Table, Import->Partition);
      leaf(keyword(S.Range, {"external"}));
      tokens("TOK_TABLELOCATION", Import->Location);
    });
  if (const auto *Analyze = dyn_cast<AnalyzeStmt>(&S))
    return node(Analyze->CacheMetadata ? "TOK_CACHE_METADATA" : "TOK_ANALYZE", [&] {
      table("TOK_TAB", Analyze->Table, Analyze->Partition);
      leaf(keyword({Analyze->Table.Range.End, S.Range.End}, {"noscan", "partialscan", "columns"}));
      tokens("TOK_TABCOLNAME", Analyze->Columns);
    });
  if (const auto *Msck = dyn_cast<MsckStmt>(&S))
    return node("TOK_MSCK", [&] {
      leafIf(Msck->Repair, keyword(S.Range, {"repair"}));
      tableName(Msck->Table);
      leafIf(Msck->DropPartitions, Msck->AddPartitions ? "SYNC" : "DROP");
      for (const PartitionSpec &Spec : Msck->Partitions)
        partition(Spec);
    });
  if (const auto *Lock = dyn_cast<LockStmt>(&S))
    return node(save(llvm::Twine(Lock->Unlock ? "TOK_UNLOCK" : "TOK_LOCK") +
                     (Lock->Table ? "TABLE" : "DB")),
                [&] {
                  leaf(Lock->Database);
                  tableName(Lock->Table);
                  leafIf(!Lock->Unlock, lexemes(S.Range).back());
                  partition(Lock->Partition);
                });
  if (const auto *Grant = dyn_cast<GrantRoleStmt>(&S))
    return node(Grant->Revoke ? "TOK_REVOKE_ROLE" : "TOK_GRANT_ROLE", [&] {
      principals(Grant->Principals);
      leafIf(Grant->AdminOption,
             Grant->Revoke ? "TOK_ADMIN_OPTION_FOR" : "TOK_GRANT_WITH_ADMIN_OPTION");
      leaves(Grant->Roles);
    });
  node("TOK_SHOW_GRANT", [&] {
    principal(cast<ShowGrantStmt>(S).Grantee);
    privilegeObject("TOK_PRIV_OBJECT_COL", cast<ShowGrantStmt>(S).Object);
  });
}

void TreeWriter::show(const ShowStmt &S) {
  static constexpr StringRef Labels[] = {"TOK_SHOWDATABASES",      "TOK_SHOWTABLES",
                                         "TOK_SHOWVIEWS",          "TOK_SHOWMATERIALIZEDVIEWS",
                                         "TOK_SHOWCOLUMNS",        "TOK_SHOWFUNCTIONS",
                                         "TOK_SHOWPARTITIONS",     "TOK_SHOW_CREATEDATABASE",
                                         "TOK_SHOW_CREATETABLE",   "TOK_SHOW_TABLESTATUS",
                                         "TOK_SHOW_TBLPROPERTIES", "TOK_SHOWLOCKS",
                                         "TOK_SHOWINDEXES",        "TOK_SHOW_COMPACTIONS",
                                         "TOK_SHOW_TRANSACTIONS",  "TOK_SHOWCONF"};
  bool OfLocks = S.What == ShowKind::Locks;
  bool PatternFirst = S.What == ShowKind::TableExtended;
  node(OfLocks && S.Database ? "TOK_SHOWDBLOCKS" : Labels[size_t(S.What)], [&] {
    if (OfLocks || S.What == ShowKind::Indexes)
      nodeIf(bool(S.Table), OfLocks ? "TOK_TABTYPE" : spelling(S.Table.Range), [&] {
        leafIf(OfLocks, spelling(S.Table.Range));
        partition(S.Partition);
      });
    else
      tableName(S.Table);
    leafIf(S.Formatted, keyword(S.Range, {"formatted"}));
    leafIf(S.What == ShowKind::Functions, keyword(S.Range, {"like"}));
    leafIf(S.Database && S.What <= ShowKind::MaterializedViews, "TOK_FROM");
    leaves({PatternFirst ? S.Pattern : S.Database, PatternFirst ? S.Database : S.Pattern});
    partition(OfLocks ? PartitionSpec() : S.Partition);
    leafIf(S.Extended, keyword(S.Range, {"extended"}));
    if (S.Filter) {
      clause("TOK_WHERE", cast<SelectQuery>(S.Filter)->Where);
      tail(*S.Filter);
    }
  });
}

void TreeWriter::describe(const DescribeStmt &S) {
  node(S.Object == ObjectKind::Table      ? "TOK_DESCTABLE"
       : S.Object == ObjectKind::Database ? "TOK_DESCDATABASE"
                                          : "TOK_DESCFUNCTION",
       [&] {
         leafIf(S.Object != ObjectKind::Table, spelling(S.Target.Range));
         nodeIf(S.Object == ObjectKind::Table, "TOK_TABTYPE", [&] {
           tableName(S.Target);
           partition(S.Partition);
           // The steps of a path lean left, as fields do.
           for (size_t I = 1; I < S.ColumnPath.size(); ++I, ++Depth)
             leaf(".");
           for (const Name &Step : S.ColumnPath) {
             leaf(Step);
             Depth -= &Step != S.ColumnPath.begin();
           }
         });
         leaf(keyword({S.Range.Begin, S.Target.Range.Begin}, {"extended", "formatted", "pretty"}));
       });
}

void TreeWriter::principal(const Principal &P) {
  static constexpr StringRef Labels[] = {"TOK_USER", "TOK_GROUP", "TOK_ROLE"};
  tokens(Labels[P.Kind], P.Id);
}

void TreeWriter::principals(ArrayRef<Principal> List) {
  node("TOK_PRINCIPAL_NAME", [&] {
    for (const Principal &P : List)
      principal(P);
  });
}

void TreeWriter::privilegeObject(StringRef Label, const PrivilegeObject *Object) {
  static constexpr StringRef Scopes[] = {"TOK_RESOURCE_ALL", "TOK_DB_TYPE", "TOK_TABLE_TYPE",
                                         "TOK_URI_TYPE", "TOK_SERVER_TYPE"};
  if (Object && Object->Scope == PrivilegeObject::All)
    return leaf(Scopes[Object->Scope]);
  nodeIf(Object, Label, [&] {
    node(Scopes[Object->Scope], [&] {
      Object->Scope == PrivilegeObject::Table ? tableName(Object->Target)
                                              : leaf(Object->Target.Table);
      tokens("TOK_TABCOLNAME", Object->Columns);
      partition(Object->Partition);
    });
  });
}

void TreeWriter::role(const RoleStmt &S) {
  static constexpr StringRef Labels[] = {"TOK_CREATEROLE",     "TOK_DROPROLE",
                                         "TOK_SHOW_SET_ROLE",  "TOK_SHOW_ROLES",
                                         "TOK_SHOW_SET_ROLE",  "TOK_SHOW_ROLE_PRINCIPALS",
                                         "TOK_SHOW_ROLE_GRANT"};
  node(Labels[S.Action], [&] {
    leaf(S.Role);
    principal(S.Grantee);
  });
}

void TreeWriter::grant(const GrantStmt &S) {
  static constexpr StringRef Kinds[] = {"ALL",           "ALTER_METADATA", "ALTER_DATA", "CREATE",
                                        "DROP",          "INDEX",          "LOCK",       "SELECT",
                                        "SHOW_DATABASE", "INSERT",         "DELETE"};
  node(S.Revoke ? "TOK_REVOKE" : "TOK_GRANT", [&] {
    node("TOK_PRIVILEGE_LIST", [&] {
      for (const Privilege &P : S.Privileges)
        node("TOK_PRIVILEGE", [&] {
          leaf(save("TOK_PRIV_" + Kinds[size_t(P.Kind)]));
          tokens("TOK_TABCOLNAME", P.Columns);
        });
    });
    principals(S.Principals);
    privilegeObject("TOK_PRIV_OBJECT", S.Object);
    leafIf(S.GrantOption, S.Revoke ? "TOK_GRANT_OPTION_FOR" : "TOK_GRANT_WITH_OPTION");
  });
}

} // namespace hivec::ast
