#include "Plan/Labels.h"

#include "Metastore/Model.h"
#include "Plan/Aggregations.h"
#include "Plan/Joins.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static StringRef joinTitle(JoinOp::Method How) {
  switch (How) {
  case JoinOp::Shuffle:
    return "Join Operator";
  case JoinOp::Map:
    return "Map Join Operator";
  case JoinOp::Merge:
    return "Merge Join Operator";
  case JoinOp::SortMergeBucket:
    break;
  }
  return "Sorted Merge Bucket Map Join Operator";
}

static StringRef forwardTitle(ForwardOp::Role Purpose) {
  switch (Purpose) {
  case ForwardOp::Forward:
    return "Forward";
  case ForwardOp::HashTableSink:
    return "HashTable Sink Operator";
  case ForwardOp::DummyStore:
    return "Dummy Store";
  case ForwardOp::Demux:
    return "Demux Operator";
  case ForwardOp::Mux:
    break;
  }
  return "Mux Operator";
}

StringRef titleOf(const Operator &Op) {
  switch (Op.K) {
  case Operator::Kind::TableScan:
    return "TableScan";
  case Operator::Kind::Filter:
    return "Filter Operator";
  case Operator::Kind::Select:
    return "Select Operator";
  case Operator::Kind::ReduceSink:
    return "Reduce Output Operator";
  case Operator::Kind::GroupBy:
    return "Group By Operator";
  case Operator::Kind::Join:
    return joinTitle(cast<JoinOp>(Op).How);
  case Operator::Kind::PTF:
    return "PTF Operator";
  case Operator::Kind::UDTF:
    return "UDTF Operator";
  case Operator::Kind::LateralViewForward:
    return "Lateral View Forward";
  case Operator::Kind::LateralViewJoin:
    return "Lateral View Join Operator";
  case Operator::Kind::Script:
    return "Transform Operator";
  case Operator::Kind::Limit:
    return "Limit";
  case Operator::Kind::Union:
    return "Union";
  case Operator::Kind::Forward:
    return forwardTitle(cast<ForwardOp>(Op).Purpose);
  case Operator::Kind::FileSink:
    break;
  }
  return "File Output Operator";
}

StringRef operatorCode(Operator::Kind Kind) {
  switch (Kind) {
  case Operator::Kind::TableScan:
    return "TS";
  case Operator::Kind::Filter:
    return "FIL";
  case Operator::Kind::Select:
    return "SEL";
  case Operator::Kind::ReduceSink:
    return "RS";
  case Operator::Kind::GroupBy:
    return "GBY";
  case Operator::Kind::Join:
    return "JOIN";
  case Operator::Kind::PTF:
    return "PTF";
  case Operator::Kind::UDTF:
    return "UDTF";
  case Operator::Kind::LateralViewForward:
    return "LVF";
  case Operator::Kind::LateralViewJoin:
    return "LVJ";
  case Operator::Kind::Script:
    return "SCR";
  case Operator::Kind::Limit:
    return "LIM";
  case Operator::Kind::Union:
    return "UNION";
  case Operator::Kind::Forward:
    return "FOR";
  case Operator::Kind::FileSink:
    break;
  }
  return "FS";
}

std::string slotLabel(size_t Slot) { return fmt::format("_col{}", Slot); }

static std::string scanLabel(const QueryContext &Ctx, const TableScanOp &Scan, ColumnId Id) {
  if (Scan.From)
    return labelOf(Ctx, *Scan.From->Writers[0], Id);
  if (Scan.Values)
    return fmt::format("tmp_values_col{}", Scan.Slots.lookup(Id) + 1);
  bool IsVirtual = Scan.Slots.lookup(Id) >=
                   Scan.Source->Storage.Columns.size() + Scan.Source->PartitionKeys.size();
  return IsVirtual ? StringRef(Ctx.nameOf(Id)).upper() : Ctx.nameOf(Id);
}

static std::string shuffleLabel(const ReduceSinkOp &Shuffle, ColumnId Id) {
  if (!Shuffle.Slots.contains(Id))
    for (auto [Index, Key] : llvm::enumerate(Shuffle.Keys))
      if (columnIdOf(Key.Value) == Id)
        return fmt::format("KEY.reducesinkkey{}", Index);
  return "VALUE." + slotLabel(Shuffle.Slots.lookup(Id));
}

std::string labelOf(const QueryContext &Ctx, const Operator &Op, ColumnId Id) {
  if (const auto *Scan = dyn_cast<TableScanOp>(&Op))
    return scanLabel(Ctx, *Scan, Id);
  if (const auto *Shuffle = dyn_cast<ReduceSinkOp>(&Op))
    return shuffleLabel(*Shuffle, Id);
  if (auto Slot = Op.Slots.find(Id); Slot != Op.Slots.end())
    return slotLabel(Slot->second);
  if (const auto *UDTF = dyn_cast<UDTFOp>(&Op))
    for (auto [Result, Column] : llvm::zip(UDTF->Call.Results, UDTF->Call.Bound.Columns))
      if (Result == Id)
        return Column.Name;
  if (const auto *PTF = dyn_cast<PTFOp>(&Op)) {
    if (Id == PTF->Function.Path)
      return "tpath";
    for (auto [Index, Call] : llvm::enumerate(PTF->Calls))
      if (Call.Id == Id)
        return fmt::format("{}_window_{}", Call.Fn->Name, PTF->CallNumbers[Index]);
  }
  return labelOf(Ctx, *Op.input(), Id);
}

/// Hive's Group By gives every key and call, and a filter or a join gives the columns that it
/// tests, whether or not they are read above.
std::vector<ColumnId> schemaOf(const Operator &Op) {
  if (const auto *GroupBy = dyn_cast<GroupByOp>(&Op)) {
    std::vector<ColumnId> Columns = columnsOf(GroupBy->Groups);
    if (!llvm::is_contained(Op.Outputs, GroupBy->Groups.GroupingId))
      llvm::erase(Columns, GroupBy->Groups.GroupingId);
    return Columns;
  }
  if (isa<FilterOp>(Op) && isa<ScriptOp, UDTFOp>(Op.input()))
    return Op.input()->Outputs;
  if (const auto *View = dyn_cast<LateralViewJoinOp>(&Op)) {
    std::vector<ColumnId> Columns = View->keptRows()->Outputs;
    llvm::append_range(Columns, schemaOf(*View->madeRows()));
    return Columns;
  }
  if (!isa<FilterOp, JoinOp>(Op))
    return Op.Outputs;
  ColumnSet Kept = outputSet(&Op);
  auto Keep = [&](ColumnId Id) { Kept.insert(Id); };
  if (const auto *Filter = dyn_cast<FilterOp>(&Op))
    forEachColumn(Filter->Condition, Keep);
  if (const auto *Join = dyn_cast<JoinOp>(&Op))
    for (const Expr *Term : residualTerms(*Join))
      forEachColumn(Term, [&](ColumnId Id) {
        if (Join->Slots.contains(Id))
          Keep(Id);
      });
  std::vector<ColumnId> Columns;
  for (const Operator *Input : Op.Inputs)
    for (ColumnId Id : Input->Outputs)
      if (Kept.contains(Id))
        Columns.push_back(Id);
  return Columns;
}

} // namespace hivec
