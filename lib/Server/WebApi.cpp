#include "Server/WebApi.h"

#include "Basic/Json.h"
#include "Basic/Quoting.h"
#include "Driver/CLI/DiagnosticFormats.h"
#include "Parse/Splitter.h"
#include "Vector/Text.h"

namespace hivec {

using llvm::json::Array;
using llvm::json::Object;

static Object encode(const StatementResult &Result) {
  constexpr size_t MostRows = 1000;
  Array Columns, Rows;
  for (const Field &F : Result.Columns)
    Columns.push_back(Object{{"name", jsonText(F.Name)}, {"type", jsonText(F.Ty->name())}});
  for (size_t Row = 0; Row < std::min(Result.rows(), MostRows); ++Row) {
    Array Cells;
    for (const VectorPtr &V : Result.Values)
      Cells.push_back(V->isNull(Row) ? llvm::json::Value(nullptr)
                                     : jsonText(cellToString(*V, Row)));
    Rows.push_back(std::move(Cells));
  }
  return Object{{"columns", std::move(Columns)},
                {"rows", std::move(Rows)},
                {"count", Result.rows()},
                {"seconds", Result.Ended.Seconds}};
}

std::string runWebRequest(Service &Server, StringRef User, StringRef Body) {
  // The parser recurses, and the request is one flat object.
  constexpr size_t MostBrackets = 10'000;
  if (Body.count('[') + Body.count('{') > MostBrackets)
    fail(ErrorMsg::SYNTAX_ERROR, "the request has more than {} brackets", MostBrackets);
  llvm::Expected<llvm::json::Value> Parsed = llvm::json::parse(Body);
  if (!Parsed)
    fail(ErrorMsg::SYNTAX_ERROR, "the request is not JSON: {}", llvm::toString(Parsed.takeError()));
  const Object *Request = Parsed->getAsObject();
  if (!Request || !Request->getString("sql"))
    fail(ErrorMsg::SYNTAX_ERROR, "the request has no \"sql\"");

  bool Plans = Request->getBoolean("plan").value_or(false);
  RemoteSession S(Server, User, Plans ? RunMode::Explain : RunMode::Run);
  if (std::optional<StringRef> Database = Request->getString("database"))
    S.require("USE " + quoteName(*Database));

  Array Results;
  std::vector<Diagnostic> Diagnostics;
  StatementSplitter Splitter(
      std::make_shared<SourceFile>("<page>", Request->getString("sql")->str()));
  while (std::optional<SourceText> Statement = Splitter.next()) {
    StatementResult Result = S.run(std::move(*Statement));
    llvm::append_range(Diagnostics, Result.Diagnostics);
    if (Result.Ended.Failure || Result.Ended.Quit)
      break;
    Results.push_back(encode(Result));
  }
  return fmt::format(R"({{"results":{},"diagnostics":{}}})", toJsonText(std::move(Results)),
                     formatDiagnosticsJson(Diagnostics));
}

} // namespace hivec
