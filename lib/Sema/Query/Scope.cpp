#include "Sema/Query/Scope.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

void Scope::addTable(StringRef Alias, SourceRange Written) {
  if (SourceRange &Known = Tables[Alias]; !Known.isValid())
    Known = Written;
}

void Scope::add(NamedColumn Column) {
  if (!Column.Table.empty())
    addTable(Column.Table);
  ByName[Column.Name].push_back(Columns.size());
  Columns.push_back(std::move(Column));
}

void Scope::open(OpenPart Part) {
  if (!Part.Table.empty())
    addTable(Part.Table);
  Part.Position += Columns.size();
  Open.push_back(std::move(Part));
}

std::vector<OpenPart> Scope::openParts(StringRef Table) const {
  std::vector<OpenPart> Parts = Open;
  std::erase_if(Parts, [&](const OpenPart &Part) { return !Table.empty() && Part.Table != Table; });
  return Parts;
}

ArrayRef<NamedColumn> Scope::placedColumns() const {
  return isOpen() ? columns().take_front(Open.front().Position) : columns();
}

Scope Scope::withoutColumns() const {
  Scope Result;
  Result.MayHaveOtherTables = MayHaveOtherTables;
  Result.Tables = Tables;
  Result.Open = Open;
  return Result;
}

Scope Scope::withoutColumnsAs(StringRef Alias) const {
  Scope Result;
  Result.addTable(Alias);
  for (OpenPart Part : Open) {
    Part.Table = Alias;
    // Two say as much as more: that it is not known which has a column.
    if (Result.Open.size() < 2)
      Result.open(std::move(Part));
  }
  return Result;
}

void Scope::append(const Scope &Other) {
  MayHaveOtherTables |= Other.MayHaveOtherTables;
  for (const OpenPart &Part : Other.Open)
    open(Part);
  for (const auto &[Alias, Written] : Other.Tables)
    addTable(Alias, Written);
  for (const NamedColumn &Column : Other.Columns)
    add(Column);
}

std::vector<std::string> Scope::tables() const {
  std::vector<std::string> Result(Tables.keys().begin(), Tables.keys().end());
  llvm::sort(Result);
  return Result;
}

static bool isReachedThrough(const NamedColumn &Column, StringRef Table) {
  return Table.empty()
             ? Column.Shown != NamedColumn::OnlyQualified && Column.Shown != NamedColumn::InStar
             : Column.Table == Table;
}

SmallVector<const NamedColumn *, 1> Scope::find(StringRef Table, StringRef Name) const {
  SmallVector<const NamedColumn *, 1> Result;
  auto Found = ByName.find(Name);
  if (Found != ByName.end())
    for (unsigned Index : Found->second)
      if (isReachedThrough(Columns[Index], Table))
        Result.push_back(&Columns[Index]);
  return Result;
}

std::vector<const NamedColumn *> Scope::expandStar(StringRef Table) const {
  std::vector<const NamedColumn *> Result;
  for (const NamedColumn &Column : Columns)
    if ((Column.Shown == NamedColumn::InStar && Table.empty()) ||
        (Column.Shown != NamedColumn::Virtual && isReachedThrough(Column, Table)))
      Result.push_back(&Column);
  return Result;
}

std::vector<std::string> Scope::names(StringRef Table) const {
  std::vector<std::string> Result;
  for (const NamedColumn *Column : expandStar(Table))
    Result.push_back(Column->Name);
  return Result;
}

} // namespace hivec
