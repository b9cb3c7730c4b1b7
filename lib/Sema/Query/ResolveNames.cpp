// The part of Resolver that looks up columns and fields.

#include "Basic/Lexical.h"
#include "Basic/Quoting.h"
#include "Basic/Typos.h"
#include "Sema/Intrinsics.h"
#include "Sema/Query/Grouping.h"
#include "Sema/Query/OpenRows.h"
#include "Sema/Query/Resolver.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {

/// The t of t.c, when it is one of the scope's tables. As in Hive, that hides a struct column named
/// t.
static const ast::NameExpr *qualifierOf(const ast::FieldExpr &Node, const Scope &Names) {
  const auto *Base = dyn_cast<ast::NameExpr>(Node.Base);
  return Base && Names.hasTable(Base->Id.lower()) ? Base : nullptr;
}

bool Resolver::declares(const ast::Expr &Written) const {
  if (const auto *Name = dyn_cast<ast::NameExpr>(&Written))
    return !Names.find({}, Name->Id.lower()).empty();
  const auto *Field = dyn_cast<ast::FieldExpr>(&Written);
  return Field && (qualifierOf(*Field, Names) || declares(*Field->Base));
}

static const NamedColumn &onlyMatch(Analysis &Analyzer, SmallVector<const NamedColumn *, 1> Matches,
                                    const ast::Name &Name,
                                    ErrorMsg Code = ErrorMsg::AMBIGUOUS_COLUMN) {
  // That an open table has the column may be a guess, so it yields to one that is known.
  auto IsGuess = [&](const NamedColumn *Column) {
    return Analyzer.isSketch() && Analyzer.Ctx.typeOf(Column->Id)->is(TypeKind::Unknown);
  };
  if (llvm::all_of(Matches, IsGuess))
    return *Matches[0];
  llvm::erase_if(Matches, IsGuess);
  const NamedColumn &First = *Matches[0];
  for (const NamedColumn *Other : llvm::drop_begin(Matches)) {
    if (First.Origin != NoColumn && Other->Origin == First.Origin)
      continue;
    Error Failure(Code, Name.Range, fmt::format("more than one column is named '{}'", Name.Text));
    if (!First.Table.empty() && !Other->Table.empty() && First.Table != Other->Table)
      Failure.note(fmt::format("write {0}.{2} or {1}.{2}", First.Table, Other->Table, First.Name));
    throw Error(Failure);
  }
  return First;
}

/// Hive looks for this only in a select list that reads the FROM clause itself.
static void refuseAmbiguous(const Resolver &TheResolver, const NamedColumn &Column,
                            const ast::Name &Name) {
  if (Column.IsAmbiguous && TheResolver.Windows && !TheResolver.Groups && !TheResolver.InSortKey)
    fail(ErrorMsg::AMBIGUOUS_COLUMN, Name.Range,
         "{} has more than one column named '{}'; give one an alias", Column.Table, Name.Text);
}

const Expr *Resolver::column(const NamedColumn &Column, SourceRange Range) const {
  Analyzer.markRead(Column.Id);
  return Analyzer.Ctx.column(Column.Id, Analyzer.place(Range));
}

/// Resolves Written as the enclosing clause would, and notes the columns that it reads for the
/// Decorrelator.
const Expr *Resolver::fromOuterQuery(const ast::Expr &Written) const {
  Resolver Enclosing = Outer->Names;
  Enclosing.Outer = nullptr;
  Enclosing.Windows = nullptr;
  Enclosing.Rows = nullptr;
  const Expr *Result = Enclosing.resolve(Written);
  forEachColumn(Result, [&](ColumnId Id) { Outer->Used.insert(Id); });
  return Result;
}

