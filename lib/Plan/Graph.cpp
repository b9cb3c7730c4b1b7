#include "Plan/Graph.h"

#include "Basic/Settings.h"
#include "Plan/Aggregations.h"

#include <llvm/ADT/STLExtras.h>

#include <unordered_map>

namespace hivec {

void link(Operator *Input, Operator *Consumer) {
  Input->Consumers.push_back(Consumer);
  Consumer->Inputs.push_back(Input);
}

void unlinkInputs(Operator *Op) {
  for (Operator *Input : Op->Inputs)
    llvm::erase(Input->Consumers, Op);
  Op->Inputs.clear();
}

void interpose(Operator *New, Operator *Consumer, size_t Index) {
  Operator *Input = std::exchange(Consumer->Inputs[Index], New);
  *llvm::find(Input->Consumers, Consumer) = New;
  New->Inputs = {Input};
  New->Consumers = {Consumer};
  New->Outputs = Input->Outputs;
  New->Size = Input->Size;
}

void moveConsumers(Operator *From, Operator *To) {
  for (Operator *Consumer : std::exchange(From->Consumers, {})) {
    Consumer->Inputs[inputIndex(Consumer, From)] = To;
    To->Consumers.push_back(Consumer);
  }
}

void interposeAbove(Operator *New, Operator *Op) {
  moveConsumers(Op, New);
  link(Op, New);
  New->Outputs = Op->Outputs;
  New->Size = Op->Size;
}

void bypass(Operator *Op) {
  Operator *Input = Op->input();
  for (Operator *Consumer : Op->Consumers)
    Consumer->Inputs[inputIndex(Consumer, Op)] = Input;
  auto Place = Input->Consumers.erase(llvm::find(Input->Consumers, Op));
  Input->Consumers.insert(Place, Op->Consumers.begin(), Op->Consumers.end());
  Op->Inputs.clear();
  Op->Consumers.clear();
}

size_t inputIndex(const Operator *Consumer, const Operator *Input) {
  return llvm::find(Consumer->Inputs, Input) - Consumer->Inputs.begin();
}

/// Only an operator with several consumers can be reached twice, so only those are remembered.
static void collect(Operator *Op, llvm::DenseSet<Operator *> &Seen, std::vector<Operator *> &Out) {
  if (Op->Consumers.size() > 1 && !Seen.insert(Op).second)
    return;
  for (Operator *Input : Op->Inputs)
    collect(Input, Seen, Out);
  Out.push_back(Op);
}

std::vector<Operator *> operatorsBelow(ArrayRef<FileSinkOp *> Last) {
  std::vector<Operator *> Out;
  llvm::DenseSet<Operator *> Seen;
  for (Operator *Sink : Last)
    collect(Sink, Seen, Out);
  return Out;
}

void forEachExpr(Operator &Op, function_ref<void(const Expr *&)> Visit) {
  auto VisitAll = [&](Predicates &List) { llvm::for_each(List, Visit); };
  auto VisitValues = [&](auto &List) {
    for (auto &Entry : List)
      Visit(Entry.Value);
  };
  if (auto *Filter = dyn_cast<FilterOp>(&Op)) {
    Visit(Filter->Condition);
  } else if (auto *Select = dyn_cast<SelectOp>(&Op)) {
    VisitValues(Select->Columns);
  } else if (auto *Shuffle = dyn_cast<ReduceSinkOp>(&Op)) {
    VisitValues(Shuffle->Keys);
    VisitAll(Shuffle->Distribution);
  } else if (auto *GroupBy = dyn_cast<GroupByOp>(&Op)) {
    VisitValues(GroupBy->Groups.Keys);
    for (AggregateCall &Call : GroupBy->Groups.Calls)
      VisitAll(Call.Args);
  } else if (auto *Join = dyn_cast<JoinOp>(&Op)) {
    for (JoinStep &Step : Join->Steps) {
      VisitAll(Step.LeftKeys);
      VisitAll(Step.RightKeys);
      if (Step.Condition)
        Visit(Step.Condition);
    }
  } else if (auto *PTF = dyn_cast<PTFOp>(&Op)) {
    VisitAll(PTF->Over.Keys);
    VisitValues(PTF->Over.Order);
    for (WindowCall &Call : PTF->Calls)
      VisitAll(Call.Args);
    for (auto &Symbol : PTF->Function.Symbols)
      Visit(Symbol.second);
  } else if (auto *UDTF = dyn_cast<UDTFOp>(&Op)) {
    VisitAll(UDTF->Call.Args);
  } else if (auto *Script = dyn_cast<ScriptOp>(&Op)) {
    VisitAll(Script->Call.Args);
  }
}

std::vector<ColumnId> possibleOutputs(const Operator &Op) {
  if (isa<TableScanOp, UnionOp>(Op))
    return Op.Outputs;
  if (const auto *GroupBy = dyn_cast<GroupByOp>(&Op))
    return columnsOf(GroupBy->Groups);
  if (const auto *UDTF = dyn_cast<UDTFOp>(&Op))
    return UDTF->Call.Results;
  if (const auto *Script = dyn_cast<ScriptOp>(&Op))
    return Script->Call.Results;
  if (const auto *Sink = dyn_cast<FileSinkOp>(&Op); Sink && Sink->To)
    return Sink->Columns;
  if (const auto *Select = dyn_cast<SelectOp>(&Op)) {
    auto Ids = llvm::map_range(Select->Columns, [](const Binding &Column) { return Column.Id; });
    return {Ids.begin(), Ids.end()};
  }

  std::vector<ColumnId> Columns = Op.Inputs.front()->Outputs;
  if (const auto *Join = dyn_cast<JoinOp>(&Op)) {
    for (auto [Step, Right] : llvm::zip(Join->Steps, llvm::drop_begin(Op.Inputs)))
      if (Step.Kind != JoinKind::Semi && Step.Kind != JoinKind::Anti)
        llvm::append_range(Columns, Right->Outputs);
  } else if (const auto *PTF = dyn_cast<PTFOp>(&Op)) {
    for (const WindowCall &Call : llvm::reverse(PTF->Calls))
      Columns.insert(Columns.begin(), Call.Id);
    if (PTF->Function.Path != NoColumn)
      Columns.push_back(PTF->Function.Path);
  } else if (const auto *View = dyn_cast<LateralViewJoinOp>(&Op)) {
    llvm::append_range(Columns, View->madeRows()->Outputs);
  }
  return Columns;
}

ColumnSet outputSet(const Operator *Op) { return {Op->Outputs.begin(), Op->Outputs.end()}; }

OperatorGraph::OperatorGraph(PlanContext &Planning, ResolvedStatement &Statement)
    : Planning(Planning), Ctx(Planning.Ctx), Conf(Planning.Conf), Statement(Statement),
      Optimize(Conf.get(setting::HivecOptimize)), CostBased(enabled(setting::CboEnable)),
      OnTez(Conf.dialect().has(Feature::TezPlans) &&
            Conf.get(setting::ExecutionEngine) == ExecutionEngine::Tez),
      Estimates(Planning) {}

bool OperatorGraph::enabled(Setting<bool> Switch) const { return Optimize && Conf.get(Switch); }

void OperatorGraph::insertFilter(Operator *Consumer, size_t Index, ArrayRef<const Expr *> Terms) {
  if (const Expr *Condition = allOf(Terms))
    insert<FilterOp>(Consumer, Index)->Condition = Condition;
}

void OperatorGraph::passOn(SelectOp &Select, std::vector<ColumnId> Columns) const {
  Select.Columns.clear();
  for (ColumnId Id : Columns)
    Select.Columns.push_back({Id, Ctx.column(Id)});
  Select.Outputs = std::move(Columns);
}

const Expr *OperatorGraph::allOf(ArrayRef<const Expr *> Terms) const {
  Predicates Kept;
  std::unordered_map<size_t, Predicates> Seen;
  for (const Expr *Whole : Terms)
    for (const Expr *Term : conjuncts(Whole)) {
      Predicates &Alike = Seen[hashExpr(Term)];
      if (findExpr(Alike, Term) && isDeterministic(Term))
        continue;
      Alike.push_back(Term);
      Kept.push_back(Term);
    }
  return Ctx.conjunction(Kept);
}

const Expr *OperatorGraph::anyOf(ArrayRef<const Expr *> Terms) const {
  return Terms.size() == 1 ? Terms[0] : Ctx.call("or", Terms);
}

const Expr *OperatorGraph::substitute(const Expr *Value,
                                      const llvm::DenseMap<ColumnId, const Expr *> &Values) const {
  if (Values.empty())
    return Value;
  return Ctx.rewrite(Value, [&](const Expr *Node) { return Values.lookup(columnIdOf(Node)); });
}

void replaceBySelect(OperatorGraph &Graph, Operator &Op, std::vector<Binding> Columns) {
  auto *Select = Graph.insert<SelectOp>(&Op);
  Select->Columns = std::move(Columns);
  deriveOutputs(*Select);
  bypass(&Op);
}

} // namespace hivec
