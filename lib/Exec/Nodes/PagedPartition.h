// A window partition that does not fit in memory. Its sorted rows lie on disk in pages, and the
// window's calls are computed for one page after the other.
#pragma once

#include "Exec/Nodes/WindowFrames.h"
#include "Exec/Runtime/RowStore.h"

namespace hivec::exec {

/// The store's chunks are the pages. All but the last are equally long.
class PagedPartition {
public:
  explicit PagedPartition(const RowStore &Store);

  WindowValues column(unsigned Position) const;
  /// The peers of the rows of each page in turn. Rows is that page.
  RowRanges nextPeers(size_t Page, const Batch &Rows, ArrayRef<OrderKey> Order);

  const RowStore &Store;
  const uint32_t Rows, PageRows;

private:
  uint32_t PeersBegin = 0, PeersEnd = 0; ///< Of the last row of the page before.
};

/// Runs an aggregate over the frames of each page's rows in turn.
class PagedAggregator {
public:
  PagedAggregator(const Run &TheRun, const PagedPartition &Partition, const WindowCall &Call,
                  std::vector<unsigned> Args)
      : TheRun(TheRun), Partition(Partition), Call(Call), Args(std::move(Args)) {}

  /// Whether it can. A frame that grows would else be read again for every page.
  static bool suits(const WindowCall &Call);
  VectorPtr next(const RowRanges &Frames);

private:
  VectorPtr aggregate(RowRanges Frames);
  /// One group, with the rows of the pages from First to before End.
  const Accumulator &stateOfPages(size_t First, size_t End);

  const Run &TheRun;
  const PagedPartition &Partition;
  const WindowCall &Call;
  const std::vector<unsigned> Args;
  std::unique_ptr<Accumulator> ByPage; ///< A group for each page.
  std::unique_ptr<Accumulator> Between;
  size_t BetweenFirst = 0, BetweenEnd = 0;
  std::pair<uint32_t, uint32_t> LatestFrame;
  VectorPtr LatestResult;
};

} // namespace hivec::exec
