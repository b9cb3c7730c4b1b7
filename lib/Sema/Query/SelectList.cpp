#include "Sema/Query/SelectList.h"

#include "AST/TreePrinter.h"
#include "Basic/Quoting.h"
#include "Sema/Query/Callee.h"
#include "Sema/Query/Grouping.h"
#include "Sema/Query/OpenRows.h"
#include "Sema/Query/Windows.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace hivec {

constexpr auto NamesFromCalls = setting::AutogenColumnaliasPrefixIncludefuncname;

/// _c3; or, under NamesFromCalls, a name such as max_price_3.
static std::string generatedName(Analysis &Analyzer, const ast::Expr &Written, size_t Position) {
  constexpr size_t MostLetters = 20;
  std::string Words;
  if (Analyzer.Conf.get(NamesFromCalls))
    Words = StringRef(ast::printTree(Written, Analyzer.Text.Source->Text)).lower();
  if (!StringRef(Words).starts_with("(tok_function "))
    return fmt::format("{}{}", Analyzer.Conf.get(setting::AutogenColumnaliasPrefixLabel).lower(),
                       Position);
  std::ranges::replace_if(Words, [](char C) { return !llvm::isAlnum(C) && C != '_'; }, ' ');
  SmallVector<StringRef, 8> Parts;
  StringRef(Words).split(Parts, ' ', -1, /*KeepEmpty=*/false);
  llvm::erase_if(Parts, [](StringRef Part) { return Part.starts_with("tok_"); });
  return fmt::format("{}_{}", llvm::join(Parts, "_").substr(0, MostLetters), Position);
}

/// The name and the table that Written spells, when it is c, t.c or s.field.
static std::pair<const ast::Name *, std::string> writtenName(const ast::Expr &Written,
                                                             const Scope &Names) {
  if (const auto *Name = dyn_cast<ast::NameExpr>(&Written))
    return {&Name->Id, ""};
  const auto *Field = dyn_cast<ast::FieldExpr>(&Written);
  if (!Field)
    return {};
  const auto *Base = dyn_cast<ast::NameExpr>(Field->Base);
  return {&Field->Field, Base && Names.hasTable(Base->Id.lower()) ? Base->Id.lower() : ""};
}

/// The s of s.f, once a GROUP BY on a field of s has made it a table's name to Hive.
static std::string groupedStruct(const Resolver &TheResolver, const ast::Expr &Written) {
  const auto *Field = dyn_cast<ast::FieldExpr>(&Written);
  const auto *Base = Field ? dyn_cast<ast::NameExpr>(Field->Base) : nullptr;
  if (Base && TheResolver.Groups)
    for (const Grouping::FieldKey &Key : TheResolver.Groups->fieldKeys())
      if (Key.Struct == Base->Id.lower())
        return Key.Struct;
  return {};
}

static bool isTaken(const Resolver &TheResolver, ArrayRef<ast::SelectItem> Items, StringRef Name) {
  return llvm::any_of(Items, [&](const ast::SelectItem &Item) {
    const ast::Name *Own = Item.Aliases.empty() ? writtenName(*Item.Value, TheResolver.Names).first
                                                : Item.Aliases.data();
    return Own ? Own->Text.equals_insensitive(Name) : isa<ast::StarExpr>(Item.Value);
  });
}

/// The name that Hive lends an item that has none: that of the window function's result, or of the
/// table's column, that it passes on or casts. Empty when there is none, or another item may have
/// it.
static std::string inheritedName(const Resolver &TheResolver, const ast::Expr &Written,
                                 const Expr *Value, ArrayRef<ast::SelectItem> Items) {
  // The column of an open table is at first not known as one.
  if (const auto *Cast = dyn_cast<ast::CastExpr>(&Written);
      Cast && isa<CastExpr>(Value) && isa<InvalidExpr>(Value->Args[0]))
    if (const ast::Name *Operand = writtenName(*Cast->Operand, TheResolver.Names).first;
        Operand && !isTaken(TheResolver, Items, Operand->Text))
      return Operand->lower();
  const auto *Call = dyn_cast<ast::CallExpr>(&Written);
  bool IsCast =
      isa<ast::CastExpr>(Written) || (Call && isa<CastExpr>(Value) &&
                                      !cast<CastExpr>(Value)->Implicit && !Value->Ty->isInterval());
  const auto *Column = dyn_cast<ColumnExpr>(isa<CastExpr>(Value) ? Value->Args[0] : Value);
  if (Column && TheResolver.Windows && !TheResolver.Windows->empty())
    return IsCast || (Call && Call->Over) ? TheResolver.Windows->nameOf(Column->Id) : "";
  const Relation *Source = TheResolver.Rows ? *TheResolver.Rows : nullptr;
  while (isa_and_nonnull<FilterRelation>(Source))
    Source = Source->Inputs[0];
  if (!IsCast || !Column || !isa_and_nonnull<ScanRelation>(Source))
    return {};
  std::string Name = TheResolver.Analyzer.Ctx.nameOf(Column->Id);
  return isTaken(TheResolver, Items, Name) ? "" : Name;
}

