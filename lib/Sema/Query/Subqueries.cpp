#include "Sema/Query/Subqueries.h"

#include "Basic/Plural.h"
#include "Functions/Coercion.h"
#include "Sema/Intrinsics.h"
#include "Sema/Query/Decorrelate.h"
#include "Sema/Query/OpenRows.h"
#include "Sema/Query/Query.h"
#include "Sema/Query/Syntax.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace hivec {

using Form = ast::SubqueryKind;

bool hasSubquery(const ast::Expr &Written) {
  return anySubexpression(Written,
                          [](const ast::Expr &Part) { return isa<ast::SubqueryExpr>(Part); });
}

static StringRef oppositeOf(StringRef Comparison) {
  return llvm::StringSwitch<StringRef>(Comparison)
      .Case("=", "<>")
      .Case("<>", "=")
      .Case("<", ">=")
      .Case("<=", ">")
      .Case(">", "<=")
      .Default("<");
}

/// The aggregate without keys that Root only filters and selects from, if there is one. It makes
/// Root give at most one row. Above receives the relations in between, from the top.
static AggregateRelation *findWholeAggregate(Relation *Root, SmallVectorImpl<Relation *> &Above) {
  for (;; Root = Root->Inputs[0]) {
    if (auto *Aggregate = dyn_cast<AggregateRelation>(Root))
      return Aggregate->Groups.Keys.empty() ? Aggregate : nullptr;
    const auto *Limit = dyn_cast<LimitRelation>(Root);
    bool KeepsARow = Limit && Limit->Limit.Offset == 0 && Limit->Limit.Count > 0;
    if (!KeepsARow && !isa<ProjectRelation, FilterRelation, SortRelation>(Root))
      return nullptr;
    Above.push_back(Root);
  }
}

/// Rows that exist exactly when those of Root do: the input of its window functions, if it only
/// selects and orders their results, and else Root.
static Relation *withoutWindows(Relation *Root) {
  Relation *Result = Root;
  for (Relation *Rel = Root;; Rel = Rel->Inputs[0]) {
    const auto *Limit = dyn_cast<LimitRelation>(Rel);
    bool KeepsARow = Limit && Limit->Limit.Offset == 0 && Limit->Limit.Count > 0;
    if (isa<WindowRelation>(Rel))
      Result = Rel->Inputs[0];
    else if (!KeepsARow && !isa<ProjectRelation, SortRelation>(Rel))
      return Result;
  }
}

namespace {

/// One subquery, and the ways to join it to the outer rows.
class Subquery {
public:
  Subquery(const Resolver &TheResolver, const ast::SubqueryExpr &Syntax);

  const Expr *value();
  /// Keeps the outer rows for which the subquery's value is Wanted.
  void filter(bool Wanted);

private:
  /// What a subquery with at most one row gives for each outer row.
  struct SingleRow {
    std::vector<const Expr *> Values;
    const Expr *Exists; ///< Null when it always does.
  };
  /// For each outer row: how many rows the subquery has, and the results of other aggregates.
  struct Summary {
    const Expr *Rows;
    std::vector<const Expr *> Results;
  };

  bool isCorrelated() const { return !Outer.Used.empty(); }
  const Expr *call(StringRef Name, ArrayRef<const Expr *> Args) const {
    return Ctx.call(Name, Args, Analyzer.place(Syntax.Range));
  }
  void checkShape();
  void checkNarrowForms() const;
  Decorrelator decorrelator() const { return {Analyzer, Original, Outer, Syntax.Range}; }
  Decorrelated take(std::vector<const Expr *> &Values, bool KeepCopy = false);
  void attach(JoinKind Kind, const Decorrelated &Inner);
  const Expr *orWhenEmpty(const AggregateCall &Call) const;
  const Expr *rowsEqual(ArrayRef<const Expr *> Values) const;

