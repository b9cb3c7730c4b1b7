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
  // NaN is neither less nor not less than a number.
  if (Call.Args.empty() || (Call.Args.size() == 2 && Call.Args[0]->Ty->isFloating()))
    return {};
  for (auto [First, Second] : Pairs)
    if (Call.Fn->Name == First || Call.Fn->Name == Second)
      return Call.Fn->Name == First ? Second : First;
  return {};
}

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

static const Expr *simplifyConnective(OperatorGraph &G, const CallExpr &Call) {
  StringRef Name = Call.Fn->Name;
  bool Decisive = Name == "or";
  Predicates Given, Kept;
  collectTerms(&Call, Name, Given);
  for (const Expr *Term : Given)
    collectTerms(simplifyLogic(G, Term), Name, Kept);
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

const Expr *simplifyLogic(OperatorGraph &G, const Expr *E) {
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

const Expr *weakenTo(OperatorGraph &G, const Expr *E, const ColumnSet &Columns) {
  if (readsOnly(E, Columns) && isDeterministic(E))
    return E;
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
