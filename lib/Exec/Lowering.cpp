#include "Exec/Lowering.h"

#include "Exec/Executor.h"
#include "Exec/Lowering/NullKeys.h"
#include "Exec/Nodes/Shared.h"
#include "Exec/Nodes/Streaming.h"
#include "Exec/Nodes/TableScan.h"
#include "Exec/Quirks.h"
#include "Iceberg/TableView.h"
#include "Metastore/Model.h"
#include "Plan/Graph.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {

Lowering::Lowering(Run &TheRun, ExecContext &Execution, QueryContext &Ctx,
                   ArrayRef<const Stage *> Stages, bool Metered)
    : TheRun(TheRun), Execution(Execution), Ctx(Ctx), Metered(Metered),
      IsFetch(Stages.size() == 1 && Stages[0]->K == Stage::Fetch), Nodes(TheRun) {
  for (const Stage *Current : Stages) {
    RunningSinks.insert(Current->Sinks.begin(), Current->Sinks.end());
    for (const TableScanOp *Root : Current->Roots)
      if (Root->From)
        Readers[Root->From].push_back(Root);
    if (Current->Backup)
      for (const Operator *Op : operatorsBelow(Current->Children[0]->Sinks))
        WithBackup[Op] = Current;
  }
}

void Lowering::keepHandOffs(const Stage &Current) {
  for (const FileSinkOp *Writer : Current.Sinks)
    if (Writer->For)
      KeptRows[Writer] = nullptr;
}

bool Lowering::tookBackup(const Stage &Current) const {
  auto Found = Overflowed.find(&Current);
  return Found != Overflowed.end() && Found->second;
}

TypeList Lowering::typesOf(ArrayRef<ColumnId> Ids) const {
  TypeList Types;
  for (ColumnId Id : Ids)
    Types.push_back(Ctx.typeOf(Id));
  return Types;
}

Node *Lowering::meter(Node &Input, const Operator &Producer, const Operator &Consumer) {
  if (!Metered)
    return &Input;
  bool IsFirst = Counted.insert(&Producer).second;
  return Nodes.add(makeMeter(TheRun, Input, Accounts[&Producer], Accounts[&Consumer], IsFirst),
                   key::Meter());
}

Node &Lowering::inputOfCalls(Node &Input, unsigned CallFlags) {
  return CallFlags & UserClass ? *Nodes.add(makeFunnel(TheRun, Input, CallFlags & Stateful))
                               : Input;
}

Stream Lowering::project(const Stream &Input, const WantedColumns &Columns) {
  Program Code(Columns.Exprs, Input.layout());
  bool IsIdentity = Code.Results.size() == Input.Ids.size();
  for (unsigned I = 0; IsIdentity && I < Code.Results.size(); ++I)
    IsIdentity = Code.passedColumn(I) == I;
  if (IsIdentity)
    return {Input.Source, Columns.Ids};
  std::optional<NodeKey> Key;
  if (!Code.IsVolatile)
    Key = key::Project{Code};
  Node &Rows = inputOfCalls(*Input.Source, Code.CallFlags);
  return {Nodes.add(makeProject(TheRun, Rows, std::move(Code)), std::move(Key)), Columns.Ids};
}

Stream Lowering::select(const Stream &Input, ArrayRef<Binding> Columns, ArrayRef<ColumnId> Kept) {
  WantedColumns Wanted(Ctx);
  if (!Kept.empty())
    Wanted.keep(Input, Kept);
  for (const Binding &B : Columns)
    Wanted.append(B.Value, B.Id);
  return project(Input, Wanted);
}

Node *Lowering::lowerSink(const FileSinkOp &Op, ArrayRef<OrderKey> Order) {
  WantedColumns Wanted(Ctx);
  for (ColumnId Id : Op.Columns)
    Wanted.append(Ctx.column(Id), Id);
  Node *Rows = project(lowerInput(Op), Wanted).Source;
  return meter(Order.empty() ? *Rows : *sort(*Rows, {Order}), Op, Op);
}

const Operator &Lowering::writerOf(const HandOff &Rows) const {
  for (const FileSinkOp *Writer : Rows.Writers)
    if (RunningSinks.contains(Writer))
      return *Writer;
  return *Rows.Writers.front();
}

Stream Lowering::lowerInput(const Operator &Op, unsigned Index) {
  Stream Input = lower(*Op.Inputs[Index]);
  Input.Source = meter(*Input.Source, *Op.Inputs[Index], Op);
  return Input;
}

Stream Lowering::lower(const Operator &Op) {
  if (auto Known = Lowered.find(&Op); Known != Lowered.end())
    return Known->second;
  Stream Result = lowerOperator(Op);
  return Lowered[&Op] = std::move(Result);
}

Stream Lowering::lowerOperator(const Operator &Op) {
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
    return lowerTableFunction(lowerInput(Op), WantedColumns(Ctx), cast<UDTFOp>(Op).Call);
  case Kind::LateralViewJoin:
    return lowerLateralView(cast<LateralViewJoinOp>(Op));
  case Kind::Union:
    return lowerUnion(cast<UnionOp>(Op));
  case Kind::Script:
    return lowerScript(cast<ScriptOp>(Op));
  case Kind::Limit:
    return lowerLimit(cast<LimitOp>(Op));
  case Kind::LateralViewForward:
  case Kind::Forward:
  case Kind::FileSink:
    return lowerInput(Op);
  }
  llvm_unreachable("every kind is handled");
}

