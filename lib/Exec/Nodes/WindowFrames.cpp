// Finds the first and the last row of each row's frame, for a whole batch at once.
//
// A ROWS bound is the row's own number plus an offset, kept inside its partition. A RANGE bound of
// CURRENT ROW is the edge of the row's peers. One with a distance is found by a cursor: the rows
// are sorted, so the bound of each lies at or after that of the last, and one pass finds them all.

#include "Exec/Nodes/WindowFrames.h"

#include "Basic/Decimal.h"
#include "Exec/Quirks.h"
#include "Java/DateTime.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {
namespace {

using Bound = WindowFrame::Bound;

/// Measures how far a RANGE frame's key is from that of a row of the piece at hand.
class Ruler {
public:
  Ruler(const Vector &Values, WindowValues &All, const OrderKey &Order, bool InWholeSeconds)
      : Values(Values), All(All), Order(Order) {
    const Type *Ty = Values.type();
    if (Ty->is(TypeKind::Decimal))
      Unit = PowersOfTen[Ty->scale()];
    if (Ty->isTimestamp()) {
      Grain = InWholeSeconds ? NanosPerSecond : NanosPerMilli;
      Unit = NanosPerSecond / Grain;
    }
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
    bool MeetsNulls = Edge != Limit && All.at(Forward ? Edge : Edge - 1).isNull();
    return MeetsNulls && quirks::rangeReachesNulls(Values.type()) ? Limit : Edge;
  }

  bool isTrailingNull(size_t Row) const { return Values.isNull(Row) && !Order.NullsFirst; }

  /// The sign of Other's place in the order, seen from Offset units after Row.
  int side(uint32_t Other, size_t Row, int64_t Offset) const {
    const WindowValues::Cell There = All.at(Other), Here{Values, Row};
    if (There.isNull())
      return Order.NullsFirst ? -1 : 1;
    const auto &Later = Order.Descending ? Here : There, &Earlier = Order.Descending ? There : Here;
    if (Values.type()->isFloating()) {
      double Distance =
          Later.Values.get<double>(Later.Row) - Earlier.Values.get<double>(Earlier.Row);
      return (Distance > double(Offset)) - (Distance < double(Offset));
    }
    Int128 To = position(Later), From = position(Earlier), Distance, Reach;
    if (__builtin_mul_overflow(Unit, Int128(Offset), &Reach))
      return Offset > 0 ? -1 : 1;
    if (__builtin_sub_overflow(To, From, &Distance))
      return To > From ? 1 : -1;
    return (Distance > Reach) - (Distance < Reach);
  }

private:
  Int128 position(const WindowValues::Cell &Of) const {
    Int128 Value = Of.Values.getDecimal(Of.Row);
    return Grain == 1 ? Value : floorDiv(Value, Grain);
  }

  const Vector &Values;
  WindowValues &All;
  const OrderKey &Order;
  int64_t Grain = 1; ///< How many stored units make one position.
  Int128 Unit = 1;   ///< A distance of 1, in positions.
};

} // namespace

Selection FrameFinder::findBounds(Cursor &Edge, const Batch &Rows, uint32_t First,
                                  const RowRanges &Partitions, const RowRanges &Peers) const {
  const bool IsEnd = &Edge == &Ends;
  const Bound B = IsEnd ? Frame.End : Frame.Begin;
  if (B.K == Bound::UnboundedPreceding || B.K == Bound::UnboundedFollowing)
    return B.K == Bound::UnboundedPreceding ? Partitions.Begin : Partitions.End;
  const int64_t Offset = B.K == Bound::CurrentRow  ? 0
                         : B.K == Bound::Preceding ? -B.Amount
                                                   : B.Amount;
  Selection Bounds = IsEnd ? Peers.End : Peers.Begin;
  if (!Frame.ByRange) {
    const int64_t Step = std::clamp<int64_t>(Offset, -int64_t(NoRow), NoRow) + IsEnd + First;
    for (uint32_t Row = 0; Row < Bounds.size(); ++Row)
      Bounds[Row] = std::clamp<int64_t>(Row + Step, Partitions.Begin[Row], Partitions.End[Row]);
    return Bounds;
  }
  if (!Order || (B.K == Bound::CurrentRow && !Frame.InWholeSeconds))
    return Bounds;
  // An exclusive bound leaves out a row's peers too, except for NULLs at the end of the order.
  const bool IsExclusive = quirks::rangeExcludesBound(B, IsEnd);
  // Whether the cursor moves on past the rows at exactly the distance.
  const bool PassesTies = IsEnd != IsExclusive;
  const Ruler Distances(*Rows[Order->Column], *Edge.Values, *Order, Frame.InWholeSeconds);
  uint32_t &At = Edge.At;
  for (uint32_t Row = 0; Row < Bounds.size(); ++Row) {
    if (!Distances.measures(Row)) {
      bool Forward = PassesTies || (IsEnd && Distances.isTrailingNull(Row));
      Bounds[Row] = Distances.edgeOfNear(Row, Forward, Partitions, Peers);
      continue;
    }
    At = std::max(At, Partitions.Begin[Row]);
    while (At < Partitions.End[Row] && Distances.side(At, Row, Offset) < int(PassesTies))
      ++At;
    Bounds[Row] = At;
  }
  return Bounds;
}

RowRanges::RowRanges(ArrayRef<uint8_t> Starts) : Begin(Starts.size()), End(Starts.size()) {
  uint32_t Bound = 0;
  for (uint32_t Row = 0; Row < Starts.size(); ++Row)
    Begin[Row] = Bound = Starts[Row] ? Row : Bound;
  Bound = Starts.size();
  for (uint32_t Row = Bound; Row-- > 0;) {
    End[Row] = Bound;
    Bound = Starts[Row] ? Row : Bound;
  }
}

RowRanges FrameFinder::find(const Batch &Rows, uint32_t First, const RowRanges &Partitions,
                            const RowRanges &Peers) {
  RowRanges Frames;
  Frames.Begin = findBounds(Begins, Rows, First, Partitions, Peers);
  Frames.End = findBounds(Ends, Rows, First, Partitions, Peers);
  for (size_t Row = 0; Row < Frames.End.size(); ++Row)
    Frames.End[Row] = std::max(Frames.End[Row], Frames.Begin[Row]);
  return Frames;
}

} // namespace hivec::exec
