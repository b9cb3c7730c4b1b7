// The hash of 64 bits in Hive's sketches and ORC's Bloom filters.
#pragma once

#include "Basic/LLVM.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Endian.h>

#include <bit>

namespace hivec {

/// One lane of MurmurHash3's 128 bits, with Hive's seed.
inline uint64_t murmurLane(StringRef Bytes) {
  auto Scramble = [](uint64_t Block) {
    return std::rotl(Block * 0x87c37b91114253d5, 31) * 0x4cf5ad432745937f;
  };
  uint64_t Hash = 104729, Length = Bytes.size(), Tail = 0;
  for (; Bytes.size() >= 8; Bytes = Bytes.drop_front(8))
    Hash = std::rotl(Hash ^ Scramble(llvm::support::endian::read64le(Bytes.data())), 27) * 5 +
           0x52dce729;
  for (uint8_t Byte : llvm::reverse(Bytes))
    Tail = Tail << 8 | Byte;
  Hash ^= Scramble(Tail) ^ Length;
  Hash = (Hash ^ Hash >> 33) * 0xff51afd7ed558ccd;
  Hash = (Hash ^ Hash >> 33) * 0xc4ceb9fe1a85ec53;
  return Hash ^ Hash >> 33;
}

} // namespace hivec
