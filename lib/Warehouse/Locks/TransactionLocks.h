// One transaction's lease and the locks that it holds. Both are taken only once they are needed.
#pragma once

#include "Warehouse/Locks/Lease.h"
#include "Warehouse/Locks/LockSet.h"

namespace hivec {

class MetastoreSession;

class TransactionLocks {
public:
  /// A dry run takes none.
  TransactionLocks(MetastoreSession &Session, bool IsDryRun)
      : Session(Session), IsDryRun(IsDryRun) {}

  bool isDryRun() const { return IsDryRun; }
  /// Makes the home, if need be. Whatever writes to the disk needs the lease first.
  Lease &lease();
  /// As Transaction::lock.
  void acquire(ArrayRef<LockRequest> Requests);
  /// Ends the lease too, which removes its temporary files.
  void release();

private:
  MetastoreSession &Session;
  const bool IsDryRun;
  std::optional<Lease> TheLease;
  std::optional<LockSet> Held;
};

} // namespace hivec
