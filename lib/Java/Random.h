// The generator that java.util.Random specifies, so that a seed gives Hive's numbers.
#pragma once

#include <cstdint>

namespace hivec {

class JavaRandom {
public:
  explicit JavaRandom(uint64_t Seed) : State(Seed ^ Multiplier) {}

  int32_t nextInt() { return int32_t(next(32)); }
  double nextDouble() {
    uint64_t High = next(26);
    return double((High << 27) + next(27)) * 0x1p-53;
  }

private:
  static constexpr uint64_t Multiplier = 0x5deece66d;

  uint64_t next(unsigned Bits) {
    State = (State * Multiplier + 11) & ((uint64_t(1) << 48) - 1);
    return State >> (48 - Bits);
  }

  uint64_t State;
};

} // namespace hivec
