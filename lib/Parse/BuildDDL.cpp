// Builds the statements on the catalog, and those on roles and privileges.

#include "Parse/Builder.h"

#include <llvm/ADT/StringSwitch.h>

namespace hivec {

using namespace ast;

PartitionValue *Builder::partitionValue(SourceRange Column, StringRef Operator, const Expr *Value) {
  return box(PartitionValue{name(Column), Operator, Value});
}

void Builder::requireEqualities(const PartitionSpec &Spec) {
  for (const PartitionValue &Item : Spec.Values)
    if (Item.Value && Item.Operator != "=")
      fail(ErrorMsg::SYNTAX_ERROR, span(Item.Column.Range, Item.Value->Range),
           "expected '=', but found '{}', which only DROP PARTITION takes", Item.Operator);
}

ColumnDef Builder::columnDef(SourceRange Id, TypeName Type, SourceRange Comment) {
  return {name(Id), Type, string(Comment)};
}

ArrayRef<ColumnDef> *Builder::untypedColumns(ArrayRef<Name> Names) {
  auto *Columns = box(ArrayRef<ColumnDef>());
  for (Name Id : Names)
    push(*Columns, {Id});
  return Columns;
}

TableElements *Builder::columnElement(ColumnDef Column, Constraint *Rule) {
  auto *Element = box(TableElements{*list(Column)});
  if (Rule) {
    Rule->OnColumn = true;
    Rule->Columns = *list(Column.Id);
    push(Element->Constraints, *Rule);
  }
  return Element;
}

TableElements *Builder::mergeElements(TableElements *Into, const TableElements &More) {
  for (const ColumnDef &Column : More.Columns)
    push(Into->Columns, Column);
  for (const Constraint &Rule : More.Constraints)
    push(Into->Constraints, Rule);
  return Into;
}

void Builder::addPartitionColumns(CreateTableStmt &Statement, const TableElements *Elements) {
  if (!Elements)
    return;
  Statement.PartitionedBy = Elements->Columns;
  Statement.PartitionedBySpec = Elements->Transforms;
  for (const Constraint &Rule : Elements->Constraints) {
    if (!Rule.OnColumn)
      fail(ErrorMsg::SYNTAX_ERROR, Rule.Range,
           "expected a partition column, but found a constraint");
    push(Statement.Constraints, Rule);
  }
}

Constraint *Builder::constraint(Constraint::ConstraintKind Kind, ArrayRef<Name> Columns,
                                const Expr *Value) {
  return box(Constraint{.Kind = Kind, .Columns = Columns, .Value = Value});
}

Constraint *Builder::foreignKey(ArrayRef<Name> Columns, const TableName &Parent,
                                ArrayRef<Name> ParentColumns) {
  Constraint *Rule = constraint(Constraint::ForeignKey, Columns);
  Rule->Parent = Parent;
  Rule->ParentColumns = ParentColumns;
  return Rule;
}

Constraint *Builder::finishConstraint(Constraint *Rule, SourceRange Id, ConstraintState State,
                                      SourceRange Range) {
  Rule->Id = name(Id);
  Rule->Enable = State.Enable;
  Rule->Validate = State.Validate;
  Rule->Rely = State.Rely;
  return at(Rule, Range);
}

SortColumn *Builder::sortColumn(SourceRange Column, OrderItem Direction) {
  NullOrder Unusual = Direction.Descending ? NullOrder::First : NullOrder::Last;
  return box(SortColumn{name(Column), Direction.Descending, Direction.Nulls == Unusual});
}

ArrayRef<ExprList> Builder::singletons(ExprList Values) {
  ArrayRef<ExprList> Lists;
  for (size_t I = 0; I < Values.size(); ++I)
    push(Lists, Values.slice(I, 1));
  return Lists;
}

void Builder::once(bool Seen, SourceRange Clause) {
  if (Seen)
    fail(ErrorMsg::SYNTAX_ERROR, Clause, "the statement already has this clause");
}

CreateViewStmt *Builder::view(const TableName &View, const Query *Definition) {
  auto *Statement = make<CreateViewStmt>();
  Statement->View = View;
  Statement->Definition = Definition;
  return Statement;
}

DropStmt *Builder::drop(ObjectKind Object, bool IfExists, const TableName &Target) {
  auto *Statement = make<DropStmt>();
  Statement->Object = Object;
  Statement->IfExists = IfExists;
  Statement->Target = Target;
  return Statement;
}

AlterTableStmt *Builder::alter(AlterAction Action) {
  auto *Statement = make<AlterTableStmt>();
  Statement->Action = Action;
  return Statement;
}

Stmt *Builder::alterOn(ObjectKind Object, const TableName &Table, PartitionSpec Partition,
                       AlterTableStmt *Statement) const {
  Statement->Object = Object;
  Statement->Table = Table;
  Statement->Partition = Partition;
  if (Statement->Action == AlterAction::DropPartitions)
    for (const PartitionClause &Clause : Statement->Partitions)
      for (const PartitionValue &Item : Clause.Spec.Values)
        if (!Item.Value && !isUnknown(Item.Column.Range))
          fail(ErrorMsg::SYNTAX_ERROR, Item.Column.Range,
               "expected a comparison and a value after '{}'", Item.Column.Text);
  return Statement;
}

ShowStmt *Builder::show(ShowKind What, const TableName &Table, SourceRange Database) {
  auto *Statement = make<ShowStmt>();
  Statement->What = What;
  Statement->Table = Table;
  Statement->Database = name(Database);
  return Statement;
}

const Query *Builder::partitionFilter(const Expr *Where, ArrayRef<OrderItem> OrderBy,
                                      const LimitClause *Limit) {
  if (!Where && OrderBy.empty() && !Limit)
    return nullptr;
  auto *Q = make<SelectQuery>();
  Q->Where = Where;
  Q->OrderBy = OrderBy;
  Q->Limit = Limit;
  return Q;
}

DescribeStmt *Builder::describe(ObjectKind Object, const TableName &Target, bool Extended) {
  auto *Statement = make<DescribeStmt>();
  Statement->Object = Object;
  Statement->Target = Target;
  Statement->Extended = Extended;
  return Statement;
}

DescribeStmt *Builder::describeTable(ArrayRef<Name> Path, PartitionSpec Partition,
                                     ArrayRef<Name> Column) {
  TableName Table = Path.size() == 1 ? tableName({}, Path[0].Range) //
                                     : tableName(Path[0].Range, Path[1].Range);
  DescribeStmt *Statement = describe(ObjectKind::Table, Table, false);
  Statement->Partition = Partition;
  Statement->DottedColumn = Path.size() > 2;
  Statement->ColumnPath = Statement->DottedColumn ? Path.drop_front(2) : Column;
  return Statement;
}

Stmt *Builder::role(RoleStmt::ActionKind Action, SourceRange Role, Principal Grantee) {
  auto *Statement = make<RoleStmt>();
  Statement->Action = Action;
  Statement->Role = name(Role);
  Statement->Grantee = Grantee;
  return Statement;
}

static std::optional<PrivilegeKind> findPrivilege(StringRef Word) {
  return llvm::StringSwitch<std::optional<PrivilegeKind>>(Word.lower())
      .Case("all", PrivilegeKind::All)
      .Case("alter", PrivilegeKind::Alter)
      .Case("update", PrivilegeKind::Update)
      .Case("create", PrivilegeKind::Create)
      .Case("drop", PrivilegeKind::Drop)
      .Case("index", PrivilegeKind::Index)
      .Case("lock", PrivilegeKind::Lock)
      .Case("select", PrivilegeKind::Select)
      .Case("show_database", PrivilegeKind::ShowDatabase)
      .Case("insert", PrivilegeKind::Insert)
      .Case("delete", PrivilegeKind::Delete)
      .Default(std::nullopt);
}

static bool hasOption(const Name *Option, StringRef Expected) {
  if (Option && !Option->Text.equals_insensitive(Expected))
    fail(ErrorMsg::SYNTAX_ERROR, Option->Range, "expected {}, but found '{}'", Expected,
         Option->Text);
  return Option;
}

Stmt *Builder::grant(bool Revoke, ArrayRef<Grantable> Items, const PrivilegeObject *Object,
                     ArrayRef<Principal> Principals, const Name *Option) {
  ArrayRef<Name> Roles;
  ArrayRef<Privilege> Privileges;
  for (const Grantable &Item : Items) {
    // The spelling, since `select` is a role.
    std::optional<PrivilegeKind> Kind = findPrivilege(spelling(Item.Id.Range));
    if (Kind && Roles.empty())
      push(Privileges, {*Kind, Item.Columns, Item.Id.Range});
    else if (!Kind && Privileges.empty() && !Object && Item.Columns.empty())
      push(Roles, Item.Id);
    else
      fail(ErrorMsg::SYNTAX_ERROR, Item.Id.Range, "expected a {}, but found '{}'",
           Kind ? "role" : "privilege", Item.Id.Text);
  }
  if (!Roles.empty())
    return grantRoles(Revoke, Roles, Principals, Option);
  auto *Statement = make<GrantStmt>();
  Statement->Revoke = Revoke;
  Statement->GrantOption = hasOption(Option, "GRANT");
  Statement->Privileges = Privileges;
  Statement->Object = Object;
  Statement->Principals = Principals;
  return Statement;
}

Stmt *Builder::grantRoles(bool Revoke, ArrayRef<Name> Roles, ArrayRef<Principal> Principals,
                          const Name *Option) {
  auto *Statement = make<GrantRoleStmt>();
  Statement->Revoke = Revoke;
  Statement->AdminOption = hasOption(Option, "ADMIN");
  Statement->Roles = Roles;
  Statement->Principals = Principals;
  return Statement;
}

Stmt *Builder::revoke(const Revocation &What, const Name *Option) {
  return What.Roles.empty() ? grant(true, What.Items, What.Object, What.Principals, Option)
                            : grantRoles(true, What.Roles, What.Principals, Option);
}

} // namespace hivec
