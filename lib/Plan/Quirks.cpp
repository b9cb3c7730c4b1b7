#include "Plan/Quirks.h"

#include "Metastore/Model.h"
#include "Plan/Labels.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

namespace hivec::quirks {

void sortByLabel(const QueryContext &Ctx, const Operator &Source, std::vector<ColumnId> &Columns) {
  std::vector<std::pair<std::string, ColumnId>> Labelled;
  for (ColumnId Id : Columns)
    Labelled.emplace_back(labelOf(Ctx, Source, Id), Id);
  std::ranges::sort(Labelled);
  llvm::copy(llvm::make_second_range(Labelled), Columns.begin());
}

bool shufflesUnreadColumns(const Operator &Op) {
  if (!isa<ReduceSinkOp>(Op))
    return false;
  const Operator *Source = Op.input();
  while (isa<FilterOp>(Source))
    Source = Source->input();
  return isa<ScriptOp>(Source);
}

/// Whether Hive notes of this output of Op that its table is SKEWED BY it.
static bool isMarkedSkewed(const Operator &Op, ColumnId Id) {
  if (const auto *Scan = dyn_cast<TableScanOp>(&Op))
    return Scan->Source && llvm::any_of(Scan->Columns, [&](const ScanColumn &Column) {
             const StorageDescriptor &Storage = Scan->Source->Storage;
             return Column.Id == Id && Column.K == ScanColumn::Stored &&
                    llvm::is_contained(Storage.Skew.Columns, Storage.Columns[Column.Index].Name);
           });
  if (const auto *Union = dyn_cast<UnionOp>(&Op))
    return isMarkedSkewed(*Op.input(),
                          Union->Sources[0][llvm::find(Op.Outputs, Id) - Op.Outputs.begin()]);
  if (const auto *Select = dyn_cast<SelectOp>(&Op); Select && Select->IsStar)
    return false;
  for (const Operator *Input : Op.Inputs)
    if (!isa<GroupByOp>(Op) && llvm::is_contained(Input->Outputs, Id))
      return isMarkedSkewed(*Input, Id);
  return false;
}

bool keepsIdentitySelect(const SelectOp &Select) {
  const Operator &Input = *Select.input();
  if (isa<PTFOp>(isa<FilterOp>(Input) ? *Input.input() : Input))
    return true;
  if (isa<TableScanOp, LateralViewForwardOp>(Input))
    return true;
  if (isa<UnionOp>(Input) && Input.Slots.size() != Input.Outputs.size())
    return true;
  if (const auto *Shuffle = dyn_cast<ReduceSinkOp>(&Input))
    if (!Shuffle->Keys.empty() || Select.Consumers.size() > 1 ||
        !isa<LimitOp, GroupByOp>(Select.Consumers[0]))
      return true;
  if (const auto *GroupBy = dyn_cast<GroupByOp>(&Input))
    if (llvm::is_contained(Select.Outputs, GroupBy->Groups.GroupingId))
      return true;
  return Select.IsStar &&
         llvm::any_of(Select.Outputs, [&](ColumnId Id) { return isMarkedSkewed(Input, Id); });
}

bool shuffleIgnoresLimit(const ReduceSinkOp &Shuffle) {
  llvm::SetVector<const Operator *> Later;
  Later.insert(&Shuffle);
  for (size_t I = 0; I < Later.size(); ++I)
    Later.insert_range(Later[I]->Consumers);
  return llvm::count_if(Later, llvm::IsaPred<GroupByOp>) > 1;
}

void listBranchLast(Operator &Shared, Operator *Branch) {
  llvm::erase(Shared.Consumers, Branch);
  Shared.Consumers.push_back(Branch);
}

void gatherTermsByInput(const JoinSides &Sides, Predicates &Terms) {
  auto InputOf = [&](const Expr *Term) { return Sides.inputOf(Term); };
  if (llvm::all_of(Terms, InputOf))
    std::ranges::stable_sort(Terms, {}, InputOf);
}

bool hasUnknownSize(const TableScanOp &Scan) {
  return Scan.Source && Scan.Source->isPartitioned() && Scan.Partitions.empty();
}

std::string unionBranchPath(size_t Index, size_t Branches) {
  // The names of a wide union would take space that grows with the square of its width.
  constexpr size_t MostNamedLevels = 32;
  std::string Path;
  for (size_t Later = Index + 1; Later < std::min(Branches, Index + MostNamedLevels); ++Later)
    Path += "-subquery1";
  return Index ? Path + "-subquery2" : Path;
}

} // namespace hivec::quirks
