// Narrows a batch one test at a time, so that a column is read only for the rows that are left.
// Each thread learns which tests drop rows most cheaply, and runs those first.
#include "Exec/Nodes/Streaming.h"
#include "Vector/Cast.h"
#include "Vector/Compare.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <chrono>

namespace hivec::exec {
namespace {

/// Whether Value can neither fail nor keep state, so that it may run before the terms that precede
/// it.
bool isHarmless(const Expr *Value) {
  static constexpr std::array Plain = {
      "=",   "==", "<>",  "!=", "<",    "<=",      ">",      ">=",       "<=>",
      "and", "or", "not", "in", "like", "between", "isnull", "isnotnull"};
  const auto *Call = dyn_cast<CallExpr>(Value);
  return (!Call || llvm::is_contained(Plain, Call->Fn->Name)) &&
         llvm::all_of(Value->Args, isHarmless);
}

void addPredicate(const Expr *Left, ColumnPredicate::Comparison Op, const Expr *Right,
                  const Layout &Columns, std::vector<ColumnPredicate> &Out) {
  const auto *Reference = dyn_cast<ColumnExpr>(Left);
  const auto *Constant = dyn_cast<ConstantExpr>(Right);
  if (!Reference || !Constant || !Left->Ty->isPrimitive() || Constant->Value->isNull(0))
    return;
  // The two sides may differ in length or scale, and the reader wants the column's.
  VectorPtr Value = castVector(Constant->Value, 1, Left->Ty, Conventions());
  if (equalCells(*castVector(Value, 1, Right->Ty, Conventions()), 0, *Constant->Value, 0))
    Out.push_back({Columns.lookup(Reference->Id), Op, std::move(Value)});
}

/// Adds what Term says about the range of a column, by which a reader can skip parts of a file.
void findPredicates(const Expr *Term, const Layout &Columns, std::vector<ColumnPredicate> &Out) {
  using enum ColumnPredicate::Comparison;
  const auto *Call = dyn_cast<CallExpr>(Term);
  if (!Call)
    return;
  ArrayRef<const Expr *> Args = Call->Args;
  if (Call->Fn->Name == "between") {
    addPredicate(Args[0], GreaterEqual, Args[1], Columns, Out);
    addPredicate(Args[0], LessEqual, Args[2], Columns, Out);
    return;
  }
  using Pair = std::pair<ColumnPredicate::Comparison, ColumnPredicate::Comparison>;
  std::optional<Pair> Ops = llvm::StringSwitch<std::optional<Pair>>(Call->Fn->Name)
                                .Case("=", Pair(Equal, Equal))
                                .Case("==", Pair(Equal, Equal))
                                .Case("<", Pair(Less, Greater))
                                .Case("<=", Pair(LessEqual, GreaterEqual))
                                .Case(">", Pair(Greater, Less))
                                .Case(">=", Pair(GreaterEqual, LessEqual))
                                .Default(std::nullopt);
  if (Ops) {
    addPredicate(Args[0], Ops->first, Args[1], Columns, Out);
    addPredicate(Args[1], Ops->second, Args[0], Columns, Out);
  }
}

/// A term of the condition, or a key filter on a column.
struct Test {
  std::optional<Program> Term;
  bool MayMove = true;
  KeyFilterPtr Keys;
  unsigned Column = 0;
};

/// One thread's tests, in the order that has proved best.
class Sieve {
public:
  explicit Sieve(ArrayRef<Test> Tests) {
    for (const Test &T : Tests)
      Stages.push_back({&T, T.Term ? std::make_unique<Evaluator>(*T.Term) : nullptr});
  }

  void run(const Batch &Input, Consumer &Out) {
    bool Measuring = Stages.size() > 1 || (!Stages.empty() && Stages[0].Of->Keys);
    if (Measuring && ++Batches % ReviewInterval == 0)
      review();
    const Batch *Rows = &Input;
    Batch Narrowed;
    for (Stage &Test : Stages) {
      if (Test.Resting)
        continue;
      auto Start = std::chrono::steady_clock::now();
      Selection Kept = Test.Term ? Test.Term->select(*Rows) : Test.selectKeys(*Rows);
      Test.Nanos += double((std::chrono::steady_clock::now() - Start).count());
      Test.Seen += double(Rows->Rows);
      Test.Dropped += double(Rows->Rows - Kept.size());
      if (Kept.empty())
        return;
      if (Kept.size() != Rows->Rows)
        Rows = &(Narrowed = Rows->select(share(std::move(Kept))));
    }
    Out.push(*Rows);
  }

private:
  static constexpr unsigned ReviewInterval = 16, RestingReviews = 8;

