// The part of Resolver that binds operators and calls.

#include "Metastore/TableFiles.h"
#include "Sema/Intrinsics.h"
#include "Sema/Query/Callee.h"
#include "Sema/Query/Grouping.h"
#include "Sema/Query/Literals.h"
#include "Sema/Query/Resolver.h"
#include "Sema/Query/Syntax.h"
#include "Sema/Query/Windows.h"
#include "Vector/Cast.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static bool isComparison(StringRef Operator) {
  return llvm::is_contained({"=", "<>", "<=>", "<", "<=", ">", ">="}, Operator);
}

static bool isLossy(const Expr *Left, const Expr *Right) {
  const Type *Other = Left->Ty->is(TypeKind::BigInt)    ? Right->Ty
                      : Right->Ty->is(TypeKind::BigInt) ? Left->Ty
                                                        : nullptr;
  return Other && (Other->is(TypeKind::String) || Other->is(TypeKind::Double));
}

static std::string describeLoss(const Expr *Left, const Expr *Right) {
  return fmt::format("comparing {} with {} may lose precision", Left->Ty->name(),
                     Right->Ty->name());
}

void warnIfLossy(Analysis &A, const Expr *Left, const Expr *Right, SourceRange Range) {
  if (isLossy(Left, Right))
    A.warn(Warning::LossyComparison, Range, describeLoss(Left, Right),
           "both are converted to double; cast one to the other's type");
}

void Resolver::prepareComparison(const Expr *&Left, const Expr *&Right, SourceRange Range) const {
  // Hive's operators refuse these, but its joins can shuffle by them.
  for (const Expr *Side : {Left, Right})
    if (!InJoinCondition && !Side->Ty->isPrimitive() && !Side->Ty->is(TypeKind::Struct) &&
        !Side->Ty->is(TypeKind::Unknown))
      fail(ErrorMsg::INVALID_ARGUMENT_TYPE, Range,
           "values of type {} can be compared only as the keys of a join", Side->Ty->name());
  if (isa<ColumnExpr>(Left) && isa<ConstantExpr>(Right))
    Right = narrowConstant(A.Ctx, *cast<ConstantExpr>(Right), Left->Ty);
  else if (isa<ColumnExpr>(Right) && isa<ConstantExpr>(Left))
    Left = narrowConstant(A.Ctx, *cast<ConstantExpr>(Left), Right->Ty);
  if (!isLossy(Left, Right))
    return;
  constexpr auto Check = setting::StrictChecksTypeSafety;
  // Scripts that are only being checked may be meant for a cluster that turns the check off.
  bool OnlyByDefault = !A.Conf.isSet(Check) && !A.Conf.isSet(setting::MapredMode);
  if (!A.isStrict(Check) || InJoinCondition || (OnlyByDefault && A.S.Files.isDryRun()))
    return warnIfLossy(A, Left, Right, Range);
  throw Error(Error(ErrorMsg::INVALID_ARGUMENT, Range, describeLoss(Left, Right))
                  .note(fmt::format("cast one to the other's type, or set {}=false", Check)));
}

const Expr *Resolver::applyOperator(const ast::OperatorExpr &E) const {
  std::vector<const Expr *> Args;
  Args.reserve(E.Operands.size());
  for (const ast::Expr *Operand : E.Operands)
    Args.push_back(operand(*Operand));
  if ((E.Operator == "=" || E.Operator == "<=>") &&
      (isNeverEqual(Args[0], Args[1]) || isNeverEqual(Args[1], Args[0])))
    return A.Ctx.boolean(E.Negated);
  if (isComparison(E.Operator))
    prepareComparison(Args[0], Args[1], E.Range);
  if (E.Operator == "in" || E.Operator == "between")
    for (const Expr *Other : llvm::drop_begin(Args))
      warnIfLossy(A, Args[0], Other, E.Range);
  SourceRange Range = A.place(E.Range);
  const Expr *Result = A.Ctx.call(E.Operator, Args, Range);
  return E.Negated ? A.Ctx.call("not", Result, Range) : Result;
}

std::vector<const Expr *> Resolver::operands(const ast::CallExpr &Call) const {
  if (!Call.Star)
    return operands(Call.Args);
  ast::StarExpr Star;
  auto At = uint32_t(Call.Range.Begin + A.Text.Source->slice(Call.Range).rfind('*'));
  Star.Range = {At, At + 1};
  return operands(&Star);
}

std::vector<const Expr *> Resolver::arguments(const ast::CallExpr &Call) const {
  return regroup(operands(Call));
}