  SingleRow joinSingleRow();
  enum class RowCount : uint8_t { Any, AtMostOne };
  Summary joinSummary(ArrayRef<StringRef> Aggregates, RowCount Allowed = RowCount::Any);
  const Expr *joinMark();
  void joinNullCheck();
  const Expr *asCompared(const Expr *Value) const;
  const Expr *scalar();
  const Expr *any(StringRef Comparison);
  const Expr *anyOfSingleRow(StringRef Comparison);

  Analysis &Analyzer;
  QueryContext &Ctx;
  const ast::SubqueryExpr &Syntax;
  Relation *&Rows;
  const Relation *Original; ///< Rows, before this subquery was joined to them.
  OuterQuery Outer;
  std::vector<const Expr *> Operands;
  Relation *Query = nullptr;
  bool IsValid = false;
  AggregateRelation *WholeAggregate = nullptr;
  SmallVector<Relation *, 4> AboveAggregate;
};

} // namespace

static Relation *&rowsOf(const Resolver &TheResolver, const ast::SubqueryExpr &Node) {
  if (!TheResolver.Rows)
    fail(ErrorMsg::UNSUPPORTED_SUBQUERY_EXPRESSION, Node.Range, "a subquery cannot be used in {}",
         TheResolver.Clause);
  return *TheResolver.Rows;
}

static std::vector<const Expr *> resolveOperands(const Resolver &TheResolver,
                                                 const ast::Expr &Operand) {
  if (hasSubquery(Operand))
    fail(ErrorMsg::UNSUPPORTED_SUBQUERY_EXPRESSION, Operand.Range,
         "what is compared with a subquery's rows cannot hold a subquery itself");
  Resolver Inside = TheResolver;
  Inside.Windows = nullptr;
  Inside.Clause = "a comparison with a subquery's rows";
  const auto *Row = dyn_cast<ast::CallExpr>(&Operand);
  return Row && Row->IsRow ? Inside.list(Row->Args) : std::vector{Inside.resolve(Operand)};
}

Subquery::Subquery(const Resolver &TheResolver, const ast::SubqueryExpr &Syntax)
    : Analyzer(TheResolver.Analyzer), Ctx(Analyzer.Ctx), Syntax(Syntax),
      Rows(rowsOf(TheResolver, Syntax)), Original(Rows), Outer{TheResolver} {
  if (Syntax.Operand)
    Operands = resolveOperands(TheResolver, *Syntax.Operand);
  NamedRelation Result = analyzeQuery(Analyzer, *Syntax.Subquery, &Outer);
  Query = Result.Rel;
  IsValid = !Result.Names.isOpen() &&
            !(Syntax.Operand && mayBeList(Analyzer, *Syntax.Operand) && Query->Outputs.size() > 1);
  WholeAggregate = findWholeAggregate(Query, AboveAggregate);
  if (IsValid) {
    checkShape();
    return;
  }
  // It cannot be compared with anything, but its tables are still read.
  Analyzer.markSketch();
  attach(JoinKind::Semi, {Query});
}

void Subquery::checkShape() {
  // It has no opposite among the comparisons, and the least and greatest values do not decide it.
  if (Syntax.Comparison == "<=>")
    notImplemented("comparing with a subquery's rows by <=>", Syntax.Range);
  size_t Wanted = Syntax.Form == Form::Scalar ? 1 : Operands.size();
  if (Syntax.Form != Form::Exists && Query->Outputs.size() != Wanted)
    fail(ErrorMsg::INVALID_SUBQUERY_EXPRESSION, Syntax.Subquery->Range,
         "this subquery must give {}, but gives {}", countOf(Wanted, "column"),
         Query->Outputs.size());
  for (auto [Operand, Column] : llvm::zip(Operands, Query->Outputs))
    warnIfLossy(Analyzer, Operand, Ctx.column(Column), Syntax.Range);
  if (Analyzer.has(Feature::NarrowSubqueries))
    checkNarrowForms();
  if (Syntax.Form != Form::Exists || !isCorrelated())
    return;
  if (Analyzer.has(Feature::ExistsOverAnyList)) {
    Query = withoutWindows(Query);
    AboveAggregate.clear();
    WholeAggregate = findWholeAggregate(Query, AboveAggregate);
  } else if (WholeAggregate) {
    fail(ErrorMsg::INVALID_SUBQUERY_EXPRESSION, Syntax.Subquery->Range,
         "a correlated EXISTS cannot have aggregates without GROUP BY");
  }
}

