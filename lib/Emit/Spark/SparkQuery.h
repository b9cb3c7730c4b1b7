// A resolved query as Spark SQL.
//
// Each relation becomes one SELECT over its input as a subquery, and each column is named after its
// id. So the text depends on none of Spark's rules for names, and Spark's optimizer flattens the
// nesting.
#pragma once

#include "Emit/Spark/SparkExpr.h"
#include "Sema/Relation.h"

#include <functional>
#include <set>

namespace hivec::spark {

/// What a Spark session needs before it runs translated queries, as SET's keys and values.
ArrayRef<std::pair<StringRef, StringRef>> requiredSettings();

std::string addJarStatement(StringRef Location);

class QueryWriter {
public:
  /// TableName gives the name by which Spark knows a table.
  QueryWriter(const Settings &Conf, std::function<std::string(const Table &)> TableName)
      : TableName(std::move(TableName)), Exprs(Conf) {}

  /// A SELECT of Rel's outputs.
  std::string write(const Relation &Rel);
  /// The stored columns on which the last query's result may depend, by their places in their
  /// tables.
  std::vector<std::pair<const Table *, unsigned>> usedColumns() const;
  /// The CREATE TEMPORARY FUNCTION statements that queries have come to need since the last call.
  std::vector<std::string> takeDeclarations();

private:
  using Definitions = std::map<ColumnId, std::string>;
  std::string relation(const Relation &Rel);
  std::string select(const Relation &Rel, const Definitions &Defined, StringRef Rest);
  std::string from(const Relation &Input);
  std::string scan(const ScanRelation &Rel);
  std::string join(const JoinRelation &Rel);
  std::string aggregate(const AggregateRelation &Rel);
  std::string aggregateCall(const Function &Fn, ArrayRef<const Expr *> Args, bool Distinct,
                            SourceRange Range);
  std::string groupedCall(const AggregateCall &Call, SourceRange Range);
  std::string window(const WindowRelation &Rel);
  std::string tableFunction(const TableFunctionRelation &Rel);
  std::string order(ArrayRef<SortKey> Keys);

  std::function<std::string(const Table &)> TableName;
  ExprWriter Exprs;
  std::vector<std::string> Declared;
  /// Every scan offers the virtual columns. Spark has none, so select lists leave them out.
  std::set<ColumnId> Virtual;
  std::map<ColumnId, std::pair<const Table *, unsigned>> StoredColumns;
  /// Those that are used by their place, and not in an expression.
  std::set<ColumnId> Delivered;
};

} // namespace hivec::spark
