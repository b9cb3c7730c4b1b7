#include "Assist/Statement/StatementSyntax.h"

#include "AST/DDL.h"
#include "Assist/Statement/QueryNames.h"
#include "Driver/StatementRunner.h"
#include "Sema/Query/Query.h"

#include <llvm/ADT/TypeSwitch.h>

namespace hivec::assist {
namespace {

class StatementWalker {
public:
  StatementWalker(SemaContext &Sema, StatementNames &Names)
      : Queries(Sema, Names), Sema(Sema), Names(Names) {}

  void walk(const ast::Stmt &Statement) {
    using namespace ast;
    llvm::TypeSwitch<const Stmt *>(&Statement)
        .Case<ExplainStmt, PrepareStmt>([&](const auto *Outer) { walk(*Outer->Body); })
        .Case<QueryStmt, InsertStmt, MultiInsertStmt, UpdateStmt, DeleteStmt, MergeStmt>(
            [&](const auto *Rows) {
              visit(*Rows);
              Result = analyze(Sema, Statement);
            })
        .Case<CreateDatabaseStmt, CreateTableStmt, CreateViewStmt, CreateIndexStmt,
              CreateFunctionStmt, CreateMacroStmt, DropStmt, AlterTableStmt, ShowStmt,
              DescribeStmt>([&](const auto *Definition) { visit(*Definition); })
        .Case<AlterDatabaseStmt, UseStmt>([&](const auto *Each) { database(Each->Database); })
        .Case<LoadStmt, ImportStmt>(
            [&](const auto *Each) { table(Each->Table, Each->Partition, Role::Write); })
        .Case<ExportStmt, AlterIndexStmt>(
            [&](const auto *Each) { table(Each->Table, Each->Partition); })
        .Case([&](const TruncateStmt *Each) {
          columns(table(Each->Table, Each->Partition, Role::Write), Each->Columns);
        })
        .Case([&](const AnalyzeStmt *Each) {
          columns(table(Each->Table, Each->Partition), Each->Columns);
        })
        .Case([&](const MsckStmt *Each) { table(Each->Table, Each->Filter); })
        .Case([&](const LockStmt *Each) {
          database(Each->Database);
          table(Each->Table, Each->Partition);
        });
  }

  QueryNames Queries;
  ResolvedStatement Result;

private:
  using TableMention = std::optional<Mention>;

  void database(const ast::Name &Name, Role How = Role::Read) {
    if (Name)
      Names.add({SymbolKind::Database, Name.Range, Name.lower(), How});
  }

  TableMention table(const ast::TableName &Name, const ast::PartitionSpec &Partition = {},
                     Role How = Role::Read) {
    if (!Name)
      return std::nullopt;
    TableMention Found = Names.addTable(Sema, Name, How);
    partition(Found, Partition);
    return Found;
  }

  TableMention newTable(const ast::TableName &Name, bool IsTemporary = false) {
    TableMention Found = table(Name, {}, Role::Definition);
    Found->IsTemporary = IsTemporary;
    Names.add(*Found);
    return Found;
  }

  static Mention columnOf(const Mention &Holder, const ast::Name &Name, Role How) {
    return {.Kind = SymbolKind::Column,
            .Range = Name.Range,
            .Name = Name.lower(),
            .How = How,
            .Database = Holder.Database,
            .TableName = Holder.Name,
            .IsTemporary = Holder.IsTemporary,
            .Owner = Holder.Owner};
  }

  void columns(const TableMention &Holder, ArrayRef<ast::Name> List, Role How = Role::Read) {
    for (const ast::Name &Name : List)
      if (Holder && Name)
        Names.add(columnOf(*Holder, Name, How));
  }

  void partition(const TableMention &Holder, const ast::PartitionSpec &Spec) {
    for (const ast::PartitionValue &Item : Holder ? Spec.Values : ArrayRef<ast::PartitionValue>()) {
      Mention Key = columnOf(*Holder, Item.Column, Role::Read);
      Key.IsPartitionKey = true;
      Names.add(std::move(Key));
    }
  }

  void definitions(const TableMention &Holder, ArrayRef<ast::ColumnDef> List) {
    for (const ast::ColumnDef &Each : List) {
      Mention Column = columnOf(*Holder, Each.Id, Role::Definition);
      Column.Ty = Each.Type.Ty;
      Names.add(std::move(Column));
    }
  }

  void assignments(const TableMention &Holder, ArrayRef<ast::Assignment> List) {
    for (const ast::Assignment &Each : List)
      columns(Holder, Each.Column, Role::Write);
  }

