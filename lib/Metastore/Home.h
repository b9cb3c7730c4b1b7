// A home, the directory that holds a metastore and a warehouse; and one session's use of it.
#pragma once

#include "Basic/LLVM.h"
#include "Metastore/Lock.h"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace hivec {

class IdSequences;
class Lease;
class Mounts;
class Settings;

/// Nothing is read or made on disk until a transaction needs it. Threads may share one.
class Home {
public:
  /// The directory need not exist.
  static std::shared_ptr<Home> open(StringRef Directory);
  /// --temp: a new home in the system's temporary directory, never synced, and removed with this
  /// object. With transactions that are never committed, it is an empty home in memory.
  static std::shared_ptr<Home> throwaway();
  /// $HIVEC_HOME, else .hivec in the working directory.
  static std::string defaultDirectory();

  Home(std::string Directory, bool Throwaway);
  ~Home();

  /// These are absolute local paths.
  const std::string &directory() const { return Directory; }
  std::string metastoreDirectory() const { return Directory + "/metastore"; }
  std::string warehouseDirectory() const { return Directory + "/warehouse"; }
  /// Holds what belongs to running processes: locks, the journal and temporary tables.
  std::string runDirectory() const { return Directory + "/metastore/.run"; }

  /// A path inside the home made relative to it, so that it is still right after the home moves.
  std::string toPortablePath(StringRef Path) const;
  std::string fromPortablePath(StringRef Path) const;

  bool isThrowaway() const { return Throwaway; }
  /// Makes the home's directories, if they are not there.
  void create();
  IdSequences &sequences() { return *Sequences; }

private:
  std::string Directory;
  bool Throwaway;
  std::unique_ptr<IdSequences> Sequences;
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

  /// Hears whom a lock waits for, and which data a statement spared.
  std::function<void(StringRef Message)> OnNotice;
  /// Asked while waiting for a lock; true ends the wait with LOCK_ACQUIRE_CANCELLED.
  std::function<bool()> IsCancelled;
  /// The text that other sessions see beside the locks taken from now on.
  void setStatement(StringRef Text);
  const std::string &statement() const { return Statement; }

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

private:
  std::shared_ptr<Home> TheHome;
  const Settings &Conf;
  const Mounts &Places;
  std::string Statement;
  mutable std::string TemporaryName;
  std::unique_ptr<Lease> TemporaryLease;
  struct ExplicitLock;
  std::vector<ExplicitLock> ExplicitLocks;
};

} // namespace hivec
