#include "Warehouse/Locks/TransactionLocks.h"

#include "Basic/Error.h"
#include "IO/LocalFileSystem.h"
#include "Warehouse/Home.h"
#include "Warehouse/MetastoreSession.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

Lease &TransactionLocks::lease() {
  if (IsDryRun)
    fail(ErrorMsg::INTERNAL_ERROR, "a dry run cannot write");
  if (!TheLease) {
    Session.home().create();
    TheLease.emplace(Session.home());
    Held.emplace(Session, *TheLease, /*Explicit=*/false);
  }
  return *TheLease;
}

/// Reading makes no home, and works in a read-only copy of one.
static bool canTakeSharedLocks(Home &TheHome) {
  if (!localDisk().exists(TheHome.metastoreDirectory()))
    return false;
  try {
    TheHome.create();
    return true;
  } catch (const Error &Failure) {
    if (Failure.Code != ErrorMsg::FILE_ERROR)
      throw;
    return false;
  }
}

void TransactionLocks::acquire(ArrayRef<LockRequest> Requests) {
  if (IsDryRun || Requests.empty())
    return;
  bool OnlyReads = llvm::all_of(
      Requests, [](const LockRequest &Request) { return Request.Mode == LockMode::Shared; });
  if (OnlyReads && !TheLease && !canTakeSharedLocks(Session.home()))
    return;
  lease();
  Held->acquire(Requests);
}

void TransactionLocks::release() {
  Held.reset();
  TheLease.reset();
}

} // namespace hivec
