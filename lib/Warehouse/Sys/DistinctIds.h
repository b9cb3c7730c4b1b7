// The ids that sys shows. Two branches of a home draw from the same sequences, and people copy a
// table's folder, so stored ids can be shared or missing.
#pragma once

#include "Metastore/Lock.h"

#include <llvm/ADT/DenseSet.h>

namespace hivec {

/// Gives out the ids of one sequence. Every scan must offer the objects in the same order.
class DistinctIds {
public:
  /// The stored id for the first object that has it, and for any other one made from its name.
  int64_t take(int64_t Stored, const LockRequest &Object);

private:
  llvm::DenseSet<int64_t> Taken;
};

} // namespace hivec