/// The columns whose whole names match a back-quoted regular expression.
static std::vector<const NamedColumn *> matchColumns(const Resolver &TheResolver,
                                                     const ast::Name &Pattern, StringRef Table) {
  QueryContext &Ctx = TheResolver.Analyzer.Ctx;
  const Expr *Whole = Ctx.string(fmt::format("(?i)^(?:{})$", Pattern.Text));
  std::vector<const NamedColumn *> Columns = TheResolver.Names.expandStar(Table);
  llvm::erase_if(Columns, [&](const NamedColumn *Column) {
    const Expr *Test = Ctx.call("rlike", {Ctx.string(Column->Name), Whole},
                                TheResolver.Analyzer.place(Pattern.Range));
    return !evaluate(Test, nullptr)->get<bool>(0);
  });
  if (Columns.empty() && !TheResolver.Names.isOpen())
    fail(ErrorMsg::INVALID_COLUMN, Pattern.Range, "no column's name matches `{}`", Pattern.Text);
  return Columns;
}

static void addColumn(Analysis &Analyzer, SelectList &List, const Expr *Value, std::string Table,
                      std::string Name, NameSource Declared = {}) {
  const auto *Repeated = dyn_cast<ColumnExpr>(Value);
  List.Columns.push_back(Analyzer.Build.bind(Value, Name));
  List.Names.add({.Table = std::move(Table),
                  .Name = std::move(Name),
                  .Id = List.Columns.back().Id,
                  .Origin = Repeated ? Repeated->Id : NoColumn,
                  .Declared = Declared});
}

static void addAlias(const Resolver &TheResolver, const ast::Name &Alias, const Expr *Value,
                     SelectList &List) {
  List.Aliases.try_emplace(Alias.lower(), Value);
  if (TheResolver.Windows)
    TheResolver.Windows->addAlias(Alias.lower(), Value);
}

/// Whether Item is a variable, which may be a list. With an alias after AS it is one item, but a
/// bare name after it may be the next.
static bool mayGiveSeveral(Analysis &Analyzer, const ast::SelectItem &Item) {
  if (!mayBeList(Analyzer, *Item.Value))
    return false;
  return Item.Aliases.empty() ||
         !Analyzer.Text.Source->slice({Item.Value->Range.End, Item.Aliases[0].Range.Begin})
              .contains_insensitive("as");
}