/// Hive reads = ANY as IN and <> ALL as NOT IN, and builds the rest from a least or greatest value.
void Subquery::checkNarrowForms() const {
  bool IsAll = Syntax.Form == Form::All;
  if (Syntax.Comparison == (IsAll ? "=" : "<>"))
    fail(ErrorMsg::INVALID_SUBQUERY_EXPRESSION, Syntax.OperatorRange, "Hive {} has no {} {}",
         Analyzer.Conf.dialect().version(), Syntax.Comparison, IsAll ? "ALL" : "ANY");
  if (!isCorrelated())
    return;
  if (WholeAggregate && llvm::is_contained({"<", "<=", ">", ">="}, Syntax.Comparison))
    fail(ErrorMsg::UNSUPPORTED_SUBQUERY_EXPRESSION, Syntax.Subquery->Range,
         "a correlated ANY or ALL cannot have aggregates without GROUP BY");
  const ast::LimitClause *Limit = Syntax.Subquery->Limit;
  if (Syntax.Form == Form::Exists && Limit && Limit->Offset > 0)
    fail(ErrorMsg::OFFSET_NOT_SUPPORTED_IN_SUBQUERY, Limit->Range,
         "a correlated EXISTS cannot have an offset");
}

/// The subquery, decorrelated, and its columns. With KeepCopy it can be taken once more.
Decorrelated Subquery::take(std::vector<const Expr *> &Values, bool KeepCopy) {
  ColumnMap Renamed;
  Relation *Taken = std::exchange(Query, KeepCopy ? Analyzer.Build.clone(Query, Renamed) : nullptr);
  Values = Analyzer.Build.columns(Taken->Outputs);
  return decorrelator().lift(Taken);
}

void Subquery::attach(JoinKind Kind, const Decorrelated &Inner) {
  Rows = Analyzer.Build.join(Kind, Rows, Inner.Rel, Ctx.conjunction(Inner.Conditions));
  Rows->Range = Analyzer.place(Syntax.Range);
}

/// An aggregate's column after an outer join, which gives NULL where there was no group.
const Expr *Subquery::orWhenEmpty(const AggregateCall &Call) const {
  const Expr *Column = Ctx.column(Call.Id);
  if (anyUnknown(Column))
    return Column;
  VectorPtr Empty = Vector::create(Column->Ty);
  std::unique_ptr<Accumulator> State = Call.Bound.Create();
  State->resize(1);
  State->finish(0, 1, *Empty);
  if (Empty->isNull(0))
    return Column;
  return call("coalesce", {Column, Ctx.constant(Vector::constantOf(*Empty, 0))});
}

const Expr *Subquery::rowsEqual(ArrayRef<const Expr *> Values) const {
  std::vector<const Expr *> Terms;
  for (auto [Operand, Value] : llvm::zip(Operands, Values))
    Terms.push_back(call("=", {Operand, Value}));
  return Ctx.conjunction(Terms);
}

