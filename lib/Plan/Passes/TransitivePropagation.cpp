// A filter on a join's key, just before one input's shuffle, holds for the inputs joined to it too.
// This copies it to each input whose unmatched rows the join drops, unless it can tell equal keys
// apart, as it could 0.0 and -0.0.

#include "Plan/Joins.h"
#include "Plan/Passes/Passes.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

void propagateJoinFilters(OperatorGraph &Graph) {
  if (!Graph.enabled(setting::PpdRecognizetransivity))
    return;
  for (JoinOp *Join : Graph.all<JoinOp>()) {
    std::vector<Predicates> Filters(Join->Inputs.size());
    std::vector<size_t> Given;
    for (auto [Shuffle, Terms] : llvm::zip(Join->Inputs, Filters)) {
      if (const auto *Filter = dyn_cast<FilterOp>(Shuffle->input()); Filter && !Filter->IsSample)
        llvm::append_range(Terms, conjuncts(Filter->Condition));
      Given.push_back(Terms.size());
    }
    addImpliedFilters(Graph, *Join, Filters);
    // As in Hive, the new terms come before the input's own.
    for (auto [Shuffle, Terms, Count] : llvm::zip(Join->Inputs, Filters, Given)) {
      auto *Own = ownInput<FilterOp>(Shuffle);
      bool Precedes = Own && !Own->IsSample && isDeterministic(Own->Condition);
      Graph.insertFilter(Precedes ? Own : Shuffle, 0, ArrayRef(Terms).drop_front(Count));
    }
  }
}

} // namespace hivec
