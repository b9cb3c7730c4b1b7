// Under a tolerance or a partial struct, matching is not an equivalence: 1.0 may match both 0.9 and
// 1.1, and taking the first that fits can leave another value without its only partner. So lists in
// any order are paired by a maximum bipartite matching. Values are first grouped by what must be
// equal, which leaves nothing to search when the rules are exact.
#include "Project/Testing/Rows/Matching.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

#include <cmath>
#include <limits>
#include <list>

namespace hivec {

MatchRules MatchRules::exactly(const Type *Ty) {
  MatchRules Rules;
  for (const Field &Part : Ty->fields())
    Rules.Parts.push_back(exactly(Part.Ty));
  return Rules;
}

bool MatchRules::isExact() const {
  return Absolute == 0 && Relative == 0 && !InAnyOrder && !IsPartial &&
         llvm::all_of(Parts, std::mem_fn(&MatchRules::isExact));
}

namespace {

using Positions = std::vector<size_t>;
constexpr size_t Unpaired = MatchStep::None;
/// Beyond so many pairs of values, a difference is not made as short as it could be.
constexpr size_t MostPairsTried = 1'000'000;

bool isWithinTolerance(const TestValue &Expected, const TestValue &Actual,
                       const MatchRules &Rules) {
  double Size = std::abs(Expected.Number), Distance = std::abs(Expected.Number - Actual.Number);
  double Rounding = Size * std::numeric_limits<double>::epsilon();
  if (Expected.Ty->is(TypeKind::Decimal)) {
    auto [Low, High] = std::minmax(Expected.Unscaled, Actual.Unscaled);
    double Unit = std::pow(10.0, Expected.Ty->scale());
    Size = std::abs(double(Expected.Unscaled) / Unit + Expected.Excess);
    Distance = double(__uint128_t(High) - __uint128_t(Low)) / Unit;
    Distance = std::abs(Distance + (Expected.Unscaled == High ? 1 : -1) * Expected.Excess);
  }
  // In binary, 1.01 is a little more than 0.01 from 1.
  double Limit = std::max(Rules.Absolute, Rules.Relative * Size) * (1 + 1e-12);
  return std::isfinite(Distance) && Distance <= Limit + (Limit > 0 ? Rounding : 0);
}

/// Values that match have the same such text.
std::string exactPartOf(const TestValue &Value, const MatchRules &Rules) {
  if (Value.K == TestValue::Null || Value.K == TestValue::Omitted)
    return "null";
  if (Rules.Absolute > 0 || Rules.Relative > 0 || Rules.IsPartial)
    return "*";
  if (Value.K == TestValue::Scalar)
    return Value.Text;
  std::vector<std::string> Parts;
  for (const TestValue &Item : Value.Items)
    Parts.push_back(Item.Key + ":" + exactPartOf(Item, Rules.Parts[Item.Part]));
  if (Rules.InAnyOrder)
    llvm::sort(Parts);
  return "[" + llvm::join(Parts, ",") + "]";
}

class Aligner {
public:
  Aligner(ArrayRef<TestValue> Expected, ArrayRef<TestValue> Actual, const MatchRules &Rules)
      : Expected(Expected), Actual(Actual), Rules(Rules), ActualOf(Expected.size(), Unpaired),
        ExpectedOf(Actual.size(), Unpaired), ReachedFrom(Actual.size(), Unpaired) {}

  /// Pairs as many as it can of the values that have no partner yet. Gives whether all have one.
  bool pairMatching() {
    llvm::StringMap<std::pair<Positions, Positions>> Groups;
    for (size_t Index : unpaired(ActualOf))
      Groups[exactPartOf(Expected[Index], Rules)].first.push_back(Index);
    for (size_t Index : unpaired(ExpectedOf))
      Groups[exactPartOf(Actual[Index], Rules)].second.push_back(Index);
    for (auto &Group : Groups)
      pairGroup(Group.second.first, Group.second.second);
    return Expected.size() == Actual.size() && !llvm::is_contained(ActualOf, Unpaired);
  }

  std::vector<MatchStep> alignInAnyOrder() {
    pairMatching();
    Positions Matched = ActualOf;
    pairSimilar(unpaired(ActualOf), unpaired(ExpectedOf));
    std::vector<MatchStep> Steps;
    for (auto [Index, Partner] : llvm::enumerate(ActualOf))
      Steps.push_back({Partner == Unpaired          ? MatchStep::Removed
                       : Matched[Index] == Unpaired ? MatchStep::Changed
                                                    : MatchStep::Same,
                       Index, Partner});
    for (size_t Index : unpaired(ExpectedOf))
      Steps.push_back({MatchStep::Added, Unpaired, Index});
    return Steps;
  }

  std::vector<MatchStep> alignInOrder() {
    pairLongestRun();
    Positions InPlace = ActualOf, InPlaceOfActual = ExpectedOf;
    pairMatching();
    std::vector<MatchStep> Steps;
    for (size_t Old = 0, New = 0; Old < Expected.size() || New < Actual.size();) {
      bool OldLeaves = Old < Expected.size() && InPlace[Old] == Unpaired;
      bool NewComes = New < Actual.size() && InPlaceOfActual[New] == Unpaired;
      if (OldLeaves && (!NewComes || ActualOf[Old] != Unpaired)) {
        Steps.push_back({MatchStep::Removed, Old, ActualOf[Old]});
        ++Old;
      } else if (NewComes && (!OldLeaves || ExpectedOf[New] != Unpaired)) {
        Steps.push_back({MatchStep::Added, ExpectedOf[New], New});
        ++New;
      } else {
        Steps.push_back({OldLeaves ? MatchStep::Changed : MatchStep::Same, Old++, New++});
      }
    }
    return Steps;
  }

private:
  static Positions unpaired(const Positions &Partners) {
    Positions Found;
    for (auto [Index, Partner] : llvm::enumerate(Partners))
      if (Partner == Unpaired)
        Found.push_back(Index);
    return Found;
  }
  bool fits(size_t Old, size_t New) const { return matches(Expected[Old], Actual[New], Rules); }
  void pair(size_t Old, size_t New) {
    ActualOf[Old] = New;
    ExpectedOf[New] = Old;
  }

