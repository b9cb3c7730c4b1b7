// The syntax of statements that define, change, show, load and lock the catalog's objects.
#pragma once

#include "AST/Format.h"
#include "AST/Iceberg.h"

#include <optional>

namespace hivec::ast {

/// Whom something is granted to, or owned by.
struct Principal {
  enum PrincipalKind : uint8_t { User, Group, Role };
  PrincipalKind Kind = User;
  Name Id;

  explicit operator bool() const { return bool(Id); }
};

/// A constraint written on a column has that column in Columns, and OnColumn.
struct Constraint {
  enum ConstraintKind : uint8_t { PrimaryKey, ForeignKey, Unique, NotNull, Default, Check };
  ConstraintKind Kind = PrimaryKey;
  bool OnColumn = false;
  Name Id; ///< CONSTRAINT name
  ArrayRef<Name> Columns;
  TableName Parent; ///< REFERENCES Parent (ParentColumns)
  ArrayRef<Name> ParentColumns;
  const Expr *Value = nullptr; ///< Of Default and Check.
  /// As written, if they were. ENFORCED is ENABLE, and NOT ENFORCED is DISABLE.
  std::optional<bool> Enable, Validate, Rely;
  SourceRange Range;
};

struct SortColumn {
  Name Column;
  bool Descending = false;
  /// NULLS FIRST with DESC or NULLS LAST with ASC, which Hive refuses for a table.
  bool UnusualNullOrder = false;
};

/// CLUSTERED BY (Columns) [SORTED BY (SortedBy)] INTO Count BUCKETS
struct BucketSpec {
  ArrayRef<Name> Columns;
  ArrayRef<SortColumn> SortedBy;
  int Count = 0;
  SourceRange Range;
};

/// SKEWED BY (Columns) ON (Values) [STORED AS DIRECTORIES]
struct SkewSpec {
  ArrayRef<Name> Columns;
  /// Literals: a list for each skewed value. ON (1, 2) gives two lists of one.
  ArrayRef<ArrayRef<const Expr *>> Values;
  bool Tuples = false; ///< Written as ON ((...), (...)).
  bool AsDirectories = false;
  SourceRange Range;
};

/// DATABASE and SCHEMA are the same everywhere.
struct CreateDatabaseStmt : NodeOf<NodeKind::CreateDatabaseStmt, Stmt> {
  bool IfNotExists = false;
  Name Database;
  String Comment, Location, ManagedLocation;
  ArrayRef<Property> Properties;
};

/// One of Properties, Owner, Location and ManagedLocation is there.
struct AlterDatabaseStmt : NodeOf<NodeKind::AlterDatabaseStmt, Stmt> {
  Name Database;
  ArrayRef<Property> Properties;
  Principal Owner;
  String Location, ManagedLocation;
};

struct UseStmt : NodeOf<NodeKind::UseStmt, Stmt> {
  Name Database;
};

/// The parser accepts any mix of Like, Columns, PartitionedBy and AsSelect.
struct CreateTableStmt : NodeOf<NodeKind::CreateTableStmt, Stmt> {
  bool Temporary = false, External = false, Transactional = false, Managed = false;
  bool IfNotExists = false;
  TableName Table;
  TableName Like;
  Name LikeFormat; ///< LIKE FILE LikeFormat 'LikeFile'
  String LikeFile;
  ArrayRef<ColumnDef> Columns;
  ArrayRef<Constraint> Constraints; ///< On the table, its columns and its partition columns.
  String Comment;
  ArrayRef<ColumnDef> PartitionedBy; ///< All with types, or all without.
  ArrayRef<PartitionTransform> PartitionedBySpec;
  const BucketSpec *Buckets = nullptr;
  const SkewSpec *Skew = nullptr;
  const RowFormat *Rows = nullptr;
  const FileFormat *File = nullptr;
  String Location;
  ArrayRef<Property> Properties;
  const Query *AsSelect = nullptr;

