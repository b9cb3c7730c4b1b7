#include "Warehouse/Transaction.h"

#include "IO/FileError.h"
#include "Metastore/Yaml/CompactionLog.h"
#include "Metastore/Yaml/RoleStore.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/Commit/Commit.h"
#include "Warehouse/Commit/Journal.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/FileChanges.h"
#include "Warehouse/Formats/AcidFormat.h"
#include "Warehouse/Formats/SysFormat.h"
#include "Warehouse/Home.h"
#include "Warehouse/HomeCatalog.h"
#include "Warehouse/HomeDocuments.h"
#include "Warehouse/Iceberg/IcebergFormat.h"
#include "Warehouse/LocationIndex.h"
#include "Warehouse/Locks/TransactionLocks.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Places.h"
#include "Warehouse/Remote/Recovery.h"
#include "Warehouse/Remote/RemoteChanges.h"
#include "Warehouse/Remote/RemoteCommit.h"
#include "Warehouse/Remote/RemotePlaces.h"
#include "Warehouse/Staging.h"
#include "Warehouse/Trash/Trash.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/ScopeExit.h>

namespace hivec {

struct Transaction::Parts {
  explicit Parts(Transaction &Txn) : Txn(Txn) {
    if (RemotePlaces *Places = Txn.Session.Remote)
      Remote.emplace(Txn, *Places, Changes);
  }

  void commitHome(LockFile &CommitLock);
  std::vector<std::string> commitEvenIfFull(std::optional<TrashDeposit> &Deposit);

