// Changing data files: staging, loading, moving and deleting.

#include "Basic/Error.h"
#include "IO/FileError.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Storage/Acid.h"
#include "Warehouse/CatalogPaths.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/LocationIndex.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <cerrno>
#include <filesystem>

namespace hivec {
namespace {

using State = Transaction::State;
using NameSet = std::set<std::string, std::less<>>;

void checkWritable(const State &S, StringRef Path) {
  if (isInMetastore(S, Path))
    fail(ErrorMsg::ILLEGAL_PATH, "'{}' is in the metastore, which holds no data", Path);
  checkSandbox(S, Path);
}

/// Whether no table has data at Path. If one has, says that it is kept.
bool isUnowned(Transaction &Txn, State &S, const std::string &Path, StringRef Place,
               LocationIndex::OwnerFilter Counts = nullptr) {
  std::optional<std::string> Owner;
  if (S.Changes.isDirectory(Path))
    Owner = LocationIndex(Txn, S).findOwner(localDisk().realPath(Path), Place, Counts);
  if (Owner)
    S.notice(fmt::format("kept '{}', which holds data of {}", Path, *Owner));
  return !Owner;
}

void dropUnlessNeeded(Transaction &Txn, State &S, const std::string &Path, StringRef Place) {
  if (!S.Changes.exists(Path))
    return;
  if (std::optional<std::string> What = vitalContent(S, Path))
    return S.notice(fmt::format("kept '{}', which holds {}", Path, *What));
  checkSandbox(S, Path);
  if (isUnowned(Txn, S, Path, Place))
    dropPath(S, Path);
}

void clearExcept(Transaction &Txn, State &S, StringRef Directory, const NameSet &Kept) {
  checkDisposable(S, "overwrite", Directory);
  Txn.makeDirectory(Directory);
  // What is not a table's rows is the user's own, even in the warehouse.
  bool HoldsRows = S.TableDirectories.contains(Directory);
  for (const std::string &Name : S.Changes.listNames(Directory))
    if (std::string Path = path::join(Directory, Name);
        !Kept.contains(Name) && isUnowned(Txn, S, Path, "file:" + Path))
      HoldsRows ? S.Changes.remove(Path) : dropPath(S, Path);
}

/// Names new files in a directory as Hive does: kv.txt, kv_copy_1.txt, kv_copy_2.txt.
class FreeNames {
public:
  FreeNames(const State &S, StringRef Directory) : Directory(Directory) {
    for (std::string &Name : S.Changes.listNames(Directory))
      Taken.insert(std::move(Name));
  }

