#include "Sema/Query/SelectList.h"

#include "Basic/Quoting.h"
#include "Sema/Query/Grouping.h"
#include "Sema/Query/Windows.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace hivec {

/// _c3; or, under hive.autogen.columnalias.prefix.includefuncname, a name such as max_price_3.
static std::string generatedName(Analysis &A, const ast::Expr &E, size_t Position) {
  constexpr size_t MostLetters = 20;
  if (!isa<ast::CallExpr, ast::CastExpr>(E) ||
      !A.Conf.getBool("hive.autogen.columnalias.prefix.includefuncname"))
    return fmt::format("{}{}", A.Conf.getString("hive.autogen.columnalias.prefix.label").lower(),
                       Position);
  std::string Words = A.Text.Source->slice(E.Range).lower();
  std::ranges::replace_if(Words, [](char C) { return !llvm::isAlnum(C) && C != '_'; }, ' ');
  SmallVector<StringRef, 8> Parts;
  StringRef(Words).split(Parts, ' ', -1, /*KeepEmpty=*/false);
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

static void addItem(const Resolver &R, const ast::SelectItem &Item, SelectList &List) {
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
  if (Item.Aliases.empty())
    return addColumn(A, List, Value, Table,
                     Written ? Written->lower() : generatedName(A, E, List.Columns.size()));
  A.spellQuoted(Item.Aliases[0]);
  List.Aliases.try_emplace(Item.Aliases[0].lower(), Value);
  if (R.Windows)
    R.Windows->addAlias(Item.Aliases[0].lower(), Value);
  addColumn(A, List, Value, "", Item.Aliases[0].lower());
}

SelectList resolveSelectList(const Resolver &R, ArrayRef<ast::SelectItem> Items) {
  SelectList List;
  for (const ast::SelectItem &Item : Items)
    if (!R.A.attempt([&] { addItem(R, Item, List); }))
      List.Names.IsOpen = true;
  return List;
}

} // namespace hivec
