// The calls of HiveServer2's protocol, which JDBC and ODBC drivers speak. A handler serves one
// binary connection, or one request over HTTP. A failure is a status in the reply, never an
// exception on the wire.
#include "Server/Query/QueryProtocol.h"

#include "Parse/Splitter.h"
#include "Server/Network/ThriftOverHttp.h"
#include "Server/Query/JdbcMetadata.h"
#include "Server/Query/OperationStates.h"
#include "Server/Query/RowSets.h"
#include "Server/Query/SessionSetup.h"

#include <llvm/ADT/ScopeExit.h>

#include <Queries.h>

namespace hivec {
namespace {

using namespace hs2;
using namespace std::chrono_literals;

constexpr int FetchNext = 0, FetchFirst = 4, FetchLog = 1;
/// A fetch of wide rows gets fewer than it asks for. Clients go on until they get none.
constexpr size_t MostFetchedBytes = size_t(8) << 20;

void answer(Status &Reply, function_ref<void()> Handle) {
  Reply.code = StatusCode::Failure;
  try {
    Handle();
    Reply.code = StatusCode::Success;
  } catch (const Error &Failure) {
    setError(Reply, Failure);
  }
}

/// Clients know by Hive's first two words that they should open a new session.
[[noreturn]] void rejectHandle(StringRef Kind) {
  fail(ErrorMsg::GENERIC_ERROR,
       "Invalid {}Handle: it was closed, was idle for too long, or is another client's", Kind);
}

Identifier toWire(const QueryHandle &Handle) {
  Identifier Id;
  Id.guid = Handle.Guid;
  Id.secret = Handle.Secret;
  return Id;
}

/// An operation, and the session that it needs.
struct FoundOperation {
  std::shared_ptr<QuerySession> Session;
  std::shared_ptr<QueryOperation> Operation;

  QueryOperation *operator->() const { return Operation.get(); }
};

class QueryHandler : public QueriesIf {
public:
  /// Login is set when the transport has checked who the client is.
  QueryHandler(Service &Server, const Connection &Client, QuerySessions &Sessions,
               std::optional<std::string> Login)
      : Server(Server), Client(Client), Sessions(Sessions), Login(std::move(Login)) {}

  void OpenSession(OpenResponse &Reply, const OpenRequest &Request) override {
    Reply.protocol = std::clamp(Request.protocol, OldestProtocol, NewestProtocol);
    answer(Reply.status, [&] {
      if (!Login && !Server.admits(Request.username, Request.password))
        fail(ErrorMsg::ACCESS_DENIED, "wrong user name or password");
      Sessions.makeRoomFor(Login.value_or(""));
      auto Opened = openQuerySession(Server, Login.value_or(Request.username), Request);
      Reply.session.id = toWire(Opened->Handle);
      Reply.__isset.session = true;
      Reply.__set_configuration(settingsForDriver(*Opened));
      Sessions.add(std::move(Opened), Login.value_or(""));
    });
  }

  void CloseSession(StatusResponse &Reply, const SessionRequest &Request) override {
    answer(Reply.status, [&] { Sessions.remove(*find(Request.session)); });
  }

  void GetInfo(InfoResponse &Reply, const InfoRequest &Request) override {
    Reply.value.__set_text(""); // Also a refusal must have a value.
    answer(Reply.status, [&] { Reply.value = serverInfo(*find(Request.session), Request.kind); });
  }

  /// As in Hive, only the application's name has a use.
  void SetClientInfo(StatusResponse &Reply, const ClientInfoRequest &Request) override {
    answer(Reply.status, [&] {
      auto Name = Request.properties.find("ApplicationName");
      find(Request.session)->setApplication(Name == Request.properties.end() ? "" : Name->second);
    });
  }

