// The part of Resolver that binds operators and calls.

#include "Functions/Coercion.h"
#include "Metastore/TableFiles.h"
#include "Sema/Intrinsics.h"
#include "Sema/Query/CallClauses.h"
#include "Sema/Query/Callee.h"
#include "Sema/Query/Grouping.h"
#include "Sema/Query/InList.h"
#include "Sema/Query/Literals.h"
#include "Sema/Query/Macros.h"
#include "Sema/Query/OpenRows.h"
#include "Sema/Query/Resolver.h"
#include "Sema/Query/Syntax.h"
#include "Sema/Query/Windows.h"
#include "Vector/Cast.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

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

/// Whether hive.strict.checks.type.safety is about these two types, in either order.
static bool isUnsafe(const Analysis &Analyzer, const Type *Left, const Type *Right) {
  auto IsUnsafeWith = [&](const Type *Exact, const Type *Other) {
    if (Analyzer.has(Feature::StrictLossyComparisons))
      return Exact->is(TypeKind::BigInt) ? Other->isText() || Other->is(TypeKind::Double)
                                         : Exact->is(TypeKind::Decimal) && Other->isText();
    return Exact->is(TypeKind::BigInt) &&
           (Other->is(TypeKind::String) ||
            (Other->is(TypeKind::Double) && Analyzer.has(Feature::StrictBigIntWithDouble)));
  };
  return IsUnsafeWith(Left, Right) || IsUnsafeWith(Right, Left);
}

static std::string describeLoss(const Expr *Left, const Expr *Right) {
  return fmt::format("comparing {} with {} may lose precision", Left->Ty->name(),
                     Right->Ty->name());
}

void warnIfLossy(Analysis &Analyzer, const Expr *Left, const Expr *Right, SourceRange Range) {
  if (isLossy(Left, Right) && !anyUnknown({Left, Right}))
    Analyzer.warn(Warning::LossyComparison, Range, describeLoss(Left, Right),
                  "both are converted to double; cast one to the other's type");
}

static void checkTypeSafety(Analysis &Analyzer, const Expr *Left, const Expr *Right,
                            SourceRange Range) {
  constexpr auto Check = setting::StrictChecksTypeSafety;
  if (!isUnsafe(Analyzer, Left->Ty, Right->Ty) || !Analyzer.isStrict(Check))
    return;
  // Scripts that are only being checked may be meant for a cluster that turns the check off.
  bool OnlyByDefault = !Analyzer.Conf.isSet(Check) && !Analyzer.Conf.isSet(setting::MapredMode);
  if (!OnlyByDefault || !Analyzer.Sema.Files.isDryRun())
    throw Error(Error(ErrorMsg::INVALID_ARGUMENT, Range, describeLoss(Left, Right))
                    .note(fmt::format("cast one to the other's type, or set {}=false", Check)));
}

void Resolver::prepareComparison(const Expr *&Left, const Expr *&Right, SourceRange Range) const {
  // This goes by the types alone, which a quoted variable has too.
  if (!InJoinCondition && Analyzer.has(Feature::StrictLossyComparisons))
    checkTypeSafety(Analyzer, Left, Right, Range);
  if (anyUnknown({Left, Right}))
    return;
  // Hive's operators refuse these, but its joins can shuffle by them.
  bool TakesAny = InJoinCondition || Analyzer.Conf.dialect().has(Feature::ComparableCollections);
  for (const Expr *Side : {Left, Right})
    if (!TakesAny && !Side->Ty->isPrimitive() && !Side->Ty->is(TypeKind::Struct))
      fail(ErrorMsg::INVALID_ARGUMENT_TYPE, Range,
           "values of type {} can be compared only as the keys of a join", Side->Ty->name());
  if (isa<ColumnExpr>(Left) && isa<ConstantExpr>(Right))
    Right = narrowConstant(Analyzer.Ctx, *cast<ConstantExpr>(Right), Left->Ty);
  else if (isa<ColumnExpr>(Right) && isa<ConstantExpr>(Left))
    Left = narrowConstant(Analyzer.Ctx, *cast<ConstantExpr>(Left), Right->Ty);
  if (!InJoinCondition)
    checkTypeSafety(Analyzer, Left, Right, Range);
  warnIfLossy(Analyzer, Left, Right, Range);
}

