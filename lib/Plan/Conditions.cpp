#include "Plan/Conditions.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

const Expr *negated(const Expr *Value) {
  return asCall(Value, "not") || asCall(Value, "!") ? Value->Args[0] : nullptr;
}

std::optional<bool> truthOf(const Expr *Value) {
  const auto *Constant = dyn_cast<ConstantExpr>(Value);
  if (!Constant)
    return std::nullopt;
  return !Constant->Value->isNull(0) && Constant->Value->get<bool>(0);
}

/// The test that is true where the one of this name is false. Empty when there is none.
static StringRef oppositeOf(const CallExpr &Call) {
  static constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> Pairs[] = {
      {"=", "<>"}, {"==", "!="}, {"<", ">="}, {">", "<="}, {"isnull", "isnotnull"}, {"and", "or"}};
  for (auto [First, Second] : Pairs)
    if (Call.Fn->Name == First || Call.Fn->Name == Second)
      return Call.Fn->Name == First ? Second : First;
  return {};
}

/// NOT Value, by the opposite test or De Morgan's laws where they apply. Both keep a NULL a NULL.
static const Expr *negation(OperatorGraph &Graph, const Expr *Value) {
  if (const Expr *Operand = negated(Value))
    return Operand;
  const auto *Call = dyn_cast<CallExpr>(Value);
  StringRef Opposite = Call ? oppositeOf(*Call) : "";
  if (Opposite.empty())
    return Graph.Ctx.call("not", {Value}, Value->Range);
  Predicates Args = Value->Args;
  if (Opposite == "and" || Opposite == "or")
    for (const Expr *&Arg : Args)
      Arg = negation(Graph, Arg);
  return Graph.Ctx.call(Opposite, Args, Value->Range);
}

/// One term that is true decides an OR, and one that is false an AND; the other constant can be
/// dropped. A NULL does neither, and stays.
static const Expr *simplifyConnective(OperatorGraph &Graph, const CallExpr &Call) {
  StringRef Name = Call.Fn->Name;
  bool Decisive = Name == "or";
  Predicates Kept;
  for (const Expr *Term : Call.Args)
    Kept.push_back(simplifyLogic(Graph, Term));
  auto Is = [](bool Value) {
    return [Value](const Expr *Term) {
      return truthOf(Term) == Value && !cast<ConstantExpr>(Term)->Value->isNull(0);
    };
  };
  if (llvm::any_of(Kept, Is(Decisive)))
    return Graph.Ctx.boolean(Decisive);
  llvm::erase_if(Kept, Is(!Decisive));
  if (Kept.size() <= 1)
    return Kept.empty() ? Graph.Ctx.boolean(!Decisive) : Kept[0];
  return Kept == Call.Args ? &Call : Graph.Ctx.call(*Call.Fn, Kept, Call.Range);
}

/// The condition under which a CASE with one WHEN, and a constant on both sides, takes that WHEN.
static const Expr *soleTest(OperatorGraph &Graph, const Expr *Value) {
  bool HasOperand = asCall(Value, "case");
  if ((!HasOperand && !asCall(Value, "when")) || Value->Args.size() != 3U + HasOperand ||
      !llvm::all_of(ArrayRef(Value->Args).take_back(2), llvm::IsaPred<ConstantExpr>) ||
      !isDeterministic(Value))
    return nullptr;
  if (HasOperand &&
      (Value->Args[0]->Ty != Value->Args[1]->Ty || !Value->Args[0]->Ty->isPrimitive()))
    return nullptr;
  return HasOperand ? Graph.Ctx.call("=", {Value->Args[0], Value->Args[1]}) : Value->Args[0];
}

/// Folds a CASE that chooses between two truth values, or whose two values are compared with a
/// constant. Null for anything else.
static const Expr *simplifyChoice(OperatorGraph &Graph, const Expr *Expression) {
  bool IsCompared = asCall(Expression, "=") && isa<ConstantExpr>(Expression->Args[1]);
  const Expr *Choice = IsCompared ? Expression->Args[0] : Expression;
  const Expr *Test = Expression->Ty->is(TypeKind::Boolean) ? soleTest(Graph, Choice) : nullptr;
  if (!Test)
    return nullptr;
  SmallVector<bool, 2> Values;
  for (const Expr *Value : ArrayRef(Choice->Args).take_back(2)) {
    const auto *Truth = dyn_cast<ConstantExpr>(
        IsCompared ? Graph.Ctx.withArgs(Expression, {Value, Expression->Args[1]}) : Value);
    if (!Truth || Truth->Value->isNull(0))
      return nullptr;
    Values.push_back(Truth->Value->get<bool>(0));
  }
  if (Values[0] == Values[1])
    return Graph.Ctx.boolean(Values[0]);
  const Expr *Holds = Graph.Ctx.call("nvl", {Test, Graph.Ctx.boolean(false)}, Expression->Range);
  return Values[0] ? Holds : Graph.Ctx.call("not", {Holds}, Expression->Range);
}

const Expr *simplifyLogic(OperatorGraph &Graph, const Expr *Value) {
  if (const Expr *Simple = simplifyChoice(Graph, Value))
    return Simple;
  if (asCall(Value, "and") || asCall(Value, "or"))
    return simplifyConnective(Graph, *cast<CallExpr>(Value));
  const Expr *Operand = negated(Value);
  if (!Operand)
    return Value;
  const Expr *Simple = simplifyLogic(Graph, Operand);
  return Simple == Operand && !isa<CallExpr>(Operand) ? Value : negation(Graph, Simple);
}

