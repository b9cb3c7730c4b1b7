// The part of the HiveServer2 protocol that hivec-server speaks. Method names, field ids and enum
// values are the protocol's; fields that the server has no use for are left out, and skipped on the wire.

namespace cpp hivec.hs2

enum StatusCode { Success = 0, Failure = 3 }
enum OperationState { Running = 1, Finished = 2, Canceled = 3, Failed = 5, TimedOut = 8 }
enum ProgressState { InProgress = 0, Complete = 1 }
enum OperationType {
  Statement = 0, TypeInfo = 1, Catalogs = 2, Schemas = 3, Tables = 4, TableTypes = 5, Columns = 6,
  Functions = 7, Other = 8
}

struct Status {
  1: required StatusCode code
  2: optional list<string> details
  3: optional string sqlState
  4: optional i32 errorCode
  5: optional string message
}

struct Identifier { 1: required binary guid, 2: required binary secret }
struct SessionHandle { 1: required Identifier id }
struct OperationHandle {
  1: required Identifier id
  2: required OperationType type
  3: required bool hasResultSet
}

struct Qualifier { 1: optional i32 value }
struct Qualifiers { 1: required map<string, Qualifier> values }
struct PrimitiveType { 1: required i32 id, 2: optional Qualifiers qualifiers }
struct TypeEntry { 1: optional PrimitiveType primitive }
struct TypeDescription { 1: required list<TypeEntry> entries }
struct ColumnDescription { 1: required string name, 2: required TypeDescription type, 3: required i32 position }
struct Schema { 1: required list<ColumnDescription> columns }

// nulls has a bit for each row, from the low bit of the first byte.
struct BoolColumn { 1: required list<bool> values, 2: required binary nulls }
struct ByteColumn { 1: required list<i8> values, 2: required binary nulls }
struct ShortColumn { 1: required list<i16> values, 2: required binary nulls }
struct IntColumn { 1: required list<i32> values, 2: required binary nulls }
struct LongColumn { 1: required list<i64> values, 2: required binary nulls }
struct DoubleColumn { 1: required list<double> values, 2: required binary nulls }
struct StringColumn { 1: required list<string> values, 2: required binary nulls }
struct ColumnValues {
  1: optional BoolColumn bools
  2: optional ByteColumn bytes
  3: optional ShortColumn shorts
  4: optional IntColumn ints
  5: optional LongColumn longs
  6: optional DoubleColumn doubles
  7: optional StringColumn strings
  8: optional StringColumn binaries
}
struct Row {}
struct RowSet { 1: required i64 firstRow, 2: required list<Row> rows, 3: optional list<ColumnValues> columns }

struct OpenRequest {
  1: required i32 protocol
  2: optional string username
  3: optional string password
  4: optional map<string, string> configuration
}
struct OpenResponse {
  1: required Status status
  2: required i32 protocol
  3: optional SessionHandle session
  4: optional map<string, string> configuration
}

struct SessionRequest { 1: required SessionHandle session }
struct OperationRequest { 1: required OperationHandle operation }
struct StatusResponse { 1: required Status status }
struct OperationResponse { 1: required Status status, 2: optional OperationHandle operation }

struct InfoRequest { 1: required SessionHandle session, 2: required i32 kind }
struct InfoValue { 1: optional string text, 6: optional i64 length }
struct InfoResponse { 1: required Status status, 2: required InfoValue value }
struct ClientInfoRequest { 1: required SessionHandle session, 2: optional map<string, string> properties }

struct StatementRequest {
  1: required SessionHandle session
  2: required string statement
  3: optional map<string, string> overlay
  4: optional bool runAsync = false
  5: optional i64 timeoutSeconds = 0
}

// Also asks for schemas, functions and primary keys.
struct NameRequest { 1: required SessionHandle session, 3: optional string schema, 4: optional string name }
struct TablesRequest {
  1: required SessionHandle session
  3: optional string schema
  4: optional string table
  5: optional list<string> tableTypes
}
struct ColumnsRequest {
  1: required SessionHandle session
  3: optional string schema
  4: optional string table
  5: optional string column
}
struct CrossReferenceRequest {
  1: required SessionHandle session
  3: optional string parentSchema
  4: optional string parentTable
  6: optional string foreignSchema
  7: optional string foreignTable
}

struct StateRequest { 1: required OperationHandle operation, 2: optional bool withProgress = false }
// Times are milliseconds since 1970.
struct ProgressUpdate {
  1: required list<string> header
  2: required list<list<string>> rows
  3: required double share
  4: required ProgressState state
  5: required string footer
  6: required i64 startTime
}
struct StateResponse {
  1: required Status status
  2: optional OperationState state
  3: optional string sqlState
  4: optional i32 errorCode
  5: optional string message
  7: optional i64 started
  8: optional i64 completed
  9: optional bool hasResultSet
  10: optional ProgressUpdate progress
  11: optional i64 modifiedRows
}
struct QueryIdResponse { 1: required string id }
struct SchemaResponse { 1: required Status status, 2: optional Schema schema }
struct FetchRequest {
  1: required OperationHandle operation
  2: required i32 orientation
  3: required i64 maxRows
  4: optional i16 fetchType = 0
}
struct FetchResponse { 1: required Status status, 2: optional bool hasMoreRows, 3: optional RowSet rows }

service Queries {
  OpenResponse OpenSession(1: OpenRequest req)
  StatusResponse CloseSession(1: SessionRequest req)
  InfoResponse GetInfo(1: InfoRequest req)
  StatusResponse SetClientInfo(1: ClientInfoRequest req)
  OperationResponse ExecuteStatement(1: StatementRequest req)
  OperationResponse GetTypeInfo(1: SessionRequest req)
  OperationResponse GetCatalogs(1: SessionRequest req)
  OperationResponse GetSchemas(1: NameRequest req)
  OperationResponse GetTables(1: TablesRequest req)
  OperationResponse GetTableTypes(1: SessionRequest req)
  OperationResponse GetColumns(1: ColumnsRequest req)
  OperationResponse GetFunctions(1: NameRequest req)
  OperationResponse GetPrimaryKeys(1: NameRequest req)
  OperationResponse GetCrossReference(1: CrossReferenceRequest req)
  StateResponse GetOperationStatus(1: StateRequest req)
  QueryIdResponse GetQueryId(1: OperationRequest req)
  StatusResponse CancelOperation(1: OperationRequest req)
  StatusResponse CloseOperation(1: OperationRequest req)
  SchemaResponse GetResultSetMetadata(1: OperationRequest req)
  FetchResponse FetchResults(1: FetchRequest req)

  // These are refused with a status, which drivers show, where an unknown method is an exception.
  StatusResponse GetDelegationToken(1: SessionRequest req)
  StatusResponse CancelDelegationToken(1: SessionRequest req)
  StatusResponse RenewDelegationToken(1: SessionRequest req)
  OperationResponse UploadData(1: SessionRequest req)
  OperationResponse DownloadData(1: SessionRequest req)
}
