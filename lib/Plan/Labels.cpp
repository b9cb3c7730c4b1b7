#include "Plan/Labels.h"

#include "Metastore/Model.h"
#include "Plan/Joins.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

StringRef titleOf(const Operator &Op) {
  static constexpr llvm::StringLiteral Joins[] = {"Join Operator", "Map Join Operator",
                                                  "Sorted Merge Bucket Map Join Operator"};
  static constexpr llvm::StringLiteral Forwards[] = {"Forward", "HashTable Sink Operator",
                                                     "Demux Operator", "Mux Operator"};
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
    return Joins[cast<JoinOp>(Op).How];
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
    return Forwards[cast<ForwardOp>(Op).R];
  case Operator::Kind::FileSink:
    break;
  }
  return "File Output Operator";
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
  return labelOf(Ctx, *Op.Inputs[0], Id);
}

std::vector<ColumnId> schemaOf(const Operator &Op) {
  if (const auto *GroupBy = dyn_cast<GroupByOp>(&Op)) {
    std::vector<ColumnId> Columns = columnsOf(GroupBy->Groups);
    if (!llvm::is_contained(Op.Outputs, GroupBy->Groups.GroupingId))
      llvm::erase(Columns, GroupBy->Groups.GroupingId);
    return Columns;
  }
  if (isa<FilterOp>(Op) && isa<ScriptOp, UDTFOp>(Op.Inputs[0]))
    return Op.Inputs[0]->Outputs;
  if (isa<LateralViewJoinOp>(Op)) {
    std::vector<ColumnId> Columns = Op.Inputs[0]->Outputs;
    llvm::append_range(Columns, schemaOf(*Op.Inputs[1]));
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

bool isMarkedSkewed(const Operator &Op, ColumnId Id) {
  if (const auto *Scan = dyn_cast<TableScanOp>(&Op))
    return Scan->Source && llvm::any_of(Scan->Columns, [&](const ScanColumn &Column) {
             const StorageDescriptor &Storage = Scan->Source->Storage;
             return Column.Id == Id && Column.K == ScanColumn::Stored &&
                    llvm::is_contained(Storage.Skew.Columns, Storage.Columns[Column.Index].Name);
           });
  if (const auto *Union = dyn_cast<UnionOp>(&Op))
    return isMarkedSkewed(*Op.Inputs[0],
                          Union->Sources[0][llvm::find(Op.Outputs, Id) - Op.Outputs.begin()]);
  if (const auto *Select = dyn_cast<SelectOp>(&Op); Select && Select->IsStar)
    return false;
  for (const Operator *Input : Op.Inputs)
    if (!isa<GroupByOp>(Op) && llvm::is_contained(Input->Outputs, Id))
      return isMarkedSkewed(*Input, Id);
  return false;
}

} // namespace hivec
