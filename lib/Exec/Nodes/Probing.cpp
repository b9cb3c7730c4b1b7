#include "Exec/Nodes/Probing.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {

namespace {

/// One thread's probing. For a batch it looks up each row's chain, lists the pairs of rows, at most
/// a batch of them at a time, and keeps those that meet the condition. No value is copied: the
/// build side's columns are passed on as dictionaries, with the pairs' build rows as their codes.
class Prober : public Consumer {
public:
  Prober(Probing &Shared, Consumer &Next)
      : Shared(Shared), Sides(Shared.Sides), Table(Shared.Table),
        Out(Shared.TheRun, Shared.Next, Next), Scratch(Table) {
    if (Sides.Spec.Condition)
      Condition.emplace(*Sides.Spec.Condition);
    if (Shared.Candidates) {
      Search = Shared.Candidates->search();
      SearchedValues.emplace(Sides.Spec.Shortcut->Values[Sides.Probe]);
    }
  }

  void push(const Batch &Rows) override {
    Table.find(columnsAt(Rows, Sides.Spec.Keys[Sides.Probe]), Rows.Rows, Scratch, Cursors);
    if (!Sides.Pairs && !Condition)
      return pushExistence(Rows);
    Matched.assign(Rows.Rows, false);
    std::optional<Batch> Searched =
        Search ? Sides.shortcutValues(*SearchedValues, Rows, Sides.Probe) : std::nullopt;
    if (Searched)
      Search->begin(*Searched);
    for (uint32_t Begin = 0; Begin < Rows.Rows;) {
      Pairs Found;
      uint32_t End = Searched ? pairUpCandidates(Begin, Found) : pairUp(Begin, Found);
      if (Condition && !Found.Probe.empty())
        Found.keep(Condition->select(combine(Rows, Found)));
      noteMatches(Found);
      if (Sides.Pairs && Sides.ProbeAlone == Alone::Unmatched)
        addUnmatched(Found, Begin, End);
      if (!Out.pushWhole(Sides.Pairs && !Sides.OnlyMarks ? combine(Rows, std::move(Found))
                                                         : Batch()))
        return Waiting.clear();
      Begin = End;
    }
    if (!Sides.Pairs && Sides.ProbeAlone != Alone::None)
      pushAlone(Rows, [&](uint32_t Row) { return Matched[Row]; });
  }

private:
  struct Pairs {
    Selection Probe, Build;

    void keep(const Selection &Kept) {
      for (size_t I = 0; I < Kept.size(); ++I) {
        Probe[I] = Probe[Kept[I]];
        Build[I] = Build[Kept[I]];
      }
      resize(Kept.size());
    }
    void resize(size_t Count) {
      Probe.resize(Count);
      Build.resize(Count);
    }
  };

  template <typename F> void pushAlone(const Batch &Rows, F HasMatch) {
    Selection Kept(Rows.Rows);
    const bool Wanted = Sides.ProbeAlone == Alone::Matched;
    size_t Count = 0;
    for (uint32_t Row = 0; Row < Rows.Rows; ++Row) {
      Kept[Count] = Row;
      Count += HasMatch(Row) == Wanted;
    }
    Kept.resize(Count);
    Out.pushWhole(Count == Rows.Rows ? Rows : Rows.select(share(std::move(Kept))));
  }

  /// A semi or anti join on keys alone.
  void pushExistence(const Batch &Rows) {
    if (Sides.ProbeAlone != Alone::None)
      return pushAlone(Rows, [&](uint32_t Row) { return Cursors[Row] != NoRow; });
    for (uint32_t Match : Cursors)
      for (; Match != NoRow && !Shared.isMarked(Match); Match = Table.next(Match))
        Shared.mark(Match);
  }

  /// Pairs probe rows, from Begin on, with their matches. Gives the first that may have more.
  uint32_t pairUp(uint32_t Begin, Pairs &Found) {
    const size_t Rows = Cursors.size(), Room = std::max(Rows, Shared.TheRun.BatchRows);
    size_t Count = 0;
    uint32_t Row = Begin;
    if (Table.hasUniqueKeys()) {
      Found.resize(Rows);
      for (; Row < Rows; ++Row) {
        Found.Probe[Count] = Row;
        Found.Build[Count] = Cursors[Row];
        Count += Cursors[Row] != NoRow;
      }
    } else {
      Found.resize(Room);
      const bool OneIsEnough = !Sides.Pairs && Sides.ProbeAlone != Alone::None;
      if (OneIsEnough && Matched[Row])
        ++Row;
      for (; Row < Rows; ++Row) {
        uint32_t Match = Cursors[Row];
        for (; Match != NoRow && Count < Room; Match = Table.next(Match), ++Count) {
          Found.Probe[Count] = Row;
          Found.Build[Count] = Match;
        }
        if (Match != NoRow) {
          Cursors[Row] = Match;
          break;
        }
      }
    }
    Found.resize(Count);
    return Row;
  }

