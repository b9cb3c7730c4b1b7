// Turns a plan's operators into nodes. Hand-offs between stages disappear, a shuffle becomes a sort
// only where order is needed, and a join, aggregation or sort that occurs twice is made once.
#pragma once

#include "Exec/JoinBuckets.h"
#include "Exec/Nodes/Meter.h"
#include "Exec/Nodes/Sort.h"
#include "Exec/Runtime/Evaluator.h"
#include "Plan/Plan.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringMap.h>

#include <map>

namespace hivec {
struct ExecContext;
} // namespace hivec

namespace hivec::exec {

class Lowering {
public:
  /// Stages are those that run. With Metered, accounts() counts each operator's rows and time.
  Lowering(Run &R, ExecContext &E, QueryContext &Ctx, ArrayRef<const Stage *> Stages, bool Metered);

  /// Makes the rows that S hands to later stages be stored, so that S can run on its own.
  void keepHandOffs(const Stage &S);
  /// The SharedNode that stores them, or null.
  Node *keptRows(const FileSinkOp &Writer) const { return KeptRows.lookup(&Writer); }
  /// Whether the hash table of this local stage was too large, so that its backup did the join.
  bool tookBackup(const Stage &S) const;

  /// The node that gives a sink's columns, sorted by Order.
  Node *lowerSink(const FileSinkOp &Op, ArrayRef<OrderKey> Order);
  /// Puts a SharedNode above each node that has several consumers. Call this once, at the end.
  void shareNodes(MutableArrayRef<Node *> Roots);

  const std::map<const Operator *, Account> &accounts() const { return Accounts; }
  const UnparsedCells &unparsedCells() const { return Unparsed; }

private:
  /// A node, and the column that each of its positions holds: NoColumn where nothing reads it.
  struct Stream {
    Node *Source = nullptr;
    std::vector<ColumnId> Ids;

    Layout layout() const;
  };

  /// The columns that an operator wants from its input.
  class Wanted {
  public:
    explicit Wanted(QueryContext &Ctx) : Ctx(Ctx) {}
    /// Always takes a new position.
    unsigned append(const Expr *Value, ColumnId Id = NoColumn);
    /// These give the position.
    unsigned add(const Expr *Value);
    unsigned add(ColumnId Id);
    std::vector<unsigned> add(ArrayRef<const Expr *> Values);
    OrderKey add(const SortKey &Key) { return {add(Key.Value), Key.Descending, Key.NullsFirst}; }
    /// Adds those of Columns that Input has.
    void keep(const Stream &Input, ArrayRef<ColumnId> Columns);

    std::vector<const Expr *> Exprs;
    std::vector<ColumnId> Ids;

  private:
    QueryContext &Ctx;
    Layout Positions;
  };

  Stream lowerInput(const Operator &Op, unsigned Index = 0);
  Stream lower(const Operator &Op);
  Stream lowerOperator(const Operator &Op);
  Stream lowerScan(const TableScanOp &Op);
  Stream lowerFilter(const FilterOp &Op, Stream Input);
  Stream lowerShuffle(const ReduceSinkOp &Op);
  Stream lowerGroupBy(const GroupByOp &Op);
  Stream lowerJoin(const JoinOp &Op);
  Stream lowerJoinSteps(const JoinOp &Op);
  Stream lowerJoinStep(const JoinOp &Op, unsigned Index, const Stream &Left, const Stream &Right,
                       double LeftRows);
  Stream lowerPTF(const PTFOp &Op);
  Stream lowerLateralView(const LateralViewJoinOp &Op);
  Stream lowerTableFunction(const Stream &Input, Wanted Kept, const TableFunctionCall &Call);
  Stream lowerUnion(const UnionOp &Op);

  const Operator &writerOf(const HandOff &Rows) const;
  Stream project(const Stream &Input, const Wanted &Columns);
  Stream select(const Stream &Input, ArrayRef<Binding> Columns, bool KeepsInput = false);
  Stream sortOutput(const Stream &Input, const ReduceSinkOp &Shuffle, ArrayRef<const Expr *> Keys);
  Node *sort(Node &Input, SortSpec Spec);
  Node *meter(Node &Input, const Operator &Producer, const Operator &Consumer);

  /// Description, with the inputs, says what the node computes; empty when no other does the same.
  /// For a node that IsCostly, gives an earlier one that computes the same, if there is one.
  Node *add(NodePtr Made, std::string Description = {}, bool IsCostly = false);
  TypeList typesOf(ArrayRef<ColumnId> Ids) const;

  Run &R;
  ExecContext &E;
  QueryContext &Ctx;
  const bool Metered, IsFetch;
  llvm::DenseSet<const Operator *> RunningSinks, Counted;
  llvm::DenseMap<const Operator *, Stream> Lowered;
  llvm::DenseMap<const Node *, const Node *> FirstOfItsKind;
  llvm::StringMap<Node *> Described;
  llvm::DenseMap<const Operator *, Node *> KeptRows;
  llvm::DenseMap<const Operator *, const Stage *> WithBackup;
  std::map<const Stage *, bool> Overflowed;
  std::map<const Operator *, Account> Accounts;
  const JoinBucket *Bucket = nullptr; ///< Set while a join is lowered for one of its buckets.
  UnparsedCells Unparsed;
  std::vector<NodePtr> Nodes;
};

} // namespace hivec::exec
