#include "Driver/StatementRunner.h"

#include "AST/DDL.h"
#include "Auth/Authorization.h"
#include "DDL/DDLTask.h"
#include "Driver/Engine.h"
#include "Driver/StageRunner.h"
#include "Driver/StatementLocks.h"
#include "Driver/Trial.h"
#include "Driver/Unchecked.h"
#include "Jvm/SessionClasses.h"
#include "Metastore/Catalog.h"
#include "Parse/Parser.h"
#include "Plan/Stages.h"
#include "Sema/DDL/Descriptors.h"
#include "Sema/Sema.h"
#include "Vector/Text.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Transaction.h"

#include <fmt/chrono.h>

#include <unistd.h>

namespace hivec {
namespace {

/// Unique on this machine: user_time_process_count.
std::string newQueryId(StringRef User) {
  static std::atomic<unsigned> Count = 0;
  auto Now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  return fmt::format("{}_{:%Y%m%d%H%M%S}_{}_{}", User, Now, getpid(), ++Count);
}

bool onlyDefines(const ast::Stmt &Statement) {
  const auto *View = dyn_cast<ast::CreateViewStmt>(&Statement);
  return (View && !View->Materialized) || isa<ast::CreateMacroStmt>(Statement);
}

bool changesRows(const ResolvedStatement &Statement) {
  return isa_and_nonnull<ast::UpdateStmt, ast::DeleteStmt, ast::MergeStmt>(Statement.Syntax);
}

/// A remote file that changes under a scan may first show as damage, or as a wrong answer.
void confirmingReads(const MetastoreSession &Session, function_ref<void()> Read) {
  if (!Session.Remote)
    return Read();
  try {
    Read();
  } catch (const Error &Failure) {
    if (Failure.Code == ErrorMsg::CORRUPT_DATA || Failure.Code == ErrorMsg::FILE_ERROR)
      Session.Remote->explainFailure();
    throw;
  }
  Session.Remote->confirmReads();
}

} // namespace

void reportErrors(DiagnosticEngine &Diags, function_ref<void()> Step) {
  try {
    Step();
  } catch (const Error &Failure) {
    Diags.report(Failure);
  } catch (const std::bad_alloc &) {
    Diags.error(ErrorMsg::OUT_OF_MEMORY, {}, "the machine has no more memory");
  } catch (const std::exception &Failure) {
    Diags.error(ErrorMsg::INTERNAL_ERROR, {}, "internal error: {}", Failure.what());
  }
}

const ast::Stmt *StatementRunner::parse() {
  return parseStatement(Text, Syntax, TheSession.parseOptions(Assumed.Gaps));
}

bool StatementRunner::rehearse(bool Compiles) {
  IsRehearsal = true;
  const ast::Stmt *Statement = Hooks.Syntax = parse();
  const auto *Explain = dyn_cast_or_null<ast::ExplainStmt>(Statement);
  if (Explain)
    Statement = Explain->Body;
  return Statement && (!Compiles || isa<ast::TransactionStmt>(Statement) ||
                       compile(*Statement, /*OnlyExplained=*/Explain != nullptr));
}

void StatementRunner::reportRefusals(function_ref<void()> Step) {
  auto Outer = std::exchange(TheSession.HeldBack, std::vector<Diagnostic>());
  reportErrors(Diags, Step);
  std::vector<Diagnostic> Found = *TheSession.HeldBack; // Without what the trials may add.
  auto First = llvm::find_if(Found, [](const Diagnostic &Each) { return !Each.Flag; });
  if (First != Found.end() && !Hooks.Statement && Result.Reached != Outcome::Execution &&
      TheSession.NotesOtherVersions)
    if (std::string Note = noteOtherVersions(TheSession, Text, *First); !Note.empty()) {
      First->Notes.push_back(std::move(Note));
      Result.Failure = Found.front();
    }
  TheSession.HeldBack = std::move(Outer);
  for (const Diagnostic &Each : Found)
    TheSession.Out.diagnose(Each);
}

void StatementRunner::run() {
  if (TheSession.Options.Mode == RunMode::SyntaxOnly)
    return reportRefusals([&] { parse(); });
  if (TheSession.Options.Mode == RunMode::Run) {
    TheSession.Conf.set(setting::QueryId, newQueryId(TheSession.user()));
    TheSession.Metastore.setStatement(Text.Text);
  }

  bool Completed = false;
  reportRefusals([&] {
    fire(HookEvent::PreDriverRun);
    Hooks.Syntax = parse();
    charge("parse");
    if (!Hooks.Syntax)
      return warnOfUnreadStatement(Diags, Text, Assumed.Gaps.back().Variable);
    if (!TheSession.Filter || TheSession.Filter(*Hooks.Syntax, Text))
      runParsed();
    Completed = !Diags.hasErrors();
  });
  if (!Completed)
    reportErrors(Diags, [&] { recover(); });
  else
    fire(HookEvent::PostDriverRun);
  if (TheSession.Options.TimeReport)
    printTimes();
}

void StatementRunner::runParsed() {
  Result.Reached = Outcome::Analysis;
  if (auto *Control = dyn_cast<ast::TransactionStmt>(Hooks.Syntax))
    controlTransaction(*Control);
  else if (auto *Explain = dyn_cast<ast::ExplainStmt>(Hooks.Syntax))
    runExplain(*Explain);
  else if (auto *Prepare = dyn_cast<ast::PrepareStmt>(Hooks.Syntax))
    runPrepare(*Prepare);
  else if (TheSession.Options.Mode == RunMode::Run)
    runStatement(*Hooks.Syntax);
  else
    runDry(*Hooks.Syntax);
}

void StatementRunner::recover() {
  if (TheSession.Lenient == Leniency::Definitions && (!Hooks.Syntax || Diags.hasHardErrors()))
    TheSession.Checked.defineOpen(*TheSession.Txn, Text.Text, TheSession.State.Database);
  if (TheSession.Txn->isDryRun())
    return;
  TheSession.InTransaction = false;
  TheSession.Txn->rollback();
  Diagnostic Failure = *Diags.firstError();
  Hooks.Failure = &Failure;
  if (Hooks.NewTable)
    fire(HookEvent::RollbackCreateTable);
  fire(HookEvent::Failure);
}

bool StatementRunner::compile(const ast::Stmt &Statement, bool OnlyExplained) {
  if (const auto *Prepare = dyn_cast<ast::PrepareStmt>(&Statement))
    return compile(*Prepare->Body, /*OnlyExplained=*/true);
  Hooks.Statement = nullptr;
  Hooks.ThePlan = nullptr;
  Compiled = std::make_unique<Compilation>(
      TheSession, *TheSession.Txn, Text, Diags, Assumed,
      Compilation::Purpose{.MayRunUserCode = TheSession.runsClasses() && !IsRehearsal,
                           .MakesCalls = !OnlyExplained && !onlyDefines(Statement),
                           .OnlyExplained = OnlyExplained});
  Hooks.Ctx = Ctx = &Compiled->sema().Ctx;
  // A plan that is shown stays Hive's.
  if (TheSession.Options.CountsModifiedRows && TheSession.Options.Mode == RunMode::Run &&
      &Statement == Hooks.Syntax)
    Compiled->sema().ChangedRows = &RowsChanged;

  // A warning that -Werror made an error does not keep --check from learning the statement's DDL.
  auto Failed = [&] {
    return TheSession.Options.Mode == RunMode::Check ? Diags.hasHardErrors() : Diags.hasErrors();
  };
  fire(HookEvent::PreAnalyze);
  Resolved = analyze(Compiled->sema(), Statement);
  charge("analyze");
  if (Failed())
    return false;

  if (!Resolved.IsSketch) {
    PlanContext Planning{TheSession.Conf,         Diags, TheSession.Txn->catalog(),
                         TheSession.Txn->files(), *Ctx,  OnlyExplained};
    ThePlan = makePlan(Planning, Resolved);
    charge("optimize");
    if (Failed())
      return false;
    Hooks.ThePlan = &ThePlan;
  }
  Hooks.Statement = &Resolved;
  fire(HookEvent::PostAnalyze);
  return true;
}

void StatementRunner::checkPrivileges() { authorize(TheSession.access(), Resolved); }

bool StatementRunner::compileAndLock(const ast::Stmt &Statement) {
  do {
    if (!compile(Statement))
      return false;
    checkPrivileges();
    TheSession.Txn->lock(locksFor(Resolved, TheSession.Txn->catalog()));
    charge("lock");
  } while (TheSession.Txn->refresh());
  return true;
}

void StatementRunner::executePlan(ResultSink &Sink, RunStatistics *Statistics) {
  Result.Reached = Outcome::Execution;
  TaskContext Task{
      {TheSession.Conf, Diags, *TheSession.Txn, TheSession.State.Files, Sink, TheSession.Status},
      TheSession.State};
  if (changesRows(Resolved) && !Resolved.Destinations.empty())
    Task.Rewritten = Resolved.Destinations.front().Target;
  if (!Resolved.IsSketch)
    confirmingReads(TheSession.Metastore,
                    [&] { RowsWritten = runStages(Task, ThePlan, Statistics); });
  else if (isa_and_nonnull<CreateTableDesc>(Resolved.DDL))
    runDDL(Task, *Resolved.DDL);
  if (const auto *Declared = dyn_cast_or_null<FunctionDesc>(Resolved.DDL))
    for (const auto &[Kind, Location] : Declared->Function.Resources) {
      if (Kind == ResourceKind::Jar)
        TheSession.addJar(Text, Location);
      else if (Kind == ResourceKind::File)
        TheSession.classes().addFile(Location);
    }
  if (Statistics)
    for (auto [Which, Seconds] : Statistics->StageSeconds)
      Times.emplace_back(
          fmt::format("  Stage-{} ({})", Which->Number, stageKindName(Which->K).lower()), Seconds);
  charge("execute");
}

std::optional<uint64_t> StatementRunner::modifiedRows() const {
  if (!changesRows(Resolved))
    return Resolved.Kind == Operation::Query || Resolved.Kind == Operation::CreateTableAsSelect
               ? RowsWritten
               : 0;
  if (Resolved.Destinations.empty())
    return std::nullopt;
  return Resolved.Destinations.front().RowChange.empty() ? RowsChanged.load() : RowsWritten;
}

void StatementRunner::runStatement(const ast::Stmt &Statement) {
  if (!compileAndLock(Statement))
    return;
  checkAllowedInTransaction();
  fire(HookEvent::PreExecute);
  if (TheSession.Options.OtherEngine && !Resolved.Destinations.empty()) {
    Result.Reached = Outcome::Execution;
    TheSession.Options.OtherEngine->compute(TheSession, *Ctx, Resolved);
    ResolvedStatement &Remainder = *Ctx->make<ResolvedStatement>(Resolved);
    PlanContext Planning{TheSession.Conf, Diags, TheSession.Txn->catalog(), TheSession.Txn->files(),
                         *Ctx};
    ThePlan = makePlan(Planning, Remainder);
    charge("engine");
  }
  RunStatistics Statistics;
  executePlan(TheSession.Out, TheSession.Options.TimeReport ? &Statistics : nullptr);
  if (Diags.hasErrors())
    return;

  if (Resolved.Kind == Operation::CreateTable && TheSession.Txn->hasChanges())
    for (const Entity &Object : Resolved.Outputs)
      if (TablePtr T = Object.K == Entity::Table
                           ? TheSession.Txn->catalog().getTable(Object.DatabaseName, Object.Name)
                           : nullptr;
          T && T->isNonNative())
        Hooks.NewTable = (NewTable = T).get();
  if (NewTable)
    fire(HookEvent::PreCreateTable);
  TheSession.Status.checkCancelled();
  if (!TheSession.InTransaction)
    TheSession.Txn->commit();
  charge("commit");
  if (TheSession.Options.CountsModifiedRows)
    Result.ModifiedRows = modifiedRows();
  if (NewTable)
    fire(HookEvent::CommitCreateTable);
  Hooks.NewTable = nullptr;
  fire(HookEvent::PostExecute);
}

void StatementRunner::runDry(const ast::Stmt &Statement) {
  TheSession.Checked.makeWayFor(*TheSession.Txn, Text.Text, TheSession.State.Database);
  if (!compile(Statement))
    return;
  if (TheSession.Options.Mode == RunMode::Explain)
    checkPrivileges();
  checkAllowedInTransaction();
  if (TheSession.Options.Mode == RunMode::Explain) {
    ast::ExplainStmt Plain;
    Plain.Body = &Statement;
    TheSession.Out.print(describePlan(Plain, nullptr));
    fire(HookEvent::Explained);
  }
  if (TheSession.isLenient())
    CheckedTables::prepare(*TheSession.Txn, Resolved);
  DiscardingSink Nowhere;
  executePlan(Nowhere, nullptr);
  if (TheSession.isLenient())
    TheSession.Checked.note(Resolved, Text.Text);
  fire(HookEvent::PostExecute);
}

void StatementRunner::runPrepare(const ast::PrepareStmt &Prepare) {
  if (!compile(Prepare))
    return;
  if (TheSession.Options.Mode != RunMode::Check)
    checkPrivileges();
  TheSession.Prepared.add(Prepare, Text, TheSession.State.Database);
  if (!TheSession.InTransaction && !TheSession.Txn->isDryRun())
    TheSession.Txn->rollback();
}

void StatementRunner::fire(HookEvent Event) {
  if (IsRehearsal)
    return;
  for (const std::shared_ptr<Hook> &H : TheSession.Observers)
    H->run(Event, Hooks);
  if (TheSession.Options.Mode != RunMode::Run)
    return;
  if (Event == HookEvent::PreExecute && TheSession.Conf.get(setting::LogExplainOutput)) {
    ast::ExplainStmt Extended;
    Extended.Extended = true;
    Extended.Body = Hooks.Syntax;
    TheSession.Out.log(describePlan(Extended, nullptr));
  }
  runConfiguredHooks(Event, Hooks);
}

void StatementRunner::charge(std::string Phase) {
  if (!TheSession.Options.TimeReport)
    return;
  auto Now = std::chrono::steady_clock::now();
  Times.emplace_back(std::move(Phase), std::chrono::duration<double>(Now - LastCharge).count());
  LastCharge = Now;
}

void StatementRunner::printTimes() {
  std::string Report = fmt::format("Time report for {}\n", TheSession.Conf.get(setting::QueryId));
  for (const auto &[Phase, Seconds] : Times)
    Report += fmt::format("  {:<28}{:10.3f} ms\n", Phase, Seconds * 1000);
  TheSession.Out.log(Report);
}

} // namespace hivec
