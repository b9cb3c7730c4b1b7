// The locks and the transactions that the metastore's clients have asked for. They belong to no
// connection, and end when their heartbeats do.
//
// A granted lock is held in the home too, by a transaction that does nothing else, and so keeps
// statements out. But no call waits for a client's lock, since nothing says whose call it is: one
// that changes a locked object borrows that transaction. Its commit frees the home's lock, which is
// taken again at once, or else at the next heartbeat.
#pragma once

#include "Driver/CatalogSession.h"
#include "Warehouse/Transaction.h"

#include <condition_variable>
#include <map>
#include <thread>

namespace hivec::calls {

struct CatalogTransaction {
  explicit CatalogTransaction(SessionOptions Options) : Use(std::move(Options)) {}

  /// Takes all these locks, or none if that needs a wait.
  bool tryLock(ArrayRef<LockRequest> Objects);

  CatalogSession Use;
  Transaction Txn{Use.Metastore};
};

/// Any thread may use it. What names a lock or a transaction that has ended is refused as missing.
class ClientLocks {
public:
  using Id = int64_t;
  using Clock = std::chrono::system_clock;

  struct Lock {
    std::vector<LockRequest> Objects;
    Id TransactionId = 0; ///< With which it ends. 0 for none.
    std::string User, Host, Agent;
    bool IsGranted = false;
    Clock::time_point LastHeartbeat = {};
  };

  ClientLocks(const SessionOptions &Options, std::chrono::seconds Timeout);

  std::chrono::seconds timeout() const { return Timeout; }

  /// Puts it in line.
  Id request(Lock Wanted);
  /// Grants it if that needs no wait, and says whether it is granted. This is a heartbeat.
  bool check(Id LockId);
  void unlock(Id LockId);
  std::map<Id, Lock> list();

  // A client's transaction only reads, so it is no more than the life of its locks.
  Id open();
  /// False when it has ended.
  bool keepOpen(Id TransactionId);
  void close(Id TransactionId);
  std::vector<Id> openTransactions();
  Id lastId();

  /// The transaction of a granted lock that is in the way of Object, or null. Any others that are
  /// in the way stand back until it is given back.
  CatalogTransaction *lend(const LockRequest &Object);
  void giveBack(CatalogTransaction &Lent);

private:
  struct Entry : Lock {
    std::unique_ptr<CatalogTransaction> Holder;
    const CatalogTransaction *Lent = nullptr; ///< Its own, or the one that it stands back for.
    bool HasEnded = false;                    ///< While it was lent.
  };

  Entry &find(Id LockId);
  void checkRoom(size_t Count) const;
  void end(function_ref<bool(Id, const Entry &)> Chosen);
  void expire();

  const SessionOptions &Options;
  const std::chrono::seconds Timeout;
  std::mutex Mutex;
  std::condition_variable_any Returned;
  Id LastId;
  std::map<Id, Entry> Entries;
  std::map<Id, Clock::time_point> Transactions; ///< With their last heartbeats.
  std::jthread Reaper;
};

} // namespace hivec::calls
