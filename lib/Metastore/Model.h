// The objects that the metastore keeps, as plain values after Hive's model.
//
// Names of databases, tables and columns are in lower case. Times are seconds from 1970. A location
// is a full URI, as DESCRIBE shows it: file:/abs/path or hdfs://host/path.
#pragma once

#include "Basic/Type.h"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace hivec {

namespace iceberg {
struct TableView;
} // namespace iceberg
struct FormatSpec;

using Parameters = std::map<std::string, std::string>;

constexpr llvm::StringLiteral DefaultDatabaseName = "default";
/// The read-only database that shows the catalog as the tables of Hive's metastore.
constexpr llvm::StringLiteral SysDatabaseName = "sys";
/// The read-only database that shows it as SQL's standard does, unless a stored one has the name.
constexpr llvm::StringLiteral InformationSchemaName = "information_schema";

constexpr llvm::StringLiteral IcebergHandler =
    "org.apache.iceberg.mr.hive.HiveIcebergStorageHandler";
// The parameters of an Iceberg table that are locations. The last has one on each line: the
// directories outside its own in which it has files.
constexpr llvm::StringLiteral MetadataLocationKey = "metadata_location";
constexpr llvm::StringLiteral PreviousMetadataKey = "previous_metadata_location";
constexpr llvm::StringLiteral OtherLocationsKey = "hivec.other.locations";

struct Column {
  std::string Name;
  const Type *Ty = nullptr;
  std::optional<std::string> Comment;

  bool operator==(const Column &) const = default;
};

struct SerDeInfo {
  std::string Library; ///< The Java class.
  Parameters Params;

  bool operator==(const SerDeInfo &) const = default;
};

struct SortColumn {
  std::string Name;
  bool Ascending = true;

  bool operator==(const SortColumn &) const = default;
};

struct SkewInfo {
  std::vector<std::string> Columns;
  std::vector<std::vector<std::string>> Values; ///< Each has one value for each column.
  std::map<std::vector<std::string>, std::string> Locations;

  bool operator==(const SkewInfo &) const = default;
};

struct StorageDescriptor {
  std::vector<Column> Columns; ///< Without the partition keys.
  std::string Location;        ///< Empty for a view.
  std::string InputFormat, OutputFormat;
  SerDeInfo SerDe;
  bool Compressed = false;
  int NumBuckets = -1;
  std::vector<std::string> BucketColumns;
  std::vector<SortColumn> SortColumns;
  SkewInfo Skew;
  bool StoredAsSubDirectories = false;

  bool operator==(const StorageDescriptor &) const = default;
};

enum class PrincipalKind : uint8_t { User, Group, Role };

struct Principal {
  std::string Name;
  PrincipalKind Kind = PrincipalKind::User;

  bool operator==(const Principal &) const = default;
};

/// One privilege on the object that holds this record.
struct Grant {
  Principal Grantee;
  std::string Privilege; ///< In upper case: SELECT, ALL.
  std::string Column;    ///< Empty: the whole object.
  Principal Grantor;
  bool GrantOption = false;
  int64_t Time = 0;

  bool operator==(const Grant &) const = default;
};

/// What ANALYZE ... FOR COLUMNS found. Which fields are set depends on the column's type.
struct ColumnStatistics {
  std::optional<std::string> Min, Max; ///< As DESCRIBE shows them.
  std::optional<int64_t> NumNulls, NumDistinct, MaxLength, NumTrues, NumFalses;
  std::optional<double> AverageLength;
  int64_t LastAnalyzed = 0;

  bool operator==(const ColumnStatistics &) const = default;
};

enum class ConstraintKind : uint8_t { PrimaryKey, ForeignKey, Unique, NotNull, Default, Check };

struct Constraint {
  ConstraintKind Kind = ConstraintKind::PrimaryKey;
  std::string Name;
  std::vector<std::string> Columns;
  std::string ParentDatabase, ParentTable; ///< What a foreign key refers to.
  std::vector<std::string> ParentColumns;
  std::string Expression; ///< The HiveQL of a default or a check.
  bool Enable = false, Validate = false, Rely = false;

  bool operator==(const Constraint &) const = default;
};

/// Kept by the table that is indexed.
struct TableIndex {
  std::string Name;
  std::string Handler;    ///< The Java class.
  std::string IndexTable; ///< In the same database.
  std::vector<std::string> Columns;
  bool DeferredRebuild = false;
  int64_t CreateTime = 0;
  Parameters Params; ///< With the comment, as "comment".

