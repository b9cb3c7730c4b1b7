// Makes, walks and copies relations.
#pragma once

#include "Sema/Relation.h"

#include <llvm/ADT/DenseMap.h>

namespace hivec {

/// The expression to use in place of each of some columns.
using ColumnMap = llvm::DenseMap<ColumnId, const Expr *>;

class RelationBuilder {
public:
  explicit RelationBuilder(QueryContext &Ctx) : Ctx(Ctx) {}

  /// A node over Inputs. Fill it in, and then call deriveOutputs.
  template <typename T> T *make(ArrayRef<Relation *> Inputs = {}) {
    countNode();
    T *Node = Ctx.make<T>();
    Node->Inputs = Inputs.vec();
    return Node;
  }

  /// A new column with that value. It takes the name of a column that it only repeats.
  Binding bind(const Expr *Value, StringRef Name = {});
  std::vector<const Expr *> columns(ArrayRef<ColumnId> Ids);
  const Expr *substitute(const Expr *Value, const ColumnMap &Replacements);

  /// One row with no columns.
  Relation *oneRow();
  /// Input itself when Condition is null.
  Relation *filter(Relation *Input, const Expr *Condition);
  ProjectRelation *project(Relation *Input, std::vector<Binding> Columns);
  ProjectRelation *project(Relation *Input, ArrayRef<const Expr *> Values);
  JoinRelation *join(JoinKind Kind, Relation *Left, Relation *Right, const Expr *Condition);
  AggregateRelation *aggregate(Relation *Input, Aggregation Groups);
  /// One row for each combination of Values.
  AggregateRelation *distinct(Relation *Input, ArrayRef<const Expr *> Values);
  Relation *limit(Relation *Input, RowLimit Limit);
  /// The inputs have the same types.
  Relation *unionAll(ArrayRef<Relation *> Inputs);

  /// Gives what Bind makes of the arguments of a call of Fn. As in Hive, a column that a subquery
  /// or a view has selected a constant for is that constant to a function, unless a join or a
  /// grouping lies between. A built-in that takes the column keeps it, and the optimizer folds it
  /// later.
  template <typename F>
  auto bindArguments(const Function &Fn, ArrayRef<const Expr *> Args, F Bind) {
    std::vector<const Expr *> Known = withConstants(Args);
    if (!(Fn.Flags & UserClass) && ArrayRef(Known) != Args) {
      try {
        return Bind(Args);
      } catch (const Error &) { // NOLINT(bugprone-empty-catch): it may want a constant.
      }
    }
    return Bind(ArrayRef(Known));
  }
  /// Binds a call whose Site has its flags set.
  AggregateCall aggregateCall(const Function &Fn, CallSite &Site, ArrayRef<const Expr *> Args);
  /// A built-in aggregate. With no arguments it is Name(*).
  AggregateCall aggregateCall(StringRef Name, ArrayRef<const Expr *> Args = {});
  WindowCall windowCall(const Function &Fn, CallSite &Site, ArrayRef<const Expr *> Args);
  /// Adds a built-in window function or aggregate, over whole partitions, as the last column.
  Relation *window(Relation *Input, Partitioning Over, StringRef Name, ArrayRef<const Expr *> Args);

  /// A copy of the tree, with new ids. Renamed gains the copy of each column that the tree defines.
  Relation *clone(const Relation *Root, ColumnMap &Renamed);

private:
  /// Views, CTEs and subqueries are copied at each use, so a short text can ask for a huge tree.
  void countNode();
  std::vector<const Expr *> withConstants(ArrayRef<const Expr *> Args) const;

  QueryContext &Ctx;
  size_t Nodes = 0;
  ColumnMap Constants; ///< The columns that have one primitive value in every row.
};

/// Sets Rel.Outputs from its inputs and clauses. A Values or a Union keeps those that it has.
void deriveOutputs(Relation &Rel);
/// Visits the expressions of this one node.
void forEachExpr(Relation &Rel, function_ref<void(const Expr *&)> Visit);

} // namespace hivec
