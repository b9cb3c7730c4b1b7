// What each DDL statement is to do. Sema has made every check that needs only the catalog, and a
// descriptor holds the objects as they are to be stored; execution adds times and statistics.
#pragma once

#include "AST/Auth.h"
#include "Metastore/Lock.h"
#include "Metastore/Model.h"
#include "Sema/DDL/DDLDesc.h"
#include "Sema/SessionFunctions.h"

namespace hivec {

namespace iceberg {
struct Action;
struct Metadata;
} // namespace iceberg
struct Relation;

enum class DDLKind : uint8_t {
#define HIVEC_DDL(Name) Name,
#include "Sema/DDL/Descriptors.def"
#include <functional>
};

template <DDLKind Which> struct DescOf : DDLDesc {
  DescOf() : DDLDesc(Which) {}
  static bool classof(const DDLDesc *D) { return D->K == Which; }
};

/// A value, or nothing, for each partition key.
using PartialSpec = std::vector<std::optional<std::string>>;

/// A statement about a table that exists.
template <DDLKind Which> struct TableDescOf : DescOf<Which> {
  const Table *Target = nullptr;
  std::string WrittenName; ///< As the statement spells it.
};

/// A statement about the data of a table, or of some of its partitions.
template <DDLKind Which> struct DataDescOf : TableDescOf<Which> {
  std::vector<PartitionPtr> Partitions; ///< One null pointer for a table without partition keys.
  PartialSpec Spec;                     ///< Empty without a PARTITION clause.
};

// Databases.

struct CreateDatabaseDesc : DescOf<DDLKind::CreateDatabase> {
  Database New;
  bool IfNotExists = false;
};

struct AlterDatabaseDesc : DescOf<DDLKind::AlterDatabase> {
  Database New;
};

struct DropDatabaseDesc : DescOf<DDLKind::DropDatabase> {
  std::string Name;
  bool IfExists = false, Cascade = false;
};

struct UseDatabaseDesc : DescOf<DDLKind::UseDatabase> {
  std::string Name;
};

// Tables and views.

struct CreateTableDesc : DescOf<DDLKind::CreateTable> {
  Table New;                                    ///< Or a view of either kind.
  const ast::CreateTableStmt *Syntax = nullptr; ///< For EXPLAIN; null for a view.
  std::string WrittenName;                      ///< Without the database.
  bool IfNotExists = false;
  bool OrReplace = false;
  bool Replaces = false;         ///< The view exists.
  bool Filled = false;           ///< The statement's query writes its rows.
  Relation *ViewQuery = nullptr; ///< For lineage; null for what is no plain view.
  /// What the table gets once it is filled, where its SerDe has other types than the query's.
  std::optional<std::vector<Column>> ColumnsOfSerDe;
};

struct AlterTableDesc : TableDescOf<DDLKind::AlterTable> {
  StringRef Action;                            ///< As EXPLAIN names it.
  const ast::AlterTableStmt *Syntax = nullptr; ///< Set where Hive's EXPLAIN has details.
  std::optional<Table> NewTable;
  std::vector<Partition> NewPartitions;
  bool Stamp = true;      ///< Whether to record who made the change.
  bool Relocates = false; ///< The statistics no longer describe the data.
};

struct RenameTableDesc : TableDescOf<DDLKind::RenameTable> {
  std::string NewDatabase, NewName;
};

/// Target is null when there is nothing to drop.
struct DropTableDesc : TableDescOf<DDLKind::DropTable> {
  bool Purge = false;
};

// Partitions.

struct AddPartitionsDesc : TableDescOf<DDLKind::AddPartitions> {
  struct Item {
    Partition New;
    std::optional<std::string> WrittenLocation;
  };
  std::vector<Item> Items; ///< Those that exist by then are skipped.
};

struct DropPartitionsDesc : DataDescOf<DDLKind::DropPartitions> {
  bool Purge = false;
};

/// RENAME PARTITION, or EXCHANGE PARTITION when Destination is another table.
struct MovePartitionsDesc : DataDescOf<DDLKind::MovePartitions> {
  const Table *Destination = nullptr;
  std::vector<std::string> NewValues; ///< Empty: each keeps its values.
};

struct MsckDesc : TableDescOf<DDLKind::Msck> {
  std::vector<const Table *> Tables;
  std::vector<PartialSpec> Specs; ///< None: every partition.
  /// If there is one, it says from a partition's values whether that is meant.
  std::function<bool(ArrayRef<std::string>)> Filter;
  bool Add = false, Drop = false;
};

// Data.

struct LoadDesc : TableDescOf<DDLKind::Load> {
  std::string Path;
  SourceRange PathRange;
  bool Local = false, Overwrite = false;
  std::vector<std::string> PartitionValues;
};

struct TruncateDesc : DataDescOf<DDLKind::Truncate> {
  std::vector<std::string> Columns; ///< Those to make NULL. None: all rows go.
};

/// CONCATENATE and COMPACT.
struct MergeFilesDesc : DataDescOf<DDLKind::MergeFiles> {
  std::optional<CompactionKind> Compacts; ///< Nothing for CONCATENATE.
};

struct AnalyzeDesc : DataDescOf<DDLKind::Analyze> {
  bool NoScan = false;
  std::vector<Column> Columns; ///< For FOR COLUMNS.
};

struct ExportDesc : DataDescOf<DDLKind::Export> {
  std::string Location;
};

struct ImportDesc : DescOf<DDLKind::Import> {
  Table Target;
  bool Creates = false;
  std::vector<Partition> Partitions;
  std::string Directory; ///< The export's local path.
  bool InPlace = false;  ///< An external table points at the export's data.
};

// Iceberg tables. Target has its view.

/// A change to the schema, the partition spec or the properties.
struct AlterIcebergDesc : TableDescOf<DDLKind::AlterIceberg> {
  StringRef Action; ///< As EXPLAIN names it.
  Table New;
  std::shared_ptr<const iceberg::Metadata> Version;
};

/// Here Target is of another format, and New has the view.
struct ConvertToIcebergDesc : TableDescOf<DDLKind::ConvertToIceberg> {
  Table New;
};

/// Takes from the view's branch the files in which its filter holds for every row.
struct DeleteFilesDesc : TableDescOf<DDLKind::DeleteFiles> {};

struct DeleteOrphansDesc : TableDescOf<DDLKind::DeleteOrphans> {
  int64_t BeforeMillis = 0;
};

struct SnapshotActionDesc : TableDescOf<DDLKind::SnapshotAction> {
  std::shared_ptr<const iceberg::Action> Action;
  std::string Text; ///< As it was written, for EXPLAIN.
};

// Indexes.

struct CreateIndexDesc : TableDescOf<DDLKind::CreateIndex> {
  TableIndex Index;
  Table IndexTable;
};

struct RebuildIndexDesc : DataDescOf<DDLKind::RebuildIndex> {
  TableIndex Index;
};

struct DropIndexDesc : TableDescOf<DDLKind::DropIndex> {
  TableIndex Index;
};

// Functions.

/// Creates or drops a macro, a temporary function, or a function of Database.
struct FunctionDesc : DescOf<DDLKind::Function> {
  bool Drop = false;
  std::optional<Macro> Definition; ///< Set for a macro; empty inside when it is dropped.
  std::string Database;
  PermanentFunction Function; ///< Has the name in every case.
};

// Locks.

struct LockDesc : DescOf<DDLKind::Lock> {
  LockRequest Object;
  bool Unlock = false;
};

// SHOW and DESCRIBE.

/// Chooses among the rows of a listing, by the positions of its columns.
struct RowChoice {
  struct Key {
    size_t Column;
    bool Descending;
  };

