// The one way to read and change a home. A transaction sees its own changes; others see them all at
// once, at commit, or never. One thread at a time may use it.
//
// This class has the life of a transaction: locking, savepoints and the end. Its parts do the rest,
// each with a header of its own, and a reference to one stays good for as long as the transaction.
#pragma once

#include "Basic/LLVM.h"
#include "Metastore/Lock.h"

#include <memory>

namespace hivec {

class Catalog;
class CatalogEditor;
class CompactionLog;
class DataFiles;
class Disposal;
class DocumentStore;
class FileChanges;
class HomeCatalog;
class IcebergFormat;
class LocationIndex;
class MetastoreSession;
class Mounts;
class Overlay;
class Places;
class RemoteChanges;
class RoleStore;
class Staging;
class TableFormat;
struct Partition;
struct Table;

class Transaction {
public:
  enum Mode : uint8_t {
    ReadWrite,
    /// For --explain and --check: takes no locks, writes nothing, and cannot commit. Changes to
    /// metadata go to the overlay, and the data that they would touch is left out.
    DryRun,
  };

  explicit Transaction(MetastoreSession &Session, Mode TheMode = ReadWrite);
  Transaction(const Transaction &) = delete;
  /// Rolls back what was not committed, and releases the locks.
  ~Transaction();

  MetastoreSession &session() const { return Session; }
  const Mounts &mounts() const;
  bool isDryRun() const { return TheMode == DryRun; }

  // Metadata.
  Catalog &catalog();
  CatalogEditor &editor();
  RoleStore &roles();
  CompactionLog &compactions();

  // Data. A table's rows are read and written through its format.
  TableFormat &formatOf(const Table &T, const Partition *P = nullptr);
  IcebergFormat &iceberg();
  Places &places();
  DataFiles &files();
  FileChanges &changes();
  Staging &staging();
  Disposal &disposal();

  // What those parts are built on.
  Overlay &overlay();
  DocumentStore &documents();
  HomeCatalog &homeCatalog();
  LocationIndex &locationIndex();
  /// Only for a session that has remote places.
  RemoteChanges &remote();

  /// Takes all these locks, and holds them to the end of the transaction. A wait reports whom it
  /// waits for, and fails with LOCK_CANNOT_BE_ACQUIRED after hive.lock.numretries times
  /// hive.lock.sleep.between.retries. Leave temporary tables out.
  void lock(ArrayRef<LockRequest> Requests);
  /// Whether any metadata that was read has changed since. If so it is forgotten, and the caller
  /// should compile the statement again. Call this after lock(). It also finishes what a dead
  /// process left of a remote write, which counts as such a change.
  bool refresh();

  /// Marks the state to which rollbackToSavepoint() returns, in place of the previous mark.
  void savepoint();
  void rollbackToSavepoint();
  bool hasChanges() const;
  /// All or nothing. Afterwards, and after a failure, the transaction is as a new one.
  void commit();
  void rollback();

private:
  struct Parts;
  struct Storage;
  Parts &parts() const;

  MetastoreSession &Session;
  const Mode TheMode;
  const std::unique_ptr<Storage> Held;
};

} // namespace hivec