  /// The same by the shortcut, in the same order. The candidates of a row that are left over wait.
  uint32_t pairUpCandidates(uint32_t Begin, Pairs &Found) {
    const size_t Room = Shared.TheRun.BatchRows;
    const bool OneIsEnough = !Sides.Pairs && Sides.ProbeAlone != Alone::None;
    uint32_t Row = Begin;
    for (; Row < Cursors.size() && Found.Build.size() < Room; ++Row) {
      if (Waiting.empty() && Cursors[Row] != NoRow) {
        Search->find(Row, Waiting);
        llvm::sort(Waiting, std::greater());
        Waiting.erase(llvm::unique(Waiting), Waiting.end());
      } else if (OneIsEnough && Matched[Row]) {
        Waiting.clear();
      }
      for (; !Waiting.empty() && Found.Build.size() < Room; Waiting.pop_back())
        Found.Build.push_back(Waiting.back());
      Found.Probe.resize(Found.Build.size(), Row);
      if (!Waiting.empty())
        break;
    }
    return Row;
  }

  void noteMatches(const Pairs &Found) {
    if (Sides.ProbeAlone != Alone::None)
      for (uint32_t Row : Found.Probe)
        Matched[Row] = true;
    if (Sides.BuildAlone != Alone::None)
      for (uint32_t Row : Found.Build)
        Shared.mark(Row);
  }

  /// Puts the probe rows in [Begin, End) that found no match in their places among the pairs, with
  /// NoRow for a partner. It merges from the back, and so needs no second list.
  void addUnmatched(Pairs &Found, uint32_t Begin, uint32_t End) const {
    size_t From = Found.Probe.size();
    size_t To = From + std::count(Matched.begin() + Begin, Matched.begin() + End, false);
    Found.resize(To);
    for (uint32_t Row = End; From != To;) {
      if (Matched[--Row])
        continue;
      while (From != 0 && Found.Probe[From - 1] > Row) {
        Found.Probe[--To] = Found.Probe[--From];
        Found.Build[To] = Found.Build[From];
      }
      Found.Probe[--To] = Row;
      Found.Build[To] = NoRow;
    }
  }

  Batch combine(const Batch &Rows, Pairs Found) const {
    if (Found.Probe.empty())
      return {};
    bool IsEachRowOnce = Table.hasUniqueKeys() && Found.Probe.size() == Rows.Rows;
    SelectionPtr BuildRows = share(std::move(Found.Build));
    std::vector<BatchColumn> Others;
    Others.reserve(Shared.Build.Columns.size());
    for (const BatchColumn &C : Shared.Build.Columns)
      Others.emplace_back(CodedColumn{C.get(), BuildRows});
    return Roles::beside(IsEachRowOnce ? Rows : Rows.select(share(std::move(Found.Probe))),
                         Sides.Probe, std::move(Others));
  }

  Probing &Shared;
  const Roles &Sides;
  const JoinTable &Table;
  Outlet Out;
  JoinTable::Scratch Scratch;
  std::optional<Evaluator> Condition;
  Selection Cursors; ///< For each probe row, its next match.
  Buffer<bool> Matched;
  std::unique_ptr<CandidateIndex::Search> Search;
  std::optional<Evaluator> SearchedValues;
  Selection Waiting; ///< From the last to the next.
};

} // namespace

Probing::Probing(Run &TheRun, const Roles &Sides, Batch BuildRows, Sink &Next)
    : TheRun(TheRun), Sides(Sides), Build(std::move(BuildRows)), Next(Next),
      Table(TheRun, columnsAt(Build, Sides.Spec.Keys[Sides.Build]), Build.Rows, Sides.Spec.NullSafe,
            Sides.Spec.Merges),
      Marks(Sides.BuildAlone == Alone::None ? 0 : Build.Rows) {
  constexpr size_t FewRowsOfKey = 64;
  const JoinSpec &Spec = Sides.Spec;
  if (!Spec.Shortcut || Build.Rows <= FewRowsOfKey * Table.distinctKeys())
    return;
  Evaluator Compute(Spec.Shortcut->Values[Sides.Build]);
  std::optional<Batch> Values = Sides.shortcutValues(Compute, Build, Sides.Build);
  if (!Values)
    return;
  for (BatchColumn &Column : Values->Columns)
    Column = flatten(Column.get(), Build.Rows);
  Candidates = CandidateIndex::create(TheRun, *Spec.Shortcut, Sides.Build == Side::Left, *Values);
}

Consumer &Probing::open(Lane &TheLane) { return TheLane.make<Prober>(*this, Next.open(TheLane)); }

void Probing::finish() {
  if (Sides.BuildAlone == Alone::None)
    return;
  Selection Rows;
  for (uint32_t Row = 0; Row < Build.Rows; ++Row)
    if (isMarked(Row) == (Sides.BuildAlone == Alone::Matched))
      Rows.push_back(Row);
  runSelection(
      TheRun, Next,
      Sides.Pairs ? Roles::beside(Build, Sides.Build, nullColumns(Sides.ProbeTypes)) : Build, Rows);
}

} // namespace hivec::exec