  Transaction &Txn;
  Overlay Changes;
  TransactionLocks Locks{Txn.Session, Txn.isDryRun()};
  HomeDocuments Documents{Txn.Session.home(), Changes, Locks};
  HomeCatalog Tables{Txn.Session, Documents, Txn.isDryRun()};
  RoleStore Roles{Documents, Txn.Session.home().metastoreDirectory()};
  CompactionLog Compactions{Documents, Txn.Session.home().metastoreDirectory()};
  CatalogEditor Editor{Txn};
  LocationIndex Index{Txn};
  Places Locations{Txn};
  DataFiles Files{Txn};
  FileChanges FileEditor{Txn};
  Staging Staged{Txn, Locks};
  Disposal Removals{Txn};
  DirectoryFormat Directories{Txn};
  AcidFormat Acid{Txn};
  SysFormat Sys{Txn};
  IcebergFormat Iceberg{Txn};
  std::optional<RemoteChanges> Remote;
};

/// A rollback makes the parts anew in the same place, so that references to them stay good.
struct Transaction::Storage {
  std::optional<Parts> Current;
};

Transaction::Transaction(MetastoreSession &Session, Mode TheMode)
    : Session(Session), TheMode(TheMode), Held(std::make_unique<Storage>()) {
  rollback();
}

Transaction::~Transaction() = default;

Transaction::Parts &Transaction::parts() const { return *Held->Current; }

const Mounts &Transaction::mounts() const { return Session.mounts(); }
Catalog &Transaction::catalog() { return parts().Tables; }
CatalogEditor &Transaction::editor() { return parts().Editor; }
RoleStore &Transaction::roles() { return parts().Roles; }
CompactionLog &Transaction::compactions() { return parts().Compactions; }
IcebergFormat &Transaction::iceberg() { return parts().Iceberg; }
Places &Transaction::places() { return parts().Locations; }
DataFiles &Transaction::files() { return parts().Files; }
FileChanges &Transaction::changes() { return parts().FileEditor; }
Staging &Transaction::staging() { return parts().Staged; }
Disposal &Transaction::disposal() { return parts().Removals; }
Overlay &Transaction::overlay() { return parts().Changes; }
DocumentStore &Transaction::documents() { return parts().Documents; }
HomeCatalog &Transaction::homeCatalog() { return parts().Tables; }
LocationIndex &Transaction::locationIndex() { return parts().Index; }
RemoteChanges &Transaction::remote() { return *parts().Remote; }

TableFormat &Transaction::formatOf(const Table &T, const Partition *P) {
  if (showsCatalog(T))
    return parts().Sys;
  if (T.isIceberg())
    return parts().Iceberg;
  if (AcidFormat::appliesTo(T, P))
    return parts().Acid;
  return parts().Directories;
}

void Transaction::lock(ArrayRef<LockRequest> Requests) { parts().Locks.acquire(Requests); }

bool Transaction::refresh() {
  bool HasRecovered = Session.Remote && recoverRemoteWrites(*this);
  if (!parts().Documents.refresh() && !HasRecovered)
    return false;
  if (Session.Remote)
    Session.Remote->forgetReads();
  iceberg().forget();
  return true;
}

void Transaction::savepoint() { overlay().savepoint(); }
void Transaction::rollbackToSavepoint() { overlay().rollbackToSavepoint(); }

bool Transaction::hasChanges() const {
  return !parts().Changes.empty() || (parts().Remote && parts().Remote->hasOutgoing());
}

void Transaction::rollback() { Held->Current.emplace(*this); }

/// The caller holds the commit lock. Gives the paths that have yet to be synced.
std::vector<std::string>
Transaction::Parts::commitEvenIfFull(std::optional<TrashDeposit> &Deposit) {
  Home &TheHome = Txn.Session.home();
  auto Attempt = [&] {
    auto GoesToTrash = [&](StringRef Path) { return Removals.goesToTrash(Path); };
    return commitOverlay({Changes, Txn.Session, Locks.lease(), Staged.directories(), GoesToTrash,
                          Deposit.emplace(TheHome), FileEditor.decidingFiles()});
  };
  try {
    return Attempt();
  } catch (DiskFull &Cause) {
    if (!Removals.skipsTrash() || Journal(TheHome).isOpen()) {
      Cause.note("DROP ... PURGE and hivec trash empty work on a full disk");
      throw;
    }
  }
  std::vector<std::string> Unsynced = deleteInPlace(Changes, TheHome.metastoreDirectory());
  llvm::append_range(Unsynced, Attempt());
  return Unsynced;
}

static void announceDeposit(MetastoreSession &Session, TrashDeposit &Deposit) {
  if (Deposit.entry().Items.empty())
    return;
  Session.notice(trashNotice(Deposit.entry()));
  if (size_t Evicted = Deposit.expireOthers())
    Session.notice(fmt::format("the trash was over its size, so {} older {} deleted", Evicted,
                               Evicted == 1 ? "entry was" : "entries were"));
}

void Transaction::Parts::commitHome(LockFile &CommitLock) {
  syncAll(Staged.unsyncedPaths());
  CommitLock.lock(LockFile::CommitByte, LockFile::Exclusive);
  cleanUpAfterTheDead(Txn.Session.home());
  std::optional<TrashDeposit> Deposit;
  std::vector<std::string> Unsynced = commitEvenIfFull(Deposit);
  CommitLock.unlock(LockFile::CommitByte);
  announceDeposit(Txn.Session, *Deposit);
  Txn.Session.syncSoon(Unsynced);
}

void Transaction::commit() {
  llvm::scope_exit Reset([&] {
    rollback();
    if (Session.Remote)
      Session.Remote->forgetReads();
  });
  if (Session.Remote)
    Session.Remote->confirmReads();
  if (!hasChanges())
    return;
  Lease &Owner = parts().Locks.lease();
  std::optional<RemoteCommit> Outgoing;
  if (parts().Remote && remote().hasOutgoing())
    Outgoing.emplace(*this, Owner);
  llvm::scope_exit Abandon([&] {
    if (Outgoing)
      Outgoing->abandon();
  });
  LockFile CommitLock(Session.home(), LockFile::Create);
  parts().commitHome(CommitLock);
  Abandon.release();
  if (Outgoing)
    Outgoing->finish();
  changes().updateHints(Owner);
  // The deleted files lie in the directories that are to be pruned, until the lease ends.
  parts().Locks.release();
  disposal().pruneEmptyDirectories(CommitLock);
}

} // namespace hivec
