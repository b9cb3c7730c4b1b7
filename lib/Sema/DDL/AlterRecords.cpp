// The forms of ALTER TABLE and ALTER VIEW that only edit the record of a table or of some
// partitions.

#include "Basic/Settings.h"
#include "IO/Mounts.h"
#include "Metastore/Catalog.h"
#include "Sema/Assumptions.h"
#include "Sema/DDL/TableClauses.h"
#include "Sema/DDL/TableKinds.h"
#include "Sema/Lookup.h"
#include "Storage/Format.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::ddl {

using Action = ast::AlterAction;

namespace {

/// An action that edits a record.
struct Edit {
  Action What;
  llvm::StringLiteral Name; ///< In EXPLAIN.
  Operation OnTable;
  std::optional<Operation> OnPartition; ///< Where Hive has another name for it.
  bool TakesPartialSpec = false;
};

constexpr Edit Edits[] = {
    {Action::SetProperties, "add props", Operation::AlterTableProperties, {}, true},
    {Action::UnsetProperties, "drop props", Operation::AlterTableProperties, {}, true},
    {Action::SetSerDe, "add serde", Operation::AlterTableSerDe, Operation::AlterPartitionSerDe,
     true},
    {Action::SetSerDeProperties, "add serde props", Operation::AlterTableSerDeProperties,
     Operation::AlterPartitionSerDeProperties, true},
    {Action::UnsetSerDeProperties, "drop serde props", Operation::AlterTableSerDeProperties,
     Operation::AlterPartitionSerDeProperties, true},
    {Action::SetFileFormat, "add fileformat", Operation::AlterTableFileFormat,
     Operation::AlterPartitionFileFormat, true},
    {Action::SetLocation, "alter location", Operation::AlterTableLocation,
     Operation::AlterPartitionLocation},
    {Action::SetOwner, "set owner", Operation::AlterTableOwner},
    {Action::Convert, "add props", Operation::AlterTableProperties},
    {Action::AddColumns, "add columns", Operation::AddColumns, {}, true},
    {Action::ReplaceColumns, "replace columns", Operation::ReplaceColumns, {}, true},
    {Action::ChangeColumn, "rename column", Operation::ChangeColumn, {}, true},
    {Action::UpdateColumns, "update columns", Operation::UpdateColumns, {}, true},
    {Action::ChangePartitionColumn, "alter partition", Operation::ChangePartitionColumn},
    {Action::ClusterBy, "add cluster sort column", Operation::AlterTableBuckets},
    {Action::NotClustered, "add cluster sort column", Operation::AlterTableBuckets},
    {Action::NotSorted, "add cluster sort column", Operation::AlterTableBuckets},
    {Action::SetBucketCount, "alter bucket number", Operation::AlterTableBucketCount,
     Operation::AlterPartitionBucketCount},
    {Action::SkewBy, "add skew column", Operation::AlterTableSkew},
    {Action::NotSkewed, "add skew column", Operation::AlterTableSkew},
    {Action::NotStoredAsDirectories, "add skew column", Operation::AlterTableSkew},
    {Action::SetSkewedLocations, "alter skew location", Operation::AlterSkewedLocation},
    {Action::AddConstraint, "add constraint", Operation::AddConstraint},
    {Action::DropConstraint, "drop constraint", Operation::DropConstraint},
    {Action::EnableRewrite, "enable rewrite", Operation::AlterMaterializedViewRewrite},
    {Action::DisableRewrite, "disable rewrite", Operation::AlterMaterializedViewRewrite},
};

/// Applies one statement to copies of the table and of its partitions.
class Editor {
public:
  Editor(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt)
      : Analyzer(Analyzer), T(T), Stmt(Stmt) {}

  void editTable(Table &New);
  void editPartition(Partition &New);

private:
  void editShared(StorageDescriptor &Storage, Parameters &Params);
  void unset(Parameters &Params, bool MustExist);
  void checkStaysOrc(const StorageDescriptor &Storage, bool Stays, ErrorMsg Code);
  void setSkewedLocations(SkewInfo &Skew);
  void changePartitionColumn(Table &New);
  void convert(Table &New);

  DDLAnalyzer &Analyzer;
  const Table &T;
  const ast::AlterTableStmt &Stmt;
};

} // namespace

bool changesColumns(Action What) {
  return What == Action::AddColumns || What == Action::ReplaceColumns ||
         What == Action::ChangeColumn;
}

