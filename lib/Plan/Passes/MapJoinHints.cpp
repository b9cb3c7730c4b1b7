// Refuses a MAPJOIN hint where Hive does. A hinted join must run in the mappers that read its
// tables, so no shuffle or union may lie below it, and no join or union above. This changes no
// operator.

#include "Plan/Joins.h"
#include "Plan/Passes/Passes.h"

#include <llvm/ADT/SetVector.h>

namespace hivec {

/// The first operator that IsWanted among those that Links leads to from Start, or null.
static Operator *findAlong(Operator *Start, std::vector<Operator *> Operator::*Links,
                           function_ref<bool(const Operator *)> IsWanted) {
  llvm::SetVector<Operator *> Reached((Start->*Links).begin(), (Start->*Links).end());
  for (size_t I = 0; I < Reached.size(); ++I) {
    if (IsWanted(Reached[I]))
      return Reached[I];
    Reached.insert_range(Reached[I]->*Links);
  }
  return nullptr;
}

void checkMapJoinHints(OperatorGraph &Graph) {
  for (JoinOp *Join : Graph.all<JoinOp>()) {
    if (!hintedBigTable(Graph, *Join))
      continue;
    const Operator *Obstacle =
        findAlong(Join, &Operator::Consumers, llvm::IsaPred<JoinOp, UnionOp>);
    for (Operator *Shuffle : Join->Inputs)
      if (!Obstacle)
        Obstacle = findAlong(Shuffle, &Operator::Inputs, llvm::IsaPred<ReduceSinkOp, UnionOp>);
    if (Obstacle)
      throw Error(ErrorMsg::OPERATOR_NOT_ALLOWED_WITH_MAPJOIN, Join->Range,
                  "a join with a MAPJOIN hint cannot follow a shuffle or a union, or come before "
                  "another join or a union")
          .note("drop the hint, and let hive.auto.convert.join choose");
  }
}

} // namespace hivec
