#include "Driver/StatementRunner.h"

#include "AST/TreePrinter.h"
#include "Auth/Authorization.h"
#include "Driver/Engine.h"
#include "Driver/StageRunner.h"
#include "Driver/StatementLocks.h"
#include "Emit/Graphviz.h"
#include "Explain/Explain.h"
#include "Metastore/Catalog.h"
#include "Parse/Parser.h"
#include "Sema/Sema.h"
#include "Vector/Text.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Transaction.h"

#include <llvm/Support/ErrorHandling.h>

#include <fmt/chrono.h>

#include <unistd.h>

namespace hivec {
namespace {

class DiscardingSink : public ResultSink {
  void begin(ArrayRef<Field>) override {}
  void write(const Batch &) override {}
};

/// Unique on this machine: user_time_process_count.
std::string newQueryId(StringRef User) {
  static std::atomic<unsigned> Count = 0;
  auto Now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  return fmt::format("{}_{:%Y%m%d%H%M%S}_{}_{}", User, Now, getpid(), ++Count);
}

Int128 statementTime(const Settings &Conf) {
  for (auto Name : {setting::HivecCurrentTimestamp, setting::TestCurrenttimestamp}) {
    StringRef Fixed = Conf.get(Name);
    if (Int128 Time = 0; !Fixed.empty()) {
      if (!parseTimestampTZ(Fixed, Time, Conf))
        fail(ErrorMsg::INVALID_SETTING, "{} takes a time such as 2024-03-01 12:00:00, not '{}'",
             Name, Fixed);
      return Time;
    }
  }
  auto Now = std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
  return std::chrono::nanoseconds(Now.time_since_epoch()).count();
}

StringRef stageKindName(const Stage &Which) {
  switch (Which.K) {
  case Stage::MapReduce:
    return "map reduce";
  case Stage::LocalWork:
    return "local work";
  case Stage::Fetch:
    return "fetch";
  case Stage::Conditional:
    return "conditional";
  case Stage::Move:
    return "move";
  case Stage::Stats:
    return "stats";
  case Stage::DDL:
    return "ddl";
  }
  llvm_unreachable("every kind is handled");
}

ExplainOptions::VectorLevel vectorLevelOf(const ast::ExplainStmt &Explain) {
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

} // namespace

void reportErrors(DiagnosticEngine &Diags, function_ref<void()> Step) {
  try {
    Step();
  } catch (const Error &E) {
    Diags.report(E);
  } catch (const std::bad_alloc &) {
    Diags.error(ErrorMsg::OUT_OF_MEMORY, {}, "the machine has no more memory");
  } catch (const std::exception &E) {
    Diags.error(ErrorMsg::INTERNAL_ERROR, {}, "internal error: {}", E.what());
  }
}

void StatementRunner::run() {
  ParseOptions How{S.Conf.get(setting::SupportQuotedIdentifiers) != QuotedIdentifiers::None,
                   &S.Conf.dialect()};
  if (S.Options.Mode == RunMode::SyntaxOnly) {
    parseStatement(Text, Syntax, How);
    return;
  }
  if (S.Options.Mode == RunMode::Run) {
    S.Conf.set(setting::QueryId, newQueryId(S.user()));
    S.Metastore.setStatement(Text.Text);
  }

  bool Completed = false;
  reportErrors(S.Diags, [&] {
    fire(HookEvent::PreDriverRun);
    Hooks.Syntax = parseStatement(Text, Syntax, How);
    charge("parse");
    if (!S.Filter || S.Filter(*Hooks.Syntax, Text))
      runParsed();
    Completed = !S.Diags.hasErrors();
  });
  if (!Completed)
    reportErrors(S.Diags, [&] { recover(); });
  else
    fire(HookEvent::PostDriverRun);
  if (S.Options.TimeReport)
    printTimes();
}

void StatementRunner::runParsed() {
  Result.Reached = Outcome::Analysis;
  if (auto *Control = dyn_cast<ast::TransactionStmt>(Hooks.Syntax))
    controlTransaction(*Control);
  else if (auto *Explain = dyn_cast<ast::ExplainStmt>(Hooks.Syntax))
    runExplain(*Explain);
  else if (S.Options.Mode == RunMode::Run)
    runStatement(*Hooks.Syntax);
  else
    runDry(*Hooks.Syntax);
}

void StatementRunner::recover() {
  if (S.Txn->isDryRun())
    return;
  S.InTransaction = false;
  S.Txn->rollback();
  Diagnostic Failure = *S.Diags.firstError();
  Hooks.Failure = &Failure;
  if (Hooks.NewTable)
    fire(HookEvent::RollbackCreateTable);
  fire(HookEvent::Failure);
}

void StatementRunner::controlTransaction(const ast::TransactionStmt &Control) {
  auto End = [&](bool Commit) {
    S.InTransaction = false;
    if (!S.Txn->isDryRun())
      Commit ? S.Txn->commit() : S.Txn->rollback();
  };
  Result.Reached = Outcome::Execution;
  switch (Control.Action) {
  case ast::TransactionStmt::Start:
    if (S.InTransaction)
      fail(ErrorMsg::OP_NOT_ALLOWED_IN_TXN, "a transaction is open already");
    if (S.Autocommit)
      throw Error(ErrorMsg::OP_NOT_ALLOWED_IN_AUTOCOMMIT, {},
                  "START TRANSACTION is not allowed while autocommit is on")
          .note("run SET AUTOCOMMIT FALSE first");
    S.InTransaction = true;
    S.ReadOnly = Control.ReadOnly;
    return;
  case ast::TransactionStmt::Commit:
  case ast::TransactionStmt::Rollback:
    if (!S.InTransaction)
      fail(ErrorMsg::OP_NOT_ALLOWED_WITHOUT_TXN, "no transaction is open");
    return End(Control.Action == ast::TransactionStmt::Commit);
  case ast::TransactionStmt::SetAutocommit:
    if (Control.Autocommit && S.InTransaction) // As in JDBC.
      End(true);
    S.Autocommit = Control.Autocommit;
    return;
  case ast::TransactionStmt::Abort:
    // SHOW TRANSACTIONS gives each the id of its process.
    for (const ast::Name &Id : Control.Ids)
      if (!S.Txn->isDryRun() && llvm::none_of(S.Metastore.listLocks(), [&](const HeldLock &Lock) {
            return !Lock.Explicit && std::to_string(Lock.Process) == Id.Text;
          }))
        fail(ErrorMsg::TXN_NO_SUCH_TRANSACTION, Id.Range, "no transaction {} is open", Id.Text);
    if (!S.Txn->isDryRun())
      notImplemented("aborting a transaction other than by ending its process");
  }
}

/// Also opens a transaction, when autocommit is off and the statement is a query or changes rows.
void StatementRunner::checkAllowedInTransaction() {
  bool IsQuery = Resolved.Kind == Operation::Query;
  if (IsQuery && !S.Autocommit && !std::exchange(S.InTransaction, true))
    S.ReadOnly = false;
  if (!S.InTransaction)
    return;
  if (const OperationInfo &Info = operationInfo(Resolved.Kind);
      Info.Allowed != OperationInfo::Anywhere)
    fail(ErrorMsg::OP_NOT_ALLOWED_IN_TXN, "{} is not allowed in a transaction", Info.Name);
  auto Writes = [](const Destination &D) { return D.K != Destination::Result; };
  if (S.ReadOnly && llvm::any_of(Resolved.Destinations, Writes))
    fail(ErrorMsg::OP_NOT_ALLOWED_IN_TXN, "a READ ONLY transaction cannot write");
}

bool StatementRunner::compile(const ast::Stmt &Statement, bool OnlyExplained) {
  Hooks.Statement = nullptr;
  Hooks.ThePlan = nullptr;
  FunctionContext Functions{&S.Conf, S.State.Database, S.user(), statementTime(S.Conf)};
  Functions.Providers = S.Options.Providers;
  Functions.MayRunUserCode = S.Options.Mode == RunMode::Run;
  Ctx = std::make_unique<QueryContext>(std::move(Functions));
  Hooks.Ctx = Ctx.get();

  // A warning that -Werror made an error does not keep --check from learning the statement's DDL.
  auto Failed = [&] {
    return S.Options.Mode == RunMode::Check ? S.Diags.hasHardErrors() : S.Diags.hasErrors();
  };
  fire(HookEvent::PreAnalyze);
  SemaContext Analysis{S.Conf,         S.Diags,      S.Txn->catalog(),
                       S.Txn->files(), *Ctx,         *S.State.Functions,
                       Text,           OnlyExplained};
  Resolved = analyze(Analysis, Statement);
  charge("analyze");
  if (Failed())
    return false;

  PlanContext Planning{S.Conf, S.Diags, S.Txn->catalog(), S.Txn->files(), *Ctx, OnlyExplained};
  ThePlan = makePlan(Planning, Resolved);
  charge("optimize");
  if (Failed())
    return false;
  Hooks.Statement = &Resolved;
  Hooks.ThePlan = &ThePlan;
  fire(HookEvent::PostAnalyze);
  return true;
}

void StatementRunner::checkPrivileges() { authorize(S.access(), Resolved); }

bool StatementRunner::compileAndLock(const ast::Stmt &Statement) {
  do {
    if (!compile(Statement))
      return false;
    checkPrivileges();
    S.Txn->lock(locksFor(Resolved, S.Txn->catalog()));
    charge("lock");
  } while (S.Txn->refresh());
  return true;
}

void StatementRunner::executePlan(ResultSink &Sink, RunStatistics *Statistics) {
  Result.Reached = Outcome::Execution;
  TaskContext Task{{S.Conf, S.Diags, *S.Txn, S.State.Files, Sink, S.Status}, S.State};
  runStages(Task, ThePlan, Statistics);
  if (Statistics)
    for (auto [Which, Seconds] : Statistics->StageSeconds)
      Times.emplace_back(fmt::format("  Stage-{} ({})", Which->Number, stageKindName(*Which)),
                         Seconds);
  charge("execute");
}

void StatementRunner::runStatement(const ast::Stmt &Statement) {
  if (!compileAndLock(Statement))
    return;
  checkAllowedInTransaction();
  fire(HookEvent::PreExecute);
  if (S.Options.OtherEngine && !Resolved.Destinations.empty()) {
    Result.Reached = Outcome::Execution;
    S.Options.OtherEngine->compute(S, *Ctx, Resolved);
    ResolvedStatement &Remainder = *Ctx->make<ResolvedStatement>(Resolved);
    PlanContext Planning{S.Conf, S.Diags, S.Txn->catalog(), S.Txn->files(), *Ctx};
    ThePlan = makePlan(Planning, Remainder);
    charge("engine");
  }
  RunStatistics Statistics;
  executePlan(S.Out, S.Options.TimeReport ? &Statistics : nullptr);
  if (S.Diags.hasErrors())
    return;

  if (Resolved.Kind == Operation::CreateTable && S.Txn->hasChanges())
    for (const Entity &E : Resolved.Outputs)
      if (TablePtr T =
              E.K == Entity::Table ? S.Txn->catalog().getTable(E.DatabaseName, E.Name) : nullptr;
          T && T->isNonNative())
        Hooks.NewTable = (NewTable = T).get();
  if (NewTable)
    fire(HookEvent::PreCreateTable);
  S.Status.checkCancelled();
  if (!S.InTransaction)
    S.Txn->commit();
  charge("commit");
  if (NewTable)
    fire(HookEvent::CommitCreateTable);
  Hooks.NewTable = nullptr;
  fire(HookEvent::PostExecute);
}

void StatementRunner::runDry(const ast::Stmt &Statement) {
  if (!compile(Statement))
    return;
  if (S.Options.Mode == RunMode::Explain)
    checkPrivileges();
  checkAllowedInTransaction();
  if (S.Options.Mode == RunMode::Explain) {
    ast::ExplainStmt Plain;
    Plain.Formatted = S.Options.PlansAsJson;
    Plain.Body = &Statement;
    S.Out.print(describePlan(Plain, nullptr));
  }
  DiscardingSink Nowhere;
  executePlan(Nowhere, nullptr);
  fire(HookEvent::PostExecute);
}

void StatementRunner::runExplain(const ast::ExplainStmt &Explain) {
  if (Explain.Cbo || Explain.Rewrite || Explain.Reoptimization || Explain.Debug || Explain.Ddl ||
      isa<ast::TransactionStmt>(Explain.Body))
    notImplemented("this form of EXPLAIN", Explain.Range);
  bool Runs = Explain.Analyze && S.Options.Mode == RunMode::Run;
  if (Runs && S.InTransaction)
    fail(ErrorMsg::OP_NOT_ALLOWED_IN_TXN, "EXPLAIN ANALYZE is not allowed in a transaction");
  if (!(Runs ? compileAndLock(*Explain.Body) : compile(*Explain.Body, /*OnlyExplained=*/true)))
    return;

  if (!Runs && !Explain.Authorization && S.Options.Mode != RunMode::Check)
    checkPrivileges();
  RunStatistics Statistics;
  if (Runs && !Resolved.Destinations.empty()) {
    DiscardingSink Nowhere;
    executePlan(Nowhere, &Statistics);
  }
  if (S.Options.Mode != RunMode::Check)
    writeLines(S.Out, "Explain", describePlan(Explain, Runs ? &Statistics : nullptr));
  // As in Hive, EXPLAIN ANALYZE keeps nothing that it wrote.
  if (!S.InTransaction && !S.Txn->isDryRun())
    S.Txn->rollback();
}

std::string StatementRunner::describePlan(const ast::ExplainStmt &Explain,
                                          const RunStatistics *Statistics) {
  if (Explain.Locks)
    return describeLocks(locksFor(Resolved, S.Txn->catalog()));
  if (S.Options.Graphviz)
    return emitGraphviz(ThePlan);
  ExplainOptions How;
  How.Shows = Explain.Dependency      ? ExplainOptions::Dependency
              : Explain.Logical       ? ExplainOptions::Logical
              : Explain.Authorization ? ExplainOptions::Authorization
              : Explain.Ast           ? ExplainOptions::SyntaxTree
                                      : ExplainOptions::Stages;
  How.Layout = explainStyle(S.Conf);
  How.Extended = Explain.Extended;
  How.Formatted = Explain.Formatted;
  How.OnlyVectorization = Explain.VectorizationOnly;
  if (Explain.Vectorization)
    How.Vectorization = vectorLevelOf(Explain);
  if (How.Layout == ExplainOptions::Classic || Explain.Ast)
    How.Tree = ast::printTree(*Explain.Body, Text.Text,
                              {.BareCreateTableName = !Explain.Ast, .Indented = Explain.Ast});
  if (Explain.Authorization)
    How.MissingPrivileges = missingPrivileges(S.access(), Resolved);
  if (Statistics) {
    How.Actuals.emplace();
    for (auto [Op, Counts] : Statistics->Operators)
      (*How.Actuals)[Op] = {Counts.Rows, Counts.Seconds, Counts.Parts};
  }
  return explain(ThePlan, How);
}

void StatementRunner::fire(HookEvent Event) {
  for (const std::shared_ptr<Hook> &H : S.Observers)
    H->run(Event, Hooks);
  if (S.Options.Mode != RunMode::Run)
    return;
  if (Event == HookEvent::PreExecute && S.Conf.get(setting::LogExplainOutput)) {
    ast::ExplainStmt Extended;
    Extended.Extended = true;
    Extended.Body = Hooks.Syntax;
    S.Out.log(describePlan(Extended, nullptr));
  }
  runConfiguredHooks(Event, Hooks);
}

void StatementRunner::charge(std::string Phase) {
  if (!S.Options.TimeReport)
    return;
  auto Now = std::chrono::steady_clock::now();
  Times.emplace_back(std::move(Phase), std::chrono::duration<double>(Now - LastCharge).count());
  LastCharge = Now;
}

void StatementRunner::printTimes() {
  std::string Report = fmt::format("Time report for {}\n", S.Conf.get(setting::QueryId));
  for (const auto &[Phase, Seconds] : Times)
    Report += fmt::format("  {:<28}{:10.3f} ms\n", Phase, Seconds * 1000);
  S.Out.log(Report);
}

} // namespace hivec
