// The part of the Hive Metastore protocol that hivec speaks. Method names and field ids are the
// protocol's; fields and arguments that hivec has no use for are left out, and skipped on the wire.
//
// The names of fields are hivec's, and Server/Catalog/Call.h gives some a meaning: `req`, `catalog`,
// `database`, `value`, and those of the exceptions. A call that only lacks the last arguments of
// another, as drop_table does, is declared by that other. A partition's name is `name`.

namespace cpp hivec.hms

// The statistics of a column. A negative count is one that is not known.
struct BooleanFigures { 1: i64 trues = -1, 2: i64 falses = -1, 3: i64 nulls = -1 }
struct IntegerFigures { 1: optional i64 low, 2: optional i64 high, 3: i64 nulls = -1, 4: i64 distinct = -1 }
struct DoubleFigures { 1: optional double low, 2: optional double high, 3: i64 nulls = -1, 4: i64 distinct = -1 }
struct TextFigures { 1: i64 longest = -1, 2: double average = -1, 3: i64 nulls = -1, 4: i64 distinct = -1 }
struct BinaryFigures { 1: i64 longest = -1, 2: double average = -1, 3: i64 nulls = -1 }
// Its digits are in two's complement, the most significant byte first.
struct Decimal { 1: binary unscaled, 3: i16 scale }
struct DecimalFigures { 1: optional Decimal low, 2: optional Decimal high, 3: i64 nulls = -1, 4: i64 distinct = -1 }
// A date's days or a timestamp's seconds.
struct Time { 1: i64 since1970 }
struct TimeFigures { 1: optional Time low, 2: optional Time high, 3: i64 nulls = -1, 4: i64 distinct = -1 }
union Figures {
  1: BooleanFigures booleans
  2: IntegerFigures integers
  3: DoubleFigures doubles
  4: TextFigures texts
  5: BinaryFigures binaries
  6: DecimalFigures decimals
  7: TimeFigures dates
  8: TimeFigures timestamps
}
struct ColumnFigures { 1: string column, 2: string type, 3: Figures figures }
struct Subject {
  1: bool isTable
  2: string database
  3: string table
  4: optional string name
  5: i64 lastAnalyzed
  6: string catalog = "hive"
}
struct Statistics { 1: Subject subject, 2: list<ColumnFigures> columns, 4: string engine = "hive" }

struct Column { 1: string name, 2: string type, 3: optional string comment }
struct SerDe { 2: optional string library, 3: map<string, string> parameters }
struct Order { 1: string column, 2: i32 ascending }
struct Skew {
  1: list<string> columns
  2: list<list<string>> values
  3: map<list<string>, string> locations
}
struct Storage {
  1: list<Column> columns
  2: optional string location
  3: optional string inputFormat
  4: optional string outputFormat
  5: bool compressed
  6: i32 buckets
  7: SerDe serde
  8: list<string> bucketColumns
  9: list<Order> sortColumns
  10: map<string, string> parameters
  11: Skew skew
  12: bool storedAsSubDirectories
}
struct Database {
  1: string name
  2: optional string comment
  3: string location
  4: map<string, string> parameters
  6: string owner
  7: i32 ownerKind = 1
  8: string catalog = "hive"
  10: optional string managedLocation
  11: optional i32 kind
}
struct Table {
  1: string name
  2: string database
  3: string owner
  4: i32 createTime
  5: i32 lastAccessTime
  6: i32 retention
  7: Storage storage
  8: list<Column> partitionKeys
  9: map<string, string> parameters
  10: optional string viewOriginalText
  11: optional string viewExpandedText
  12: string kind
  15: bool rewriteEnabled
  17: string catalog = "hive"
  18: optional i32 ownerKind
  21: optional Statistics statistics
}
struct Partition {
  1: list<string> values
  2: string database
  3: string table
  4: i32 createTime
  5: i32 lastAccessTime
  6: optional Storage storage
  7: map<string, string> parameters
  9: string catalog = "hive"
  12: optional Statistics statistics
}
struct Resource { 1: i32 kind, 2: string uri }
struct Function {
  1: string name
  2: string database
  3: string className
  4: string owner
  5: i32 ownerKind = 1
  6: i32 createTime
  7: i32 language = 1
  8: list<Resource> resources
  9: string catalog = "hive"
}
struct Index {
  1: string name
  2: string handler
  3: string database
  4: string table
  5: i32 createTime
  7: string indexTable
  8: Storage storage
  9: map<string, string> parameters
  10: bool deferredRebuild
}
// A constraint has one of these for each of its columns.
struct PrimaryKey {
  1: string database
  2: string table
  3: string column
  4: i32 position
  5: string name
  6: bool enable
  7: bool validate
  8: bool rely
  9: string catalog = "hive"
}
struct ForeignKey {
  1: string parentDatabase
  2: string parentTable
  3: string parentColumn
  4: string database
  5: string table
  6: string column
  7: i32 position
  10: string name
  11: optional string parentKey
  12: bool enable
  13: bool validate
  14: bool rely
  15: string catalog = "hive"
}
struct UniqueKey {
  1: string catalog = "hive"
  2: string database
  3: string table
  4: string column
  5: i32 position
  6: string name
  7: bool enable
  8: bool validate
  9: bool rely
}
struct NotNull {
  1: string catalog = "hive"
  2: string database
  3: string table
  4: string column
  5: string name
  6: bool enable
  7: bool validate
  8: bool rely
}
// A DEFAULT or a CHECK. A CHECK of the whole table has no column.
struct ExpressionRule {
  1: string catalog = "hive"
  2: string database
  3: string table
  4: optional string column
  5: string expression
  6: string name
  7: bool enable
  8: bool validate
  9: bool rely
}

