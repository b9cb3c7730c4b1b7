// The columns of a join with USING: a pair for each name, which become one.
#pragma once

#include "Sema/Query/Analysis.h"

namespace hivec {

/// A name in USING, and its column on each side.
struct UsingPair {
  std::string Name;
  const Expr *Left, *Right;
  SourceRange Range;
};

std::vector<UsingPair> resolveUsing(Analysis &Analyzer, ArrayRef<ast::Name> Names,
                                    const Scope &Left, const Scope &Right);
/// Puts one column first for each pair, and leaves the pair's own to be reached by their tables.
void mergeUsingColumns(Analysis &Analyzer, NamedRelation &Joined, JoinKind Kind,
                       ArrayRef<UsingPair> Pairs);
/// Makes * give each table's own USING columns again, in place of the merged ones. A name without a
/// table still means the merged column.
Scope withUsingColumnsApart(const Scope &Joined);

/// Selects Columns from Input, which gives them new ids. Computed has the values of those that
/// Input lacks.
Relation *passOnWith(Analysis &Analyzer, Relation *Input, std::vector<NamedColumn> &Columns,
                     const ColumnMap &Computed);

} // namespace hivec