/// Whether a query around TheResolver's declares Written. Fails when it is one further out than the
/// next.
static bool isCorrelated(const Resolver &TheResolver, const ast::Expr &Written) {
  for (const OuterQuery *Outer = TheResolver.Outer; Outer; Outer = Outer->Names.Outer) {
    if (!Outer->Names.declares(Written))
      continue;
    if (Outer != TheResolver.Outer)
      fail(TheResolver.Analyzer.has(Feature::QueryErrorsOfHive3)
               ? ErrorMsg::INVALID_TABLE_OR_COLUMN
               : ErrorMsg::UNSUPPORTED_SUBQUERY_EXPRESSION,
           Written.Range, "a subquery can use the columns of only the query directly around it");
    return true;
  }
  return false;
}

const Expr *Resolver::variableName(const ast::Name &Name) const {
  return unknownValue(Analyzer.Ctx, Name.Text, Type::unknown(), Analyzer.place(Name.Range));
}

/// Counts only where Follower comes right behind it.
static size_t countWord(StringRef Text, StringRef Word, StringRef Follower = {}) {
  size_t Count = 0;
  while (!(Text = Text.drop_until(isWordCharacter)).empty()) {
    StringRef Next = Text.take_while(isWordCharacter);
    Text = Text.drop_front(Next.size());
    Count += Next.equals_insensitive(Word) && Text.starts_with(Follower);
  }
  return Count;
}

/// An open table may have any column. But a name that the statement has just once, and that is a
/// slip away from a known table's column, is far more likely to be that slip. Numbered columns, and
/// short ones, are often that close by design.
static void refuseLikelyTypo(const Analysis &Analyzer, const Scope &Names, const ast::Name &Name) {
  auto Letters = [](StringRef Text) {
    std::string Rest = Text.lower();
    std::erase_if(Rest, llvm::isDigit);
    return Rest;
  };
  std::string Written = Name.lower();
  for (const NamedColumn &Known : Names.columns()) {
    if (Known.Shown != NamedColumn::Ordinary || Known.Name.size() < 4 ||
        Analyzer.Ctx.typeOf(Known.Id)->is(TypeKind::Unknown))
      continue;
    if (isOneTypoApart(Written, Known.Name) && Letters(Written) != Letters(Known.Name) &&
        countWord(Analyzer.Text.Source->Text, Written) == 1)
      throw Error(Error(ErrorMsg::INVALID_TABLE_OR_COLUMN, Name.Range,
                        fmt::format("no column named '{}' in the tables that are known", Name.Text))
                      .note(fmt::format("did you mean '{}'?", Known.Name))
                      .correct({Name.Range, Written, Known.Name})
                      .note("if a table that is defined elsewhere has it, write that table's alias "
                            "before it"));
  }
}

static ErrorMsg codeForUnknownName(const Resolver &TheResolver) {
  return TheResolver.Groups && !TheResolver.InSortKey ? ErrorMsg::NON_KEY_EXPR_IN_GROUPBY
         : TheResolver.InJoinCondition                ? ErrorMsg::INVALID_TABLE_ALIAS
                                                      : ErrorMsg::INVALID_TABLE_OR_COLUMN;
}

/// The x of x.f may be a struct column of an open table. But when it is a slip away from a table's
/// alias, and either comes just once or that table is known to have f, it is far more likely to be
/// that slip. A table such as events often has a struct event.
static void refuseMisspeltAlias(const Resolver &TheResolver, const ast::Name &Qualifier,
                                const ast::Name &Field) {
  const Analysis &Analyzer = TheResolver.Analyzer;
  const Scope &Names = TheResolver.Names;
  if (!Analyzer.Sema.Assumed || !Names.isOpen() || Names.MayHaveOtherTables)
    return;
  std::string Written = Qualifier.lower();
  std::vector<std::string> Tables = Names.tables();
  if (llvm::any_of(Tables, [&](StringRef Alias) { return mayExpandTo(Alias, Written); }))
    return;
  StringRef Text = Analyzer.Text.Source->Text;
  for (const std::string &Alias : Tables) {
    if (!isOneTypoApart(Written, Alias) ||
        (Alias == Written + "s" && !Names.openParts(Alias).empty()))
      continue;
    auto IsKnown = [&](const NamedColumn *Column) {
      return !Analyzer.Ctx.typeOf(Column->Id)->is(TypeKind::Unknown);
    };
    size_t Count = countWord(Text, Written);
    if (Count == countWord(Text, Written, ".") &&
        (Count == 1 || llvm::any_of(Names.find(Alias, Field.lower()), IsKnown)))
      throw Error(Error(codeForUnknownName(TheResolver), Qualifier.Range,
                        fmt::format("no table or known column named '{}'", Qualifier.Text))
                      .note(fmt::format("did you mean '{}'?", Alias))
                      .correct({Qualifier.Range, Written, Alias})
                      .note("if it is a struct of a table that is defined elsewhere, write that "
                            "table's alias before it"));
  }
}

