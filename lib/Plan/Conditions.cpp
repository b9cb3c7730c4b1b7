#include "Plan/Conditions.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static void collectTerms(const Expr *E, StringRef Connective, Predicates &Terms) {
  if (!asCall(E, Connective))
    return Terms.push_back(E);
  for (const Expr *Arg : E->Args)
    collectTerms(Arg, Connective, Terms);
}

Predicates disjuncts(const Expr *E) {
  Predicates Terms;
  collectTerms(E, "or", Terms);
  return Terms;
}

const Expr *negated(const Expr *E) {
  return asCall(E, "not") || asCall(E, "!") ? E->Args[0] : nullptr;
}

std::optional<bool> truthOf(const Expr *E) {
  const auto *Constant = dyn_cast<ConstantExpr>(E);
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

/// NOT E, by the opposite test or De Morgan's laws where they apply. Both keep a NULL a NULL.
static const Expr *negation(OperatorGraph &G, const Expr *E) {
  if (const Expr *Operand = negated(E))
    return Operand;
  const auto *Call = dyn_cast<CallExpr>(E);
  StringRef Opposite = Call ? oppositeOf(*Call) : "";
  if (Opposite.empty())
    return G.Ctx.call("not", {E}, E->Range);
  Predicates Args = E->Args;
  if (Opposite == "and" || Opposite == "or")
    for (const Expr *&Arg : Args)
      Arg = negation(G, Arg);
  return G.Ctx.call(Opposite, Args, E->Range);
}

/// One term that is true decides an OR, and one that is false an AND; the other constant can be
/// dropped. A NULL does neither, and stays.
static const Expr *simplifyConnective(OperatorGraph &G, const CallExpr &Call) {
  StringRef Name = Call.Fn->Name;
  bool Decisive = Name == "or";
  Predicates Kept;
  for (const Expr *Term : Call.Args)
    Kept.push_back(simplifyLogic(G, Term));
  auto Is = [](bool Value) {
    return [Value](const Expr *Term) {
      return truthOf(Term) == Value && !cast<ConstantExpr>(Term)->Value->isNull(0);
    };
  };
  if (llvm::any_of(Kept, Is(Decisive)))
    return G.Ctx.boolean(Decisive);
  llvm::erase_if(Kept, Is(!Decisive));
  if (Kept.size() <= 1)
    return Kept.empty() ? G.Ctx.boolean(!Decisive) : Kept[0];
  return Kept == Call.Args ? &Call : G.Ctx.call(*Call.Fn, Kept, Call.Range);
}

/// The condition under which a CASE with one WHEN, and a constant on both sides, takes that WHEN.
static const Expr *soleTest(OperatorGraph &G, const Expr *E) {
  bool HasOperand = asCall(E, "case");
  if ((!HasOperand && !asCall(E, "when")) || E->Args.size() != 3U + HasOperand ||
      !llvm::all_of(ArrayRef(E->Args).take_back(2), llvm::IsaPred<ConstantExpr>) ||
      !isDeterministic(E))
    return nullptr;
  if (HasOperand && (E->Args[0]->Ty != E->Args[1]->Ty || !E->Args[0]->Ty->isPrimitive()))
    return nullptr;
  return HasOperand ? G.Ctx.call("=", {E->Args[0], E->Args[1]}) : E->Args[0];
}

/// Folds a CASE that chooses between two truth values, or whose two values are compared with a
/// constant. Null for anything else.
static const Expr *simplifyChoice(OperatorGraph &G, const Expr *E) {
  bool IsCompared = asCall(E, "=") && isa<ConstantExpr>(E->Args[1]);
  const Expr *Choice = IsCompared ? E->Args[0] : E;
  const Expr *Test = E->Ty->is(TypeKind::Boolean) ? soleTest(G, Choice) : nullptr;
  if (!Test)
    return nullptr;
  SmallVector<bool, 2> Values;
  for (const Expr *Value : ArrayRef(Choice->Args).take_back(2)) {
    const auto *Truth =
        dyn_cast<ConstantExpr>(IsCompared ? G.Ctx.withArgs(E, {Value, E->Args[1]}) : Value);
    if (!Truth || Truth->Value->isNull(0))
      return nullptr;
    Values.push_back(Truth->Value->get<bool>(0));
  }
  if (Values[0] == Values[1])
    return G.Ctx.boolean(Values[0]);
  const Expr *Holds = G.Ctx.call("nvl", {Test, G.Ctx.boolean(false)}, E->Range);
  return Values[0] ? Holds : G.Ctx.call("not", {Holds}, E->Range);
}

const Expr *simplifyLogic(OperatorGraph &G, const Expr *E) {
  if (const Expr *Simple = simplifyChoice(G, E))
    return Simple;
  if (asCall(E, "and") || asCall(E, "or"))
    return simplifyConnective(G, *cast<CallExpr>(E));
  const Expr *Operand = negated(E);
  if (!Operand)
    return E;
  const Expr *Simple = simplifyLogic(G, Operand);
  return Simple == Operand && !isa<CallExpr>(Operand) ? E : negation(G, Simple);
}

/// Whether E is NULL when all these columns are.
static bool isNullWith(const Expr *E, const ColumnSet &Columns) {
  if (const auto *Column = dyn_cast<ColumnExpr>(E))
    return Columns.contains(Column->Id);
  if (asCall(E, "in") || asCall(E, "between"))
    return isNullWith(E->Args[0], Columns);
  if (const auto *Call = dyn_cast<CallExpr>(E); Call && !(Call->Fn->Flags & NullOnNull))
    return false;
  return llvm::any_of(E->Args, [&](const Expr *Arg) { return isNullWith(Arg, Columns); });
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
Predicates factorDisjunction(OperatorGraph &G, const Expr *E) {
  Predicates Branches = disjuncts(E), Shared;
  if (Branches.size() == 1)
    return {E};
  llvm::append_range(Shared, conjuncts(Branches[0]));
  for (const Expr *Branch : Branches) {
    auto Terms = conjuncts(Branch);
    llvm::erase_if(Shared, [&](const Expr *Term) { return !findExpr(Terms, Term); });
    if (Shared.empty())
      return {E};
  }
  for (const Expr *&Branch : Branches) {
    auto Terms = conjuncts(Branch);
    llvm::erase_if(Terms, [&](const Expr *Term) { return findExpr(Shared, Term); });
    if (Terms.empty())
      return Shared;
    Branch = G.allOf(Terms);
  }
  Shared.push_back(G.anyOf(Branches));
  return Shared;
}

/// Of (a, b) IN ((1, 2), (3, 4)) and the column a, this makes a IN (1, 3).
static const Expr *narrowTuples(OperatorGraph &G, const Expr *In, const ColumnSet &Columns) {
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
      Args.push_back(G.Ctx.field(Choice, Index));
    // Inside a struct, a NULL equals a NULL.
    if (llvm::none_of(llvm::drop_begin(Args), [](const Expr *Value) {
          return cast<ConstantExpr>(Value)->Value->isNull(0);
        }))
      Terms.push_back(G.Ctx.call("in", Args));
  }
  return G.allOf(Terms);
}

/// An AND implies any of its terms, so those that read other columns are dropped. An OR implies
/// only the OR of what each branch implies, and nothing if one branch says nothing of these
/// columns.
const Expr *weakenTo(OperatorGraph &G, const Expr *E, const ColumnSet &Columns) {
  if (readsOnly(E, Columns) && isDeterministic(E))
    return E;
  if (asCall(E, "in"))
    return narrowTuples(G, E, Columns);
  bool IsOr = asCall(E, "or");
  if (!IsOr && !asCall(E, "and"))
    return nullptr;
  Predicates Terms, Weaker;
  collectTerms(E, IsOr ? "or" : "and", Terms);
  for (const Expr *Term : Terms) {
    if (const Expr *Implied = weakenTo(G, Term, Columns))
      Weaker.push_back(Implied);
    else if (IsOr)
      return nullptr;
  }
  return IsOr ? G.anyOf(Weaker) : G.allOf(Weaker);
}

} // namespace hivec
