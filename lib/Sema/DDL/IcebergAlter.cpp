// The changes to an Iceberg table's schema, partitioning and properties, and the removal of its
// partitions.
#include "Basic/Settings.h"
#include "Iceberg/TableView.h"
#include "Metastore/IcebergRecord.h"
#include "Metastore/Locations.h"
#include "Metastore/TableFiles.h"
#include "Sema/DDL/IcebergTables.h"
#include "Sema/DDL/TableClauses.h"
#include "Sema/Iceberg/Views.h"
#include "Sema/Write/Write.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::ddl {

using Action = ast::AlterAction;
using iceberg::Metadata;
using iceberg::SchemaField;

bool needsIceberg(Action What) { return What >= Action::SetPartitionSpec; }

static SchemaField fieldOfColumn(const Column &Declared) {
  SchemaField Made = iceberg::fieldFor(Declared.Name, Declared.Ty, iceberg::Widening::Refuse);
  Made.Doc = Declared.Comment;
  return Made;
}

/// All that REPLACE COLUMNS may do is drop some.
static void dropUnlistedColumns(std::vector<SchemaField> &Fields, ArrayRef<Column> Listed,
                                SourceRange Range) {
  const size_t Dropped = std::erase_if(
      Fields, [&](const SchemaField &Each) { return !findColumn(Listed, Each.Name); });
  if (columnsOfSchema({.Columns = Fields}) != Listed.vec())
    throw Error(ErrorMsg::GENERIC_ERROR, Range,
                "on an Iceberg table, REPLACE COLUMNS can only drop columns: the others must keep "
                "their types, comments and order")
        .note("ADD COLUMNS and CHANGE COLUMN do the rest");
  if (Dropped == 0)
    fail(ErrorMsg::GENERIC_ERROR, Range, "REPLACE COLUMNS drops no column of the table");
}

static void changeField(std::vector<SchemaField> &Fields, const Table &T, const Column &New,
                        const ast::AlterTableStmt &Stmt) {
  auto IndexOf = [&](const ast::Name &Name) {
    return ptrdiff_t(getColumn(columnsOfSchema({.Columns = Fields}), Name, ErrorMsg::INVALID_COLUMN,
                               T.qualifiedName()));
  };
  ptrdiff_t Index = IndexOf(Stmt.Column);
  SchemaField Changed = Fields[Index];
  if (!StringRef(Changed.Name).equals_insensitive(New.Name))
    Changed.Name = New.Name;
  if (New.Comment)
    Changed.Doc = New.Comment;
  if (New.Ty != iceberg::hiveType(Changed)) {
    if (!New.Ty->isPrimitive() || !Changed.Ty.isPrimitive())
      fail(ErrorMsg::GENERIC_ERROR, Stmt.Columns.front().Type.Range,
           "cannot change '{}' from {} to {}: only a primitive type can be widened",
           Stmt.Column.Text, iceberg::hiveType(Changed)->name(), New.Ty->name());
    Changed.Ty = fieldOfColumn(New).Ty;
  }
  Fields.erase(Fields.begin() + Index);
  Index = Stmt.First ? 0 : Stmt.After ? IndexOf(Stmt.After) + 1 : Index;
  Fields.insert(Fields.begin() + Index, std::move(Changed));
}

static void evolveColumns(DDLAnalyzer &Analyzer, Table &New, Metadata &Version,
                          const ast::AlterTableStmt &Stmt) {
  if (Stmt.Action != Action::AddColumns && New.isTrue("MIGRATED_TO_ICEBERG"))
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Table.Range,
         "{} was converted to Iceberg, so columns can only be added to it", New.qualifiedName());
  if (!Stmt.Constraints.empty())
    notImplemented("a constraint in CHANGE COLUMN of an Iceberg table", Stmt.Column.Range);
  const std::vector<Column> Listed = resolveColumns(Analyzer, Stmt.Columns),
                            Before = New.Storage.Columns;
  std::vector<SchemaField> Fields = Version.schema().Columns;
  if (Stmt.Action == Action::AddColumns)
    llvm::append_range(Fields, llvm::map_range(Listed, fieldOfColumn));
  else if (Stmt.Action == Action::ReplaceColumns)
    dropUnlistedColumns(Fields, Listed, Stmt.Table.Range);
  else
    changeField(Fields, New, Listed.front(), Stmt);
  New.Storage.Columns = columnsOfSchema({.Columns = Fields});
  checkColumnNames(New.Storage.Columns);
  iceberg::setColumns(Version, std::move(Fields));
  followColumnChange(New, Stmt);
  dropStaleStatistics(New.ColumnStats, New.Params, Before, New.Storage.Columns);
}

