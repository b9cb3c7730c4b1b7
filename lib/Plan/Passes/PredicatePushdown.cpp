// Moves each term of a filter as near to the scans as it can go.
//
// The walk starts at the sinks. It takes up each filter that it meets, carries the terms down, and
// leaves each above the first operator that it may not pass. A term passes an operator when
// dropping the rows before it has the same effect as dropping them after:
// - a select list or an aggregation, if it reads only columns or keys that come from below;
// - a join, into an input that is not padded; and a union, into every branch;
// - never a LIMIT, a script, or an operator whose rows other consumers want too.
// A volatile filter stays where it is, and stops the terms above it.
//
// By Hive's rules a term passes only the columns that are copied. When planning by cost it also
// passes computed columns and window partitions, becomes a condition of an inner join, and turns an
// outer join whose padding it rejects into an inner one.

#include "Plan/Aggregations.h"
#include "Plan/Conditions.h"
#include "Plan/Joins.h"
#include "Plan/Passes/Passes.h"
#include "Plan/Quirks.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

/// Nested select lists could double a term at each level.
constexpr size_t MostInlinedNodes = 200;

static size_t countNodes(const Expr *Value) {
  size_t Count = 1;
  for (const Expr *Arg : Value->Args)
    Count += countNodes(Arg);
  return Count;
}

namespace {

class Pushdown {
public:
  Pushdown(OperatorGraph &Graph, bool ForCosting) : Graph(Graph), ForCosting(ForCosting) {}

  void run() {
    for (FileSinkOp *Sink : Graph.Sinks)
      push(Sink, 0, {});
  }

private:
  /// Applies Terms to an input of Consumer, and goes on with all that is below it.
  void push(Operator *Consumer, size_t Index, Predicates Terms);
  /// Gives the terms that cannot pass Op.
  Predicates pushThrough(Operator &Op, Predicates Terms);
  Predicates throughBindings(Operator &Op, ArrayRef<Binding> Bindings, Predicates Terms,
                             bool Inlines);
  Predicates throughGroupBy(GroupByOp &Op, Predicates Terms);
  Predicates throughJoin(JoinOp &Join, Predicates Terms);
  Predicates throughUnion(UnionOp &Union, const Predicates &Terms);
  Predicates throughLateralView(LateralViewJoinOp &Join, Predicates Terms);
  /// Pushes the terms that read only these columns into Op's input.
  Predicates throughColumns(Operator &Op, const ColumnSet &Columns, Predicates Terms);
  void prepareForCosting(JoinOp &Join, Predicates &Terms, std::vector<Predicates> &Filters);

  OperatorGraph &Graph;
  const bool ForCosting;
  llvm::DenseSet<Operator *> Shared; ///< Those with several consumers that the walk has gone below.
};

} // namespace

void Pushdown::push(Operator *Consumer, size_t Index, Predicates Terms) {
  bool HadFilter = false;
  while (auto *Filter = ownInput<FilterOp>(Consumer, Index)) {
    if (!isDeterministic(Filter->Condition))
      break;
    Terms.insert(Terms.begin(), Filter->Condition);
    if (Filter->IsSample) {
      Filter->Condition = Graph.allOf(std::exchange(Terms, {}));
      break;
    }
    bypass(Filter);
    HadFilter = true;
  }
  Predicates Split;
  for (const Expr *Term : conjuncts(Graph.allOf(Terms)))
    llvm::append_range(Split, ForCosting ? factorDisjunction(Graph, Term) : Predicates{Term});

  Operator *Op = Consumer->Inputs[Index];
  if (Op->Consumers.size() == 1)
    return Graph.insertFilter(Consumer, Index, pushThrough(*Op, std::move(Split)));
  // The other consumers want their own rows.
  Graph.insertFilter(Consumer, Index, Split);
  if (HadFilter && !ForCosting)
    quirks::listBranchLast(*Op, Consumer->Inputs[Index]);
  if (Shared.insert(Op).second)
    pushThrough(*Op, {});
}

Predicates Pushdown::throughColumns(Operator &Op, const ColumnSet &Columns, Predicates Terms) {
  auto Kept = std::ranges::stable_partition(
      Terms, [&](const Expr *Term) { return readsOnly(Term, Columns); });
  push(&Op, 0, {Terms.begin(), Kept.begin()});
  return {Kept.begin(), Kept.end()};
}

