#include "Sema/Query/Decorrelate.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

namespace hivec {

/// For an equality of something outer with something inner: which argument is the inner one.
std::optional<unsigned> Decorrelator::innerSideOfKey(const Expr *Condition) const {
  if ((!asCall(Condition, "=") && !asCall(Condition, "<=>")) || !isDeterministic(Condition))
    return std::nullopt;
  for (unsigned Side : {0, 1}) {
    bool OtherIsOuter = true;
    forEachColumn(Condition->Args[1 - Side],
                  [&](ColumnId Id) { OtherIsOuter &= Outer.Used.contains(Id); });
    if (OtherIsOuter && !Outer.isUsedBy(Condition->Args[Side]))
      return Side;
  }
  return std::nullopt;
}

/// Brings the outer columns that Condition reads into the subquery. It copies the outer rows, takes
/// the distinct values of those columns, and joins Input with them: on Condition if ApplyIt, and
/// else as a cross product. Input gains the terms `outer column <=> its copy`, by which each outer
/// row finds its own rows again, even where its value is NULL. The outer rows are computed twice,
/// so this relies on both runs giving the same values.
///
/// Returns Condition over the copies.
const Expr *Decorrelator::joinOuterValues(Decorrelated &Input, const Expr *Condition,
                                          bool ApplyIt) {
  llvm::SmallSetVector<ColumnId, 4> Needed;
  forEachColumn(Condition, [&](ColumnId Id) {
    if (Outer.Used.contains(Id))
      Needed.insert(Id);
  });
  ColumnMap Copies;
  Relation *Copy = Analyzer.Build.clone(OuterRows, Copies);
  std::vector<const Expr *> Values;
  for (ColumnId Id : Needed)
    Values.push_back(Copies.lookup_or(Id, Analyzer.invalidExpr()));
  Relation *Domain = Analyzer.Build.distinct(Copy, Values);

  ColumnMap Local;
  for (auto [Id, Value] : llvm::zip(Needed, Analyzer.Build.columns(Domain->Outputs))) {
    Local[Id] = Value;
    Input.Conditions.push_back(Analyzer.Ctx.call("<=>", {Analyzer.Ctx.column(Id), Value}));
  }
  const Expr *Result = Analyzer.Build.substitute(Condition, Local);
  Input.Rel = Analyzer.Build.join(JoinKind::Inner, Input.Rel, Domain, ApplyIt ? Result : nullptr);
  return Result;
}

/// Makes every one of Input's conditions a key. If one is not, as u.v < t.v is not, all are applied
/// inside the subquery against the outer values, which leaves only equalities with those values.
void Decorrelator::reduceToKeys(Decorrelated &Input) {
  if (llvm::all_of(Input.Conditions,
                   [&](const Expr *Value) { return innerSideOfKey(Value).has_value(); }))
    return;
  // With the equalities in it too, the join with the outer values is not a cross product.
  const Expr *All = Analyzer.Ctx.conjunction(Input.Conditions);
  Input.Conditions.clear();
  joinOuterValues(Input, All, /*ApplyIt=*/true);
}

/// Grouping the rows where u.k = t.k gives the same groups as grouping all rows by u.k too, and
/// then choosing those where u.k = t.k. The one difference is an outer row with no rows: it gets no
/// group, where an aggregate without keys would give one. The caller must make up for that.
Decorrelated Decorrelator::group(Decorrelated Input, Aggregation Groups) {
  reduceToKeys(Input);
  std::vector<Binding> Keys;
  for (const Expr *&Condition : Input.Conditions) {
    SmallVector<const Expr *, 2> Sides(ArrayRef(Condition->Args));
    const Expr *&Inner = Sides[innerSideOfKey(Condition).value_or(1)];
    Keys.push_back(Analyzer.Build.bind(Inner));
    Inner = Analyzer.Ctx.column(Keys.back().Id);
    Condition = Analyzer.Ctx.withArgs(Condition, Sides);
  }
  // In front, the new keys are in every grouping set, and leave GROUPING__ID as it was.
  Groups.Keys.insert(Groups.GroupingSets.empty() ? Groups.Keys.end() : Groups.Keys.begin(),
                     Keys.begin(), Keys.end());
  Input.Rel = Analyzer.Build.aggregate(Input.Rel, std::move(Groups));
  return Input;
}

/// The select list gains each inner column that a lifted condition reads.
Decorrelated Decorrelator::liftProject(ProjectRelation &Project) {
  Decorrelated Result = lift(Project.Inputs[0]);
  ColumnMap PassedOn;
  for (const Expr *&Condition : Result.Conditions) {
    forEachColumn(Condition, [&](ColumnId Id) {
      if (Outer.Used.contains(Id) || PassedOn.contains(Id))
        return;
      Project.Columns.push_back(Analyzer.Build.bind(Analyzer.Ctx.column(Id)));
      Project.IsStar = false;
      PassedOn[Id] = Analyzer.Ctx.column(Project.Columns.back().Id);
    });
    Condition = Analyzer.Build.substitute(Condition, PassedOn);
  }
  Project.Inputs[0] = std::exchange(Result.Rel, &Project);
  deriveOutputs(Project);
  return Result;
}

/// A condition can move above a join only from a side whose rows the join does not pad with NULLs
/// or use up. So an inner join lets go of the conditions of both sides and of its ON clause, and a
/// left, semi or anti join only of those of its left side. What must stay in the ON clause reads
/// copies of the outer values, which are joined to the left side for it. That would not be right
/// for a join that keeps unmatched right rows, since a row may match for one outer row and not for
/// another.
Decorrelated Decorrelator::liftJoin(JoinRelation &Join) {
  Decorrelated Left = lift(Join.Inputs[0]);
  Decorrelated Right = lift(Join.Inputs[1]);
  bool UsesOuter = !Left.Conditions.empty() || (Join.Condition && Outer.isUsedBy(Join.Condition));
  if (UsesOuter && (Join.Join == JoinKind::Right || Join.Join == JoinKind::Full))
    fail(ErrorMsg::UNSUPPORTED_SUBQUERY_EXPRESSION, Range,
         "the outer query's columns cannot be used in or before a subquery's RIGHT or FULL JOIN");
  if (Join.Join == JoinKind::Inner) {
    llvm::append_range(Left.Conditions, Right.Conditions);
    std::vector<const Expr *> Local;
    for (const Expr *Term : conjuncts(Join.Condition))
      (Outer.isUsedBy(Term) ? Left.Conditions : Local).push_back(Term);
    Join.Condition = Analyzer.Ctx.conjunction(Local);
  } else if (!Right.Conditions.empty()) {
    Right.Conditions.push_back(Join.Condition);
    Join.Condition = Analyzer.Ctx.conjunction(Right.Conditions);
  }
  if (Join.Condition && Outer.isUsedBy(Join.Condition))
    Join.Condition = joinOuterValues(Left, Join.Condition, /*ApplyIt=*/false);
  Join.Inputs = {std::exchange(Left.Rel, &Join), Right.Rel};
  deriveOutputs(Join);
  return Left;
}

/// Each outer row has a limit of its own. So the rows are numbered within each value of the keys,
/// in the order of the sort below if there is one, and the limit becomes a filter on that number.
Decorrelated Decorrelator::liftLimit(LimitRelation &Limit) {
  Partitioning Over;
  if (const auto *Sort = dyn_cast<SortRelation>(Limit.Inputs[0]))
    Over.Order = Sort->Keys;
  Decorrelated Result = lift(Limit.Inputs[0]);
  if (Result.Conditions.empty())
    return {&Limit};
  reduceToKeys(Result);
  for (const Expr *Condition : Result.Conditions)
    Over.Keys.push_back(Condition->Args[innerSideOfKey(Condition).value_or(1)]);
  Relation *Numbered = Analyzer.Build.window(Result.Rel, std::move(Over), "row_number", {});
  auto [Offset, Count] = Limit.Limit;
  Result.Rel = Analyzer.Build.filter(
      Numbered,
      Analyzer.Ctx.call("between", {Analyzer.Ctx.column(Numbered->Outputs.back()),
                                    Analyzer.Ctx.integer(Offset + 1, Type::int64()),
                                    Analyzer.Ctx.integer(Offset + Count, Type::int64())}));
  return Result;
}

Decorrelated Decorrelator::lift(Relation *Root) {
  if (Outer.Used.empty())
    return {Root};
  if (auto *Project = dyn_cast<ProjectRelation>(Root))
    return liftProject(*Project);
  if (auto *Join = dyn_cast<JoinRelation>(Root))
    return liftJoin(*Join);
  if (auto *Limit = dyn_cast<LimitRelation>(Root))
    return liftLimit(*Limit);
  if (auto *Filter = dyn_cast<FilterRelation>(Root)) {
    Decorrelated Result = lift(Filter->Inputs[0]);
    if (Result.Conditions.empty() && !Outer.isUsedBy(Filter->Condition))
      return {Root};
    std::vector<const Expr *> Local;
    for (const Expr *Term : conjuncts(Filter->Condition))
      (Outer.isUsedBy(Term) ? Result.Conditions : Local).push_back(Term);
    Result.Rel = Analyzer.Build.filter(Result.Rel, Analyzer.Ctx.conjunction(Local));
    return Result;
  }

  for (Relation *Input : Root->Inputs) {
    Decorrelated Result = lift(Input);
    if (Result.Conditions.empty())
      continue;
    if (isa<SortRelation>(Root))
      return Result;
    auto *Aggregate = dyn_cast<AggregateRelation>(Root);
    if (Aggregate && !Aggregate->Groups.Keys.empty())
      return group(std::move(Result), Aggregate->Groups);
    StringRef Obstacle = isa<WindowRelation>(Root)  ? "window functions"
                         : isa<UnionRelation>(Root) ? "a set operation"
                         : Aggregate                ? "both aggregates and subqueries of its own"
                                                    : "a table function or a script";
    fail(ErrorMsg::UNSUPPORTED_SUBQUERY_EXPRESSION, Range,
         "a subquery that uses the outer query's columns cannot have {}", Obstacle);
  }
  return {Root};
}

} // namespace hivec
