// The build side is collected and indexed, and the probe side streams past it. Either side of any
// kind of join can be the build side: a probe row is known to be unmatched at once, and build rows
// are marked when they match, and looked through at the end.
//
// When the build side does not fit in memory, both sides go to disk in hash partitions, which are
// joined one by one, and divided again if need be. A build side that hashing cannot divide, with no
// key or mostly one, is joined a block at a time.
//
// Where the keys leave many pairs, a range or an OR in the rest of the condition finds the few that
// are worth testing.

#include "Exec/Nodes/HashJoin.h"

#include "Basic/Error.h"
#include "Exec/Nodes/SmallOrder.h"
#include "Exec/Runtime/HashPartitions.h"
#include "Exec/Runtime/JoinTable.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {
namespace {

using Side = JoinSpec::Side;

/// Which of a side's rows are given on their own, without a row of the other side.
enum class Alone : uint8_t { None, Matched, Unmatched };

Alone aloneOf(JoinKind Kind, Side Of) {
  if (Kind == JoinKind::Full || Kind == (Of == Side::Left ? JoinKind::Left : JoinKind::Right))
    return Alone::Unmatched;
  if (Of == Side::Left && (Kind == JoinKind::Semi || Kind == JoinKind::Anti))
    return Kind == JoinKind::Semi ? Alone::Matched : Alone::Unmatched;
  return Alone::None;
}

bool givesPairs(JoinKind Kind) { return Kind != JoinKind::Semi && Kind != JoinKind::Anti; }

/// A JoinSpec, seen from the build and probe sides.
struct Roles {
  Roles(const JoinSpec &Spec, ArrayRef<Node *> Inputs, Side Build)
      : Spec(Spec), Build(Build), Probe(Side(1 - Build)), BuildTypes(Inputs[Build]->Types),
        ProbeTypes(Inputs[Probe]->Types), Pairs(givesPairs(Spec.Kind)),
        BuildAlone(aloneOf(Spec.Kind, Build)), ProbeAlone(aloneOf(Spec.Kind, Probe)) {}

  /// The values that the shortcut compares, and then the keys. Nothing when one fails, which the
  /// condition might never have computed for that row.
  std::optional<Batch> shortcutValues(Evaluator &Compute, const Batch &Rows, Side Of) const try {
    Batch Values = Compute.run(Rows);
    Values.materialize();
    for (unsigned Key : Spec.Keys[Of])
      Values.Columns.emplace_back(Rows[Key]);
    return Values;
  } catch (const Error &Failure) {
    if (Failure.Code != ErrorMsg::FUNCTION_FAILED)
      throw;
    return std::nullopt;
  }

  /// Puts Others, the columns of the side that is not Own, beside those of Rows.
  static Batch beside(Batch Rows, Side Own, std::vector<BatchColumn> Others) {
    Rows.Columns.insert(Own == Side::Left ? Rows.Columns.end() : Rows.Columns.begin(),
                        std::make_move_iterator(Others.begin()),
                        std::make_move_iterator(Others.end()));
    return Rows;
  }

  const JoinSpec &Spec;
  const Side Build, Probe;
  const TypeList &BuildTypes, &ProbeTypes;
  const bool Pairs;
  Alone BuildAlone, ProbeAlone;
  bool OnlyMarks = false; ///< The pairs are given by another pass.
};

/// A build side in memory, as the sink of the probe side.
class Probing : public Sink {
public:
  Probing(Run &TheRun, const Roles &Sides, Batch BuildRows, Sink &Next)
      : TheRun(TheRun), Sides(Sides), Build(std::move(BuildRows)), Next(Next),
        Table(TheRun, columnsAt(Build, Sides.Spec.Keys[Sides.Build]), Build.Rows,
              Sides.Spec.NullSafe, Sides.Spec.Merges),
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

  Consumer &open(Lane &TheLane) override;
  bool isSatisfied() const override { return Next.isSatisfied(); }

  bool isMarked(uint32_t Row) const { return Marks[Row].load(std::memory_order_relaxed); }
  void mark(uint32_t Row) {
    if (!isMarked(Row))
      Marks[Row].store(true, std::memory_order_relaxed);
  }

