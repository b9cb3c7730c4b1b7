// The locks that a statement needs, from what it reads and writes.
#pragma once

#include "Basic/LLVM.h"
#include "Metastore/Lock.h"

#include <vector>

namespace hivec {

class Catalog;
struct ResolvedStatement;

std::vector<LockRequest> locksFor(const ResolvedStatement &Statement, Catalog &Metadata);
/// EXPLAIN LOCKS.
std::string describeLocks(ArrayRef<LockRequest> Locks);

} // namespace hivec