static void editProperties(DDLAnalyzer &Analyzer, Table &New, Metadata &Version,
                           const ast::AlterTableStmt &Stmt) {
  const int VersionBefore = Version.FormatVersion;
  for (const auto &[Key, Value] : Stmt.Properties) {
    if (isIcebergState(Key.Text) || Key.Text == "storage_handler" ||
        Key.Text == IcebergCatalogKey || Key.lower() == "transactional" ||
        (Key.Text == "format-version" && !Value))
      fail(ErrorMsg::GENERIC_ERROR, Key.Range, "the property '{}' of an Iceberg table cannot be {}",
           Key.Text, Stmt.Action == Action::SetProperties ? "set" : "unset");
    if (Stmt.Action == Action::SetProperties) {
      New.Params[Key.Text.str()] = Value.Text;
      passProperty(Version, Key.Text, Value.Text);
      continue;
    }
    if (!New.Params.erase(Key.Text.str()) && !Version.Properties.contains(Key.Text) &&
        !Stmt.IfExists)
      fail(ErrorMsg::ALTER_TBL_UNSET_NON_EXIST_PROPERTY, Key.Range, "{} has no property '{}'",
           New.qualifiedName(), Key.Text);
    passProperty(Version, Key.Text, std::nullopt);
  }
  checkMayBecomeExternal(Analyzer, New, Stmt.Properties);
  New.Kind = New.isTrue("EXTERNAL") ? TableKind::External : TableKind::Managed;
  if (Version.FormatVersion != VersionBefore)
    preferMergeOnRead(Version);
  checkIcebergProperties(Version);
}

/// Points the record at another version of the same table. The present one need not be readable,
/// since this is the way back from one that is damaged.
static void setMetadataLocation(DDLAnalyzer &Analyzer, const Table &T,
                                const ast::AlterTableStmt &Stmt) {
  const ast::String &Place = Stmt.Properties.front().Value;
  if (Stmt.Properties.size() > 1 || T.param(MetadataLocationKey).empty())
    fail(ErrorMsg::GENERIC_ERROR, Place.Range, "'{}' is set alone, and only on a table that has it",
         StringRef(MetadataLocationKey));
  auto &Desc = Analyzer.make<AlterTableDesc>(Operation::AlterTableProperties, &T, Stmt.Table);
  Desc.Action = "add props";
  Desc.Syntax = &Stmt;
  Table &New = Desc.NewTable.emplace(T);
  New.Params[PreviousMetadataKey.str()] = T.param(MetadataLocationKey);
  New.Params[MetadataLocationKey.str()] = qualifyLocation(Place.Text);
  New.ColumnStats.clear();
  Analyzer.readsDirectory(New.param(MetadataLocationKey));
  std::shared_ptr<const iceberg::TableView> Found = Analyzer.Sema.Files.currentVersion(New);
  if (Found->MetadataFile.empty())
    return;
  if (!T.param("uuid").empty() && T.param("uuid") != Found->Table->Uuid)
    fail(ErrorMsg::GENERIC_ERROR, Place.Range, "'{}' is the metadata of another table", Place.Text);
  recordVersion(New, *Found->Table);
}

static void editMetadata(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt,
                         Operation Kind, StringRef Name) {
  auto &Desc = Analyzer.make<AlterIcebergDesc>(Kind, &T, Stmt.Table);
  Desc.Action = Name;
  Desc.New = T;
  auto Version = std::make_shared<Metadata>(*T.View->Table);
  if (changesColumns(Stmt.Action))
    evolveColumns(Analyzer, Desc.New, *Version, Stmt);
  else if (Stmt.Action == Action::SetPartitionSpec)
    iceberg::setPartitionSpec(*Version,
                              resolveTransforms(Analyzer, Version->schema(), Stmt.Transforms));
  else if (Stmt.Action != Action::UpdateColumns)
    editProperties(Analyzer, Desc.New, *Version, Stmt);
  Desc.Version = std::move(Version);
}