struct Constraints {
  1: list<PrimaryKey> primaryKeys
  2: list<ForeignKey> foreignKeys
  3: list<UniqueKey> uniqueKeys
  4: list<NotNull> notNulls
  5: list<ExpressionRule> defaults
  6: list<ExpressionRule> checks
}

// Requests and results.

struct Environment { 1: map<string, string> properties }
struct Done {}
struct NamesResult { 1: list<string> value }

struct CatalogRequest { 1: string name }
struct CatalogSummary { 1: string name, 3: string location }
struct CatalogResult { 1: CatalogSummary value }

struct GetDatabaseRequest { 1: string database, 2: optional string catalog }
struct AlterDatabaseRequest { 1: string database, 2: Database definition }
struct DropDatabaseRequest { 1: string database, 2: optional string catalog, 3: bool ifExists, 4: bool deleteData, 5: bool cascade }

struct TableRequest { 1: string database, 2: string table, 3: optional string catalog }
// Hive 3 refuses an insert-only table to a client that does not name capability 2.
struct Capabilities { 1: list<i32> values = [2] }
struct GetTableRequest {
  1: string database
  2: string table
  3: Capabilities capabilities
  4: optional string catalog
  7: optional bool withStatistics
}
struct TableResult { 1: Table value }
struct TablesRequest { 1: string database, 2: optional list<string> names, 4: optional string catalog, 8: optional string pattern }
struct TablesResult { 1: list<Table> value }
struct TableSummary {
  1: string database
  2: string name
  3: string kind
  4: optional string comment
  5: string catalog = "hive"
  6: string owner
  7: i32 ownerKind = 1
}
struct ColumnsRequest { 1: optional string catalog, 2: string database, 3: string table }
struct ColumnsResult { 1: list<Column> value }
struct CreateTableRequest {
  1: Table definition
  3: list<PrimaryKey> primaryKeys
  4: list<ForeignKey> foreignKeys
  5: list<UniqueKey> uniqueKeys
  6: list<NotNull> notNulls
  7: list<ExpressionRule> defaults
  8: list<ExpressionRule> checks
}
struct AlterTableRequest {
  1: optional string catalog
  2: string database
  3: string table
  4: Table definition
  5: Environment environment
  10: optional string expectedKey
  11: optional string expectedValue
}
struct DropTableRequest { 1: optional string catalog, 2: string database, 3: string table, 4: bool deleteData, 5: Environment environment }
struct TruncateRequest { 1: string database, 2: string table, 3: optional list<string> names, 6: Environment environment }

