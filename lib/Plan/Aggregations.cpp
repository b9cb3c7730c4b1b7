#include "Plan/Aggregations.h"

#include "Plan/Graph.h"

namespace hivec {

std::vector<ColumnId> columnsOf(const Aggregation &Groups) {
  std::vector<ColumnId> Columns;
  for (const Binding &Key : Groups.Keys)
    Columns.push_back(Key.Id);
  if (Groups.GroupingId != NoColumn)
    Columns.push_back(Groups.GroupingId);
  for (const AggregateCall &Call : Groups.Calls)
    Columns.push_back(Call.Id);
  return Columns;
}

size_t distinctCalls(const Aggregation &Groups) {
  return std::ranges::count_if(Groups.Calls, &AggregateCall::Distinct);
}

Predicates distinctArguments(const Aggregation &Groups) {
  Predicates Args;
  for (const AggregateCall &Call : Groups.Calls)
    if (Call.Distinct)
      for (const Expr *Arg : Call.Args)
        addUnique(Args, withoutHiddenCasts(Arg));
  return Args;
}

GroupByOp *partialSource(const Operator &Op) {
  const auto *Scan = dyn_cast<TableScanOp>(&Op);
  if (Scan)
    return Scan->From ? partialSource(*Scan->From->Writers[0]) : nullptr;
  if (!isa<ReduceSinkOp, FileSinkOp>(Op))
    return nullptr;
  if (auto *GroupBy = dyn_cast<GroupByOp>(Op.input()))
    return GroupBy->IsLast ? nullptr : GroupBy;
  return partialSource(*Op.input());
}

GroupByOp *previousInChain(const GroupByOp &Op) {
  return Op.IsFirst ? nullptr : partialSource(*Op.input());
}

GroupByOp &firstInChain(GroupByOp &Op) {
  return Op.IsFirst ? Op : firstInChain(*previousInChain(Op));
}

void collapseChain(GroupByOp &Last) {
  while (!Last.IsFirst) {
    if (const auto *Earlier = dyn_cast<GroupByOp>(Last.input()))
      Last.IsFirst = Earlier->IsFirst;
    bypass(Last.input());
  }
}

} // namespace hivec
