#include "Sema/Query/OpenRows.h"

#include "Sema/Intrinsics.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

NamedRelation invalidTable(Analysis &Analyzer, const ast::Name &Alias) {
  if (!Alias)
    return Analyzer.invalidRelation();
  NamedRelation Result{Analyzer.Build.oneRow()};
  Result.Names.addTable(Alias.lower(), Analyzer.own(Alias.Range));
  Result.Names.open({.Table = Alias.lower()});
  return Result;
}

Relation *firstColumns(Analysis &Analyzer, const NamedRelation &Rows, size_t Count) {
  std::vector<const Expr *> Values;
  for (const NamedColumn &Column : Rows.Names.placedColumns().take_front(Count))
    Values.push_back(Analyzer.Ctx.column(Column.Id));
  if (Values.size() < Count)
    Values.resize(Count, Analyzer.invalidExpr());
  ProjectRelation *Project = Analyzer.Build.project(Rows.Rel, Values);
  Project->Others = ProjectRelation::Unlisted::Unplaced;
  return Project;
}

const Expr *unlistedColumn(Analysis &Analyzer, const Scope &Names, StringRef Table,
                           StringRef Name) {
  auto MayBeIt = [&](const NamedColumn *Column) {
    return Analyzer.isUnknown(Column->Name) && mayExpandTo(Column->Name, Name);
  };
  std::vector<OpenPart> Parts = Names.openParts(Table);
  if (Analyzer.Sema.Assumed && llvm::any_of(Names.expandStar(Table), MayBeIt))
    return Analyzer.invalidExpr();
  if (Parts.empty())
    return nullptr;
  // Of several open tables, it is not known which has the column.
  if (Parts.size() == 1)
    for (const std::string &Source : Parts[0].Sources)
      Analyzer.Sema.Assumed->addColumn(Source, Name);
  Analyzer.markSketch();
  auto *Unplaced = Analyzer.Ctx.make<InvalidExpr>(Type::unknown());
  Unplaced->Column = Name;
  return Unplaced;
}

bool mayBeList(const Analysis &Analyzer, const ast::Expr &Written) {
  const auto *Name = dyn_cast<ast::NameExpr>(&Written);
  return Analyzer.Sema.Assumed && Name && !Name->Quoted && isVariable(Name->Id.Text);
}

bool hasUnknownLength(const Analysis &Analyzer, const ast::CallExpr &Call,
                      ArrayRef<const Expr *> Args) {
  bool HasStar = Call.Star || llvm::any_of(Call.Args, llvm::IsaPred<ast::StarExpr>);
  return (HasStar && anyUnknown(Args)) || Analyzer.hasGap(Call.Range) ||
         llvm::any_of(Call.Args, [&](const ast::Expr *Arg) { return mayBeList(Analyzer, *Arg); });
}

} // namespace hivec
