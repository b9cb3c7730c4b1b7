#include "DDL/Constraints.h"

#include "AST/Expr.h"
#include "Basic/Diagnostics.h"
#include "Basic/Settings.h"
#include "Parse/Parser.h"
#include "Sema/DDL/TableClauses.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Transaction.h"

namespace hivec::ddl {

static ast::Constraint::ConstraintKind syntaxOf(ConstraintKind Kind) {
  switch (Kind) {
  case ConstraintKind::PrimaryKey:
    return ast::Constraint::PrimaryKey;
  case ConstraintKind::ForeignKey:
    return ast::Constraint::ForeignKey;
  case ConstraintKind::Unique:
    return ast::Constraint::Unique;
  case ConstraintKind::NotNull:
    return ast::Constraint::NotNull;
  case ConstraintKind::Default:
    return ast::Constraint::Default;
  case ConstraintKind::Check:
    return ast::Constraint::Check;
  }
  llvm_unreachable("every kind is handled");
}

static std::vector<ast::Name> asNames(ArrayRef<std::string> Texts) {
  std::vector<ast::Name> Names;
  for (const std::string &Text : Texts)
    Names.push_back({Text});
  return Names;
}

static void declareConstraint(Transaction &Txn, Table &T, const Constraint &Wanted) {
  const Settings &Conf = Txn.session().settings();
  const std::vector<ast::Name> Columns = asNames(Wanted.Columns),
                               ParentColumns = asNames(Wanted.ParentColumns);
  ast::Constraint Written{.Kind = syntaxOf(Wanted.Kind),
                          .Id = {Wanted.Name.empty() ? StringRef() : Wanted.Name},
                          .Columns = Columns,
                          .Parent = {{Wanted.ParentDatabase}, {Wanted.ParentTable}},
                          .ParentColumns = ParentColumns,
                          .Enable = Wanted.Enable,
                          .Validate = Wanted.Validate,
                          .Rely = Wanted.Rely};
  const SourceText Text = SourceText::whole("<constraint>", Wanted.Expression);
  ast::ASTContext Syntax;
  if (Wanted.Kind == ConstraintKind::Default || Wanted.Kind == ConstraintKind::Check)
    Written.Value = parseExpression(Text, Syntax, {.Version = &Conf.dialect(), .IsStored = true});

  DiagnosticEngine Diags([](const Diagnostic &) {});
  Diags.beginStatement(&Text);
  QueryContext Ctx(FunctionContext{&Conf, T.Database});
  SessionFunctions None;
  SemaContext Sema{Conf, Diags, Txn.catalog(), Txn.files(), Ctx, None, Text};
  DDLAnalyzer Analyzer(Sema);
  addConstraints(Analyzer, T, Written);
  if (const std::optional<Diagnostic> &First = Diags.firstError())
    fail(First->Code, "{}", First->Message);
}

void declareConstraints(Transaction &Txn, Table &T, std::vector<Constraint> Wanted) {
  // A foreign key may refer to a key of its own table.
  std::ranges::stable_partition(
      Wanted, [](const Constraint &Each) { return Each.Kind != ConstraintKind::ForeignKey; });
  for (const Constraint &Each : Wanted)
    declareConstraint(Txn, T, Each);
}

} // namespace hivec::ddl
