#include "Warehouse/HomeDocuments.h"

#include "Basic/Error.h"
#include "IO/LocalFileSystem.h"
#include "Metastore/Yaml/IdSequences.h"
#include "Warehouse/Commit/Journal.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/Home.h"
#include "Warehouse/Locks/TransactionLocks.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace hivec {

static uint64_t hashOfListing(ArrayRef<std::string> Names) {
  return llvm::xxh3_64bits(llvm::join(Names, "/"));
}

void cleanUpAfterTheDead(const Home &TheHome) {
  Journal(TheHome).recover();
  Lease::sweep(TheHome);
}

void HomeDocuments::beginReading() {
  if (ReadDepth == 0) {
    TheHome.sequences().checkVersion();
    if (!CommitLock || !CommitLock->isOpen())
      CommitLock.emplace(TheHome, LockFile::IfPresent);
  }
  if (ReadDepth == 0 && CommitLock->isOpen()) {
    llvm::scope_exit Unlock([&] { CommitLock->unlock(LockFile::CommitByte); });
    CommitLock->lock(LockFile::CommitByte, LockFile::Shared);
    // A journal that is open while nobody commits was left by a failure.
    if (Journal(TheHome).isOpen()) {
      CommitLock->unlock(LockFile::CommitByte);
      CommitLock->lock(LockFile::CommitByte, LockFile::Exclusive);
      cleanUpAfterTheDead(TheHome);
      CommitLock->lock(LockFile::CommitByte, LockFile::Shared);
    }
    Unlock.release();
  }
  ++ReadDepth;
}

void HomeDocuments::endReading() {
  if (--ReadDepth == 0 && CommitLock->isOpen())
    CommitLock->unlock(LockFile::CommitByte);
}

DocumentPtr HomeDocuments::read(StringRef Path) {
  Overlay::Place Found = Changes.find(Path);
  if (Found.OnDisk.empty())
    return Found.Change ? Found.Change->Content : nullptr;
  if (auto Seen = FilesRead.find(Found.OnDisk); Seen != FilesRead.end())
    return Seen->second;
  ReadGuard Guard(*this);
  std::optional<std::string> Text = localDisk().readFileIfExists(Found.OnDisk);
  return FilesRead[Found.OnDisk] = Text ? std::make_shared<Document>(std::move(*Text)) : nullptr;
}

bool HomeDocuments::exists(StringRef Path) { return Changes.exists(Path); }

std::vector<std::string> HomeDocuments::list(StringRef Directory) {
  ReadGuard Guard(*this);
  Overlay::Place Found = Changes.find(Directory);
  std::vector<std::string> Names = Changes.listNames(Directory);
  if (!Found.OnDisk.empty() && !Locks.isDryRun())
    DirectoriesRead.try_emplace(
        Found.OnDisk, hashOfListing(Found.Change ? Overlay().listNames(Found.OnDisk) : Names));
  return Names;
}

bool HomeDocuments::isStale(StringRef OnDisk, const DocumentPtr &Seen) {
  ReadGuard Guard(*this);
  std::optional<std::string> Text = localDisk().readFileIfExists(OnDisk);
  return Seen ? Text != Seen->Text : Text.has_value();
}

void HomeDocuments::prepareChange(const LockRequest &Object, StringRef Path) {
  if (Locks.isDryRun())
    return;
  Locks.acquire(LockRequest{Object.Database, Object.Table, Object.Partition, LockMode::Exclusive});
  auto Seen = FilesRead.find(Changes.find(Path).OnDisk);
  if (Seen == FilesRead.end() || !isStale(Seen->first(), Seen->second))
    return;
  // Of something that was missing, the caller will now find that it exists.
  bool WasThere = Seen->second != nullptr;
  FilesRead.erase(Seen);
  if (WasThere)
    fail(ErrorMsg::LOCK_CANNOT_BE_ACQUIRED,
         "another session changed {} while this statement ran; run it again", Object.name());
}

void HomeDocuments::write(StringRef Path, Document Content) {
  Changes.write(Path, std::make_shared<Document>(std::move(Content)));
}

bool HomeDocuments::refresh() {
  if (Locks.isDryRun() || (FilesRead.empty() && DirectoriesRead.empty()))
    return false;
  ReadGuard Guard(*this);
  bool Changed =
      llvm::any_of(FilesRead, [&](auto &File) { return isStale(File.first(), File.second); }) ||
      llvm::any_of(DirectoriesRead, [](auto &Directory) {
        return hashOfListing(Overlay().listNames(Directory.first())) != Directory.second;
      });
  if (Changed) {
    FilesRead.clear();
    DirectoriesRead.clear();
  }
  return Changed;
}

} // namespace hivec