  void ExecuteStatement(OperationResponse &Reply, const StatementRequest &Request) override {
    answer(Reply.status, [&] {
      StatementSplitter Splitter(std::make_shared<SourceFile>("<statement>", Request.statement));
      std::optional<SourceText> Statement = Splitter.next();
      if (!Statement || Splitter.next())
        fail(ErrorMsg::SYNTAX_ERROR, "a call takes exactly one statement");
      std::shared_ptr<QuerySession> Session = find(Request.session);
      Session->checkRoom();
      auto Started = std::make_shared<QueryOperation>(
          Session->Remote, std::move(*Statement), Request.overlay,
          std::chrono::seconds(Request.timeoutSeconds), Session->application());
      QueryHandle Handle = Session->add(Started);
      llvm::scope_exit Discard([&] { Session->remove(Handle.Guid); });

      // As Hive does, the reply waits for the compiler, and so has its errors and knows whether
      // there will be rows. Most statements are done by then.
      RunningStatement &Running = Started->Running;
      const StatementResult *Done = waitUntil(Running, 100ms, [&] {
        return Request.runAsync && (Running.log().willGiveRows() || Running.progress().IsQueued);
      });
      if (Done && Done->Ended.Failure && !(Request.runAsync && Running.timedOut()))
        throw errorForClient(Done->Ended);
      bool MayGiveRows =
          Running.log().willGiveRows().value_or(Session->Protocol < ProtocolWithLateResults);
      give(Reply, Handle, OperationType::Statement, Done ? !Done->Columns.empty() : MayGiveRows);
      Discard.release();
    });
  }

  void GetTypeInfo(OperationResponse &Reply, const SessionRequest &Request) override {
    list(Reply, Request.session, OperationType::TypeInfo, [](auto &) { return jdbc::typeInfo(); });
  }
  void GetCatalogs(OperationResponse &Reply, const SessionRequest &Request) override {
    list(Reply, Request.session, OperationType::Catalogs, [](auto &) { return jdbc::catalogs(); });
  }
  void GetTableTypes(OperationResponse &Reply, const SessionRequest &Request) override {
    list(Reply, Request.session, OperationType::TableTypes,
         [](auto &) { return jdbc::tableTypes(); });
  }
  void GetFunctions(OperationResponse &Reply, const NameRequest &Request) override {
    list(Reply, Request.session, OperationType::Functions,
         [&](auto &Seen) { return jdbc::functions(Seen, Request.schema, Request.name); });
  }
  void GetSchemas(OperationResponse &Reply, const NameRequest &Request) override {
    list(Reply, Request.session, OperationType::Schemas,
         [&](auto &Seen) { return jdbc::schemas(Seen, Request.schema); });
  }
  void GetTables(OperationResponse &Reply, const TablesRequest &Request) override {
    list(Reply, Request.session, OperationType::Tables, [&](auto &Seen) {
      return jdbc::tables(Seen, Request.schema, Request.table, Request.tableTypes);
    });
  }
  void GetColumns(OperationResponse &Reply, const ColumnsRequest &Request) override {
    list(Reply, Request.session, OperationType::Columns, [&](auto &Seen) {
      return jdbc::columns(Seen, Request.schema, Request.table, Request.column);
    });
  }
  void GetPrimaryKeys(OperationResponse &Reply, const NameRequest &Request) override {
    list(Reply, Request.session, OperationType::Other,
         [&](auto &Seen) { return jdbc::primaryKeys(Seen, Request.schema, Request.name); });
  }
  void GetCrossReference(OperationResponse &Reply, const CrossReferenceRequest &Request) override {
    list(Reply, Request.session, OperationType::Other, [&](auto &Seen) {
      return jdbc::crossReference(Seen, Request.parentSchema, Request.parentTable,
                                  Request.foreignSchema, Request.foreignTable);
    });
  }

  void GetOperationStatus(StateResponse &Reply, const StateRequest &Request) override {
    answer(Reply.status, [&] {
      FoundOperation Found = find(Request.operation);
      // Clients poll without a pause, and can neither cancel nor fetch the log during a call.
      describeState(Reply, *Found.Operation, Found->Running.wait(200ms), Request.withProgress);
    });
  }

  /// The reply has no status. Drivers take an empty id for none.
  void GetQueryId(QueryIdResponse &Reply, const OperationRequest &Request) override {
    if (FoundOperation Found = lookUp(Request.operation); Found.Operation)
      Reply.id = Found->Running.log().queryId();
  }

