// The one way to read and change a home. A transaction owns its locks, an overlay of changed
// metadata and files, and its staged output. It sees its own changes; others see them all at once,
// at commit, or never. One thread at a time may use it.
//
// Names may be in any case. A getter gives null for what does not exist. A change fails with Hive's
// code when its object is missing or already there, and takes the exclusive lock that it needs.
#pragma once

#include "IO/FileSystem.h"
#include "IO/Mounts.h"
#include "Metastore/Lock.h"
#include "Metastore/Model.h"

namespace hivec {

class MetastoreSession;
struct TrashEntry;

class Transaction {
public:
  enum Mode : uint8_t {
    ReadWrite,
    /// For --explain and --check: takes no locks, writes nothing, and cannot commit. Changes to
    /// metadata go to the overlay, and the data that they would touch is left out.
    DryRun,
  };

  explicit Transaction(MetastoreSession &Session, Mode M = ReadWrite);
  /// Rolls back what was not committed, and releases the locks.
  ~Transaction();

  MetastoreSession &session() const;
  const Mounts &mounts() const;
  bool isDryRun() const;

  // Databases. "default" always exists. "sys" can be read, and is not listed.
  DatabasePtr getDatabase(StringRef Name);
  std::vector<std::string> listDatabases();
  /// The location of a database that was given none.
  std::string defaultDatabaseLocation(StringRef Name);
  /// Fills in an empty location, and makes the directory.
  DatabasePtr createDatabase(Database D);
  void alterDatabase(Database D);
  /// Drops its tables too, and with DeleteData the managed ones' data and its own directory.
  void dropDatabase(StringRef Name, bool DeleteData = true);

  // Tables and views.
  /// A temporary table shadows a real one, unless SkipTemporary.
  TablePtr getTable(StringRef Database, StringRef Name, bool SkipTemporary = false);
  /// Sorted, with the temporary ones. Parses nothing.
  std::vector<std::string> listTables(StringRef Database);
  /// The session's, also those whose database is gone. Reads no other table.
  std::vector<TablePtr> temporaryTables();
  /// The location that T gets when it has none.
  std::string defaultTableLocation(const Table &T);
  /// Fills in an empty location (unless a view) and create time, and makes the directory.
  TablePtr createTable(Table T);
  /// Replaces the table of that name. Its partitions keep their columns, formats and locations.
  TablePtr alterTable(Table T);
  /// A managed table in its default location takes its data along; then the new directory must be
  /// missing or empty.
  TablePtr renameTable(const Table &T, StringRef NewDatabase, StringRef NewName);
  /// Drops its partitions too. With DeleteData, deletes the data unless T is external.
  void dropTable(const Table &T, bool DeleteData = true);

  // Partitions. A name is as partitionName() gives it.
  /// Says whether to go on to the partitions whose first values are these.
  using PartitionFilter = function_ref<bool(ArrayRef<std::string> LeadingValues)>;
  /// Sorted; parses nothing. Fixed has a value, or nothing, for each of the first keys; a fixed key
  /// is reached without listing its siblings. Keep is asked at each key, the last included.
  std::vector<std::string> listPartitionNames(const Table &T,
                                              ArrayRef<std::optional<std::string>> Fixed = {},
                                              PartitionFilter Keep = nullptr);
  std::vector<PartitionPtr> listPartitions(const Table &T,
                                           ArrayRef<std::optional<std::string>> Fixed = {},
                                           PartitionFilter Keep = nullptr);
  PartitionPtr getPartition(const Table &T, ArrayRef<std::string> Values);
  PartitionPtr getPartitionByName(const Table &T, StringRef Name);
  /// Start from newPartition(). Fills in an empty location and create time, and makes the
  /// directory.
  PartitionPtr addPartition(const Table &T, Partition P);
  PartitionPtr alterPartition(const Table &T, Partition P);
  /// RENAME PARTITION, or EXCHANGE when To is another table. The data moves to the usual directory,
  /// which must be missing or empty; but an external table's renamed partition stays in place.
  PartitionPtr movePartition(const Table &From, const Partition &P, const Table &To,
                             std::vector<std::string> NewValues);
  /// With DeleteData, deletes the data unless T is external.
  void dropPartition(const Table &T, const Partition &P, bool DeleteData = true);

  // Roles, global grants and compactions. Other grants are in their objects.
  AccessPolicy getAccessPolicy();
  void setAccessPolicy(AccessPolicy Policy);
  std::vector<Compaction> listCompactions();
  /// Gives it the next id.
  void addCompaction(Compaction C);

