// Runs an aggregate over each row's window frame.
//
// An accumulator can add rows and merge groups, but cannot take a row out again, so a frame cannot
// slide. Rows with the same frame share a result, and the different frames go one of three ways:
// - Short frames each get a group, to which all their rows are added.
// - Frames that only grow, as from UNBOUNDED PRECEDING, share one running state.
// - Other long frames are merged from the blocks of a segment tree, a logarithmic number for each.
//   That changes the order of the rows, so an aggregate that depends on it goes the first way, as
//   does one with DISTINCT.
//
// Under DISTINCT a row counts in a frame unless the last row with the same arguments is in it too.

#include "Exec/Nodes/WindowFrames.h"
#include "Exec/Runtime/Keys.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {

namespace {

/// Runs an aggregate over distinct frames, whose bounds never go back.
class FrameAggregator {
public:
  FrameAggregator(const Run &TheRun, const BoundAggregate &Aggregate, ArrayRef<VectorPtr> Args,
                  size_t Rows, std::vector<Span> Frames, const Accumulator *Common)
      : TheRun(TheRun), Aggregate(Aggregate), Args(Args), Rows(Rows), Frames(std::move(Frames)),
        Common(Common), Results(Vector::create(Aggregate.Result)) {}

  VectorPtr run(bool Distinct) {
    constexpr size_t FewPasses = 16;
    // The rows that would be added if each frame had a state of its own, or if one were kept
    // running.
    size_t Total = 0, Added = 0;
    for (size_t I = 0; I < Frames.size(); ++I) {
      Total += Frames[I].Length;
      Added += Frames[I].Length - (extendsPrevious(I) ? Frames[I - 1].Length : 0);
    }
    // Merging rounds floating-point results differently, which small results should not show.
    bool MayMerge = !Distinct && !Aggregate.DependsOnOrder &&
                    !(Aggregate.Result->isFloating() && Total < 100 * SmallInputRows);
    if (Distinct && Total != 0)
      findRepeats();
    if (Total <= FewPasses * Rows)
      addEveryRow();
    else if (Added <= Rows)
      addNewRows();
    else if (MayMerge)
      mergeBlocks();
    else
      addEveryRow();
    return Results;
  }

private:
  bool extendsPrevious(size_t I) const {
    return I != 0 && Frames[I].Offset == Frames[I - 1].Offset;
  }

  std::unique_ptr<Accumulator> create(size_t Groups) const {
    std::unique_ptr<Accumulator> State = Aggregate.Create();
    State->resize(Groups);
    return State;
  }

  /// Adds what all frames have in common to each of the first groups.
  void addCommon(Accumulator &State, size_t Groups) const {
    if (Common)
      State.merge(*Common, Selection(Groups), rowRange(0, Groups));
  }

  VectorList argumentsOf(ArrayRef<uint32_t> Chosen) const {
    VectorList Values;
    for (const VectorPtr &Arg : Args)
      Values.push_back(Arg->isConstant() ? Arg : Arg->gather(Chosen));
    return Values;
  }

  void findRepeats() {
    TypeList Types = typesOf(Args);
    KeyBlock Block(Types);
    Block.encode(Args, Rows, KeyBlock::IfNeeded);
    GroupTable Table(Types);
    Table.find(Block, AfterRepeat);
    Selection AfterLatest(Table.size());
    for (uint32_t Row = 0; Row < Rows; ++Row)
      AfterRepeat[Row] = std::exchange(AfterLatest[AfterRepeat[Row]], Row + 1);
  }

  bool countsIn(Span Frame, uint32_t Row) const {
    return AfterRepeat.empty() || AfterRepeat[Row] <= Frame.Offset;
  }

  /// A group for each frame, which gets each of its rows.
  void addEveryRow() {
    constexpr size_t PairsAtOnce = 4096;
    Selection Groups, Members;
    for (size_t First = 0, Count = 0; First < Frames.size(); First += Count) {
      TheRun.checkCancelled();
      size_t Pairs = 0;
      for (Count = 0; First + Count < Frames.size() && Pairs < PairsAtOnce; ++Count)
        Pairs += Frames[First + Count].Length;
      Groups.resize(Pairs);
      Members.resize(Pairs);
      size_t At = 0;
      for (uint32_t Group = 0; Group < Count; ++Group) {
        Span Frame = Frames[First + Group];
        for (uint32_t Row = Frame.Offset; Row < Frame.end(); ++Row) {
          Groups[At] = Group;
          Members[At] = Row;
          At += countsIn(Frame, Row);
        }
      }
      std::unique_ptr<Accumulator> State = create(Count);
      addCommon(*State, Count);
      if (At != 0)
        State->update(Groups.data(), argumentsOf(ArrayRef(Members).take_front(At)), At);
      State->finish(0, Count, *Results);
    }
  }