  void CancelOperation(StatusResponse &Reply, const OperationRequest &Request) override {
    answer(Reply.status, [&] { find(Request.operation)->Running.cancel(); });
  }

  void CloseOperation(StatusResponse &Reply, const OperationRequest &Request) override {
    answer(Reply.status,
           [&] { find(Request.operation).Session->remove(Request.operation.id.guid); });
    // Hive 4's driver may send a call twice, and looks here to forgive the second.
    if (Reply.status.code == StatusCode::Failure)
      Reply.status.__set_details({Reply.status.message});
  }

  void GetResultSetMetadata(SchemaResponse &Reply, const OperationRequest &Request) override {
    answer(Reply.status, [&] {
      FoundOperation Found = find(Request.operation);
      Reply.__set_schema(encodeSchema(resultOf(Found->Running).Columns,
                                      Found.Session->Protocol >= ProtocolWithZones));
    });
  }

  void FetchResults(FetchResponse &Reply, const FetchRequest &Request) override {
    answer(Reply.status, [&] {
      FoundOperation Found = find(Request.operation);
      if (Request.orientation != FetchNext && Request.orientation != FetchFirst)
        notImplemented("fetching in another order than from the first row on");
      size_t Most = std::max<int64_t>(
          1, std::min(Request.maxRows, Server.Defaults.Conf.get(setting::Server2MaxFetchSize)));
      if (Request.fetchType == FetchLog)
        fetchLog(Reply, *Found.Operation, Request.orientation == FetchFirst, Most);
      else
        fetchRows(Reply, *Found.Operation, Request.orientation == FetchFirst, Most);
      Reply.__isset.rows = true;
    });
  }

  void GetDelegationToken(StatusResponse &Reply, const SessionRequest &) override {
    refuseTokens(Reply);
  }
  void CancelDelegationToken(StatusResponse &Reply, const SessionRequest &) override {
    refuseTokens(Reply);
  }
  void RenewDelegationToken(StatusResponse &Reply, const SessionRequest &) override {
    refuseTokens(Reply);
  }
  void UploadData(OperationResponse &Reply, const SessionRequest &) override {
    refuseTransfer(Reply, "UploadData");
  }
  void DownloadData(OperationResponse &Reply, const SessionRequest &) override {
    refuseTransfer(Reply, "DownloadData");
  }

private:
  std::shared_ptr<QuerySession> find(const SessionHandle &Handle) {
    std::shared_ptr<QuerySession> Found = Sessions.find(Handle.id.secret, Login.value_or(""));
    if (!Found || Found->Handle.Guid != Handle.id.guid)
      rejectHandle("Session");
    return Found;
  }
  FoundOperation lookUp(const OperationHandle &Handle) {
    std::shared_ptr<QuerySession> Session = Sessions.find(Handle.id.secret, Login.value_or(""));
    return {Session, Session ? Session->find(Handle.id.guid) : nullptr};
  }
  FoundOperation find(const OperationHandle &Handle) {
    FoundOperation Found = lookUp(Handle);
    if (!Found.Operation)
      rejectHandle("Operation");
    return Found;
  }

  static void give(OperationResponse &Reply, const QueryHandle &Handle, OperationType::type Kind,
                   bool HasResult) {
    Reply.operation.id = toWire(Handle);
    Reply.operation.type = Kind;
    Reply.operation.hasResultSet = HasResult;
    Reply.__isset.operation = true;
  }

  static void refuseTokens(StatusResponse &Reply) {
    answer(Reply.status, [] { notImplemented("logging in with Kerberos's delegation tokens"); });
  }
  static void refuseTransfer(OperationResponse &Reply, StringRef Call) {
    answer(Reply.status, [&] { notImplemented(fmt::format("the call {}", Call)); });
    give(Reply, {}, OperationType::Other, false); // Also a refusal must have a handle.
  }

