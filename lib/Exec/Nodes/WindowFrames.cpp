// Finds each row's window frame, and runs an aggregate over the frames.
#include "Exec/Nodes/Window.h"

#include "Basic/Decimal.h"
#include "Exec/Runtime/Keys.h"
#include "Java/DateTime.h"

#include "Exec/Quirks.h"
#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {
namespace {

using Bound = WindowFrame::Bound;

/// Measures how far apart two values of a RANGE frame's key are.
class Ruler {
public:
  Ruler(const Vector &Values, const OrderKey &Order) : Values(Values), Order(Order) {
    const Type *Ty = Values.type();
    Unit = Ty->is(TypeKind::Decimal) ? PowersOfTen[Ty->scale()] : 1;
  }

  /// Other values have no distance, so that only a row's peers are near it.
  bool measures(size_t Row) const {
    return !Values.isNull(Row) && (Values.type()->isNumeric() || Values.type()->isDateTime());
  }

  /// For a row that is not measured: where the rows near it begin, or end when looking Forward.
  uint32_t edgeOfNear(uint32_t Row, bool Forward, const RowRanges &Partitions,
                      const RowRanges &Peers) const {
    uint32_t Edge = Forward ? Peers.End[Row] : Peers.Begin[Row];
    uint32_t Limit = Forward ? Partitions.End[Row] : Partitions.Begin[Row];
    bool MeetsNulls = Edge != Limit && Values.isNull(Forward ? Edge : Edge - 1);
    return MeetsNulls && quirks::rangeReachesNulls(Values.type()) ? Limit : Edge;
  }

  bool isTrailingNull(size_t Row) const { return Values.isNull(Row) && !Order.NullsFirst; }

  /// Whether rows that are not peers can be at no distance.
  bool isCoarse() const { return quirks::rangeIgnoresFraction(Values.type()); }

  /// The sign of Other's place in the order, seen from Offset units after Row.
  int side(size_t Other, size_t Row, int64_t Offset) const {
    if (Values.isNull(Other))
      return Order.NullsFirst ? -1 : 1;
    if (Order.Descending)
      std::swap(Other, Row);
    if (Values.type()->isFloating()) {
      double Distance = Values.get<double>(Other) - Values.get<double>(Row);
      return (Distance > double(Offset)) - (Distance < double(Offset));
    }
    Int128 To = position(Other), From = position(Row), Distance, Reach;
    if (__builtin_mul_overflow(Unit, Int128(Offset), &Reach))
      return Offset > 0 ? -1 : 1;
    if (__builtin_sub_overflow(To, From, &Distance))
      return To > From ? 1 : -1;
    return (Distance > Reach) - (Distance < Reach);
  }

private:
  Int128 position(size_t Row) const {
    Int128 Value = Values.getDecimal(Row);
    return isCoarse() ? floorDiv(Value, NanosPerSecond) : Value;
  }

  const Vector &Values;
  const OrderKey &Order;
  Int128 Unit;
};

Selection findBounds(Bound B, bool IsEnd, bool ByRange, const RowRanges &Partitions,
                     const RowRanges &Peers, const std::optional<Ruler> &Distances) {
  if (B.K == Bound::UnboundedPreceding || B.K == Bound::UnboundedFollowing)
    return B.K == Bound::UnboundedPreceding ? Partitions.Begin : Partitions.End;
  const int64_t Offset = B.K == Bound::CurrentRow  ? 0
                         : B.K == Bound::Preceding ? -B.Amount
                                                   : B.Amount;
  Selection Bounds = IsEnd ? Peers.End : Peers.Begin;
  if (!ByRange) {
    const int64_t Step = std::clamp<int64_t>(Offset, -int64_t(NoRow), NoRow) + IsEnd;
    for (uint32_t Row = 0; Row < Bounds.size(); ++Row)
      Bounds[Row] = std::clamp<int64_t>(Row + Step, Partitions.Begin[Row], Partitions.End[Row]);
    return Bounds;
  }
  if (!Distances || (B.K == Bound::CurrentRow && !Distances->isCoarse()))
    return Bounds;
  // An exclusive bound leaves out a row's peers too, except for NULLs at the end of the order.
  const bool IsExclusive = quirks::rangeExcludesBound(B, IsEnd);
  const bool PassesTies = IsEnd != IsExclusive;
  uint32_t At = 0;
  for (uint32_t Row = 0; Row < Bounds.size(); ++Row) {
    if (!Distances->measures(Row)) {
      bool Forward = PassesTies || (IsEnd && Distances->isTrailingNull(Row));
      Bounds[Row] = Distances->edgeOfNear(Row, Forward, Partitions, Peers);
      continue;
    }
    At = std::max(At, Partitions.Begin[Row]);
    while (At < Partitions.End[Row] && Distances->side(At, Row, Offset) < int(PassesTies))
      ++At;
    Bounds[Row] = At;
  }
  return Bounds;
}

/// Runs an aggregate over distinct frames, whose bounds never go back.
class FrameAggregator {
public:
  FrameAggregator(const Run &R, const BoundAggregate &Aggregate, ArrayRef<VectorPtr> Args,
                  size_t Rows, std::vector<Span> Frames)
      : R(R), Aggregate(Aggregate), Args(Args), Rows(Rows), Frames(std::move(Frames)),
        Results(Vector::create(Aggregate.Result)) {}