  /// Gives the build rows that stand alone.
  void finish() {
    if (Sides.BuildAlone == Alone::None)
      return;
    Selection Rows;
    for (uint32_t Row = 0; Row < Build.Rows; ++Row)
      if (isMarked(Row) == (Sides.BuildAlone == Alone::Matched))
        Rows.push_back(Row);
    runSelection(TheRun, Next,
                 Sides.Pairs ? Roles::beside(Build, Sides.Build, nullColumns(Sides.ProbeTypes))
                             : Build,
                 Rows);
  }

  Run &TheRun;
  const Roles &Sides;
  const Batch Build;
  Sink &Next;
  const JoinTable Table;
  std::unique_ptr<CandidateIndex> Candidates;

private:
  std::vector<std::atomic<bool>> Marks;
};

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

Consumer &Probing::open(Lane &TheLane) { return TheLane.make<Prober>(*this, Next.open(TheLane)); }

class HashJoin : public Node {
public:
  HashJoin(Run &TheRun, Node &Left, Node &Right, JoinSpec Spec)
      : Node(TheRun, outputTypes(Left, Right, Spec.Kind), {&Left, &Right}), Spec(std::move(Spec)) {}

  // Rows of the other side whose key is equal to a refused value give only refused rows.
  bool offerFilter(unsigned Column, const KeyFilterPtr &Filter) override {
    unsigned LeftWidth = Inputs[Side::Left]->Types.size();
    Side Own = Column < LeftWidth ? Side::Left : Side::Right, Other = Side(1 - Own);
    unsigned Position = Column - (Own == Side::Left ? 0 : LeftWidth);
    for (auto [OwnKey, OtherKey] : llvm::zip(Spec.Keys[Own], Spec.Keys[Other]))
      if (OwnKey == Position)
        Inputs[Other]->offerFilter(OtherKey, Filter);
    return Inputs[Own]->offerFilter(Position, Filter);
  }

  void produce(Sink &Target) override {
    Roles Sides(Spec, Inputs, Spec.Build);
    RowStore Build(TheRun, Sides.BuildTypes, JoinTable::BytesPerRow);
    Inputs[Spec.Build]->produce(Build);
    Build.seal();
    if (Spec.TookBackup && (!Build.fitsInMemory() || Build.bytes() > Spec.MostBuildBytes))
      *Spec.TookBackup = true;
    SmallOrder Small(TheRun, Types, Target, [this](const Batch &Rows) { return keyOrder(Rows); });
    bool Sorts = (Spec.InKeyOrder || (Spec.TookBackup && *Spec.TookBackup)) && Spec.numKeys() != 0;
    join(
        Sides, Build, [&](Sink &Output) { Inputs[Sides.Probe]->produce(Output); },
        Sorts ? Small : Target,
        /*Level=*/0);
    Small.finish();
  }

private:
  using Source = function_ref<void(Sink &)>;

  static TypeList outputTypes(const Node &Left, const Node &Right, JoinKind Kind) {
    TypeList Types = Left.Types;
    if (givesPairs(Kind))
      llvm::append_range(Types, Right.Types);
    return Types;
  }

  /// The order in which a shuffle join gives these joined rows. A padded left key stands for the
  /// right.
  Selection keyOrder(const Batch &Rows) const {
    Batch Keys{{}, Rows.Rows};
    for (auto [LeftKey, RightKey] : llvm::zip(Spec.Keys[Side::Left], Spec.Keys[Side::Right])) {
      VectorPtr Values = Rows[LeftKey];
      if (aloneOf(Spec.Kind, Side::Right) != Alone::None) {
        const Vector &Own = *Rows[LeftKey],
                     &Other = *Rows[Inputs[Side::Left]->Types.size() + RightKey];
        Values = Vector::create(Own.type());
        for (size_t Row = 0; Row < Rows.Rows; ++Row)
          Values->appendFrom(Own.isNull(Row) ? Other : Own, Row);
      }
      Keys.Columns.emplace_back(std::move(Values));
    }
    return sortRows(TheRun, Keys, leadingKeys(Keys.Columns.size()));
  }

