// A transaction's life: reading, locking, and the end.

#include "Basic/Error.h"
#include "IO/FileError.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Metastore/Yaml/IdSequences.h"
#include "Warehouse/Commit.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/Journal.h"
#include "Warehouse/Trash.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace hivec {

using State = Transaction::State;

static uint64_t hashOf(ArrayRef<std::string> Names) {
  return llvm::xxh3_64bits(llvm::join(Names, "/"));
}

/// The caller holds the commit lock exclusively.
static void cleanUpAfterTheDead(const Home &TheHome) {
  Journal(TheHome).recover();
  Lease::sweep(TheHome);
}

std::string escapeName(StringRef Name) {
  std::string Escaped;
  for (char C : escapePathName(Name))
    Escaped += C == '.' ? "%2E" : C == '@' ? "%40" : std::string(1, C);
  return Escaped;
}

State::State(MetastoreSession &Session, Mode TheMode)
    : Session(Session), TheHome(Session.home()), TheMode(TheMode),
      Format("file:" + TheHome.warehouseDirectory()),
      HasTemporaryTables(Session.hasTemporaryDirectory()) {}

State::~State() {
  try {
    if (!Scratch.empty())
      localDisk().remove(Scratch);
  } catch (const Error &E) {
    notice(E.Message);
  }
}

State::ReadGuard::ReadGuard(State &S) : S(S) {
  if (S.ReadDepth == 0) {
    S.TheHome.sequences().checkVersion();
    if (!S.CommitLock || !S.CommitLock->isOpen())
      S.CommitLock.emplace(S.TheHome, LockFile::IfPresent);
  }
  if (S.ReadDepth == 0 && S.CommitLock->isOpen()) {
    llvm::scope_exit Unlock([&] { S.CommitLock->unlock(LockFile::CommitByte); });
    S.CommitLock->lock(LockFile::CommitByte, LockFile::Shared);
    // A journal that is open while nobody commits was left by a failure.
    if (Journal(S.TheHome).isOpen()) {
      S.CommitLock->unlock(LockFile::CommitByte);
      S.CommitLock->lock(LockFile::CommitByte, LockFile::Exclusive);
      cleanUpAfterTheDead(S.TheHome);
      S.CommitLock->lock(LockFile::CommitByte, LockFile::Shared);
    }
    Unlock.release();
  }
  ++S.ReadDepth;
}

State::ReadGuard::~ReadGuard() {
  if (--S.ReadDepth == 0 && S.CommitLock->isOpen())
    S.CommitLock->unlock(LockFile::CommitByte);
}

std::string State::databaseDirectory(StringRef Name, bool Temporary) const {
  return fmt::format("{}/{}",
                     Temporary ? Session.temporaryDirectory() + "/metastore"
                               : TheHome.metastoreDirectory(),
                     escapeName(Name.lower()));
}

std::string State::tableDirectory(StringRef Database, StringRef Name, bool Temporary) const {
  return databaseDirectory(Database, Temporary) + "/" + escapeName(Name.lower());
}

DocumentPtr State::read(StringRef Path) {
  Overlay::Place Found = Changes.find(Path);
  if (Found.OnDisk.empty())
    return Found.Change ? Found.Change->Content : nullptr;
  if (auto Seen = FilesRead.find(Found.OnDisk); Seen != FilesRead.end())
    return Seen->second;
  ReadGuard Guard(*this);
  std::optional<std::string> Text = localDisk().readFileIfExists(Found.OnDisk);
  return FilesRead[Found.OnDisk] = Text ? std::make_shared<Document>(std::move(*Text)) : nullptr;
}

std::vector<std::string> State::list(StringRef Directory) {
  ReadGuard Guard(*this);
  Overlay::Place Found = Changes.find(Directory);
  std::vector<std::string> Names = Changes.listNames(Directory);
  if (!Found.OnDisk.empty() && TheMode == ReadWrite)
    DirectoriesRead.try_emplace(Found.OnDisk,
                                hashOf(Found.Change ? Overlay().listNames(Found.OnDisk) : Names));
  return Names;
}

bool State::isStale(StringRef OnDisk, const DocumentPtr &Seen) {
  ReadGuard Guard(*this);
  std::optional<std::string> Text = localDisk().readFileIfExists(OnDisk);
  return Seen ? Text != Seen->Text : Text.has_value();
}

