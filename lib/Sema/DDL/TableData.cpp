// Statements that change a table's files without a query: LOAD, TRUNCATE, CONCATENATE and COMPACT.
#include "Basic/Settings.h"
#include "IO/Mounts.h"
#include "Metastore/Catalog.h"
#include "Metastore/Locations.h"
#include "Sema/Assumptions.h"
#include "Sema/DDL/DDLAnalyzer.h"
#include "Sema/DDL/IcebergTables.h"
#include "Sema/DDL/Rules.h"
#include "Sema/Iceberg/Views.h"
#include "Sema/Write/LoadRows.h"
#include "Storage/Format.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::ddl {

static bool isArchived(const PartitionPtr &P) { return P && P->Params.contains("is_archived"); }

/// For a version whose LOAD can only move files.
static void checkMovable(DDLAnalyzer &Analyzer, const Table &T, const ast::LoadStmt &Stmt) {
  SourceRange Range = Stmt.Table.Range;
  if (T.isPartitioned() && !Stmt.Partition)
    fail(ErrorMsg::NEED_PARTITION_ERROR, Range, "{} is partitioned: name a PARTITION to load",
         T.qualifiedName());
  if (!T.Storage.BucketColumns.empty() && checksBucketing(Analyzer.Sema.Conf))
    fail(ErrorMsg::GENERIC_ERROR, Range,
         "strict mode refuses LOAD into the bucketed table {}: use INSERT", T.qualifiedName());
  if (Stmt.InputFormat)
    Analyzer.require(Feature::LoadRewrites, "LOAD DATA with INPUTFORMAT", Stmt.InputFormat.Range);
}

static void checkLoadable(DDLAnalyzer &Analyzer, const Table &T, const ast::LoadStmt &Stmt) {
  SourceRange Range = Stmt.Table.Range;
  if (T.isView() || T.isMaterializedView())
    fail(ErrorMsg::DML_AGAINST_VIEW, Range, "data cannot be loaded into the view {}",
         T.qualifiedName());
  if (T.isNonNative() && !T.isIceberg())
    fail(ErrorMsg::LOAD_INTO_NON_NATIVE, Range,
         "data cannot be loaded into {}, which is stored by a handler", T.qualifiedName());
  if (T.Storage.StoredAsSubDirectories)
    fail(ErrorMsg::LOAD_INTO_STORED_AS_DIR, Range,
         "data cannot be loaded into {}, which is stored as directories", T.qualifiedName());
  if (!Analyzer.has(Feature::LoadRewrites))
    checkMovable(Analyzer, T, Stmt);
  if (Stmt.Path.Text.empty())
    fail(ErrorMsg::INVALID_PATH, Stmt.Path.Range, "the path is empty");
  if (Stmt.Local && !Analyzer.isUnknown(Stmt.Path.Text) &&
      !Location::parse(Stmt.Path.Text).isLocal())
    fail(ErrorMsg::ILLEGAL_PATH, Stmt.Path.Range, "a LOCAL path must be on this machine");
}

void analyze(DDLAnalyzer &Analyzer, const ast::LoadStmt &Stmt) {
  const Table &T = currentVersionOf(Analyzer.Sema, Analyzer.getTable(Stmt.Table));
  bool IsKnown = !isOpen(T) && !(Analyzer.Sema.Assumed && !Analyzer.Sema.Assumed->Gaps.empty());
  if (IsKnown)
    checkLoadable(Analyzer, T, Stmt);
  StringRef Path = Stmt.Path.Text;
  Analyzer.readsDirectory(Analyzer.isUnknown(Path) ? Path.str() : qualifyLocation(Path));
  if (IsKnown && (Analyzer.has(Feature::LoadRewrites) || T.View) &&
      analyzeLoadOfRows(Analyzer.Sema, Stmt, T, Analyzer.Result))
    return;
  auto &Desc = Analyzer.make<LoadDesc>(Operation::Load, &T, Stmt.Table);
  Desc.Path = Stmt.Path.Text.str();
  Desc.PathRange = Stmt.Path.Range;
  Desc.Local = Stmt.Local;
  Desc.Overwrite = Stmt.Overwrite;
  if (!Stmt.Partition || !IsKnown)
    return Analyzer.writes(T);

  if (!completeValues(Analyzer.resolveSpec(T, Stmt.Partition)))
    fail(ErrorMsg::INVALID_PARTITION, Stmt.Partition.Range,
         "LOAD needs a value for every partition column of {}", T.qualifiedName());
  Desc.PartitionValues = Analyzer.resolveFullSpec(T, Stmt.Partition);
  if (isArchived(Analyzer.Sema.Metadata.getPartition(T, Desc.PartitionValues)))
    fail(ErrorMsg::OVERWRITE_ARCHIVED_PART, Stmt.Partition.Range, "this partition is archived");
  Partition Target = newPartition(T, Desc.PartitionValues);
  Analyzer.writes(T, &Target);
}

