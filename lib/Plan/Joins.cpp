#include "Plan/Joins.h"

#include "Basic/Settings.h"
#include "Functions/Coercion.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

bool hasOuterStep(const JoinOp &Join) {
  return llvm::any_of(
      Join.Steps, [](const JoinStep &Step) { return padsLeft(Step.Kind) || padsRight(Step.Kind); });
}

bool isCrossProduct(const JoinOp &Join) {
  return llvm::all_of(Join.Steps, [](const JoinStep &Step) {
    return Step.LeftKeys.empty() && (Step.Kind == JoinKind::Inner || Step.Kind == JoinKind::Semi);
  });
}

bool isPadded(const JoinOp &Join, size_t Index, size_t Steps) {
  if (Index > 0 && Index <= Steps && padsRight(Join.Steps[Index - 1].Kind))
    return true;
  for (size_t Later = Index; Later < Steps; ++Later)
    if (padsLeft(Join.Steps[Later].Kind))
      return true;
  return false;
}

const Predicates &keysOf(const JoinOp &Join, size_t Index) {
  return Index == 0 ? Join.Steps[0].LeftKeys : Join.Steps[Index - 1].RightKeys;
}

bool isDividedBy(const JoinOp &Join, ArrayRef<const Expr *> Keys) {
  for (size_t Input = 0; Input < Join.Inputs.size(); ++Input)
    if (!isPadded(Join, Input, Join.Steps.size()) && sameExprs(Keys, keysOf(Join, Input)))
      return true;
  return false;
}

const CallExpr *asEquality(const Expr *Value) {
  for (StringRef Name : {"=", "==", "<=>"})
    if (const CallExpr *Call = asCall(Value, Name))
      return Call;
  return nullptr;
}

JoinSides::JoinSides(const JoinOp &Join) {
  for (auto [Index, Input] : llvm::enumerate(Join.Inputs))
    for (ColumnId Id : Input->Outputs)
      Inputs[Id] = Index;
}

std::optional<size_t> JoinSides::inputOf(const Expr *Value) const {
  std::optional<size_t> Found;
  bool Mixed = false;
  forEachColumn(Value, [&](ColumnId Id) {
    auto Input = Inputs.find(Id);
    if (Input == Inputs.end() || (Found && *Found != Input->second))
      Mixed = true;
    else
      Found = Input->second;
  });
  return Mixed ? std::nullopt : Found;
}

Predicates residualTerms(const JoinOp &Join) {
  Predicates Terms;
  for (const JoinStep &Step : Join.Steps)
    llvm::append_range(Terms, conjuncts(Step.Condition));
  if (!Terms.empty()) {
    JoinSides Sides(Join);
    llvm::erase_if(Terms,
                   [&](const Expr *Value) { return !readsColumns(Value) || Sides.inputOf(Value); });
  }
  return Terms;
}

/// A comparison converts its arguments unseen, but a key's conversion is part of the plan.
static const Expr *asKey(QueryContext &Ctx, const Expr *Argument, const Type *Ty) {
  if (const auto *Cast = dyn_cast<CastExpr>(Argument); Cast && !Cast->Shown)
    Argument = Ctx.implicitCast(Cast->Args[0], Cast->Ty);
  return Ctx.implicitCast(Argument, Ty);
}

bool addJoinKey(OperatorGraph &Graph, JoinOp &Join, const JoinSides &Sides, const Expr *Term) {
  const CallExpr *Equality = asEquality(Term);
  if (!Equality)
    return false;
  const Expr *Left = Equality->Args[0], *Right = Equality->Args[1];
  std::optional<size_t> LeftInput = Sides.inputOf(Left), RightInput = Sides.inputOf(Right);
  const Type *Ty = Left->Ty == Right->Ty ? Left->Ty : commonTypeForComparison(Left->Ty, Right->Ty);
  if (!LeftInput || !RightInput || LeftInput == RightInput || !Ty)
    return false;
  if (LeftInput == 1)
    std::swap(Left, Right);
  Left = asKey(Graph.Ctx, Left, Ty);
  Right = asKey(Graph.Ctx, Right, Ty);

  JoinStep &Step = Join.Steps[0];
  bool NullSafe = Equality->Fn->Name == "<=>";
  for (size_t I = 0; I < Step.LeftKeys.size(); ++I)
    if (sameExpr(Step.LeftKeys[I], Left) && sameExpr(Step.RightKeys[I], Right) &&
        Step.NullSafe[I] == NullSafe)
      return true;
  Step.LeftKeys.push_back(Left);
  Step.RightKeys.push_back(Right);
  Step.NullSafe.push_back(NullSafe);
  return true;
}