static std::optional<NodeKey> keyOfScan(const TableScanOp &Op, const ScanFiles &Files,
                                        bool IsOfBucket) {
  const iceberg::TableView *View = Op.Source->View.get();
  if (Op.Sample || Op.StopAfter == 0 || (View && View->Shown))
    return std::nullopt;
  key::Scan Key{Op.Source->Database, Op.Source->Name};
  for (const ScanColumn &Column : Op.Columns)
    Key.Columns.emplace_back(Column.K, Column.Index);
  for (const Partition *Part : Op.Partitions)
    Key.Partitions.push_back(Part->Values);
  if (View)
    Key.Version = {View->Rows, View->Shape};
  if (IsOfBucket || View) {
    Key.Files.emplace();
    for (const ScanDirectory &Directory : Files)
      for (const FileStatus &File : Directory.Files)
        Key.Files->push_back(File.Path);
  }
  return Key;
}

/// The reader takes its rows straight from the writer's node, unless they were asked to be kept.
Stream Lowering::lowerHandOff(const TableScanOp &Reader) {
  const Operator &Writer = writerOf(*Reader.From);
  Stream Rows = lower(Writer);
  Rows.Source = meter(*Rows.Source, Writer, Reader);
  if (KeptRows.contains(&Writer))
    Rows.Source = KeptRows[&Writer] =
        Nodes.add(std::make_unique<SharedNode>(TheRun, *Rows.Source, 1));
  return Rows;
}

Stream Lowering::lowerScan(const TableScanOp &Op) {
  if (Op.From)
    return lowerHandOff(Op);
  if (const ValuesRelation *Values = Op.Values) {
    Batch Rows{{Values->Columns.begin(), Values->Columns.end()}, Values->Rows};
    return {Nodes.add(makeValues(TheRun, typesOf(Values->Outputs), std::move(Rows))),
            Values->Outputs};
  }
  Stream Result;
  for (const ScanColumn &C : Op.Columns)
    Result.Ids.push_back(C.Id);
  ScanFiles Files = Bucket ? Bucket->at(&Op) : listFiles(Execution.Txn, Op);
  std::optional<NodeKey> Key = keyOfScan(Op, Files, Bucket);
  Result.Source = Nodes.add(makeTableScan(TheRun, Execution, Op, std::move(Files),
                                          typesOf(Result.Ids), Unparsed, IsFetch),
                            std::move(Key));
  // Key filters from joins need a filter to run in.
  if (Op.Consumers.size() != 1 || !isa<FilterOp>(Op.Consumers[0]))
    Result.Source = Nodes.add(makeFilter(TheRun, *Result.Source, {}, Layout()),
                              key::Filter{Program({}, Layout())});
  return Result;
}

Stream Lowering::lowerFilter(const FilterOp &Op, Stream Input) {
  SmallVector<const Expr *, 4> Terms = conjuncts(Op.Condition);
  auto SoleReader = [&](const Operator &Writer) {
    auto Found = Readers.find(cast<FileSinkOp>(Writer).For);
    return Found != Readers.end() && Found->second.size() == 1 ? Found->second[0] : nullptr;
  };
  // EXPLAIN ANALYZE counts the rows of the plan as it is printed.
  if (!Metered)
    llvm::erase_if(Terms,
                   [&](const Expr *Term) { return isNeedlessNullTest(Op, Term, SoleReader); });
  if (Terms.empty() && !isa<TableScanOp>(Op.input()))
    return Input;
  Layout Columns = Input.layout();
  std::optional<NodeKey> Key;
  Program Code(Terms, Columns);
  Node &Rows = inputOfCalls(*Input.Source, Code.CallFlags);
  if (!Code.IsVolatile)
    Key = key::Filter{std::move(Code)};
  Input.Source = Nodes.add(makeFilter(TheRun, Rows, Terms, Columns), std::move(Key));
  return Input;
}

Stream Lowering::lowerLimit(const LimitOp &Op) {
  Stream Rows = lowerInput(Op);
  if (!Op.IsPartial)
    Rows.Source = Nodes.add(makeLimit(TheRun, *Rows.Source, Op.Limit),
                            key::Limit{Op.Limit.Offset, Op.Limit.Count});
  return Rows;
}

Stream Lowering::lowerUnion(const UnionOp &Op) {
  std::vector<Node *> Inputs;
  for (auto [Index, Sources] : llvm::enumerate(Op.Sources)) {
    WantedColumns Wanted(Ctx);
    for (ColumnId Id : Sources)
      Wanted.append(Ctx.column(Id));
    Inputs.push_back(project(lowerInput(Op, Index), Wanted).Source);
  }
  bool Alternates = quirks::unionAlternatesRows(Op, *Ctx.Functions.Conf);
  NodePtr Union = Alternates ? makeAlternatingUnion(TheRun, Inputs) : makeUnion(TheRun, Inputs);
  return {Nodes.add(std::move(Union), key::Union{Alternates}), Op.Outputs};
}

} // namespace hivec::exec
