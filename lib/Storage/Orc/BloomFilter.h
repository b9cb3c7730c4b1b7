// The Bloom filter of a column in a row group.
#pragma once

#include "Basic/LLVM.h"

#include <string>

namespace hivec::orcfile {

class BloomFilter {
public:
  /// Of values that it lacks, it claims the share FalseRate once it has Expected values.
  BloomFilter(uint64_t Expected, double FalseRate);

  void add(int64_t Value);
  void add(double Value);
  void add(StringRef Bytes);
  /// Gives the message BloomFilter, and starts anew.
  std::string take();

private:
  void addHash(uint64_t Hash);

  std::string Bits;
  uint32_t HashCount;
};

} // namespace hivec::orcfile