  bool operator==(const TableIndex &) const = default;
};

/// Marks a table that was made or changed over a live catalog.
struct TableOrigin {
  /// The live table whose partitions show through this one. Empty for a table that was made anew.
  std::string Database, Name;
  /// Where a rename has taken that table's directory, and so the partitions in it. May be empty.
  std::string MovedTo;

  bool operator==(const TableOrigin &) const = default;
};

enum class TableKind : uint8_t { Managed, External, View, MaterializedView, Index };

struct Table {
  int64_t Id = 0, StorageId = 0; ///< Given at commit.
  std::string Database, Name;
  TableKind Kind = TableKind::Managed;
  bool Temporary = false;
  std::string Owner;
  PrincipalKind OwnerKind = PrincipalKind::User;
  int64_t CreateTime = 0, LastAccessTime = 0, Retention = 0;
  StorageDescriptor Storage;
  std::vector<Column> PartitionKeys;
  Parameters Params; ///< TBLPROPERTIES, with the comment, as "comment", and basic statistics.
  std::string ViewOriginalText, ViewExpandedText;
  bool RewriteEnabled = false;
  std::vector<Constraint> Constraints;
  std::vector<TableIndex> Indexes;
  std::map<std::string, ColumnStatistics> ColumnStats;
  std::vector<Grant> Grants;
  std::optional<TableOrigin> Shadow;
  /// What a statement means by an Iceberg table, once Sema has resolved it. It is never stored.
  std::shared_ptr<const iceberg::TableView> View;

  bool operator==(const Table &) const = default;

  /// database.name
  std::string qualifiedName() const { return Database + "." + Name; }
  bool isView() const { return Kind == TableKind::View; }
  bool isMaterializedView() const { return Kind == TableKind::MaterializedView; }
  bool isExternal() const { return Kind == TableKind::External; }
  bool isPartitioned() const { return !PartitionKeys.empty(); }
  /// Whether it was made with STORED BY, or as another engine makes an Iceberg table.
  bool isNonNative() const { return Params.contains("storage_handler") || isIceberg(); }
  bool isIceberg() const;
  /// Storage.Location, and then any others in which it has files that belong to no partition.
  SmallVector<StringRef, 1> locations() const;
  bool isTransactional() const { return isTrue("transactional"); }
  /// Whether it is transactional, but its rows cannot be updated or deleted.
  bool isInsertOnly() const;
  bool isFullAcid() const { return isTransactional() && !isInsertOnly(); }
  /// Whether Hive 4's metastore made it external, though it was declared as managed.
  bool isTranslated() const { return isExternal() && isTrue("TRANSLATED_TO_EXTERNAL"); }
  /// The value of a parameter; empty when it is not set.
  StringRef param(StringRef Key) const;
  bool isTrue(StringRef Key) const { return param(Key).equals_insensitive("true"); }
  bool hasMurmurBuckets() const { return param("bucketing_version") == "2"; }
  /// The columns, then the partition keys.
  std::vector<Column> allColumns() const;
};

struct Partition {
  int64_t Id = 0, StorageId = 0;   ///< Given at commit.
  std::vector<std::string> Values; ///< One for each partition key, not escaped.
  int64_t CreateTime = 0, LastAccessTime = 0;
  StorageDescriptor Storage; ///< Complete, though its file has only what differs from the table.
  Parameters Params;
  std::map<std::string, ColumnStatistics> ColumnStats;
  std::vector<Grant> Grants;

  bool operator==(const Partition &) const = default;
};

enum class ResourceKind : uint8_t { Jar, File, Archive };

struct FunctionResource {
  ResourceKind Kind = ResourceKind::Jar;
  std::string Uri;

  bool operator==(const FunctionResource &) const = default;
};

struct PermanentFunction {
  std::string Name, ClassName;
  Principal Owner;
  int64_t CreateTime = 0;
  std::vector<FunctionResource> Resources;

  std::vector<std::string> locationsOf(ResourceKind Kind) const;

  bool operator==(const PermanentFunction &) const = default;
};

