#include "Plan/Graph.h"

#include "Basic/Settings.h"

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
  Operator *Input = Op->Inputs[0];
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

void deriveOutputs(Operator &Op) {
  if (isa<TableScanOp, UnionOp>(Op))
    return;
  Op.Outputs = Op.Inputs[0]->Outputs;
  if (auto *Select = dyn_cast<SelectOp>(&Op)) {
    Op.Outputs.clear();
    for (const Binding &Column : Select->Columns)
      Op.Outputs.push_back(Column.Id);
  } else if (auto *GroupBy = dyn_cast<GroupByOp>(&Op)) {
    Op.Outputs = columnsOf(GroupBy->Groups);
  } else if (auto *Join = dyn_cast<JoinOp>(&Op)) {
    for (auto [Step, Right] : llvm::zip(Join->Steps, llvm::drop_begin(Op.Inputs)))
      if (Step.Kind != JoinKind::Semi && Step.Kind != JoinKind::Anti)
        llvm::append_range(Op.Outputs, Right->Outputs);
  } else if (auto *PTF = dyn_cast<PTFOp>(&Op)) {
    for (const WindowCall &Call : llvm::reverse(PTF->Calls))
      Op.Outputs.insert(Op.Outputs.begin(), Call.Id);
    if (PTF->Function.Path != NoColumn)
      Op.Outputs.push_back(PTF->Function.Path);
  } else if (auto *UDTF = dyn_cast<UDTFOp>(&Op)) {
    Op.Outputs = UDTF->Call.Results;
  } else if (auto *Script = dyn_cast<ScriptOp>(&Op)) {
    Op.Outputs = Script->Call.Results;
  } else if (isa<LateralViewJoinOp>(Op)) {
    llvm::append_range(Op.Outputs, Op.Inputs[1]->Outputs);
  } else if (auto *Sink = dyn_cast<FileSinkOp>(&Op); Sink && Sink->To) {
    Op.Outputs = Sink->Columns;
  }
}

GroupByOp *partialSource(const Operator &Op) {
  const auto *Scan = dyn_cast<TableScanOp>(&Op);
  if (Scan)
    return Scan->From ? partialSource(*Scan->From->Writers[0]) : nullptr;
  if (!isa<ReduceSinkOp, FileSinkOp>(Op))
    return nullptr;
  if (auto *GroupBy = dyn_cast<GroupByOp>(Op.Inputs[0]))
    return GroupBy->IsLast ? nullptr : GroupBy;
  return partialSource(*Op.Inputs[0]);
}

GroupByOp *previousInChain(const GroupByOp &Op) {
  return Op.IsFirst ? nullptr : partialSource(*Op.Inputs[0]);
}

GroupByOp &firstInChain(GroupByOp &Op) {
  return Op.IsFirst ? Op : firstInChain(*previousInChain(Op));
}

void collapseChain(GroupByOp &Last) {
  while (!Last.IsFirst) {
    if (const auto *Earlier = dyn_cast<GroupByOp>(Last.Inputs[0]))
      Last.IsFirst = Earlier->IsFirst;
    bypass(Last.Inputs[0]);
  }
}

ColumnId columnIdOf(const Expr *E) {
  const auto *Column = dyn_cast<ColumnExpr>(E);
  return Column ? Column->Id : NoColumn;
}

bool readsOnly(const Expr *E, const ColumnSet &Columns) {
  if (const auto *Column = dyn_cast<ColumnExpr>(E))
    return Columns.contains(Column->Id);
  return llvm::all_of(E->Args, [&](const Expr *Arg) { return readsOnly(Arg, Columns); });
}

bool readsColumns(const Expr *E) { return !readsOnly(E, {}); }

ColumnSet outputSet(const Operator *Op) { return {Op->Outputs.begin(), Op->Outputs.end()}; }

std::optional<size_t> findExpr(ArrayRef<const Expr *> List, const Expr *E) {
  for (size_t I = 0; I < List.size(); ++I)
    if (sameExpr(List[I], E))
      return I;
  return std::nullopt;
}

void addUnique(Predicates &List, const Expr *E) {
  if (!findExpr(List, E))
    List.push_back(E);
}

template <typename T> static Predicates valueFields(ArrayRef<T> Entries) {
  Predicates Values;
  for (const T &Entry : Entries)
    Values.push_back(Entry.Value);
  return Values;
}

Predicates valuesOf(ArrayRef<SortKey> Keys) { return valueFields(Keys); }
Predicates valuesOf(ArrayRef<Binding> Bindings) { return valueFields(Bindings); }

std::vector<SortKey> ascending(ArrayRef<const Expr *> Values) {
  std::vector<SortKey> Keys;
  for (const Expr *Value : Values)
    Keys.push_back({Value});
  return Keys;
}

OperatorGraph::OperatorGraph(PlanContext &P, ResolvedStatement &Statement)
    : P(P), Ctx(P.Ctx), Conf(P.Conf), Statement(Statement),
      Optimize(Conf.get(setting::HivecOptimize)), CostBased(enabled(setting::CboEnable)),
      Estimates(P) {}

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

const Expr *OperatorGraph::substitute(const Expr *E,
                                      const llvm::DenseMap<ColumnId, const Expr *> &Values) const {
  if (Values.empty())
    return E;
  return Ctx.rewrite(E, [&](const Expr *Node) { return Values.lookup(columnIdOf(Node)); });
}

} // namespace hivec
