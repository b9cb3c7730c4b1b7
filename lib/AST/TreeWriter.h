// Walks the typed tree and lists the nodes of Hive's. Private to this library.
//
// Hive's tree holds tokens as they were written, so much of it is read back from the text.
#pragma once

#include "AST/Auth.h"
#include "AST/Stmt.h"
#include "AST/TreePrinter.h"

#include <llvm/Support/StringSaver.h>

#include <vector>

namespace hivec::ast {

class TreeWriter {
public:
  TreeWriter(StringRef Text, TreeStyle Style) : Text(Text), Style(Style) {}

  void statement(const Stmt &Statement);
  void expr(const Expr *Written);
  std::string render() const;

private:
  // TreePrinter.cpp: the list of nodes, and tokens.

  /// An empty label, as of an absent part, adds nothing.
  void leaf(StringRef Label);
  void leaf(const Name &Token) { leaf(spelling(Token.Range)); }
  void leafIf(bool Present, StringRef Label) { leaf(Present ? Label : ""); }
  void leaves(ArrayRef<Name> Tokens);
  void node(StringRef Label, function_ref<void()> Children);
  void nodeIf(bool Present, StringRef Label, function_ref<void()> Children);
  /// Adds nothing when all of them are absent.
  void tokens(StringRef Label, ArrayRef<Name> Tokens);

  StringRef spelling(SourceRange Range) const { return Text.slice(Range.Begin, Range.End); }
  /// The words, quotations and punctuation marks in Range.
  SmallVector<StringRef, 16> lexemes(SourceRange Range) const;
  /// The first of Keywords in Range, in the case that it was written in; or nothing.
  StringRef keyword(SourceRange Range, ArrayRef<StringRef> Keywords) const;
  StringRef save(const llvm::Twine &Label) { return Labels.save(Label); }

  void tableName(const TableName &Table);
  void partition(const PartitionSpec &Spec, bool WithOperators = false);
  void table(StringRef Label, const TableName &Table, const PartitionSpec &Spec);
  void properties(ArrayRef<Property> List, StringRef Label = "TOK_TABLEPROPERTIES",
                  StringRef ListLabel = "TOK_TABLEPROPLIST");
  void type(TypeName Type);
  void type(ArrayRef<StringRef> &Rest);
  void columnDef(const ColumnDef &Column);
  void columnDefs(ArrayRef<ColumnDef> Columns, ArrayRef<Constraint> Constraints = {});
  void rowFormat(const RowFormat &Format);
  void tableFormats(const RowFormat *Rows, const FileFormat *File);
  void fileFormat(const FileFormat &Format);

  // TreeExpr.cpp

  void exprs(ExprList List);
  /// Adds nothing when List is empty, or Written is null.
  void clause(StringRef Label, ExprList List);
  void clause(StringRef Label, const Expr *Written);
  void function(StringRef Function, ExprList Args);
  void literal(const Literal &Node);
  void interval(const IntervalExpr &Node);
  void operation(const OperatorExpr &Node);
  void chain(const OperatorExpr &Node);
  void call(const CallExpr &Call);
  void caseExpr(const CaseExpr &Node);
  void subquery(const SubqueryExpr &Node);
  void orderItem(bool Descending, NullOrder Nulls, function_ref<void()> Key);
  void ordering(StringRef Label, ArrayRef<OrderItem> Items);
  void partitioning(ExprList Keys, ArrayRef<OrderItem> Order);
  void window(const WindowSpec &Spec);

  // TreeQuery.cpp

  void query(const Query &Q, const Destination *Target = nullptr);
  void commonTables(ArrayRef<CommonTable> With);
  void setOperation(const SetQuery &Q, size_t Count);
  void wrapSet(bool Distinct, function_ref<void()> Operation, const Query *Owner,
               const Destination *Target);
  void values(const ValuesQuery &Q, const SubqueryTable *Table);
  void destination(const Destination *Target);
  void body(const SelectQuery &Q, const Destination *Target);
  void selectList(const SelectQuery &Q);
  void transform(const TransformClause &T);
  void groupBy(const GroupByClause &G);
  void tail(const Query &Q);
  void assignments(ArrayRef<Assignment> List);
  void merge(const MergeStmt &Statement);
  void explain(const ExplainStmt &Statement);
  void transaction(const TransactionStmt &Statement);

  // TreeFrom.cpp

  void tableRef(const TableRef *T);
  void namedTable(const NamedTable &T);
  void join(const JoinTable &T);
  void lateralView(const LateralViewTable &T);

  // TreeDDL.cpp

  void definition(const Stmt &Statement);
  void createTable(const CreateTableStmt &Statement);
  void createView(const CreateViewStmt &Statement);
  void createIndex(const CreateIndexStmt &Statement);
  void constraint(const Constraint &C);
  void buckets(const BucketSpec &Spec);
  void skew(const SkewSpec &Spec);
  void drop(const DropStmt &Statement);
  void alterDatabase(const AlterDatabaseStmt &Statement);
  void alterAction(const AlterTableStmt &Statement);
  void replication(const String &Id, SourceRange Statement);

  // TreeIceberg.cpp

  void asOf(const AsOf *Of);
  void transforms(ArrayRef<PartitionTransform> List);
  void refClause(const RefClause &Clause);
  void icebergParts(const AlterTableStmt &Statement);

  // TreeUtility.cpp

  void utility(const Stmt &Statement);
  void show(const ShowStmt &Statement);
  void describe(const DescribeStmt &Statement);

  // TreeAuth.cpp

  void principal(const Principal &P);
  void principals(ArrayRef<Principal> List);
  void privilegeObject(StringRef Label, const PrivilegeObject *Object);
  void role(const RoleStmt &Statement);
  void grant(const GrantStmt &Statement);

  struct Entry {
    StringRef Label;
    unsigned Depth;
  };

  StringRef Text;
  TreeStyle Style;
  std::vector<Entry> Entries;
  unsigned Depth = 0;
  unsigned SetAliases = 0;
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Labels{Memory};
};

} // namespace hivec::ast
