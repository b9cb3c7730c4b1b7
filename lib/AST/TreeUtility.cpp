// Hive's tree for SHOW, DESCRIBE, and the statements that move and lock data.

#include "AST/TreeWriter.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/ErrorHandling.h>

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

static StringRef showLabel(ShowKind What) {
  switch (What) {
  case ShowKind::Databases:
    return "TOK_SHOWDATABASES";
  case ShowKind::Tables:
    return "TOK_SHOWTABLES";
  case ShowKind::Views:
    return "TOK_SHOWVIEWS";
  case ShowKind::MaterializedViews:
    return "TOK_SHOWMATERIALIZEDVIEWS";
  case ShowKind::Columns:
    return "TOK_SHOWCOLUMNS";
  case ShowKind::Functions:
    return "TOK_SHOWFUNCTIONS";
  case ShowKind::Partitions:
    return "TOK_SHOWPARTITIONS";
  case ShowKind::CreateDatabase:
    return "TOK_SHOW_CREATEDATABASE";
  case ShowKind::CreateTable:
    return "TOK_SHOW_CREATETABLE";
  case ShowKind::TableExtended:
    return "TOK_SHOW_TABLESTATUS";
  case ShowKind::TableProperties:
    return "TOK_SHOW_TBLPROPERTIES";
  case ShowKind::Locks:
    return "TOK_SHOWLOCKS";
  case ShowKind::Indexes:
    return "TOK_SHOWINDEXES";
  case ShowKind::Compactions:
    return "TOK_SHOW_COMPACTIONS";
  case ShowKind::Transactions:
    return "TOK_SHOW_TRANSACTIONS";
  case ShowKind::Conf:
    return "TOK_SHOWCONF";
  }
  llvm_unreachable("every kind is handled");
}

void TreeWriter::show(const ShowStmt &S) {
  bool OfLocks = S.What == ShowKind::Locks;
  bool ListsTables =
      llvm::is_contained({ShowKind::Tables, ShowKind::Views, ShowKind::MaterializedViews}, S.What);
  bool PatternFirst = S.What == ShowKind::TableExtended;
  node(OfLocks && S.Database ? "TOK_SHOWDBLOCKS" : showLabel(S.What), [&] {
    if (OfLocks || S.What == ShowKind::Indexes)
      nodeIf(bool(S.Table), OfLocks ? "TOK_TABTYPE" : spelling(S.Table.Range), [&] {
        leafIf(OfLocks, spelling(S.Table.Range));
        partition(S.Partition);
      });
    else
      tableName(S.Table);
    leafIf(S.Formatted, keyword(S.Range, {"formatted"}));
    leafIf(S.What == ShowKind::Functions, keyword(S.Range, {"like"}));
    leafIf(S.Database && ListsTables, "TOK_FROM");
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

} // namespace hivec::ast
