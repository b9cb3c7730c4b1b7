// What the parts of Transaction share: its view of the files, and what it holds.
#pragma once

#include "Metastore/Yaml/CatalogFormat.h"
#include "Warehouse/Home.h"
#include "Warehouse/Lease.h"
#include "Warehouse/LockSet.h"
#include "Warehouse/Overlay.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/StringMap.h>

namespace hivec {

/// A name as one component of a path in the metastore, where names with a dot are its own.
std::string escapeName(StringRef Name);

/// A file by which the server knows the directories that it made for locations that are not
/// mounted. With a lease's prefix it is not listed, and so outlasts an overwrite.
constexpr StringRef ServerMark = ".hivec-made";

struct Transaction::State {
  State(MetastoreSession &Session, Mode TheMode);
  ~State();

  /// While one lives, no commit is under way or half done.
  class ReadGuard {
  public:
    explicit ReadGuard(State &S);
    ReadGuard(const ReadGuard &) = delete;
    ~ReadGuard();

  private:
    State &S;
  };

  // Where the metadata is.
  std::string databaseDirectory(StringRef Name, bool Temporary = false) const;
  std::string tableDirectory(StringRef Database, StringRef Name, bool Temporary) const;
  std::string tableDirectory(const Table &T) const {
    return tableDirectory(T.Database, T.Name, T.Temporary);
  }
  std::string partitionsDirectory(const Table &T) const {
    return tableDirectory(T) + "/partitions";
  }
  std::string partitionFile(const Table &T, StringRef Name) const {
    return fmt::format("{}/{}.yaml", partitionsDirectory(T), Name);
  }

  // Reading metadata. What these see on disk is remembered for refresh().
  /// Null when there is no such file.
  DocumentPtr read(StringRef Path);
  std::vector<std::string> list(StringRef Directory);
  bool isStale(StringRef OnDisk, const DocumentPtr &Seen);

  // Changing metadata.
  /// Locks Object exclusively, unless Temporary, and makes sure that Path is still as it was read.
  void prepareChange(const LockRequest &Object, StringRef Path, bool Temporary = false);
  void write(StringRef Path, Document Doc);
  void lock(ArrayRef<LockRequest> Requests);
  Lease &lease();

  /// The local path of a location, or nothing when it has none here.
  std::optional<std::string> tryPath(StringRef Place) const;
  /// The real local directory of a location, or nothing when it has none here.
  std::optional<std::string> tryDirectory(StringRef Place) const;
  /// Whether Place is not mounted, and no directory was made to stand in for it. For the server,
  /// that is one with its mark or with data.
  bool isAbsent(StringRef Place) const;
  void notice(StringRef Message) const;

  MetastoreSession &Session;
  Home &TheHome;
  const Mode TheMode;
  const CatalogFormat Format;

  Overlay Changes;
  llvm::StringMap<DocumentPtr> FilesRead;
  llvm::StringMap<uint64_t> DirectoriesRead; ///< A hash of the names in each.
  bool HasTemporaryTables;

  std::optional<LockFile> CommitLock;
  unsigned ReadDepth = 0;
  std::optional<Lease> TheLease;
  std::optional<LockSet> Locks;

  std::vector<std::string> Staging, Unsynced;
  /// After the commit, a directory goes if it is empty, and so on up to, but without, a top one.
  std::set<std::pair<std::string, std::string>> ToPrune;
  /// What goes to the trash even from the warehouse, by where it is on disk.
  std::set<std::string, std::less<>> Dropped;
  bool SkipsTrash = false;
  /// The real directories of the tables and partitions that it writes.
  std::set<std::string, std::less<>> TableDirectories;
  std::shared_ptr<const LocationSurvey> Survey;
  std::string Scratch;
  unsigned ScratchFiles = 0;
};

// The catalog's operations on data. They do nothing in a dry run, and leave alone what is not on
// this machine.
void createDataDirectory(Transaction &Txn, Transaction::State &S, StringRef Place);
/// Also removes the directories that this leaves empty, up to the location Top.
void deleteData(Transaction &Txn, Transaction::State &S, StringRef Place, StringRef Top = {});
/// Removes the directories above Place that the commit leaves empty, up to the location Top.
void pruneAbove(Transaction::State &S, StringRef Place, StringRef Top);
/// False when the data has to stay where it is. Moving is the table that takes all its partitions
/// along, if any.
bool moveData(Transaction &Txn, Transaction::State &S, StringRef From, StringRef To,
              const Table *Moving = nullptr);
/// Tells the user that files which were at Place already now go with Object when that is dropped.
void announceAdoption(Transaction::State &S, StringRef Place, const LockRequest &Object);

/// The name of a table with data in the real directory Path.
std::optional<std::string> ownerOf(Transaction &Txn, Transaction::State &S,
                                   const std::string &Path);
/// Puts a copy of the file or directory From at To.
void copyEntry(Transaction &Txn, Transaction::State &S, StringRef From, StringRef To);

/// Writes a partition's file, and nothing else. T is as the transaction has it.
PartitionPtr storePartition(Transaction::State &S, const TablePtr &T, Partition P);
/// The table as the transaction has it now. Fails when it is gone.
TablePtr currentTable(Transaction &Txn, const Table &T);

} // namespace hivec
