// EXPLAIN: compiles its statement, perhaps runs it, and chooses the form in which to print the
// plan.
#include "AST/TreePrinter.h"
#include "Auth/Authorization.h"
#include "Driver/StatementLocks.h"
#include "Driver/StatementRunner.h"
#include "Emit/Graphviz.h"
#include "Explain/Explain.h"
#include "Warehouse/Transaction.h"

#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hivec {

static ExplainOptions::VectorLevel vectorLevelOf(const ast::ExplainStmt &Explain) {
  switch (Explain.VectorizationLevel) {
  case ast::ExplainStmt::Summary:
    return ExplainOptions::VectorSummary;
  case ast::ExplainStmt::Operator:
    return ExplainOptions::VectorOperator;
  case ast::ExplainStmt::Expression:
    return ExplainOptions::VectorExpression;
  case ast::ExplainStmt::Detail:
    return ExplainOptions::VectorDetail;
  }
  llvm_unreachable("every kind is handled");
}

void StatementRunner::runExplain(const ast::ExplainStmt &Explain) {
  if (Explain.Cbo || Explain.Rewrite || Explain.Reoptimization || Explain.Debug || Explain.Ddl ||
      isa<ast::TransactionStmt>(Explain.Body))
    notImplemented("this form of EXPLAIN", Explain.Range);
  bool Runs = Explain.Analyze && TheSession.Options.Mode == RunMode::Run &&
              !isa<ast::PrepareStmt>(Explain.Body);
  if (Runs && TheSession.InTransaction)
    fail(ErrorMsg::OP_NOT_ALLOWED_IN_TXN, "EXPLAIN ANALYZE is not allowed in a transaction");
  if (!(Runs ? compileAndLock(*Explain.Body) : compile(*Explain.Body, /*OnlyExplained=*/true)))
    return;

  if (!Runs && !Explain.Authorization && TheSession.Options.Mode != RunMode::Check)
    checkPrivileges();
  RunStatistics Statistics;
  if (Runs && !Resolved.Destinations.empty()) {
    DiscardingSink Nowhere;
    executePlan(Nowhere, &Statistics);
  }
  if (TheSession.Options.Mode != RunMode::Check) {
    llvm::SaveAndRestore<const RunStatistics *> Counted(Hooks.Statistics,
                                                        Runs ? &Statistics : nullptr);
    writeLines(TheSession.Out, "Explain", describePlan(Explain, Hooks.Statistics));
    if (!Explain.Dependency && !Explain.Authorization && !Explain.Ast && !Explain.Locks)
      fire(HookEvent::Explained);
  }
  // As in Hive, EXPLAIN ANALYZE keeps nothing that it wrote.
  if (!TheSession.InTransaction && !TheSession.Txn->isDryRun())
    TheSession.Txn->rollback();
}

std::string StatementRunner::describePlan(const ast::ExplainStmt &Explain,
                                          const RunStatistics *Statistics) {
  if (Explain.Locks)
    return describeLocks(locksFor(Resolved, TheSession.Txn->catalog()));
  if (TheSession.Options.Graphviz)
    return emitGraphviz(ThePlan);
  ExplainOptions How;
  How.Shows = Explain.Dependency      ? ExplainOptions::Dependency
              : Explain.Logical       ? ExplainOptions::Logical
              : Explain.Authorization ? ExplainOptions::Authorization
              : Explain.Ast           ? ExplainOptions::SyntaxTree
                                      : ExplainOptions::Stages;
  How.Layout = explainStyle(TheSession.Conf);
  How.WithStageKinds = TheSession.Conf.get(setting::ExplainDependencyAppendTasktype);
  How.Extended = Explain.Extended;
  How.Formatted = Explain.Formatted;
  How.OnlyVectorization = Explain.VectorizationOnly;
  if (Explain.Vectorization)
    How.Vectorization = vectorLevelOf(Explain);
  if (How.Layout == ExplainOptions::Classic || Explain.Ast)
    How.Tree = ast::printTree(*Explain.Body, Text.Text,
                              {.BareCreateTableName = !Explain.Ast, .Indented = Explain.Ast});
  if (Explain.Authorization)
    How.MissingPrivileges = missingPrivileges(TheSession.access(), Resolved);
  if (Statistics) {
    How.Actuals.emplace();
    for (auto [Op, Counts] : Statistics->Operators)
      (*How.Actuals)[Op] = {Counts.Rows, Counts.Seconds, Counts.Parts};
  }
  return explain(ThePlan, How);
}

} // namespace hivec
