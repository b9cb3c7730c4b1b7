#include "Sema/Query/SelectList.h"

#include "AST/TreePrinter.h"
#include "Basic/Quoting.h"
#include "Sema/Query/Grouping.h"
#include "Sema/Query/Windows.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace hivec {

constexpr StringRef NamesFromCalls = "hive.autogen.columnalias.prefix.includefuncname";

/// _c3; or, under NamesFromCalls, a name such as max_price_3.
static std::string generatedName(Analysis &A, const ast::Expr &E, size_t Position) {
  constexpr size_t MostLetters = 20;
  std::string Words;
  if (A.Conf.getBool(NamesFromCalls))
    Words = StringRef(ast::printTree(E, A.Text.Source->Text)).lower();
  if (!StringRef(Words).starts_with("(tok_function "))
    return fmt::format("{}{}", A.Conf.getString("hive.autogen.columnalias.prefix.label").lower(),
                       Position);
  std::ranges::replace_if(Words, [](char C) { return !llvm::isAlnum(C) && C != '_'; }, ' ');
  SmallVector<StringRef, 8> Parts;
  StringRef(Words).split(Parts, ' ', -1, /*KeepEmpty=*/false);
  llvm::erase_if(Parts, [](StringRef Part) { return Part.starts_with("tok_"); });
  return fmt::format("{}_{}", llvm::join(Parts, "_").substr(0, MostLetters), Position);
}

/// The name and the table that E spells, when it is c, t.c or s.field.
static std::pair<const ast::Name *, std::string> writtenName(const ast::Expr &E,
                                                             const Scope &Names) {
  if (const auto *Name = dyn_cast<ast::NameExpr>(&E))
    return {&Name->Id, ""};
  const auto *Field = dyn_cast<ast::FieldExpr>(&E);
  if (!Field)
    return {};
  const auto *Base = dyn_cast<ast::NameExpr>(Field->Base);
  return {&Field->Field, Base && Names.hasTable(Base->Id.lower()) ? Base->Id.lower() : ""};
}

/// The name that Hive lends an item that has none: that of the window function's result, or of the
/// table's column that it casts. Empty when there is none, or another item may have it.
static std::string inheritedName(const Resolver &R, const ast::Expr &E, const Expr *Value,
                                 ArrayRef<ast::SelectItem> Items) {
  const auto *Call = dyn_cast<ast::CallExpr>(&E);
  if (const auto *Column = dyn_cast<ColumnExpr>(Value); Column && Call && Call->Over && R.Windows)
    return R.Windows->nameOf(Column->Id);
  bool IsCast =
      isa<ast::CastExpr>(E) || (Call && isa<CastExpr>(Value) && !cast<CastExpr>(Value)->Implicit);
  const auto *Column = dyn_cast<ColumnExpr>(isa<CastExpr>(Value) ? Value->Args[0] : Value);
  const Relation *Source = R.Rows ? *R.Rows : nullptr;
  while (isa_and_nonnull<FilterRelation>(Source))
    Source = Source->Inputs[0];
  if (!IsCast || !Column || !isa_and_nonnull<ScanRelation>(Source))
    return {};
  std::string Name = R.A.Ctx.nameOf(Column->Id);
  bool IsTaken = llvm::any_of(Items, [&](const ast::SelectItem &Item) {
    const ast::Name *Own =
        Item.Aliases.empty() ? writtenName(*Item.Value, R.Names).first : Item.Aliases.data();
    return Own ? Own->Text.equals_insensitive(Name) : isa<ast::StarExpr>(Item.Value);
  });
  return IsTaken ? "" : Name;
}

/// The columns whose whole names match a back-quoted regular expression.
static std::vector<const NamedColumn *> matchColumns(const Resolver &R, const ast::Name &Pattern,
                                                     StringRef Table) {
  QueryContext &Ctx = R.A.Ctx;
  const Expr *Whole = Ctx.string(fmt::format("(?i)^(?:{})$", Pattern.Text));
  std::vector<const NamedColumn *> Columns = R.Names.expandStar(Table);
  llvm::erase_if(Columns, [&](const NamedColumn *Column) {
    const Expr *Test =
        Ctx.call("rlike", {Ctx.string(Column->Name), Whole}, R.A.place(Pattern.Range));
    return !evaluate(Test, nullptr)->get<bool>(0);
  });
  if (Columns.empty() && !R.Names.IsOpen)
    fail(ErrorMsg::INVALID_COLUMN, Pattern.Range, "no column's name matches `{}`", Pattern.Text);
  return Columns;
}

static void addColumn(Analysis &A, SelectList &List, const Expr *Value, std::string Table,
                      std::string Name) {
  const auto *Repeated = dyn_cast<ColumnExpr>(Value);
  List.Columns.push_back(A.Build.bind(Value, Name));
  List.Names.add({.Table = std::move(Table),
                  .Name = std::move(Name),
                  .Id = List.Columns.back().Id,
                  .Origin = Repeated ? Repeated->Id : NoColumn});
}

static void addItem(const Resolver &R, const ast::SelectItem &Item, ArrayRef<ast::SelectItem> Items,
                    SelectList &List) {
  Analysis &A = R.A;
  const ast::Expr &E = *Item.Value;
  auto [Written, Table] = writtenName(E, R.Names);
  const auto *Star = dyn_cast<ast::StarExpr>(&E);
  bool IsPattern = Written && Item.Aliases.empty() && !isPlainName(Written->Text) &&
                   A.Conf.getString("hive.support.quoted.identifiers").equals_insensitive("none");
  if (Item.Aliases.size() > 1 || (Star && !Item.Aliases.empty()))
    fail(ErrorMsg::INVALID_AS, Item.Aliases.back().Range,
         "only a table function can be given a list of names");
  if (Star || IsPattern) {
    List.Names.IsOpen |= R.Names.IsOpen;
    std::vector<const NamedColumn *> Columns =
        Star ? R.expandStar(*Star) : matchColumns(R, *Written, Table);
    A.spell(E.Range, [&] { return quotedNames(Columns); });
    for (const NamedColumn *Column : Columns)
      addColumn(A, List, R.reference(*Column, E.Range), Column->Table, Column->Name);
    return;
  }

  const Expr *Value = R.resolve(E);
  if (R.Groups)
    Value = R.Groups->constantKey(Value);
  if (Item.Aliases.empty() && Written)
    return addColumn(A, List, Value, Table, Written->lower());
  if (Item.Aliases.empty()) {
    std::string Name = A.Conf.getBool(NamesFromCalls) ? "" : inheritedName(R, E, Value, Items);
    if (Name.empty() || !List.Names.find({}, Name).empty())
      Name = generatedName(A, E, List.Columns.size());
    return addColumn(A, List, Value, "", std::move(Name));
  }
  A.spellQuoted(Item.Aliases[0]);
  List.Aliases.try_emplace(Item.Aliases[0].lower(), Value);
  if (R.Windows)
    R.Windows->addAlias(Item.Aliases[0].lower(), Value);
  addColumn(A, List, Value, "", Item.Aliases[0].lower());
}

SelectList resolveSelectList(const Resolver &R, ArrayRef<ast::SelectItem> Items) {
  SelectList List;
  for (const ast::SelectItem &Item : Items)
    if (!R.A.attempt([&] { addItem(R, Item, Items, List); }))
      List.Names.IsOpen = true;
  return List;
}

} // namespace hivec
