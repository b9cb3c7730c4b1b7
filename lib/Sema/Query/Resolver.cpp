#include "Sema/Query/Resolver.h"

#include "Sema/Query/Grouping.h"
#include "Sema/Query/Literals.h"
#include "Sema/Query/Subqueries.h"

#include <llvm/Support/ErrorHandling.h>

namespace hivec {

bool OuterQuery::isUsedBy(const Expr *E) const {
  bool Found = false;
  if (!Used.empty())
    forEachColumn(E, [&](ColumnId Id) { Found |= Used.contains(Id); });
  return Found;
}

const Expr *Resolver::regroup(const Expr *E) const {
  return Groups ? Groups->regroup(E, InSortKey) : E;
}

const Expr *Resolver::resolve(const ast::Expr &E) const { return regroup(operand(E)); }

const Expr *Resolver::reference(const NamedColumn &Column, SourceRange Range) const {
  return regroup(column(Column, Range));
}

const Expr *Resolver::condition(const ast::Expr &E) const {
  const Expr *Result = resolve(E);
  const Type *Ty = Result->Ty;
  // Hive compiles any condition. Its vectorized filters cast a number, a text or a timestamp.
  if (Ty->is(TypeKind::Boolean) || Ty->is(TypeKind::Void) || Ty->is(TypeKind::Unknown) ||
      Ty->isNumeric() || Ty->isText() || Ty->isTimestamp())
    return A.Ctx.implicitCast(Result, Type::boolean(), /*Shown=*/false);
  A.error(ErrorMsg::GENERIC_ERROR, E.Range, "the condition in {} has type {}, not boolean", Clause,
          Ty->name());
  return A.invalidExpr();
}

std::vector<const Expr *> Resolver::regroup(std::vector<const Expr *> List) const {
  for (const Expr *&E : List)
    E = regroup(E);
  return List;
}

std::vector<const Expr *> Resolver::list(ast::ExprList List) const {
  return regroup(operands(List));
}

SortKey makeSortKey(const Expr *Value, const ast::OrderItem &Item, Conventions Rules) {
  bool NullsFirst = Item.Nulls == ast::NullOrder::Default
                        ? Item.Descending != Rules.has(Feature::NullsAreSmallest)
                        : Item.Nulls == ast::NullOrder::First;
  return {Value, Item.Descending, NullsFirst};
}

SortKey Resolver::sortKey(const ast::OrderItem &Item) const {
  return makeSortKey(resolve(*Item.Value), Item, A.Conf);
}

const Expr *Resolver::operand(const ast::Expr &E) const {
  const Expr *Result = nullptr;
  return A.attempt([&] { Result = dispatch(E); }) ? Result : A.invalidExpr();
}

std::vector<const Expr *> Resolver::operands(ast::ExprList List) const {
  std::vector<const Expr *> Result;
  Result.reserve(List.size());
  for (const ast::Expr *E : List) {
    const auto *Star = dyn_cast<ast::StarExpr>(E);
    if (!Star) {
      Result.push_back(operand(*E));
      continue;
    }
    bool Expanded = A.attempt([&] {
      for (const NamedColumn *Column : expandStar(*Star))
        Result.push_back(column(*Column, Star->Range));
    });
    if (!Expanded || Names.IsOpen)
      Result.push_back(A.invalidExpr());
  }
  return Result;
}

static StringRef intervalUnitName(ast::IntervalUnit Unit) {
  switch (Unit) {
  case ast::IntervalUnit::YearToMonth:
    return "year to month";
  case ast::IntervalUnit::DayToSecond:
    return "day to second";
  case ast::IntervalUnit::Year:
    return "year";
  case ast::IntervalUnit::Month:
    return "month";
  case ast::IntervalUnit::Day:
    return "day";
  case ast::IntervalUnit::Hour:
    return "hour";
  case ast::IntervalUnit::Minute:
    return "minute";
  case ast::IntervalUnit::Second:
    return "second";
  }
  llvm_unreachable("every kind is handled");
}

static const Expr *resolveInterval(Analysis &A, const ast::IntervalExpr &E, const Expr *Amount) {
  StringRef Unit = intervalUnitName(E.Unit);
  const Expr *Interval =
      A.Ctx.call("internal_interval", {A.Ctx.string(Unit), Amount}, A.place(E.Range));
  // Folding leaves a call that fails as it is.
  const auto *Literal = dyn_cast<ast::Literal>(E.Value);
  if (Literal && isa<CallExpr>(Interval))
    fail(ErrorMsg::GENERIC_ERROR, E.Range, "'{}' is not a valid amount for a {} interval",
         Literal->Text, Unit);
  return Interval;
}

static SmallVector<const ast::Expr *, 8> partsOf(const ast::CaseExpr &E) {
  SmallVector<const ast::Expr *, 8> Parts;
  if (E.Operand)
    Parts.push_back(E.Operand);
  for (const ast::WhenClause &Clause : E.Whens)
    Parts.append({Clause.When, Clause.Then});
  if (E.Else)
    Parts.push_back(E.Else);
  return Parts;
}

const Expr *Resolver::dispatch(const ast::Expr &E) const {
  switch (E.Kind) {
  case ast::NodeKind::Literal:
    return A.Ctx.constant(literalValue(cast<ast::Literal>(E), *A.Text.Source, A.Conf),
                          A.place(E.Range));
  case ast::NodeKind::IntervalExpr: {
    const auto &Interval = cast<ast::IntervalExpr>(E);
    return resolveInterval(A, Interval, operand(*Interval.Value));
  }
  case ast::NodeKind::NameExpr:
    return name(cast<ast::NameExpr>(E));
  case ast::NodeKind::FieldExpr:
    return field(cast<ast::FieldExpr>(E));
  case ast::NodeKind::OperatorExpr:
    return applyOperator(cast<ast::OperatorExpr>(E));
  case ast::NodeKind::CallExpr:
    return call(cast<ast::CallExpr>(E));
  case ast::NodeKind::CastExpr: {
    const auto &Cast = cast<ast::CastExpr>(E);
    const Expr *Value = operand(*Cast.Operand);
    if (!Cast.Format && isa<ColumnExpr>(Value) && Value->Ty == Cast.Target.Ty) {
      // A view's expanded text leaves out a cast that does nothing.
      A.spell({E.Range.Begin, Cast.Operand->Range.Begin}, [] { return ""; });
      A.spell({Cast.Operand->Range.End, E.Range.End}, [] { return ""; });
    }
    if (!Cast.Format)
      return convert(Value, Cast.Target.Ty, E.Range);
    return A.Ctx.call("cast_format",
                      {Value, A.Ctx.string(Cast.Format.Text), A.Ctx.string(Cast.Target.Ty->name())},
                      A.place(E.Range));
  }
  case ast::NodeKind::CaseExpr: {
    const auto &Case = cast<ast::CaseExpr>(E);
    return A.Ctx.call(Case.Operand ? "case" : "when", operands(partsOf(Case)), A.place(E.Range));
  }
  case ast::NodeKind::SubqueryExpr:
    return subqueryValue(*this, cast<ast::SubqueryExpr>(E));
  case ast::NodeKind::StarExpr:
    fail(ErrorMsg::INVALID_COLUMN, E.Range, "* cannot be used in {}", Clause);
  default:
    fail(ErrorMsg::GENERIC_ERROR, E.Range, "DEFAULT cannot be used in {}", Clause);
  }
}

} // namespace hivec
