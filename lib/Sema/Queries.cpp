#include "Sema/Queries.h"

#include "Sema/Query/Literals.h"
#include "Sema/Query/Query.h"

namespace hivec {

AnalyzedQuery analyzeQuery(SemaContext &S, const ast::Query &Query, ResolvedStatement &Result,
                           QueryUse Use) {
  Analysis A(S);
  ViewTextEdits Edits;
  if (Use == QueryUse::View)
    A.Edits = &Edits;
  NamedRelation Rows = analyzeQuery(A, Query);
  A.collectInputs(Result.Inputs);
  AnalyzedQuery Analyzed{Rows.Rel};
  for (const NamedColumn &Column : Rows.Names.columns())
    Analyzed.Names.push_back(Column.Name);
  if (A.Edits)
    Analyzed.ExpandedText = Edits.apply(S.Source, Query.Range);
  return Analyzed;
}

const Expr *resolveOver(SemaContext &S, const ast::Expr &E, ArrayRef<ColumnId> Columns,
                        StringRef TableAlias) {
  Analysis A(S);
  Scope Names;
  for (ColumnId Id : Columns)
    Names.add({TableAlias.lower(), StringRef(S.Ctx.nameOf(Id)).lower(), Id});
  return Resolver(A, Names, "this place").resolve(E);
}

VectorPtr evaluateConstant(SemaContext &S, const ast::Expr &E) {
  if (const auto *Literal = dyn_cast<ast::Literal>(&E))
    return literalValue(*Literal, S.Source);
  return evaluate(resolveOver(S, E, {}), nullptr);
}

} // namespace hivec
