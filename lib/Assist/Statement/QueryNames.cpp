#include "Assist/Statement/QueryNames.h"

#include "Sema/Query/Query.h"
#include "Sema/Query/Syntax.h"
#include "Sema/Query/Tables.h"

namespace hivec::assist {

std::vector<Field> QueryNames::columnsOf(const Scope &Rows, StringRef Table) const {
  std::vector<Field> Columns;
  for (const NamedColumn *Column : Rows.expandStar(Table))
    Columns.push_back({Column->Name, Sema.Ctx.typeOf(Column->Id)});
  return Columns;
}

void QueryNames::addColumn(const ast::Name &Written, const NamedColumn &Column) {
  Mention Found{.Kind = SymbolKind::ColumnAlias,
                .Range = Written.Range,
                .Name = Column.Name,
                .How = Written.Range == Column.Declared.Alias ? Role::Definition : Role::Read,
                .DeclaredAt = Column.Declared.Alias,
                .Owner = Column.Declared.Owner,
                .Ty = Sema.Ctx.typeOf(Column.Id),
                .Value = Sema.Ctx.column(Column.Id)};
  if (const Table *T = Found.Owner) {
    Found.Kind = SymbolKind::Column;
    std::tie(Found.Database, Found.TableName, Found.IsTemporary) =
        std::tie(T->Database, T->Name, T->Temporary);
  }
  Names.add(std::move(Found));
}

void QueryNames::addAliases(const Scope &Rows) {
  for (const NamedColumn &Column : Rows.columns())
    // The queries around the one that has the alias pass it on, perhaps with other values.
    if (Column.Declared.Alias.isValid() && !Names.Mentions.contains(Column.Declared.Alias))
      addColumn({Column.Name, Column.Declared.Alias}, Column);
}

void QueryNames::addQualifier(const ast::Name &Written, const Scope &Rows) {
  if (SourceRange Declared = Rows.placeOfTable(Written.lower()); Declared.isValid())
    Qualifiers[Written.Range] = Declared;
}

/// The one of Matches that Value reads.
static const NamedColumn *columnRead(ArrayRef<const NamedColumn *> Matches, const Expr *Value) {
  const auto *Read = dyn_cast<ColumnExpr>(Value);
  const auto *Found =
      llvm::find_if(Matches, [&](const NamedColumn *Each) { return Read && Each->Id == Read->Id; });
  return Found == Matches.end() ? nullptr : *Found;
}

void QueryNames::addName(const Resolver &Clause, const ast::NameExpr &Written, const Expr *Value) {
  std::string Name = Written.Id.lower();
  if (Clause.Aliases && Clause.Aliases->lookup(Name) == Value)
    for (const ast::SelectItem &Item : Clause.OutOfReach)
      if (!Item.Aliases.empty() && Item.Aliases[0].lower() == Name)
        return Names.add({.Kind = SymbolKind::ColumnAlias,
                          .Range = Written.Id.Range,
                          .Name = Name,
                          .DeclaredAt = Item.Aliases[0].Range,
                          .Ty = Value->Ty,
                          .Value = Value});
  if (const NamedColumn *Column = columnRead(Clause.Names.find({}, Name), Value))
    addColumn(Written.Id, *Column);
}

void QueryNames::addField(const Resolver &Clause, const ast::FieldExpr &Written,
                          const Expr *Value) {
  const auto *Base = dyn_cast<ast::NameExpr>(Written.Base);
  if (Base && Clause.Names.hasTable(Base->Id.lower())) {
    addQualifier(Base->Id, Clause.Names);
    if (const NamedColumn *Column =
            columnRead(Clause.Names.find(Base->Id.lower(), Written.Field.lower()), Value))
      addColumn(Written.Field, *Column);
  } else if (!isa<InvalidExpr>(Value) && Names.Expressions.contains(Written.Base->Range)) {
    Names.add({.Kind = SymbolKind::Field,
               .Range = Written.Field.Range,
               .Name = Written.Field.lower(),
               .Ty = Value->Ty,
               .Value = Value});
  }
}

void QueryNames::noteCursor(const Resolver &Clause, const ast::Expr &Written) {
  CursorScope &Here = Names.AtCursor;
  // A sort key is tried in two scopes, and may be a name of either.
  if (Here.Written != Written.Range || !Clause.SeesOnlyResult)
    Here = {.Written = Written.Range};
  if (const auto *Access = dyn_cast<ast::FieldExpr>(&Written)) {
    Here.Base = Access->Base->Range;
    if (const auto *Qualifier = dyn_cast<ast::NameExpr>(Access->Base))
      Here.Qualifier = Qualifier->Id.lower();
  }
  Here.Scopes.push_back(Clause.Names);
  if (Clause.Outer)
    Here.Scopes.push_back(Clause.Outer->Names.Names);
  if (Clause.Aliases)
    for (const auto &[Name, Value] : *Clause.Aliases)
      Here.Aliases.push_back({Name.str(), Value->Ty});
}

void QueryNames::expression(const Resolver &Clause, const ast::Expr &Written, const Expr *Value) {
  const auto *Name = dyn_cast<ast::NameExpr>(&Written);
  const auto *Access = dyn_cast<ast::FieldExpr>(&Written);
  if (Name)
    addName(Clause, *Name, Value);
  else if (Access)
    addField(Clause, *Access, Value);
  Names.Expressions[Written.Range] = Value;
  if ((Name || Access) && (Name ? Name->Id : Access->Field).Text.contains(CursorWord))
    noteCursor(Clause, Written);
  else if (const auto *Base = Access ? dyn_cast<ast::NameExpr>(Access->Base) : nullptr;
           Base && Base->Id.Text.contains(CursorWord))
    noteCursor(Clause, *Base);
  // A call that is refused has not had its arguments resolved.
  if (isa<InvalidExpr>(Value) && !Access)
    anyOperand(Written, [&](const ast::Expr &Operand) {
      if (!Names.Expressions.contains(Operand.Range))
        Clause.list(&Operand);
      return false;
    });
}

void QueryNames::star(const Resolver &Clause, const ast::StarExpr &Written) {
  const ast::Name &Table = Written.Table.Table;
  if (Table)
    addQualifier(Table, Clause.Names);
  Star Found{.IsOpen = Clause.starIsOpen(Written)};
  const bool NeedsTables = Table || Clause.Names.tables().size() > 1;
  for (const NamedColumn *Column : Clause.Names.expandStar(Table.lower()))
    if (NamedColumn &Added = Found.Columns.emplace_back(*Column); !NeedsTables)
      Added.Table.clear();
  Names.Stars[Written.Range] = std::move(Found);
}

void QueryNames::function(const ast::Name &Written, const FunctionDefinition &Found) {
  // Some calls are only the tree's way to write other syntax, such as (a, b).
  std::string Name = Written.lower();
  if (Written.Range.isValid() &&
      Sema.Source.slice(Written.Range)
          .rtrim('`')
          .ends_with_insensitive(StringRef(Name).substr(Name.rfind('.') + 1)))
    Names.add({.Kind = SymbolKind::Function,
               .Range = Written.Range,
               .Name = Name.substr(Name.rfind('.') + 1),
               .Database = Name.substr(0, Name.rfind('.') == Name.npos ? 0 : Name.rfind('.')),
               .Callee = Found});
}

void QueryNames::addTableAlias(const ast::Name &Alias, const Scope &Rows, const Table *Of) {
  if (Alias)
    Names.add({.Kind = SymbolKind::TableAlias,
               .Range = Alias.Range,
               .Name = Alias.lower(),
               .How = Role::Definition,
               .DeclaredAt = Alias.Range,
               .Owner = Of,
               .Columns = columnsOf(Rows, Alias.lower())});
}

void QueryNames::source(Analysis &Analyzer, const ast::TableRef &Written, const Scope &Rows) {
  if (const auto *Named = dyn_cast<ast::NamedTable>(&Written)) {
    const ast::Name &Name = Named->Table.Table;
    const Table *Of = nullptr;
    if (const ast::CommonTable *Common = findCommonTable(Analyzer, Named->Table).first)
      Names.add({.Kind = SymbolKind::CommonTable,
                 .Range = Name.Range,
                 .Name = Name.lower(),
                 .DeclaredAt = Common->Id.Range,
                 .Columns = columnsOf(Rows)});
    else
      Of = Names.addTable(Sema, Named->Table, Role::Read).Owner;
    if (Name.Text.contains(CursorWord))
      Names.AtCursor.CommonTables = commonTableNames(Analyzer);
    addTableAlias(Named->Alias, Rows, Of);
  } else if (const auto *Derived = dyn_cast<ast::SubqueryTable>(&Written)) {
    addTableAlias(Derived->Alias, Rows);
  } else if (const auto *View = dyn_cast<ast::LateralViewTable>(&Written)) {
    addTableAlias(View->Alias, Rows);
  } else if (const auto *Function = dyn_cast<ast::FunctionTable>(&Written)) {
    addTableAlias(Function->Alias, Rows);
  } else if (const auto *Partitioned = dyn_cast<ast::PTFTable>(&Written)) {
    addTableAlias(Partitioned->Alias, Rows);
  } else {
    return;
  }
  addAliases(Rows);
}

void QueryNames::block(Analysis &Analyzer, const ast::SelectQuery &Written, const Scope &Input) {
  if (Written.LateralView)
    source(Analyzer, *Written.LateralView, Input);
  for (const ast::Hint &Hint : Written.Hints)
    for (const ast::Name &Alias : Hint.Args)
      addQualifier(Alias, Input);
  // Sema reads a window only where it is used.
  for (const ast::NamedWindow &Window : Written.Windows)
    anySubexpression(*Window.Spec, [&](const ast::Expr &Key) {
      if (isa<ast::NameExpr, ast::FieldExpr>(Key) && !Names.Expressions.contains(Key.Range) &&
          Sema.Source.slice(Key.Range).contains(CursorWord))
        Resolver(Analyzer, Input, "a window").resolve(Key);
      return false;
    });
}

void QueryNames::query(const ast::Query &Written, const NamedRelation &Rows) {
  if (Names.Queries.empty() || Names.Queries.back() != Rows.Rel)
    Names.Queries.push_back(Rows.Rel);
  Results[&Written] = columnsOf(Rows.Names);
  addAliases(Rows.Names);
}

void QueryNames::commonTables(Analysis &Analyzer, ArrayRef<ast::CommonTable> Definitions) {
  // Sema reads a CTE only where it is used. A later one may use those before it.
  for (const ast::CommonTable &Definition : llvm::reverse(Definitions)) {
    ast::NamedTable Use;
    Use.Table.Table = {Definition.Id.Text, {}};
    if (!Results.contains(Definition.Definition))
      Analyzer.attempt([&] { addAliases(analyzeNamedTable(Analyzer, Use).Names); });
    Mention Found{.Kind = SymbolKind::CommonTable,
                  .Range = Definition.Id.Range,
                  .Name = Definition.Id.lower(),
                  .How = Role::Definition,
                  .DeclaredAt = Definition.Id.Range,
                  .Columns = Results[Definition.Definition]};
    for (auto [Column, Listed] : llvm::zip(Found.Columns, Definition.Columns))
      Column.Name = Listed.lower();
    Names.add(std::move(Found));
  }
}

void QueryNames::finish() {
  for (auto [Use, Declared] : Qualifiers)
    if (auto Known = Names.Mentions.find(Declared); Known != Names.Mentions.end()) {
      Mention Found = Known->second;
      Found.Range = Use;
      Found.How = Role::Read;
      Names.add(std::move(Found));
    }
}

} // namespace hivec::assist
