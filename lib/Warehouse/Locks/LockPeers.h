// What leases tell one another of their locks.
//
// The kernel says that a byte is locked, but not by whom or for what. So each lease appends a
// record to its file when it takes a lock, starts to wait, or stops waiting. The records serve SHOW
// LOCKS, messages and the search for deadlocks. They never decide who gets a lock.
#pragma once

#include "Warehouse/Locks/Lease.h"
#include "Warehouse/Locks/LockSet.h"

#include <optional>

namespace hivec {

Lease::Record lockRecord(const LockSet::Claim &Taken, const HeldLock &Lock);
Lease::Record waitRecord(const LockSet::Claim &Wanted);
Lease::Record endOfWaitRecord();

/// What a live lease has published.
struct LockPeer {
  std::string Name;
  std::vector<std::pair<LockSet::Claim, HeldLock>> Locks;
  std::optional<LockSet::Claim> WaitsFor;

  /// One of its locks that conflicts with Wanted, or null.
  const HeldLock *blocks(const LockSet::Claim &Wanted) const;
};

/// The caller's own leases are among them.
std::vector<LockPeer> listLockPeers(const Home &TheHome);

/// Whether the lease named Self is in a deadlock: whether following Wanted to its holders, and
/// those to the holders of what they wait for, leads back to Self. The search passes only through
/// leases with a smaller name, so of a cycle only the one with the greatest name finds it and gives
/// up.
bool waitsForItself(ArrayRef<LockPeer> Peers, StringRef Self, const LockSet::Claim &Wanted);

} // namespace hivec