/// Leaves the name empty for an item that has none.
static void addItem(const Resolver &TheResolver, const ast::SelectItem &Item, SelectList &List) {
  Analysis &Analyzer = TheResolver.Analyzer;
  const ast::Expr &Expression = *Item.Value;
  auto [Written, Table] = writtenName(Expression, TheResolver.Names);
  const auto *Star = dyn_cast<ast::StarExpr>(&Expression);
  bool IsPattern = Written && Item.Aliases.empty() && !isPlainName(Written->Text) &&
                   !Analyzer.isUnknown(Written->Text) &&
                   Analyzer.Conf.get(setting::SupportQuotedIdentifiers) == QuotedIdentifiers::None;
  // A function that is missing may be meant as a table function, so that is the error to give.
  if (const auto *Call = dyn_cast<ast::CallExpr>(&Expression); Call && Item.Aliases.size() > 1)
    getCallee(Analyzer, Call->Function);
  if (Item.Aliases.size() > 1 || (Star && !Item.Aliases.empty()))
    fail(ErrorMsg::INVALID_AS, Item.Aliases.back().Range,
         "only a table function can be given a list of names");
  if (Star || IsPattern) {
    std::vector<OpenPart> Parts =
        TheResolver.Names.openParts(Star ? Star->Table.Table.lower() : Table);
    if (Parts.empty() && Star && TheResolver.starIsOpen(*Star))
      Parts.emplace_back();
    for (OpenPart &Part : Parts) {
      Part.Position = 0;
      List.Names.open(Part);
    }
    std::vector<const NamedColumn *> Columns =
        Star ? TheResolver.expandStar(*Star) : matchColumns(TheResolver, *Written, Table);
    if (Parts.empty())
      Analyzer.spell(Expression.Range, [&] { return quotedNames(Columns); });
    for (const NamedColumn *Column : Columns)
      addColumn(Analyzer, List, TheResolver.reference(*Column, Expression.Range), Column->Table,
                Column->Name, Column->Declared);
    return;
  }

  if (mayGiveSeveral(Analyzer, Item))
    List.Names.open();
  const Expr *Value = TheResolver.resolve(Expression);
  if (TheResolver.Groups)
    Value = TheResolver.Groups->constantKey(Value);
  // A variable right after an item is read as one more, but may be that item's alias.
  auto IsIt = [&](const Gap &Each) { return Each.Variable.data() == Written->Text.data(); };
  if (Written && llvm::any_of(Analyzer.Text.Gaps, IsIt))
    addAlias(TheResolver, *Written, Value, List);
  if (Item.Aliases.empty() && Written) {
    bool IsField = isa<ast::FieldExpr>(Expression) && Table.empty();
    SmallVector<const NamedColumn *, 1> Same = TheResolver.Names.find(Table, Written->lower());
    return addColumn(Analyzer, List, Value,
                     Table.empty() ? groupedStruct(TheResolver, Expression) : Table,
                     Written->lower(), IsField || Same.empty() ? NameSource() : Same[0]->Declared);
  }
  if (Item.Aliases.empty())
    return addColumn(Analyzer, List, Value, "", "");
  Analyzer.spellQuoted(Item.Aliases[0]);
  addAlias(TheResolver, Item.Aliases[0], Value, List);
  addColumn(Analyzer, List, Value, "", Item.Aliases[0].lower(), Analyzer.listedAt(Item.Aliases, 0));
}

/// Names the columns that have none, which takes knowing all of the list's windows. ItemOf has each
/// column's place among the items, where a * counts once.
static void nameTheRest(const Resolver &TheResolver, const ast::SelectQuery &Select,
                        ArrayRef<size_t> ItemOf, SelectList &List) {
  Analysis &Analyzer = TheResolver.Analyzer;
  bool Inherits = !Select.Distinct && !Analyzer.Conf.get(NamesFromCalls);
  Scope Named = List.Names.withoutColumns();
  for (auto [Position, Known] : llvm::enumerate(List.Names.columns())) {
    NamedColumn Column = Known;
    if (Column.Name.empty()) {
      const ast::Expr &Written = *Select.Items[ItemOf[Position]].Value;
      Binding &Bound = List.Columns[Position];
      Column.Name = Inherits ? inheritedName(TheResolver, Written, Bound.Value, Select.Items) : "";
      // A view is read from its text with each * expanded.
      for (size_t Number : {Analyzer.Edits ? Position : ItemOf[Position], Position})
        if (Column.Name.empty() || !Named.find({}, Column.Name).empty())
          Column.Name = generatedName(Analyzer, Written, Number);
      Bound = Analyzer.Build.bind(Bound.Value, Column.Name);
      Column.Id = Bound.Id;
    }
    Named.add(std::move(Column));
  }
  List.Names = std::move(Named);
}

SelectList resolveSelectList(const Resolver &TheResolver, const ast::SelectQuery &Select) {
  SelectList List;
  std::vector<size_t> ItemOf;
  for (auto [Index, Item] : llvm::enumerate(Select.Items)) {
    if (!TheResolver.Analyzer.attempt([&] { addItem(TheResolver, Item, List); }))
      List.Names.open();
    ItemOf.resize(List.Columns.size(), Index);
  }
  // A Java function that is the whole list may be a table function, with columns of its own.
  Analysis &Analyzer = TheResolver.Analyzer;
  if (Analyzer.Sema.Assumed && Select.Items.size() == 1 && Select.Items[0].Aliases.empty() &&
      !Select.GroupBy && isUnboundCall(Analyzer, *Select.Items[0].Value))
    List.Names.open();
  nameTheRest(TheResolver, Select, ItemOf, List);
  if (Analyzer.observer())
    for (const std::string &Table : List.Names.tables())
      List.Names.addTable(Table, TheResolver.Names.placeOfTable(Table));
  return List;
}

} // namespace hivec
