// Chooses the order of each run of joins by the estimated cost of running it as hash joins.
//
// A region is a tree of inner, semi and anti joins with no hint and nothing volatile, in which any
// order gives the same rows. It is taken apart into leaves, classes of expressions that its keys
// make equal, and other terms. From a = b and b = c the classes know that a and c can be joined
// directly. The right side of a semi or anti join is a leaf too, but can only be joined to a tree
// that has all the columns which it tests.
//
// Few leaves get the cheapest of all trees, and many are joined greedily. The region is then built
// anew, with each term at the lowest join that has its columns.

#include "Plan/Joins.h"
#include "Plan/Passes/Passes.h"

#include <llvm/ADT/STLExtras.h>

#include <bit>

namespace hivec {

/// The search takes time that triples with each input.
constexpr size_t MostForSearch = 9;
constexpr size_t MostInputs = 63; ///< So that they fit an InputSet.
/// Below this many rows in all, the written order is fast enough, and keeps the rows' order.
constexpr double FewRows = 10000;
/// What a row costs in a hash table, and in a cross product, next to one that probes or is made.
constexpr double BuildCost = 3, CrossCost = 100;

namespace {

/// Bit I stands for leaf I.
using InputSet = uint64_t;

struct Leaf {
  Operator *Op;
  std::optional<JoinStep> Test; ///< Set for the right side of a semi or anti join,
  InputSet Tested = 0;          ///< with the inputs whose columns that join reads.
};

/// An expression over one input that a join equates with others.
struct Member {
  const Expr *Value;
  InputSet Input;
  Domain Values;
};

/// A condition that is no key, and the share of rows that it keeps.
struct Term {
  const Expr *Condition;
  InputSet Inputs;
  double Share;
};

/// A way to join some leaves. A leaf has no halves; with no inputs, no way is known.
struct Tree {
  InputSet Inputs = 0;
  double Rows = 0, Cost = 0;
  const Tree *Left = nullptr, *Right = nullptr;
};

/// A run of joins, taken apart into inputs and conditions.
class Region {
public:
  Region(OperatorGraph &Graph, JoinOp &Top) : Graph(Graph), Top(Top) { collect(&Top); }
  ArrayRef<Operator *> interior() const { return Interior; }
  void reorder();

private:
  void collect(Operator *Op);
  bool isWorthReordering() const;
  InputSet inputsOf(const Expr *Value) const;
  void findOrigins();
  void classifyConditions();
  void shareDomains();
  void addTerm(const Expr *Condition);
  void equate(const Expr *Left, const Expr *Right);
  const Leaf *leafOf(const Tree &T) const {
    return T.Left ? nullptr : &Leaves[std::countr_zero(T.Inputs)];
  }
  std::optional<Tree> combine(const Tree &Left, const Tree &Right) const;
  const Tree *search();
  const Tree *joinGreedily();
  Operator *rebuild(const Tree &T);