  std::vector<std::pair<size_t, std::string>> Equal; ///< In any case.
  std::vector<Key> Order;
  size_t Offset = 0, Count = SIZE_MAX;
};

struct ShowDesc : TableDescOf<DDLKind::Show> {
  ast::ShowKind What = ast::ShowKind::Tables;
  std::string Database;
  std::optional<std::string> Pattern;
  PartialSpec Spec;
  /// The partitions that WHERE, ORDER BY and LIMIT chose.
  std::optional<std::vector<std::string>> PartitionNames;
  std::optional<TableKind> OnlyKind; ///< Of the tables that are listed.
  RowChoice Compactions;
  bool Extended = false, Formatted = false, Sorted = false, Like = false;
  bool Managed = false; ///< SHOW LOCKS, in the layout of DbTxnManager.
};

struct DescribeTableDesc : TableDescOf<DDLKind::DescribeTable> {
  enum Layout : uint8_t { Plain, Extended, Formatted, Pretty };
  Layout Form = Plain;
  PartitionPtr Part;
  /// What a column path leads to: a struct's fields, or else the one value.
  std::optional<std::vector<Column>> Columns;
  bool WithStatistics = false; ///< Of those columns.
};

struct DescribeDatabaseDesc : DescOf<DDLKind::DescribeDatabase> {
  DatabasePtr Target;
  bool Extended = false;
};

struct DescribeFunctionDesc : DescOf<DDLKind::DescribeFunction> {
  std::string Name;
  bool Extended = false;
};

// Roles and privileges. Who may change them depends on the session's role, so tasks check that.

struct RoleDesc : DescOf<DDLKind::Role> {
  ast::RoleStmt::ActionKind Action = ast::RoleStmt::Create;
  std::string Name;
  Principal Grantee;
};

struct GrantRoleDesc : DescOf<DDLKind::GrantRole> {
  bool Revoke = false, AdminOption = false;
  std::vector<std::string> Roles;
  std::vector<Principal> Principals;
};

/// What privileges are on: everything, a database, a table, or a partition of Target.
struct GrantObject {
  std::string Database; ///< Empty: everything.
  const Table *Target = nullptr;
  PartitionPtr Part;
};

struct GrantDesc : DescOf<DDLKind::Grant> {
  bool Revoke = false, GrantOption = false;
  GrantObject Object;
  std::vector<Grant> Grants; ///< Each has only its grantee, privilege and column.
};

struct ShowGrantDesc : DescOf<DDLKind::ShowGrant> {
  std::optional<Principal> Grantee;
  std::optional<GrantObject> Object; ///< Nothing: every object.
  std::vector<std::string> Columns;
};

} // namespace hivec
