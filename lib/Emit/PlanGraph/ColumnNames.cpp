#include "Emit/PlanGraph/ColumnNames.h"

#include "Explain/ExprPrinter.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {

/// The column that Value is, but for conversions that the user did not write.
static const ColumnExpr *asWrittenColumn(const Expr *Value) {
  const auto *Cast = dyn_cast<CastExpr>(Value);
  return Cast && Cast->Implicit ? asWrittenColumn(Cast->Args[0]) : dyn_cast<ColumnExpr>(Value);
}

StringRef ColumnNames::givenName(ColumnId Id) const {
  return isMadeUpName(Ctx.nameOf(Id)) ? StringRef() : Ctx.nameOf(Id);
}

void ColumnNames::define(ColumnId Id, std::string Name) {
  // A name may hold others, and so could double in length at each operator.
  constexpr size_t LongestName = 400;
  if (Name.size() > LongestName)
    Name.replace(LongestName, std::string::npos, "…");
  Names.try_emplace(Id, std::move(Name));
}

void ColumnNames::define(const Binding &Column) {
  StringRef Given = givenName(Column.Id);
  const ColumnExpr *Source = asWrittenColumn(Column.Value);
  bool KeepsName = Given.empty() || (Source && Given == Ctx.nameOf(Source->Id));
  define(Column.Id, KeepsName ? printOperand(Column.Value) : Given.str());
}

void ColumnNames::defineResult(ColumnId Id, std::string Call) {
  define(Id, Blocks.aliasOf(Id).empty() ? std::move(Call) : Blocks.aliasOf(Id).str());
}

void ColumnNames::leave(const BlockRelation &Block, ArrayRef<ColumnId> Columns) {
  for (ColumnId Id : Columns)
    if (StringRef Name = Blocks.nameIn(Block, Id); !Name.empty())
      Names[Id] = fmt::format("{}.{}", Block.Alias, Name);
}

void ColumnNames::add(const Operator &Op) {
  if (const auto *Scan = dyn_cast<TableScanOp>(&Op); Scan && Scan->Source && Qualifies) {
    for (const ScanColumn &Column : Scan->Columns)
      define(Column.Id, Scan->Alias + "." + Ctx.nameOf(Column.Id));
  } else if (const auto *Select = dyn_cast<SelectOp>(&Op)) {
    for (const Binding &Column : Select->Columns)
      define(Column);
  } else if (const auto *GroupBy = dyn_cast<GroupByOp>(&Op)) {
    for (const Binding &Key : GroupBy->Groups.Keys)
      define(Key);
    for (const AggregateCall &Call : GroupBy->Groups.Calls)
      defineResult(Call.Id, printCall(*Call.Fn, Call.Args, Call.Distinct));
    if (GroupBy->Groups.GroupingId != NoColumn)
      define(GroupBy->Groups.GroupingId, "grouping__id");
  } else if (const auto *Window = dyn_cast<PTFOp>(&Op)) {
    for (const WindowCall &Call : Window->Calls)
      defineResult(Call.Id, fmt::format("{}#{}", Call.Fn->Name, ++WindowCalls));
  } else if (const auto *Union = dyn_cast<UnionOp>(&Op)) {
    for (auto [Id, First] : llvm::zip(Op.Outputs, Union->Sources.front()))
      define(Id, givenName(Id).empty() ? of(First) : givenName(Id).str());
  }
}

std::string ColumnNames::of(ColumnId Id) const {
  if (auto Found = Names.find(Id); Found != Names.end())
    return Found->second;
  return Ctx.nameOf(Id).empty() ? "column" : Ctx.nameOf(Id);
}

std::string ColumnNames::printOperand(const Expr *Value) const {
  auto Spell = [&](const Expr *Part) -> std::string {
    if (const auto *Column = dyn_cast<ColumnExpr>(Part))
      return of(Column->Id);
    if (const auto *Cast = dyn_cast<CastExpr>(Part))
      return Cast->Implicit ? printOperand(Part->Args[0])
                            : fmt::format("cast({} as {})", print(Part->Args[0]), Part->Ty->name());
    if (asCall(Part, "<=>")) // Hive's plans show it as =.
      return fmt::format("({} <=> {})", printOperand(Part->Args[0]), printOperand(Part->Args[1]));
    return "";
  };
  return printExpr(Value, Spell, Ctx.Functions.rules());
}

std::string ColumnNames::print(const Expr *Value) const {
  std::string Text = printOperand(Value);
  // Brackets around the whole close at its end, and nowhere before.
  int Depth = 0;
  auto Closing =
      llvm::find_if(Text, [&](char C) { return (Depth += (C == '(') - (C == ')')) == 0; });
  bool IsEnclosed = Text.starts_with('(') && Closing == Text.end() - 1;
  return IsEnclosed ? Text.substr(1, Text.size() - 2) : Text;
}

std::string ColumnNames::print(ArrayRef<const Expr *> Values) const {
  return llvm::join(llvm::map_range(Values, [&](const Expr *Value) { return print(Value); }), ", ");
}

std::string ColumnNames::print(ArrayRef<SortKey> Keys) const {
  auto PrintKey = [&](const SortKey &Key) {
    return print(Key.Value) + (Key.Descending ? " desc" : "");
  };
  return llvm::join(llvm::map_range(Keys, PrintKey), ", ");
}

std::string ColumnNames::printCall(const Function &Fn, ArrayRef<const Expr *> Args,
                                   bool IsDistinct) const {
  return fmt::format("{}({}{})", Fn.Name, IsDistinct ? "distinct " : "",
                     Args.empty() && Fn.Name == "count" ? "*" : print(Args));
}

} // namespace hivec
