#include "Warehouse/Sys/DistinctIds.h"

#include <llvm/Support/xxhash.h>

namespace hivec {

/// Above any id of a sequence, and small enough for a client that holds numbers as doubles.
static constexpr int64_t FirstDerived = int64_t(1) << 52;

int64_t DistinctIds::take(int64_t Stored, const LockRequest &Object) {
  if (Stored > 0 && Stored < FirstDerived && Taken.insert(Stored).second)
    return Stored;
  int64_t Derived = FirstDerived + int64_t(llvm::xxh3_64bits(Object.name()) % (FirstDerived / 2));
  while (!Taken.insert(Derived).second)
    ++Derived;
  return Derived;
}

} // namespace hivec
