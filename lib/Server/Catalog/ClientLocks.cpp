#include "Server/Catalog/ClientLocks.h"

#include "IO/Path.h"
#include "Server/Catalog/Refusal.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace hivec::calls {

/// Each lock holds files open.
static constexpr size_t MostClientLocks = 256;

static bool contains(const LockRequest &Outer, const LockRequest &Inner) {
  return Outer.Database == Inner.Database &&
         (Outer.Table.empty() ||
          (Outer.Table == Inner.Table &&
           (Outer.Partition.empty() || path::isWithin(Inner.Partition, Outer.Partition))));
}

/// A lock brings shared ones on all that contains its object.
static bool conflict(ArrayRef<LockRequest> Some, ArrayRef<LockRequest> Others) {
  for (const LockRequest &One : Some)
    for (const LockRequest &Other : Others)
      if ((One.Mode == LockMode::Exclusive && contains(One, Other)) ||
          (Other.Mode == LockMode::Exclusive && contains(Other, One)))
        return true;
  return false;
}

bool CatalogTransaction::tryLock(ArrayRef<LockRequest> Objects) {
  llvm::SaveAndRestore<std::function<bool()>> Impatient(Use.Metastore.IsCancelled,
                                                        [] { return true; });
  try {
    Txn.lock(Objects);
    return true;
  } catch (const Error &Failure) {
    if (Failure.Code != ErrorMsg::LOCK_ACQUIRE_CANCELLED &&
        Failure.Code != ErrorMsg::LOCK_CANNOT_BE_ACQUIRED)
      throw;
    return false;
  }
}

// Ids begin at the time, so that none means another lock after a restart.
ClientLocks::ClientLocks(const SessionOptions &Options, std::chrono::seconds Timeout)
    : Options(Options), Timeout(Timeout),
      LastId(Clock::now().time_since_epoch() / std::chrono::milliseconds(1)),
      Reaper([this](const std::stop_token &Stop) {
        std::unique_lock Guard(Mutex);
        while (!Returned.wait_for(Guard, Stop, std::chrono::seconds(1),
                                  [&] { return Stop.stop_requested(); }))
          expire();
      }) {}

void ClientLocks::expire() {
  const Clock::time_point Earliest = Clock::now() - Timeout;
  std::erase_if(Transactions, [&](const auto &Each) { return Each.second < Earliest; });
  end([&](Id, const Entry &Each) {
    return Each.TransactionId ? !Transactions.contains(Each.TransactionId)
                              : Each.LastHeartbeat < Earliest;
  });
}

void ClientLocks::end(function_ref<bool(Id, const Entry &)> Chosen) {
  for (auto &[LockId, Each] : Entries)
    Each.HasEnded |= Chosen(LockId, Each);
  std::erase_if(Entries,
                [](const auto &Each) { return Each.second.HasEnded && !Each.second.Lent; });
}

ClientLocks::Entry &ClientLocks::find(Id LockId) {
  auto Found = Entries.find(LockId);
  if (Found == Entries.end() || Found->second.HasEnded)
    refuse(Fault::Missing, "there is no lock {}", LockId);
  return Found->second;
}

void ClientLocks::checkRoom(size_t Count) const {
  if (Count >= MostClientLocks)
    refuse(Fault::Failure, "the server has its limit of {} locks or transactions open", Count);
}

ClientLocks::Id ClientLocks::request(Lock Wanted) {
  auto Holder = std::make_unique<CatalogTransaction>(Options);
  Holder->Use.Options.Conf.set(setting::UserName, Wanted.User);
  Holder->Use.Metastore.setStatement(fmt::format("a client of the metastore at {}", Wanted.Host));
  Wanted.LastHeartbeat = Clock::now();
  std::lock_guard Guard(Mutex);
  checkRoom(Entries.size());
  if (Wanted.TransactionId && !Transactions.contains(Wanted.TransactionId))
    refuse(Fault::MissingTransaction, "there is no transaction {}", Wanted.TransactionId);
  Entries[++LastId] = {std::move(Wanted), std::move(Holder)};
  return LastId;
}

