// A query whose rows go to the client, and the names that its columns have there.

#include "Sema/Query/Literals.h"
#include "Sema/Query/Query.h"
#include "Sema/Write/Write.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>

namespace hivec {

static void numberRepetitions(std::vector<std::string> &Names) {
  llvm::StringSet<> Taken;
  for (std::string &Name : Names) {
    std::string Stem = Name;
    for (unsigned Number = 1; !Taken.insert(Name).second; ++Number)
      Name = fmt::format("{}_{}", Stem, Number);
  }
}

Destination resultOf(Analysis &Analyzer, const NamedRelation &Rows, StringRef DefaultTable) {
  Destination To{.Query = Rows.Rel};
  bool Qualify = Analyzer.Conf.get(setting::ResultsetUseUniqueColumnNames);
  for (const NamedColumn &Column : Rows.Names.columns()) {
    StringRef Table = Column.Table.empty() ? DefaultTable : StringRef(Column.Table);
    To.ColumnNames.push_back(Qualify && !Table.empty() ? fmt::format("{}.{}", Table, Column.Name)
                                                       : Column.Name);
  }
  if (Analyzer.has(Feature::NumberedResultNames) && Analyzer.Conf.get(setting::CboEnable))
    numberRepetitions(To.ColumnNames);
  return To;
}

/// When Hive answers a query without a job, it prints a constant decimal without trailing zeros.
static void trimConstantDecimals(Analysis &Analyzer, NamedRelation &Rows) {
  const Relation *Top = isa<LimitRelation>(Rows.Rel) ? Rows.Rel->Inputs[0] : Rows.Rel;
  const auto *Project = dyn_cast<ProjectRelation>(Top);
  while (isa<ProjectRelation, FilterRelation, BlockRelation>(Top))
    Top = Top->Inputs[0];
  if (!Project || !Top->Inputs.empty())
    return;
  std::vector<const Expr *> Values = Analyzer.Build.columns(Project->Outputs);
  bool Changes = false;
  for (auto [Value, Column] : llvm::zip(Values, Project->Columns)) {
    const auto *Constant = dyn_cast<ConstantExpr>(Column.Value);
    if (!Constant || !Constant->Ty->is(TypeKind::Decimal) || Constant->Value->isNull(0))
      continue;
    VectorPtr Trimmed = decimalValue({Constant->Value->getDecimal(0), Constant->Ty->scale()});
    if (Trimmed->type()->scale() == Constant->Ty->scale())
      continue;
    Value = Analyzer.Ctx.constant(Trimmed);
    Changes = true;
  }
  if (Changes)
    Rows.Rel = Analyzer.Build.project(Rows.Rel, Values);
}

void analyzeQueryStatement(Analysis &Analyzer, const ast::QueryStmt &Query,
                           ResolvedStatement &Result) {
  const auto *Select = dyn_cast<ast::SelectQuery>(Query.Body);
  if (Select && Select->Items.size() == 1 && isa<ast::StarExpr>(Select->Items[0].Value))
    Analyzer.ShownAsIs = Select->From;
  // Hive reads a set operation as a subquery with this alias.
  StringRef Alias =
      isa<ast::SetQuery>(Query.Body) && !Analyzer.has(Feature::PlainSetColumnNames) ? "_u1" : "";
  NamedRelation Rows = analyzeQuery(Analyzer, *Query.Body);
  if (Analyzer.Conf.dialect().has(Feature::TrimmedConstantDecimals))
    trimConstantDecimals(Analyzer, Rows);
  Result.Destinations.push_back(resultOf(Analyzer, Rows, Alias));
}

} // namespace hivec