void addJoinTerms(OperatorGraph &Graph, JoinOp &Join, ArrayRef<const Expr *> Terms) {
  JoinSides Sides(Join);
  Predicates Rest = {Join.Steps[0].Condition};
  for (const Expr *Term : Terms)
    if (!addJoinKey(Graph, Join, Sides, Term))
      Rest.push_back(Term);
  Join.Steps[0].Condition = Graph.allOf(Rest);
}

GroupByOp *insertDistinct(OperatorGraph &Graph, JoinOp &Join, size_t Input,
                          const Predicates &Filters) {
  JoinStep &Step = Join.Steps[Input - 1];
  ColumnSet Own = outputSet(Join.Inputs[Input]);
  std::vector<ColumnId> Read;
  auto Note = [&](ColumnId Id) {
    if (Own.erase(Id))
      Read.push_back(Id);
  };
  for (const Expr *Value : llvm::concat<const Expr *const>(Step.RightKeys, Filters))
    forEachColumn(Value, Note);
  if (Step.Condition)
    forEachColumn(Step.Condition, Note);
  Graph.passOn(*Graph.insert<SelectOp>(&Join, Input), Read);
  if (Read.empty())
    return nullptr;

  auto *Distinct = Graph.insert<GroupByOp>(&Join, Input);
  Distinct->IsOptional = true;
  llvm::DenseMap<ColumnId, const Expr *> Grouped;
  for (ColumnId Id : Read) {
    ColumnId Key = Graph.Ctx.addColumn(Graph.Ctx.nameOf(Id), Graph.Ctx.typeOf(Id));
    Distinct->Groups.Keys.push_back({Key, Graph.Ctx.column(Id)});
    Grouped[Id] = Graph.Ctx.column(Key);
  }
  deriveOutputs(*Distinct);
  forEachExpr(Join, [&](const Expr *&Value) { Value = Graph.substitute(Value, Grouped); });
  return Distinct;
}

/// A mapper sees only its part of the streamed input, so it cannot tell which rows of a hashed
/// input match nothing at all. An input whose unmatched rows are kept must therefore be the
/// streamed one, and a full join has no candidate.
std::vector<unsigned> bigTableCandidates(const JoinOp &Join) {
  std::vector<unsigned> Candidates = {0};
  bool AfterLeft = false;
  for (auto [Index, Step] : llvm::enumerate(Join.Steps)) {
    if (Step.Kind == JoinKind::Full)
      return {};
    if (Step.Kind == JoinKind::Right)
      Candidates.clear();
    AfterLeft = Step.Kind != JoinKind::Right && (AfterLeft || Step.Kind != JoinKind::Inner);
    if (!AfterLeft)
      Candidates.push_back(Index + 1);
  }
  return Candidates;
}

std::optional<unsigned> hintedBigTable(OperatorGraph &Graph, const JoinOp &Join) {
  if (Join.MapJoinHint.empty() || Graph.Conf.get(setting::IgnoreMapjoinHint))
    return std::nullopt;
  std::vector<unsigned> Unnamed;
  for (auto [Input, Aliases] : llvm::enumerate(Join.Aliases))
    if (Aliases.size() != 1 || !llvm::is_contained(Join.MapJoinHint, Aliases[0]))
      Unnamed.push_back(Input);
  if (Unnamed.size() == Join.Inputs.size())
    return std::nullopt;
  if (Unnamed.empty())
    fail(ErrorMsg::INVALID_MAPJOIN_HINT, Join.Range,
         "the MAPJOIN hint names every table of this join, and leaves none to stream");
  if (Unnamed.size() > 1)
    return std::nullopt;
  if (!llvm::is_contained(bigTableCandidates(Join), Unnamed[0]))
    fail(ErrorMsg::NO_OUTER_MAPJOIN, Join.Range,
         "the MAPJOIN hint names a table whose unmatched rows this outer join keeps");
  return Unnamed[0];
}

/// Whether a row of that input that fails the step's condition leaves no trace in the result.
static bool dropsUnmatched(const JoinOp &Join, size_t StepIndex, size_t Input) {
  JoinKind Kind = Join.Steps[StepIndex].Kind;
  if (Input == StepIndex + 1)
    return !padsLeft(Kind);
  return !padsRight(Kind) && Kind != JoinKind::Anti && !isPadded(Join, Input, StepIndex);
}