  // Places. From here on, a directory or path is local and absolute.
  /// A location as the catalog records it: a local one becomes file:/absolute/path.
  static std::string qualifyLocation(StringRef Text);
  /// Resolves a location through the mounts; the home's own directories need none.
  std::string localPath(StringRef Location, Mounts::Access Mode = Mounts::Read);
  /// Whether a location's files are within reach: it is local, mounted, or made by the server.
  bool canReach(StringRef Location);
  /// The directory of T, or of its partition P. Fails with UNMAPPED_LOCATION when out of reach.
  std::string directoryOf(const Table &T, const Partition *P = nullptr,
                          Mounts::Access Mode = Mounts::Read);

  // Reading data as this transaction sees it. A file's Path is where it can be opened now, which
  // for one that was staged or moved is not where it will be.
  /// The data files of T or P, in the order of their names. Subdirectories are read too. An ACID
  /// table's base and delta directories fail with NOT_IMPLEMENTED.
  std::vector<FileStatus> dataFiles(const Table &T, const Partition *P = nullptr);
  struct Entry {
    std::string Name;
    FileStatus Status;
  };
  /// What a directory holds, hidden names too, sorted; nothing when it is missing.
  std::vector<Entry> listDirectory(StringRef Directory);
  bool exists(StringRef Path);

  // Changing data. Nothing happens to a destination before commit, and missing ones are made.
  // docs/safety.md says what is never deleted, and what goes to the trash.
  /// Makes a new, empty directory on the file system of Destination, for output that is meant for
  /// it or for directories under it. It is removed when the transaction ends.
  std::string stagingDirectory(StringRef Destination);
  /// A directory for spills and the like, outside the home; removed when the transaction ends.
  std::string scratchDirectory();
  /// Makes what Staged holds the only content of Directory. Staged is a staging directory, or one
  /// inside it.
  void replaceContents(StringRef Directory, StringRef Staged);
  /// Adds what Staged holds to Directory. A name that is taken gets _copy_N.
  void addContents(StringRef Directory, StringRef Staged);
  /// LOAD DATA: copies or moves the user's files, or directories, into Directory.
  void loadFiles(StringRef Directory, ArrayRef<std::string> Sources, bool Copy, bool Overwrite);
  enum class Sharing : uint8_t { SameDirectory, Subdirectory };
  /// Fails, saying that it cannot do Action, when another table or partition shares a directory of
  /// T in that way. Partitions are those of T that the statement takes; a null one means T itself.
  void checkUnshared(StringRef Action, const Table &T, ArrayRef<PartitionPtr> Partitions,
                     Sharing How);
  /// TRUNCATE.
  void clearDirectory(StringRef Directory);
  void makeDirectory(StringRef Directory);
  /// Write makes a file or a directory at the path that it is given, which then replaces Path.
  void placeFile(StringRef Path, function_ref<void(StringRef Draft)> Write);
  /// To must be missing or an empty directory.
  void move(StringRef From, StringRef To);
  /// Moves a file or a directory to the trash, even if it is a table's.
  void remove(StringRef Path);

  // The trash.
  /// PURGE: from now on, what is dropped or removed from the warehouse is deleted instead. Such a
  /// transaction commits even on a full disk.
  void skipTrash();
  /// Puts the items back. What is in their way goes to the trash, unless it is a table's.
  void restore(const TrashEntry &Entry);
  /// Puts the items under Directory instead, as plain files.
  void restoreInto(const TrashEntry &Entry, StringRef Directory);

  // Locks.
  /// Takes all these locks, and holds them to the end of the transaction. A wait reports whom it
  /// waits for, and fails with LOCK_CANNOT_BE_ACQUIRED after hive.lock.numretries times
  /// hive.lock.sleep.between.retries. Leave temporary tables out.
  void lock(ArrayRef<LockRequest> Requests);
  /// Whether any metadata that was read has changed since. If so it is forgotten, and the caller
  /// should compile the statement again. Call this after lock().
  bool refresh();

  // Ending.
  /// Marks the state to which rollbackToSavepoint() returns, in place of the previous mark.
  void savepoint();
  void rollbackToSavepoint();
  bool hasChanges() const;
  /// All or nothing. Afterwards, and after a failure, the transaction is as a new one.
  void commit();
  void rollback();

  struct State;

private:
  std::unique_ptr<State> S;
};

} // namespace hivec