  void join(const Roles &Sides, RowStore &Build, Source Probe, Sink &Target, unsigned Level) {
    if (Build.rows() == 0 && Sides.ProbeAlone != Alone::Unmatched)
      return;
    bool MayDivide = Spec.numKeys() != 0 && Level <= SpillPartitions::MaxLevel;
    if (Build.fitsInMemory())
      joinInMemory(Sides, Build.take(), Probe, Target, /*IsWhole=*/Level == 0);
    else if (MayDivide)
      joinPartitions(Sides, Build, Probe, Target, Level);
    else
      joinInBlocks(Sides, Build, Probe, Target);
    Build.clear();
  }

  /// When Build IsWhole, a probe row with none of its keys matches nothing, so the keys are offered
  /// as a filter to the nodes below the probe side.
  void joinInMemory(const Roles &Sides, Batch Build, Source Probe, Sink &Target, bool IsWhole) {
    Probing Table(TheRun, Sides, std::move(Build), Target);
    if (IsWhole && Spec.FiltersProbe && Sides.ProbeAlone != Alone::Unmatched)
      for (unsigned Key = 0; Key < Spec.numKeys(); ++Key)
        if (!Spec.NullSafe[Key])
          Inputs[Sides.Probe]->offerFilter(Spec.Keys[Sides.Probe][Key], Table.Table.filterFor(Key));
    Probe(Table);
    Table.finish();
  }

  /// Streamed passes each block of Held. A row of Held is known to stand alone when its block has
  /// been passed, but a row of Streamed never is, so none of those is given alone.
  void passBlocks(Roles Sides, RowStore &Held, const RowStore &Streamed, Sink &Target) {
    Sides.ProbeAlone = Alone::None;
    while (Held.numChunks() != 0 && !Target.isSatisfied())
      joinInMemory(
          Sides, Held.take(TheRun.Memory.workingSet()),
          [&](Sink &Output) { Streamed.replay(Output); }, Target, /*IsWhole=*/false);
  }

  /// For a build side that hashing cannot divide. The side whose rows may stand alone is the one
  /// that is held in blocks; for a full join, each in turn.
  void joinInBlocks(Roles Sides, RowStore &Build, Source Probe, Sink &Target) {
    RowStore Kept(TheRun, Sides.ProbeTypes, JoinTable::BytesPerRow);
    Probe(Kept);
    Kept.seal();
    if (Sides.ProbeAlone == Alone::None)
      return passBlocks(Sides, Build, Kept, Target);
    if (Sides.BuildAlone != Alone::None) {
      RowStore Copy(TheRun, Sides.BuildTypes, JoinTable::BytesPerRow);
      Copy.spill();
      Build.replay(Copy);
      Sides.OnlyMarks = true;
      passBlocks(Sides, Copy, Kept, Target);
    }
    passBlocks(Roles(Spec, Inputs, Sides.Probe), Kept, Build, Target);
  }

  static void divide(Source From, ArrayRef<unsigned> Keys, SpillPartitions &Into) {
    CallbackSink Divider(
        [&](unsigned Thread, const Batch &Rows) { Into.add(Thread, Rows, hashRows(Rows, Keys)); });
    From(Divider);
    Into.seal();
  }

  void joinPartitions(const Roles &Sides, RowStore &Build, Source Probe, Sink &Target,
                      unsigned Level) {
    SpillPartitions BuildParts(TheRun, Sides.BuildTypes, Level, JoinTable::BytesPerRow),
        ProbeParts(TheRun, Sides.ProbeTypes, Level);
    size_t BuildRows = Build.rows();
    divide([&](Sink &Output) { Build.replay(Output); }, Spec.Keys[Spec.Build], BuildParts);
    Build.clear();
    divide(Probe, Spec.Keys[Sides.Probe], ProbeParts);
    for (unsigned Part = 0; Part < SpillPartitions::Count && !Target.isSatisfied(); ++Part) {
      // A part with most of the rows has one key, which no further hashing divides.
      bool IsSkewed = BuildParts[Part].rows() > BuildRows / 2;
      join(
          Sides, BuildParts[Part], [&](Sink &Output) { ProbeParts[Part].replay(Output); }, Target,
          (IsSkewed ? SpillPartitions::MaxLevel : Level) + 1);
      ProbeParts[Part].clear();
    }
  }

  const JoinSpec Spec;
};

} // namespace

NodePtr makeHashJoin(Run &TheRun, Node &Left, Node &Right, JoinSpec Spec) {
  return std::make_unique<HashJoin>(TheRun, Left, Right, std::move(Spec));
}

} // namespace hivec::exec