  struct Stage {
    const Test *Of;
    std::unique_ptr<Evaluator> Term;
    double Nanos = 0, Seen = 0, Dropped = 0;
    /// The reviews left until a key filter that dropped little is tried again.
    unsigned Resting = 0;

    DictionaryResults ByEntry;

    Selection selectKeys(const Batch &Rows) {
      auto Flag = [&](const VectorPtr &Entries) {
        VectorPtr Pass = Vector::create(Type::boolean(), Entries->size());
        std::fill_n(Pass->data<bool>(), Entries->size(), false);
        for (uint32_t Entry : Of->Keys->select(*Entries, Entries->size()))
          Pass->data<bool>()[Entry] = true;
        return Pass;
      };
      std::optional<Selection> Kept = ByEntry.select(Rows.Columns[Of->Column].coded(), Flag);
      return Kept ? std::move(*Kept) : Of->Keys->select(*Rows[Of->Column], Rows.Rows);
    }

    double costPerDrop() const {
      // Every drop also costs a new selection, and thins out the columns that were already read.
      constexpr double NanosPerRow = 2;
      return (Nanos + NanosPerRow * Seen + 1) / (Dropped + 1e-3);
    }
  };

  /// Puts the tests that may move first, in the order of what each has paid for a dropped row. A
  /// key filter only saves work, so one that drops little is rested for a while. The counts are
  /// halved, so that the order follows the data as it changes.
  void review() {
    auto *Fixed = std::stable_partition(Stages.begin(), Stages.end(),
                                        [](const Stage &Test) { return Test.Of->MayMove; });
    std::stable_sort(Stages.begin(), Fixed, [](const Stage &Left, const Stage &Right) {
      return Left.costPerDrop() < Right.costPerDrop();
    });
    for (Stage &Test : Stages) {
      if (Test.Resting)
        --Test.Resting;
      else if (Test.Of->Keys && Test.Dropped < Test.Seen / 8)
        Test.Resting = RestingReviews;
      Test.Nanos /= 2;
      Test.Seen /= 2;
      Test.Dropped /= 2;
    }
  }

  SmallVector<Stage, 0> Stages;
  unsigned Batches = 0;
};

class Filter : public StreamingNode {
public:
  Filter(Run &TheRun, Node &Input, ArrayRef<const Expr *> Terms, const Layout &Columns)
      : StreamingNode(TheRun, Input.Types, Input), Sieves(TheRun) {
    for (const Expr *Term : Terms) {
      Tests.push_back({Program(Term, Columns), isHarmless(Term)});
      IsVolatile |= Tests.back().Term->IsVolatile;
      findPredicates(Term, Columns, Predicates);
    }
    // A volatile term must see the rows that it would see in the order written.
    if (IsVolatile)
      for (Test &T : Tests)
        T.MayMove = false;
  }

  bool offerFilter(unsigned Column, const KeyFilterPtr &Keys) override {
    if (IsVolatile)
      return false;
    if (input().offerFilter(Column, Keys))
      return true;
    Tests.push_back({std::nullopt, true, Keys, Column});
    if (Keys->Least) {
      Predicates.push_back({Column, ColumnPredicate::GreaterEqual, Keys->Least});
      Predicates.push_back({Column, ColumnPredicate::LessEqual, Keys->Greatest});
    }
    return true;
  }

  void connect(Sink &Target) override {
    StreamingNode::connect(Target);
    if (!IsVolatile)
      for (const ColumnPredicate &Predicate : Predicates)
        input().offerPredicate(Predicate);
  }

  Consumer &open(Lane &TheLane) override {
    Consumer &Out = Next->open(TheLane);
    if (Tests.empty())
      return Out;
    return TheLane.consume([&Out, &Own = Sieves.get(TheLane.Thread, Tests)](const Batch &Rows) {
      Own.run(Rows, Out);
    });
  }

private:
  std::vector<Test> Tests;
  std::vector<ColumnPredicate> Predicates;
  bool IsVolatile = false;
  PerThread<Sieve> Sieves;
};

} // namespace

NodePtr makeFilter(Run &TheRun, Node &Input, ArrayRef<const Expr *> Terms, const Layout &Columns) {
  return std::make_unique<Filter>(TheRun, Input, Terms, Columns);
}

} // namespace hivec::exec