  Name Using;                 ///< Spark's USING parquet; it may have dots.
  ArrayRef<Property> Options; ///< Spark's OPTIONS (...)
};

/// CREATE [MATERIALIZED] VIEW, and ALTER VIEW ... AS, which has IsAlter.
struct CreateViewStmt : NodeOf<NodeKind::CreateViewStmt, Stmt> {
  bool OrReplace = false, IfNotExists = false, Materialized = false, IsAlter = false;
  TableName View;
  ArrayRef<ColumnDef> Columns; ///< Names and comments.
  String Comment;
  ArrayRef<Name> PartitionedOn;
  ArrayRef<Property> Properties;
  const Query *Definition = nullptr; ///< Its Range, which covers its WITH, is the original text.

  // Of a materialized view.
  std::optional<bool> Rewrite; ///< ENABLE REWRITE or DISABLE REWRITE.
  ArrayRef<Name> ClusteredOn, DistributedOn, SortedOn;
  const RowFormat *Rows = nullptr;
  const FileFormat *File = nullptr;
  String Location;
};

struct CreateIndexStmt : NodeOf<NodeKind::CreateIndexStmt, Stmt> {
  Name Index;
  TableName Table;
  ArrayRef<Name> Columns;
  String Handler; ///< AS 'COMPACT'
  bool DeferredRebuild = false;
  ArrayRef<Property> IndexProperties;
  TableName InTable;
  const RowFormat *Rows = nullptr;
  const FileFormat *File = nullptr;
  String Location;
  ArrayRef<Property> TableProperties;
  String Comment;
};

/// REBUILD, or else SET IDXPROPERTIES.
struct AlterIndexStmt : NodeOf<NodeKind::AlterIndexStmt, Stmt> {
  Name Index;
  TableName Table;
  PartitionSpec Partition;
  bool Rebuild = false;
  ArrayRef<Property> Properties;
};

struct FunctionResource {
  enum ResourceKind : uint8_t { Jar, File, Archive };
  ResourceKind Kind = Jar;
  String Uri;
};

struct CreateFunctionStmt : NodeOf<NodeKind::CreateFunctionStmt, Stmt> {
  bool Temporary = false;
  TableName Function;
  String Class;
  ArrayRef<FunctionResource> Resources;
};

struct CreateMacroStmt : NodeOf<NodeKind::CreateMacroStmt, Stmt> {
  Name Macro;
  ArrayRef<ColumnDef> Parameters;
  const Expr *Body = nullptr;
};

struct ReloadFunctionsStmt : NodeOf<NodeKind::ReloadFunctionsStmt, Stmt> {};

enum class ObjectKind : uint8_t { Database, Table, View, MaterializedView, Index, Function, Macro };

struct DropStmt : NodeOf<NodeKind::DropStmt, Stmt> {
  ObjectKind Object = ObjectKind::Table;
  bool IfExists = false;
  bool Temporary = false; ///< Function and Macro
  bool Purge = false;     ///< Table
  bool Cascade = false;   ///< Database
  TableName Target;       ///< Its Table holds the name of any kind of object, a database's too.
  TableName On;           ///< An index's table.
  String Replication;     ///< FOR [METADATA] REPLICATION ('id')
};

struct TruncateStmt : NodeOf<NodeKind::TruncateStmt, Stmt> {
  TableName Table;
  PartitionSpec Partition;
  ArrayRef<Name> Columns;
  bool Force = false;
};

/// Each action's comment names the fields of AlterTableStmt that it fills.
enum class AlterAction : uint8_t {
  Rename,                 ///< Other
  SetProperties,          ///< Properties
  UnsetProperties,        ///< Properties, IfExists
  SetSerDe,               ///< Value, Properties
  SetSerDeProperties,     ///< Properties
  UnsetSerDeProperties,   ///< Properties
  SetFileFormat,          ///< File
  SetLocation,            ///< Value
  SetOwner,               ///< Owner
  AddColumns,             ///< Columns, Cascade
  ReplaceColumns,         ///< Columns, Cascade
  ChangeColumn,           ///< Column (the old name), Columns[0], Constraints, First, After, Cascade
  UpdateColumns,          ///< Cascade
  ChangePartitionColumn,  ///< PARTITION COLUMN (name type): Columns[0]
  AddPartitions,          ///< Partitions, IfNotExists
  DropPartitions,         ///< Partitions, IfExists, Purge, Value (replication id)
  RenamePartition,        ///< Partitions[0] is the new name.
  ExchangePartition,      ///< Partitions[0], Other (WITH TABLE)
  Touch,                  ///< Partitions: any number.
  Archive,                ///< Partitions: any number.
  Unarchive,              ///< Partitions: any number.
  ClusterBy,              ///< Buckets
  NotClustered,           ///<
  NotSorted,              ///<
  SetBucketCount,         ///< INTO n BUCKETS: Buckets, with only its Count.
  SkewBy,                 ///< Skew
  NotSkewed,              ///<
  NotStoredAsDirectories, ///<
  SetSkewedLocations,     ///< SkewedLocations
  Concatenate,            ///<
  Compact,                ///< Value, Wait, Pool, Properties (WITH OVERWRITE TBLPROPERTIES)
  Convert,                ///< CONVERT TO Value [TBLPROPERTIES Properties]
  UpdateStatistics,       ///< Properties; Column when it is FOR COLUMN.
  AddConstraint,          ///< Constraints[0]
  DropConstraint,         ///< Column is the constraint's name.
  EnableRewrite,          ///< Of a materialized view.
  DisableRewrite,         ///< Of a materialized view.
  Rebuild,                ///< Of a materialized view.
  // The rest are for Iceberg tables.
  SetPartitionSpec,   ///< Transforms
  CreateBranch,       ///< Ref
  CreateTag,          ///< Ref
  DropBranch,         ///< Ref, IfExists
  DropTag,            ///< Ref, IfExists
  Rollback,           ///< Arguments: a time or an id.
  SetCurrentSnapshot, ///< Arguments: an id or a name.
  ExpireSnapshots,    ///< Arguments: none, a time or ids, or the two of BETWEEN.
  RetainSnapshots,    ///< EXPIRE_SNAPSHOTS RETAIN LAST Arguments[0]
  FastForward,        ///< Arguments: the branch to move, if it is named, and where to.
  CherryPick,         ///< Arguments: an id.
  DeleteOrphanFiles,  ///< Arguments: the time of OLDER THAN, if there is one.
};

struct PartitionClause {
  PartitionSpec Spec;
  String Location;
};

struct SkewedLocation {
  ArrayRef<const Expr *> Values; ///< Literals
  String Location;
};

/// ALTER TABLE, ALTER VIEW and ALTER MATERIALIZED VIEW.
struct AlterTableStmt : NodeOf<NodeKind::AlterTableStmt, Stmt> {
  ObjectKind Object = ObjectKind::Table;
  AlterAction Action = AlterAction::Rename;
  TableName Table;
  PartitionSpec Partition; ///< ALTER TABLE t PARTITION (...) action, where Hive allows it.

