// One SQL statement's way through the driver: parse, compile, lock, execute and commit.
#pragma once

#include "AST/Stmt.h"
#include "Driver/Compilation.h"
#include "Driver/Session.h"
#include "Sema/Assumptions.h"

#include <chrono>

namespace hivec {

/// Runs Step, and reports whatever it throws.
void reportErrors(DiagnosticEngine &Diags, function_ref<void()> Step);

class StatementRunner {
public:
  StatementRunner(Session &TheSession, const SourceText &Text, Outcome &Result,
                  DiagnosticEngine &Diags)
      : TheSession(TheSession), Text(Text), Result(Result), Diags(Diags), Hooks{TheSession, Text} {}

  void run();
  /// In place of run(): only parses, and perhaps compiles, with no hooks. Whether that succeeded.
  bool rehearse(bool Compiles);
  const HookContext &known() const { return Hooks; }

private:
  const ast::Stmt *parse();
  /// Runs Step, and reports its errors with a note on the versions of Hive that would have none.
  void reportRefusals(function_ref<void()> Step);
  void runParsed();
  void recover();
  void controlTransaction(const ast::TransactionStmt &Control);
  void checkAllowedInTransaction();
  bool compile(const ast::Stmt &Statement, bool OnlyExplained = false);
  void checkPrivileges();
  bool compileAndLock(const ast::Stmt &Statement);
  void executePlan(ResultSink &Sink, RunStatistics *Statistics);
  std::optional<uint64_t> modifiedRows() const;
  void runStatement(const ast::Stmt &Statement);
  void runDry(const ast::Stmt &Statement);
  void runPrepare(const ast::PrepareStmt &Prepare);
  void runExplain(const ast::ExplainStmt &Explain);
  std::string describePlan(const ast::ExplainStmt &Explain, const RunStatistics *Statistics);
  void fire(HookEvent Event);
  /// Charges the time since the last call to a phase of --time-report.
  void charge(std::string Phase);
  void printTimes();

  Session &TheSession;
  const SourceText &Text;
  Outcome &Result;
  DiagnosticEngine &Diags;
  HookContext Hooks;
  bool IsRehearsal = false;
  ast::ASTContext Syntax;
  Assumptions Assumed;
  std::unique_ptr<Compilation> Compiled;
  QueryContext *Ctx = nullptr; ///< That of Compiled.
  ResolvedStatement Resolved;
  Plan ThePlan;
  uint64_t RowsWritten = 0;
  std::atomic<uint64_t> RowsChanged = 0; ///< As SemaContext::ChangedRows.
  std::shared_ptr<const Table> NewTable;
  std::chrono::steady_clock::time_point LastCharge = std::chrono::steady_clock::now();
  std::vector<std::pair<std::string, double>> Times;
};

} // namespace hivec
