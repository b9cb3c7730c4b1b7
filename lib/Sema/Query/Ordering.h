// ORDER BY, SORT BY, DISTRIBUTE BY, CLUSTER BY and LIMIT.
#pragma once

#include "Sema/Query/Resolver.h"

namespace hivec {

class Ordering {
public:
  /// Resolves a key that needs more than the query's result columns, and gives it as one over them.
  using KeyResolver = function_ref<const Expr *(const ast::Expr &)>;

  /// Result names the query's columns. The others resolve keys of ORDER BY, and of the other
  /// clauses.
  Ordering(Analysis &Analyzer, const ast::Query &Query, const Scope &Result,
           KeyResolver OtherOrderKey = nullptr, KeyResolver OtherSortKey = nullptr);

  Relation *applyTo(Relation *Input);

private:
  std::vector<const Expr *> resolveKey(const ast::Expr &Key, KeyResolver Other) const;

  Analysis &Analyzer;
  const ast::Query &Query;
  const Scope &Result;
  std::vector<SortKey> Keys;
  std::vector<const Expr *> Distribution;
};

} // namespace hivec