struct PartitionRequest { 1: optional string catalog, 2: string database, 3: string table, 4: list<string> values }
struct PartitionResult { 1: Partition value }
struct AllPartitionsRequest { 1: optional string catalog, 2: string database, 3: string table, 4: i16 most = -1 }
struct SomePartitionsRequest {
  1: optional string catalog
  2: string database
  3: string table
  4: list<string> values
  5: i16 most = -1
  13: optional list<string> names
}
struct FilterRequest { 1: optional string catalog, 2: string database, 3: string table, 4: string filter, 5: i16 most = -1 }
struct NamedPartitionsRequest { 1: string database, 2: string table, 3: list<string> names, 4: bool withStatistics }
struct PartitionsResult { 1: list<Partition> value }
struct ValuesRequest {
  1: string database
  2: string table
  3: list<Column> keys
  4: optional bool distinct = true
  5: string filter
  6: optional list<Column> order
  7: optional bool ascending = true
  8: optional i64 most = -1
  9: optional string catalog
}
struct ValuesRow { 1: list<string> values }
struct ValuesResult { 1: list<ValuesRow> value }
// A client of Hive 4 may give the columns once, for all the partitions.
struct AddPartitionsRequest {
  1: string database
  2: string table
  3: list<Partition> partitions
  4: bool ifNotExists
  6: optional string catalog
  9: list<Column> columns
}
struct AddPartitionsResult { 1: list<Partition> partitions, 3: list<Column> columns }
struct AlterPartitionsRequest {
  1: optional string catalog
  2: string database
  3: string table
  4: list<Partition> partitions
  9: list<Column> columns
}
struct AppendRequest { 1: optional string catalog, 2: string database, 3: string table, 4: string name, 5: list<string> values }
struct RenameRequest { 1: optional string catalog, 2: string database, 3: string table, 4: list<string> values, 5: Partition definition }
struct DropPartitionRequest {
  1: optional string catalog
  2: string database
  3: string table
  4: string name
  5: list<string> values
  6: bool deleteData
  7: Environment environment
}
// An expression is an object of Hive's compiler, as Kryo writes it.
struct Expression { 1: binary kryo }
union PartitionChoice { 1: list<string> names, 2: list<Expression> expressions }
struct DropPartitionsRequest {
  1: string database
  2: string table
  3: PartitionChoice choice
  4: bool deleteData
  5: bool ifExists = true
  7: Environment environment
  9: optional string catalog
}

struct ForeignKeysRequest {
  1: optional string parentDatabase
  2: optional string parentTable
  3: string database
  4: string table
  5: optional string catalog
}
struct ConstraintsRequest { 1: string catalog = "hive", 2: string database, 3: string table }
struct DropConstraintRequest { 1: string database, 2: string table, 3: string name, 4: optional string catalog }
// These are both what the calls that read give, and what those that add take.
struct PrimaryKeys { 1: list<PrimaryKey> value }
struct ForeignKeys { 1: list<ForeignKey> value }
struct UniqueKeys { 1: list<UniqueKey> value }
struct NotNulls { 1: list<NotNull> value }
struct ExpressionRules { 1: list<ExpressionRule> value }
struct ConstraintsResult { 1: Constraints value }

// Only the clients of Hive 4 name an engine.
struct TableStatisticsRequest { 1: string database, 2: string table, 3: list<string> columns, 4: optional string catalog, 6: optional string engine }
struct TableStatisticsResult { 1: list<ColumnFigures> value, 2: bool isCompliant = true }
struct PartitionStatisticsRequest {
  1: string database
  2: string table
  3: list<string> columns
  4: list<string> names
  5: optional string catalog
  7: optional string engine
}
struct PartitionStatisticsResult { 1: map<string, list<ColumnFigures>> value, 2: bool isCompliant = true }
struct Aggregate { 1: list<ColumnFigures> columns, 2: i64 partitionsFound, 3: bool isCompliant = true }
struct SetStatisticsRequest { 1: list<Statistics> all, 2: bool merges }
struct SetStatisticsResult { 1: bool value }

struct FunctionsResult { 1: list<Function> value }

enum LockKind { SharedRead = 1, SharedWrite = 2, Exclusive = 3, ExclusiveWrite = 4 }
enum LockState { Acquired = 1, Waiting = 2 }
struct LockPart { 1: LockKind kind, 3: string database, 4: string table, 5: string name }
struct LockRequest { 1: list<LockPart> parts, 2: i64 transaction, 3: string user, 4: string host, 5: string agent }
struct LockResult { 1: i64 id, 2: LockState state }
struct Ids { 1: i64 lock, 2: i64 transaction }
struct ShowLocksRequest { 1: string database, 2: string table, 3: string name, 5: i64 transaction }
struct ShownLock {
  1: i64 id
  2: string database
  3: optional string table
  4: optional string name
  5: LockState state
  6: LockKind kind
  7: i64 transaction
  8: i64 lastHeartbeat
  10: string user
  11: string host
  13: string agent
}
struct ShowLocksResult { 1: list<ShownLock> value }