static void compactIceberg(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt) {
  if (Stmt.Value.lower() != "major")
    fail(ErrorMsg::INVALID_COMPACTION_TYPE, Stmt.Value.Range,
         "the compaction of an Iceberg table is 'major'");
  auto &Desc = Analyzer.make<MergeFilesDesc>(Operation::Compact, &T, Stmt.Table);
  Desc.Compacts = CompactionKind::Major;
  Desc.Partitions = {nullptr};
}

void alterIcebergTable(DDLAnalyzer &Analyzer, const Table &Stored,
                       const ast::AlterTableStmt &Stmt) {
  if (Stmt.Partition)
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Partition.Range,
         "the partitions of an Iceberg table cannot be altered one by one");
  Analyzer.writes(Stored);
  auto NamesFile = [](const ast::Property &Each) { return Each.Key.Text == MetadataLocationKey; };
  if (Stmt.Action == Action::SetProperties && llvm::any_of(Stmt.Properties, NamesFile))
    return setMetadataLocation(Analyzer, Stored, Stmt);
  const Table &T = currentVersionOf(Analyzer.Sema, Stored);
  switch (Stmt.Action) {
  case Action::SetProperties:
    return editMetadata(Analyzer, T, Stmt, Operation::AlterTableProperties, "add props");
  case Action::UnsetProperties:
    return editMetadata(Analyzer, T, Stmt, Operation::AlterTableProperties, "drop props");
  case Action::AddColumns:
    return editMetadata(Analyzer, T, Stmt, Operation::AddColumns, "add columns");
  case Action::ReplaceColumns:
    return editMetadata(Analyzer, T, Stmt, Operation::ReplaceColumns, "replace columns");
  case Action::ChangeColumn:
    return editMetadata(Analyzer, T, Stmt, Operation::ChangeColumn, "rename column");
  case Action::UpdateColumns:
    return editMetadata(Analyzer, T, Stmt, Operation::UpdateColumns, "update columns");
  case Action::SetPartitionSpec:
    return editMetadata(Analyzer, T, Stmt, Operation::SetPartitionSpec, "set partition spec");
  case Action::Compact:
    return compactIceberg(Analyzer, T, Stmt);
  case Action::DropPartitions: {
    std::vector<ast::PartitionSpec> Clauses;
    for (const ast::PartitionClause &Each : Stmt.Partitions)
      Clauses.push_back(Each.Spec);
    Analyzer.Result.Kind = Operation::DropPartitions;
    return deletePartitions(Analyzer.Sema, T, Stmt.Table, Clauses, Analyzer.Result);
  }
  case Action::Convert:
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Table.Range,
         "{} is an Iceberg table, and cannot be converted", T.qualifiedName());
  default:
    if (!needsIceberg(Stmt.Action))
      fail(ErrorMsg::ALTER_TABLE_NON_NATIVE, Stmt.Table.Range,
           "{} is an Iceberg table, which cannot be altered in this way", T.qualifiedName());
    return actOnSnapshots(Analyzer, T, Stmt);
  }
}

/// It removes no file, so an external table allows it unless its property says not to.
void truncateIcebergTable(DDLAnalyzer &Analyzer, const Table &T, const ast::TruncateStmt &Stmt) {
  if (T.isExternal() && !Stmt.Force && T.param("external.table.purge").equals_insensitive("false"))
    fail(ErrorMsg::TRUNCATE_FOR_NON_MANAGED_TABLE, Stmt.Table.Range,
         "{} has external.table.purge=false, so it is truncated only with FORCE",
         T.qualifiedName());
  if (!Stmt.Columns.empty())
    fail(ErrorMsg::TRUNCATE_COLUMN_NOT_RC, Stmt.Columns.front().Range,
         "columns are truncated only in RCFiles");
  Analyzer.writes(T);
  Analyzer.Result.Kind = Operation::TruncateTable;
  if (Stmt.Partition)
    return deletePartitions(Analyzer.Sema, T, Stmt.Table, Stmt.Partition, Analyzer.Result);
  Analyzer.make<DeleteFilesDesc>(Operation::TruncateTable, &T, Stmt.Table);
}

} // namespace hivec::ddl
