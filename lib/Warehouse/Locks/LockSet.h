// The locks on databases, tables and partitions that one lease holds.
#pragma once

#include "Basic/LLVM.h"
#include "Metastore/Lock.h"

#include <map>
#include <set>
#include <vector>

namespace hivec {

class Home;
class Lease;
class MetastoreSession;

/// The locks go when the lease does.
class LockSet {
public:
  LockSet(const MetastoreSession &Session, Lease &Holder, bool Explicit)
      : Session(Session), Holder(Holder), Explicit(Explicit) {}

  /// Takes all or none, so that statements that lock once cannot deadlock.
  void acquire(ArrayRef<LockRequest> Requests);

  static std::vector<HeldLock> list(const Home &TheHome);

  /// Shared and Exclusive are as a user sees them. The other two are on a table, and exclude each
  /// other but not themselves: a scan of all partitions, and a change to some partition.
  enum Kind : uint8_t { Shared, Exclusive, Scan, Modify };
  struct Claim {
    std::string Name;
    Kind How;

    auto operator<=>(const Claim &) const = default;
  };

private:
  using Claims = std::map<Claim, LockRequest>;

  Claims expand(ArrayRef<LockRequest> Requests);
  bool holds(const std::string &Name, Kind How) const { return Held.contains({Name, How}); }
  bool tryTake(const Claim &C);
  void release(const Claim &C);
  /// Null when all were taken, else the one that another holds.
  const Claim *tryTakeAll(const Claims &Wanted, bool YieldToWriters);
  void wait(const Claims &Wanted);
  void publish(const Claims &Taken);

  const MetastoreSession &Session;
  Lease &Holder;
  const bool Explicit;
  std::set<Claim> Held;
  std::map<std::string, size_t> PartitionsLocked; ///< By table.
};

} // namespace hivec
