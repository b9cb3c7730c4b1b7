// ALTER TABLE and ALTER VIEW: which objects take which actions, and RENAME.

#include "Metastore/Catalog.h"
#include "Sema/Assumptions.h"
#include "Sema/DDL/IcebergTables.h"
#include "Sema/DDL/TableClauses.h"
#include "Sema/Lookup.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::ddl {

using Action = ast::AlterAction;

static void rename(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt) {
  QualifiedName Name = Analyzer.newTableName(Stmt.Other);
  if (Name.str() == T.qualifiedName()) {
    Analyzer.Result.Kind = Operation::RenameTable;
    return;
  }
  TablePtr Taken = T.Temporary ? Analyzer.Sema.Metadata.getTable(Name.Database, Name.Name)
                               : Analyzer.Sema.Metadata.getPermanentTable(Name.Database, Name.Name);
  if (Taken && Taken->Temporary == T.Temporary && !Analyzer.Sema.OnlyExplained)
    fail(ErrorMsg::TABLE_ALREADY_EXISTS, Stmt.Other.Range, "{} already exists", Name.str());
  checkRenamable(T, Name.Database, Stmt.Table.Range);
  auto &Desc = Analyzer.make<RenameTableDesc>(
      T.isView() ? Operation::AlterViewRename : Operation::RenameTable, &T, Stmt.Table);
  Desc.NewDatabase = Name.Database;
  Desc.NewName = Name.Name;
  Analyzer.writes(T);
  if (Name.Database != T.Database)
    Analyzer.writesDatabase(Name.Database, /*Exclusive=*/false);
}

static void checkObject(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt) {
  SourceRange Range = Stmt.Table.Range;
  bool OnProperties =
      Stmt.Action == Action::SetProperties || Stmt.Action == Action::UnsetProperties;
  bool SuitsView =
      OnProperties || llvm::is_contained({Action::Rename, Action::AddPartitions, Action::SetOwner,
                                          Action::DropPartitions, Action::RenamePartition},
                                         Stmt.Action);
  if (Stmt.Object == ast::ObjectKind::MaterializedView && !T.isMaterializedView())
    fail(ErrorMsg::GENERIC_ERROR, Range, "{} is not a materialized view", T.qualifiedName());
  if (T.isView() && Stmt.Object != ast::ObjectKind::View)
    fail(ErrorMsg::ALTER_COMMAND_FOR_VIEWS, Range, "{} is a view: use ALTER VIEW",
         T.qualifiedName());
  if (!T.isView() && Stmt.Object == ast::ObjectKind::View)
    fail(ErrorMsg::ALTER_COMMAND_FOR_TABLES, Range, "{} is a table: use ALTER TABLE",
         T.qualifiedName());
  if ((T.isView() && !SuitsView) || (T.isMaterializedView() && changesColumns(Stmt.Action)))
    fail(ErrorMsg::ALTER_VIEW_DISALLOWED_OP, Range, "a view cannot be altered in this way");
  if (needsIceberg(Stmt.Action) && !T.isIceberg())
    fail(ErrorMsg::GENERIC_ERROR, Range,
         "{} is no Iceberg table, so it cannot be altered in this way", T.qualifiedName());
  if (!T.isNonNative() || T.isIceberg() || OnProperties)
    return;
  bool IsLater = Analyzer.has(Feature::StrictAlter);
  if (IsLater && Stmt.Action == Action::Concatenate)
    fail(ErrorMsg::CONCATENATE_UNSUPPORTED_TABLE_NON_NATIVE, Range,
         "{} is stored by a handler, so it has no files to concatenate", T.qualifiedName());
  if (!IsLater || Stmt.Action != Action::AddColumns)
    fail(ErrorMsg::ALTER_TABLE_NON_NATIVE, Range,
         "{} is stored by a handler, so only its properties can be altered", T.qualifiedName());
}

void analyze(DDLAnalyzer &Analyzer, const ast::AlterTableStmt &Stmt) {
  const Table &T = Analyzer.getTable(Stmt.Table);
  bool Renames = Stmt.Action == Action::Rename;
  if (Renames ? !isNamedExactly(Analyzer.Sema, T, DDLAnalyzer::split(Stmt.Table)) : isOpen(T))
    return alterOpenTable(Analyzer, T, Stmt);
  checkObject(Analyzer, T, Stmt);
  if (Stmt.Action != Action::ExchangePartition && Stmt.Action != Action::Rebuild)
    Analyzer.reads(T);
  if (T.isIceberg() && !Renames && Stmt.Action != Action::SetOwner)
    return alterIcebergTable(Analyzer, T, Stmt);
  if (convertsToIceberg(Stmt))
    return convertToIceberg(Analyzer, T, Stmt);
  switch (Stmt.Action) {
  case Action::Rename:
    return rename(Analyzer, T, Stmt);
  case Action::AddPartitions:
    return addPartitions(Analyzer, T, Stmt);
  case Action::DropPartitions:
    return dropPartitions(Analyzer, T, Stmt);
  case Action::RenamePartition:
    return renamePartition(Analyzer, T, Stmt);
  case Action::ExchangePartition:
    return exchangePartitions(Analyzer, T, Stmt);
  case Action::Touch:
    return touch(Analyzer, T, Stmt);
  case Action::Archive:
  case Action::Unarchive:
    return archive(Analyzer, T, Stmt);
  case Action::Concatenate:
    return concatenate(Analyzer, T, Stmt);
  case Action::Compact:
    return compact(Analyzer, T, Stmt);
  case Action::UpdateStatistics:
    return updateStatistics(Analyzer, T, Stmt);
  case Action::Rebuild:
    return rebuildView(Analyzer, T, Stmt);
  default:
    return editRecords(Analyzer, T, Stmt);
  }
}

} // namespace hivec::ddl