  void list(OperationResponse &Reply, const SessionHandle &Handle, OperationType::type Kind,
            function_ref<jdbc::Listing(jdbc::SeenCatalog &)> List) {
    answer(Reply.status, [&] {
      std::shared_ptr<QuerySession> Session = find(Handle);
      Session->checkRoom();
      jdbc::SeenCatalog Seen(Server, Session->User, Session->Remote.standing());
      auto Listed = std::make_shared<QueryOperation>(Session->Remote, hold(List(Seen)));
      give(Reply, Session->add(std::move(Listed)), Kind, true);
    });
  }

  StatementResult hold(const jdbc::Listing &Found) const {
    StatementResult Result{.Columns = Found.Columns,
                           .Rows = std::make_unique<ResultRows>(*Server.Results, Found.Columns)};
    size_t Count = Found.Values.front()->size();
    Result.Rows->append({{Found.Values.begin(), Found.Values.end()}, Count}, Count);
    Result.Rows->finish();
    return Result;
  }

  /// The result; or null, once IsEnough says so after at least Patience.
  const StatementResult *waitUntil(RunningStatement &Running, std::chrono::milliseconds Patience,
                                   function_ref<bool()> IsEnough) {
    for (;; Patience = PollInterval) {
      if (const StatementResult *Done = Running.wait(Patience); Done || IsEnough())
        return Done;
      if (!Client.isAbandoned())
        continue;
      // Over HTTP, the client may come back on another connection.
      if (Sessions.Lasts == QuerySessions::Lifetime::UntilIdle && !Server.Stopping)
        fail(ErrorMsg::CANCELLED, "the client closed the connection");
      Sessions.closeAll();
    }
  }

  const StatementResult &resultOf(RunningStatement &Running) {
    const StatementResult &Done = *waitUntil(Running, PollInterval, [] { return false; });
    if (Done.Ended.Failure)
      throw errorForClient(Done.Ended);
    return Done;
  }

  void fetchRows(FetchResponse &Reply, QueryOperation &From, bool Again, size_t Most) {
    const StatementResult &Result = resultOf(From.Running);
    std::lock_guard Lock(From.Fetching);
    size_t First = Again ? 0 : From.NextRow;
    size_t Count = std::min(Most, Result.rowsWithin(First, MostFetchedBytes));
    Reply.rows = encodeRows(Result.read(First, Count), First, Result.Rules);
    From.NextRow = First + Count;
    Reply.__set_hasMoreRows(From.NextRow < Result.rows());
  }

  static void fetchLog(FetchResponse &Reply, QueryOperation &From, bool Again, size_t Most) {
    std::lock_guard Lock(From.Fetching);
    size_t First = Again ? 0 : From.NextLogLine;
    VectorPtr Lines = Vector::create(Type::string());
    for (const std::string &Line : From.Running.log().lines(First, Most))
      Lines->append<StringRef>(Line);
    Reply.rows = encodeRows(Lines, First, Conventions());
    From.NextLogLine = First + Lines->size();
  }

  Service &Server;
  const Connection &Client;
  QuerySessions &Sessions;
  const std::optional<std::string> Login;
};

auto processorsOver(Service &Server, const Connection &Client, QuerySessions &Sessions) {
  return [&](std::optional<std::string> Login) {
    return std::make_shared<QueriesProcessor>(
        std::make_shared<QueryHandler>(Server, Client, Sessions, std::move(Login)));
  };
}

} // namespace

Listener::Protocol queryProtocol(Service &Server) {
  return [&Server](Connection &Client) {
    QuerySessions Sessions(Server, QuerySessions::Lifetime::OfConnection);
    serveThrift(Server, Client, processorsOver(Server, Client, Sessions));
  };
}

Listener::Protocol httpQueryProtocol(Service &Server, std::vector<std::string> HostNames) {
  auto Sessions = std::make_shared<QuerySessions>(Server, QuerySessions::Lifetime::UntilIdle);
  return [&Server, Sessions, Names = std::move(HostNames)](Connection &Client) {
    serveThriftOverHttp(Server, Client, Names, processorsOver(Server, Client, *Sessions));
  };
}

} // namespace hivec
