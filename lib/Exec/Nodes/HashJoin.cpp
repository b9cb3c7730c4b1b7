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

#include "Exec/Nodes/Probing.h"
#include "Exec/Nodes/SmallOrder.h"
#include "Exec/Runtime/HashPartitions.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {
namespace {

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