/// Pushes the terms that read only copied columns, with those columns' values put in. With Inlines
/// it does the same for deterministic calls, which are then computed twice.
Predicates Pushdown::throughBindings(Operator &Op, ArrayRef<Binding> Bindings, Predicates Terms,
                                     bool Inlines) {
  ColumnSet Copied, Computed;
  llvm::DenseMap<ColumnId, const Expr *> Values;
  for (const Binding &Column : Terms.empty() ? ArrayRef<Binding>() : Bindings) {
    if (!isa<CallExpr, CastExpr>(Column.Value) && isDeterministic(Column.Value))
      Copied.insert(Column.Id);
    if (isDeterministic(Column.Value))
      Computed.insert(Column.Id);
    if (!isPassedOn(Column))
      Values[Column.Id] = Column.Value;
  }
  Predicates Pushed, Kept;
  for (const Expr *Term : Terms) {
    bool IsCopy = readsOnly(Term, Copied);
    const Expr *Below =
        IsCopy || (Inlines && readsOnly(Term, Computed)) ? Graph.substitute(Term, Values) : nullptr;
    if (Below &&
        (IsCopy || (countNodes(Below) <= MostInlinedNodes && !hasGrownTooDeep(Term, Below))))
      Pushed.push_back(Below);
    else
      Kept.push_back(Term);
  }
  push(&Op, 0, std::move(Pushed));
  return Kept;
}

Predicates Pushdown::throughGroupBy(GroupByOp &Op, Predicates Terms) {
  // A grouping set that leaves a key out makes rows in which it is NULL.
  uint64_t LeftOut = 0;
  for (uint64_t Set : Op.Groups.GroupingSets)
    LeftOut |= Set;
  std::vector<Binding> Keys;
  for (auto [Bit, Key] : llvm::enumerate(llvm::reverse(Op.Groups.Keys)))
    if (Bit >= 64 || !(LeftOut >> Bit & 1))
      Keys.push_back(Key);
  // With no key there is a row even for no input, so not even a constant may pass.
  if (!Keys.empty())
    return throughBindings(firstInChain(Op), Keys, std::move(Terms), /*Inlines=*/true);
  push(&firstInChain(Op), 0, {});
  return Terms;
}

/// A join need not pad an input if Terms, which are tested above it, drop every padded row.
static void simplifyOuterJoin(JoinOp &Join, const Predicates &Terms) {
  JoinKind &Kind = Join.Steps[0].Kind;
  auto IsRejected = [&](size_t Input) {
    ColumnSet Columns = outputSet(Join.Inputs[Input]);
    return llvm::any_of(Terms, [&](const Expr *Term) { return rejectsNulls(Term, Columns); });
  };
  if (padsLeft(Kind) && IsRejected(0))
    Kind = Kind == JoinKind::Full ? JoinKind::Left : JoinKind::Inner;
  if (padsRight(Kind) && IsRejected(1))
    Kind = Kind == JoinKind::Full ? JoinKind::Right : JoinKind::Inner;
}

/// Gives a binary join all that join reordering can use. The terms above an inner join become its
/// conditions and keys, and Filters gets what those imply for each input alone. Its keys are not
/// NULL in any row that it gives, which may make an outer join below it an inner one.
void Pushdown::prepareForCosting(JoinOp &Join, Predicates &Terms,
                                 std::vector<Predicates> &Filters) {
  simplifyOuterJoin(Join, Terms);
  JoinStep &Step = Join.Steps[0];
  Predicates On;
  for (const Expr *Term : conjuncts(std::exchange(Step.Condition, nullptr)))
    llvm::append_range(On,
                       isDeterministic(Term) ? factorDisjunction(Graph, Term) : Predicates{Term});
  if (Step.Kind == JoinKind::Inner)
    llvm::append_range(On, std::exchange(Terms, {}));
  addJoinTerms(Graph, Join, On);
  Filters = takeInputConditions(Graph, Join);
  if (Step.Kind != JoinKind::Inner)
    return;
  for (auto [Index, Input] : llvm::enumerate(Join.Inputs)) {
    if (const Expr *Implied =
            Step.Condition ? weakenTo(Graph, Step.Condition, outputSet(Input)) : nullptr)
      llvm::append_range(Filters[Index], conjuncts(Implied));
    auto *Lower = ownInput<JoinOp>(&Join, Index);
    if (!Lower || !hasOuterStep(*Lower))
      continue;
    Predicates Matched;
    for (auto [Key, NullSafe] : llvm::zip(keysOf(Join, Index), Step.NullSafe))
      if (!NullSafe)
        Matched.push_back(Graph.Ctx.call("isnotnull", {Key}));
    simplifyOuterJoin(*Lower, Matched);
  }
}

