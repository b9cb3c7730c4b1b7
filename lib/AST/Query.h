// The syntax of queries, and of what stands in their FROM clauses.
#pragma once

#include "AST/Expr.h"
#include "AST/Format.h"
#include "AST/Iceberg.h"

namespace hivec::ast {

struct TableRef : Node {
  static bool classof(const Node *N) {
    return N->isWithin(NodeKind::NamedTable, NodeKind::PTFTable);
  }
};

struct TableSample {
  enum SampleKind : uint8_t { Bucket, Percent, Rows, Bytes };
  SampleKind Kind = Bucket;
  /// The number as written: x in BUCKET x OUT OF y, 0.1 in 0.1 PERCENT, or "100M" for Bytes.
  Name Amount;
  Name OutOf;
  ExprList On;
  SourceRange Range;
};

/// A table, a view or a common table expression.
struct NamedTable : NodeOf<NodeKind::NamedTable, TableRef> {
  TableName Table;
  ArrayRef<Property> Properties; ///< t('key'='value')
  const TableSample *Sample = nullptr;
  const AsOf *Time = nullptr;
  Name Alias;
};

/// (query) alias [(columns)]. The query may be a ValuesQuery.
struct SubqueryTable : NodeOf<NodeKind::SubqueryTable, TableRef> {
  const Query *Subquery = nullptr;
  Name Alias; ///< Always there.
  ArrayRef<Name> Columns;
};

enum class JoinKind : uint8_t { Inner, Cross, Comma, Left, Right, Full, LeftSemi, LeftAnti };

/// Chains lean left. Right is a join only when it was written in parentheses.
struct JoinTable : NodeOf<NodeKind::JoinTable, TableRef> {
  JoinKind Join = JoinKind::Inner;
  const TableRef *Left = nullptr;
  const TableRef *Right = nullptr;
  const Expr *On = nullptr; ///< Any kind of join may have it, or lack it.
  ArrayRef<Name> Using;
};

struct UniqueJoinSource {
  bool Preserve = false;
  const NamedTable *Table = nullptr;
  ExprList Keys;
};

struct UniqueJoinTable : NodeOf<NodeKind::UniqueJoinTable, TableRef> {
  ArrayRef<UniqueJoinSource> Sources;
};

/// Input LATERAL VIEW [OUTER] f(...) alias [AS columns]. As in Hive, Input is the table just before
/// it, never a whole join.
struct LateralViewTable : NodeOf<NodeKind::LateralViewTable, TableRef> {
  const TableRef *Input = nullptr;
  bool Outer = false;
  const CallExpr *Call = nullptr;
  Name Alias;
  ArrayRef<Name> Columns;
};

/// TABLE(f(...)) alias [(columns)]: a table function with no input.
struct FunctionTable : NodeOf<NodeKind::FunctionTable, TableRef> {
  const CallExpr *Call = nullptr;
  Name Alias;
  ArrayRef<Name> Columns;
};

struct PTFArgument {
  Name Id;
  const Expr *Value = nullptr;
};

/// A partitioned table function: f(ON input PARTITION BY ... ORDER BY ... arg1(x), arg2(y)) alias.
struct PTFTable : NodeOf<NodeKind::PTFTable, TableRef> {
  Name Function;
  const TableRef *Input = nullptr;
  ExprList PartitionBy; ///< As in WindowSpec.
  ArrayRef<OrderItem> OrderBy;
  ArrayRef<PTFArgument> Args;
  Name Alias;
};

/// Id [(Columns)] AS (Definition)
struct CommonTable {
  Name Id;
  ArrayRef<Name> Columns;
  const Query *Definition = nullptr;
};

/// LIMIT [Offset,] Count or LIMIT Count OFFSET Offset. Both fit an int.
struct LimitClause {
  int64_t Count = 0;
  int64_t Offset = 0;
  bool HasOffset = false;
  SourceRange Range;
};

struct Query : Node {
  /// Before a whole statement, a view or a CTAS; and, as Hive 4 allows, before a subquery.
  ArrayRef<CommonTable> With;

  /// After a set operation's last operand these belong to the SetQuery. The parser accepts any mix.
  /// A query in parentheses that has some and is followed by more is wrapped in SELECT * FROM.
  ArrayRef<OrderItem> OrderBy;
  ExprList ClusterBy;
  ExprList DistributeBy;
  ArrayRef<OrderItem> SortBy;
  const LimitClause *Limit = nullptr;

  bool Parenthesized = false;

  static bool classof(const Node *N) {
    return N->isWithin(NodeKind::SelectQuery, NodeKind::ValuesQuery);
  }
};

/// One of /*+ MAPJOIN(a, b), STREAMTABLE(c) */. Any name is accepted.
struct Hint {
  Name Id;
  ArrayRef<Name> Args;
};

struct SelectItem {
  const Expr *Value = nullptr;
  ArrayRef<Name> Aliases; ///< None, one, or those of AS (a, b).
  bool AliasList = false; ///< Written as AS (...).
};

/// SELECT TRANSFORM(...), MAP ... or REDUCE ...
struct TransformClause {
  ExprList Inputs; ///< May hold a StarExpr.
  const RowFormat *InputFormat = nullptr;
  String RecordWriter;
  String Script;
  ArrayRef<ColumnDef> Outputs; ///< With or without types. None: key and value.
  const RowFormat *OutputFormat = nullptr;
  String RecordReader;
  SourceRange Range;
};

struct GroupByClause {
  enum GroupKind : uint8_t { Plain, Rollup, Cube, Sets };
  GroupKind Kind = Plain; ///< Rollup is WITH ROLLUP or ROLLUP(...); likewise Cube.
  /// Empty for GROUP BY (), and for GROUP BY GROUPING SETS (...) with no keys before it.
  ExprList Keys;
  ArrayRef<ExprList> GroupingSets;
  SourceRange Range;
};

struct NamedWindow {
  Name Id;
  const WindowSpec *Spec = nullptr;
};

/// SELECT ... FROM ..., or FROM ... SELECT ...
struct SelectQuery : NodeOf<NodeKind::SelectQuery, Query> {
  bool Distinct = false;
  ArrayRef<Hint> Hints;
  ArrayRef<SelectItem> Items; ///< Empty when there is a Transform.
  const TransformClause *Transform = nullptr;
  const TableRef *From = nullptr; ///< Null without FROM, and in a branch of a MultiInsertStmt.
  /// FROM t SELECT ... LATERAL VIEW ...: applies to the rows of FROM. Its own Input is null.
  const LateralViewTable *LateralView = nullptr;
  const Expr *Where = nullptr;
  const GroupByClause *GroupBy = nullptr;
  const Expr *Having = nullptr;
  ArrayRef<NamedWindow> Windows;
  const Expr *Qualify = nullptr;
};

enum class SetOperator : uint8_t { Union, Intersect, Except };

/// As in Hive, the operators have one precedence and lean left. A chain of one operator is one
/// node.
struct SetQuery : NodeOf<NodeKind::SetQuery, Query> {
  SetOperator Operator = SetOperator::Union;
  bool All = false;
  ArrayRef<const Query *> Operands; ///< Two or more.
};

/// VALUES (...), (...). The parser does not compare the rows' lengths.
struct ValuesQuery : NodeOf<NodeKind::ValuesQuery, Query> {
  ArrayRef<ExprList> Rows;
  ArrayRef<Name> Aliases; ///< Of the first row's values, if it has any. Some may be absent.
};

} // namespace hivec::ast
