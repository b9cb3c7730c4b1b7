// Replaces each column that a filter or a select list has fixed by its value, and folds what can
// then be folded.
//
// The pass goes from the scans up, and knows the constant columns after each operator. They come
// from `c = 5` or `c IS NULL` in a filter, and from a constant in a select list or among group
// keys. A value is forgotten where it may no longer hold: at an outer join or a grouping set, which
// put NULLs in its place, and at a union whose branches disagree. Nothing is learned from an
// equality with a value that has several forms: `c = 0.0` also holds for -0.0, and a CHAR equals
// itself with more spaces.

#include "Plan/Aggregations.h"
#include "Plan/Conditions.h"
#include "Plan/Joins.h"
#include "Plan/Passes/Passes.h"

#include <llvm/ADT/STLExtras.h>

#include <cmath>

namespace hivec {

using KnownValues = llvm::DenseMap<ColumnId, const Expr *>;

/// Whether all the values that equal this one are the same.
static bool hasOneForm(const ConstantExpr &Constant) {
  const Type *Ty = Constant.Ty;
  if (Constant.Value->isNull(0) || !Ty->isPrimitive())
    return false;
  if (Ty->isFloating())
    return Constant.Value->get<double>(0) != 0;
  return !Ty->is(TypeKind::Char) && !Ty->is(TypeKind::Varchar);
}

/// Notes the value that Term fixes for a column, if any.
static void learnFrom(OperatorGraph &Graph, const Expr *Term, KnownValues &Known) {
  if (asCall(Term, "isnull") && isa<ColumnExpr>(Term->Args[0]) && Term->Args[0]->Ty->isPrimitive())
    Known[columnIdOf(Term->Args[0])] = Graph.Ctx.null(Term->Args[0]->Ty);
  if (!asEquality(Term))
    return;
  bool Reversed = isa<ConstantExpr>(Term->Args[0]);
  const Expr *Column = Term->Args[Reversed ? 1 : 0];
  const auto *Constant = dyn_cast<ConstantExpr>(Term->Args[Reversed ? 0 : 1]);
  if (isa<CastExpr>(Column) && cast<CastExpr>(Column)->Implicit && Column->Ty->isIntegral())
    Column = Column->Args[0];
  if (!Constant || !hasOneForm(*Constant) || !isa<ColumnExpr>(Column))
    return;
  // When an integer does not fit the column no row passes, so any value will do.
  if (Column->Ty == Constant->Ty || (Column->Ty->isIntegral() && Constant->Ty->isIntegral()))
    Known[columnIdOf(Column)] = Graph.Ctx.implicitCast(Constant, Column->Ty);
}

/// The column that Term compares, and so needs not to be NULL.
static ColumnId comparedColumn(const Expr *Term) {
  static constexpr llvm::StringLiteral Comparisons[] = {"=", "==", "<", "<=", ">", ">="};
  const auto *Call = dyn_cast<CallExpr>(Term);
  if (!Call || !llvm::is_contained(Comparisons, Call->Fn->Name))
    return NoColumn;
  for (const Expr *Arg : Call->Args) {
    while (isa<CastExpr>(Arg))
      Arg = Arg->Args[0];
    if (isa<ColumnExpr>(Arg))
      return columnIdOf(Arg);
  }
  return NoColumn;
}

/// Drops the terms that are true, and an IS NOT NULL that a comparison implies; learns from the
/// rest. Says whether the filter still has anything to test.
static bool simplifyFilter(OperatorGraph &Graph, FilterOp &Filter, KnownValues &Known) {
  auto Terms = conjuncts(Filter.Condition);
  llvm::erase_if(Terms, [](const Expr *Term) { return truthOf(Term) == true; });
  if (llvm::any_of(Terms, [](const Expr *Term) { return truthOf(Term) == false; }))
    Terms = {Graph.Ctx.boolean(false)};
  ColumnSet Compared;
  for (const Expr *Term : Terms) {
    learnFrom(Graph, Term, Known);
    Compared.insert(comparedColumn(Term));
  }
  llvm::erase_if(Terms, [&](const Expr *Term) {
    return asCall(Term, "isnotnull") && isa<ColumnExpr>(Term->Args[0]) &&
           Compared.contains(columnIdOf(Term->Args[0]));
  });
  if (!Terms.empty())
    Filter.Condition = Graph.allOf(Terms);
  return !Terms.empty();
}

static KnownValues constantBindings(ArrayRef<Binding> Bindings) {
  KnownValues Known;
  for (const Binding &Column : Bindings)
    if (isa<ConstantExpr>(Column.Value) && Column.Value->Ty->isPrimitive())
      Known[Column.Id] = Column.Value;
  return Known;
}

static bool isNegativeZero(const Vector &Value) {
  return Value.type()->isFloating() && !Value.isNull(0) && Value.get<double>(0) == 0 &&
         std::signbit(Value.get<double>(0));
}

/// Grouping gives 0.0 for either zero.
static KnownValues constantKeys(ArrayRef<Binding> Keys) {
  KnownValues Known = constantBindings(Keys);
  for (const Binding &Key : Keys)
    if (Known.contains(Key.Id) && isNegativeZero(*cast<ConstantExpr>(Key.Value)->Value))
      Known.erase(Key.Id);
  return Known;
}

namespace {

class Propagator {
public:
  explicit Propagator(OperatorGraph &Graph) : Graph(Graph) {}
  void visit(Operator &Op);

private:
  KnownValues arriving(const Operator &Op);
  KnownValues sharedByBranches(const UnionOp &Union);