static bool concernsSerDe(Action What) {
  return changesColumns(What) ||
         llvm::is_contained({Action::SetProperties, Action::SetSerDe, Action::SetSerDeProperties,
                             Action::SetFileFormat, Action::UpdateColumns},
                            What);
}

void Editor::unset(Parameters &Params, bool MustExist) {
  for (const ast::Property &P : Stmt.Properties)
    if (MustExist && !Params.contains(P.Key.Text.str()))
      fail(ErrorMsg::ALTER_TBL_UNSET_NON_EXIST_PROPERTY, P.Key.Range, "{} has no property '{}'",
           T.qualifiedName(), P.Key.Text);
  // Only now, since a key may be listed twice.
  for (const ast::Property &P : Stmt.Properties)
    Params.erase(P.Key.Text.str());
}

void Editor::checkStaysOrc(const StorageDescriptor &Storage, bool Stays, ErrorMsg Code) {
  if (!Stays && evolvesByPosition(Analyzer, T, Storage))
    fail(Code, Stmt.Table.Range, "{} is stored as ORC, and must stay so under schema evolution",
         T.qualifiedName());
}

void Editor::setSkewedLocations(SkewInfo &Skew) {
  if (Skew.Columns.empty())
    fail(ErrorMsg::ALTER_TBL_SKEWED_LOC_NO_LOC, Stmt.Table.Range, "{} is not skewed",
         T.qualifiedName());
  for (const ast::SkewedLocation &Entry : Stmt.SkewedLocations)
    Skew.Locations[skewedValues(Entry.Values)] = resolveLocation(Analyzer, Entry.Location);
}

void Editor::editShared(StorageDescriptor &Storage, Parameters &Params) {
  if (changesColumns(Stmt.Action))
    return alterColumns(Analyzer, T, Storage, Stmt);
  switch (Stmt.Action) {
  case Action::SetProperties:
    for (const ast::Property &P : Stmt.Properties)
      if (P.Key.Text == "numRows" || P.Key.Text == "rawDataSize")
        parseCount(P);
    checkMayBecomeExternal(Analyzer, T, Stmt.Properties);
    return addProperties(Params, Stmt.Properties);
  case Action::UnsetProperties:
    return unset(Params, !Stmt.IfExists);
  case Action::SetSerDe:
    checkSerDe(Stmt.Value);
    checkStaysOrc(Storage, Stmt.Value.Text.ends_with(".OrcSerde"), ErrorMsg::CANNOT_CHANGE_SERDE);
    Storage.SerDe.Library = Stmt.Value.Text.str();
    [[fallthrough]];
  case Action::SetSerDeProperties:
    return addProperties(Storage.SerDe.Params, Stmt.Properties);
  case Action::UnsetSerDeProperties:
    return unset(Storage.SerDe.Params, /*MustExist=*/false);
  case Action::SetFileFormat: {
    StorageDescriptor Before = Storage;
    applyFileFormat(Analyzer.Sema, Storage, *Stmt.File);
    // Unlike CREATE, ALTER keeps the older name of an output format.
    Storage.OutputFormat = Stmt.File->Format ? findNamedFormat(Stmt.File->Format.Text)->OutputFormat
                                             : Stmt.File->OutputFormat.Text;
    return checkStaysOrc(Before, fileKind(Storage.InputFormat) == FileKind::Orc,
                         ErrorMsg::CANNOT_CHANGE_FILEFORMAT);
  }
  case Action::SetLocation:
    if (Location Parts = Location::parse(Stmt.Value.Text);
        Parts.Scheme.empty() && !Parts.Path.starts_with("/"))
      fail(ErrorMsg::BAD_LOCATION_VALUE, Stmt.Value.Range, "the location must be absolute");
    Storage.Location = resolveLocation(Analyzer, Stmt.Value);
    return;
  case Action::ClusterBy:
    return applyBuckets(Storage, *Stmt.Buckets, T.qualifiedName());
  case Action::NotClustered:
    Storage.BucketColumns.clear();
    Storage.NumBuckets = -1;
    [[fallthrough]];
  case Action::NotSorted:
    return Storage.SortColumns.clear();
  case Action::SetBucketCount:
    if (T.Storage.BucketColumns.empty())
      fail(ErrorMsg::ALTER_BUCKETNUM_NONBUCKETIZED_TBL, Stmt.Table.Range, "{} has no buckets",
           T.qualifiedName());
    if (Stmt.Buckets->Count <= 0)
      fail(ErrorMsg::INVALID_BUCKET_NUMBER, Stmt.Buckets->Range,
           "the number of buckets must be positive");
    Storage.NumBuckets = Stmt.Buckets->Count;
    return;
  case Action::SkewBy:
    return applySkew(Storage, *Stmt.Skew, T.qualifiedName());
  case Action::NotSkewed:
    Storage.Skew = {};
    Storage.StoredAsSubDirectories = false;
    return;
  case Action::NotStoredAsDirectories:
    if (Storage.Skew.Columns.empty())
      fail(ErrorMsg::ALTER_TBL_STOREDASDIR_NOT_SKEWED, Stmt.Table.Range, "{} is not skewed",
           T.qualifiedName());
    Storage.StoredAsSubDirectories = false;
    return;
  case Action::SetSkewedLocations:
    return setSkewedLocations(Storage.Skew);
  default:
    return;
  }
}

