// A statement's operators while they are being planned, and the ways to edit them.
#pragma once

#include "Basic/Settings.h"
#include "Plan/Estimates.h"
#include "Plan/Plan.h"

#include <llvm/ADT/DenseSet.h>

namespace hivec {

using ColumnSet = llvm::DenseSet<ColumnId>;
using Predicates = std::vector<const Expr *>;

/// Makes Input the last input of Consumer.
void link(Operator *Input, Operator *Consumer);
/// Takes Op from among its inputs' consumers, and leaves it with no inputs.
void unlinkInputs(Operator *Op);
/// Puts New, which has no links, between Consumer and its input number Index.
void interpose(Operator *New, Operator *Consumer, size_t Index = 0);
/// Puts New, which has no links, between Op and all its consumers.
void interposeAbove(Operator *New, Operator *Op);
/// Makes the consumers of From read To.
void moveConsumers(Operator *From, Operator *To);
/// Removes an operator with one input; its consumers take its place among that input's.
void bypass(Operator *Op);
size_t inputIndex(const Operator *Consumer, const Operator *Input);

/// Op's only consumer, if it has one and that is a T.
template <typename T = Operator> T *soleConsumer(const Operator *Op) {
  if (Op->Consumers.size() != 1)
    return nullptr;
  if constexpr (std::is_same_v<T, Operator>)
    return Op->Consumers[0];
  else
    return dyn_cast<T>(Op->Consumers[0]);
}

/// Op's input number Index, if it is a T that nothing else reads.
template <typename T> T *ownInput(const Operator *Op, size_t Index = 0) {
  Operator *Input = Op->Inputs[Index];
  return Input->Consumers.size() == 1 ? dyn_cast<T>(Input) : nullptr;
}

/// Last and all that they read, each after its inputs. The walk ends at hand-offs.
std::vector<Operator *> operatorsBelow(ArrayRef<FileSinkOp *> Last);

/// Visits each expression of Op, and may replace it.
void forEachExpr(Operator &Op, function_ref<void(const Expr *&)> Visit);
/// Sets Op's outputs to all that it can give.
void deriveOutputs(Operator &Op);
/// The columns that an aggregation defines: keys, the grouping id, calls.
std::vector<ColumnId> columnsOf(const Aggregation &Groups);

size_t distinctCalls(const Aggregation &Groups);
/// What the DISTINCT calls read, each once.
Predicates distinctArguments(const Aggregation &Groups);

/// The operator before Op in its chain, past the ReduceSinks and hand-offs between them.
GroupByOp *previousInChain(const GroupByOp &Op);
GroupByOp &firstInChain(GroupByOp &Op);
/// Makes Last do the whole of its chain's work, without a shuffle between the steps.
void collapseChain(GroupByOp &Last);
/// The GroupBy whose partial results Op passes on, or null when Op carries whole rows.
GroupByOp *partialSource(const Operator &Op);

/// The column that E is, or NoColumn.
ColumnId columnIdOf(const Expr *E);
inline bool isPassedOn(const Binding &B) { return columnIdOf(B.Value) == B.Id; }
/// Whether E reads no column but these.
bool readsOnly(const Expr *E, const ColumnSet &Columns);
bool readsColumns(const Expr *E);
ColumnSet outputSet(const Operator *Op);
/// The position of an expression that is the same as E.
std::optional<size_t> findExpr(ArrayRef<const Expr *> List, const Expr *E);
/// Appends E unless the list has it.
void addUnique(Predicates &List, const Expr *E);
Predicates valuesOf(ArrayRef<SortKey> Keys);
Predicates valuesOf(ArrayRef<Binding> Bindings);
std::vector<SortKey> ascending(ArrayRef<const Expr *> Values);

class OperatorGraph {
public:
  OperatorGraph(PlanContext &P, ResolvedStatement &Statement);

  PlanContext &P;
  QueryContext &Ctx;
  const Settings &Conf;
  ResolvedStatement &Statement;
  const bool Optimize;  ///< hivec.optimize
  const bool CostBased; ///< hive.cbo.enable
  Estimator Estimates;

  std::vector<TableScanOp *> Scans; ///< In Hive's order, which decides the stages' numbers.
  std::vector<FileSinkOp *> Sinks;
  std::optional<int64_t> FetchLimit;

  /// Whether passes are on, and so is this setting.
  bool enabled(Setting<bool> Switch) const;

  /// Each operator after its inputs.
  std::vector<Operator *> operators() const { return operatorsBelow(Sinks); }
  template <typename T> std::vector<T *> all() const {
    std::vector<T *> Found;
    for (Operator *Op : operators())
      if (auto *Match = dyn_cast<T>(Op))
        Found.push_back(Match);
    return Found;
  }

  /// A new consumer of Input, with Input's outputs.
  template <typename T> T *append(Operator *Input) {
    T *Op = Ctx.make<T>();
    link(Input, Op);
    Op->Outputs = Input->Outputs;
    return Op;
  }
  /// A new operator between Consumer and one of its inputs, with that input's outputs.
  template <typename T> T *insert(Operator *Consumer, size_t Index = 0) {
    T *Op = Ctx.make<T>();
    interpose(Op, Consumer, Index);
    return Op;
  }
  /// Does nothing when there are no terms.
  void insertFilter(Operator *Consumer, size_t Index, ArrayRef<const Expr *> Terms);
  /// Makes Select pass on exactly these columns.
  void passOn(SelectOp &Select, std::vector<ColumnId> Columns) const;

  /// The AND of Terms, without the deterministic ones that repeat. Null for none.
  const Expr *allOf(ArrayRef<const Expr *> Terms) const;
  /// The OR of Terms, of which there is at least one.
  const Expr *anyOf(ArrayRef<const Expr *> Terms) const;
  /// E with each column that Values has replaced by its value.
  const Expr *substitute(const Expr *E, const llvm::DenseMap<ColumnId, const Expr *> &Values) const;
};

/// Makes an operator for each clause of the statement's queries. Joins are binary and aggregations
/// are single operators, without their shuffles.
void buildOperators(OperatorGraph &G);

/// Fails when an operator is linked wrongly or reads a column that its inputs lack.
void verify(ArrayRef<Operator *> Operators, StringRef AfterPass);

} // namespace hivec
