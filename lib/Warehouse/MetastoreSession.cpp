#include "Warehouse/MetastoreSession.h"

#include "Basic/Error.h"
#include "Basic/Settings.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "IO/WatchedDirectories.h"
#include "Metastore/Locations.h"
#include "Metastore/Yaml/RecentTables.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/Commit/Journal.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/Home.h"
#include "Warehouse/HomeCatalog.h"
#include "Warehouse/Locks/Lease.h"
#include "Warehouse/Locks/LockSet.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

/// Locks show this much of a statement.
static constexpr size_t MaxStatementShown = 1000;

struct MetastoreSession::ExplicitLock {
  std::string Name;
  std::unique_ptr<Lease> Holder;
};

/// LockRequest::name, with the case folded as locks fold it.
static std::string foldedName(const LockRequest &Request) {
  return LockRequest{StringRef(Request.Database).lower(), StringRef(Request.Table).lower(),
                     Request.Partition}
      .name();
}

MetastoreSession::MetastoreSession(std::shared_ptr<Home> TheHome, const Settings &Conf,
                                   const Mounts &Places)
    : TheHome(std::move(TheHome)), Conf(Conf), Places(Places),
      Recent(std::make_unique<RecentTables>()), Watched(std::make_unique<WatchedDirectories>()) {}

/// Most temporary tables go with their directory. These are the ones that were given a location.
static void dropTemporaryTablesElsewhere(MetastoreSession &Session) {
  Transaction Txn(Session);
  for (const TablePtr &T : Txn.homeCatalog().temporaryTables())
    if (!path::isWithin(T->Storage.Location, "file:" + Session.temporaryDirectory()))
      Txn.editor().dropTable(*T);
  Txn.commit();
}

MetastoreSession::~MetastoreSession() {
  // Whoever listened may be gone already.
  OnNotice = nullptr;
  OnUnmounted = nullptr;
  try {
    close();
  } catch (const std::exception &) {
    return; // The temporary tables' data stays, which loses nothing.
  }
}

void MetastoreSession::close() {
  if (TemporaryLease)
    dropTemporaryTablesElsewhere(*this);
  settle();
}

void MetastoreSession::protect(StringRef Path, StringRef Role) {
  ProtectedFiles.push_back({realEntry(Path), Role});
  ProtectedFiles.push_back({localDisk().realPath(path::absolute(Path)), Role});
}

void MetastoreSession::syncSoon(ArrayRef<std::string> Paths) {
  for (const std::string &Path : Paths)
    if (TheHome->outlivesRun(Path))
      Unsynced.insert(Path);
  if (!IsBatch)
    settle();
}

void MetastoreSession::settle() {
  try {
    std::vector<std::string> Present;
    llvm::copy_if(std::exchange(Unsynced, {}), std::back_inserter(Present),
                  [](StringRef Path) { return localDisk().isReadable(Path); });
    syncAll(Present);
  } catch (Error &Cause) {
    Cause.note("the changes were made, but may not survive a loss of power");
    throw;
  }
}

std::string MetastoreSession::warehouseLocation() const {
  StringRef Override = Conf.get(setting::MetastoreWarehouseDir);
  return Override.empty() ? "file:" + TheHome->warehouseDirectory() : qualifyLocation(Override);
}

void MetastoreSession::setStatement(StringRef Text) {
  Statement = Text.take_front(MaxStatementShown);
}

void MetastoreSession::lock(const LockRequest &Object) {
  TheHome->create();
  auto Holder = std::make_unique<Lease>(*TheHome);
  LockSet(*this, *Holder, /*Explicit=*/true).acquire(Object);
  ExplicitLocks.push_back({foldedName(Object), std::move(Holder)});
}

bool MetastoreSession::unlock(const LockRequest &Object) {
  std::string Name = foldedName(Object);
  return std::erase_if(ExplicitLocks, [&](const ExplicitLock &L) { return L.Name == Name; }) > 0;
}

std::vector<HeldLock> MetastoreSession::listLocks() const { return LockSet::list(*TheHome); }

std::string MetastoreSession::temporaryDirectory() const {
  if (TemporaryName.empty())
    TemporaryName = Lease::uniqueName();
  return Lease::firstTemporary(TemporaryName, TheHome->runDirectory());
}

void MetastoreSession::claimTemporaryDirectory() {
  if (TemporaryLease)
    return;
  TheHome->create();
  std::string Directory = temporaryDirectory();
  auto Holder = std::make_unique<Lease>(*TheHome, TemporaryName);
  Holder->temporaryIn(TheHome->runDirectory());
  localDisk().createDirectories(Directory);
  TemporaryLease = std::move(Holder);
}

bool MetastoreSession::ownsLease(StringRef Name) const {
  return llvm::any_of(ExplicitLocks,
                      [&](const ExplicitLock &L) { return L.Holder->name() == Name; });
}

} // namespace hivec