const Expr *Resolver::unknownName(const ast::Name &Name, bool IsQualifier) const {
  if (Analyzer.isUnknown(Name.Text))
    return variableName(Name);
  if (Analyzer.Sema.Assumed && Names.isOpen() && !IsQualifier)
    refuseLikelyTypo(Analyzer, Names, Name);
  for (const Scope *Where : {&Names, Outer ? &Outer->Names.Names : &Names}) {
    if (const Expr *Unlisted = unlistedColumn(Analyzer, *Where, {}, Name.lower()))
      return Unlisted;
    if (IsQualifier && Where->MayHaveOtherTables)
      return Analyzer.invalidExpr();
  }
  auto MayBeIt = [&](StringRef Alias) {
    return Analyzer.isUnknown(Alias) && mayExpandTo(Alias, Name.lower());
  };
  if (Aliases && llvm::any_of(Aliases->keys(), MayBeIt))
    return Analyzer.invalidExpr();
  ErrorMsg Code = codeForUnknownName(*this);
  std::vector<std::string> Tables = Names.tables();
  if (IsQualifier)
    throw Error(Error(Code, Name.Range, fmt::format("no table or column named '{}'", Name.Text))
                    .suggest(Name.Text, Tables));
  if (Names.hasTable(Name.lower()))
    fail(ErrorMsg::INVALID_COLUMN, Name.Range, "'{}' is a table, not a column", Name.Text);

  constexpr size_t MostTablesNamed = 4;
  std::string Message = fmt::format("no column named '{}'", Name.Text);
  if (!Tables.empty() && Tables.size() <= MostTablesNamed)
    Message += " in " + llvm::join(Tables, " or ");
  Error Failure(Code, Name.Range, Message);
  auto IsItsAlias = [&](const ast::SelectItem &Item) {
    return !Item.Aliases.empty() && Item.Aliases[0].Text.equals_insensitive(Name.Text);
  };
  if (llvm::any_of(OutOfReach, IsItsAlias))
    throw Error(Failure.note(fmt::format("an alias of the select list cannot be used in {}; repeat "
                                         "its expression, or use a subquery",
                                         Clause)));
  if (SeesOnlyResult)
    Failure.note("these keys can use only the columns that the query selects");
  throw Error(Failure.suggest(Name.Text, Names.names()));
}

const Expr *Resolver::fieldKey(const ast::NameExpr &Node) const {
  std::string Name = Node.Id.lower();
  auto IsKey = [&](const NamedColumn *Column) { return Groups->isKey(Column->Id); };
  if (!Groups || Groups->fieldKeys().empty() || llvm::any_of(Names.find({}, Name), IsKey))
    return nullptr;
  const Grouping::FieldKey *Found = nullptr;
  for (const Grouping::FieldKey &Key : Groups->fieldKeys()) {
    if (Key.Field != Name)
      continue;
    if (Found)
      fail(ErrorMsg::AMBIGUOUS_COLUMN, Node.Range, "'{0}' may be {1}.{0} or {2}.{0}", Node.Id.Text,
           Found->Struct, Key.Struct);
    Found = &Key;
  }
  if (!Found)
    return nullptr;
  Analyzer.spell(Node.Range, [&] { return quoteName(Found->Struct) + "." + quoteName(Name); });
  return Found->Value;
}