void Editor::changePartitionColumn(Table &New) {
  const ast::ColumnDef &Def = Stmt.Columns.front();
  size_t Index = getColumn(T.PartitionKeys, Def.Id, ErrorMsg::INVALID_COLUMN,
                           "the partition columns of " + T.qualifiedName());
  Column &Key = New.PartitionKeys[Index];
  Key = resolveColumns(Analyzer, Def).front();
  if (!Key.Ty->isPrimitive())
    fail(ErrorMsg::PARTITION_COLUMN_NON_PRIMITIVE, Def.Type.Range,
         "a partition column needs a primitive type");
  StringRef NullName = Analyzer.Sema.Conf.get(setting::ExecDefaultPartitionName);
  VectorPtr Parsed = Vector::create(Key.Ty);
  for (const std::string &Name : Analyzer.Sema.Metadata.listPartitionNames(T))
    if (std::string Value = partitionValues(Name)[Index];
        Value != NullName && !appendParsed(*Parsed, Value, Analyzer.Sema.Conf))
      fail(ErrorMsg::GENERIC_ERROR, Def.Type.Range, "the value '{}' of partition {} is no {}",
           Value, Name, Key.Ty->name());
}

void followColumnChange(Table &New, const ast::AlterTableStmt &Stmt) {
  if (Stmt.Action == Action::ReplaceColumns)
    dropConstraintsOfMissingColumns(New);
  if (Stmt.Action == Action::ChangeColumn)
    followRenamedColumn(New, Stmt.Column.lower(), Stmt.Columns.front().Id.lower());
}

void Editor::convert(Table &New) {
  Analyzer.require(Feature::TableConversion, "CONVERT TO", Stmt.Value.Range);
  if (Stmt.Value.lower() != "acid")
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Value.Range, "a table converts to ACID or to ICEBERG");
  New.Params["transactional"] = "true";
  New.Params["transactional_properties"] = "default";
  addProperties(New.Params, Stmt.Properties);
}

void Editor::editTable(Table &New) {
  editShared(New.Storage, New.Params);
  followColumnChange(New, Stmt);
  switch (Stmt.Action) {
  case Action::Convert:
    convert(New);
    [[fallthrough]];
  case Action::SetProperties:
  case Action::UnsetProperties:
    if (New.Kind == TableKind::Managed || New.Kind == TableKind::External)
      New.Kind = New.isTrue("EXTERNAL") ? TableKind::External : TableKind::Managed;
    checkTransactional(Analyzer.Sema.Conf, New, &T, Analyzer.has(Feature::TransactionsNeedBuckets),
                       Stmt.Table.Range);
    break;
  case Action::SetOwner:
    New.Owner = resolvePrincipal(Stmt.Owner).Name;
    New.OwnerKind = resolvePrincipal(Stmt.Owner).Kind;
    break;
  case Action::ChangePartitionColumn:
    changePartitionColumn(New);
    break;
  case Action::ChangeColumn:
  case Action::AddConstraint:
    addConstraints(Analyzer, New, Stmt.Constraints);
    break;
  case Action::DropConstraint:
    if (!std::erase_if(New.Constraints,
                       [&](const Constraint &C) { return C.Name == Stmt.Column.lower(); }))
      fail(ErrorMsg::GENERIC_ERROR, Stmt.Column.Range, "{} has no constraint named '{}'",
           T.qualifiedName(), Stmt.Column.Text);
    break;
  case Action::EnableRewrite:
  case Action::DisableRewrite:
    New.RewriteEnabled = Stmt.Action == Action::EnableRewrite;
    break;
  default:
    break;
  }
  if (changesColumns(Stmt.Action) && !Analyzer.Sema.OnlyExplained)
    checkTypeChanges(Analyzer.Sema.Conf, T, New, Stmt.Columns.front().Id.Range);
  if (concernsSerDe(Stmt.Action))
    consultSerDe(Analyzer, New);
  dropStaleStatistics(New.ColumnStats, New.Params, T.Storage.Columns, New.Storage.Columns);
}

