#include "Exec/Runtime/RangeSort.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::exec {

/// Puts Members, which are rows of Input, in order.
static void sortMembers(const Run &TheRun, const Batch &Input, ArrayRef<OrderKey> Keys,
                        Selection &Members) {
  if (Members.empty())
    return;
  Selection Order = sortRows(TheRun, selectRows(Input, Members), Keys);
  for (uint32_t &Row : Order)
    Row = Members[Row];
  Members = std::move(Order);
}

/// The rows at which the second and later ranges start.
static Selection chooseBounds(const Run &TheRun, const Batch &Input, ArrayRef<OrderKey> Keys,
                              KeySampling How) {
  Selection Sample(std::min(How.Samples, Input.Rows)), Bounds;
  for (auto [Index, Row] : llvm::enumerate(Sample))
    Row = Index * Input.Rows / Sample.size();
  sortMembers(TheRun, Input, Keys, Sample);
  for (size_t Range = 1, Count = std::min(How.Ranges, Sample.size()); Range < Count; ++Range)
    Bounds.push_back(Sample[Range * Sample.size() / Count]);
  return Bounds;
}

RangeOrder sortByRanges(const Run &TheRun, const Batch &Input, ArrayRef<OrderKey> Keys,
                        KeySampling How) {
  const unsigned Threads = TheRun.threadsFor(Input.Rows);
  const Selection Bounds = chooseBounds(TheRun, Input, Keys, How);
  Selection RangeOf(Input.Rows);
  TheRun.forEach(Threads, Threads, [&](size_t Share) {
    for (size_t Row = Share * Input.Rows / Threads; Row < (Share + 1) * Input.Rows / Threads; ++Row)
      RangeOf[Row] =
          llvm::partition_point(
              Bounds,
              [&](uint32_t Bound) { return compareRows(Keys, Input, Bound, Input, Row) <= 0; }) -
          Bounds.begin();
  });
  std::vector<Selection> Members(Bounds.size() + 1);
  for (auto [Row, Range] : llvm::enumerate(RangeOf))
    Members[Range].push_back(Row);
  llvm::erase_if(Members, [](const Selection &Rows) { return Rows.empty(); });
  TheRun.forEach(Members.size(), Threads,
                 [&](size_t I) { sortMembers(TheRun, Input, Keys, Members[I]); });

  RangeOrder Result{std::move(RangeOf), Members.size()};
  Result.Rows.clear();
  for (const Selection &Rows : Members)
    llvm::append_range(Result.Rows, Rows);
  return Result;
}

} // namespace hivec::exec
