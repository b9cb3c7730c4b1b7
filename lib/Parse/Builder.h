// Makes the nodes that the grammar's actions ask for, and refuses what a grammar cannot express.
// Private to this library. A SourceRange parameter other than Range is the token to read.
#pragma once

#include "AST/Auth.h"
#include "AST/Stmt.h"
#include "Basic/Error.h"
#include "Parse/Parser.h"

#include <bit>

namespace hivec {

/// Of a + b + ..., or of joins. Such a chain is a tree as deep as it is long.
constexpr unsigned MaxChainLength = 100'000;

inline SourceRange span(SourceRange First, SourceRange Last) { return {First.Begin, Last.End}; }

/// What a possibly absent part holds.
template <typename T> T unbox(const T *Part) { return Part ? *Part : T(); }
template <typename T> ArrayRef<T> items(const ArrayRef<T> *List) { return unbox(List); }

// Parts of statements that exist only on the parser's stack.

enum class Choice : uint8_t { None, Yes, No };
inline std::optional<bool> said(Choice C) {
  return C == Choice::None ? std::nullopt : std::optional(C == Choice::Yes);
}

struct ConstraintState {
  std::optional<bool> Enable, Validate, Rely;
};

struct TableElements {
  ArrayRef<ast::ColumnDef> Columns;
  ArrayRef<ast::Constraint> Constraints;
  ArrayRef<ast::PartitionTransform> Transforms;
};

struct ReplicationClause {
  ast::String Id;
  bool MetadataOnly = false;
};

struct Insertion {
  const ast::Destination *Target;
  ast::Query *Source;
};

/// A privilege or a role.
struct Grantable {
  ast::Name Id;
  ArrayRef<ast::Name> Columns;
};

struct Revocation {
  ArrayRef<Grantable> Items;
  const ast::PrivilegeObject *Object;
  ArrayRef<ast::Name> Roles; ///< After the word ROLE.
  ArrayRef<ast::Principal> Principals;
};

/// DAY or DAYS; or, with To, DAY TO SECOND.
std::optional<ast::IntervalUnit> findIntervalUnit(StringRef Word, StringRef To = {});
/// The items of (a, b) when that is the whole list; otherwise the list.
ast::ExprList unwrapRow(ast::ExprList List);
const Type *structType(ArrayRef<ast::ColumnDef> Fields);

[[noreturn]] void refuseNesting(SourceRange Range);
[[noreturn]] void refuseChain(SourceRange Range);
[[noreturn]] void refuseDatetime(SourceRange Range);
[[noreturn]] void refuseInsertInSubquery(SourceRange Range);
[[noreturn]] void refuseRollupWithSets(SourceRange Range);

class Builder {
public:
  Builder(StringRef Text, ast::ASTContext &Context, ParseOptions Options)
      : Text(Text), Context(Context), Options(Options) {}

  const ast::Node *Result = nullptr;

  template <typename T> T *make(SourceRange Range = {}) { return at(Context.make<T>(), Range); }
  template <typename T> static T *at(T *N, SourceRange Range) {
    N->Range = Range;
    return N;
  }
  /// Keeps the parser's stack to one pointer a symbol.
  template <typename T> T *box(T Value) { return new (Context.memory().Allocate<T>()) T(Value); }

  /// List must have been grown by this function alone: its capacity is its size, rounded up to a
  /// power of two.
  template <typename T> void push(ArrayRef<T> &List, std::type_identity_t<T> Item) {
    size_t Size = List.size();
    T *Data = const_cast<T *>(List.data());
    if (Size == 0 || std::has_single_bit(Size)) {
      Data = Context.memory().Allocate<T>(std::max<size_t>(1, 2 * Size));
      std::uninitialized_copy(List.begin(), List.end(), Data);
    }
    new (Data + Size) T(Item);
    List = ArrayRef<T>(Data, Size + 1);
  }
  template <typename T> ArrayRef<T> *append(ArrayRef<T> *List, std::type_identity_t<T> Item) {
    push(*List, Item);
    return List;
  }
  template <typename T> ArrayRef<T> *list(T First) { return append(box(ArrayRef<T>()), First); }

  // BuildTokens.cpp: names, literals and types.