/// What AND, OR and NOT take an operand of any type for.
static const Expr *truthOf(QueryContext &Ctx, const Expr *Value) {
  if (Value->Ty->is(TypeKind::Unknown))
    return Value;
  if (!Value->Ty->isPrimitive())
    return Ctx.call("isnotnull", Value);
  return canCast(Value->Ty, Type::boolean())
             ? Ctx.implicitCast(Value, Type::boolean(), /*Shown=*/true)
             : Value;
}

const Expr *Resolver::applyOperator(const ast::OperatorExpr &Node) const {
  std::vector<const Expr *> Args;
  Args.reserve(Node.Operands.size());
  bool IsLogical = Node.Operator == "and" || Node.Operator == "or" || Node.Operator == "not";
  for (const ast::Expr *Operand : Node.Operands)
    Args.push_back(IsLogical ? test(*Operand) : operand(*Operand));
  const Dialect &Version = Analyzer.Conf.dialect();
  if (IsLogical && Version.has(Feature::LogicOfAnyType))
    for (const Expr *&Arg : Args)
      Arg = truthOf(Analyzer.Ctx, Arg);
  // A variable between the operands may be any operator.
  if (!IsLogical && Args.size() > 1 &&
      Analyzer.hasGap({Node.Operands[0]->Range.End - 1, Node.Operands[1]->Range.Begin})) {
    Args[0] = Analyzer.Ctx.implicitCast(Args[0], Type::unknown());
    return Analyzer.Ctx.implicitCast(
        Analyzer.Ctx.call(Node.Operator, Args, Analyzer.place(Node.Range)), Type::unknown());
  }
  if ((Node.Operator == "=" || Node.Operator == "<=>") &&
      Version.has(Feature::WordsEqualNoNumber) &&
      (isNeverEqual(Args[0], Args[1]) || isNeverEqual(Args[1], Args[0])))
    return Analyzer.Ctx.boolean(Node.Negated);
  if (isComparison(Node.Operator))
    prepareComparison(Args[0], Args[1], Node.Range);
  if (Node.Operator == "in" || Node.Operator == "between")
    for (const Expr *Other : llvm::drop_begin(Args))
      warnIfLossy(Analyzer, Args[0], Other, Node.Range);
  SourceRange Range = Analyzer.place(Node.Range);
  const Expr *Result = Node.Operator == "in" && Version.has(Feature::InItemsStandAlone)
                           ? inListsByType(Analyzer.Ctx, Args, Range)
                           : Analyzer.Ctx.call(Node.Operator, Args, Range);
  return Node.Negated ? Analyzer.Ctx.call("not", Result, Range) : Result;
}

std::vector<const Expr *> Resolver::operands(const ast::CallExpr &Call) const {
  if (!Call.Star)
    return operands(Call.Args);
  ast::StarExpr Star;
  auto At = uint32_t(Call.Range.Begin + Analyzer.Text.Source->slice(Call.Range).rfind('*'));
  Star.Range = {At, At + 1};
  return operands(&Star);
}

std::vector<const Expr *> Resolver::arguments(const ast::CallExpr &Call) const {
  return regroup(operands(Call));
}

/// A call over unknown values is not bound, but the number of its arguments can still be wrong.
static void checkArgumentCount(Analysis &Analyzer, const Function &Fn, const ast::CallExpr &Call,
                               ArrayRef<const Expr *> Args) {
  if (!Analyzer.Sema.Assumed || !anyUnknown(Args) || hasUnknownLength(Analyzer, Call, Args))
    return;
  std::vector<const Expr *> Nulls(Args.size(), Analyzer.Ctx.null());
  CallSite Site = Analyzer.Ctx.callSite(Fn, Nulls, Analyzer.place(Call.Range));
  try {
    Fn.BindScalar(Site);
  } catch (const Error &Failure) {
    if (Failure.Code == ErrorMsg::INVALID_ARGUMENT_LENGTH)
      throw;
  }
}

static CallSite siteOf(Analysis &Analyzer, const Function &Fn, const ast::CallExpr &Call,
                       ArrayRef<const Expr *> Args) {
  CallSite Site = Analyzer.Ctx.callSite(Fn, Args, Analyzer.place(Call.Range));
  Site.Distinct = Call.Distinct;
  Site.Star = Call.Star;
  return Site;
}