void Editor::editPartition(Partition &New) {
  std::vector<Column> Before = New.Storage.Columns;
  editShared(New.Storage, New.Params);
  if (Table Owner = T; concernsSerDe(Stmt.Action))
    consultSerDe(Analyzer, Owner, &New);
  dropStaleStatistics(New.ColumnStats, New.Params, Before, New.Storage.Columns);
}

static std::vector<PartitionPtr> partitionsToEdit(DDLAnalyzer &Analyzer, const Table &T,
                                                  const ast::AlterTableStmt &Stmt,
                                                  const Edit &Form) {
  SourceRange Range = Stmt.Partition.Range;
  if (Stmt.Cascade)
    fail(ErrorMsg::ALTER_TABLE_PARTITION_CASCADE_NOT_SUPPORTED, Range,
         "CASCADE applies to a whole table, not to a partition");
  PartialSpec Spec = Analyzer.resolveSpec(T, Stmt.Partition);
  if (!completeValues(Spec)) {
    if (!Form.TakesPartialSpec)
      fail(ErrorMsg::ALTER_TABLE_TYPE_PARTIAL_PARTITION_SPEC_NO_SUPPORTED, Range,
           "this change needs a value for every partition column");
    if (!Analyzer.Sema.Conf.get(setting::ExecDynamicPartition))
      fail(ErrorMsg::DYNAMIC_PARTITION_DISABLED, Range,
           "changing several partitions needs hive.exec.dynamic.partition=true");
  }
  return Analyzer.getPartitions(T, Spec, Range);
}

void editRecords(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt) {
  const Edit &Form =
      *llvm::find_if(Edits, [&](const Edit &Row) { return Row.What == Stmt.Action; });
  Operation Kind = T.isView() && Stmt.Action != Action::SetOwner ? Operation::AlterViewProperties
                   : Stmt.Partition ? Form.OnPartition.value_or(Form.OnTable)
                                    : Form.OnTable;
  auto &Desc = Analyzer.make<AlterTableDesc>(Kind, &T, Stmt.Table);
  Desc.Action = Form.Name;
  if (Stmt.Action != Action::ChangePartitionColumn)
    Desc.Syntax = &Stmt;
  Desc.Relocates = Stmt.Action == Action::SetLocation;
  Desc.Stamp = Stmt.Action != Action::AddConstraint && Stmt.Action != Action::DropConstraint;
  if (Analyzer.has(Feature::StrictAlter))
    checkColumnChange(Analyzer, T, Stmt);
  Editor Change(Analyzer, T, Stmt);

  if (Stmt.Partition) {
    for (const PartitionPtr &Old : partitionsToEdit(Analyzer, T, Stmt, Form)) {
      Change.editPartition(Desc.NewPartitions.emplace_back(*Old));
      Analyzer.writes(T, Old.get());
    }
    return;
  }
  Table &New = Desc.NewTable.emplace(T);
  Change.editTable(New);
  checkManagement(Analyzer.Sema.Conf, *Analyzer.getDatabase(T.Database, Stmt.Table.Range), New, &T,
                  Stmt.Table.Range);
  if (changesColumns(Stmt.Action) && Analyzer.Sema.Assumed && !Analyzer.Sema.Assumed->Gaps.empty())
    markOpen(New);
  Analyzer.writes(T);
  if (Stmt.Cascade && T.isPartitioned())
    for (const PartitionPtr &Old : Analyzer.Sema.Metadata.listPartitions(T))
      Desc.NewPartitions.push_back(withColumnsOf(New, *Old));
}

} // namespace hivec::ddl
