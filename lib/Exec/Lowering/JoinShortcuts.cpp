#include "Exec/Lowering/JoinShortcuts.h"

#include "Plan/Joins.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {
namespace {

/// A value of each side, which compareCells orders as the condition does.
struct ValuePair {
  std::array<const Expr *, 2> Values;
  bool WasSwapped; ///< Whether the condition names the right side first.
};

class ShortcutFinder {
public:
  explicit ShortcutFinder(const std::array<Layout, 2> &Sides) : Sides(Sides) {}

  /// An OR of which each branch has an equality of the two sides.
  std::optional<JoinShortcut> alternativesOf(const Expr *Term) const {
    SmallVector<const Expr *> Open = {Term};
    std::vector<ValuePair> Pairs;
    std::vector<JoinShortcut::Alternative> Choices;
    while (!Open.empty()) {
      const Expr *Branch = Open.pop_back_val();
      if (asCall(Branch, "or")) {
        llvm::append_range(Open, Branch->Args);
        continue;
      }
      JoinShortcut::Alternative &Choice = Choices.emplace_back();
      for (const Expr *Part : conjuncts(Branch))
        if (const CallExpr *Equality = asEquality(Part))
          if (std::optional<ValuePair> Pair = pairOf(Part->Args[0], Part->Args[1])) {
            Choice.Values.push_back(Pairs.size());
            Choice.NullSafe.push_back(Equality->Fn->Name == "<=>");
            Pairs.push_back(*Pair);
          }
      if (Choice.Values.empty())
        return std::nullopt;
    }
    return JoinShortcut{JoinShortcut::Alternatives, compile(Pairs), std::move(Choices)};
  }

  /// Two comparisons of the sides, in opposite directions.
  std::optional<JoinShortcut> rangeOf(ArrayRef<const Expr *> Terms) const {
    std::array<std::optional<ValuePair>, 2> Bounds;
    auto AddAtMost = [&](const Expr *Less, const Expr *Greater) {
      if (std::optional<ValuePair> Pair = pairOf(Less, Greater); Pair && !Bounds[Pair->WasSwapped])
        Bounds[Pair->WasSwapped] = Pair;
    };
    // BETWEEN first, since its two bounds belong together.
    for (const Expr *Term : Terms)
      if (asCall(Term, "between")) {
        AddAtMost(Term->Args[1], Term->Args[0]);
        AddAtMost(Term->Args[0], Term->Args[2]);
      }
    for (const Expr *Term : Terms)
      if (asCall(Term, "<") || asCall(Term, "<="))
        AddAtMost(Term->Args[0], Term->Args[1]);
      else if (asCall(Term, ">") || asCall(Term, ">="))
        AddAtMost(Term->Args[1], Term->Args[0]);
    if (!Bounds[0] || !Bounds[1])
      return std::nullopt;
    return JoinShortcut{JoinShortcut::Range, compile({*Bounds[0], *Bounds[1]}), {}};
  }

private:
  bool isOfSide(const Expr *Value, const Layout &Side) const {
    bool ReadsOthers = false;
    forEachColumn(Value, [&](ColumnId Id) { ReadsOthers |= !Side.contains(Id); });
    return !ReadsOthers && readsColumns(Value) &&
           !(Program(Value, Side).CallFlags & (Volatile | UserClass));
  }

  /// A comparison has converted its arguments as far as that loses nothing.
  static bool areHeldAlike(const Type *Left, const Type *Right) {
    return Left->isPrimitive() && !Left->is(TypeKind::Void) &&
           Left->physical() == Right->physical() && Left->scale() == Right->scale();
  }

  std::optional<ValuePair> pairOf(const Expr *First, const Expr *Second) const {
    if (!areHeldAlike(First->Ty, Second->Ty) || !areHeldAlike(Second->Ty, First->Ty))
      return std::nullopt;
    if (isOfSide(First, Sides[0]) && isOfSide(Second, Sides[1]))
      return ValuePair{{First, Second}, false};
    if (isOfSide(Second, Sides[0]) && isOfSide(First, Sides[1]))
      return ValuePair{{Second, First}, true};
    return std::nullopt;
  }

  std::array<Program, 2> compile(ArrayRef<ValuePair> Pairs) const {
    auto OfSide = [&](size_t Side) {
      Predicates Values;
      for (const ValuePair &Pair : Pairs)
        Values.push_back(Pair.Values[Side]);
      return Program(Values, Sides[Side]);
    };
    return {OfSide(0), OfSide(1)};
  }

  const std::array<Layout, 2> &Sides;
};

} // namespace

std::optional<JoinShortcut> findShortcut(ArrayRef<const Expr *> Terms,
                                         const std::array<Layout, 2> &Sides) {
  ShortcutFinder Finder(Sides);
  for (const Expr *Term : Terms)
    if (std::optional<JoinShortcut> Found = Finder.alternativesOf(Term))
      return Found;
  return Finder.rangeOf(Terms);
}

} // namespace hivec::exec
