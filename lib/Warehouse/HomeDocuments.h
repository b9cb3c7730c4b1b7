// A home's metastore files, under one transaction's overlay.
//
// A statement is compiled before it has its locks, since only then is it known what to lock. So
// each file and listing that comes from the disk is remembered, and can be compared with the disk
// again once the locks are held.
#pragma once

#include "Metastore/Yaml/DocumentStore.h"
#include "Warehouse/Locks/LockFile.h"

#include <llvm/ADT/StringMap.h>

namespace hivec {

class Home;
class Overlay;
class TransactionLocks;

class HomeDocuments final : public DocumentStore {
public:
  HomeDocuments(Home &TheHome, Overlay &Changes, TransactionLocks &Locks)
      : TheHome(TheHome), Changes(Changes), Locks(Locks) {}

  DocumentPtr read(StringRef Path) override;
  void forget(StringRef Path) override { FilesRead.erase(Path); }
  bool exists(StringRef Path) override;
  std::vector<std::string> list(StringRef Directory) override;
  void prepareChange(const LockRequest &Object, StringRef Path) override;
  void write(StringRef Path, Document Content) override;

  /// As Transaction::refresh.
  bool refresh();

private:
  void beginReading() override;
  void endReading() override;
  bool isStale(StringRef OnDisk, const DocumentPtr &Seen);

  Home &TheHome;
  Overlay &Changes;
  TransactionLocks &Locks;
  llvm::StringMap<DocumentPtr> FilesRead;
  llvm::StringMap<uint64_t> DirectoriesRead; ///< A hash of the names in each.
  std::optional<LockFile> CommitLock;
  unsigned ReadDepth = 0;
};

/// Undoes a commit that a failure left half done, and removes what dead processes left. The caller
/// holds the commit lock exclusively.
void cleanUpAfterTheDead(const Home &TheHome);

} // namespace hivec