static void checkTruncatedColumn(const Table &T, const PartitionPtr &P, const ast::Name &Name) {
  const StorageDescriptor &Storage = storageOf(T, P.get());
  if (!T.Indexes.empty())
    fail(ErrorMsg::TRUNCATE_COLUMN_INDEXED_TABLE, Name.Range,
         "columns cannot be truncated in a table that has indexes");
  if (fileKind(Storage.InputFormat) != FileKind::RCFile)
    fail(ErrorMsg::TRUNCATE_COLUMN_NOT_RC, Name.Range, "columns are truncated only in RCFiles");
  if (isArchived(P))
    fail(ErrorMsg::TRUNCATE_COLUMN_ARCHIVED, Name.Range,
         "columns cannot be truncated in an archived partition");
  getColumn(Storage.Columns, Name, ErrorMsg::INVALID_COLUMN, T.qualifiedName());
  if (llvm::is_contained(Storage.BucketColumns, Name.lower()))
    fail(ErrorMsg::TRUNCATE_BUCKETED_COLUMN, Name.Range, "the table is bucketed by '{}'",
         Name.Text);
  if (Storage.StoredAsSubDirectories && llvm::is_contained(Storage.Skew.Columns, Name.lower()))
    fail(ErrorMsg::TRUNCATE_LIST_BUCKETED_COLUMN, Name.Range,
         "the table is stored as directories by '{}'", Name.Text);
}

void analyze(DDLAnalyzer &Analyzer, const ast::TruncateStmt &Stmt) {
  const Table &T = resolveForWriting(Analyzer.Sema, Analyzer.getTable(Stmt.Table), Stmt.Table);
  if (T.View)
    return truncateIcebergTable(Analyzer, T, Stmt);
  checkTruncatable(T, Stmt.Force, Stmt.Table.Range);
  if (Stmt.Partition && !T.isPartitioned())
    fail(ErrorMsg::PARTSPEC_FOR_NON_PARTITIONED_TABLE, Stmt.Partition.Range,
         "{} is not partitioned", T.qualifiedName());

  auto &Desc = Analyzer.make<TruncateDesc>(Operation::TruncateTable, &T, Stmt.Table);
  Desc.Spec = Analyzer.resolveSpec(T, Stmt.Partition);
  bool MayMatchNone = Stmt.Partition && !completeValues(Desc.Spec);
  Desc.Partitions = MayMatchNone ? Analyzer.Sema.Metadata.listPartitions(T, Desc.Spec)
                                 : Analyzer.getPartitions(T, Desc.Spec, Stmt.Partition.Range);
  for (const ast::Name &Name : Stmt.Columns) {
    if (T.isInsertOnly() && Analyzer.has(Feature::TransactionalKinds))
      fail(ErrorMsg::GENERIC_ERROR, Name.Range,
           "columns cannot be truncated in an insert-only table");
    for (const PartitionPtr &P : Desc.Partitions)
      checkTruncatedColumn(T, P, Name);
    Desc.Columns.push_back(Name.lower());
  }
  Stmt.Partition ? Analyzer.writes(T, Desc.Partitions) : Analyzer.writes(T);
}

