// The order in which Java's HashMap gives back its entries, which users see in Hive's results.
#pragma once

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <cstdint>

namespace hivec {

/// Entries have distinct keys, and are in the order in which they were put into a new HashMap.
template <typename Range, typename F> void sortAsHashMap(Range &Entries, F HashOf) {
  uint32_t Buckets = 16;
  while (Entries.size() > size_t(Buckets) / 4 * 3)
    Buckets *= 2;
  llvm::SmallVector<std::pair<uint32_t, typename Range::value_type>, 16> Placed;
  for (const auto &Entry : Entries) {
    uint32_t Hash = HashOf(Entry);
    Placed.emplace_back((Hash ^ Hash >> 16) & (Buckets - 1), Entry);
  }
  llvm::stable_sort(Placed, llvm::less_first());
  llvm::copy(llvm::make_second_range(Placed), Entries.begin());
}

} // namespace hivec