  ast::Name name(SourceRange Word);
  ast::Name databaseName(SourceRange Word);
  /// Takes a name too, where Hive allows either.
  ast::String string(SourceRange Quoted);
  /// A variable gives 1, which is valid wherever a count is.
  int integer(SourceRange Digits);
  ast::Name dottedName(SourceRange Words);
  ast::Name dottedName(const ast::TableName &Parts);
  ast::TableName tableName(SourceRange Database, SourceRange Table);
  ast::TableName databaseAsTable(SourceRange Word) { return {{}, databaseName(Word), Word}; }
  ast::TableName simpleName(SourceRange Word) { return {{}, string(Word), Word}; }
  ast::Property property(SourceRange Key, SourceRange Value) {
    return {string(Key), string(Value)};
  }
  /// Key is a word of the statement's syntax, which a version may reserve.
  ast::Property keywordProperty(SourceRange Key, SourceRange Value) {
    return {{spelling(Key), Key}, string(Value)};
  }
  ast::Literal *literal(ast::LiteralKind Form, StringRef Value, SourceRange Range);
  ast::Literal *number(SourceRange Token);
  ast::Literal *parameter(SourceRange Mark);
  ast::Expr *negate(ast::Expr *Number, SourceRange Range);
  ast::Literal *stringLiteral(ArrayRef<SourceRange> Parts, SourceRange Range);
  ast::Literal *charsetLiteral(SourceRange Charset, SourceRange Bytes);
  const Type *decimalType(SourceRange Precision, SourceRange Scale);
  const Type *textType(const Type *(*Make)(unsigned), SourceRange Digits, unsigned Max);
  static const Type *mapType(ast::TypeName Key, const Type *Value);
  void enterType(SourceRange Bracket);
  void leaveType() { --TypeDepth; }

  // BuildExpr.cpp

  ast::Expr *column(SourceRange Word);
  ast::Expr *field(ast::Expr *Base, SourceRange Word, SourceRange Range);
  ast::Expr *star(const ast::Expr *Table, SourceRange Range);
  ast::OperatorExpr *apply(StringRef Operator, SourceRange Token, ast::ExprList Operands,
                           SourceRange Range, bool Negated = false);
  ast::Expr *applyToList(StringRef Operator, SourceRange Token, const ast::Expr *Value,
                         ast::ExprList List, SourceRange Range, bool Negated);
  /// AND and OR, which lengthen a chain on their left.
  ast::Expr *connect(StringRef Operator, SourceRange Token, ast::Expr *Left, ast::Expr *Right,
                     SourceRange Range);
  ast::Expr *parenthesize(ast::ExprList List, SourceRange Range);
  ast::SubqueryExpr *subquery(ast::SubqueryKind Form, const ast::Query *Q, SourceRange Range);
  ast::Expr *compare(ast::SubqueryKind Form, const ast::Expr *Operand, StringRef Comparison,
                     SourceRange Token, const ast::Query *Q, SourceRange Range,
                     bool Negated = false);
  ast::Expr *interval(const ast::Expr *Value, SourceRange Unit, SourceRange Range);
  ast::Expr *convert(const ast::Expr *Operand, ast::TypeName Target, SourceRange Format,
                     SourceRange Range);
  ast::Expr *choose(const ast::Expr *Operand, ArrayRef<ast::WhenClause> Whens,
                    const ast::Expr *Else, SourceRange Range);
  ast::CallExpr *call(ast::Name Function, ast::ExprList Args, SourceRange Range);
  /// A call is made from the inside out: arguments(), finishCall(), nameCall().
  ast::CallExpr *arguments(ast::ExprList Args, bool Distinct, ast::NullTreatment Nulls);
  static ast::CallExpr *finishCall(ast::CallExpr *Call, ast::NullTreatment Nulls,
                                   ArrayRef<ast::OrderItem> WithinGroup,
                                   const ast::WindowSpec *Over);
  static ast::CallExpr *nameCall(ast::CallExpr *Call, ast::Name Function, SourceRange Range);
  ast::Name qualifiedName(const ast::Expr *Database, SourceRange Function);
  ast::Expr *extract(SourceRange Unit, const ast::Expr *Value, SourceRange Range);
  ast::Expr *floorTo(const ast::Expr *Value, SourceRange Unit, SourceRange Range);
  ast::Expr *trim(SourceRange Word, StringRef Function, const ast::Expr *Characters,
                  const ast::Expr *Value, SourceRange Range);
  /// TRIM(a FROM b) and SUBSTRING(a FROM b [FOR c]).
  ast::Expr *callWithFrom(SourceRange Word, const ast::Expr *First, const ast::Expr *From,
                          const ast::Expr *For, SourceRange Range);
  ast::WindowSpec *partitioning(ast::ExprList Keys, ArrayRef<ast::OrderItem> Order);
  ast::WindowSpec *window(SourceRange Base, ast::WindowSpec *Partitioning,
                          const ast::WindowFrame *Frame, SourceRange Range);
  ArrayRef<ast::OrderItem> ascending(ast::ExprList Keys);
  ArrayRef<ast::OrderItem> unwrapOrder(ArrayRef<ast::OrderItem> Items);
  void findDefaults(ast::ExprList Row);
  ast::Assignment assignment(SourceRange Column, const ast::Expr *Value);

  // BuildQuery.cpp