/// Whether Term reads several inputs of the joins that lie right below Op.
static bool spansTables(const Operator *Op, const Expr *Term) {
  while (isa<ReduceSinkOp, FilterOp>(Op))
    Op = Op->input();
  const auto *Join = dyn_cast<JoinOp>(Op);
  if (!Join)
    return false;
  std::optional<size_t> Input = JoinSides(*Join).inputOf(Term);
  return !Input || spansTables(Join->Inputs[*Input], Term);
}

Predicates Pushdown::throughJoin(JoinOp &Join, Predicates Terms) {
  std::vector<Predicates> Filters(Join.Inputs.size());
  if (ForCosting)
    prepareForCosting(Join, Terms, Filters);
  JoinSides Sides(Join);
  Predicates Kept;
  for (const Expr *Term : Terms) {
    if (!ForCosting && truthOf(Term) == false) {
      for (Predicates &Own : Filters)
        Own.push_back(Term);
      continue;
    }
    std::optional<size_t> Input = readsColumns(Term) ? Sides.inputOf(Term) : 0;
    if (Input && !isPadded(Join, *Input, Join.Steps.size()) &&
        (Graph.CostBased || !readsColumns(Term) || !spansTables(Join.Inputs[*Input], Term)))
      Filters[*Input].push_back(Term);
    else
      Kept.push_back(Term);
  }
  if (!Graph.CostBased)
    quirks::gatherTermsByInput(Sides, Kept);
  if (Graph.enabled(setting::PpdRecognizetransivity))
    addImpliedFilters(Graph, Join, Filters);
  for (auto [Index, Pushed] : llvm::enumerate(Filters))
    push(&Join, Index, std::move(Pushed));
  return Kept;
}

Predicates Pushdown::throughUnion(UnionOp &Union, const Predicates &Terms) {
  for (auto [Index, Sources] : llvm::enumerate(Union.Sources)) {
    llvm::DenseMap<ColumnId, const Expr *> Values;
    if (!Terms.empty())
      for (auto [Output, Source] : llvm::zip(Union.Outputs, Sources))
        Values[Output] = Graph.Ctx.column(Source);
    Predicates Pushed;
    for (const Expr *Term : Terms)
      Pushed.push_back(Graph.substitute(Term, Values));
    push(&Union, Index, std::move(Pushed));
  }
  return {};
}

Predicates Pushdown::throughLateralView(LateralViewJoinOp &Join, Predicates Terms) {
  Terms = throughColumns(*Join.fork(), outputSet(Join.keptRows()), std::move(Terms));
  if (ForCosting)
    return Terms;
  ColumnSet Made = outputSet(Join.madeRows());
  auto Kept =
      std::ranges::stable_partition(Terms, [&](const Expr *Term) { return readsOnly(Term, Made); });
  Graph.insertFilter(&Join, 1, Predicates(Terms.begin(), Kept.begin()));
  return {Kept.begin(), Kept.end()};
}

Predicates Pushdown::pushThrough(Operator &Op, Predicates Terms) {
  switch (Op.K) {
  case Operator::Kind::TableScan:
    return Terms;
  case Operator::Kind::Select:
    return throughBindings(Op, cast<SelectOp>(Op).Columns, std::move(Terms), Graph.CostBased);
  case Operator::Kind::ReduceSink:
    push(&Op, 0, std::move(Terms));
    return {};
  case Operator::Kind::GroupBy:
    return throughGroupBy(cast<GroupByOp>(Op), std::move(Terms));
  case Operator::Kind::Join:
    return throughJoin(cast<JoinOp>(Op), std::move(Terms));
  case Operator::Kind::Union:
    return throughUnion(cast<UnionOp>(Op), Terms);
  case Operator::Kind::LateralViewJoin:
    return throughLateralView(cast<LateralViewJoinOp>(Op), std::move(Terms));
  case Operator::Kind::PTF:
    if (const auto &Window = cast<PTFOp>(Op); Graph.CostBased && Window.Function.Name.empty()) {
      ColumnSet Keys;
      for (const Expr *Key : Window.Over.Keys)
        Keys.insert(columnIdOf(Key));
      return throughColumns(Op, Keys, std::move(Terms));
    }
    [[fallthrough]];
  default:
    push(&Op, 0, {});
    return Terms;
  }
}

void pushPredicatesForCosting(OperatorGraph &Graph) { Pushdown(Graph, /*ForCosting=*/true).run(); }
void pushPredicates(OperatorGraph &Graph) { Pushdown(Graph, /*ForCosting=*/false).run(); }

} // namespace hivec
