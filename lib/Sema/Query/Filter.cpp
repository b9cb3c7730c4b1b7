#include "Sema/Query/Filter.h"

#include "Sema/Query/Subqueries.h"
#include "Sema/Query/Syntax.h"

namespace hivec {

static void applySubqueryTerm(const Resolver &R, const ast::Expr &Term) {
  const ast::Expr *Inner = &Term;
  bool Wanted = true;
  for (; const ast::OperatorExpr *Not = asOperator(*Inner, "not"); Wanted = !Wanted)
    Inner = Not->Operands[0];
  const auto *Test = dyn_cast<ast::SubqueryExpr>(Inner);
  if (Test && (Test->Form == ast::SubqueryKind::In || Test->Form == ast::SubqueryKind::Exists))
    return filterBySubquery(R, *Test, Wanted);
  const Expr *Condition = R.condition(Term);
  *R.Rows = R.A.Build.filter(*R.Rows, Condition);
}

const Expr *applyFilter(const Resolver &R, const ast::Expr &Condition) {
  Analysis &A = R.A;
  Relation *&Rows = *R.Rows;
  if (!hasSubquery(Condition)) {
    const Expr *Whole = R.condition(Condition);
    Rows = A.Build.filter(Rows, Whole);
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
    const Expr *Resolved = R.condition(*Term);
    (R.Outer && R.Outer->isUsedBy(Resolved) ? Correlated : Local).push_back(Resolved);
  }
  // A subquery may copy the rows below it, which is cheapest when they are few and uncorrelated.
  const Expr *Plain = A.Ctx.conjunction(Local);
  Rows = A.Build.filter(Rows, Plain);
  for (const ast::Expr *Term : WithSubqueries)
    A.attempt([&] { applySubqueryTerm(R, *Term); });
  Rows = A.Build.filter(Rows, A.Ctx.conjunction(Correlated));
  return Plain;
}

} // namespace hivec