std::vector<Predicates> takeInputConditions(OperatorGraph &Graph, JoinOp &Join) {
  std::vector<Predicates> Filters(Join.Inputs.size());
  JoinSides Sides(Join);
  for (auto [Index, Step] : llvm::enumerate(Join.Steps)) {
    Predicates Kept;
    for (const Expr *Term : conjuncts(Step.Condition)) {
      std::optional<size_t> Input = isa<ConstantExpr>(Term) ? Index + 1 : Sides.inputOf(Term);
      if (Input && isDeterministic(Term) && dropsUnmatched(Join, Index, *Input))
        Filters[*Input].push_back(Term);
      else
        Kept.push_back(Term);
    }
    Step.Condition = Graph.allOf(Kept);
  }
  return Filters;
}

/// Whether equal keys are alike in every way that Term can tell. 0.0 equals -0.0, but prints
/// otherwise.
static bool treatsEqualsAlike(const Expr *Term, const Expr *Key) {
  if (Key->Ty->isPrimitive() && !Key->Ty->isFloating())
    return true;
  static constexpr llvm::StringLiteral Tests[] = {"=",  "==", "<>", "!=",      "<",
                                                  "<=", ">",  ">=", "between", "isnotnull"};
  const auto *Call = dyn_cast<CallExpr>(Term);
  return Call && llvm::is_contained(Tests, Call->Fn->Name) &&
         llvm::all_of(Call->Args, [&](const Expr *Arg) {
           return isa<ConstantExpr>(Arg) || sameExpr(Arg, Key);
         });
}

/// Term over the keys To in place of the keys From; null when it reads anything else.
static const Expr *translate(OperatorGraph &Graph, const Expr *Term, const Predicates &From,
                             const Predicates &To) {
  bool Valid = readsColumns(Term);
  const Expr *Result = Graph.Ctx.rewrite(Term, [&](const Expr *Node) -> const Expr * {
    if (!Valid || isa<ConstantExpr>(Node))
      return Node;
    if (std::optional<size_t> Key = findExpr(From, Node)) {
      // Hive does not see a key's conversion in the one that a comparison makes.
      Valid = treatsEqualsAlike(Term, Node) &&
              (Graph.CostBased || !isa<CastExpr>(Node) || cast<CastExpr>(Node)->Shown);
      return To[*Key];
    }
    Valid = !isa<ColumnExpr>(Node);
    return nullptr;
  });
  return Valid && isDeterministic(Result) && !hasGrownTooDeep(Term, Result) ? Result : nullptr;
}

namespace {

/// Carries a filter from one input along the keys to each input that must also pass it.
///
/// If a.k = b.k, and only rows with a.k > 1 are left, then no row of b with b.k <= 1 can match.
/// Those may be dropped early if the join drops b's unmatched rows anyway. The new filter is then
/// carried on to the inputs that are joined to b, until nothing new is found.
struct FilterCarrier {
  OperatorGraph &Graph;
  const JoinOp &Join;
  std::vector<Predicates> &Filters;

  void carry(const Expr *Term, size_t From, std::optional<size_t> ViaStep) {
    for (auto [Index, Step] : llvm::enumerate(Join.Steps)) {
      size_t Right = Index + 1;
      if (Index == ViaStep || (From != Step.Partner && From != Right))
        continue;
      // A NULL that pads the partner passed no filter, yet it matches under <=>.
      if (llvm::is_contained(Step.NullSafe, true) && isPadded(Join, Step.Partner, Index))
        continue;
      size_t To = From == Right ? Step.Partner : Right;
      // A partner that an earlier step pads in place of a filtered row matches nothing here either.
      if (To == Right ? padsLeft(Step.Kind) : padsRight(Step.Kind) || Step.Kind == JoinKind::Anti)
        continue;
      const Expr *Implied = From == Right ? translate(Graph, Term, Step.RightKeys, Step.LeftKeys)
                                          : translate(Graph, Term, Step.LeftKeys, Step.RightKeys);
      if (Implied && !findExpr(Filters[To], Implied)) {
        Filters[To].push_back(Implied);
        carry(Implied, To, Index);
      }
    }
  }
};

} // namespace

void addImpliedFilters(OperatorGraph &Graph, const JoinOp &Join, std::vector<Predicates> &Filters) {
  FilterCarrier Carrier{Graph, Join, Filters};
  std::vector<Predicates> Given = Filters;
  for (auto [Input, Terms] : llvm::enumerate(Given))
    for (const Expr *Term : Terms)
      Carrier.carry(Term, Input, std::nullopt);
}

} // namespace hivec
