// The frames of a run of rows begin in one page and end in one page. Only those two are read: the
// pages between them lie in every frame, and stand as one state, which is merged from a state for
// each page. An aggregate that cannot be merged so reads those pages too.
#include "Exec/Nodes/PagedPartition.h"

#include "Basic/Error.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {

PagedPartition::PagedPartition(const RowStore &Store)
    : Store(Store), Rows(Store.rows()), PageRows(Store.read(0).Rows) {
  if (Store.rows() >= NoRow)
    fail(ErrorMsg::LIMIT_EXCEEDED, "a window partition cannot have {} rows", Store.rows());
}

WindowValues PagedPartition::column(unsigned Position) const {
  return {Rows, PageRows, [this, Position](size_t Page) { return Store.read(Page)[Position]; }};
}

RowRanges PagedPartition::nextPeers(size_t Page, const Batch &Own, ArrayRef<OrderKey> Order) {
  const uint32_t First = Page * PageRows, End = First + Own.Rows;
  std::vector<uint8_t> Starts(Own.Rows);
  for (const OrderKey &Key : Order)
    markChanges(*Own[Key.Column], Starts);
  RowRanges Peers(Starts);

  const uint32_t FirstBegin = PeersEnd > First ? PeersBegin : First;
  if (PeersEnd <= End) {
    PeersEnd = Order.empty() ? Rows : End;
    for (size_t Later = Page + 1; PeersEnd == Later * PageRows && PeersEnd < Rows; ++Later) {
      Batch Next = Store.read(Later);
      for (size_t Row = 0; Row < Next.Rows && !compareRows(Order, Own, Own.Rows - 1, Next, Row);
           ++Row)
        ++PeersEnd;
    }
  }
  for (uint32_t &Begin : Peers.Begin)
    Begin = Begin == 0 ? FirstBegin : First + Begin;
  for (uint32_t &Bound : Peers.End)
    Bound = Bound == Own.Rows ? PeersEnd : First + Bound;
  PeersBegin = Peers.Begin.back();
  return Peers;
}

static bool canBeMerged(const WindowCall &Call) {
  return !Call.Distinct && !Call.Aggregate.DependsOnOrder;
}

bool PagedAggregator::suits(const WindowCall &Call) {
  using Bound = WindowFrame::Bound;
  return canBeMerged(Call) || (Call.Frame.Begin.K == Bound::UnboundedPreceding) ==
                                  (Call.Frame.End.K == Bound::UnboundedFollowing);
}

const Accumulator &PagedAggregator::stateOfPages(size_t First, size_t End) {
  if (!ByPage) {
    ByPage = Call.Aggregate.Create();
    ByPage->resize(Partition.Store.numChunks());
    for (size_t Page = 0; Page < Partition.Store.numChunks(); ++Page) {
      Batch Rows = Partition.Store.read(Page);
      ByPage->update(Selection(Rows.Rows, Page).data(), columnsAt(Rows, Args), Rows.Rows);
    }
  }
  if (!Between || First != BetweenFirst || End < BetweenEnd) {
    Between = Call.Aggregate.Create();
    Between->resize(1);
    BetweenFirst = BetweenEnd = First;
  }
  Between->merge(*ByPage, rowRange(BetweenEnd, End - BetweenEnd), Selection(End - BetweenEnd));
  BetweenEnd = End;
  return *Between;
}

VectorPtr PagedAggregator::aggregate(RowRanges Frames) {
  const size_t PageRows = Partition.PageRows, Pages = Partition.Store.numChunks();
  const size_t First = Frames.Begin[0] / PageRows, Last = Frames.End[0] / PageRows;
  const size_t LeftOut = canBeMerged(Call) && Last > First ? Last - First - 1 : 0;
  TypeList Types;
  for (unsigned Position : Args)
    Types.push_back(Partition.Store.types()[Position]);
  BatchBuilder Read(Types);
  for (size_t Page = First; Page <= Last && Page < Pages; Page += Page == First ? LeftOut + 1 : 1) {
    Batch Rows = Partition.Store.read(Page);
    VectorList Values = columnsAt(Rows, Args);
    Read.append({{Values.begin(), Values.end()}, Rows.Rows});
  }
  for (uint32_t &Begin : Frames.Begin)
    Begin -= First * PageRows;
  for (uint32_t &End : Frames.End)
    End -= (First + LeftOut) * PageRows;
  Batch Rows = Read.take();
  return aggregateFrames(TheRun, Call, columnsAt(Rows, rowRange(0, Args.size())), Rows.Rows, Frames,
                         LeftOut ? &stateOfPages(First + 1, Last) : nullptr);
}

VectorPtr PagedAggregator::next(const RowRanges &Frames) {
  const size_t Count = Frames.Begin.size();
  auto FrameOf = [&](size_t Row) { return std::pair(Frames.Begin[Row], Frames.End[Row]); };
  auto PagesOf = [&](size_t Row) {
    return std::pair(Frames.Begin[Row] / Partition.PageRows, Frames.End[Row] / Partition.PageRows);
  };
  if (LatestResult && FrameOf(0) == LatestFrame && FrameOf(Count - 1) == LatestFrame)
    return LatestResult;
  VectorPtr Results = Vector::create(Call.Aggregate.Result);
  for (size_t First = 0, End = 0; First < Count; First = End) {
    while (End < Count && PagesOf(End) == PagesOf(First))
      ++End;
    RowRanges Some;
    Some.Begin = ArrayRef(Frames.Begin).slice(First, End - First);
    Some.End = ArrayRef(Frames.End).slice(First, End - First);
    VectorPtr Values = aggregate(std::move(Some));
    LatestFrame = FrameOf(End - 1);
    LatestResult = Vector::constantOf(*Values, End - First - 1);
    if (End - First == Count)
      return Values;
    Results->appendRange(*Values, 0, End - First);
  }
  return Results;
}

} // namespace hivec::exec