  void format(const ast::FileFormat *File) {
    if (File && File->Format)
      Names.add({SymbolKind::FileFormat, File->Format.Range, File->Format.lower()});
  }

  void layout(const TableMention &Holder, const ast::BucketSpec *Buckets, const ast::SkewSpec *Skew,
              ArrayRef<ast::Constraint> Constraints) {
    if (Buckets) {
      columns(Holder, Buckets->Columns);
      for (const ast::SortColumn &Key : Buckets->SortedBy)
        columns(Holder, Key.Column);
    }
    if (Skew)
      columns(Holder, Skew->Columns);
    for (const ast::Constraint &Rule : Constraints) {
      if (!Rule.OnColumn)
        columns(Holder, Rule.Columns);
      columns(table(Rule.Parent), Rule.ParentColumns);
    }
  }

  void function(const ast::Name &Name, Role How) {
    Names.add({SymbolKind::Function, Name.Range, Name.lower(), How});
  }

  void destination(const ast::Destination *Target) {
    if (!Target)
      return;
    columns(table(Target->Table, Target->Partition, Role::Write), Target->Columns, Role::Write);
    format(Target->File);
  }

  /// Where the select list of Query gives a column that name by only repeating another.
  static SourceRange placeOfRepeated(const ast::Query &Query, StringRef Name) {
    if (const auto *Set = dyn_cast<ast::SetQuery>(&Query))
      return placeOfRepeated(*Set->Operands[0], Name);
    const auto *Select = dyn_cast<ast::SelectQuery>(&Query);
    for (const ast::SelectItem &Item : Select ? Select->Items : ArrayRef<ast::SelectItem>()) {
      const auto *Bare = dyn_cast<ast::NameExpr>(Item.Value);
      const auto *Qualified = dyn_cast<ast::FieldExpr>(Item.Value);
      const ast::Name *Own = Bare ? &Bare->Id : Qualified ? &Qualified->Field : nullptr;
      if (Own && Item.Aliases.empty() && Own->Text.equals_insensitive(Name))
        return Own->Range;
    }
    return {};
  }

  /// The query gives the table its columns, and those that are not Listed their names.
  void createFrom(const TableMention &Holder, const ast::Query &Query,
                  ArrayRef<ast::ColumnDef> Listed) {
    Analysis Analyzer(Sema);
    NamedRelation Rows = analyzeQuery(Analyzer, Query);
    Analyzer.collectInputs(Result.Inputs);
    Result.Probes.push_back(Rows.Rel);
    for (auto [Index, Each] : llvm::enumerate(Rows.Names.columns())) {
      ast::Name Name{Each.Name, placeOfRepeated(Query, Each.Name)};
      if (Index < Listed.size())
        Name = Listed[Index].Id;
      else if (!Name.Range.isValid())
        Name.Range = Each.Declared.Alias;
      Mention Column = columnOf(*Holder, Name, Role::Definition);
      Column.Ty = Sema.Ctx.typeOf(Each.Id);
      Column.Value = Sema.Ctx.column(Each.Id);
      Names.Created.emplace_back(Column, Each.Id);
      Names.add(std::move(Column));
    }
  }

  void visit(const ast::QueryStmt &) {}
  void visit(const ast::InsertStmt &Insert) { destination(Insert.Target); }
  void visit(const ast::DeleteStmt &Delete) { table(Delete.Table, {}, Role::Write); }

  void visit(const ast::MultiInsertStmt &Insert) {
    for (const ast::InsertBranch &Branch : Insert.Branches)
      destination(Branch.Target);
  }

  void visit(const ast::UpdateStmt &Update) {
    assignments(table(Update.Table, {}, Role::Write), Update.Assignments);
  }

  void visit(const ast::MergeStmt &Merge) {
    TableMention Target = table(Merge.Target->Table, {}, Role::Write);
    if (const ast::Name &Alias = Merge.Target->Alias)
      Names.add({.Kind = SymbolKind::TableAlias,
                 .Range = Alias.Range,
                 .Name = Alias.lower(),
                 .How = Role::Definition,
                 .DeclaredAt = Alias.Range,
                 .Owner = Target->Owner});
    for (const ast::MergeClause &Clause : Merge.Clauses) {
      assignments(Target, Clause.Assignments);
      columns(Target, Clause.Columns, Role::Write);
    }
  }

