// Accidents of the JDK that show in Hive's results, and that hivec imitates.
#pragma once

#include "Basic/LLVM.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <cstdint>

namespace hivec::quirks {

/// Puts Entries in the order in which Java's HashMap gives them back: by bucket, and within a
/// bucket as they came.
///
/// Java promises no order, but this one never varies, and Hive prints maps and JSON objects
/// straight from it. We follow since that text is stored, compared and hashed.
///
/// Entries have distinct keys, and are in the order in which they were put into a new HashMap.
/// Buckets, a power of two, is the capacity that it starts with.
template <typename Range, typename F>
void sortAsHashMap(Range &Entries, F HashOf, size_t Buckets = 16) {
  while (Entries.size() > Buckets * 3 / 4)
    Buckets *= 2;
  llvm::SmallVector<std::pair<uint32_t, typename Range::value_type>, 16> Placed;
  for (const auto &Entry : Entries) {
    uint32_t Hash = HashOf(Entry);
    Placed.emplace_back((Hash ^ Hash >> 16) & (Buckets - 1), Entry);
  }
  llvm::stable_sort(Placed, llvm::less_first());
  llvm::copy(llvm::make_second_range(Placed), Entries.begin());
}

} // namespace hivec::quirks