/// Whether Value is NULL when all these columns are.
static bool isNullWith(const Expr *Value, const ColumnSet &Columns) {
  if (const auto *Column = dyn_cast<ColumnExpr>(Value))
    return Columns.contains(Column->Id);
  if (asCall(Value, "in") || asCall(Value, "between"))
    return isNullWith(Value->Args[0], Columns);
  if (const auto *Call = dyn_cast<CallExpr>(Value); Call && !(Call->Fn->Flags & NullOnNull))
    return false;
  return llvm::any_of(Value->Args, [&](const Expr *Arg) { return isNullWith(Arg, Columns); });
}

bool rejectsNulls(const Expr *Condition, const ColumnSet &Columns) {
  auto Rejects = [&](const Expr *Term) { return rejectsNulls(Term, Columns); };
  if (asCall(Condition, "and"))
    return llvm::any_of(Condition->Args, Rejects);
  if (asCall(Condition, "or"))
    return llvm::all_of(Condition->Args, Rejects);
  return isNullWith(asCall(Condition, "isnotnull") ? Condition->Args[0] : Condition, Columns);
}

/// (a AND b) OR (a AND c) becomes a and (b OR c), so that a can move alone, or become a join's key.
/// If a branch has nothing but shared terms, they are the whole condition.
Predicates factorDisjunction(OperatorGraph &Graph, const Expr *Value) {
  Predicates Branches = disjuncts(Value), Shared;
  if (Branches.size() == 1)
    return {Value};
  llvm::append_range(Shared, conjuncts(Branches[0]));
  for (const Expr *Branch : Branches) {
    auto Terms = conjuncts(Branch);
    llvm::erase_if(Shared, [&](const Expr *Term) { return !findExpr(Terms, Term); });
    if (Shared.empty())
      return {Value};
  }
  for (const Expr *&Branch : Branches) {
    auto Terms = conjuncts(Branch);
    llvm::erase_if(Terms, [&](const Expr *Term) { return findExpr(Shared, Term); });
    if (Terms.empty())
      return Shared;
    Branch = Graph.allOf(Terms);
  }
  Shared.push_back(Graph.anyOf(Branches));
  return Shared;
}

/// Of (a, b) IN ((1, 2), (3, 4)) and the column a, this makes a IN (1, 3).
static const Expr *narrowTuples(OperatorGraph &Graph, const Expr *In, const ColumnSet &Columns) {
  const Expr *Tuple = In->Args[0];
  ArrayRef<const Expr *> Choices = ArrayRef(In->Args).drop_front();
  if (!asCall(Tuple, "struct") || !llvm::all_of(Choices, [&](const Expr *Choice) {
        return isa<ConstantExpr>(Choice) && Choice->Ty == Tuple->Ty;
      }))
    return nullptr;
  Predicates Terms;
  for (auto [Index, Member] : llvm::enumerate(Tuple->Args)) {
    if (!Columns.contains(columnIdOf(Member)))
      continue;
    Predicates Args = {Member};
    for (const Expr *Choice : Choices)
      Args.push_back(Graph.Ctx.field(Choice, Index));
    // Inside a struct, a NULL equals a NULL.
    if (llvm::none_of(llvm::drop_begin(Args), [](const Expr *Value) {
          return cast<ConstantExpr>(Value)->Value->isNull(0);
        }))
      Terms.push_back(Graph.Ctx.call("in", Args));
  }
  return Graph.allOf(Terms);
}

/// An AND implies any of its terms, so those that read other columns are dropped. An OR implies
/// only the OR of what each branch implies, and nothing if one branch says nothing of these
/// columns.
const Expr *weakenTo(OperatorGraph &Graph, const Expr *Value, const ColumnSet &Columns) {
  if (readsOnly(Value, Columns) && isDeterministic(Value))
    return Value;
  if (asCall(Value, "in"))
    return narrowTuples(Graph, Value, Columns);
  bool IsOr = asCall(Value, "or");
  if (!IsOr && !asCall(Value, "and"))
    return nullptr;
  Predicates Terms = IsOr ? disjuncts(Value) : ArrayRef<const Expr *>(conjuncts(Value)).vec();
  Predicates Weaker;
  for (const Expr *Term : Terms) {
    if (const Expr *Implied = weakenTo(Graph, Term, Columns))
      Weaker.push_back(Implied);
    else if (IsOr)
      return nullptr;
  }
  return IsOr ? Graph.anyOf(Weaker) : Graph.allOf(Weaker);
}

const Expr *demandOn(OperatorGraph &Graph, const Operator &Op, const ColumnSet &Keys) {
  Predicates Branches;
  for (const Operator *Consumer : Op.Consumers) {
    const auto *Filter = dyn_cast<FilterOp>(Consumer);
    const Expr *Demand = Filter ? Graph.allOf({weakenTo(Graph, Filter->Condition, Keys),
                                               demandOn(Graph, *Filter, Keys)})
                                : nullptr;
    if (!Demand)
      return nullptr;
    Branches.push_back(Demand);
  }
  return Graph.anyOf(Branches);
}

} // namespace hivec