static const Expr *convertArgument(Analysis &A, const Expr *Arg, const Field &Parameter,
                                   const ast::CallExpr &Call) {
  if (!anyUnknown(Arg) && !canCast(Arg->Ty, Parameter.Ty))
    fail(ErrorMsg::INVALID_ARGUMENT_TYPE, Call.Range,
         "parameter '{}' of {} is {}, but was given {}", Parameter.Name, Call.Function.Text,
         Parameter.Ty->name(), Arg->Ty->name());
  return A.Ctx.implicitCast(Arg, Parameter.Ty);
}

/// Whether E has at most Budget nodes, which are taken from it.
static bool fitsIn(const Expr *E, size_t &Budget) {
  return Budget-- != 0 &&
         llvm::all_of(E->Args, [&](const Expr *Arg) { return fitsIn(Arg, Budget); });
}

const Expr *Resolver::expandMacro(const Macro &Body, const ast::CallExpr &E) const {
  std::vector<const Expr *> Args = operands(E);
  if (Args.size() != Body.Parameters.size())
    fail(ErrorMsg::INVALID_ARGUMENT_LENGTH, E.Range, "{} takes {}, but was given {}",
         E.Function.Text, countOf(Body.Parameters.size(), "argument"), Args.size());
  llvm::StringMap<const Expr *> Values;
  for (auto [Parameter, Arg] : llvm::zip(Body.Parameters, Args))
    Values[Parameter.Name] = Parameter.Ty ? convertArgument(A, Arg, Parameter, E) : Arg;

  Scope NoColumns;
  Resolver Inside(A, NoColumns, "a macro");
  Inside.Aliases = &Values;
  Expansion Expanding(A, "macro " + E.Function.lower(), E.Range);
  const Expr *Result = A.invalidExpr();
  A.attempt([&] { Result = Inside.resolve(Expanding.parseExpression(Body.Body)); });
  // A parameter is repeated at each use, so nested calls can double the size at each step.
  constexpr size_t MostTerms = 1'000'000;
  if (size_t Budget = MostTerms; !fitsIn(Result, Budget))
    fail(ErrorMsg::LIMIT_EXCEEDED, E.Range, "the macro {} expands to more than {} terms",
         E.Function.Text, MostTerms);
  return Result;
}

/// The arguments of an aggregate or a window function, with what its other clauses add.
static std::vector<const Expr *> argumentsOf(const Resolver &R, const ast::CallExpr &E) {
  for (const ast::Expr *Arg : E.Args)
    if (isa<ast::StarExpr>(Arg))
      fail(ErrorMsg::GENERIC_ERROR, Arg->Range,
           "* cannot stand for arguments of {}: name the columns", E.Function.Text);
  std::vector<const Expr *> Args = R.list(E.Args);
  if (E.Nulls == ast::NullTreatment::Ignore) {
    std::string Name = E.Function.lower();
    if (Name != "first_value" && Name != "last_value")
      notImplemented(fmt::format("IGNORE NULLS for {}", Name), E.Range);
    Args.push_back(R.A.Ctx.boolean(true));
  }
  if (E.WithinGroup.empty())
    return Args;
  if (!E.Function.Text.starts_with_insensitive("percentile_") || E.WithinGroup.size() != 1 ||
      E.WithinGroup[0].Descending)
    notImplemented("WITHIN GROUP, other than one ascending key for a percentile,", E.Range);
  Args.insert(Args.begin(), R.resolve(*E.WithinGroup[0].Value));
  return Args;
}

static CallSite siteOf(Analysis &A, const Function &Fn, const ast::CallExpr &E,
                       ArrayRef<const Expr *> Args) {
  CallSite Site = A.Ctx.callSite(Fn, Args, A.place(E.Range));
  Site.Distinct = E.Distinct;
  Site.Star = E.Star;
  return Site;
}

const Expr *Resolver::aggregate(const Function &Fn, const ast::CallExpr &E) const {
  if (Outer && Outer->Names.Groups && !Groups)
    return fromOuterQuery(E);
  if (!Groups)
    fail(ErrorMsg::UDAF_INVALID_LOCATION, E.Range, "the aggregate {} cannot be used in {}",
         E.Function.Text, Clause);
  auto IsWindowed = [](const ast::Expr &Part) {
    const auto *Call = dyn_cast<ast::CallExpr>(&Part);
    return Call && Call->Over;
  };
  if (!E.Distinct && anySubexpression(E, IsWindowed))
    fail(ErrorMsg::MISSING_OVER_CLAUSE, E.Range,
         "{} aggregates a window function, so it needs an OVER clause too", E.Function.Text);
  std::vector<const Expr *> Args = argumentsOf(Resolver(A, Names, "another aggregate"), E);
  CallSite Site = siteOf(A, Fn, E, Args);
  return A.Ctx.column(Groups->add(A.Build.aggregateCall(Fn, Site, Args), E.Range), Site.Range);
}

