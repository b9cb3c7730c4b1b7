// The part of FromClause that finds the joins whose sides no equality links.

#include "Sema/Query/From.h"

#include <llvm/ADT/IntEqClasses.h>
#include <llvm/ADT/STLExtras.h>

namespace hivec {

namespace {

/// Which of a FROM clause's tables are linked by equalities, directly or through others.
class JoinGraph {
public:
  explicit JoinGraph(ArrayRef<JoinRelation *> Joins) {
    llvm::DenseSet<const Relation *> IsJoin(Joins.begin(), Joins.end());
    for (const JoinRelation *Join : Joins)
      for (const Relation *Side : Join->Inputs)
        FirstTable[Side] = IsJoin.contains(Side) ? FirstTable[Side->Inputs[0]] : addTable(*Side);
  }

  void addEqualities(const Expr *Condition) {
    for (const Expr *Term : conjuncts(Condition)) {
      if (!asCall(Term, "=") && !asCall(Term, "<=>"))
        continue;
      forEachTable(Term->Args[0], [&](unsigned Left) {
        forEachTable(Term->Args[1], [&](unsigned Right) { Linked.join(Left, Right); });
      });
    }
  }

  /// Links the sides of Join, and says whether they were linked already.
  bool link(const JoinRelation &Join) {
    unsigned Begin = FirstTable[Join.Inputs[0]], Right = FirstTable[Join.Inputs[1]];
    bool WasLinked = Linked.findLeader(Begin) == Linked.findLeader(Right);
    Linked.join(Begin, Right);
    return WasLinked;
  }

private:
  unsigned addTable(const Relation &Table) {
    for (ColumnId Id : Table.Outputs)
      TableOf.try_emplace(Id, Tables);
    Linked.grow(Tables + 1);
    return Tables++;
  }
  void forEachTable(const Expr *Value, function_ref<void(unsigned)> Visit) const {
    forEachColumn(Value, [&](ColumnId Id) {
      if (auto Found = TableOf.find(Id); Found != TableOf.end())
        Visit(Found->second);
    });
  }

  unsigned Tables = 0;
  llvm::DenseMap<ColumnId, unsigned> TableOf;
  llvm::DenseMap<const Relation *, unsigned> FirstTable;
  llvm::IntEqClasses Linked;
};

} // namespace

static bool hasAtMostOneRow(const Relation *Rel) {
  if (const auto *Aggregate = dyn_cast<AggregateRelation>(Rel);
      Aggregate && Aggregate->Groups.Keys.empty())
    return true;
  if (const auto *Limit = dyn_cast<LimitRelation>(Rel); Limit && Limit->Limit.Count <= 1)
    return true;
  if (const auto *Values = dyn_cast<ValuesRelation>(Rel))
    return Values->Rows <= 1;
  return isa<BlockRelation, ProjectRelation, FilterRelation, SortRelation, LimitRelation,
             WindowRelation>(Rel) &&
         hasAtMostOneRow(Rel->Inputs[0]);
}

void FromClause::checkCrossProducts(const Expr *Where) const {
  bool IsStrict = Analyzer.isStrict(setting::StrictChecksCartesianProduct);
  bool Warns = Analyzer.Sema.Diags.isEnabled(Warning::CrossProduct) &&
               Analyzer.Conf.get(setting::ExecCheckCrossproducts);
  if (Joins.empty() || Analyzer.Sema.Diags.hasErrors() || Analyzer.isSketch() ||
      !(IsStrict || Warns))
    return;
  JoinGraph Graph(Joins);
  Graph.addEqualities(Where);
  for (const JoinRelation *Join : Joins)
    Graph.addEqualities(Join->Condition);
  for (const JoinRelation *Join : Joins) {
    if (Graph.link(*Join))
      continue;
    if (IsStrict)
      Analyzer.error(ErrorMsg::NO_CARTESIAN_PRODUCT, Join->Range,
                     "in strict mode, an equality must link this table with the others");
    else if (!Intended.contains(Join) && llvm::none_of(Join->Inputs, hasAtMostOneRow))
      Analyzer.warn(Warning::CrossProduct, Join->Range,
                    "no equality links this table with the others, so each row meets every row",
                    "write CROSS JOIN if that is meant");
  }
}

} // namespace hivec
