// Takes the outer query's columns out of a subquery, so that it can be joined like any relation.
//
// Conditions on those columns are lifted up through the subquery's clauses. An equality passes an
// aggregate by becoming one of its keys. Any other condition is applied below the aggregate,
// against the distinct values that the outer columns take, and leaves equalities with those values
// behind.
#pragma once

#include "Sema/Query/Resolver.h"

namespace hivec {

/// For one outer row, the subquery's rows are those of Rel that meet all of Conditions.
struct Decorrelated {
  Relation *Rel;
  std::vector<const Expr *> Conditions;
};

class Decorrelator {
public:
  /// OuterRows defines the columns in Outer.Used. Range is the subquery's.
  Decorrelator(Analysis &A, const Relation *OuterRows, const OuterQuery &Outer, SourceRange Range)
      : A(A), OuterRows(OuterRows), Outer(Outer), Range(Range) {}

  /// Changes the tree in place. The result gives at least the columns that Root gave.
  Decorrelated lift(Relation *Root);
  /// Groups Input so that each outer row gets the groups of only its own rows. With no keys in
  /// Groups, an outer row matches at most one row of the result.
  Decorrelated group(Decorrelated Input, Aggregation Groups);

private:
  std::optional<unsigned> innerSideOfKey(const Expr *Condition) const;
  const Expr *joinOuterValues(Decorrelated &Input, const Expr *Condition, bool ApplyIt);
  void reduceToKeys(Decorrelated &Input);
  Decorrelated liftProject(ProjectRelation &Project);
  Decorrelated liftJoin(JoinRelation &Join);
  Decorrelated liftLimit(LimitRelation &Limit);

  Analysis &A;
  const Relation *OuterRows;
  const OuterQuery &Outer;
  SourceRange Range;
};

} // namespace hivec