  /// A group for each row.
  std::unique_ptr<Accumulator> createLeaves() const {
    std::unique_ptr<Accumulator> Leaves = create(Rows);
    Leaves->update(rowRange(0, Rows).data(), Args, Rows);
    return Leaves;
  }

  /// For frames that only grow: one running state, which gets each frame's new rows.
  void addNewRows() {
    bool ByMerging = !Aggregate.Result->isFloating() && !Aggregate.DependsOnOrder;
    std::unique_ptr<Accumulator> Leaves = ByMerging ? createLeaves() : nullptr, State = create(1);
    const Selection Zeros(Rows);
    Selection New;
    for (size_t I = 0; I < Frames.size(); ++I) {
      uint32_t Begin = Frames[I].Offset;
      if (extendsPrevious(I)) {
        Begin = Frames[I - 1].end();
      } else {
        State->clear();
        State->resize(1);
        addCommon(*State, 1);
      }
      New.clear();
      for (uint32_t Row = Begin; Row < Frames[I].end(); ++Row)
        if (countsIn(Frames[I], Row))
          New.push_back(Row);
      if (ByMerging)
        State->merge(*Leaves, New, ArrayRef(Zeros).take_front(New.size()));
      else if (!New.empty())
        State->update(nullptr, argumentsOf(New), New.size());
      State->finish(0, 1, *Results);
    }
  }

  /// A segment tree, built and used a level at a time. At level L a block holds 2^L rows, and each
  /// frame is a range of blocks. A frame takes the block at either end whose sibling lies outside
  /// it; what is left is a whole number of the next level's blocks, which are then made by merging
  /// pairs.
  void mergeBlocks() {
    std::unique_ptr<Accumulator> Blocks = createLeaves(), State = create(Frames.size());
    addCommon(*State, Frames.size());
    for (size_t Count = Rows; Count != 0; Count /= 2) {
      TheRun.checkCancelled();
      Selection From, To;
      for (auto [Group, Frame] : llvm::enumerate(Frames)) {
        uint32_t Begin = Frame.Offset, End = Frame.end();
        if (Begin < End && Begin % 2)
          From.push_back(Begin++);
        if (Begin < End && End % 2)
          From.push_back(--End);
        To.resize(From.size(), Group);
        Frame = {Begin / 2, (End - Begin) / 2};
      }
      State->merge(*Blocks, From, To);
      To = From = rowRange(0, Count / 2 * 2);
      for (uint32_t &Block : To)
        Block /= 2;
      std::unique_ptr<Accumulator> Above = create(Count / 2);
      Above->merge(*Blocks, From, To);
      Blocks = std::move(Above);
    }
    State->finish(0, Frames.size(), *Results);
  }

  const Run &TheRun;
  const BoundAggregate &Aggregate;
  ArrayRef<VectorPtr> Args;
  const size_t Rows;
  std::vector<Span> Frames;
  const Accumulator *Common;
  /// Under DISTINCT: for each row, the row after the last one that has the same arguments, or 0.
  Selection AfterRepeat;
  VectorPtr Results;
};

} // namespace

VectorPtr aggregateFrames(const Run &TheRun, const WindowCall &Call, ArrayRef<VectorPtr> Args,
                          size_t ArgRows, const RowRanges &Frames, const Accumulator *Common) {
  size_t Rows = Frames.Begin.size();
  std::vector<Span> Different;
  Selection FrameOf(Rows);
  for (size_t Row = 0; Row < Rows; ++Row) {
    if (Row == 0 || Frames.Begin[Row] != Frames.Begin[Row - 1] ||
        Frames.End[Row] != Frames.End[Row - 1])
      Different.push_back({Frames.Begin[Row], Frames.End[Row] - Frames.Begin[Row]});
    FrameOf[Row] = Different.size() - 1;
  }
  VectorPtr Results =
      FrameAggregator(TheRun, Call.Aggregate, Args, ArgRows, std::move(Different), Common)
          .run(Call.Distinct);
  return Results->size() == Rows ? Results : Results->gather(FrameOf);
}

} // namespace hivec::exec