  std::string take(StringRef Name) {
    size_t Dot = Name.rfind('.');
    std::string Free = Name.str();
    for (unsigned Copy = 1; !Taken.insert(Free).second; ++Copy)
      Free = fmt::format("{}_copy_{}{}", Name.substr(0, Dot), Copy, Name.substr(Dot));
    return path::join(Directory, Free);
  }

private:
  StringRef Directory;
  NameSet Taken;
};

void noteUnsynced(State &S, const std::string &Path) {
  S.Unsynced.push_back(Path);
  for (const std::string &Name : localDisk().listNames(Path))
    noteUnsynced(S, path::join(Path, Name));
}

/// Copies what the transaction sees at From, to a real path.
void copyOut(State &S, StringRef From, StringRef To,
             function_ref<void(StringRef From, StringRef To)> CopyFile) {
  Overlay::Place Found = S.Changes.find(From);
  if (!S.Changes.isDirectory(From)) {
    CopyFile(Found.OnDisk, To);
    return;
  }
  localDisk().createDirectories(To);
  for (const std::string &Name : S.Changes.listNames(From))
    copyOut(S, path::join(From, Name), path::join(To, Name), CopyFile);
}

/// Gives a copy of From that is ready to become To.
std::string stageCopy(Transaction &Txn, State &S, StringRef From, StringRef To) {
  std::string Copy = path::join(Txn.stagingDirectory(path::parentOf(To)), "copy");
  copyOut(S, From, Copy,
          [](StringRef File, StringRef New) { localDisk().copy(localDisk().at(File), New); });
  return Copy;
}

void adopt(Transaction &Txn, State &S, StringRef Path, std::string Staged) {
  // A partition may be on another file system than the table, beside which its output was staged.
  if (!localDisk().onSameDevice(Staged, path::parentOf(Path)))
    Staged = stageCopy(Txn, S, Staged, Path);
  if (S.TheHome.outlivesRun(Path))
    noteUnsynced(S, Staged);
  S.Changes.adopt(Path, std::move(Staged));
}

void moveEntry(Transaction &Txn, State &S, StringRef From, StringRef To) {
  std::string OnDisk = S.Changes.find(From).OnDisk;
  // A link that moved to another directory might lead nowhere.
  if (localDisk().onSameDevice(OnDisk.empty() ? From : StringRef(OnDisk), path::parentOf(To)) &&
      (path::parentOf(From) == path::parentOf(To) || !llvm::sys::fs::is_symlink_file(OnDisk))) {
    S.Changes.move(From, To);
    return;
  }
  copyEntry(Txn, S, From, To);
  S.Changes.remove(From);
}

/// The warehouse may lose what it is given without a trace, by an overwrite or with a throwaway
/// home. So what comes from the user's own folders leaves a second name, or a copy, in the trash.
void moveKeepingOwn(Transaction &Txn, State &S, StringRef From, StringRef To) {
  if (isInWarehouse(S, From) || !isInWarehouse(S, To))
    return moveEntry(Txn, S, From, To);
  std::string Staged = path::join(Txn.stagingDirectory(path::parentOf(To)), "link");
  copyOut(S, From, Staged, [](StringRef File, StringRef New) {
    // What a symbolic link leads to stays the user's.
    localDisk().realPath(File) == File ? localDisk().linkOrCopy(File, New)
                                       : localDisk().copy(localDisk().at(File), New);
  });
  adopt(Txn, S, To, std::move(Staged));
  S.Changes.remove(From);
}

/// Beside a base, a new file would count as one that the base has replaced.
void checkNotAcid(State &S, StringRef Directory) {
  for (const std::string &Name : S.Changes.listNames(Directory))
    if (std::string Path = path::join(Directory, Name);
        isAcidDirectory({localDisk().at(Path), 0, 0, /*IsDirectory=*/true}) &&
        S.Changes.isDirectory(Path))
      throw Error(
          ErrorMsg::NOT_IMPLEMENTED, {},
          fmt::format("adding files beside the ACID directory '{}' is not implemented", Path))
          .note("COMPACT 'major' or CONCATENATE first turns such directories into plain files");
}

/// Makes sure that the real path Source can go to To, and gives To's real path.
std::string vacate(Transaction &Txn, State &S, StringRef Source, StringRef To) {
  std::string Target = realEntry(To);
  if (path::isWithin(Target, Source))
    fail(ErrorMsg::ILLEGAL_PATH, "cannot move '{}' into itself", Source);
  checkDisposable(S, "replace", Target);
  if (S.Changes.exists(Target) &&
      (!S.Changes.isDirectory(Target) || !S.Changes.listNames(Target).empty()))
    fail(ErrorMsg::FILE_ERROR, "cannot move '{}' to '{}', which exists and is not empty", Source,
         To);
  Txn.makeDirectory(path::parentOf(Target));
  return Target;
}

} // namespace

void copyEntry(Transaction &Txn, State &S, StringRef From, StringRef To) {
  adopt(Txn, S, To, stageCopy(Txn, S, From, To));
}

std::optional<std::string> ownerOf(Transaction &Txn, State &S, const std::string &Path) {
  return LocationIndex(Txn, S).findOwner(Path, "file:" + Path);
}

void announceAdoption(State &S, StringRef Place, const LockRequest &Object) {
  std::optional<std::string> Path =
      S.TheMode == Transaction::DryRun ? std::nullopt : S.tryDirectory(Place);
  // What the statement itself wrote is not on disk yet, or has a temporary name.
  if (Path && !Overlay().listNames(*Path).empty())
    S.notice(fmt::format("'{}' already holds files, which dropping {} will remove{}", *Path,
                         describeObject(Object),
                         Object.Table.empty() ? "" : "; an EXTERNAL table would leave them"));
}

void createDataDirectory(Transaction &Txn, State &S, StringRef Place) {
  std::optional<std::string> Path = Txn.isDryRun() ? std::nullopt : S.tryPath(Place);
  if (!Path)
    return;
  Txn.makeDirectory(*Path);
  if (Txn.mounts().isConfined() && Txn.mounts().hasStandIn(Place))
    S.write(path::join(localDisk().realPath(*Path), ServerMark),
            {"The server made this directory.\n"});
}

void deleteData(Transaction &Txn, State &S, StringRef Place, StringRef Top) {
  if (Txn.isDryRun() || Place.empty())
    return;
  std::optional<std::string> Path = S.tryPath(Place);
  if (!Path || (!Txn.canReach(Place) && !Txn.exists(*Path))) {
    S.notice(fmt::format("kept '{}', which is not on this machine", Place));
    return;
  }
  dropUnlessNeeded(Txn, S, realEntry(*Path), Place);
  pruneAbove(S, Place, Top);
}

void pruneAbove(State &S, StringRef Place, StringRef Top) {
  std::optional<std::string> Path = S.tryPath(Place), TopPath = S.tryDirectory(Top);
  if (Path && TopPath)
    S.ToPrune.emplace(path::parentOf(realEntry(*Path)), *TopPath);
}

bool moveData(Transaction &Txn, State &S, StringRef From, StringRef To, const Table *Moving) {
  std::optional<std::string> Source = S.tryPath(From), Target = S.tryPath(To);
  if (!Source || !Target || !Txn.canReach(From))
    return false;
  if (Txn.isDryRun() || *Source == *Target)
    return true;
  std::string Entry = realEntry(*Source);
  if (std::optional<std::string> What = Txn.exists(Entry) ? vitalContent(S, Entry) : std::nullopt) {
    S.notice(fmt::format("left the data in '{}', which holds {}", Entry, *What));
    return false;
  }
  Txn.makeDirectory(Entry);
  if (isUnowned(Txn, S, Entry, From, [&](const LocationIndex::Owner &Other) {
        return !Moving || Other.Object.Database != Moving->Database ||
               Other.Object.Table != Moving->Name;
      })) {
    Txn.move(Entry, *Target);
    return true;
  }
  // Were it to stay, whatever next took its old name would share its rows.
  copyEntry(Txn, S, localDisk().realPath(Entry), vacate(Txn, S, Entry, *Target));
  return true;
}

std::string Transaction::stagingDirectory(StringRef Destination) {
  Lease &Owner = S->lease();
  std::string Real = localDisk().realPath(Destination);
  if (path::isWithin(Real, S->Session.temporaryDirectory()))
    S->Session.claimTemporaryDirectory();
  checkWritable(*S, Real);
  // Inside the destination, which may be a mount point, or else in its nearest parent.
  StringRef Parent = Real;
  while (!localDisk().isDirectory(Parent))
    Parent = path::parentOf(Parent);
  std::string Directory = Owner.temporaryIn(Parent);
  localDisk().createDirectories(Directory);
  return S->Staging.emplace_back(std::move(Directory));
}

std::string Transaction::scratchDirectory() {
  if (S->Scratch.empty()) {
    llvm::SmallString<64> Parent;
    llvm::sys::path::system_temp_directory(/*ErasedOnReboot=*/true, Parent);
    S->Scratch = localDisk().createUniqueDirectory(Parent, "hivec-scratch-");
    if (std::error_code Code = llvm::sys::fs::setPermissions(S->Scratch, llvm::sys::fs::owner_all))
      failOn("protect", S->Scratch, Code.value());
  }
  return S->Scratch;
}

void Transaction::replaceContents(StringRef Directory, StringRef Staged) {
  clearDirectory(Directory);
  addContents(Directory, Staged);
}

void Transaction::addContents(StringRef Directory, StringRef Staged) {
  if (isDryRun())
    return;
  std::string Real = localDisk().realPath(Directory);
  checkWritable(*S, Real);
  makeDirectory(Real);
  checkNotAcid(*S, Real);
  FreeNames Names(*S, Real);
  for (const FileStatus &New : localDisk().list(Staged)) {
    StringRef Name = path::baseName(New.Path);
    if (New.IsDirectory && S->Changes.isDirectory(path::join(Real, Name)))
      addContents(path::join(Real, Name), New.Path);
    else
      adopt(*this, *S, Names.take(Name), New.Path);
  }
}

void Transaction::loadFiles(StringRef Directory, ArrayRef<std::string> Sources, bool Copy,
                            bool Overwrite) {
  if (isDryRun())
    return;
  std::string Real = localDisk().realPath(Directory);
  checkWritable(*S, Real);
  std::vector<std::string> Files;
  for (const std::string &Source : Sources) {
    std::string Target = localDisk().realPath(Source);
    if (!S->Changes.exists(Target))
      failOn("load", Source, ENOENT);
    if (!S->Changes.isDirectory(Target))
      Files.push_back(realEntry(Source));
    for (const std::string &Name : S->Changes.listNames(Target))
      if (!path::isHidden(Name))
        Files.push_back(path::join(Target, Name));
  }

  // Copies are made first, since what they copy may be about to be overwritten.
  struct Arrival {
    std::string Source, Staged;
  };
  std::vector<Arrival> Arrivals;
  NameSet AlreadyThere;
  for (const std::string &File : Files) {
    if (path::isWithin(Real, File))
      fail(ErrorMsg::ILLEGAL_PATH, "cannot load '{}' into itself", File);
    if (!Copy)
      checkDisposable(*S, "move", File);
    if (!Copy && path::parentOf(File) == Real)
      AlreadyThere.insert(path::baseName(File).str());
    else if (Copy || (Overwrite && path::isWithin(File, Real)))
      Arrivals.push_back({File, stageCopy(*this, *S, File, path::join(Real, "new"))});
    else
      Arrivals.push_back({File});
  }

  if (Overwrite)
    clearExcept(*this, *S, Real, AlreadyThere);
  makeDirectory(Real);
  checkNotAcid(*S, Real);
  FreeNames Names(*S, Real);
  for (const Arrival &A : Arrivals) {
    std::string To = Names.take(path::baseName(A.Source));
    if (A.Staged.empty())
      moveKeepingOwn(*this, *S, A.Source, To);
    else
      adopt(*this, *S, To, A.Staged);
  }
}

void Transaction::checkUnshared(StringRef Action, const Table &T, ArrayRef<PartitionPtr> Partitions,
                                Sharing How) {
  std::set<std::string> Taken = {""};
  for (const PartitionPtr &P : Partitions)
    if (P)
      Taken.insert(partitionName(T.PartitionKeys, P->Values));
  auto Counts = [&](const LocationIndex::Owner &Other) {
    const LockRequest &Object = Other.Object;
    return Other.InSubdirectory == (How == Sharing::Subdirectory) &&
           (Object.Database != T.Database || Object.Table != T.Name ||
            !Taken.contains(Object.Partition));
  };
  for (const PartitionPtr &P : Partitions) {
    std::string Real = localDisk().realPath(directoryOf(T, P.get(), Mounts::Write));
    std::vector<Entry> Entries = listDirectory(Real);
    if (llvm::none_of(Entries, [&](const Entry &E) {
          return How == Sharing::SameDirectory || E.Status.IsDirectory;
        }))
      continue;
    if (std::optional<std::string> Owner =
            LocationIndex(*this, *S).findOwner(Real, (P ? P->Storage : T.Storage).Location, Counts))
      fail(ErrorMsg::ILLEGAL_PATH, "cannot {} '{}': it also holds data of {}", Action, Real,
           *Owner);
  }
}

void Transaction::clearDirectory(StringRef Directory) {
  if (!isDryRun())
    clearExcept(*this, *S, localDisk().realPath(Directory), {});
}

void Transaction::makeDirectory(StringRef Directory) {
  if (isDryRun())
    return;
  std::string Real = localDisk().realPath(Directory);
  if (isInMetastore(*S, Real) || !S->Changes.isDirectory(Real))
    checkWritable(*S, Real);
  StringRef Existing = Real;
  while (!S->Changes.exists(Existing))
    Existing = path::parentOf(Existing);
  if (!S->Changes.isDirectory(Existing))
    failOn("create the directory", Real, Existing == Real ? EEXIST : ENOTDIR);
  S->Changes.makeDirectory(Real);
}

void Transaction::placeFile(StringRef Path, function_ref<void(StringRef Draft)> Write) {
  if (isDryRun())
    return;
  std::string Real = localDisk().realPath(Path);
  if (std::error_code Missing; std::filesystem::is_other(Real, Missing))
    fail(ErrorMsg::ILLEGAL_PATH, "cannot replace '{}', which is a device or a pipe", Path);
  makeDirectory(path::parentOf(Real));
  std::string Draft = path::join(stagingDirectory(path::parentOf(Real)), "draft");
  Write(Draft);
  remove(Real);
  adopt(*this, *S, Real, std::move(Draft));
}

void Transaction::move(StringRef From, StringRef To) {
  if (isDryRun())
    return;
  std::string Source = realEntry(From);
  if (!S->Changes.exists(Source))
    failOn("move", From, ENOENT);
  checkDisposable(*S, "move", Source);
  moveKeepingOwn(*this, *S, Source, vacate(*this, *S, Source, To));
}

void Transaction::remove(StringRef Path) {
  std::string Entry = realEntry(Path);
  if (isDryRun() || !S->Changes.exists(Entry))
    return;
  checkDisposable(*S, "remove", Entry);
  dropPath(*S, Entry);
}

void Transaction::skipTrash() { S->SkipsTrash = true; }

} // namespace hivec