/// A bare name is the first of these that applies:
///
/// 1. An alias, where the clause has them, unless exactly one column has the name and the clause
///    can use it. After grouping it can use only a key.
/// 2. The field of a GROUP BY key that was written s.f.
/// 3. A column of the scope. More than one is an error, unless they repeat the same column.
/// 4. GROUPING__ID, with grouping sets.
/// 5. A column of the query directly around this one, where the clause may be correlated.
const Expr *Resolver::name(const ast::NameExpr &Node) const {
  std::string Name = Node.Id.lower();
  SmallVector<const NamedColumn *, 1> Matches = Names.find({}, Name);
  // After GROUP BY, only the keys are left to choose among.
  auto IsKey = [&](const NamedColumn *Column) { return Groups->isKey(Column->Id); };
  if (Groups && llvm::any_of(Matches, IsKey))
    llvm::erase_if(Matches, std::not_fn(IsKey));
  const Expr *Aliased = Aliases ? Aliases->lookup(Name) : nullptr;
  bool IsUsable = Matches.size() == 1 && (!Groups || IsKey(Matches[0]));
  if (Aliased && !IsUsable)
    return Aliased;
  if (const Expr *Key = fieldKey(Node))
    return Key;
  if (!Matches.empty()) {
    const NamedColumn &Column =
        onlyMatch(Analyzer, Matches, Node.Id,
                  InJoinCondition ? ErrorMsg::AMBIGUOUS_TABLE_ALIAS : ErrorMsg::AMBIGUOUS_COLUMN);
    refuseAmbiguous(*this, Column, Node.Id);
    if (!Column.Table.empty())
      Analyzer.spell(Node.Range, [&] { return quotedName(Column); });
    return column(Column, Node.Range);
  }
  if (Groups && Name == "grouping__id")
    if (const Expr *Id = Groups->hasUnknownKeys() ? Analyzer.invalidExpr() : Groups->groupingId())
      return Id;
  // An open table of this query may have the name, and would then hide the outer query's.
  if (Names.isOpen() && Outer && Outer->Names.declares(Node))
    return Analyzer.invalidExpr();
  return isCorrelated(*this, Node) ? fromOuterQuery(Node)
                                   : unknownName(Node.Id, /*IsQualifier=*/false);
}

static const Expr *structField(Analysis &Analyzer, const Expr *Base, const ast::FieldExpr &Node) {
  const Type *Struct = Base->Ty->is(TypeKind::Array) ? Base->Ty->element() : Base->Ty;
  if (Struct->is(TypeKind::Unknown))
    return Analyzer.Sema.Assumed
               ? fieldOfUnknown(Analyzer.Ctx, Base, Node.Field.lower(), Analyzer.place(Node.Range))
               : Analyzer.Ctx.implicitCast(Base, Struct);
  if (Analyzer.isUnknown(Node.Field.Text))
    return Analyzer.Ctx.implicitCast(Base, Type::unknown());
  if (!Struct->is(TypeKind::Struct))
    fail(ErrorMsg::INVALID_DOT, Node.Field.Range,
         "{} has no fields: '.' needs a struct or an array of structs", Base->Ty->name());
  Analyzer.spellQuoted(Node.Field);
  std::vector<std::string> Known;
  for (auto [Index, Field] : llvm::enumerate(Struct->fields())) {
    if (Node.Field.Text.equals_insensitive(Field.Name))
      return Analyzer.Ctx.field(Base, Index, Analyzer.place(Node.Range));
    Known.push_back(Field.Name);
  }
  throw Error(Error(ErrorMsg::GENERIC_ERROR, Node.Field.Range,
                    fmt::format("no field named '{}' in {}", Node.Field.Text, Struct->name()))
                  .suggest(Node.Field.Text, Known));
}