  void pairGroup(const Positions &Olds, const Positions &News) {
    std::list<size_t> Free(News.begin(), News.end());
    for (size_t Old : Olds)
      if (auto Found = llvm::find_if(Free, [&](size_t New) { return fits(Old, New); });
          Found != Free.end()) {
        pair(Old, *Found);
        Free.erase(Found);
      }
    // What a search has reached in vain leads nowhere until the pairs change.
    size_t Left = Free.size();
    for (size_t Old : Olds)
      if (Left > 0 && ActualOf[Old] == Unpaired && augment(Old, News)) {
        --Left;
        for (size_t New : News)
          ReachedFrom[New] = Unpaired;
      }
  }

  /// Finds a partner for Start, by giving other values new ones.
  bool augment(size_t Start, const Positions &News) {
    Positions Queue = {Start};
    for (size_t Next = 0; Next < Queue.size(); ++Next)
      for (size_t New : News) {
        if (ReachedFrom[New] != Unpaired || !fits(Queue[Next], New))
          continue;
        ReachedFrom[New] = Queue[Next];
        if (ExpectedOf[New] != Unpaired) {
          Queue.push_back(ExpectedOf[New]);
          continue;
        }
        for (size_t Freed = New; Freed != Unpaired;) {
          size_t Old = ReachedFrom[Freed];
          pair(Old, std::exchange(Freed, ActualOf[Old]));
        }
        return true;
      }
    return false;
  }

  /// Pairs values that differ, those with the most fields in common first.
  void pairSimilar(const Positions &Olds, const Positions &News) {
    std::vector<std::tuple<int, size_t, size_t>> Candidates;
    if (Olds.size() * News.size() <= MostPairsTried)
      for (size_t Old : Olds)
        for (size_t New : News)
          if (int Common = countCommonFields(Expected[Old], Actual[New]))
            Candidates.emplace_back(-Common, Old, New);
    llvm::sort(Candidates);
    for (auto [Score, Old, New] : Candidates)
      if (ActualOf[Old] == Unpaired && ExpectedOf[New] == Unpaired)
        pair(Old, New);
    for (auto [Old, New] : llvm::zip(unpaired(ActualOf), unpaired(ExpectedOf)))
      pair(Old, New);
  }

  int countCommonFields(const TestValue &Old, const TestValue &New) const {
    int Common = 0;
    if (Old.K == TestValue::Struct)
      for (auto [Mine, Theirs] : llvm::zip(Old.Items, New.Items))
        Common += Mine.K != TestValue::Omitted && matches(Mine, Theirs, Rules.Parts[Mine.Part]);
    return Common;
  }

  /// Pairs a longest common subsequence.
  void pairLongestRun() {
    size_t First = 0, Olds = Expected.size(), News = Actual.size();
    for (; Olds && News && fits(First, First); ++First, --Olds, --News)
      pair(First, First);
    for (; Olds && News && fits(First + Olds - 1, First + News - 1); --Olds, --News)
      pair(First + Olds - 1, First + News - 1);
    if (Olds * News > MostPairsTried) {
      for (size_t Index : llvm::seq(First, First + std::min(Olds, News)))
        if (fits(Index, Index))
          pair(Index, Index);
      return;
    }
    std::vector<std::vector<unsigned>> Length(Olds + 1, std::vector<unsigned>(News + 1));
    for (size_t Old = Olds; Old-- > 0;)
      for (size_t New = News; New-- > 0;)
        Length[Old][New] = std::max({Length[Old + 1][New], Length[Old][New + 1],
                                     Length[Old + 1][New + 1] + fits(First + Old, First + New)});
    for (size_t Old = 0, New = 0; Old < Olds && New < News;)
      if (fits(First + Old, First + New))
        pair(First + Old++, First + New++);
      else
        ++(Length[Old + 1][New] >= Length[Old][New + 1] ? Old : New);
  }

  ArrayRef<TestValue> Expected, Actual;
  const MatchRules &Rules;
  Positions ActualOf, ExpectedOf, ReachedFrom;
};

} // namespace

bool matches(const TestValue &Expected, const TestValue &Actual, const MatchRules &Rules) {
  if (Expected.K == TestValue::Omitted)
    return true;
  if (Expected.K != Actual.K || Expected.Items.size() != Actual.Items.size())
    return false;
  if (Expected.K == TestValue::Scalar)
    return Expected.Text == Actual.Text || ((Rules.Absolute > 0 || Rules.Relative > 0) &&
                                            isWithinTolerance(Expected, Actual, Rules));
  if (Expected.K == TestValue::Array && Rules.InAnyOrder)
    return Aligner(Expected.Items, Actual.Items, Rules.Parts[0]).pairMatching();
  return llvm::equal(Expected.Items, Actual.Items, [&](const TestValue &Old, const TestValue &New) {
    return Old.Key == New.Key && matches(Old, New, Rules.Parts[Old.Part]);
  });
}

std::vector<MatchStep> alignValues(ArrayRef<TestValue> Expected, ArrayRef<TestValue> Actual,
                                   const MatchRules &Rules, bool InAnyOrder) {
  Aligner Lists(Expected, Actual, Rules);
  return InAnyOrder ? Lists.alignInAnyOrder() : Lists.alignInOrder();
}

} // namespace hivec
