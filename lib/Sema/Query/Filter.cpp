#include "Sema/Query/Filter.h"

#include "Sema/Query/Subqueries.h"
#include "Sema/Query/Syntax.h"

namespace hivec {

static void applySubqueryTerm(const Resolver &TheResolver, const ast::Expr &Term) {
  const ast::Expr *Inner = &Term;
  bool Wanted = true;
  for (; const ast::OperatorExpr *Not = asOperator(*Inner, "not"); Wanted = !Wanted)
    Inner = Not->Operands[0];
  const auto *Test = dyn_cast<ast::SubqueryExpr>(Inner);
  if (Test && (Test->Form == ast::SubqueryKind::In || Test->Form == ast::SubqueryKind::Exists))
    return filterBySubquery(TheResolver, *Test, Wanted);
  const Expr *Condition = TheResolver.condition(Term);
  *TheResolver.Rows = TheResolver.Analyzer.Build.filter(*TheResolver.Rows, Condition);
}

const Expr *applyFilter(const Resolver &TheResolver, const ast::Expr &Condition) {
  Analysis &Analyzer = TheResolver.Analyzer;
  Relation *&Rows = *TheResolver.Rows;
  if (!hasSubquery(Condition)) {
    const Expr *Whole = TheResolver.condition(Condition);
    Rows = Analyzer.Build.filter(Rows, Whole);
    return Whole;
  }

  SmallVector<const ast::Expr *, 8> Terms, WithSubqueries;
  splitConjuncts(Condition, Terms);
  std::vector<const Expr *> Local, Correlated;
  for (const ast::Expr *Term : Terms) {
    if (hasSubquery(*Term)) {
      WithSubqueries.push_back(Term);
      continue;
    }
    const Expr *Resolved = TheResolver.condition(*Term);
    (TheResolver.Outer && TheResolver.Outer->isUsedBy(Resolved) ? Correlated : Local)
        .push_back(Resolved);
  }
  // A subquery may copy the rows below it, which is cheapest when they are few and uncorrelated.
  const Expr *Plain = Analyzer.Ctx.conjunction(Local);
  Rows = Analyzer.Build.filter(Rows, Plain);
  for (const ast::Expr *Term : WithSubqueries)
    Analyzer.attempt([&] { applySubqueryTerm(TheResolver, *Term); });
  Rows = Analyzer.Build.filter(Rows, Analyzer.Ctx.conjunction(Correlated));
  return Plain;
}

} // namespace hivec