  OperatorGraph &Graph;
  llvm::DenseMap<const Operator *, KnownValues> After;
};

} // namespace

KnownValues Propagator::sharedByBranches(const UnionOp &Union) {
  KnownValues Known;
  for (auto [Column, Id] : llvm::enumerate(Union.Outputs)) {
    const Expr *Value = After[Union.Inputs[0]].lookup(Union.Sources[0][Column]);
    for (size_t Input = 1; Value && Input < Union.Inputs.size(); ++Input) {
      const Expr *Other = After[Union.Inputs[Input]].lookup(Union.Sources[Input][Column]);
      const auto &Constant = *cast<ConstantExpr>(Value);
      if (!Other || !sameExpr(Value, Other) || !(hasOneForm(Constant) || Constant.Value->isNull(0)))
        Value = nullptr;
    }
    if (Value)
      Known[Id] = Value;
  }
  return Known;
}

/// What is known of the columns that Op reads.
KnownValues Propagator::arriving(const Operator &Op) {
  if (const auto *Union = dyn_cast<UnionOp>(&Op))
    return sharedByBranches(*Union);
  if (const auto *GroupBy = dyn_cast<GroupByOp>(&Op); GroupBy && !GroupBy->IsFirst)
    return arriving(*previousInChain(*GroupBy));
  // An outer join may pad any of them.
  if (const auto *Join = isa<ReduceSinkOp>(Op) ? soleConsumer<JoinOp>(&Op) : nullptr)
    if (hasOuterStep(*Join))
      return KnownValues();
  KnownValues Known;
  if (!isa<ScriptOp, UDTFOp, LateralViewForwardOp>(Op))
    for (const Operator *Input : Op.Inputs)
      for (const auto &Entry : After[Input])
        Known.insert(Entry);
  return Known;
}

void Propagator::visit(Operator &Op) {
  KnownValues Known = arriving(Op);
  if (!isa<PTFOp>(Op))
    forEachExpr(Op, [&](const Expr *&Value) {
      Value = simplifyLogic(Graph, Graph.substitute(Value, Known));
    });
  if (auto *Filter = dyn_cast<FilterOp>(&Op); Filter && !simplifyFilter(Graph, *Filter, Known))
    return bypass(Filter);
  if (const auto *Select = dyn_cast<SelectOp>(&Op))
    Known = constantBindings(Select->Columns);
  if (const auto *GroupBy = dyn_cast<GroupByOp>(&Op))
    Known = GroupBy->Groups.GroupingSets.empty() && !GroupBy->IsOptional
                ? constantKeys(GroupBy->Groups.Keys)
                : KnownValues();
  After[&Op] = std::move(Known);
}

void propagateConstants(OperatorGraph &Graph) {
  Propagator P(Graph);
  for (Operator *Op : Graph.operators())
    P.visit(*Op);
}

} // namespace hivec