void Resolver::refuseTableFunction(const ast::CallExpr &Call) {
  fail(ErrorMsg::UDTF_INVALID_LOCATION, Call.Range,
       "the table function {} must be a whole select list, or follow LATERAL VIEW",
       Call.Function.Text);
}

void Resolver::requireGroups(const ast::CallExpr &Call) const {
  if (!Groups)
    fail(ErrorMsg::UDAF_INVALID_LOCATION, Call.Range, "the aggregate {} cannot be used in {}",
         Call.Function.Text, Clause);
}

void Resolver::requireWindows(const ast::CallExpr &Call) const {
  if (!Windows)
    fail(ErrorMsg::INVALID_COLUMN, Call.Range, "a window function cannot be used in {}", Clause);
}

Resolver Resolver::insideAggregate() const {
  Resolver Inside(Analyzer, Names, "another aggregate");
  if (InMacro)
    Inside.Aliases = Aliases;
  return Inside;
}

const Expr *Resolver::aggregateOver(const Function &Named, const ast::CallExpr &Written) const {
  auto [Fn, Args] = applyClauses(insideAggregate(), Named, Written);
  CallSite Site = siteOf(Analyzer, Fn, Written, Args);
  WindowCall Call = Analyzer.Build.windowCall(Fn, Site, Args);
  const auto &[Caller, Spec, Text] = *AggregatesOver;
  llvm::SaveAndRestore InCallersText(Analyzer.Text, Text);
  const Expr *Result = nullptr;
  bool IsValid = Analyzer.attempt([&] {
    Result = Analyzer.Ctx.column(Caller.Windows->add(std::move(Call), &Spec, Caller), Site.Range);
  });
  return IsValid ? Result : Analyzer.invalidExpr();
}

const Expr *Resolver::aggregate(const Function &Named, const ast::CallExpr &Written) const {
  if (AggregatesOver)
    return aggregateOver(Named, Written);
  if (Outer && Outer->Names.Groups && !Groups)
    return fromOuterQuery(Written);
  requireGroups(Written);
  auto IsWindowed = [](const ast::Expr &Part) {
    const auto *Call = dyn_cast<ast::CallExpr>(&Part);
    return Call && Call->Over;
  };
  if (!Written.Distinct && anySubexpression(Written, IsWindowed))
    fail(ErrorMsg::MISSING_OVER_CLAUSE, Written.Range,
         "{} aggregates a window function, so it needs an OVER clause too", Written.Function.Text);
  auto [Fn, Args] = applyClauses(insideAggregate(), Named, Written);
  AggregateCall Call = Analyzer.Build.bindArguments(Fn, Args, [&](ArrayRef<const Expr *> Given) {
    CallSite Site = siteOf(Analyzer, Fn, Written, Given);
    return Analyzer.Build.aggregateCall(Fn, Site, Given);
  });
  return Analyzer.Ctx.column(Groups->add(std::move(Call), Written.Range),
                             Analyzer.place(Written.Range));
}

const Expr *Resolver::windowed(const Function &Named, const ast::CallExpr &Written) const {
  if (!Named.BindWindow && !Named.BindAggregate)
    fail(ErrorMsg::INVALID_FUNCTION, Written.Function.Range,
         "{} is neither a window function nor an aggregate, so it takes no OVER",
         Written.Function.Text);
  requireWindows(Written);
  Resolver Inside = *this;
  Inside.EnclosingWindow = Written.Over ? Written.Over : EnclosingWindow;
  auto [Fn, Args] = applyClauses(Inside, Named, Written);
  CallSite Site = siteOf(Analyzer, Fn, Written, Args);
  WindowCall Call = Analyzer.Build.windowCall(Fn, Site, Args);
  return Analyzer.Ctx.column(Windows->add(std::move(Call), Written.Over, *this), Site.Range);
}