struct Database {
  int64_t Id = 0; ///< Given at commit.
  std::string Name;
  std::optional<std::string> Comment;
  std::string Location;
  Principal Owner;
  Parameters Params;
  std::vector<PermanentFunction> Functions;
  std::vector<Grant> Grants;
  std::string ManagedLocation; ///< Where its managed tables go. Empty: the usual place.
  bool IsShadow = false;       ///< Whether it was made or changed over a live catalog.

  bool operator==(const Database &) const = default;
};

struct RoleMember {
  Principal Member, Grantor;
  bool AdminOption = false;
  int64_t Time = 0;

  bool operator==(const RoleMember &) const = default;
};

struct Role {
  std::string Name, Owner;
  int64_t CreateTime = 0;
  std::vector<RoleMember> Members;

  bool operator==(const Role &) const = default;
};

/// The part of authorization that belongs to no database.
struct AccessPolicy {
  std::vector<Role> Roles; ///< Starts with admin and public.
  std::vector<Grant> GlobalGrants;

  bool operator==(const AccessPolicy &) const = default;
};

enum class CompactionKind : uint8_t { Major, Minor, Rebalance };

struct Compaction {
  int64_t Id = 0;
  std::string Database, Table, Partition; ///< Partition is a name, or empty.
  CompactionKind Kind = CompactionKind::Major;
  std::string State; ///< As SHOW COMPACTIONS shows it.
  int64_t StartTime = 0, DurationMillis = 0;

  bool operator==(const Compaction &) const = default;
};

using DatabasePtr = std::shared_ptr<const Database>;
using TablePtr = std::shared_ptr<const Table>;
using PartitionPtr = std::shared_ptr<const Partition>;

/// MANAGED_TABLE, VIRTUAL_VIEW and so on.
StringRef tableKindName(TableKind Kind);
std::optional<TableKind> parseTableKind(StringRef Name);
/// USER, GROUP or ROLE.
StringRef principalKindName(PrincipalKind Kind);
std::optional<PrincipalKind> parsePrincipalKind(StringRef Name);
/// PRIMARY KEY, NOT NULL and so on.
StringRef constraintKindName(ConstraintKind Kind);
std::optional<ConstraintKind> parseConstraintKind(StringRef Name);
/// JAR, FILE or ARCHIVE.
StringRef resourceKindName(ResourceKind Kind);
std::optional<ResourceKind> parseResourceKind(StringRef Name);
/// MAJOR, MINOR or REBALANCE.
StringRef compactionKindName(CompactionKind Kind);
std::optional<CompactionKind> parseCompactionKind(StringRef Name);

/// Sorted by name.
std::vector<Constraint> constraintsOf(const Table &T, ConstraintKind Kind);

/// The position of the column with this name, ignoring case.
std::optional<size_t> findColumn(ArrayRef<Column> Columns, StringRef Name);
std::vector<Field> asFields(ArrayRef<Column> Columns);
std::vector<Column> asColumns(ArrayRef<Field> Fields);

/// The database and the table of "db.table". A bare name is in CurrentDatabase.
std::pair<StringRef, StringRef> splitTableName(StringRef Written, StringRef CurrentDatabase);

/// The partition value that stands for NULL and for the empty string.
constexpr llvm::StringLiteral DefaultPartitionValue = "__HIVE_DEFAULT_PARTITION__";

/// Writes the characters that Hive keeps out of a directory's name as %XX.
std::string escapePathName(StringRef Text);
std::string unescapePathName(StringRef Text);
/// ds=1/hr=2, escaped. There may be fewer values than keys.
std::string partitionName(ArrayRef<Column> Keys, ArrayRef<std::string> Values);
/// The values in a partition's name, not escaped.
std::vector<std::string> partitionValues(StringRef Name);

/// Whether it is sys or information_schema, or a table of theirs. Their rows come from the catalog.
bool showsCatalog(const Database &D);
bool showsCatalog(const Table &T);

/// P's when there is one, and else T's.
inline const StorageDescriptor &storageOf(const Table &T, const Partition *P) {
  return P ? P->Storage : T.Storage;
}
inline StorageDescriptor &storageOf(Table &T, Partition *P) { return P ? P->Storage : T.Storage; }

/// A partition that is not in the catalog yet, stored as its table is, in the usual directory.
Partition newPartition(const Table &T, std::vector<std::string> Values);

/// How to read and write the files of T, or of its partition P.
FormatSpec formatSpec(const Table &T, const Partition *P = nullptr);

/// The time now, as the model keeps times.
int64_t currentSeconds();

} // namespace hivec