void State::prepareChange(const LockRequest &Object, StringRef Path, bool Temporary) {
  if (SysDatabaseName.equals_insensitive(Object.Database))
    fail(ErrorMsg::GENERIC_ERROR, "the database sys is read-only");
  if (TheMode == DryRun)
    return;
  if (Temporary) {
    Session.claimTemporaryDirectory();
    return;
  }
  lock(LockRequest{Object.Database, Object.Table, Object.Partition, LockMode::Exclusive});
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

void State::write(StringRef Path, Document Doc) {
  Changes.write(Path, std::make_shared<Document>(std::move(Doc)));
}

Lease &State::lease() {
  if (TheMode == DryRun)
    fail(ErrorMsg::INTERNAL_ERROR, "a dry run cannot write");
  if (!TheLease) {
    TheHome.create();
    TheLease.emplace(TheHome);
    Locks.emplace(Session, *TheLease, /*Explicit=*/false);
  }
  return *TheLease;
}

void State::lock(ArrayRef<LockRequest> Requests) {
  if (TheMode == DryRun || Requests.empty())
    return;
  bool OnlyReads =
      llvm::all_of(Requests, [](const LockRequest &R) { return R.Mode == LockMode::Shared; });
  if (OnlyReads && !TheLease) {
    // Reading makes no home, and works in a read-only copy of one.
    if (!localDisk().exists(TheHome.metastoreDirectory()))
      return;
    try {
      TheHome.create();
    } catch (const Error &E) {
      if (E.Code != ErrorMsg::FILE_ERROR)
        throw;
      return;
    }
  }
  lease();
  Locks->acquire(Requests);
}

void State::notice(StringRef Message) const {
  if (Session.OnNotice)
    Session.OnNotice(Message);
}

Transaction::Transaction(MetastoreSession &Session, Mode M)
    : S(std::make_unique<State>(Session, M)) {}

Transaction::~Transaction() = default;

MetastoreSession &Transaction::session() const { return S->Session; }
const Mounts &Transaction::mounts() const { return S->Session.mounts(); }
bool Transaction::isDryRun() const { return S->TheMode == DryRun; }

void Transaction::lock(ArrayRef<LockRequest> Requests) { S->lock(Requests); }

bool Transaction::refresh() {
  if (isDryRun() || (S->FilesRead.empty() && S->DirectoriesRead.empty()))
    return false;
  State::ReadGuard Guard(*S);
  bool Changed = llvm::any_of(S->FilesRead,
                              [&](auto &File) { return S->isStale(File.first(), File.second); }) ||
                 llvm::any_of(S->DirectoriesRead, [](auto &Directory) {
                   return hashOf(Overlay().listNames(Directory.first())) != Directory.second;
                 });
  if (Changed) {
    S->FilesRead.clear();
    S->DirectoriesRead.clear();
  }
  return Changed;
}

void Transaction::savepoint() { S->Changes.savepoint(); }
void Transaction::rollbackToSavepoint() { S->Changes.rollbackToSavepoint(); }
bool Transaction::hasChanges() const { return !S->Changes.empty(); }

void Transaction::rollback() { S = std::make_unique<State>(S->Session, S->TheMode); }

/// Not part of the commit, since a concurrent one may fill these directories.
static void pruneEmptyDirectories(State &S, LockFile &CommitLock) {
  // The deleted files lie in them until the lease ends.
  S.Locks.reset();
  S.TheLease.reset();
  try {
    CommitLock.lock(LockFile::CommitByte, LockFile::Exclusive);
    if (Journal(S.TheHome).isOpen())
      return;
    for (const auto &[Start, Top] : S.ToPrune)
      for (StringRef Path = Start;
           Path != Top && path::isWithin(Path, Top) && localDisk().removeIfEmpty(Path);)
        Path = path::parentOf(Path);
  } catch (const Error &) {
    return; // An empty directory does no harm.
  }
}

/// The caller holds the commit lock. Gives the paths that have yet to be synced.
static std::vector<std::string> commitEvenIfFull(State &S, std::optional<TrashDeposit> &Deposit) {
  auto Attempt = [&] {
    auto GoesToTrash = [&](StringRef Path) { return goesToTrash(S, Path); };
    return commitOverlay(
        {S.Changes, S.Session, S.lease(), S.Staging, GoesToTrash, Deposit.emplace(S.TheHome)});
  };
  try {
    return Attempt();
  } catch (DiskFull &Cause) {
    if (!S.SkipsTrash || Journal(S.TheHome).isOpen()) {
      Cause.note("DROP ... PURGE and hivec trash empty work on a full disk");
      throw;
    }
  }
  std::vector<std::string> Unsynced = deleteInPlace(S.Changes, S.TheHome.metastoreDirectory());
  llvm::append_range(Unsynced, Attempt());
  return Unsynced;
}

void Transaction::commit() {
  llvm::scope_exit Reset([&] { rollback(); });
  if (!hasChanges())
    return;
  S->lease();
  syncAll(S->Unsynced);
  LockFile CommitLock(S->TheHome, LockFile::Create);
  CommitLock.lock(LockFile::CommitByte, LockFile::Exclusive);
  cleanUpAfterTheDead(S->TheHome);
  std::optional<TrashDeposit> Deposit;
  std::vector<std::string> Unsynced = commitEvenIfFull(*S, Deposit);
  CommitLock.unlock(LockFile::CommitByte);
  if (!Deposit->entry().Items.empty()) {
    S->notice(trashNotice(Deposit->entry()));
    if (size_t Evicted = Deposit->expireOthers())
      S->notice(fmt::format("the trash was over its size, so {} older {} deleted", Evicted,
                            Evicted == 1 ? "entry was" : "entries were"));
  }
  S->Session.syncSoon(Unsynced);
  if (!S->ToPrune.empty())
    pruneEmptyDirectories(*S, CommitLock);
}

} // namespace hivec
