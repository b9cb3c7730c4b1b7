// Runs the HiveQL that a task writes for itself, through the same analysis, plan and executor as
// any other query.
#include "Basic/Diagnostics.h"
#include "Basic/Quoting.h"
#include "Basic/Settings.h"
#include "DDL/Tasks.h"
#include "Parse/Parser.h"
#include "Sema/DDL/PrintDDL.h"
#include "Sema/Sema.h"

namespace hivec::ddl {

/// Compiles Text, and runs it if there is a sink for its result.
static void process(ExecContext &E, const Settings &Conf, std::string Text, ResultSink *Results,
                    const FunctionContext *Caller = nullptr) {
  SourceText Source = SourceText::whole("generated", std::move(Text));
  // Places in generated text mean nothing to the user, so errors are given without them.
  DiagnosticEngine Diags([](const Diagnostic &) {});
  Diags.beginStatement(&Source);
  try {
    ast::ASTContext Syntax;
    QueryContext Ctx(Caller ? *Caller : FunctionContext{&Conf, E.Session.Database});
    SemaContext S{Conf, Diags, E.Txn, Ctx, *E.Session.Functions, Source};
    ResolvedStatement Statement = analyze(S, *parseStatement(Source, Syntax));
    PlanContext P{Conf, Diags, E.Txn, Ctx};
    Plan Staged = Diags.hasErrors() ? Plan() : makePlan(P, Statement);
    if (Results && !Diags.hasErrors()) {
      ExecContext Inner{Conf, Diags, E.Txn, E.Session, *Results, E.Status};
      execute(Inner, Staged);
    }
  } catch (const Error &Failure) {
    Diags.report(Failure);
  }
  if (const std::optional<Diagnostic> &First = Diags.firstError())
    throw Error(First->Code, {}, First->Message);
}

void runQuery(ExecContext &E, std::string Text, ResultSink &Results) {
  // These restrict how a user may write a query.
  Settings Conf = E.Conf;
  for (SettingKey Name :
       std::initializer_list<SettingKey>{setting::GroupbySkewindata, setting::MapredMode,
                                         setting::MapAggr, setting::SupportQuotedIdentifiers})
    Conf.reset(Name);
  // The statement that this one serves was allowed, whatever the kind of its table.
  Conf.set(setting::TxnManager, "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager");
  Conf.reset(setting::SupportConcurrency);
  process(E, Conf, std::move(Text), &Results);
}

void checkQuery(ExecContext &E, const DDLDesc &Parent, std::string Text) {
  process(E, E.Conf, std::move(Text), nullptr, Parent.Caller);
}

std::string fromClause(ExecContext &E, const Table &T, ArrayRef<std::string> PartitionValues) {
  std::string Text = "FROM " + printTableName(T);
  for (size_t Index = 0; Index < PartitionValues.size(); ++Index) {
    const Column &Key = T.PartitionKeys[Index];
    const std::string &Value = PartitionValues[Index];
    Text += Index == 0 ? " WHERE " : " AND ";
    std::string Equal =
        fmt::format("{} = CAST({} AS {})", quoteName(Key.Name), quoteString(Value), Key.Ty->name());
    Text += Value == E.Conf.get(setting::ExecDefaultPartitionName)
                ? fmt::format("({} OR {} IS NULL)", Equal, quoteName(Key.Name))
                : Equal;
  }
  return Text;
}

} // namespace hivec::ddl
