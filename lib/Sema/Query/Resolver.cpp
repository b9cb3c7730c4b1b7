#include "Sema/Query/Resolver.h"

#include "Sema/Intrinsics.h"
#include "Sema/Query/Grouping.h"
#include "Sema/Query/Literals.h"
#include "Sema/Query/Subqueries.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/ErrorHandling.h>

namespace hivec {

bool OuterQuery::isUsedBy(const Expr *Value) const {
  bool Found = false;
  if (!Used.empty())
    forEachColumn(Value, [&](ColumnId Id) { Found |= Used.contains(Id); });
  return Found;
}

const Expr *Resolver::regroup(const Expr *Value) const {
  return Groups ? Groups->regroup(Value, InSortKey) : Value;
}

const Expr *Resolver::resolve(const ast::Expr &Written) const { return regroup(operand(Written)); }

const Expr *Resolver::reference(const NamedColumn &Column, SourceRange Range) const {
  return regroup(column(Column, Range));
}

/// Whether Term may be any test of any column.
static bool isUnknownTerm(const Expr *Term) {
  auto IsName = [](const Expr *Value) {
    Value = withoutHiddenCasts(Value);
    return Value->Args.empty() && Value->Ty->is(TypeKind::Unknown) && holdsUnknownValue(Value);
  };
  Term = withoutHiddenCasts(Term);
  return IsName(Term) || (!Term->Args.empty() && IsName(Term->Args[0]));
}

const Expr *Resolver::test(const ast::Expr &Written) const {
  const Expr *Result = operand(Written);
  return !Result->Ty->is(TypeKind::Boolean) && Analyzer.hasGap(Written.Range)
             ? Analyzer.Ctx.implicitCast(Result, Type::unknown())
             : Result;
}

const Expr *Resolver::condition(const ast::Expr &Written) const {
  const Expr *Result = regroup(test(Written));
  const Type *Ty = Result->Ty;
  if (Analyzer.Sema.Assumed && llvm::any_of(conjuncts(Result), isUnknownTerm))
    Analyzer.markSketch();
  // Hive compiles any condition. Its vectorized filters cast a number, a text or a timestamp.
  if (Ty->is(TypeKind::Boolean) || Ty->is(TypeKind::Void) || Ty->is(TypeKind::Unknown) ||
      Ty->isNumeric() || Ty->isText() || Ty->isTimestamp())
    return Analyzer.Ctx.implicitCast(Result, Type::boolean(), /*Shown=*/false);
  if (!Ty->isPrimitive() && Analyzer.has(Feature::LogicOfAnyType))
    return Analyzer.Ctx.call("isnotnull", Result, Result->Range);
  Analyzer.error(ErrorMsg::GENERIC_ERROR, Written.Range,
                 "the condition in {} has type {}, not boolean", Clause, Ty->name());
  return Analyzer.invalidExpr();
}

std::vector<const Expr *> Resolver::regroup(std::vector<const Expr *> List) const {
  for (const Expr *&Value : List)
    Value = regroup(Value);
  return List;
}

std::vector<const Expr *> Resolver::list(ast::ExprList List) const {
  return regroup(operands(List));
}

SortKey makeSortKey(const Expr *Value, const ast::OrderItem &Item, const Settings &Conf) {
  bool NullsFirst = Item.Nulls == ast::NullOrder::Default
                        ? Item.Descending == Conf.get(setting::DefaultNullsLast)
                        : Item.Nulls == ast::NullOrder::First;
  return {Value, Item.Descending, NullsFirst};
}

SortKey Resolver::sortKey(const ast::OrderItem &Item) const {
  return makeSortKey(resolve(*Item.Value), Item, Analyzer.Conf);
}

const Expr *Resolver::operand(const ast::Expr &Written) const {
  const Expr *Result = nullptr;
  if (!Analyzer.attempt([&] { Result = dispatch(Written); }))
    Result = Analyzer.invalidExpr();
  if (NameObserver *Observer = Analyzer.observer())
    Observer->expression(*this, Written, Result);
  return Result;
}

std::vector<const Expr *> Resolver::operands(ast::ExprList List) const {
  std::vector<const Expr *> Result;
  Result.reserve(List.size());
  for (const ast::Expr *Written : List) {
    const auto *Star = dyn_cast<ast::StarExpr>(Written);
    if (!Star) {
      Result.push_back(operand(*Written));
      continue;
    }
    bool Expanded = Analyzer.attempt([&] {
      for (const NamedColumn *Column : expandStar(*Star))
        Result.push_back(column(*Column, Star->Range));
    });
    if (!Expanded || starIsOpen(*Star))
      Result.push_back(Analyzer.invalidExpr());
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

static const Expr *resolveInterval(Analysis &Analyzer, const ast::IntervalExpr &Node,
                                   const Expr *Amount) {
  StringRef Unit = intervalUnitName(Node.Unit);
  const Expr *Interval = Analyzer.Ctx.call("internal_interval", {Analyzer.Ctx.string(Unit), Amount},
                                           Analyzer.place(Node.Range));
  // Folding leaves a call that fails as it is.
  const auto *Literal = dyn_cast<ast::Literal>(Node.Value);
  if (Literal && isa<CallExpr>(Interval) && !anyUnknown(Amount))
    fail(ErrorMsg::GENERIC_ERROR, Node.Range, "'{}' is not a valid amount for a {} interval",
         Literal->Text, Unit);
  return Interval;
}

static const Expr *resolveLiteral(Analysis &Analyzer, const ast::Literal &Literal) {
  SourceRange Range = Analyzer.place(Literal.Range);
  // PREPARE only checks its statement, so a parameter has neither a value nor a type.
  if (Literal.Form == ast::LiteralKind::Parameter)
    return unknownValue(Analyzer.Ctx, Literal.Text, Type::unknown(), Range);
  if (!Analyzer.isUnknown(Literal.Text))
    return Analyzer.Ctx.constant(literalValue(Literal, *Analyzer.Text.Source, Analyzer.Conf),
                                 Range);
  const Type *Ty = Literal.Form == ast::LiteralKind::String ? Type::string() : Type::unknown();
  return unknownValue(Analyzer.Ctx, Literal.Text, Ty, Range);
}

std::vector<const Expr *> Resolver::operands(const ast::CaseExpr &Node) const {
  std::vector<const Expr *> Parts;
  auto Add = [&](const ast::Expr *Part) { llvm::append_range(Parts, operands(Part)); };
  if (Node.Operand)
    Add(Node.Operand);
  for (const ast::WhenClause &Clause : Node.Whens) {
    if (Node.Operand)
      Add(Clause.When);
    else
      Parts.push_back(test(*Clause.When));
    Add(Clause.Then);
  }
  if (Node.Else)
    Add(Node.Else);
  return Parts;
}

/// A CASE within it has been looked at already.
static bool callsStatefulFunction(const Expr *Value) {
  const auto *Call = dyn_cast<CallExpr>(Value);
  return !asCall(Value, "case") && !asCall(Value, "when") &&
         ((Call && (Call->Fn->Flags & Stateful)) ||
          llvm::any_of(Value->Args, callsStatefulFunction));
}

const Expr *Resolver::dispatch(const ast::Expr &Written) const {
  switch (Written.Kind) {
  case ast::NodeKind::Literal:
    return resolveLiteral(Analyzer, cast<ast::Literal>(Written));
  case ast::NodeKind::IntervalExpr: {
    const auto &Interval = cast<ast::IntervalExpr>(Written);
    return resolveInterval(Analyzer, Interval, operand(*Interval.Value));
  }
  case ast::NodeKind::NameExpr:
    return name(cast<ast::NameExpr>(Written));
  case ast::NodeKind::FieldExpr:
    return field(cast<ast::FieldExpr>(Written));
  case ast::NodeKind::OperatorExpr:
    return applyOperator(cast<ast::OperatorExpr>(Written));
  case ast::NodeKind::CallExpr:
    return call(cast<ast::CallExpr>(Written));
  case ast::NodeKind::CastExpr: {
    const auto &Cast = cast<ast::CastExpr>(Written);
    const Expr *Value = operand(*Cast.Operand);
    if (!Cast.Format && isa<ColumnExpr>(Value) && Value->Ty == Cast.Target.Ty) {
      // A view's expanded text leaves out a cast that does nothing.
      Analyzer.spell({Written.Range.Begin, Cast.Operand->Range.Begin}, [] { return ""; });
      Analyzer.spell({Cast.Operand->Range.End, Written.Range.End}, [] { return ""; });
    }
    if (!Cast.Format)
      return convert(Value, Cast.Target.Ty, Written.Range);
    return Analyzer.Ctx.call(
        "cast_format",
        {Value, Analyzer.Ctx.string(Cast.Format.Text), Analyzer.Ctx.string(Cast.Target.Ty->name())},
        Analyzer.place(Written.Range));
  }
  case ast::NodeKind::CaseExpr: {
    const auto &Case = cast<ast::CaseExpr>(Written);
    std::vector<const Expr *> Parts = operands(Case);
    if (llvm::any_of(Parts, callsStatefulFunction))
      fail(ErrorMsg::UDF_STATEFUL_INVALID_LOCATION, Written.Range,
           "a stateful function cannot be used in CASE");
    return Analyzer.Ctx.call(Case.Operand ? "case" : "when", Parts, Analyzer.place(Written.Range));
  }
  case ast::NodeKind::SubqueryExpr:
    return subqueryValue(*this, cast<ast::SubqueryExpr>(Written));
  case ast::NodeKind::StarExpr:
    fail(ErrorMsg::INVALID_COLUMN, Written.Range, "* cannot be used in {}", Clause);
  default:
    fail(ErrorMsg::GENERIC_ERROR, Written.Range, "DEFAULT cannot be used in {}", Clause);
  }
}

} // namespace hivec