/// Joins a subquery that aggregates without GROUP BY, and so has one row even when its input is
/// empty. Once decorrelated it has no group for such an outer row. So the join is a left join, and
/// each aggregate falls back on its value for no rows: 0 for count. Only the aggregate is joined.
/// The select list and HAVING above it become expressions over the join, so that they also apply to
/// an outer row that has no group.
Subquery::SingleRow Subquery::joinSingleRow() {
  Aggregation Groups = WholeAggregate->Groups;
  Decorrelator Lifter = decorrelator();
  Decorrelated Input = Lifter.lift(WholeAggregate->Inputs[0]);
  bool HasKeys = !Input.Conditions.empty();
  bool Counts = llvm::any_of(Groups.Calls, [](const auto &C) { return C.Fn->Name == "count"; });
  bool NeedsGroup = HasKeys && Syntax.Form == Form::In && (Counts || Syntax.Negated);
  if (NeedsGroup)
    Groups.Calls.push_back(Analyzer.Build.aggregateCall("count"));

  ColumnMap Values;
  if (HasKeys)
    for (const AggregateCall &Call : Groups.Calls)
      Values[Call.Id] = orWhenEmpty(Call);
  attach(HasKeys ? JoinKind::Left : JoinKind::Inner, Lifter.group(std::move(Input), Groups));
  if (NeedsGroup) {
    Error Failure(ErrorMsg::FUNCTION_FAILED, Analyzer.place(Syntax.Range),
                  "Hive cannot run IN over a correlated aggregate that, as here, gets no rows");
    const Expr *Found = call("isnotnull", Ctx.column(Groups.Calls.back().Id));
    Rows = Analyzer.Build.filter(Rows, runtimeCheck(Ctx, "sq_count_check", Found, Failure));
  }

  std::vector<const Expr *> Conditions;
  for (Relation *Clause : llvm::reverse(AboveAggregate)) {
    if (auto *Filter = dyn_cast<FilterRelation>(Clause))
      Conditions.push_back(Analyzer.Build.substitute(Filter->Condition, Values));
    else if (auto *Project = dyn_cast<ProjectRelation>(Clause))
      for (const Binding &Column : Project->Columns)
        Values.insert({Column.Id, Analyzer.Build.substitute(Column.Value, Values)});
  }
  SingleRow Result{Analyzer.Build.columns(Query->Outputs), Ctx.conjunction(Conditions)};
  for (const Expr *&Value : Result.Values)
    Value = Analyzer.Build.substitute(Value, Values);
  return Result;
}

/// A value as the comparison with the operand sees it, which decides its order and its equals.
const Expr *Subquery::asCompared(const Expr *Value) const {
  const Type *Ty = Operands.empty() ? nullptr : commonTypeForComparison(Operands[0]->Ty, Value->Ty);
  return Ty ? Ctx.implicitCast(Value, Ty) : Value;
}

/// Joins count(*) of the subquery's rows, and each of the named aggregates of its first column.
/// This uses the subquery up.
Subquery::Summary Subquery::joinSummary(ArrayRef<StringRef> Aggregates, RowCount Allowed) {
  std::vector<const Expr *> Values;
  Decorrelated Inner = take(Values);
  Aggregation Groups{.Calls = {Analyzer.Build.aggregateCall("count")}};
  for (StringRef Name : Aggregates)
    Groups.Calls.push_back(Analyzer.Build.aggregateCall(Name, asCompared(Values[0])));

  bool HasKeys = !Inner.Conditions.empty();
  std::vector<const Expr *> Results;
  for (const AggregateCall &Call : Groups.Calls)
    Results.push_back(HasKeys ? orWhenEmpty(Call) : Ctx.column(Call.Id));
  Decorrelated Grouped = decorrelator().group(std::move(Inner), std::move(Groups));
  auto Checked = [&](Relation *Input) -> Relation * {
    Error Failure(ErrorMsg::FUNCTION_FAILED, Analyzer.place(Syntax.Range),
                  "a subquery that is used as a value gave more than one row");
    const Expr *AtMostOne = call("<=", {Results[0], Ctx.integer(1, Type::int64())});
    return Analyzer.Build.filter(Input, runtimeCheck(Ctx, "sq_count_check", AtMostOne, Failure));
  };
  // No filter or join moves past the check, so it comes before the join where it can. With keys,
  // only the groups that some row asks for count.
  if (Allowed == RowCount::AtMostOne && !HasKeys)
    Grouped.Rel = Checked(Grouped.Rel);
  attach(HasKeys ? JoinKind::Left : JoinKind::Inner, Grouped);
  if (Allowed == RowCount::AtMostOne && HasKeys)
    Rows = Checked(Rows);
  return {Results[0], ArrayRef(Results).drop_front().vec()};
}