  OperatorGraph &Graph;
  JoinOp &Top;
  std::vector<Operator *> Interior; ///< The operators that are replaced.
  std::vector<Leaf> Leaves;
  llvm::DenseMap<ColumnId, InputSet> Origins; ///< The leaf that gives each column.
  std::vector<std::vector<Member>> Classes;   ///< The members of each are all equal.
  std::vector<Term> Terms;
  std::vector<Tree> Trees;
};

} // namespace

/// Whether Op may lie inside a region.
static bool canMove(Operator *Op) {
  if (const auto *Select = dyn_cast<SelectOp>(Op))
    return llvm::all_of(Select->Columns, isPassedOn) && ownInput<JoinOp>(Op) &&
           canMove(Op->Inputs[0]);
  auto *Join = dyn_cast<JoinOp>(Op);
  if (!Join || hasOuterStep(*Join) || !Join->MapJoinHint.empty() || !Join->StreamTableHint.empty())
    return false;
  bool IsDeterministic = true;
  forEachExpr(*Join, [&](const Expr *Value) { IsDeterministic &= isDeterministic(Value); });
  return IsDeterministic;
}

void Region::collect(Operator *Op) {
  if (Op != &Top && (Op->Consumers.size() > 1 || !canMove(Op)))
    return Leaves.push_back({Op});
  Interior.push_back(Op);
  collect(Op->Inputs[0]);
  if (const auto *Join = dyn_cast<JoinOp>(Op)) {
    if (isExistential(Join->Steps[0].Kind))
      Leaves.push_back({Op->Inputs[1], Join->Steps[0]});
    else
      collect(Op->Inputs[1]);
  }
}

bool Region::isWorthReordering() const {
  if (Leaves.size() < 3 || Leaves.size() > MostInputs)
    return false;
  double Rows = 0;
  for (const Leaf &Input : Leaves)
    Rows += Input.Op->Size.Rows;
  return Rows > FewRows || llvm::any_of(Interior, [](const Operator *Op) {
           const auto *Join = dyn_cast<JoinOp>(Op);
           return Join && Join->Steps[0].Kind == JoinKind::Inner && Join->Steps[0].LeftKeys.empty();
         });
}

InputSet Region::inputsOf(const Expr *Value) const {
  InputSet Inputs = 0;
  if (Value)
    forEachColumn(Value, [&](ColumnId Id) { Inputs |= Origins.lookup(Id); });
  return Inputs;
}

/// Puts two expressions in one class, with all that either is equal to already.
void Region::equate(const Expr *Left, const Expr *Right) {
  std::vector<Member> Merged;
  for (const Expr *Value : {Left, Right}) {
    auto IsValue = [&](const Member &M) { return sameExpr(M.Value, Value); };
    auto Class =
        llvm::find_if(Classes, [&](auto &Members) { return llvm::any_of(Members, IsValue); });
    if (Class != Classes.end()) {
      llvm::append_range(Merged, *Class);
      Classes.erase(Class);
    } else if (llvm::none_of(Merged, IsValue)) {
      Merged.push_back({Value, inputsOf(Value), Graph.Estimates.domainOf(Value)});
    }
  }
  Classes.push_back(std::move(Merged));
}

void Region::findOrigins() {
  for (auto [Index, Input] : llvm::enumerate(Leaves))
    if (!Input.Test)
      for (ColumnId Id : Input.Op->Outputs)
        Origins[Id] = InputSet(1) << Index;
  for (Leaf &Input : Leaves)
    if (Input.Test) {
      Input.Tested = inputsOf(Input.Test->Condition);
      for (const Expr *Key : Input.Test->LeftKeys)
        Input.Tested |= inputsOf(Key);
    }
}

void Region::addTerm(const Expr *Condition) {
  Terms.push_back({Condition, inputsOf(Condition), Graph.Estimates.selectivity(Condition)});
}

/// A pair of keys joins the classes if each reads one leaf. All else in an inner join is a term.
void Region::classifyConditions() {
  for (const Operator *Op : llvm::reverse(Interior)) {
    const auto *Join = dyn_cast<JoinOp>(Op);
    if (!Join || Join->Steps[0].Kind != JoinKind::Inner)
      continue;
    const JoinStep &Step = Join->Steps[0];
    for (auto [Left, Right, NullSafe] : llvm::zip(Step.LeftKeys, Step.RightKeys, Step.NullSafe)) {
      if (!NullSafe && std::has_single_bit(inputsOf(Left)) && std::has_single_bit(inputsOf(Right)))
        equate(Left, Right);
      else
        addTerm(Graph.Ctx.call(NullSafe ? "<=>" : "=", {Left, Right}));
    }
    for (const Expr *Condition : conjuncts(Step.Condition))
      addTerm(Condition);
  }
}

/// After the joins, the members of a class all have the same values.
void Region::shareDomains() {
  for (std::vector<Member> &Members : Classes) {
    Domain Shared = Members[0].Values;
    for (const Member &M : Members)
      Shared = Domain::common(Shared, M.Values);
    for (auto [Index, M] : llvm::enumerate(Members)) {
      Graph.Estimates.narrow(M.Value, Shared);
      M.Values.Values = Shared.Values;
      // Each join equates one member on each side, so an input's own must be equal beforehand.
      for (const Member &Earlier : ArrayRef(Members).take_front(Index))
        if (Earlier.Input == M.Input)
          addTerm(Graph.Ctx.call("=", {Earlier.Value, M.Value}));
    }
  }
}

/// The member that comes from the largest of these inputs' tables, which is where a composite key
/// is likeliest to be whole.
static const Member *memberIn(ArrayRef<Member> Members, InputSet Inputs) {
  auto Rows = [](const Member *M) { return M->Values.Source ? M->Values.Source->Size.Rows : 0; };
  const Member *Found = nullptr;
  for (const Member &M : Members)
    if ((M.Input & Inputs) && (!Found || Rows(&M) > Rows(Found)))
      Found = &M;
  return Found;
}

/// Whether a condition over these inputs can be tested on T, and on neither of its halves.
static bool startsAt(InputSet Needed, const Tree &T) {
  auto Covers = [&](const Tree *Part) { return Part && !(Needed & ~Part->Inputs); };
  return Covers(&T) && !Covers(T.Left) && !Covers(T.Right);
}

/// The join of two trees, with its rows and cost; nothing when a semi or anti join cannot be there.
///
/// The smaller side is hashed and goes on the right. The join costs a unit for each row that
/// probes, BuildCost for each that is hashed, and a unit for each pair that its keys let through.
std::optional<Tree> Region::combine(const Tree &Left, const Tree &Right) const {
  const Leaf *LeftLeaf = leafOf(Left), *RightLeaf = leafOf(Right);
  if (LeftLeaf && LeftLeaf->Test)
    return RightLeaf && RightLeaf->Test ? std::nullopt : combine(Right, Left);
  Tree Joined{Left.Inputs | Right.Inputs, 0, Left.Cost + Right.Cost, &Left, &Right};
  double Smaller = std::min(Left.Rows, Right.Rows);
  Joined.Cost += Left.Rows + Right.Rows + (BuildCost - 1) * Smaller;
  if (RightLeaf && RightLeaf->Test) {
    if (RightLeaf->Tested & ~Left.Inputs)
      return std::nullopt;
    Joined.Rows = Left.Rows * Graph.Estimates.survivors(*RightLeaf->Test, Right.Rows);
  } else {
    KeyCombinations Keys;
    bool HasKeys = false;
    for (const std::vector<Member> &Members : Classes) {
      const Member *First = memberIn(Members, Left.Inputs),
                   *Second = memberIn(Members, Right.Inputs);
      if (First && Second) {
        Keys.add(First->Values, Second->Values);
        HasKeys = true;
      }
    }
    double Pairs = Left.Rows * Right.Rows / Keys.count();
    Joined.Rows = Pairs;
    for (const Term &T : Terms)
      if (startsAt(T.Inputs, Joined)) {
        Joined.Rows *= T.Share;
        HasKeys |= asEquality(T.Condition) != nullptr;
      }
    Joined.Cost += Pairs * (HasKeys || Smaller <= 1 ? 1 : CrossCost);
    if (Left.Rows < Right.Rows)
      std::swap(Joined.Left, Joined.Right);
  }
  Joined.Rows = std::max(Joined.Rows, 1.0);
  return Joined;
}

/// Dynamic programming: Trees[Set] becomes the cheapest tree for that set of leaves. A set's
/// subsets are smaller numbers, so they are done before it, and it need only try each way to cut it
/// in two. `(Part - 1) & Inputs` is the next smaller subset, and stopping at the half visits each
/// cut once.
const Tree *Region::search() {
  Trees.resize(size_t(1) << Leaves.size());
  for (InputSet Inputs = 1; Inputs < Trees.size(); ++Inputs) {
    Tree &Best = Trees[Inputs];
    if (std::has_single_bit(Inputs))
      Best = {Inputs, Leaves[std::countr_zero(Inputs)].Op->Size.Rows};
    for (InputSet Part = (Inputs - 1) & Inputs; Part > (Inputs ^ Part);
         Part = (Part - 1) & Inputs) {
      const Tree &Left = Trees[Inputs ^ Part], &Right = Trees[Part];
      if (!Left.Inputs || !Right.Inputs || (Best.Inputs && Left.Cost + Right.Cost >= Best.Cost))
        continue;
      if (std::optional<Tree> Joined = combine(Left, Right))
        if (!Best.Inputs || Joined->Cost < Best.Cost)
          Best = *Joined;
    }
  }
  return &Trees.back();
}

/// Joins the two trees whose own join is cheapest, until one is left.
const Tree *Region::joinGreedily() {
  Trees.reserve(2 * Leaves.size());
  std::vector<const Tree *> Open;
  for (auto [Index, Input] : llvm::enumerate(Leaves))
    Open.push_back(&Trees.emplace_back(Tree{InputSet(1) << Index, Input.Op->Size.Rows}));
  auto OwnCost = [](const Tree &T) { return T.Cost - T.Left->Cost - T.Right->Cost; };
  while (Open.size() > 1) {
    Tree Best;
    for (size_t I = 0; I < Open.size(); ++I)
      for (size_t J = I + 1; J < Open.size(); ++J)
        if (std::optional<Tree> Joined = combine(*Open[I], *Open[J]))
          if (!Best.Inputs || OwnCost(*Joined) < OwnCost(Best))
            Best = *Joined;
    llvm::erase_if(Open, [&](const Tree *T) { return T->Inputs & Best.Inputs; });
    Open.push_back(&Trees.emplace_back(Best));
  }
  return Open[0];
}

Operator *Region::rebuild(const Tree &T) {
  Predicates Conditions;
  for (const Term &Next : Terms)
    if (startsAt(Next.Inputs, T))
      Conditions.push_back(Next.Condition);
  if (const Leaf *Input = leafOf(T)) {
    if (Conditions.empty())
      return Input->Op;
    auto *Filter = Graph.append<FilterOp>(Input->Op);
    Filter->Condition = Graph.allOf(Conditions);
    return Filter;
  }
  auto *Join = Graph.append<JoinOp>(rebuild(*T.Left));
  link(rebuild(*T.Right), Join);
  Join->Aliases.resize(2);
  const Leaf *Right = leafOf(*T.Right);
  JoinStep &Step = Join->Steps.emplace_back(Right ? Right->Test.value_or(JoinStep()) : JoinStep());
  for (const std::vector<Member> &Members : Classes) {
    const Member *First = memberIn(Members, T.Left->Inputs),
                 *Second = memberIn(Members, T.Right->Inputs);
    if (First && Second) {
      Step.LeftKeys.push_back(First->Value);
      Step.RightKeys.push_back(Second->Value);
      Step.NullSafe.push_back(false);
    }
  }
  addJoinTerms(Graph, *Join, Conditions);
  deriveOutputs(*Join);
  return Join;
}

void Region::reorder() {
  if (!isWorthReordering())
    return;
  findOrigins();
  classifyConditions();
  shareDomains();
  // A constant is a condition of no input in particular; it filters the first.
  for (Term &T : Terms)
    if (!T.Inputs)
      T.Inputs = 1;
  const Tree *Best = Leaves.size() <= MostForSearch ? search() : joinGreedily();
  llvm::for_each(Interior, unlinkInputs);
  moveConsumers(&Top, rebuild(*Best));
}

void reorderJoins(OperatorGraph &Graph) {
  if (Graph.all<JoinOp>().size() < 2)
    return;
  choosePartitions(Graph);
  std::vector<Operator *> Operators = Graph.operators();
  for (Operator *Op : Operators)
    Graph.Estimates.estimate(*Op);
  llvm::DenseSet<Operator *> Taken;
  for (Operator *Op : llvm::reverse(Operators)) {
    if (!isa<JoinOp>(Op) || Taken.contains(Op) || !canMove(Op))
      continue;
    Region Joins(Graph, *cast<JoinOp>(Op));
    Taken.insert(Joins.interior().begin(), Joins.interior().end());
    Joins.reorder();
  }
  for (Operator *Op : Graph.operators())
    deriveOutputs(*Op);
}

} // namespace hivec
