#include "Storage/Orc/BloomFilter.h"

#include "Java/Murmur.h"
#include "Storage/Orc/Fields.h"
#include "Storage/Orc/Protobuf.h"

#include <cmath>
#include <numbers>

namespace hivec::orcfile {

BloomFilter::BloomFilter(uint64_t Expected, double FalseRate) {
  using std::numbers::ln2;
  // A hash picks a bit with 31 of its own.
  const double Needed = std::min(-double(Expected) * std::log(FalseRate) / (ln2 * ln2), 1e9);
  Bits.resize((uint64_t(Needed) / 64 + 1) * 8);
  HashCount = std::max(1L, std::lround(8 * double(Bits.size()) / double(Expected) * ln2));
}

/// Thomas Wang's hash, with shifts that keep the sign.
void BloomFilter::add(int64_t Value) {
  auto Fold = [](uint64_t Key, unsigned Shift) { return Key ^ uint64_t(int64_t(Key) >> Shift); };
  const uint64_t Spread = ~uint64_t(Value) + (uint64_t(Value) << 21);
  addHash(Fold(Fold(Fold(Spread, 24) * 265, 14) * 21, 28) * ((uint64_t(1) << 31) + 1));
}

void BloomFilter::add(double Value) {
  add(std::bit_cast<int64_t>(std::isnan(Value) ? std::numeric_limits<double>::quiet_NaN() : Value));
}

void BloomFilter::add(StringRef Bytes) { addHash(murmurLane(Bytes)); }

void BloomFilter::addHash(uint64_t Hash) {
  for (uint32_t Round = 1; Round <= HashCount; ++Round) {
    auto Mixed = int32_t(uint32_t(Hash) + Round * uint32_t(Hash >> 32));
    uint32_t Bit = uint32_t(Mixed < 0 ? ~Mixed : Mixed) % uint32_t(8 * Bits.size());
    Bits[Bit / 8] = char(Bits[Bit / 8] | 1 << Bit % 8);
  }
}

std::string BloomFilter::take() {
  ProtoMessage Filter;
  Filter.add(field::BloomHashCount, HashCount).add(field::BloomBits, Bits);
  llvm::fill(Bits, 0);
  return std::move(Filter.Bytes);
}

} // namespace hivec::orcfile
