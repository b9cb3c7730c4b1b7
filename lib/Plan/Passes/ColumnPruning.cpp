// Leaves each operator with only the columns that are read above it, which is always legal.
//
// A first walk, from the sinks down, asks each operator for what its consumers want and what it
// reads itself. A second, from the scans up, sets each one's outputs to what it was asked for.
//
// A select list that loses columns takes the order in which its consumers ask for the rest, as in
// Hive. That order decides whether the list can later be removed as an identity.

#include "Plan/Aggregations.h"
#include "Plan/Graph.h"
#include "Plan/Passes/Passes.h"
#include "Plan/Quirks.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

namespace hivec {
namespace {

using Demand = llvm::SetVector<ColumnId>;

class ColumnPruner {
public:
  explicit ColumnPruner(OperatorGraph &Graph) : Graph(Graph) {}
  void run();

private:
  /// Drops what Op need not compute, and asks its inputs for the rest.
  void prune(Operator &Op, Demand &Wanted);
  void pruneSelect(SelectOp &Select, Demand &Wanted);
  void pruneGroupBy(GroupByOp &Op, const Demand &Wanted);
  void pruneUnion(UnionOp &Union, const Demand &Wanted);
  void narrowGroups(GroupByOp &Op, const Demand &Wanted);
  void ask(const Operator &Consumer, const Operator *Input, ArrayRef<ColumnId> Columns) {
    Requests[{Input, &Consumer}] = Columns;
  }

  OperatorGraph &Graph;
  std::map<const Operator *, Demand> Demands;
  /// What each operator is asked for by each of its consumers.
  std::map<std::pair<const Operator *, const Operator *>, std::vector<ColumnId>> Requests;
};

} // namespace

static Demand columnsRead(Operator &Op) {
  Demand Read;
  forEachExpr(
      Op, [&](const Expr *Value) { forEachColumn(Value, [&](ColumnId Id) { Read.insert(Id); }); });
  return Read;
}

static std::vector<ColumnId> keepOnly(std::vector<ColumnId> Columns, const Demand &Wanted) {
  llvm::erase_if(Columns, [&](ColumnId Id) { return !Wanted.contains(Id); });
  return Columns;
}

void ColumnPruner::pruneSelect(SelectOp &Select, Demand &Wanted) {
  if (soleConsumer<ScriptOp>(&Select) || soleConsumer<UDTFOp>(&Select))
    Wanted.insert(Select.Outputs.begin(), Select.Outputs.end());
  if (Wanted.size() < Select.Columns.size()) {
    llvm::DenseMap<ColumnId, const Expr *> Values;
    for (const Binding &Column : std::exchange(Select.Columns, {}))
      Values[Column.Id] = Column.Value;
    for (ColumnId Id : Wanted)
      Select.Columns.push_back({Id, Values.lookup(Id)});
  }
  ask(Select, Select.input(), columnsRead(Select).getArrayRef());
}

/// Hive's Group By gives all its columns, so a Select follows it when few are wanted.
void ColumnPruner::narrowGroups(GroupByOp &Op, const Demand &Wanted) {
  size_t Given =
      Op.Groups.Keys.size() + Op.Groups.Calls.size() + Wanted.contains(Op.Groups.GroupingId);
  Operator *Consumer = soleConsumer(&Op);
  if (!Consumer || isa<SelectOp, ReduceSinkOp>(Consumer) || Wanted.size() >= Given)
    return;
  auto *Select = Graph.insert<SelectOp>(Consumer, inputIndex(Consumer, &Op));
  Select->KeepsNames = true;
  Graph.passOn(*Select, keepOnly(Op.Outputs, Wanted));
}

/// Keys decide the groups, so only calls can go; and not the last call of an aggregation with no
/// key.
void ColumnPruner::pruneGroupBy(GroupByOp &Op, const Demand &Wanted) {
  if (Op.IsLast) {
    std::vector<AggregateCall> Used = Op.Groups.Calls;
    llvm::erase_if(Used, [&](const AggregateCall &Call) { return !Wanted.contains(Call.Id); });
    if (Graph.CostBased && !(Used.empty() && Op.Groups.Keys.empty()))
      for (GroupByOp *Step = &Op; Step; Step = previousInChain(*Step))
        Step->Groups.Calls = Used;
    narrowGroups(Op, Wanted);
  }
  if (Op.IsFirst)
    ask(Op, Op.input(), columnsRead(Op).getArrayRef());
}

void ColumnPruner::pruneUnion(UnionOp &Union, const Demand &Wanted) {
  for (auto [Input, Sources] : llvm::zip(Union.Inputs, Union.Sources)) {
    std::vector<ColumnId> Kept;
    for (auto [Output, Source] : llvm::zip(Union.Outputs, Sources))
      if (Wanted.contains(Output))
        Kept.push_back(Source);
    ask(Union, Input, Kept);
    Sources = std::move(Kept);
  }
}

void ColumnPruner::prune(Operator &Op, Demand &Wanted) {
  if (auto *Scan = dyn_cast<TableScanOp>(&Op))
    return llvm::erase_if(Scan->Columns,
                          [&](const ScanColumn &Column) { return !Wanted.contains(Column.Id); });
  if (auto *Select = dyn_cast<SelectOp>(&Op))
    return pruneSelect(*Select, Wanted);
  if (auto *GroupBy = dyn_cast<GroupByOp>(&Op))
    return pruneGroupBy(*GroupBy, Wanted);
  if (auto *Union = dyn_cast<UnionOp>(&Op))
    return pruneUnion(*Union, Wanted);
  if (isa<FileSinkOp>(Op) || quirks::shufflesUnreadColumns(Op))
    Wanted.insert(Op.Outputs.begin(), Op.Outputs.end());

  Demand Needed = columnsRead(Op);
  Needed.insert(Wanted.begin(), Wanted.end());
  if (const auto *PTF = dyn_cast<PTFOp>(&Op))
    Needed.insert(PTF->Function.PathColumns.begin(), PTF->Function.PathColumns.end());
  for (Operator *Input : Op.Inputs) {
    std::vector<ColumnId> Columns = keepOnly(Input->Outputs, Needed);
    if (isa<ReduceSinkOp>(Op) && isa<SelectOp>(Input))
      quirks::sortByLabel(Graph.Ctx, *Input, Columns);
    ask(Op, Input, Columns);
  }
}

/// Whether Op keeps all its outputs, wanted or not. A select list has been cut down already.
static bool givesAll(const Operator &Op) {
  const auto *GroupBy = dyn_cast<GroupByOp>(&Op);
  return isa<SelectOp, UDTFOp, ScriptOp>(Op) || (GroupBy && !GroupBy->IsLast) || partialSource(Op);
}

void ColumnPruner::run() {
  std::vector<Operator *> Operators = Graph.operators();
  for (Operator *Op : llvm::reverse(Operators)) {
    for (const Operator *Consumer : Op->Consumers)
      Demands[Op].insert_range(Requests[{Op, Consumer}]);
    prune(*Op, Demands[Op]);
  }
  for (Operator *Op : Operators) {
    deriveOutputs(*Op);
    if (!givesAll(*Op))
      Op->Outputs = keepOnly(std::move(Op->Outputs), Demands[Op]);
  }
}

void pruneColumns(OperatorGraph &Graph) { ColumnPruner(Graph).run(); }

} // namespace hivec
