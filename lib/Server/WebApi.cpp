#include "Server/WebApi.h"

#include "Basic/Json.h"
#include "Basic/Quoting.h"
#include "Driver/DiagnosticFormats.h"
#include "Parse/Splitter.h"
#include "Server/RunningStatement.h"
#include "Vector/Text.h"

namespace hivec {
namespace {

using llvm::json::Array;
using llvm::json::Object;

constexpr size_t MostRowsShown = 1000, MostBytesShown = size_t(64) << 20;

Object parseRequest(StringRef Body) {
  // The parser recurses, and the request is one flat object.
  constexpr size_t MostBrackets = 10'000;
  if (Body.count('[') + Body.count('{') > MostBrackets)
    fail(ErrorMsg::SYNTAX_ERROR, "the request has more than {} brackets", MostBrackets);
  llvm::Expected<llvm::json::Value> Parsed = llvm::json::parse(Body);
  if (!Parsed)
    fail(ErrorMsg::SYNTAX_ERROR, "the request is not JSON: {}", llvm::toString(Parsed.takeError()));
  if (!Parsed->getAsObject())
    fail(ErrorMsg::SYNTAX_ERROR, "the request is not a JSON object");
  return std::move(*Parsed->getAsObject());
}

StringRef requiredText(const Object &Request, StringRef Key) {
  std::optional<StringRef> Text = Request.getString(Key);
  if (!Text)
    fail(ErrorMsg::SYNTAX_ERROR, "the request has no \"{}\"", Key);
  return *Text;
}

StringRef visitOf(const Object &Request) { return Request.getString("visit").value_or(""); }

void useDatabase(RemoteSession &Remote, const Object &Request) {
  if (std::optional<StringRef> Database = Request.getString("database"))
    Remote.require("USE " + quoteName(*Database));
}

/// BytesShown counts the text of all results of a script.
Object encode(const StatementResult &Result, size_t &BytesShown) {
  Array Columns, Rows;
  for (const Field &F : Result.Columns)
    Columns.push_back(Object{{"name", jsonText(F.Name)}, {"type", jsonText(F.Ty->name())}});
  std::vector<VectorPtr> Values = Result.read(0, Result.rows());
  for (size_t Row = 0; Row < Result.rows() && BytesShown < MostBytesShown; ++Row) {
    Array Cells;
    for (const VectorPtr &V : Values) {
      std::string Text = V->isNull(Row) ? "" : cellToString(*V, Row, Result.Rules);
      BytesShown += Text.size() + sizeof(llvm::json::Value);
      Cells.push_back(V->isNull(Row) ? llvm::json::Value(nullptr) : jsonText(Text));
    }
    Rows.push_back(std::move(Cells));
  }
  return Object{{"columns", std::move(Columns)},
                {"rows", std::move(Rows)},
                {"count", Result.rows() + Result.RowsLeftOut},
                {"seconds", Result.Ended.Seconds}};
}

/// Gives the answer's members "results", "diagnostics" and "log".
std::string runScript(RemoteSession &Remote, StringRef Text, function_ref<bool()> IsUnwanted) {
  Remote.keepOnly(MostRowsShown);
  Array Results;
  std::vector<Diagnostic> Diagnostics;
  std::string Log;
  size_t BytesShown = 0;
  StatementSplitter Splitter(std::make_shared<SourceFile>("<page>", Text.str()));
  while (std::optional<SourceText> Statement = Splitter.next()) {
    if (IsUnwanted()) {
      Diagnostics.push_back(*StatementResult::cancelled().Ended.Failure);
      break;
    }
    RunningStatement Started(Remote, std::move(*Statement));
    const StatementResult &Result = Started.finish(IsUnwanted);
    llvm::append_range(Diagnostics, Result.Diagnostics);
    Log += Result.Log;
    if (Result.Ended.Failure || Result.Ended.Quit)
      break;
    Results.push_back(encode(Result, BytesShown));
  }
  return fmt::format(R"("results":{},"diagnostics":{},"log":{})", toJsonText(std::move(Results)),
                     formatDiagnosticsJson(Diagnostics), toJsonText(jsonText(Log)));
}

/// What the page shows of a session beside the editor.
Object describe(RemoteSession &Remote) {
  const std::string &Database = Remote.session().state().Database;
  Array Names;
  for (const TablePtr &T : Remote.temporaryTables())
    if (T->Database == Database)
      Names.push_back(jsonText(T->Name));
  return Object{{"database", jsonText(Database)}, {"temporaryTables", std::move(Names)}};
}

} // namespace

std::string WebApi::open(const WebCall &Call) {
  Object Request = parseRequest(Call.Body);
  auto New = std::make_shared<Tab>(Server, Call.User);
  useDatabase(New->Remote, Request);
  return toJsonText(Object{{"session", Tabs.add(std::move(New))}});
}

std::string WebApi::run(const WebCall &Call) {
  Object Request = parseRequest(Call.Body);
  StringRef Text = requiredText(Request, "sql");
  bool Plans = Request.getBoolean("plan").value_or(false);
  if (!Request.get("session")) {
    SessionSeat Seat(Server);
    RemoteSession Remote(Server, Call.User, Plans ? RunMode::Explain : RunMode::Run);
    useDatabase(Remote, Request);
    return "{" + runScript(Remote, Text, Call.IsAbandoned) + "}";
  }

  std::shared_ptr<Tab> Own =
      Tabs.use(requiredText(Request, "session"), Call.User, visitOf(Request));
  auto IsUnwanted = [&, Stops = Own->Stops.load()] {
    return Own->Stops != Stops || Call.IsAbandoned();
  };
  std::unique_lock Turn(Own->ScriptTurn, std::defer_lock);
  while (!Turn.try_lock_for(PollInterval))
    if (IsUnwanted())
      fail(ErrorMsg::CANCELLED, "the script was cancelled before it began");
  std::unique_ptr<RemoteSession> Preview = Plans ? Own->Remote.preview() : nullptr;
  RemoteSession &Remote = Preview ? *Preview : Own->Remote;
  useDatabase(Remote, Request);
  std::string Members = runScript(Remote, Text, IsUnwanted);
  return fmt::format(R"({{{},"state":{}}})", Members, toJsonText(describe(Own->Remote)));
}

std::string WebApi::stop(const WebCall &Call) {
  Object Request = parseRequest(Call.Body);
  ++Tabs.use(requiredText(Request, "session"), Call.User, visitOf(Request))->Stops;
  return "{}";
}

std::string WebApi::leave(const WebCall &Call) {
  Object Request = parseRequest(Call.Body);
  Tabs.leave(requiredText(Request, "session"), Call.User, visitOf(Request));
  return "{}";
}

} // namespace hivec
