#include "Exec/Lowering.h"

#include "Basic/Settings.h"
#include "Exec/Executor.h"
#include "Exec/Nodes/Aggregate.h"
#include "Exec/Nodes/HashJoin.h"
#include "Exec/Nodes/Script.h"
#include "Exec/Nodes/Shared.h"
#include "Exec/Nodes/Streaming.h"
#include "Exec/Nodes/TableScan.h"
#include "Exec/Nodes/Window.h"
#include "Metastore/Model.h"
#include "Plan/Graph.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include <fmt/ranges.h>

namespace hivec::exec {

Layout Lowering::Stream::layout() const {
  Layout Positions;
  for (auto [Position, Id] : llvm::enumerate(Ids))
    Positions[Id] = Position;
  return Positions;
}

unsigned Lowering::Wanted::append(const Expr *Value, ColumnId Id) {
  if (Id != NoColumn)
    Positions[Id] = Ids.size();
  Exprs.push_back(Value);
  Ids.push_back(Id);
  return Ids.size() - 1;
}

unsigned Lowering::Wanted::add(const Expr *Value) {
  const auto *Reference = dyn_cast<ColumnExpr>(Value);
  return Reference ? add(Reference->Id) : append(Value);
}

unsigned Lowering::Wanted::add(ColumnId Id) {
  auto Known = Positions.find(Id);
  return Known != Positions.end() ? Known->second : append(Ctx.column(Id), Id);
}

std::vector<unsigned> Lowering::Wanted::add(ArrayRef<const Expr *> Values) {
  std::vector<unsigned> Added;
  for (const Expr *Value : Values)
    Added.push_back(add(Value));
  return Added;
}

void Lowering::Wanted::keep(const Stream &Input, ArrayRef<ColumnId> Columns) {
  llvm::DenseSet<ColumnId> Kept(Columns.begin(), Columns.end());
  for (ColumnId Id : Input.Ids)
    if (Id != NoColumn && Kept.contains(Id))
      add(Id);
}

Lowering::Lowering(Run &R, ExecContext &E, QueryContext &Ctx, ArrayRef<const Stage *> Stages,
                   bool Metered)
    : R(R), E(E), Ctx(Ctx), Metered(Metered),
      IsFetch(Stages.size() == 1 && Stages[0]->K == Stage::Fetch) {
  for (const Stage *S : Stages) {
    RunningSinks.insert(S->Sinks.begin(), S->Sinks.end());
    if (S->Backup)
      for (const Operator *Op : operatorsBelow(S->Children[0]->Sinks))
        WithBackup[Op] = S;
  }
}

void Lowering::keepHandOffs(const Stage &S) {
  for (const FileSinkOp *Writer : S.Sinks)
    if (Writer->For)
      KeptRows[Writer] = nullptr;
}

bool Lowering::tookBackup(const Stage &S) const {
  auto Found = Overflowed.find(&S);
  return Found != Overflowed.end() && Found->second;
}

TypeList Lowering::typesOf(ArrayRef<ColumnId> Ids) const {
  TypeList Types;
  for (ColumnId Id : Ids)
    Types.push_back(Ctx.typeOf(Id));
  return Types;
}

Node *Lowering::add(NodePtr Made, std::string Description, bool IsCostly) {
  Node *First = Made.get();
  if (!Description.empty()) {
    for (const Node *Input : Made->Inputs)
      Description += fmt::format("<{}", fmt::ptr(FirstOfItsKind.lookup(Input)));
    First = Described.try_emplace(Description, First).first->second;
    if (IsCostly && First != Made.get())
      return First;
  }
  FirstOfItsKind[Made.get()] = First;
  return Nodes.emplace_back(std::move(Made)).get();
}

void Lowering::shareNodes(MutableArrayRef<Node *> Roots) {
  llvm::DenseMap<Node *, SmallVector<Node **, 1>> Readers;
  std::vector<Node **> Pending;
  for (Node *&Root : Roots)
    Pending.push_back(&Root);
  while (!Pending.empty()) {
    Node **Edge = Pending.back();
    Pending.pop_back();
    Readers[*Edge].push_back(Edge);
    if (Readers[*Edge].size() == 1)
      for (Node *&Input : (*Edge)->Inputs)
        Pending.push_back(&Input);
  }
  for (auto &[Read, Edges] : Readers) {
    R.Status.BytesToRead += Read->bytesToRead();
    if (Edges.size() == 1)
      continue;
    Node *Shared = add(std::make_unique<SharedNode>(R, *Read, Edges.size()));
    for (Node **Edge : Edges)
      *Edge = Shared;
  }
}

Node *Lowering::meter(Node &Input, const Operator &Producer, const Operator &Consumer) {
  if (!Metered)
    return &Input;
  bool IsFirst = Counted.insert(&Producer).second;
  return add(makeMeter(R, Input, Accounts[&Producer], Accounts[&Consumer], IsFirst), "meter");
}

Lowering::Stream Lowering::project(const Stream &Input, const Wanted &Columns) {
  Program P(Columns.Exprs, Input.layout());
  bool IsIdentity = P.Results.size() == Input.Ids.size();
  for (unsigned I = 0; IsIdentity && I < P.Results.size(); ++I)
    IsIdentity = P.passedColumn(I) == I;
  if (IsIdentity)
    return {Input.Source, Columns.Ids};
  std::string Description = P.IsVolatile ? "" : "project " + P.Signature;
  return {add(makeProject(R, *Input.Source, std::move(P)), Description), Columns.Ids};
}

Lowering::Stream Lowering::select(const Stream &Input, ArrayRef<Binding> Columns, bool KeepsInput) {
  Wanted W(Ctx);
  if (KeepsInput)
    W.keep(Input, Input.Ids);
  for (const Binding &B : Columns)
    W.append(B.Value, B.Id);
  return project(Input, W);
}

Node *Lowering::sort(Node &Input, SortSpec Spec) {
  std::string Description =
      fmt::format("sort {} {}", Spec.TopN.value_or(-1), Spec.KeepTogether.value_or(-1));
  for (const OrderKey &Key : Spec.Keys)
    Description += fmt::format(" {} {} {}", Key.Column, Key.Descending, Key.NullsFirst);
  // A SharedNode would cut the batches that KeepTogether makes.
  bool IsCostly = !Spec.KeepTogether;
  return add(makeSort(R, Input, std::move(Spec)), Description, IsCostly);
}

Node *Lowering::lowerSink(const FileSinkOp &Op, ArrayRef<OrderKey> Order) {
  Wanted W(Ctx);
  for (ColumnId Id : Op.Columns)
    W.append(Ctx.column(Id), Id);
  Node *Rows = project(lowerInput(Op), W).Source;
  return meter(Order.empty() ? *Rows : *sort(*Rows, {Order}), Op, Op);
}

const Operator &Lowering::writerOf(const HandOff &Rows) const {
  for (const FileSinkOp *Writer : Rows.Writers)
    if (RunningSinks.contains(Writer))
      return *Writer;
  return *Rows.Writers.front();
}

Lowering::Stream Lowering::lowerInput(const Operator &Op, unsigned Index) {
  Stream Input = lower(*Op.Inputs[Index]);
  Input.Source = meter(*Input.Source, *Op.Inputs[Index], Op);
  return Input;
}

Lowering::Stream Lowering::lower(const Operator &Op) {
  if (auto Known = Lowered.find(&Op); Known != Lowered.end())
    return Known->second;
  Stream Result = lowerOperator(Op);
  return Lowered[&Op] = std::move(Result);
}

Lowering::Stream Lowering::lowerOperator(const Operator &Op) {
  using Kind = Operator::Kind;
  switch (Op.K) {
  case Kind::TableScan:
    return lowerScan(cast<TableScanOp>(Op));
  case Kind::Filter:
    return lowerFilter(cast<FilterOp>(Op), lowerInput(Op));
  case Kind::Select:
    return select(lowerInput(Op), cast<SelectOp>(Op).Columns);
  case Kind::ReduceSink:
    return lowerShuffle(cast<ReduceSinkOp>(Op));
  case Kind::GroupBy:
    return lowerGroupBy(cast<GroupByOp>(Op));
  case Kind::Join:
    return lowerJoin(cast<JoinOp>(Op));
  case Kind::PTF:
    return lowerPTF(cast<PTFOp>(Op));
  case Kind::UDTF:
    return lowerTableFunction(lowerInput(Op), Wanted(Ctx), cast<UDTFOp>(Op).Call);
  case Kind::LateralViewJoin:
    return lowerLateralView(cast<LateralViewJoinOp>(Op));
  case Kind::Union:
    return lowerUnion(cast<UnionOp>(Op));
  case Kind::Script: {
    const ScriptCall &Call = cast<ScriptOp>(Op).Call;
    Wanted W(Ctx);
    for (const Expr *Arg : Call.Args)
      W.append(Arg);
    Node &Input = *project(lowerInput(Op), W).Source;
    return {add(makeScript(R, E, Input, Call, typesOf(Call.Results))), Call.Results};
  }
  case Kind::Limit: {
    Stream Input = lowerInput(Op);
    if (const auto &Limit = cast<LimitOp>(Op); !Limit.IsPartial)
      Input.Source = add(makeLimit(R, *Input.Source, Limit.Limit),
                         fmt::format("limit {} {}", Limit.Limit.Offset, Limit.Limit.Count));
    return Input;
  }
  case Kind::LateralViewForward:
  case Kind::Forward:
  case Kind::FileSink:
    return lowerInput(Op);
  }
  llvm_unreachable("every kind is handled");
}

static std::string describeScan(const TableScanOp &Op, const JoinBucket *Bucket) {
  if (Op.Sample)
    return {};
  std::string Description = fmt::format("scan {} {}", Op.Source->qualifiedName(), Op.Buckets);
  for (const ScanColumn &C : Op.Columns)
    Description += fmt::format(" {}.{}", int(C.K), C.Index);
  for (const Partition *P : Op.Partitions)
    Description += fmt::format(" {}", P->Values);
  if (Bucket)
    for (const ScanDirectory &D : Bucket->at(&Op))
      for (const FileStatus &File : D.Files)
        Description += fmt::format(" {:?}", File.Path);
  return Description;
}

Lowering::Stream Lowering::lowerScan(const TableScanOp &Op) {
  if (Op.From) {
    const Operator &Writer = writerOf(*Op.From);
    Stream Rows = lower(Writer);
    Rows.Source = meter(*Rows.Source, Writer, Op);
    if (KeptRows.contains(&Writer))
      Rows.Source = KeptRows[&Writer] = add(std::make_unique<SharedNode>(R, *Rows.Source, 1));
    return Rows;
  }
  if (const ValuesRelation *Values = Op.Values) {
    Batch Rows{{Values->Columns.begin(), Values->Columns.end()}, Values->Rows};
    return {add(makeValues(R, typesOf(Values->Outputs), std::move(Rows))), Values->Outputs};
  }
  Stream Result;
  for (const ScanColumn &C : Op.Columns)
    Result.Ids.push_back(C.Id);
  ScanFiles Files = Bucket ? Bucket->at(&Op) : listFiles(E.Txn, Op);
  Result.Source =
      add(makeTableScan(R, E, Op, std::move(Files), typesOf(Result.Ids), Unparsed, IsFetch),
          describeScan(Op, Bucket));
  // Key filters from joins need a filter to run in.
  if (Op.Consumers.size() != 1 || !isa<FilterOp>(Op.Consumers[0]))
    Result.Source = add(makeFilter(R, *Result.Source, {}, Layout()), "filter");
  return Result;
}

Lowering::Stream Lowering::lowerFilter(const FilterOp &Op, Stream Input) {
  Layout Columns = Input.layout();
  Program Whole(Op.Condition, Columns);
  Input.Source = add(makeFilter(R, *Input.Source, conjuncts(Op.Condition), Columns),
                     Whole.IsVolatile ? "" : "filter " + Whole.Signature);
  return Input;
}

/// Whether the operator that a shuffle feeds finds its own order.
static bool ordersItself(const Operator *Op) { return isa<GroupByOp, JoinOp, PTFOp>(Op); }

Lowering::Stream Lowering::lowerShuffle(const ReduceSinkOp &Op) {
  Stream Input = lowerInput(Op);
  if (Op.Keys.empty() || llvm::all_of(Op.Consumers, ordersItself))
    return Input;
  Wanted W(Ctx);
  W.keep(Input, Op.Outputs);
  SortSpec Spec;
  for (const SortKey &Key : Op.Keys)
    Spec.Keys.push_back(W.add(Key));
  Stream Result = project(Input, W);
  if (Op.TopN && Op.Consumers.size() == 1 && !isa<ForwardOp>(Op.Consumers[0]))
    Spec.TopN = *Op.TopN;
  if (Op.ByRange) {
    int64_t Reducers =
        std::max(E.Conf.get(setting::MapredReduceTasks), E.Conf.get(setting::MapreduceJobReduces));
    Spec.Sampling = {Reducers > 0 ? size_t(Reducers) : R.Threads,
                     size_t(E.Conf.get(setting::OptimizeSamplingOrderbyNumber))};
    Spec.RangesUsed = Metered ? &Accounts[&Op].Parts : nullptr;
  }
  Result.Source = Op.OrderMatters ? sort(*Result.Source, std::move(Spec))
                                  : add(makeShuffle(R, *Result.Source, std::move(Spec.Keys)));
  return Result;
}

/// The shuffle that feeds Op, if its order is to be the order of Op's output.
static const ReduceSinkOp *orderedShuffleOf(const Operator &Op) {
  for (const Operator *Input : Op.Inputs)
    if (const auto *Shuffle = dyn_cast<ReduceSinkOp>(Input); Shuffle && Shuffle->OrderMatters)
      return Shuffle;
  return nullptr;
}

Lowering::Stream Lowering::sortOutput(const Stream &Input, const ReduceSinkOp &Shuffle,
                                      ArrayRef<const Expr *> Keys) {
  Wanted W(Ctx);
  W.keep(Input, Input.Ids);
  SortSpec Spec;
  for (size_t I = 0; I < std::min(Keys.size(), Shuffle.Keys.size()); ++I) {
    SortKey Key = Shuffle.Keys[I];
    Key.Value = Keys[I < Shuffle.KeyOrder.size() ? Shuffle.KeyOrder[I] : I];
    Spec.Keys.push_back(W.add(Key));
  }
  Stream Result = project(Input, W);
  Result.Source = sort(*Result.Source, std::move(Spec));
  return Result;
}

Lowering::Stream Lowering::lowerGroupBy(const GroupByOp &Op) {
  const Aggregation &Groups = Op.Groups;
  Stream Input = lowerInput(Op);
  if (Op.IsOptional)
    return select(Input, Groups.Keys);
  if (!Op.IsLast)
    return Input;

  Wanted W(Ctx);
  std::vector<ColumnId> Ids;
  std::vector<const Expr *> Keys;
  for (const Binding &Key : Groups.Keys) {
    // An argument may share a key's column, unless some grouping sets make that NULL.
    const auto *Reference = dyn_cast<ColumnExpr>(Key.Value);
    W.append(Key.Value, Reference && Groups.GroupingSets.empty() ? Reference->Id : NoColumn);
    Ids.push_back(Key.Id);
    Keys.push_back(Ctx.column(Key.Id));
  }
  if (!Groups.GroupingSets.empty()) {
    W.append(Ctx.integer(0, Ctx.typeOf(Groups.GroupingId)));
    Ids.push_back(Groups.GroupingId);
  }
  AggregateSpec Spec{unsigned(Ids.size()), Groups.GroupingSets, {}};
  std::string Description = fmt::format("group {} {}", Spec.NumKeys, Spec.GroupingSets);
  for (const AggregateCall &Call : Groups.Calls) {
    Spec.Calls.push_back({&Call.Bound, W.add(Call.Args), Call.Distinct});
    Description += fmt::format(" {} {} {}", Call.Fn->Name, Call.Distinct, Spec.Calls.back().Args);
    Ids.push_back(Call.Id);
  }
  Node &Rows = *project(Input, W).Source;
  Stream Result{add(makeAggregate(R, Rows, std::move(Spec)), Description, true), std::move(Ids)};
  const ReduceSinkOp *Shuffle = orderedShuffleOf(Op);
  return Shuffle ? sortOutput(Result, *Shuffle, Keys) : Result;
}

/// The columns that are read after the keys of step First.
static std::vector<ColumnId> neededAfter(const JoinOp &Op, unsigned First) {
  std::vector<ColumnId> Needed = Op.Outputs;
  auto Need = [&](const Expr *E) { forEachColumn(E, [&](ColumnId Id) { Needed.push_back(Id); }); };
  for (unsigned I = First; I < Op.Steps.size(); ++I) {
    if (Op.Steps[I].Condition)
      Need(Op.Steps[I].Condition);
    if (I > First)
      llvm::for_each(Op.Steps[I].LeftKeys, Need);
  }
  if (orderedShuffleOf(Op))
    for (const JoinStep &Step : Op.Steps)
      llvm::for_each(llvm::concat<const Expr *const>(Step.LeftKeys, Step.RightKeys), Need);
  return Needed;
}

Lowering::Stream Lowering::lowerJoinStep(const JoinOp &Op, unsigned Index, const Stream &Left,
                                         const Stream &Right, double LeftRows) {
  const JoinStep &Step = Op.Steps[Index];
  std::vector<ColumnId> Needed = neededAfter(Op, Index);
  JoinSpec Spec;
  Spec.Kind = Step.Kind;
  Spec.NullSafe = Step.NullSafe;
  Spec.NullSafe.resize(Step.LeftKeys.size());
  auto Prepare = [&](const Stream &Input, ArrayRef<const Expr *> Keys, JoinSpec::Side Side) {
    Wanted W(Ctx);
    W.keep(Input, Needed);
    Spec.Keys[Side] = W.add(Keys);
    return project(Input, W);
  };
  Stream First = Prepare(Left, Step.LeftKeys, JoinSpec::Left);
  Stream Second = Prepare(Right, Step.RightKeys, JoinSpec::Right);
  Stream Result = First;
  llvm::append_range(Result.Ids, Second.Ids);
  if (Step.Condition)
    Spec.Condition.emplace(Step.Condition, Result.layout());

  // Small inputs keep the plan's sides, on which the order of their rows depends.
  double RightRows = Op.Inputs[Index + 1]->Size.Rows;
  bool AreSmall = std::max(LeftRows, RightRows) <= SmallInputRows;
  Spec.InKeyOrder = Op.How != JoinOp::Map && !Bucket;
  Spec.Merges = Op.How == JoinOp::SortMergeBucket && Bucket;
  bool BuildsLeft = AreSmall ? !Spec.InKeyOrder && Op.Streamed == Index + 1 : LeftRows < RightRows;
  Spec.Build = BuildsLeft ? JoinSpec::Left : JoinSpec::Right;
  Spec.FiltersProbe = !AreSmall;
  if (const Stage *Local = WithBackup.lookup(&Op)) {
    Spec.MostBuildBytes =
        size_t(double(R.Memory.workingSet()) *
               std::clamp(E.Conf.get(setting::MapjoinLocaltaskMaxMemoryUsage), 0.0, 1.0));
    Spec.TookBackup = &Overflowed[Local];
  }

  std::string Description;
  if (!Spec.Condition || !Spec.Condition->IsVolatile)
    Description = fmt::format("join {} {} {} {} {}", int(Spec.Kind), Spec.Keys, Spec.NullSafe,
                              Spec.InKeyOrder, Spec.Condition ? Spec.Condition->Signature : "");
  Result.Source =
      add(makeHashJoin(R, *First.Source, *Second.Source, std::move(Spec)), Description, true);
  Result.Ids.resize(Result.Source->Types.size());
  return Result;
}

Lowering::Stream Lowering::lowerJoin(const JoinOp &Op) {
  std::vector<JoinBucket> Buckets = divideByBucket(R, E, Op);
  if (Buckets.empty())
    return lowerJoinSteps(Op);
  // Each bucket gets nodes of its own for all that is below, and they run one after the other.
  auto Whole = std::exchange(Lowered, decltype(Lowered)());
  const auto CountedBefore = Counted;
  std::vector<Node *> Parts;
  Stream Result;
  for (const JoinBucket &One : Buckets) {
    llvm::SaveAndRestore Reading(Bucket, &One);
    Lowered.clear();
    Counted = CountedBefore;
    Result = lowerJoinSteps(Op);
    Parts.push_back(Result.Source);
  }
  Lowered = std::move(Whole);
  if (Metered)
    Accounts[&Op].Parts = Parts.size();
  Result.Source = add(makeUnion(R, std::move(Parts), false), "union");
  return Result;
}

Lowering::Stream Lowering::lowerJoinSteps(const JoinOp &Op) {
  Stream Result = lowerInput(Op);
  double Rows = Op.Inputs[0]->Size.Rows;
  std::vector<const Expr *> Keys = Op.Steps[0].LeftKeys;
  for (auto [Index, Step] : llvm::enumerate(Op.Steps)) {
    Result = lowerJoinStep(Op, Index, Result, lowerInput(Op, Index + 1), Rows);
    Rows = std::max(Rows, Op.Inputs[Index + 1]->Size.Rows);
    if (orderedShuffleOf(Op) && (Step.Kind == JoinKind::Right || Step.Kind == JoinKind::Full))
      for (auto [Key, RightKey] : llvm::zip(Keys, Step.RightKeys))
        Key = Ctx.call("coalesce", {Key, RightKey});
  }
  const ReduceSinkOp *Shuffle = orderedShuffleOf(Op);
  return Shuffle ? sortOutput(Result, *Shuffle, Keys) : Result;
}

/// The partitioning that a function works in, which may be that of one below it.
static const Partitioning &partitioningOf(const PTFOp &Op) {
  if (Op.Function.Name.empty() || !Op.Over.Keys.empty() || !Op.Over.Order.empty())
    return Op.Over;
  const Operator *Below = Op.Inputs[0];
  while (isa<SelectOp>(Below))
    Below = Below->Inputs[0];
  const auto *Function = dyn_cast<PTFOp>(Below);
  return Function ? partitioningOf(*Function) : Op.Over;
}

Lowering::Stream Lowering::lowerPTF(const PTFOp &Op) {
  Stream Input = lowerInput(Op);
  const PartitionedFunction &Function = Op.Function;
  bool Passes = Op.Calls.empty() && Function.Path == NoColumn && Function.Pattern.empty();
  const Partitioning &Over = Passes ? Op.Over : partitioningOf(Op);
  Wanted W(Ctx);
  W.keep(Input, Op.Outputs);
  WindowSpec Windows{W.add(Over.Keys), {}, {}};
  SortSpec Order;
  for (unsigned Key : Windows.PartitionKeys)
    Order.Keys.push_back({Key});
  for (const SortKey &Key : Over.Order)
    Order.Keys.push_back(Windows.Order.emplace_back(W.add(Key)));
  if (Passes && Order.Keys.empty())
    return Input;
  if (!Passes)
    Order.KeepTogether = Over.Keys.size();

  for (const WindowCall &Call : Op.Calls)
    Windows.Calls.push_back({&Call, W.add(Call.Args)});
  MatchPathSpec Paths{Windows.PartitionKeys, Function.Pattern, {}, {}, nullptr};
  for (const auto &[Name, Condition] : Function.Symbols)
    Paths.Symbols.emplace_back(Name, W.add(Condition));
  for (ColumnId Id : Function.PathColumns)
    Paths.PathColumns.push_back(W.add(Id));

  Stream Result = project(Input, W);
  Result.Source = sort(*Result.Source, std::move(Order));
  if (!Op.Calls.empty()) {
    std::string Description = "window";
    for (const auto &[Call, Args] : Windows.Calls) {
      const WindowFrame &F = Call->Frame;
      Description +=
          fmt::format(" {} {} {} {} {} {} {} {}", Call->Fn->Name, Args, Call->Distinct, F.ByRange,
                      int(F.Begin.K), F.Begin.Amount, int(F.End.K), F.End.Amount);
      Result.Ids.push_back(Call->Id);
    }
    Result.Source = add(makeWindow(R, *Result.Source, std::move(Windows)), Description, true);
  } else if (!Passes) {
    Paths.PathType = Ctx.typeOf(Function.Path);
    Result.Source = add(makeMatchPath(R, *Result.Source, std::move(Paths)));
    Result.Ids.push_back(Function.Path);
  }
  return Result;
}

Lowering::Stream Lowering::lowerTableFunction(const Stream &Input, Wanted Kept,
                                              const TableFunctionCall &Call) {
  std::vector<unsigned> Args = Kept.add(Call.Args);
  std::string Description = fmt::format("table {} {} {}", Call.Fn->Name, Args, Call.Outer);
  Stream Result = project(Input, Kept);
  Result.Source = add(makeTableFunction(R, *Result.Source, Call, std::move(Args)), Description);
  llvm::append_range(Result.Ids, Call.Results);
  return Result;
}

Lowering::Stream Lowering::lowerLateralView(const LateralViewJoinOp &Op) {
  const auto *Filter = dyn_cast<FilterOp>(Op.Inputs[1]);
  const auto &Function = cast<UDTFOp>(*(Filter ? Filter->Inputs[0] : Op.Inputs[1]));
  const Operator *Fork = Op.Inputs[0];
  while (!isa<LateralViewForwardOp>(Fork))
    Fork = Fork->Inputs[0];
  Stream Rows = lowerInput(*Fork);
  for (const Operator *Arm : {Op.Inputs[0], Function.Inputs[0]})
    if (const auto *Select = dyn_cast<SelectOp>(Arm))
      Rows = select(Rows, Select->Columns, /*KeepsInput=*/true);
  Wanted Kept(Ctx);
  Kept.keep(Rows, Op.Outputs);
  Rows = lowerTableFunction(Rows, std::move(Kept), Function.Call);
  return Filter ? lowerFilter(*Filter, Rows) : Rows;
}

/// Whether each branch only selects from the same rows. Hive's mapper then hands every row to each
/// branch in turn, which shows in the order of a small result.
static bool readsOneSmallTable(const UnionOp &Op) {
  const TableScanOp *First = nullptr;
  for (const Operator *Input : Op.Inputs) {
    while (isa<SelectOp>(Input))
      Input = Input->Inputs[0];
    const auto *Scan = dyn_cast<TableScanOp>(Input);
    if (!Scan || !Scan->Source || Scan->Sample)
      return false;
    First = First ? First : Scan;
    if (Scan->Source->qualifiedName() != First->Source->qualifiedName() ||
        Scan->Partitions != First->Partitions)
      return false;
  }
  return First && First->Size.Rows > 0 && First->Size.Rows <= double(ParallelRows);
}

Lowering::Stream Lowering::lowerUnion(const UnionOp &Op) {
  std::vector<Node *> Inputs;
  for (auto [Index, Sources] : llvm::enumerate(Op.Sources)) {
    Wanted W(Ctx);
    for (ColumnId Id : Sources)
      W.append(Ctx.column(Id));
    Inputs.push_back(project(lowerInput(Op, Index), W).Source);
  }
  return {add(makeUnion(R, std::move(Inputs), readsOneSmallTable(Op)), "union"), Op.Outputs};
}

} // namespace hivec::exec