  bool IfExists = false, IfNotExists = false, Cascade = false, Purge = false;
  bool First = false, Wait = false;
  TableName Other;
  Name Column, After;
  String Value, Pool;
  Principal Owner;
  ArrayRef<Property> Properties;
  ArrayRef<ColumnDef> Columns;
  ArrayRef<Constraint> Constraints;
  ArrayRef<PartitionClause> Partitions;
  ArrayRef<SkewedLocation> SkewedLocations;
  ArrayRef<PartitionTransform> Transforms;
  ArrayRef<const Expr *> Arguments;
  const RefClause *Ref = nullptr;
  const FileFormat *File = nullptr;
  const BucketSpec *Buckets = nullptr;
  const SkewSpec *Skew = nullptr;
};

/// Each kind's comment names the fields of ShowStmt that it may fill.
enum class ShowKind : uint8_t {
  Databases,         ///< Pattern
  Tables,            ///< Database, Pattern, Extended (SHOW EXTENDED TABLES), Conditions
  Views,             ///< Database, Pattern
  MaterializedViews, ///< Database, Pattern
  Columns,           ///< Table, Database, Pattern, Sorted
  Functions,         ///< Pattern, Like
  Partitions,        ///< Table, Partition, Filter
  CreateDatabase,    ///< Database
  CreateTable,       ///< Table
  TableExtended,     ///< Database, Pattern, Partition
  TableProperties,   ///< Table, Pattern (the one key)
  Locks,             ///< Table and Partition, or Database; Extended
  Indexes,           ///< Table, Database, Formatted
  Compactions,       ///< Table and Partition, or Database; Conditions, Filter
  Transactions,
  Conf, ///< Pattern (the setting)
};

struct ShowStmt : NodeOf<NodeKind::ShowStmt, Stmt> {
  ShowKind What = ShowKind::Tables;
  bool Extended = false, Formatted = false, Sorted = false;
  bool Like = false; ///< Whether LIKE stands before Pattern.
  Name Database;
  TableName Table;
  String Pattern; ///< A string, or a bare name.
  PartitionSpec Partition;
  /// Hive 4's WHERE, ORDER BY and LIMIT, as a SelectQuery that has only those.
  const Query *Filter = nullptr;
  /// Hive 4's WHERE table_type = 'x' of tables; POOL 'x', TYPE 'x', STATUS 'x' and COMPACTIONID =
  /// n.
  ArrayRef<Property> Conditions;
};

struct DescribeStmt : NodeOf<NodeKind::DescribeStmt, Stmt> {
  ObjectKind Object = ObjectKind::Table; ///< Table (or any view), Database or Function.
  bool Extended = false, Formatted = false, Pretty = false;
  /// Its Table holds the name of a database or a function too; an operator such as + is a name.
  TableName Target;
  PartitionSpec Partition;
  /// The column and the steps into it: a, $elem$, $key$, $value$, field. In DESCRIBE db.t.c, which
  /// Hive 2 refuses, it has what follows db.t, and DottedColumn is set.
  ArrayRef<Name> ColumnPath;
  bool DottedColumn = false;
};

struct LoadStmt : NodeOf<NodeKind::LoadStmt, Stmt> {
  bool Local = false, Overwrite = false;
  String Path;
  TableName Table;
  PartitionSpec Partition;
  String InputFormat, SerDe; ///< Hive 3's INPUTFORMAT '...' SERDE '...'
};

struct ExportStmt : NodeOf<NodeKind::ExportStmt, Stmt> {
  TableName Table;
  PartitionSpec Partition;
  String Path;
  String Replication; ///< FOR [METADATA] REPLICATION ('id')
  bool MetadataOnly = false;
};

struct ImportStmt : NodeOf<NodeKind::ImportStmt, Stmt> {
  bool External = false;
  TableName Table; ///< May be absent.
  PartitionSpec Partition;
  String Path, Location;
};

/// ANALYZE TABLE ... COMPUTE STATISTICS, or CACHE METADATA.
struct AnalyzeStmt : NodeOf<NodeKind::AnalyzeStmt, Stmt> {
  TableName Table;
  PartitionSpec Partition;
  bool NoScan = false, PartialScan = false, ForColumns = false, CacheMetadata = false;
  ArrayRef<Name> Columns; ///< With ForColumns, none means all.
};

/// ALTER TABLE ... RECOVER PARTITIONS is MSCK REPAIR TABLE too.
struct MsckStmt : NodeOf<NodeKind::MsckStmt, Stmt> {
  bool Repair = false;
  /// ADD, DROP or SYNC (both) PARTITIONS.
  bool AddPartitions = true, DropPartitions = false;
  TableName Table; ///< May be absent.
  ArrayRef<PartitionSpec> Partitions;
  PartitionSpec Filter; ///< What follows PARTITIONS: comparisons, as in DROP PARTITION.
};

/// LOCK and UNLOCK, of Table or else of Database.
struct LockStmt : NodeOf<NodeKind::LockStmt, Stmt> {
  bool Unlock = false, Exclusive = false;
  Name Database;
  TableName Table;
  PartitionSpec Partition;
};

} // namespace hivec::ast