/// a.b is the column b if a is a table of the scope. It is looked for in the outer query if a is a
/// name that means nothing here. Otherwise it is the field b of the value a.
const Expr *Resolver::field(const ast::FieldExpr &Node) const {
  if (const ast::NameExpr *Qualifier = qualifierOf(Node, Names)) {
    std::string Table = Qualifier->Id.lower();
    SmallVector<const NamedColumn *, 1> Matches = Names.find(Table, Node.Field.lower());
    if (Matches.empty()) {
      if (Analyzer.isUnknown(Node.Field.Text))
        return variableName(Node.Field);
      if (const Expr *Unlisted = unlistedColumn(Analyzer, Names, Table, Node.Field.lower()))
        return Unlisted;
      Error Failure(InSortKey ? ErrorMsg::INVALID_TABLE_OR_COLUMN : ErrorMsg::INVALID_COLUMN,
                    Node.Field.Range,
                    fmt::format("no column named '{}' in {}", Node.Field.Text, Table));
      SmallVector<const NamedColumn *, 1> Elsewhere = Names.find({}, Node.Field.lower());
      if (!Elsewhere.empty() && !Elsewhere[0]->Table.empty())
        throw Error(
            Failure.note(fmt::format("did you mean '{}.{}'?", Elsewhere[0]->Table, Node.Field.Text))
                .correct({Qualifier->Range, Table, Elsewhere[0]->Table}));
      throw Error(Failure.suggest(Node.Field.Text, Names.names(Table)));
    }
    const NamedColumn &Column = onlyMatch(Analyzer, Matches, Node.Field);
    refuseAmbiguous(*this, Column, Node.Field);
    Analyzer.spell(Node.Range, [&] { return quotedName(Column); });
    if (Groups)
      Groups->noteQualified(Analyzer.place(Node.Range));
    return column(Column, Node.Range);
  }

  const auto *Base = dyn_cast<ast::NameExpr>(Node.Base);
  if (Base && !declares(*Base) && !(Aliases && Aliases->contains(Base->Id.lower())) &&
      !fieldKey(*Base)) {
    if (isCorrelated(*this, Node))
      return fromOuterQuery(Node);
    refuseMisspeltAlias(*this, Base->Id, Node.Field);
    return unknownName(Base->Id, /*IsQualifier=*/true);
  }
  return structField(Analyzer, operand(*Node.Base), Node);
}

bool Resolver::starIsOpen(const ast::StarExpr &Star) const {
  const ast::Name &Table = Star.Table.Table;
  if (Table && !Names.hasTable(Table.lower()))
    return Names.MayHaveOtherTables || Analyzer.isUnknown(Table.Text);
  return !Names.openParts(Table.lower()).empty();
}

std::vector<const NamedColumn *> Resolver::expandStar(const ast::StarExpr &Star) const {
  if (NameObserver *Observer = Analyzer.observer())
    Observer->star(*this, Star);
  const ast::Name &Written = Star.Table.Table;
  std::string Table = Written.lower();
  if (Written && !Names.hasTable(Table) && !starIsOpen(Star))
    throw Error(Error(ErrorMsg::INVALID_TABLE_ALIAS, Written.Range,
                      fmt::format("no table named '{}' in the FROM clause", Written.Text))
                    .suggest(Table, Names.tables()));
  std::vector<const NamedColumn *> Columns = Names.expandStar(Table);
  if (starIsOpen(Star))
    return Columns;
  if (Columns.empty())
    fail(ErrorMsg::INVALID_COLUMN, Star.Range, "there are no columns for * to stand for");
  Analyzer.spell(Star.Range, [&] {
    // A column of USING is spelled as that of the side whose value it has, if it has one side's.
    std::vector<const NamedColumn *> Spelled = Columns;
    for (const NamedColumn &Side : Names.columns())
      if (Side.Shown == NamedColumn::OnlyQualified)
        std::ranges::replace_if(
            Spelled,
            [&](const NamedColumn *Each) { return Each->Table.empty() && Each->Id == Side.Id; },
            &Side);
    return quotedNames(Spelled);
  });
  return Columns;
}

} // namespace hivec