const Expr *Resolver::windowed(const Function &Fn, const ast::CallExpr &E) const {
  if (!Fn.BindWindow && !Fn.BindAggregate)
    fail(ErrorMsg::INVALID_FUNCTION, E.Function.Range,
         "{} is neither a window function nor an aggregate, so it takes no OVER", E.Function.Text);
  if (!Windows)
    fail(ErrorMsg::INVALID_COLUMN, E.Range, "a window function cannot be used in {}", Clause);
  Resolver Inside = *this;
  Inside.EnclosingWindow = E.Over ? E.Over : EnclosingWindow;
  std::vector<const Expr *> Args = argumentsOf(Inside, E);
  CallSite Site = siteOf(A, Fn, E, Args);
  WindowCall Call = A.Build.windowCall(Fn, Site, Args);
  return A.Ctx.column(Windows->add(std::move(Call), E.Over, *this), Site.Range);
}

const Expr *Resolver::convert(const Expr *Value, const Type *Target, SourceRange Range) const {
  if (!anyUnknown(Value) && !canCast(Value->Ty, Target))
    fail(ErrorMsg::INVALID_ARGUMENT, Range, "cannot cast {} to {}", Value->Ty->name(),
         Target->name());
  // An integer counts milliseconds, and a decimal seconds.
  if (Target->isTimestamp() && (Value->Ty->isIntegral() || Value->Ty->is(TypeKind::Boolean)) &&
      A.Conf.get(setting::IntTimestampConversionInSeconds))
    Value = A.Ctx.implicitCast(Value, Type::decimal(19, 0));
  return A.Ctx.explicitCast(Value, Target, A.place(Range));
}

/// The type that a call such as int(x) casts to; null for any other name.
static const Type *typeNamedBy(const ast::Name &Function) {
  std::string Name = Function.lower();
  bool IsCast = llvm::is_contained({"boolean", "tinyint", "smallint", "int", "bigint", "float",
                                    "double", "decimal", "string", "binary", "date", "timestamp",
                                    "interval_year_month", "interval_day_time"},
                                   StringRef(Name));
  return IsCast ? Type::parse(Name) : nullptr;
}

const Expr *Resolver::call(const ast::CallExpr &E) const {
  StringRef Name = E.Function.Text;
  if (Name.equals_insensitive("grouping")) {
    if (!Groups)
      fail(ErrorMsg::HIVE_GROUPING_FUNCTION_EXPR_NOT_IN_GROUPBY, E.Range,
           "grouping() can be used only after a GROUP BY");
    return Groups->groupingBits(operands(E.Args), E.Range);
  }

  if (const Type *Target = typeNamedBy(E.Function)) {
    if (E.Args.size() != 1 || E.Distinct || E.Over)
      fail(ErrorMsg::INVALID_ARGUMENT_LENGTH, E.Range, "the cast {}() takes just 1 argument", Name);
    return convert(operand(*E.Args[0]), Target, E.Range);
  }

  Callee Found;
  if (!A.attempt([&] { Found = getCallee(A, E.Function); })) {
    // Whether it was meant as an aggregate is not known, so only the names can be checked.
    operands(E.Args);
    return A.invalidExpr();
  }
  if (Found.Body && !E.Over)
    return expandMacro(*Found.Body, E);
  if (Found.Body)
    fail(ErrorMsg::INVALID_FUNCTION, E.Function.Range, "the macro {} takes no OVER", Name);

  const Function &Fn = *Found.Fn;
  if (E.Over || (EnclosingWindow && (Fn.Name == "lead" || Fn.Name == "lag")))
    return windowed(Fn, E);
  if (Found.isAggregate())
    return aggregate(Fn, E);
  if (Fn.BindWindow && !Fn.BindScalar)
    fail(ErrorMsg::MISSING_OVER_CLAUSE, E.Range, "the window function {} needs an OVER clause",
         Name);
  if (!Fn.BindScalar)
    fail(ErrorMsg::UDTF_INVALID_LOCATION, E.Range,
         "the table function {} must be a whole select list, or follow LATERAL VIEW", Name);

  std::vector<const Expr *> Args = operands(E);
  if (isUnbound(Fn) && Groups &&
      (E.Distinct || !llvm::all_of(Args, [&](const Expr *Arg) { return Groups->canCompute(Arg); })))
    return aggregate(Fn, E);
  if (E.Distinct)
    fail(ErrorMsg::DISTINCT_NOT_SUPPORTED, E.Range,
         "{} is not an aggregate, so it takes no DISTINCT", Name);
  if (!E.WithinGroup.empty() || E.Nulls != ast::NullTreatment::Default)
    fail(ErrorMsg::GENERIC_ERROR, E.Range, "{} takes neither WITHIN GROUP nor a NULLS clause",
         Name);
  return A.Ctx.call(Fn, Args, A.place(E.Range));
}

} // namespace hivec