  ast::SelectQuery *selectList(SourceRange Hint, bool Distinct, ArrayRef<ast::SelectItem> Items,
                               const ast::TransformClause *Transform);
  static const ast::TransformClause *transform(ast::TransformClause *Script, ast::ExprList Inputs,
                                               SourceRange Range);
  /// Null when all are absent.
  ast::SelectQuery *filters(const ast::Expr *Where, const ast::GroupByClause *GroupBy,
                            const ast::Expr *Having, ArrayRef<ast::NamedWindow> Windows,
                            const ast::Expr *Qualify);
  static ast::SelectQuery *select(ast::SelectQuery *List, const ast::TableRef *From,
                                  const ast::SelectQuery *Filters, SourceRange Range);
  /// The clauses from ORDER BY to LIMIT; null when all are absent.
  ast::Query *tail(ArrayRef<ast::OrderItem> OrderBy, ast::ExprList ClusterBy,
                   ast::ExprList DistributeBy, ArrayRef<ast::OrderItem> SortBy,
                   const ast::LimitClause *Limit, SourceRange Range);
  ast::LimitClause *limit(SourceRange Count, SourceRange Offset, SourceRange Range);
  ast::Query *attachTail(ast::Query *Q, const ast::Query *Tail, SourceRange Range);
  ast::Query *attachWith(ArrayRef<ast::CommonTable> With, ast::Query *Q, SourceRange Range);
  ast::ValuesQuery *values(ArrayRef<ast::SelectItem> FirstRow, ArrayRef<ast::ExprList> OtherRows,
                           SourceRange Range);
  ast::SetQuery *setOperator(ast::SetOperator Operator, bool All);
  ast::Query *combine(ast::Query *Left, ast::SetQuery *Operator, const ast::Query *Right,
                      SourceRange Token);
  ast::NamedTable *namedTable(const ast::TableName &Table, ArrayRef<ast::Property> Properties,
                              const ast::TableSample *Sample, SourceRange Alias, SourceRange Range,
                              const ast::AsOf *Time = nullptr);
  ast::TableSample *byteSample(SourceRange Word);
  ast::SubqueryTable *subqueryTable(const ast::Query *Q, SourceRange Alias,
                                    ArrayRef<ast::Name> Columns, SourceRange Range);
  ast::TableRef *functionTable(const ast::CallExpr *Call, SourceRange Alias,
                               ArrayRef<ast::Name> Columns, SourceRange Range);
  ast::TableRef *ptf(const ast::TableName &Function, const ast::TableRef *Input,
                     const ast::WindowSpec *Partitioning, ArrayRef<ast::PTFArgument> Args,
                     SourceRange Alias, SourceRange Range);
  ast::TableRef *join(ast::JoinKind Kind, const ast::TableRef *Left, const ast::TableRef *Right,
                      const ast::Expr *On, ArrayRef<ast::Name> Using, SourceRange Range);
  ast::TableRef *uniqueJoin(ArrayRef<ast::UniqueJoinSource> Sources, SourceRange Range);
  ast::LateralViewTable *lateralView(bool Outer, const ast::CallExpr *Call, SourceRange Alias,
                                     ArrayRef<ast::Name> Columns, SourceRange Range);
  ast::TableRef *attachLateralView(const ast::TableRef *Input, ast::LateralViewTable *View,
                                   SourceRange Range);
  /// Attaches View to the last table of Input, which may be a join.
  ast::TableRef *lateralOnLast(ast::TableRef *Input, ast::LateralViewTable *View);
  ast::TableRef *lateralValues(ast::TableRef *Input, const ast::ValuesQuery &Values,
                               SourceRange Alias, ArrayRef<ast::Name> Columns, SourceRange Range);
  ast::Stmt *queryStatement(const ast::Query *Q);
  ast::Stmt *insert(ArrayRef<ast::CommonTable> With, const ast::Destination *Target,
                    ast::Query *Source);
  ast::InsertBranch *branch(const ast::Destination *Target, ast::SelectQuery *Select,
                            const ast::Query *Tail, SourceRange Range);
  ast::Stmt *multiInsert(ArrayRef<ast::CommonTable> With, const ast::TableRef *From,
                         ArrayRef<ast::InsertBranch> Branches);
  /// Fails at Next unless First is FROM ... SELECT ..., which other branches may follow.
  ast::SelectQuery *firstBranch(ast::Query *First, SourceRange Next);
  ast::Stmt *continueBranches(ast::SelectQuery &First, ArrayRef<ast::InsertBranch> Others);
  ast::Stmt *merge(const ast::NamedTable *Target, const ast::TableRef *Source, const ast::Expr *On,
                   ArrayRef<ast::MergeClause> Clauses);
  ast::TransactionStmt *transaction(ast::TransactionStmt::ActionKind Action,
                                    bool Autocommit = false);
  /// Parameters may stand between these two.
  void beginPrepare(SourceRange Word, SourceRange Id);
  ast::Stmt *endPrepare(const ast::Stmt *Body);
  ast::ExecuteStmt *execute(SourceRange Word, SourceRange Id);
  void addExplainOption(ast::ExplainStmt &Statement, SourceRange Word);

