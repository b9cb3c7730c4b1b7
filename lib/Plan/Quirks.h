// Accidents of Hive's optimizer that the passes imitate.
//
// None of them changes which rows a query gives, and a planner that had only to be right would have
// none. We follow them so that EXPLAIN prints the plan that the same query gets on a cluster.
#pragma once

#include "Plan/Joins.h"

namespace hivec::quirks {

/// Puts the columns that a shuffle asks of Source in the order of their names as text, so _col10
/// comes before _col2. Hive sorts that list of names, and a select list that is pruned takes its
/// order.
void sortByLabel(const QueryContext &Ctx, const Operator &Source, std::vector<ColumnId> &Columns);

/// Whether Op is a shuffle that carries columns which nothing reads. Hive does not prune the
/// shuffle of a script's output.
bool shufflesUnreadColumns(const Operator &Op);

/// Whether Hive keeps Select, which gives just its input's columns.
///
/// Hive compares the select list with its record of the input's columns, and that record is not
/// always true. A scan, a union, a window and a lateral view's fork still list the columns that
/// were pruned, and a shuffle lists its keys. The record also notes that a column is virtual, as
/// GROUPING__ID is, or skewed; a * drops that note, and then the two differ.
bool keepsIdentitySelect(const SelectOp &Select);

/// Whether Hive's rules leave a LIMIT out of this shuffle. They give up when more than one Group By
/// follows it, even where those come after the LIMIT.
bool shuffleIgnoresLimit(const ReduceSinkOp &Shuffle);

/// Moves a branch of a multi-insert behind the others. Hive's pushdown removes the branch's filter
/// and appends a new one, which changes the order of the branches and so the numbers of their
/// stages.
void listBranchLast(Operator &Shared, Operator *Branch);

/// Reorders the terms that stay above a join by the input that each reads. Hive collects them by
/// table, and joins those lists to make the filter again.
void gatherTermsByInput(const JoinSides &Sides, Predicates &Terms);

/// Whether Hive has no size for a scan of a table. It sizes the directories that are read, so with
/// no partition left it knows nothing, and not that the size is 0. The join then gets a conditional
/// stage.
bool hasUnknownSize(const TableScanOp &Scan);

/// What Hive adds to the aliases inside branch number Index of a union: its path in the parser's
/// tree of binary unions, which is deep on the left.
std::string unionBranchPath(size_t Index, size_t Branches);

} // namespace hivec::quirks