  VectorPtr run(bool Distinct) {
    constexpr size_t FewPasses = 16;
    size_t Total = 0, Added = 0;
    for (size_t I = 0; I < Frames.size(); ++I) {
      Total += Frames[I].Length;
      Added += Frames[I].Length - (extendsPrevious(I) ? Frames[I - 1].Length : 0);
    }
    // Merging rounds floating-point results differently, which small results should not show.
    bool MayMerge = !Aggregate.DependsOnOrder &&
                    !(Aggregate.Result->isFloating() && Total < 100 * SmallInputRows);
    if (Distinct || Total <= FewPasses * Rows)
      addEveryRow(Distinct);
    else if (Added <= Rows)
      addNewRows();
    else if (MayMerge)
      mergeBlocks();
    else
      addEveryRow(false);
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

  VectorList argumentsOf(ArrayRef<uint32_t> Chosen) const {
    VectorList Values;
    for (const VectorPtr &Arg : Args)
      Values.push_back(Arg->isConstant() ? Arg : Arg->gather(Chosen));
    return Values;
  }

  /// Leaves one of each frame's rows that have the same arguments.
  void dropRepeats(Selection &Groups, Selection &Members) const {
    VectorList Keys = argumentsOf(Members);
    VectorPtr Numbers = Vector::create(Type::int64(), Groups.size());
    llvm::copy(Groups, Numbers->data<int64_t>());
    Keys.push_back(Numbers);
    TypeList Types = typesOf(Keys);
    KeyBlock Block(Types);
    Block.encode(Keys, Groups.size(), KeyBlock::IfNeeded);
    Selection Seen;
    GroupTable(Types).find(Block, Seen);
    size_t Count = 0;
    for (size_t I = 0; I < Seen.size(); ++I) {
      if (Seen[I] != Count)
        continue;
      Groups[Count] = Groups[I];
      Members[Count++] = Members[I];
    }
    Groups.resize(Count);
    Members.resize(Count);
  }

  /// A group for each frame, which gets each of its rows.
  void addEveryRow(bool Distinct) {
    constexpr size_t PairsAtOnce = 4096;
    Selection Groups, Members;
    for (size_t First = 0, Count = 0; First < Frames.size(); First += Count) {
      R.checkCancelled();
      size_t Pairs = 0;
      for (Count = 0; First + Count < Frames.size() && Pairs < PairsAtOnce; ++Count)
        Pairs += Frames[First + Count].Length;
      Groups.resize(Pairs);
      Members.resize(Pairs);
      for (uint32_t Group = 0, At = 0; Group < Count; ++Group) {
        Span Frame = Frames[First + Group];
        for (uint32_t Row = Frame.Offset; Row < Frame.end(); ++Row, ++At) {
          Groups[At] = Group;
          Members[At] = Row;
        }
      }
      std::unique_ptr<Accumulator> State = create(Count);
      if (Pairs != 0 && Distinct)
        dropRepeats(Groups, Members);
      if (Pairs != 0)
        State->update(Groups.data(), argumentsOf(Members), Members.size());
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
    const Selection AllRows = rowRange(0, Rows), Zeros(Rows);
    for (size_t I = 0; I < Frames.size(); ++I) {
      uint32_t Begin = Frames[I].Offset;
      if (extendsPrevious(I)) {
        Begin = Frames[I - 1].end();
      } else {
        State->clear();
        State->resize(1);
      }
      ArrayRef<uint32_t> New = ArrayRef(AllRows).slice(Begin, Frames[I].end() - Begin);
      if (ByMerging)
        State->merge(*Leaves, New, ArrayRef(Zeros).take_front(New.size()));
      else if (!New.empty())
        State->update(nullptr, argumentsOf(New), New.size());
      State->finish(0, 1, *Results);
    }
  }

  /// A segment tree, built and used a level at a time: a frame takes a block at each of its ends
  /// that the level above does not cover.
  void mergeBlocks() {
    std::unique_ptr<Accumulator> Blocks = createLeaves(), State = create(Frames.size());
    for (size_t Count = Rows; Count != 0; Count /= 2) {
      R.checkCancelled();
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

  const Run &R;
  const BoundAggregate &Aggregate;
  ArrayRef<VectorPtr> Args;
  const size_t Rows;
  std::vector<Span> Frames;
  VectorPtr Results;
};

} // namespace

RowRanges findFrames(const WindowFrame &Frame, const RowRanges &Partitions, const RowRanges &Peers,
                     const Vector *OrderValues, const OrderKey *Order) {
  std::optional<Ruler> Distances;
  if (Order)
    Distances.emplace(*OrderValues, *Order);
  RowRanges Frames;
  Frames.Begin = findBounds(Frame.Begin, false, Frame.ByRange, Partitions, Peers, Distances);
  Frames.End = findBounds(Frame.End, true, Frame.ByRange, Partitions, Peers, Distances);
  for (size_t Row = 0; Row < Frames.End.size(); ++Row)
    Frames.End[Row] = std::max(Frames.End[Row], Frames.Begin[Row]);
  return Frames;
}

VectorPtr aggregateFrames(const Run &R, const BoundAggregate &Aggregate, bool Distinct,
                          ArrayRef<VectorPtr> Args, const RowRanges &Frames) {
  size_t Rows = Frames.Begin.size();
  std::vector<Span> Different;
  Selection FrameOf(Rows);
  for (size_t Row = 0; Row < Rows; ++Row) {
    if (Row == 0 || Frames.Begin[Row] != Frames.Begin[Row - 1] ||
        Frames.End[Row] != Frames.End[Row - 1])
      Different.push_back({Frames.Begin[Row], Frames.End[Row] - Frames.Begin[Row]});
    FrameOf[Row] = Different.size() - 1;
  }
  VectorPtr Results = FrameAggregator(R, Aggregate, Args, Rows, std::move(Different)).run(Distinct);
  return Results->size() == Rows ? Results : Results->gather(FrameOf);
}

} // namespace hivec::exec