  void visit(const ast::CreateDatabaseStmt &Create) { database(Create.Database, Role::Definition); }
  void visit(const ast::CreateIndexStmt &Create) { columns(table(Create.Table), Create.Columns); }

  void visit(const ast::CreateTableStmt &Create) {
    TableMention New = newTable(Create.Table, Create.Temporary);
    table(Create.Like);
    definitions(New, Create.Columns);
    for (const ast::ColumnDef &Key : Create.PartitionedBy)
      Key.Type.Ty ? definitions(New, Key) : columns(New, Key.Id);
    layout(New, Create.Buckets, Create.Skew, Create.Constraints);
    format(Create.File);
    if (Create.AsSelect)
      createFrom(New, *Create.AsSelect, {});
  }

  void visit(const ast::CreateViewStmt &Create) {
    TableMention New = Create.IsAlter ? table(Create.View, {}, Role::Write) : newTable(Create.View);
    columns(New, Create.PartitionedOn);
    format(Create.File);
    createFrom(New, *Create.Definition, Create.Columns);
  }

  void visit(const ast::CreateFunctionStmt &Create) {
    database(Create.Function.Database);
    function(Create.Function.Table, Role::Definition);
  }

  void visit(const ast::CreateMacroStmt &Create) {
    Macro &Definition = *Sema.Ctx.make<Macro>();
    Definition.Body = Sema.Source.slice(Create.Body->Range).str();
    Scope Parameters;
    for (const ast::ColumnDef &Each : Create.Parameters) {
      Definition.Parameters.push_back({Each.Id.lower(), Each.Type.Ty});
      Parameters.add({.Name = Each.Id.lower(),
                      .Id = Sema.Ctx.addColumn(Each.Id.lower(), Each.Type.Ty),
                      .Declared = {.Alias = Each.Id.Range}});
    }
    Names.add({.Kind = SymbolKind::Function,
               .Range = Create.Macro.Range,
               .Name = Create.Macro.lower(),
               .How = Role::Definition,
               .Callee = {.Body = &Definition}});
    Queries.addAliases(Parameters);
    Analysis Analyzer(Sema);
    Resolver(Analyzer, Parameters, "a macro").resolve(*Create.Body);
  }

  void object(ast::ObjectKind Kind, const ast::TableName &Name, Role How) {
    if (Kind == ast::ObjectKind::Database)
      database(Name.Table, How);
    else if (Kind == ast::ObjectKind::Function || Kind == ast::ObjectKind::Macro)
      function(Name.Table, How);
    else if (Kind != ast::ObjectKind::Index)
      table(Name, {}, How);
  }

  void visit(const ast::DropStmt &Drop) {
    object(Drop.Object, Drop.Target, Role::Write);
    table(Drop.On);
  }

  void visit(const ast::DescribeStmt &Describe) {
    if (Describe.Object != ast::ObjectKind::Table)
      return object(Describe.Object, Describe.Target, Role::Read);
    columns(table(Describe.Target, Describe.Partition), Describe.ColumnPath.take_front());
  }

  void visit(const ast::ShowStmt &Show) {
    database(Show.Database);
    ast::TableName Name = Show.Table;
    if (!Name.Database)
      Name.Database = Show.Database;
    table(Name, Show.Partition);
  }

  void visit(const ast::AlterTableStmt &Alter) {
    TableMention Target = table(Alter.Table, Alter.Partition, Role::Write);
    table(Alter.Other, {},
          Alter.Action == ast::AlterAction::Rename ? Role::Definition : Role::Write);
    if (Alter.Action != ast::AlterAction::DropConstraint)
      columns(Target, {Alter.Column, Alter.After});
    definitions(Target, Alter.Columns);
    for (const ast::PartitionClause &Clause : Alter.Partitions)
      partition(Target, Clause.Spec);
    layout(Target, Alter.Buckets, Alter.Skew, Alter.Constraints);
    format(Alter.File);
  }

  SemaContext &Sema;
  StatementNames &Names;
};

} // namespace

ResolvedStatement findStatementNames(SemaContext &Sema, const ast::Stmt &Statement,
                                     StatementNames &Names) {
  StatementWalker Walker(Sema, Names);
  Sema.Observer = &Walker.Queries;
  Sema.Ctx.InfersOverUnknown = Sema.Assumed != nullptr;
  reportErrors(Sema.Diags, [&] { Walker.walk(Statement); });
  Sema.Observer = nullptr;
  Walker.Queries.finish();
  return std::move(Walker.Result);
}

} // namespace hivec::assist