struct OpenRequest { 1: i32 count }
struct OpenResult { 1: list<i64> value }
struct EndRequest { 1: i64 transaction }
struct HeartbeatRange { 1: i64 first, 2: i64 last }
struct HeartbeatResult { 1: set<i64> aborted, 2: set<i64> unknown }
struct OpenTransactions { 1: i64 highest, 2: list<i64> ids, 4: binary abortedBits }
struct Transaction { 1: i64 id, 2: i32 state }
struct Transactions { 1: i64 highest, 2: list<Transaction> transactions }
struct AllocateRequest { 3: list<i64> transactions }
struct WriteIdsRequest { 1: list<string> tables, 2: string transactions }
struct TableWriteIds { 1: string table, 2: i64 highest, 3: list<i64> invalid, 5: binary abortedBits }
struct WriteIdsResult { 1: list<TableWriteIds> value }

// A client knows an exception by its field id in the method's reply, so each of these stands for
// several of the protocol's.
exception Failure { 1: string message } // MetaException
exception Missing { 1: string message } // NoSuchObject, UnknownTable, NoSuchLock, NoSuchTxn
exception MissingDatabase { 1: string message } // UnknownDB
exception MissingTransaction { 1: string message }
exception Exists { 1: string message } // AlreadyExists
exception Invalid { 1: string message } // InvalidObject, InvalidOperation, InvalidInput, ConfigValSecurity

