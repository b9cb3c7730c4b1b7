// What the passes need to know of an aggregation, and of the chain of Group By operators that Hive
// spreads it over.
#pragma once

#include "Plan/Expressions.h"
#include "Plan/Operator.h"

namespace hivec {

/// The columns that an aggregation defines: keys, the grouping id, calls.
std::vector<ColumnId> columnsOf(const Aggregation &Groups);

size_t distinctCalls(const Aggregation &Groups);
/// What the DISTINCT calls read, each once.
Predicates distinctArguments(const Aggregation &Groups);

/// The operator before Op in its chain, past the ReduceSinks and hand-offs between them.
GroupByOp *previousInChain(const GroupByOp &Op);
GroupByOp &firstInChain(GroupByOp &Op);
/// Makes Last do the whole of its chain's work, without a shuffle between the steps.
void collapseChain(GroupByOp &Last);
/// The GroupBy whose partial results Op passes on, or null when Op carries whole rows.
GroupByOp *partialSource(const Operator &Op);

} // namespace hivec
