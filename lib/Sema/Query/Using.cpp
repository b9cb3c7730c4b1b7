#include "Sema/Query/Using.h"

#include "Sema/Query/Resolver.h"

#include <llvm/ADT/StringSet.h>

namespace hivec {

Relation *passOnWith(Analysis &Analyzer, Relation *Input, std::vector<NamedColumn> &Columns,
                     const ColumnMap &Computed) {
  std::vector<Binding> Bindings;
  for (NamedColumn &Column : Columns) {
    const Expr *Value = Computed.lookup(Column.Id);
    Bindings.push_back(
        Analyzer.Build.bind(Value ? Value : Analyzer.Ctx.column(Column.Id), Column.Name));
    Column.Id = Bindings.back().Id;
  }
  return Analyzer.Build.project(Input, std::move(Bindings));
}

std::vector<UsingPair> resolveUsing(Analysis &Analyzer, ArrayRef<ast::Name> Names,
                                    const Scope &Left, const Scope &Right) {
  std::vector<UsingPair> Pairs;
  for (const ast::Name &Name : Names) {
    // A variable may name any of the columns that the sides share, so none of them is ambiguous.
    if (Analyzer.isUnknown(Name.Text))
      for (const NamedColumn *Shared : Left.expandStar({}))
        if (!Right.find({}, Shared->Name).empty())
          Pairs.push_back(
              {Shared->Name, Analyzer.Ctx.column(Shared->Id), Analyzer.invalidExpr(), Name.Range});
    ast::NameExpr Column;
    Column.Id = Name;
    Column.Range = Name.Range;
    Analyzer.spellQuoted(Name);
    Resolver OfLeft(Analyzer, Left, "USING");
    SmallVector<const NamedColumn *, 1> Matches = Left.find({}, Name.lower());
    bool TakesLast = Matches.size() > 1 && Analyzer.has(Feature::OnlyLastUsingMerges);
    Pairs.push_back(
        {Name.lower(),
         TakesLast ? OfLeft.reference(*Matches.back(), Name.Range) : OfLeft.resolve(Column),
         Resolver(Analyzer, Right, "USING").resolve(Column), Name.Range});
  }
  return Pairs;
}

void mergeUsingColumns(Analysis &Analyzer, NamedRelation &Joined, JoinKind Kind,
                       ArrayRef<UsingPair> Pairs) {
  std::vector<NamedColumn> Columns;
  llvm::StringSet<> Merged;
  ColumnMap Computed;
  for (const UsingPair &Pair : Pairs) {
    const Expr *Value = Kind == JoinKind::Full
                            ? Analyzer.Ctx.call("coalesce", {Pair.Left, Pair.Right})
                        : Kind == JoinKind::Right ? Pair.Right
                                                  : Pair.Left;
    const auto *Column = dyn_cast<ColumnExpr>(Value);
    ColumnId Id = Column ? Column->Id : Analyzer.Ctx.addColumn(Pair.Name, Value->Ty);
    if (!Column)
      Computed[Id] = Value;
    SmallVector<const NamedColumn *, 1> Sides = Joined.Names.find({}, Pair.Name);
    if (Merged.insert(Pair.Name).second)
      Columns.push_back({.Name = Pair.Name,
                         .Id = Id,
                         .Declared = Sides.empty() ? NameSource() : Sides[0]->Declared});
  }
  for (NamedColumn Column : Joined.Names.columns()) {
    if (Merged.contains(Column.Name))
      Column.Shown = NamedColumn::OnlyQualified;
    Columns.push_back(std::move(Column));
  }
  if (!Computed.empty()) {
    for (const NamedColumn &Column : Columns)
      if (Column.Shown != NamedColumn::Virtual)
        Analyzer.markRead(Column.Id);
    Joined.Rel = passOnWith(Analyzer, Joined.Rel, Columns, Computed);
  }
  Scope Names = Joined.Names.withoutColumns();
  for (NamedColumn &Column : Columns)
    Names.add(std::move(Column));
  Joined.Names = std::move(Names);
}

Scope withUsingColumnsApart(const Scope &Joined) {
  Scope Names = Joined.withoutColumns();
  for (NamedColumn Column : Joined.columns()) {
    if (Column.Table.empty() && Column.Shown == NamedColumn::Ordinary)
      Column.Shown = NamedColumn::Virtual;
    else if (!Column.Table.empty() && Column.Shown == NamedColumn::OnlyQualified)
      Column.Shown = NamedColumn::InStar;
    Names.add(std::move(Column));
  }
  return Names;
}

} // namespace hivec