service Catalog {
  list<string> set_ugi(2: list<string> groups)
  void flushCache()
  i32 getStatus()
  string getMetaConf(1: string key) throws (1: Failure failure)
  string get_config_value(1: string key, 2: string otherwise) throws (1: Invalid invalid)
  NamesResult get_catalogs() throws (1: Failure failure)
  CatalogResult get_catalog(1: CatalogRequest req) throws (1: Missing missing, 2: Failure failure)

  list<string> get_all_databases() throws (1: Failure failure)
  list<string> get_databases(1: string database) throws (1: Failure failure)
  Database get_database(1: string database) throws (1: Missing missing, 2: Failure failure)
  Database get_database_req(1: GetDatabaseRequest req) throws (1: Missing missing, 2: Failure failure)
  // The request of create_database_req has the fields of a database.
  void create_database(1: Database definition) throws (1: Exists exists, 2: Invalid invalid, 3: Failure failure)
  void alter_database(1: string database, 2: Database definition) throws (1: Failure failure, 2: Missing missing)
  void alter_database_req(1: AlterDatabaseRequest req) throws (1: Failure failure, 2: Missing missing)
  void drop_database(1: string database, 2: bool deleteData, 3: bool cascade)
    throws (1: Missing missing, 2: Invalid invalid, 3: Failure failure)
  void drop_database_req(1: DropDatabaseRequest req) throws (1: Missing missing, 2: Invalid invalid, 3: Failure failure)

  list<string> get_all_tables(1: string database) throws (1: Failure failure)
  list<string> get_tables_by_type(1: string database, 2: string pattern, 3: string kind) throws (1: Failure failure)
  list<TableSummary> get_table_meta(1: string database, 2: string pattern, 3: list<string> kinds) throws (1: Failure failure)
  list<string> get_table_names_by_filter(1: string database, 2: string filter, 3: i16 most = -1)
    throws (1: Failure failure, 2: Invalid invalid, 3: MissingDatabase missingDatabase)
  Table get_table(1: string database, 2: string table) throws (1: Failure failure, 2: Missing missing)
  TableResult get_table_req(1: GetTableRequest req) throws (1: Failure failure, 2: Missing missing)
  list<Table> get_table_objects_by_name(1: string database, 2: list<string> names)
  TablesResult get_table_objects_by_name_req(1: TablesRequest req)
    throws (1: Failure failure, 2: Invalid invalid, 3: MissingDatabase missingDatabase)
  list<Column> get_fields(1: string database, 2: string table)
    throws (1: Failure failure, 2: Missing missing, 3: MissingDatabase missingDatabase)
  ColumnsResult get_fields_req(1: ColumnsRequest req)
    throws (1: Failure failure, 2: Missing missing, 3: MissingDatabase missingDatabase)
  list<Column> get_schema(1: string database, 2: string table)
    throws (1: Failure failure, 2: Missing missing, 3: MissingDatabase missingDatabase)
  ColumnsResult get_schema_req(1: ColumnsRequest req)
    throws (1: Failure failure, 2: Missing missing, 3: MissingDatabase missingDatabase)
  list<Index> get_indexes(1: string database, 2: string table, 3: i16 most = -1) throws (1: Missing missing, 2: Failure failure)
  void create_table_with_constraints(1: Table definition, 2: list<PrimaryKey> primaryKeys, 3: list<ForeignKey> foreignKeys,
    4: list<UniqueKey> uniqueKeys, 5: list<NotNull> notNulls, 6: list<ExpressionRule> defaults, 7: list<ExpressionRule> checks)
    throws (1: Exists exists, 2: Invalid invalid, 3: Failure failure, 4: Missing missing)
  void create_table_req(1: CreateTableRequest req)
    throws (1: Exists exists, 2: Invalid invalid, 3: Failure failure, 4: Missing missing)
  Table translate_table_dryrun(1: CreateTableRequest req)
    throws (1: Exists exists, 2: Invalid invalid, 3: Failure failure, 4: Missing missing)
  void alter_table_with_environment_context(1: string database, 2: string table, 3: Table definition, 4: Environment environment)
    throws (1: Invalid invalid, 2: Failure failure)
  void alter_table_with_cascade(1: string database, 2: string table, 3: Table definition, 4: bool cascade)
    throws (1: Invalid invalid, 2: Failure failure)
  Done alter_table_req(1: AlterTableRequest req) throws (1: Invalid invalid, 2: Failure failure)
  void drop_table_with_environment_context(1: string database, 2: string table, 3: bool deleteData, 4: Environment environment)
    throws (1: Missing missing, 2: Failure failure)
  void drop_table_req(1: DropTableRequest req) throws (1: Missing missing, 2: Failure failure)
  void truncate_table(1: string database, 2: string table, 3: list<string> names) throws (1: Failure failure)
  Done truncate_table_req(1: TruncateRequest req) throws (1: Failure failure)

  // Field 1 is a failure in Hive 2, and a missing table in Hive 3. So the server raises neither.
  list<string> get_partition_names(1: string database, 2: string table, 3: i16 most = -1) throws (1: Failure either)
  list<string> fetch_partition_names_req(1: AllPartitionsRequest req) throws (1: Missing missing, 2: Failure failure)
  list<Partition> get_partitions(1: string database, 2: string table, 3: i16 most = -1)
    throws (1: Missing missing, 2: Failure failure)
  PartitionsResult get_partitions_req(1: AllPartitionsRequest req) throws (1: Missing missing, 2: Failure failure)
  list<Partition> get_partitions_ps_with_auth(1: string database, 2: string table, 3: list<string> values, 4: i16 most = -1)
    throws (1: Missing missing, 2: Failure failure)
  list<string> get_partition_names_ps(1: string database, 2: string table, 3: list<string> values, 4: i16 most = -1)
    throws (1: Failure failure, 2: Missing missing)
  NamesResult get_partition_names_ps_req(1: SomePartitionsRequest req) throws (1: Failure failure, 2: Missing missing)
  list<Partition> get_partitions_ps(1: string database, 2: string table, 3: list<string> values, 4: i16 most = -1)
    throws (1: Failure failure, 2: Missing missing)
  PartitionsResult get_partitions_ps_with_auth_req(1: SomePartitionsRequest req) throws (1: Failure failure, 2: Missing missing)
  list<Partition> get_partitions_by_filter(1: string database, 2: string table, 3: string filter, 4: i16 most = -1)
    throws (1: Failure failure, 2: Missing missing)
  list<Partition> get_partitions_by_filter_req(1: FilterRequest req) throws (1: Failure failure, 2: Missing missing)
  i32 get_num_partitions_by_filter(1: string database, 2: string table, 3: string filter)
    throws (1: Failure failure, 2: Missing missing)
  list<Partition> get_partitions_by_names(1: string database, 2: string table, 3: list<string> names)
    throws (1: Failure failure, 2: Missing missing)
  PartitionsResult get_partitions_by_names_req(1: NamedPartitionsRequest req) throws (1: Failure failure, 2: Missing missing)
  ValuesResult get_partition_values(1: ValuesRequest req) throws (1: Failure failure, 2: Missing missing)
  Partition get_partition(1: string database, 2: string table, 3: list<string> values)
    throws (1: Failure failure, 2: Missing missing)
  Partition get_partition_by_name(1: string database, 2: string table, 3: string name)
    throws (1: Failure failure, 2: Missing missing)
  PartitionResult get_partition_req(1: PartitionRequest req) throws (1: Failure failure, 2: Missing missing)
  list<string> partition_name_to_vals(1: string name) throws (1: Failure failure)
  map<string, string> partition_name_to_spec(1: string name) throws (1: Failure failure)
  bool partition_name_has_valid_characters(1: list<string> values, 2: bool fails) throws (1: Failure failure)

  Partition add_partition(1: Partition definition) throws (1: Invalid invalid, 2: Exists exists, 3: Failure failure)
  i32 add_partitions(1: list<Partition> partitions) throws (1: Invalid invalid, 2: Exists exists, 3: Failure failure)
  AddPartitionsResult add_partitions_req(1: AddPartitionsRequest req)
    throws (1: Invalid invalid, 2: Exists exists, 3: Failure failure)
  Partition append_partition(1: string database, 2: string table, 3: list<string> values)
    throws (1: Invalid invalid, 2: Exists exists, 3: Failure failure)
  Partition append_partition_by_name(1: string database, 2: string table, 3: string name)
    throws (1: Invalid invalid, 2: Exists exists, 3: Failure failure)
  Partition append_partition_req(1: AppendRequest req) throws (1: Invalid invalid, 2: Exists exists, 3: Failure failure)
  void alter_partition(1: string database, 2: string table, 3: Partition definition)
    throws (1: Invalid invalid, 2: Failure failure)
  void alter_partitions(1: string database, 2: string table, 3: list<Partition> partitions)
    throws (1: Invalid invalid, 2: Failure failure)
  Done alter_partitions_req(1: AlterPartitionsRequest req) throws (1: Invalid invalid, 2: Failure failure)
  void rename_partition(1: string database, 2: string table, 3: list<string> values, 4: Partition definition)
    throws (1: Invalid invalid, 2: Failure failure)
  Done rename_partition_req(1: RenameRequest req) throws (1: Invalid invalid, 2: Failure failure)
  Partition exchange_partition(1: map<string, string> spec, 2: string database, 3: string table,
    4: string targetDatabase, 5: string targetTable)
    throws (1: Failure failure, 2: Missing missing, 3: Invalid invalid)
  list<Partition> exchange_partitions(1: map<string, string> spec, 2: string database, 3: string table,
    4: string targetDatabase, 5: string targetTable)
    throws (1: Failure failure, 2: Missing missing, 3: Invalid invalid)
  bool drop_partition_with_environment_context(1: string database, 2: string table, 3: list<string> values, 4: bool deleteData,
    5: Environment environment)
    throws (1: Missing missing, 2: Failure failure)
  bool drop_partition_by_name_with_environment_context(1: string database, 2: string table, 3: string name, 4: bool deleteData,
    5: Environment environment)
    throws (1: Missing missing, 2: Failure failure)
  bool drop_partition_req(1: DropPartitionRequest req) throws (1: Missing missing, 2: Failure failure)
  PartitionsResult drop_partitions_req(1: DropPartitionsRequest req) throws (1: Missing missing, 2: Failure failure)

  PrimaryKeys get_primary_keys(1: TableRequest req) throws (1: Failure failure, 2: Missing missing)
  ForeignKeys get_foreign_keys(1: ForeignKeysRequest req) throws (1: Failure failure, 2: Missing missing)
  UniqueKeys get_unique_constraints(1: ConstraintsRequest req) throws (1: Failure failure, 2: Missing missing)
  NotNulls get_not_null_constraints(1: ConstraintsRequest req) throws (1: Failure failure, 2: Missing missing)
  ExpressionRules get_default_constraints(1: ConstraintsRequest req) throws (1: Failure failure, 2: Missing missing)
  ExpressionRules get_check_constraints(1: ConstraintsRequest req) throws (1: Failure failure, 2: Missing missing)
  ConstraintsResult get_all_table_constraints(1: TableRequest req) throws (1: Failure failure, 2: Missing missing)
  void add_primary_key(1: PrimaryKeys req) throws (1: Missing missing, 2: Failure failure)
  void add_foreign_key(1: ForeignKeys req) throws (1: Missing missing, 2: Failure failure)
  void add_unique_constraint(1: UniqueKeys req) throws (1: Missing missing, 2: Failure failure)
  void add_not_null_constraint(1: NotNulls req) throws (1: Missing missing, 2: Failure failure)
  void add_default_constraint(1: ExpressionRules req) throws (1: Missing missing, 2: Failure failure)
  void add_check_constraint(1: ExpressionRules req) throws (1: Missing missing, 2: Failure failure)
  void drop_constraint(1: DropConstraintRequest req) throws (1: Missing missing, 2: Failure failure)

  Statistics get_table_column_statistics(1: string database, 2: string table, 3: string column)
    throws (1: Missing missing, 2: Failure failure)
  Statistics get_partition_column_statistics(1: string database, 2: string table, 3: string name, 4: string column)
    throws (1: Missing missing, 2: Failure failure)
  TableStatisticsResult get_table_statistics_req(1: TableStatisticsRequest req) throws (1: Missing missing, 2: Failure failure)
  PartitionStatisticsResult get_partitions_statistics_req(1: PartitionStatisticsRequest req)
    throws (1: Missing missing, 2: Failure failure)
  Aggregate get_aggr_stats_for(1: PartitionStatisticsRequest req) throws (1: Missing missing, 2: Failure failure)
  bool update_table_column_statistics(1: Statistics statistics)
    throws (1: Missing missing, 3: Failure failure, 4: Invalid invalid)
  bool set_aggr_stats_for(1: SetStatisticsRequest req) throws (1: Missing missing, 3: Failure failure, 4: Invalid invalid)
  SetStatisticsResult update_table_column_statistics_req(1: SetStatisticsRequest req)
    throws (1: Missing missing, 3: Failure failure, 4: Invalid invalid)
  bool delete_table_column_statistics(1: string database, 2: string table, 3: string column)
    throws (1: Missing missing, 2: Failure failure, 4: Invalid invalid)
  bool delete_partition_column_statistics(1: string database, 2: string table, 3: string name, 4: string column)
    throws (1: Missing missing, 2: Failure failure, 4: Invalid invalid)

  FunctionsResult get_all_functions() throws (1: Failure failure)
  list<string> get_functions(1: string database, 2: string pattern) throws (1: Failure failure)
  Function get_function(1: string database, 2: string name) throws (1: Failure failure, 2: Missing missing)
  void create_function(1: Function definition)
    throws (1: Exists exists, 2: Invalid invalid, 3: Failure failure, 4: Missing missing)
  void alter_function(1: string database, 2: string name, 3: Function definition) throws (1: Invalid invalid, 2: Failure failure)
  void drop_function(1: string database, 2: string name) throws (1: Missing missing, 2: Failure failure)

  LockResult lock(1: LockRequest req) throws (1: Missing missing)
  LockResult check_lock(1: Ids req) throws (3: Missing missing)
  void unlock(1: Ids req) throws (1: Missing missing)
  void heartbeat(1: Ids req) throws (1: Missing missing, 2: MissingTransaction missingTransaction)
  void commit_txn(1: EndRequest req) throws (1: Missing missing)
  ShowLocksResult show_locks(1: ShowLocksRequest req)
  OpenResult open_txns(1: OpenRequest req)
  HeartbeatResult heartbeat_txn_range(1: HeartbeatRange req)
  OpenTransactions get_open_txns()
  // hivec makes this call, and hivec-server does not answer it.
  Transactions get_open_txns_info()
  void allocate_table_write_ids(1: AllocateRequest req) throws (1: Missing missing, 3: Failure failure)
  WriteIdsResult get_valid_write_ids(1: WriteIdsRequest req) throws (1: Missing missing, 2: Failure failure)
}