const Expr *Resolver::convert(const Expr *Value, const Type *Target, SourceRange Range) const {
  if (anyUnknown(Value))
    return Analyzer.Ctx.explicitCast(Value, Target, Analyzer.place(Range));
  if (!canCast(Value->Ty, Target))
    fail(ErrorMsg::INVALID_ARGUMENT, Range, "cannot cast {} to {}", Value->Ty->name(),
         Target->name());
  checkTimeConversion(Value->Ty, Target, Analyzer.Conf, Range);
  // An integer counts milliseconds, and a decimal seconds.
  if (Target->isTimestamp() && (Value->Ty->isIntegral() || Value->Ty->is(TypeKind::Boolean)) &&
      Analyzer.Conf.get(setting::IntTimestampConversionInSeconds))
    Value = Analyzer.Ctx.implicitCast(Value, Type::decimal(19, 0));
  return Analyzer.Ctx.explicitCast(Value, Target, Analyzer.place(Range));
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

const Expr *Resolver::call(const ast::CallExpr &Call) const {
  StringRef Name = Call.Function.Text;
  if (Name.equals_insensitive("grouping")) {
    if (!Groups && !Analyzer.Text.Gaps.empty())
      return Analyzer.invalidExpr();
    // Of constants, it is the function of a grouping id and its bits that Hive rewrites it to.
    if (!Groups && Analyzer.Conf.dialect().has(Feature::FunctionsOfHive4) && Call.Args.size() > 1)
      if (std::vector<const Expr *> Args = operands(Call.Args);
          llvm::all_of(Args, llvm::IsaPred<ConstantExpr>))
        return Analyzer.Ctx.call("grouping", Args, Analyzer.place(Call.Range));
    if (!Groups)
      fail(ErrorMsg::HIVE_GROUPING_FUNCTION_EXPR_NOT_IN_GROUPBY, Call.Range,
           "grouping() can be used only after a GROUP BY");
    return Groups->groupingBits(operands(Call.Args), Call.Range);
  }

  if (const Type *Target = typeNamedBy(Call.Function)) {
    if (Call.Args.size() != 1 || Call.Distinct || Call.Over)
      fail(ErrorMsg::INVALID_ARGUMENT_LENGTH, Call.Range, "the cast {}() takes just 1 argument",
           Name);
    return convert(operand(*Call.Args[0]), Target, Call.Range);
  }

  Callee Found;
  if (!Analyzer.attempt([&] { Found = getCallee(Analyzer, Call.Function); })) {
    // Whether it was meant as an aggregate is not known, so only the names can be checked.
    operands(Call.Args);
    return Analyzer.invalidExpr();
  }
  if (Found.Body)
    return expandMacro(Found, Call);

  const Function &Fn = *Found.Fn;
  if (Call.Over || (EnclosingWindow && (Fn.Name == "lead" || Fn.Name == "lag")))
    return windowed(Fn, Call);
  if (Found.isAggregate() || isOrderedSetCall(Analyzer, Call))
    return aggregate(Fn, Call);
  if (Fn.BindWindow && !Fn.BindScalar)
    fail(ErrorMsg::MISSING_OVER_CLAUSE, Call.Range, "the window function {} needs an OVER clause",
         Name);
  if (!Fn.BindScalar)
    refuseTableFunction(Call);

  std::vector<const Expr *> Args = operands(Call);
  if (isUnbound(Fn) && Groups && (Call.Distinct || !llvm::all_of(Args, [&](const Expr *Arg) {
                                    return Groups->canCompute(Arg);
                                  })))
    return aggregate(Fn, Call);
  if (Call.Distinct)
    fail(ErrorMsg::DISTINCT_NOT_SUPPORTED, Call.Range,
         "{} is not an aggregate, so it takes no DISTINCT", Name);
  if (!Call.WithinGroup.empty() || Call.Nulls != ast::NullTreatment::Default)
    fail(ErrorMsg::GENERIC_ERROR, Call.Range, "{} takes neither WITHIN GROUP nor a NULLS clause",
         Name);
  static constexpr StringRef NoPlaceForState[] = {"WHERE",
                                                  "GROUP BY",
                                                  "HAVING",
                                                  "the ON clause of a join",
                                                  "another aggregate",
                                                  "the keys of a window",
                                                  "the keys that order a query"};
  if ((Fn.Flags & Stateful) && llvm::is_contained(NoPlaceForState, Clause))
    fail(ErrorMsg::UDF_STATEFUL_INVALID_LOCATION, Call.Range,
         "{} is stateful, so it cannot be used in {}", Name,
         Clause == "another aggregate" ? "an aggregate" : Clause);
  checkArgumentCount(Analyzer, Fn, Call, Args);
  auto Bind = [&](ArrayRef<const Expr *> Given) {
    return Analyzer.Ctx.call(Fn, Given, Analyzer.place(Call.Range));
  };
  // A grouping set may make a key NULL.
  return Groups ? Bind(Args) : Analyzer.Build.bindArguments(Fn, Args, Bind);
}

} // namespace hivec
