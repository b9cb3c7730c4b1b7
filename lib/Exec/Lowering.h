// Turns a plan's operators into nodes. Hand-offs between stages disappear, a shuffle becomes a sort
// only where order is needed, and a join, aggregation or sort that occurs twice is made once.
//
// Lowering starts at a sink and recurses toward the scans. The operators that need more than a few
// lines have a file each under Lowering/.
#pragma once

#include "Exec/JoinBuckets.h"
#include "Exec/Lowering/NodePool.h"
#include "Exec/Lowering/Stream.h"
#include "Exec/Nodes/Meter.h"
#include "Exec/Nodes/Sort.h"
#include "Plan/Plan.h"

#include <llvm/ADT/DenseSet.h>

#include <map>

namespace hivec {
struct ExecContext;
} // namespace hivec

namespace hivec::exec {

class Lowering {
public:
  /// Stages are those that run. With Metered, accounts() counts each operator's rows and time.
  Lowering(Run &TheRun, ExecContext &Execution, QueryContext &Ctx, ArrayRef<const Stage *> Stages,
           bool Metered);

  /// Makes the rows that Current hands to later stages be stored, so that Current can run on its
  /// own.
  void keepHandOffs(const Stage &Current);
  /// The SharedNode that stores them, or null.
  Node *keptRows(const FileSinkOp &Writer) const { return KeptRows.lookup(&Writer); }
  /// Whether the hash table of this local stage was too large, so that its backup did the join.
  bool tookBackup(const Stage &Current) const;

  /// The node that gives a sink's columns, sorted by Order.
  Node *lowerSink(const FileSinkOp &Op, ArrayRef<OrderKey> Order);
  /// Puts a SharedNode above each node that has several consumers. Call this once, at the end.
  void shareNodes(MutableArrayRef<Node *> Roots) { Nodes.share(Roots); }

  const std::map<const Operator *, Account> &accounts() const { return Accounts; }
  const UnparsedCells &unparsedCells() const { return Unparsed; }

private:
  Stream lowerInput(const Operator &Op, unsigned Index = 0);
  Stream lower(const Operator &Op);
  Stream lowerOperator(const Operator &Op);
  Stream lowerHandOff(const TableScanOp &Reader);
  Stream lowerScan(const TableScanOp &Op);
  Stream lowerFilter(const FilterOp &Op, Stream Input);
  Stream lowerShuffle(const ReduceSinkOp &Op);
  Stream lowerGroupBy(const GroupByOp &Op);
  Stream lowerJoin(const JoinOp &Op);
  Stream lowerJoinSteps(const JoinOp &Op);
  Stream lowerJoinStep(const JoinOp &Op, unsigned Index, const Stream &Left, const Stream &Right,
                       double LeftRows);
  void chooseMethod(JoinSpec &Spec, const JoinOp &Op, unsigned Index, double LeftRows);
  Stream lowerPTF(const PTFOp &Op);
  Stream lowerLateralView(const LateralViewJoinOp &Op);
  Stream lowerTableFunction(const Stream &Input, WantedColumns Kept, const TableFunctionCall &Call);
  Stream lowerScript(const ScriptOp &Op);
  Stream lowerLimit(const LimitOp &Op);
  Stream lowerUnion(const UnionOp &Op);

  /// The shuffle that feeds Op, if its order is to be the order of Op's output.
  static const ReduceSinkOp *orderedShuffleOf(const Operator &Op);
  const Operator &writerOf(const HandOff &Rows) const;
  /// What a node reads in place of Input, when its calls have these FunctionFlags.
  Node &inputOfCalls(Node &Input, unsigned CallFlags);
  Stream project(const Stream &Input, const WantedColumns &Columns);
  /// Gives Kept, and then Columns.
  Stream select(const Stream &Input, ArrayRef<Binding> Columns, ArrayRef<ColumnId> Kept = {});
  /// Sorts the result of a join or an aggregation by its Keys, as Shuffle would have.
  Stream sortOutput(const Stream &Input, const ReduceSinkOp &Shuffle, ArrayRef<const Expr *> Keys);
  Node *sort(Node &Input, SortSpec Spec);
  Node *meter(Node &Input, const Operator &Producer, const Operator &Consumer);

  TypeList typesOf(ArrayRef<ColumnId> Ids) const;

  Run &TheRun;
  ExecContext &Execution;
  QueryContext &Ctx;
  const bool Metered, IsFetch;
  llvm::DenseSet<const Operator *> RunningSinks;
  llvm::DenseMap<const HandOff *, SmallVector<const Operator *, 1>> Readers; ///< Those that run.
  llvm::DenseSet<const Operator *> Counted; ///< Those whose rows some meter counts already.
  llvm::DenseMap<const Operator *, Stream> Lowered;
  llvm::DenseMap<const Operator *, Node *> KeptRows; ///< By the writer of a hand-off.
  /// For the operators of a map join that has a backup: its local stage.
  llvm::DenseMap<const Operator *, const Stage *> WithBackup;
  std::map<const Stage *, bool> Overflowed; ///< Joins keep pointers to the flags.
  std::map<const Operator *, Account> Accounts;
  const JoinBucket *Bucket = nullptr; ///< Set while a join is lowered for one of its buckets.
  UnparsedCells Unparsed;
  NodePool Nodes;
};

} // namespace hivec::exec
