// The calls for locks, and for the transactions in which clients read transactional tables.
#include "Server/Catalog/Call.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::calls {
namespace {

hms::LockResult checkLock(CatalogAccess &Access, ClientLocks::Id LockId) {
  hms::LockResult Result;
  Result.id = LockId;
  Result.state =
      Access.clientLocks().check(LockId) ? hms::LockState::Acquired : hms::LockState::Waiting;
  return Result;
}

constexpr auto TakeLock = [](CatalogAccess &Access, const hms::LockRequest &In) {
  ClientLocks::Lock Wanted{{}, In.transaction, In.user, In.host, In.agent};
  for (const hms::LockPart &Part : In.parts)
    Wanted.Objects.push_back(
        {StringRef(withoutCatalog(Part.database)).lower(), StringRef(Part.table).lower(), Part.name,
         Part.kind == hms::LockKind::SharedRead ? LockMode::Shared : LockMode::Exclusive});
  return checkLock(Access, Access.clientLocks().request(std::move(Wanted)));
};

constexpr auto CheckLock = [](CatalogAccess &Access, const hms::Ids &In) {
  return checkLock(Access, In.lock);
};

constexpr auto Unlock = [](CatalogAccess &Access, const hms::Ids &In) {
  Access.clientLocks().unlock(In.lock);
};

constexpr auto Heartbeat = [](CatalogAccess &Access, const hms::Ids &In) {
  if (In.lock)
    Access.clientLocks().check(In.lock);
  if (In.transaction && !Access.clientLocks().keepOpen(In.transaction))
    refuse(Fault::MissingTransaction, "there is no transaction {}", In.transaction);
};

constexpr auto ShowLocks = [](CatalogAccess &Access, const hms::ShowLocksRequest &In) {
  auto Allows = [](StringRef Wanted, StringRef Name) {
    return Wanted.empty() || Wanted.equals_insensitive(Name);
  };
  std::vector<hms::ShownLock> Shown;
  for (const auto &[LockId, Lock] : Access.clientLocks().list())
    for (const LockRequest &Object : Lock.Objects) {
      if (!Allows(In.database, Object.Database) || !Allows(In.table, Object.Table) ||
          !Allows(In.name, Object.Partition) ||
          (In.transaction && In.transaction != Lock.TransactionId))
        continue;
      hms::ShownLock &Out = Shown.emplace_back();
      std::tie(Out.id, Out.database, Out.table, Out.name, Out.transaction) =
          std::tie(LockId, Object.Database, Object.Table, Object.Partition, Lock.TransactionId);
      std::tie(Out.user, Out.host, Out.agent) = std::tie(Lock.User, Lock.Host, Lock.Agent);
      Out.__isset.table = !Object.Table.empty();
      Out.__isset.name = !Object.Partition.empty();
      Out.state = Lock.IsGranted ? hms::LockState::Acquired : hms::LockState::Waiting;
      Out.kind =
          Object.Mode == LockMode::Shared ? hms::LockKind::SharedRead : hms::LockKind::Exclusive;
      Out.lastHeartbeat = Lock.LastHeartbeat.time_since_epoch() / std::chrono::milliseconds(1);
    }
  return Shown;
};

constexpr auto OpenTransaction = [](CatalogAccess &Access, const hms::OpenRequest &In) {
  if (In.count != 1)
    notImplemented("opening other than one transaction at a time");
  return std::vector{Access.clientLocks().open()};
};

constexpr auto EndTransaction = [](CatalogAccess &Access, const hms::EndRequest &In) {
  Access.clientLocks().close(In.transaction);
};

constexpr auto HeartbeatRange = [](CatalogAccess &Access, const hms::HeartbeatRange &In) {
  if (In.first != In.last)
    notImplemented("a heartbeat for other than one transaction");
  hms::HeartbeatResult Result;
  if (!Access.clientLocks().keepOpen(In.first))
    Result.unknown = {In.first};
  return Result;
};

constexpr auto ListTransactions = [](CatalogAccess &Access, const auto &) {
  hms::OpenTransactions Result;
  Result.ids = Access.clientLocks().openTransactions();
  Result.highest = Access.clientLocks().lastId();
  return Result;
};

/// A home's files are all committed.
constexpr auto ListWriteIds = [](CatalogAccess &Access, const hms::WriteIdsRequest &In) {
  std::vector<hms::TableWriteIds> Tables;
  for (StringRef Name : In.tables) {
    TablePtr T = Access.catalog().getTable(Name.split('.').first, Name.split('.').second);
    if (T && T->isTransactional() && Access.catalog().validWrites(*T))
      notImplemented("passing on the write ids of a live catalog");
    Tables.emplace_back().table = Name;
    Tables.back().highest = INT64_MAX;
  }
  return Tables;
};

/// Trino would leave its transaction, and so its locks, until they time out.
constexpr auto RefuseToWrite = [](CatalogAccess &Access, const hms::AllocateRequest &In) {
  for (ClientLocks::Id Each : In.transactions)
    if (Access.clientLocks().keepOpen(Each)) // It also asks again.
      Access.clientLocks().close(Each);
  notImplemented("writing to a transactional table through the metastore protocol");
};

} // namespace

void addLockCalls(CallTable &Calls) {
  Calls.add(TakeLock, HIVEC_CALL(lock));
  Calls.add(CheckLock, HIVEC_CALL(check_lock));
  Calls.add(Unlock, HIVEC_CALL(unlock));
  Calls.add(Heartbeat, HIVEC_CALL(heartbeat));
  Calls.add(ShowLocks, HIVEC_CALL(show_locks));
  Calls.add(OpenTransaction, HIVEC_CALL(open_txns));
  Calls.add(EndTransaction, HIVEC_CALL(commit_txn, "abort_txn"));
  Calls.add(HeartbeatRange, HIVEC_CALL(heartbeat_txn_range));
  Calls.add(ListTransactions, HIVEC_CALL(get_open_txns, "get_open_txns_req"));
  Calls.add(ListWriteIds, HIVEC_CALL(get_valid_write_ids));
  Calls.add(RefuseToWrite, HIVEC_CALL(allocate_table_write_ids));
}

} // namespace hivec::calls