/// Unless it is an aggregate, the subquery may have any number of rows, and more than one is an
/// error at run time. With at most one, max gives that row's value, or NULL when there is none. A
/// nested value goes through collect_list instead.
const Expr *Subquery::scalar() {
  if (WholeAggregate) {
    SingleRow Row = joinSingleRow();
    const Expr *Value = Row.Values[0];
    return Row.Exists ? call("if", {Row.Exists, Value, Ctx.null(Value->Ty)}) : Value;
  }
  bool IsOrdered = Ctx.typeOf(Query->Outputs[0])->isPrimitive();
  Summary Found = joinSummary(StringRef(IsOrdered ? "max" : "collect_list"), RowCount::AtMostOne);
  const Expr *Gathered = Found.Results[0];
  return IsOrdered ? Gathered : call("index", {Gathered, Ctx.integer(0)});
}

const Expr *Subquery::anyOfSingleRow(StringRef Comparison) {
  SingleRow Row = joinSingleRow();
  const Expr *Holds =
      Comparison == "=" ? rowsEqual(Row.Values) : call(Comparison, {Operands[0], Row.Values[0]});
  return Row.Exists ? call("if", {Row.Exists, Holds, Ctx.boolean(false)}) : Holds;
}

/// Whether the operand equals one of the subquery's values; never NULL. The values are made
/// distinct first, so that the left join repeats no outer row.
const Expr *Subquery::joinMark() {
  std::vector<const Expr *> Values;
  Decorrelated Inner = take(Values, /*KeepCopy=*/true);
  Aggregation Groups{.Keys = {Analyzer.Build.bind(asCompared(Values[0]))}};
  const Expr *Key = Ctx.column(Groups.Keys[0].Id);
  Decorrelated Distinct = decorrelator().group(std::move(Inner), std::move(Groups));
  Distinct.Conditions.push_back(rowsEqual(Key));
  attach(JoinKind::Left, Distinct);
  return call("isnotnull", Key);
}

/// The value of `operand Comparison ANY (subquery)`. IN is = ANY, and ALL is the negation of ANY
/// with the opposite comparison.
///
/// It is true if the comparison holds for some row. For = that takes a join with the values; any
/// other comparison holds for some value exactly when it holds for the least or the greatest.
/// Otherwise it is false if there are no rows, NULL if the operand or one of the values is NULL,
/// and else false.
const Expr *Subquery::any(StringRef Comparison) {
  if (Operands.size() > 1 && (Comparison != "=" || !WholeAggregate))
    notImplemented("comparing several columns with a subquery, other than by [NOT] IN as one of "
                   "the ANDed terms of WHERE or HAVING,",
                   Syntax.Range);
  if (WholeAggregate)
    return anyOfSingleRow(Comparison);

  const Expr *Operand = Operands[0], *Holds = nullptr;
  Summary Found;
  if (Comparison == "=") {
    Holds = joinMark();
    Found = joinSummary(StringRef("count"));
  } else {
    Found = joinSummary({"count", "min", "max"});
    const Expr *Least = Found.Results[1], *Greatest = Found.Results[2];
    Holds = call("or", {call(Comparison, {Operand, Least}), call(Comparison, {Operand, Greatest})});
  }
  const Expr *IsEmpty = call("=", {Found.Rows, Ctx.integer(0, Type::int64())});
  const Expr *NonNullRows = Found.Results[0];
  const Expr *MeetsNull =
      call("or", {call("isnull", Operand), call("<", {NonNullRows, Found.Rows})});
  return call("when", {Holds, Ctx.boolean(true), IsEmpty, Ctx.boolean(false), MeetsNull,
                       Ctx.null(Type::boolean()), Ctx.boolean(false)});
}

const Expr *Subquery::value() {
  if (!IsValid)
    return Analyzer.invalidExpr();
  switch (Syntax.Form) {
  case Form::Scalar:
    return scalar();
  case Form::Exists:
    if (WholeAggregate && isCorrelated()) {
      const Expr *Exists = joinSingleRow().Exists;
      return Exists ? call("coalesce", {Exists, Ctx.boolean(false)}) : Ctx.boolean(true);
    }
    return call(">", {joinSummary({}).Rows, Ctx.integer(0, Type::int64())});
  case Form::In:
    return Syntax.Negated ? call("not", any("=")) : any("=");
  case Form::Any:
    return any(Syntax.Comparison);
  case Form::All:
    break;
  }
  return call("not", any(oppositeOf(Syntax.Comparison)));
}

