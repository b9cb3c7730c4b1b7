#include "Server/StatementLog.h"

#include "AST/Auth.h"
#include "AST/DDL.h"
#include "AST/Stmt.h"
#include "Driver/Session.h"
#include "Sema/Statement.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static bool hasResult(const ast::Stmt &Syntax, const ResolvedStatement &Resolved) {
  if (isa<ast::ExplainStmt, ast::ShowStmt, ast::ShowGrantStmt, ast::DescribeStmt>(Syntax))
    return true;
  if (const auto *Role = dyn_cast<ast::RoleStmt>(&Syntax))
    return !llvm::is_contained({ast::RoleStmt::Create, ast::RoleStmt::Drop, ast::RoleStmt::Set},
                               Role->Action);
  return !isa<ast::PrepareStmt>(Syntax) &&
         llvm::any_of(Resolved.Destinations,
                      [](const Destination &To) { return To.K == Destination::Result; });
}

void StatementLog::begin(const Settings &Conf) {
  std::lock_guard Lock(Mutex);
  KeepsLines = Conf.get(setting::Server2LoggingOperationEnabled) &&
               Conf.get(setting::Server2LoggingOperationLevel) != OperationLogLevel::None;
}

void StatementLog::run(HookEvent Event, const HookContext &Context) {
  if (Event == HookEvent::PreDriverRun) {
    {
      std::lock_guard Lock(Mutex);
      QueryId = Context.TheSession.settings().get(setting::QueryId);
    }
    addStep("Compiling", Application.empty() ? "" : " for " + Application);
  } else if (Event == HookEvent::PostAnalyze) {
    std::lock_guard Lock(Mutex);
    GivesRows = hasResult(*Context.Syntax, *Context.Statement);
  } else if (Event == HookEvent::PreExecute) {
    addStep("Executing");
  }
}

void StatementLog::end(const Outcome &Ended) {
  if (Ended.IsSql && !Ended.Failure)
    addStep("Completed executing", fmt::format("; Time taken: {:.3f} seconds", Ended.Seconds));
}

/// In Hive's layout, from which tools take the id.
void StatementLog::addStep(StringRef Step, StringRef Detail) {
  add(fmt::format("INFO  : {} command(queryId={}){}\n", Step, queryId(), Detail));
}

void StatementLog::add(StringRef Text) {
  std::lock_guard Lock(Mutex);
  while (KeepsLines && !Text.empty()) {
    auto [Line, Rest] = Text.split('\n');
    Lines.push_back(Line.str());
    Text = Rest;
  }
}

void StatementLog::add(const Diagnostic &Finding) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  Finding.print(OS);
  add(Text);
}

std::string StatementLog::queryId() const {
  std::lock_guard Lock(Mutex);
  return QueryId;
}

std::optional<bool> StatementLog::willGiveRows() const {
  std::lock_guard Lock(Mutex);
  return GivesRows;
}

std::vector<std::string> StatementLog::lines(size_t First, size_t Most) const {
  std::lock_guard Lock(Mutex);
  return ArrayRef(Lines).drop_front(First).take_front(Most).vec();
}

} // namespace hivec
