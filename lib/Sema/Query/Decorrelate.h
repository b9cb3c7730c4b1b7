// Takes the outer query's columns out of a subquery, so that it can be joined like any relation.
//
// Only ON, WHERE and HAVING may read those columns. The terms that do are taken out of their clause
// and lifted to the top of the subquery, where they become the condition of its join with the outer
// rows:
//
//   EXISTS (SELECT * FROM u WHERE u.k = t.k AND u.v > 0)
//   t SEMI JOIN (SELECT * FROM u WHERE u.v > 0) ON u.k = t.k
//
// A term passes a filter, a sort and an inner join as it is, and a select list once that also gives
// the columns it reads. An aggregate or a LIMIT must work on each outer row's rows apart, so a term
// passes one only as a key: a deterministic equality of something outer with something inner, whose
// inner side joins the grouping keys or the partitioning. Other terms are made into keys first, by
// reduceToKeys. No term passes a window, a set operation, a table function or a script, and such a
// subquery is refused.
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
  Decorrelator(Analysis &Analyzer, const Relation *OuterRows, const OuterQuery &Outer,
               SourceRange Range)
      : Analyzer(Analyzer), OuterRows(OuterRows), Outer(Outer), Range(Range) {}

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

  Analysis &Analyzer;
  const Relation *OuterRows;
  const OuterQuery &Outer;
  SourceRange Range;
};

} // namespace hivec
