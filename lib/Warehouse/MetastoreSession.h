// One session's use of a home.
#pragma once

#include "Basic/LLVM.h"
#include "Metastore/Lock.h"

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace hivec {

class CatalogViewer;
class Home;
class Lease;
class LiveCatalog;
class LocationSurvey;
class Mounts;
class RecentTables;
class RemotePlaces;
class SerDeProvider;
class Settings;
class WatchedDirectories;

/// A file that no statement may remove.
struct ProtectedFile {
  std::string Path; ///< Absolute, and with no link among its directories.
  StringRef Role;   ///< Such as "the running script".
};

/// What outlives a transaction: temporary tables, which shadow real ones, and explicit locks. Both
/// go with this object. One thread at a time may use it.
class MetastoreSession {
public:
  /// Conf and Places are read whenever they are needed, and must outlive this object.
  MetastoreSession(std::shared_ptr<Home> TheHome, const Settings &Conf, const Mounts &Places);
  ~MetastoreSession();

  Home &home() const { return *TheHome; }
  const Settings &settings() const { return Conf; }
  const Mounts &mounts() const { return Places; }
  /// The location of hive.metastore.warehouse.dir if that is set, else of the home's warehouse.
  std::string warehouseLocation() const;

  /// Hears whom a lock waits for, which data a statement spared, and what went to the trash.
  std::function<void(StringRef Message)> OnNotice;
  void notice(StringRef Message) const {
    if (OnNotice)
      OnNotice(Message);
  }
  /// Hears of a table that reads as empty because a sandbox stands in for its location.
  std::function<void(StringRef Message)> OnUnmounted;
  /// Asked while waiting for a lock; true ends the wait with LOCK_ACQUIRE_CANCELLED.
  std::function<bool()> IsCancelled;
  /// Gives the session's user, for whom the rows of information_schema are chosen.
  std::function<std::unique_ptr<CatalogViewer>()> MakeViewer;
  /// Has the SerDes that are not built in. May be null.
  SerDeProvider *OtherSerDes = nullptr;
  // These two may be null. They are set before the first transaction, and outlive this object.
  RemotePlaces *Remote = nullptr;
  LiveCatalog *Live = nullptr; ///< What the home is laid over.
  /// A check depends on no partitions and no data, so it fetches none.
  bool OnlyChecks = false;
  /// The text that other sessions see beside the locks taken from now on.
  void setStatement(StringRef Text);
  const std::string &statement() const { return Statement; }

  /// Keeps statements from removing the file at Path, or the link that leads to it.
  void protect(StringRef Path, StringRef Role);

  /// A batch is a run of statements that nobody watches, as of a script. Its commits need not each
  /// be durable at once, and it does not look again for edits by hand.
  void beginBatch() { IsBatch = true; }
  bool isBatch() const { return IsBatch; }
  /// After another program, such as a shell command, may have edited the metastore.
  void forgetSurvey() { Survey.reset(); }
  /// Makes these files and directories durable: now, or in a batch at the next settle().
  void syncSoon(ArrayRef<std::string> Paths);
  /// Makes every commit so far durable.
  void settle();
  /// Drops the temporary tables and settles. The destructor does that too, but can report nothing.
  void close();

  /// LOCK TABLE and LOCK DATABASE. As in Hive, the lock also stops this session's own statements.
  /// Waits and fails as Transaction::lock does.
  void lock(const LockRequest &Object);
  /// Releases this session's explicit locks on the object. False when it has none.
  bool unlock(const LockRequest &Object);
  /// The locks of every live session, sorted by name, with those that they imply. A transaction's
  /// own are among them.
  std::vector<HeldLock> listLocks() const;

  // For Transaction.
  /// The directory of the temporary tables. It need not exist.
  std::string temporaryDirectory() const;
  /// Arranges that this directory is removed, even if the process is killed.
  void claimTemporaryDirectory();
  bool hasTemporaryDirectory() const { return TemporaryLease != nullptr; }
  /// Whether the lease with this name holds one of this session's explicit locks.
  bool ownsLease(StringRef Name) const;
  RecentTables &recentTables() { return *Recent; }
  WatchedDirectories &watchedDirectories() { return *Watched; }
  std::vector<ProtectedFile> ProtectedFiles;
  std::shared_ptr<const LocationSurvey> Survey; ///< A batch's.

private:
  std::shared_ptr<Home> TheHome;
  const Settings &Conf;
  const Mounts &Places;
  const std::unique_ptr<RecentTables> Recent;
  const std::unique_ptr<WatchedDirectories> Watched;
  std::string Statement;
  bool IsBatch = false;
  std::set<std::string> Unsynced;
  mutable std::string TemporaryName;
  std::unique_ptr<Lease> TemporaryLease;
  struct ExplicitLock;
  std::vector<ExplicitLock> ExplicitLocks;
};

} // namespace hivec