  // BuildDDL.cpp

  ast::PartitionValue *partitionValue(SourceRange Column, StringRef Operator,
                                      const ast::Expr *Value);
  static void requireEqualities(const ast::PartitionSpec &Spec);
  ast::ColumnDef columnDef(SourceRange Id, ast::TypeName Type, SourceRange Comment);
  ArrayRef<ast::ColumnDef> *untypedColumns(ArrayRef<ast::Name> Names);
  TableElements *columnElement(ast::ColumnDef Column, ast::Constraint *Rule);
  TableElements *mergeElements(TableElements *Into, const TableElements &More);
  void addPartitionColumns(ast::CreateTableStmt &Statement, const TableElements *Elements);
  ast::Constraint *constraint(ast::Constraint::ConstraintKind Kind,
                              ArrayRef<ast::Name> Columns = {}, const ast::Expr *Value = nullptr);
  ast::Constraint *foreignKey(ArrayRef<ast::Name> Columns, const ast::TableName &Parent,
                              ArrayRef<ast::Name> ParentColumns);
  ast::Constraint *finishConstraint(ast::Constraint *Rule, SourceRange Id, ConstraintState State,
                                    SourceRange Range);
  ast::SortColumn *sortColumn(SourceRange Column, ast::OrderItem Direction);
  ArrayRef<ast::ExprList> singletons(ast::ExprList Values);
  /// Refuses a clause that the statement already has.
  static void once(bool Seen, SourceRange Clause);
  ast::CreateViewStmt *view(const ast::TableName &View, const ast::Query *Definition);
  ast::DropStmt *drop(ast::ObjectKind Object, bool IfExists, const ast::TableName &Target);
  ast::AlterTableStmt *alter(ast::AlterAction Action);
  ast::Stmt *alterOn(ast::ObjectKind Object, const ast::TableName &Table,
                     ast::PartitionSpec Partition, ast::AlterTableStmt *Statement) const;
  ast::ShowStmt *show(ast::ShowKind What, const ast::TableName &Table = {},
                      SourceRange Database = {});
  const ast::Query *partitionFilter(const ast::Expr *Where, ArrayRef<ast::OrderItem> OrderBy,
                                    const ast::LimitClause *Limit);
  ast::DescribeStmt *describe(ast::ObjectKind Object, const ast::TableName &Target, bool Extended);
  ast::DescribeStmt *describeTable(ArrayRef<ast::Name> Path, ast::PartitionSpec Partition,
                                   ArrayRef<ast::Name> Column);
  ast::Stmt *role(ast::RoleStmt::ActionKind Action, SourceRange Role, ast::Principal Grantee = {});
  /// Option is the word GRANT or ADMIN, or null.
  ast::Stmt *grant(bool Revoke, ArrayRef<Grantable> Items, const ast::PrivilegeObject *Object,
                   ArrayRef<ast::Principal> Principals, const ast::Name *Option);
  ast::Stmt *grantRoles(bool Revoke, ArrayRef<ast::Name> Roles, ArrayRef<ast::Principal> Principals,
                        const ast::Name *Option);
  ast::Stmt *revoke(const Revocation &What, const ast::Name *Option);

  // BuildIceberg.cpp
  ast::TableName partOfTable(SourceRange Database, SourceRange Table, SourceRange Part);
  /// Width may be null.
  ast::PartitionTransform transform(SourceRange Function, const ast::Expr *Width,
                                    SourceRange Column);
  ast::Period period(const ast::Expr *Amount, SourceRange Unit);
  ast::AlterTableStmt *execute(ast::AlterAction Action, ast::ExprList Arguments);

private:
  StringRef spelling(SourceRange Range) const { return Text.slice(Range.Begin, Range.End); }
  bool isUnknown(SourceRange Token) const { return Options.Gaps && holdsVariable(spelling(Token)); }
  ArrayRef<ast::Hint> hints(SourceRange Comment);
  /// SELECT * FROM (Q), for clauses that Q cannot take because it has its own.
  ast::Query *selectAllFrom(const ast::Query *Q);
  void lengthenTableChain(SourceRange Range);
  void requirePreparedStatements(SourceRange Word) const;

  StringRef Text;
  ast::ASTContext &Context;
  ParseOptions Options;
  ast::PrepareStmt *Preparing = nullptr;
  unsigned TypeDepth = 0;
  unsigned TableChainLength = 0;
  unsigned GeneratedAliases = 0;
};

} // namespace hivec
