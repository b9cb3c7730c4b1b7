// The order in which Java's HashMap gives back its entries, which users see in Hive's results.
#pragma once

#include "Basic/LLVM.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <cstdint>

namespace hivec {

/// The hash of Hadoop's Text, which starts from 1.
inline uint32_t hashOfBytes(StringRef Bytes, uint32_t Hash = 1) {
  for (char Byte : Bytes)
    Hash = 31 * Hash + int8_t(Byte);
  return Hash;
}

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

} // namespace hivec
