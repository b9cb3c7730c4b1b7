#include "Sema/Queries.h"

#include "Metastore/Model.h"
#include "Sema/Query/Literals.h"
#include "Sema/Query/Query.h"
#include "Sema/Query/Tables.h"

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

Relation *readPartition(SemaContext &S, const ast::TableName &Name, const Table &View,
                        ArrayRef<std::string> Values) {
  Analysis A(S);
  auto &Reference = *S.Ctx.make<ast::NamedTable>();
  Reference.Table = Name;
  NamedRelation Rows = analyzeNamedTable(A, Reference);
  if (Rows.Names.IsOpen || S.Diags.hasErrors())
    return A.Build.oneRow();
  std::vector<const Expr *> Tests;
  for (auto [Id, Key, Value] :
       llvm::zip(ArrayRef(Rows.Rel->Outputs).take_back(Values.size()), View.PartitionKeys, Values))
    Tests.push_back(
        S.Ctx.call("=", {S.Ctx.column(Id), S.Ctx.explicitCast(S.Ctx.string(Value), Key.Ty)}));
  return A.Build.filter(Rows.Rel, S.Ctx.conjunction(Tests));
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
    return literalValue(*Literal, S.Source, S.Conf);
  return evaluate(resolveOver(S, E, {}), nullptr);
}

} // namespace hivec