bool ClientLocks::check(Id LockId) {
  std::lock_guard Guard(Mutex);
  Entry &Wanted = find(LockId);
  Wanted.LastHeartbeat = Clock::now();
  if (Wanted.TransactionId)
    Transactions.at(Wanted.TransactionId) = Wanted.LastHeartbeat;
  auto IsInTheWay = [&](const auto &Other) {
    return Other.first < LockId && conflict(Other.second.Objects, Wanted.Objects);
  };
  if (!Wanted.Lent && llvm::none_of(Entries, IsInTheWay))
    Wanted.IsGranted |= Wanted.Holder->tryLock(Wanted.Objects);
  return Wanted.IsGranted;
}

void ClientLocks::unlock(Id LockId) {
  std::lock_guard Guard(Mutex);
  find(LockId);
  end([&](Id Each, const Entry &) { return Each == LockId; });
}

std::map<ClientLocks::Id, ClientLocks::Lock> ClientLocks::list() {
  std::lock_guard Guard(Mutex);
  std::map<Id, Lock> All;
  for (const auto &[LockId, Each] : Entries)
    if (!Each.HasEnded)
      All.emplace(LockId, Each);
  return All;
}

ClientLocks::Id ClientLocks::open() {
  std::lock_guard Guard(Mutex);
  checkRoom(Transactions.size());
  Transactions[++LastId] = Clock::now();
  return LastId;
}

bool ClientLocks::keepOpen(Id TransactionId) {
  std::lock_guard Guard(Mutex);
  auto Found = Transactions.find(TransactionId);
  if (Found != Transactions.end())
    Found->second = Clock::now();
  return Found != Transactions.end();
}

void ClientLocks::close(Id TransactionId) {
  std::lock_guard Guard(Mutex);
  if (!Transactions.erase(TransactionId))
    refuse(Fault::MissingTransaction, "there is no transaction {}", TransactionId);
  end([&](Id, const Entry &Each) { return Each.TransactionId == TransactionId; });
}

std::vector<ClientLocks::Id> ClientLocks::openTransactions() {
  std::lock_guard Guard(Mutex);
  auto Ids = llvm::make_first_range(Transactions);
  return {Ids.begin(), Ids.end()};
}

ClientLocks::Id ClientLocks::lastId() {
  std::lock_guard Guard(Mutex);
  return LastId;
}

CatalogTransaction *ClientLocks::lend(const LockRequest &Object) {
  auto InTheWay = [&] {
    return llvm::make_filter_range(llvm::make_second_range(Entries), [&](const Entry &Each) {
      return Each.IsGranted && conflict(Each.Objects, Object);
    });
  };
  std::unique_lock Guard(Mutex);
  Returned.wait(Guard, [&] { return llvm::none_of(InTheWay(), std::mem_fn(&Entry::Lent)); });
  CatalogTransaction *Lent = nullptr;
  for (Entry &Each : InTheWay()) {
    if (Lent)
      Each.Holder->Txn.rollback();
    else
      Lent = Each.Holder.get();
    Each.Lent = Lent;
  }
  return Lent;
}

void ClientLocks::giveBack(CatalogTransaction &Lent) {
  Lent.Txn.rollback();
  releaseRemotes(Lent.Use.Metastore, /*ForgetsCatalog=*/true);
  Lent.Use.Metastore.IsCancelled = nullptr;
  std::lock_guard Guard(Mutex);
  std::vector<Entry *> Freed;
  for (Entry &Each : llvm::make_second_range(Entries))
    if (Each.Lent == &Lent) {
      Each.Lent = nullptr;
      Freed.push_back(&Each);
    }
  Returned.notify_all();
  for (Entry *Each : Freed)
    Each->Holder->tryLock(Each->Objects);
  expire();
}

} // namespace hivec::calls
