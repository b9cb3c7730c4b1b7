// The locks that a statement needs, from what it reads and writes.
#pragma once

#include "Basic/LLVM.h"
#include "Metastore/Lock.h"

#include <vector>

namespace hivec {

class Transaction;
struct ResolvedStatement;

std::vector<LockRequest> locksFor(const ResolvedStatement &Statement, Transaction &Txn);
/// EXPLAIN LOCKS.
std::string describeLocks(ArrayRef<LockRequest> Locks);

} // namespace hivec