/// Keeps the outer rows of which an uncorrelated NOT IN can be true: none if the subquery gives a
/// NULL, and one with a NULL operand only if it gives no rows.
void Subquery::joinNullCheck() {
  std::vector<const Expr *> Values;
  Relation *Inner = take(Values).Rel;
  Aggregation Groups{.Calls = {Analyzer.Build.aggregateCall("count"),
                               Analyzer.Build.aggregateCall("count", Values)}};
  const Expr *All = Ctx.column(Groups.Calls[0].Id), *Known = Ctx.column(Groups.Calls[1].Id);
  Relation *Counted = Analyzer.Build.filter(Analyzer.Build.aggregate(Inner, std::move(Groups)),
                                            call("=", {All, Known}));
  const Expr *IsEmpty = call("=", {All, Ctx.integer(0, Type::int64())});
  attach(JoinKind::Semi, {Counted, {call("or", {call("isnotnull", Operands[0]), IsEmpty})}});
}

/// IN and EXISTS become a semi join, and their negations an anti join. That is legal only in a
/// filter, where NULL and false both drop the row.
///
/// NOT IN needs more, since it is not true where a comparison is NULL. With one column, the anti
/// join stays an equijoin, and counts of the subquery's rows and NULLs drop the other rows. With
/// several columns, a comparison that is NULL counts as a match in the anti join itself.
///
/// A correlated aggregate without GROUP BY has a row that the decorrelated subquery may
/// lack, so it is computed as a value.
void Subquery::filter(bool Wanted) {
  if (!IsValid)
    return;
  if (WholeAggregate && isCorrelated()) {
    const Expr *Value = value();
    Rows = Analyzer.Build.filter(Rows, Wanted ? Value : call("not", Value));
    return;
  }

  bool Matches = Wanted != Syntax.Negated;
  bool CountsNulls = Syntax.Form == Form::In && !Matches && Operands.size() == 1;
  std::vector<const Expr *> Values;
  Decorrelated Inner = take(Values, /*KeepCopy=*/CountsNulls);
  if (Syntax.Form == Form::In) {
    const Expr *Equal = rowsEqual(Values);
    bool NullMatches = !Matches && !CountsNulls;
    Inner.Conditions.insert(Inner.Conditions.begin(),
                            NullMatches ? call("coalesce", {Equal, Ctx.boolean(true)}) : Equal);
  } else if (Inner.Conditions.empty()) {
    Inner.Rel = Analyzer.Build.limit(Inner.Rel, {.Count = 1});
  }
  if (CountsNulls && !isCorrelated())
    joinNullCheck();
  attach(Matches ? JoinKind::Semi : JoinKind::Anti, Inner);
  cast<JoinRelation>(Rows)->IsNotIn = CountsNulls;
  if (!CountsNulls || !isCorrelated())
    return;

  // NOT IN is true of anything when there are no rows, and otherwise never where a NULL is met.
  Summary Found = joinSummary(StringRef("count"));
  const Expr *IsEmpty = call("=", {Found.Rows, Ctx.integer(0, Type::int64())});
  const Expr *NonNullRows = Found.Results[0];
  const Expr *MeetsNoNull =
      call("and", {call("isnotnull", Operands[0]), call("=", {NonNullRows, Found.Rows})});
  Rows = Analyzer.Build.filter(Rows, call("or", {IsEmpty, MeetsNoNull}));
}

const Expr *subqueryValue(const Resolver &TheResolver, const ast::SubqueryExpr &Node) {
  return Subquery(TheResolver, Node).value();
}

void filterBySubquery(const Resolver &TheResolver, const ast::SubqueryExpr &Test, bool Wanted) {
  Subquery(TheResolver, Test).filter(Wanted);
}

} // namespace hivec
