// The statements on an Iceberg table's snapshots, branches and tags. Whether those exist is found
// out when they run.
#include "AST/Expr.h"
#include "Basic/Settings.h"
#include "Sema/DDL/IcebergTables.h"
#include "Sema/Iceberg/Views.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::ddl {

using Action = ast::AlterAction;

static std::optional<int64_t> millisOfPeriod(SemaContext &Sema, const ast::Period &Written) {
  const int64_t Unit = int64_t(Written.Minutes) * 60'000;
  if (!Written.Amount)
    return std::nullopt;
  return evaluateCount(Sema, *Written.Amount, INT64_MAX / Unit) * Unit;
}

static iceberg::CreateRef describeRef(SemaContext &Sema, const ast::RefClause &Written,
                                      bool IsTag) {
  iceberg::CreateRef New{Written.Ref.Text.str(),
                         {.IsTag = IsTag,
                          .MaxRefAgeMillis = millisOfPeriod(Sema, Written.Retain),
                          .MaxSnapshotAgeMillis = millisOfPeriod(Sema, Written.MaxAge)}};
  if (Written.MinSnapshots)
    New.Limits.MinSnapshotsToKeep = evaluateCount(Sema, *Written.MinSnapshots, INT32_MAX);
  if (Written.Of)
    New.Of = resolveSnapshotName(Sema, *Written.Of);
  return New;
}

/// Nothing unless the argument is one id, or several between commas.
static std::optional<std::vector<int64_t>> evaluateIds(SemaContext &Sema,
                                                       const ast::Expr &Written) {
  const std::string Text = evaluateText(Sema, Written);
  std::vector<int64_t> Ids;
  for (StringRef Item : llvm::split(Text, ','))
    if (Item.trim().getAsInteger(10, Ids.emplace_back()))
      return std::nullopt;
  return Ids;
}

static iceberg::Expiry describeExpiry(SemaContext &Sema, ast::ExprList Arguments) {
  if (Arguments.empty())
    return {};
  if (Arguments.size() == 2)
    return {.MadeBetween = {
                {evaluateMillis(Sema, *Arguments[0]), evaluateMillis(Sema, *Arguments[1])}}};
  if (std::optional<std::vector<int64_t>> Ids = evaluateIds(Sema, *Arguments[0]))
    return {.Ids = std::move(*Ids)};
  return {.OlderThan = evaluateMillis(Sema, *Arguments[0])};
}

static decltype(iceberg::Action::Held) describeAction(SemaContext &Sema,
                                                      const ast::AlterTableStmt &Stmt) {
  ast::ExprList Arguments = Stmt.Arguments;
  switch (Stmt.Action) {
  case Action::CreateBranch:
  case Action::CreateTag:
    return describeRef(Sema, *Stmt.Ref, Stmt.Action == Action::CreateTag);
  case Action::DropBranch:
  case Action::DropTag:
    return iceberg::DropRef{Stmt.Ref->Ref.Text.str(), Stmt.Action == Action::DropTag,
                            Stmt.IfExists};
  case Action::Rollback:
    if (auto Ids = evaluateIds(Sema, *Arguments[0]); Ids && Ids->size() == 1)
      return iceberg::Rollback{Ids->front()};
    return iceberg::Rollback{iceberg::AtTime{evaluateMillis(Sema, *Arguments[0])}};
  case Action::SetCurrentSnapshot:
    return iceberg::SetCurrent{resolveSnapshotName(Sema, {ast::AsOf::Version, Arguments[0]})};
  case Action::FastForward:
    return iceberg::FastForward{Arguments.size() == 2 ? evaluateText(Sema, *Arguments[0])
                                                      : iceberg::MainBranch.str(),
                                evaluateText(Sema, *Arguments.back())};
  case Action::CherryPick:
    return iceberg::CherryPick{evaluateCount(Sema, *Arguments[0], INT64_MAX)};
  case Action::RetainSnapshots:
    return iceberg::Expiry{.RetainLast = evaluateCount(Sema, *Arguments[0], INT32_MAX)};
  default:
    return describeExpiry(Sema, Arguments);
  }
}

void actOnSnapshots(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt) {
  SemaContext &Sema = Analyzer.Sema;
  if (Stmt.Action == Action::DeleteOrphanFiles) {
    constexpr int64_t ThreeDays = int64_t(3) * 24 * 3600 * 1000;
    Analyzer.make<DeleteOrphansDesc>(Operation::ExecuteAction, &T, Stmt.Table).BeforeMillis =
        Stmt.Arguments.empty() ? iceberg::currentMillis() - ThreeDays
                               : evaluateMillis(Sema, *Stmt.Arguments[0]);
    return;
  }
  const Operation Kind = Stmt.Action == Action::CreateBranch ? Operation::CreateBranch
                         : Stmt.Action == Action::CreateTag  ? Operation::CreateTag
                         : Stmt.Action == Action::DropBranch ? Operation::DropBranch
                         : Stmt.Action == Action::DropTag    ? Operation::DropTag
                                                             : Operation::ExecuteAction;
  auto &Desc = Analyzer.make<SnapshotActionDesc>(Kind, &T, Stmt.Table);
  Desc.Action = std::make_shared<iceberg::Action>(describeAction(Sema, Stmt));
  Desc.Text = Sema.Source.slice({Stmt.Table.Range.End, Stmt.Range.End}).trim();
}

} // namespace hivec::ddl
