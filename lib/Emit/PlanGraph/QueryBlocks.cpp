#include "Emit/PlanGraph/QueryBlocks.h"

#include "Metastore/Model.h"

namespace hivec {

bool isMadeUpName(StringRef Name) {
  Name = Name.substr(Name.rfind('.') + 1);
  StringRef Stem = Name.rtrim("0123456789");
  return Name.empty() ||
         (Stem != Name && (Stem == "_c" || Stem == "_col" || Stem.ends_with("_window_")));
}

QueryBlocks::QueryBlocks(const QueryContext &Ctx, const ResolvedStatement &Statement) : Ctx(Ctx) {
  std::vector<const BlockRelation *> Open;
  for (const Destination &To : Statement.Destinations)
    visit(*To.Query, Open);
}

void QueryBlocks::visit(const Relation &Rel, std::vector<const BlockRelation *> &Open) {
  if (!Visited.insert(&Rel).second)
    return;
  const auto *Block = dyn_cast<BlockRelation>(&Rel);
  // A view's block holds another, which has the view's own name.
  const Table *View = Open.empty() ? nullptr : Open.back()->View;
  const bool IsNamed =
      Block && !Block->Alias.empty() && (!View || Block->Alias != View->qualifiedName());
  if (IsNamed)
    Open.push_back(Block);
  for (const Relation *Input : Rel.Inputs)
    visit(*Input, Open);
  if (IsNamed)
    Open.pop_back();

  if (const auto *Scan = dyn_cast<ScanRelation>(&Rel))
    for (const ScanColumn &Column : Scan->Columns)
      Holders[Column.Id] = Open;
  if (const auto *Project = dyn_cast<ProjectRelation>(&Rel))
    for (const Binding &Column : Project->Columns)
      if (const auto *Copied = dyn_cast<ColumnExpr>(Column.Value)) {
        const ColumnId Origin = originOf(Copied->Id);
        Origins[Column.Id] = Origin;
        if (!isMadeUpName(Ctx.nameOf(Column.Id)))
          Aliases.try_emplace(Origin, Ctx.nameOf(Column.Id));
      }
}

ArrayRef<const BlockRelation *> QueryBlocks::around(const TableScanOp &Scan) const {
  auto Found = Scan.Columns.empty() ? Holders.end() : Holders.find(Scan.Columns.front().Id);
  return Found == Holders.end() ? ArrayRef<const BlockRelation *>() : ArrayRef(Found->second);
}

StringRef QueryBlocks::nameIn(const BlockRelation &Block, ColumnId Id) const {
  for (ColumnId Given : Block.Outputs)
    if (originOf(Given) == originOf(Id) && !isMadeUpName(Ctx.nameOf(Given)))
      return Ctx.nameOf(Given);
  return "";
}

} // namespace hivec