static void compactAs(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt,
                      CompactionKind Kind) {
  auto &Desc = Analyzer.make<MergeFilesDesc>(Operation::Compact, &T, Stmt.Table);
  Desc.Compacts = Kind;
  if (!T.isTransactional())
    fail(ErrorMsg::NONACID_COMPACTION_NOT_SUPPORTED, Stmt.Table.Range,
         "{} is not transactional, so it cannot be compacted", T.qualifiedName());
  if (T.isPartitioned() && !Stmt.Partition)
    fail(ErrorMsg::NO_COMPACTION_PARTITION, Stmt.Table.Range, "name the PARTITION to compact");
  Desc.Spec = Analyzer.resolveSpec(T, Stmt.Partition);
  Desc.Partitions = T.isPartitioned() ? Analyzer.Sema.Metadata.listPartitions(T, Desc.Spec)
                                      : std::vector<PartitionPtr>{nullptr};
  if (Desc.Partitions.empty() && Analyzer.mayLackPartitions(T))
    return Analyzer.takeNoEffect();
  if (Desc.Partitions.size() != 1)
    fail(Desc.Partitions.empty() ? ErrorMsg::INVALID_PARTITION_SPEC
                                 : ErrorMsg::TOO_MANY_COMPACTION_PARTITIONS,
         Stmt.Partition.Range, "a compaction takes one partition, and {} match",
         Desc.Partitions.size());
  Analyzer.writes(T, Desc.Partitions);
}

void compact(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt) {
  std::optional<CompactionKind> Kind = parseCompactionKind(Stmt.Value.Text);
  bool Rebalances = Kind == CompactionKind::Rebalance;
  bool MayRebalance = Analyzer.has(Feature::TableConversion);
  if (!Kind || (Rebalances && !MayRebalance))
    fail(ErrorMsg::INVALID_COMPACTION_TYPE, Stmt.Value.Range, "a compaction is {}",
         MayRebalance ? "'major', 'minor' or 'rebalance'" : "'major' or 'minor'");
  if (Stmt.Pool)
    Analyzer.require(Feature::TableConversion, "pools of compactors", Stmt.Pool.Range);
  if (Rebalances && (T.isInsertOnly() || !T.Storage.BucketColumns.empty()))
    fail(ErrorMsg::GENERIC_ERROR, Stmt.Table.Range,
         "only a full ACID table without buckets can be rebalanced");
  compactAs(Analyzer, T, Stmt, *Kind);
}

void concatenate(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt) {
  if (T.isTransactional() && Analyzer.has(Feature::TransactionalKinds))
    return compactAs(Analyzer, T, Stmt, CompactionKind::Major);
  auto Refuse = [&](StringRef Cause, ErrorMsg Code = ErrorMsg::GENERIC_ERROR) {
    fail(Analyzer.has(Feature::StrictAlter) ? Code : ErrorMsg::GENERIC_ERROR, Stmt.Table.Range,
         "cannot concatenate the files of {}: {}", T.qualifiedName(), Cause);
  };
  if (T.Kind != TableKind::Managed &&
      !(T.isExternal() && Analyzer.Sema.Conf.get(setting::ConcatenateExternalTable)))
    Refuse("it is not a managed table", ErrorMsg::CONCATENATE_UNSUPPORTED_TABLE_NOT_MANAGED);
  if (T.isPartitioned() && !Stmt.Partition)
    Refuse("name a PARTITION");
  PartitionPtr P = Stmt.Partition ? Analyzer.getPartition(T, Stmt.Partition) : nullptr;
  const StorageDescriptor &Storage = storageOf(T, P.get());
  if (isArchived(P))
    Refuse("the partition is archived", ErrorMsg::CONCATENATE_UNSUPPORTED_PARTITION_ARCHIVED);
  if (FileKind Kind = fileKind(Storage.InputFormat);
      Kind != FileKind::RCFile && Kind != FileKind::Orc)
    Refuse("they are neither RCFiles nor ORC", ErrorMsg::CONCATENATE_UNSUPPORTED_FILE_FORMAT);
  if (!Storage.BucketColumns.empty())
    Refuse("they are buckets", ErrorMsg::CONCATENATE_UNSUPPORTED_TABLE_BUCKETED);
  if (!T.Indexes.empty() && Analyzer.Sema.Conf.get(setting::ExecConcatenateCheckIndex))
    Refuse("it has indexes");

  auto &Desc = Analyzer.make<MergeFilesDesc>(
      P ? Operation::ConcatenatePartition : Operation::ConcatenateTable, &T, Stmt.Table);
  Desc.Spec = Analyzer.resolveSpec(T, Stmt.Partition);
  Desc.Partitions = {P};
  Analyzer.writes(T, Desc.Partitions);
}

} // namespace hivec::ddl
