// Places and data files: reading them through the overlay, staging, and what may be deleted.

#include "Basic/Error.h"
#include "Metastore/LocationIndex.h"
#include "Metastore/SysDatabase.h"
#include "Metastore/TransactionState.h"
#include "Storage/Acid.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <cerrno>

namespace hivec {
namespace {

using State = Transaction::State;
using NameSet = std::set<std::string, std::less<>>;

/// The overlay needs one spelling for each file. A link at the end is itself what is meant.
std::string realEntry(StringRef Path) {
  std::string Full = fs::absolute(Path);
  return Full == "/" ? Full : fs::join(fs::realPath(fs::parentOf(Full)), fs::baseName(Full));
}

/// The path of a location in the home, to which mounts do not apply.
std::optional<std::string> pathInHome(const Home &TheHome, StringRef Place) {
  Location Parts = Location::parse(Place);
  if (!Parts.isLocal())
    return std::nullopt;
  std::string Path = fs::absolute(Parts.Path);
  return fs::isWithin(Path, TheHome.directory()) ? std::optional(Path) : std::nullopt;
}

std::optional<std::string> tryPath(const State &S, StringRef Place) {
  if (Place.empty())
    return std::nullopt;
  std::optional<std::string> Path = pathInHome(S.TheHome, Place);
  return Path ? Path : S.Session.mounts().tryResolve(Place);
}

bool isInMetastore(const State &S, StringRef Path) {
  return fs::isWithin(Path, fs::realPath(S.TheHome.metastoreDirectory())) &&
         !fs::isWithin(Path, fs::realPath(S.Session.temporaryDirectory()));
}

/// What would be lost with Path, that no statement may delete.
std::optional<StringRef> vitalContent(const State &S, StringRef Path) {
  if (fs::isWithin(S.TheHome.directory(), Path))
    return "the home";
  if (fs::isWithin(fs::realPath(S.TheHome.warehouseDirectory()), Path) ||
      S.tryDirectory(S.Session.warehouseLocation()) == Path)
    return "the warehouse";
  if (isInMetastore(S, Path) || fs::isWithin(fs::realPath(S.TheHome.metastoreDirectory()), Path))
    return "files of the metastore";
  if (fs::isWithin(fs::realPath("."), Path))
    return "the working directory";
  return std::nullopt;
}

void checkWritable(const State &S, StringRef Path) {
  if (isInMetastore(S, Path))
    fail(ErrorMsg::ILLEGAL_PATH, "'{}' is in the metastore, which holds no data", Path);
  S.Session.mounts().checkWritable(Path);
}

void checkDisposable(const State &S, StringRef Action, StringRef Path) {
  if (std::optional<StringRef> What = vitalContent(S, Path))
    fail(ErrorMsg::ILLEGAL_PATH, "cannot {} '{}': it holds {}", Action, Path, *What);
  S.Session.mounts().checkWritable(Path);
}

bool removeUnlessOwned(Transaction &Txn, State &S, const std::string &Path, StringRef Place) {
  std::optional<std::string> Owner;
  if (S.Changes.isDirectory(Path))
    Owner = LocationIndex(Txn, S).findOwner(fs::realPath(Path), Place);
  if (Owner)
    S.notice(fmt::format("kept '{}', which holds data of {}", Path, *Owner));
  else
    S.Changes.remove(Path);
  return !Owner;
}

bool removeUnlessNeeded(Transaction &Txn, State &S, const std::string &Path, StringRef Place) {
  if (!S.Changes.exists(Path))
    return true;
  if (std::optional<StringRef> What = vitalContent(S, Path)) {
    S.notice(fmt::format("kept '{}', which holds {}", Path, *What));
    return false;
  }
  S.Session.mounts().checkWritable(Path);
  return removeUnlessOwned(Txn, S, Path, Place);
}

void clearExcept(Transaction &Txn, State &S, StringRef Directory, const NameSet &Kept) {
  checkDisposable(S, "overwrite", Directory);
  Txn.makeDirectory(Directory);
  for (const std::string &Name : S.Changes.listNames(Directory))
    if (std::string Path = fs::join(Directory, Name); !Kept.contains(Name))
      removeUnlessOwned(Txn, S, Path, "file:" + Path);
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
    return fs::join(Directory, Free);
  }

private:
  StringRef Directory;
  NameSet Taken;
};

void noteUnsynced(State &S, const std::string &Path) {
  S.Unsynced.push_back(Path);
  for (const std::string &Name : fs::listNames(Path))
    noteUnsynced(S, fs::join(Path, Name));
}

/// Copies what the transaction sees at From, to a real path.
void copyOut(State &S, StringRef From, StringRef To) {
  Overlay::Place Found = S.Changes.find(From);
  if (!S.Changes.isDirectory(From)) {
    fs::copy(Found.OnDisk, To);
    return;
  }
  fs::createDirectories(To);
  for (const std::string &Name : S.Changes.listNames(From))
    copyOut(S, fs::join(From, Name), fs::join(To, Name));
}

/// Gives a copy of From that is ready to become To.
std::string stageCopy(Transaction &Txn, State &S, StringRef From, StringRef To) {
  std::string Copy = fs::join(Txn.stagingDirectory(fs::parentOf(To)), "copy");
  copyOut(S, From, Copy);
  return Copy;
}

void adopt(Transaction &Txn, State &S, StringRef Path, std::string Staged) {
  // A partition may be on another file system than the table, beside which its output was staged.
  if (!fs::onSameFileSystem(Staged, fs::parentOf(Path)))
    Staged = stageCopy(Txn, S, Staged, Path);
  if (!S.TheHome.isThrowaway())
    noteUnsynced(S, Staged);
  S.Changes.adopt(Path, std::move(Staged));
}

void moveEntry(Transaction &Txn, State &S, StringRef From, StringRef To) {
  std::string OnDisk = S.Changes.find(From).OnDisk;
  // A link that moved might lead nowhere.
  if (fs::onSameFileSystem(OnDisk.empty() ? From : StringRef(OnDisk), fs::parentOf(To)) &&
      !llvm::sys::fs::is_symlink_file(OnDisk)) {
    S.Changes.move(From, To);
    return;
  }
  adopt(Txn, S, To, stageCopy(Txn, S, From, To));
  S.Changes.remove(From);
}

std::vector<fs::FileStatus> visibleEntries(Transaction &Txn, StringRef Directory) {
  std::vector<fs::FileStatus> Entries;
  for (Transaction::Entry &E : Txn.listDirectory(Directory)) {
    if (E.Status.IsDirectory)
      E.Status.Path = fs::join(Directory, E.Name);
    if (!fs::isHidden(E.Name))
      Entries.push_back(std::move(E.Status));
  }
  return Entries;
}

void collectDataFiles(Transaction &Txn, StringRef Directory, bool MayBeAcid,
                      std::vector<fs::FileStatus> &Files) {
  std::vector<fs::FileStatus> Entries = visibleEntries(Txn, Directory);
  bool IsAcid = keepCurrentEntries(Entries);
  for (fs::FileStatus &Entry : Entries) {
    if (!Entry.IsDirectory) {
      if (!isAcidFile(Entry.Path) || !isAcidSideFile(Entry.Path))
        Files.push_back(std::move(Entry));
    } else if (IsAcid && !isAcidDirectory(Entry)) {
      notImplemented(fmt::format("reading the subdirectory '{}' of an ACID table", Entry.Path));
    } else if (IsAcid && !MayBeAcid) {
      throw Error(
          ErrorMsg::GENERIC_ERROR, {},
          fmt::format("'{}' is named as a base or delta directory, but is not directly in a "
                      "transactional or ORC table",
                      Entry.Path));
    } else {
      collectDataFiles(Txn, Entry.Path, /*MayBeAcid=*/false, Files);
    }
  }
}

/// Beside a base, a new file would count as one that the base has replaced.
void checkNotAcid(State &S, StringRef Directory) {
  for (const std::string &Name : S.Changes.listNames(Directory))
    if (std::string Path = fs::join(Directory, Name);
        isAcidDirectory({.Path = Path, .IsDirectory = true}) && S.Changes.isDirectory(Path))
      throw Error(
          ErrorMsg::NOT_IMPLEMENTED, {},
          fmt::format("adding files beside the ACID directory '{}' is not implemented", Path))
          .note("COMPACT 'major' or CONCATENATE first turns such directories into plain files");
}

} // namespace

std::optional<std::string> State::tryDirectory(StringRef Place) const {
  std::optional<std::string> Path = tryPath(*this, Place);
  return Path ? std::optional(fs::realPath(*Path)) : std::nullopt;
}

void createDataDirectory(Transaction &Txn, State &S, StringRef Place) {
  if (std::optional<std::string> Path = Txn.isDryRun() ? std::nullopt : tryPath(S, Place))
    Txn.makeDirectory(*Path);
}

void deleteData(Transaction &Txn, State &S, StringRef Place, StringRef Top) {
  if (Txn.isDryRun() || Place.empty())
    return;
  std::optional<std::string> Path = tryPath(S, Place);
  if (!Path) {
    S.notice(fmt::format("kept '{}', which is not on this machine", Place));
    return;
  }
  std::string Entry = realEntry(*Path);
  removeUnlessNeeded(Txn, S, Entry, Place);
  if (std::optional<std::string> TopPath = S.tryDirectory(Top))
    S.ToPrune.emplace(fs::parentOf(Entry), *TopPath);
}

bool moveData(Transaction &Txn, State &S, StringRef From, StringRef To) {
  std::optional<std::string> Source = tryPath(S, From), Target = tryPath(S, To);
  if (!Source || !Target)
    return false;
  if (Txn.isDryRun() || *Source == *Target)
    return true;
  if (Txn.exists(*Source) && vitalContent(S, realEntry(*Source)))
    return false;
  Txn.makeDirectory(*Source);
  Txn.move(*Source, *Target);
  return true;
}

std::string Transaction::qualifyLocation(StringRef Text) {
  if (Text.empty())
    return "";
  Location Parts = Location::parse(Text);
  if (Parts.isLocal())
    return "file:" + fs::absolute(Parts.Path);
  return Text
      .drop_back(Parts.Path.size() - Parts.Path.rtrim('/').size() - size_t(Parts.Path == "/"))
      .str();
}

std::string Transaction::localPath(StringRef Place, Mounts::Access Mode) {
  std::optional<std::string> Path = pathInHome(S->TheHome, Place);
  return Path ? *Path : mounts().resolve(Place, Mode);
}

std::string Transaction::directoryOf(const Table &T, const Partition *P, Mounts::Access Mode) {
  if (T.Database == SysDatabaseName && Mode == Mounts::Write)
    fail(ErrorMsg::GENERIC_ERROR, "the database sys is read-only");
  const std::string &Place = (P ? P->Storage : T.Storage).Location;
  return localPath(Place.empty() ? defaultTableLocation(T) : Place, Mode);
}

std::vector<fs::FileStatus> Transaction::dataFiles(const Table &T, const Partition *P) {
  if (T.Database == SysDatabaseName) {
    std::string Path = fs::join(scratchDirectory(), fmt::format("sys-{}", S->ScratchFiles++));
    State::ReadGuard Guard(*S);
    writeSysTable(*this, T, Path);
    return fs::listDataFiles(Path);
  }
  std::string Directory = fs::realPath(directoryOf(T, P));
  State::ReadGuard Guard(*S);
  if (!S->Changes.isDirectory(Directory)) {
    std::string OnDisk = S->Changes.find(Directory).OnDisk;
    return OnDisk.empty() ? std::vector<fs::FileStatus>() : fs::listDataFiles(OnDisk);
  }
  std::vector<fs::FileStatus> Files;
  bool MayBeAcid = StringRef(T.param("transactional")).equals_insensitive("true") ||
                   fileKind((P ? P->Storage : T.Storage).InputFormat) == FileKind::Orc;
  collectDataFiles(*this, Directory, MayBeAcid, Files);
  return Files;
}

std::vector<Transaction::Entry> Transaction::listDirectory(StringRef Directory) {
  std::string Real = hasChanges() ? fs::realPath(Directory) : fs::absolute(Directory);
  State::ReadGuard Guard(*S);
  std::vector<Entry> Entries;
  for (std::string &Name : S->Changes.listNames(Real)) {
    std::string Path = fs::join(Real, Name);
    Overlay::Place Found = S->Changes.find(Path);
    std::optional<fs::FileStatus> Status =
        Found.OnDisk.empty() ? std::nullopt : fs::status(Found.OnDisk);
    if (!Status && Found.Change && S->Changes.isDirectory(Path))
      Status = {.Path = Path, .IsDirectory = true};
    if (Status)
      Entries.push_back({std::move(Name), std::move(*Status)});
  }
  return Entries;
}

bool Transaction::exists(StringRef Path) { return S->Changes.exists(realEntry(Path)); }

std::string Transaction::stagingDirectory(StringRef Destination) {
  Lease &Owner = S->lease();
  std::string Real = fs::realPath(Destination);
  if (fs::isWithin(Real, S->Session.temporaryDirectory()))
    S->Session.claimTemporaryDirectory();
  checkWritable(*S, Real);
  // Inside the destination, which may be a mount point, or else in its nearest parent.
  StringRef Parent = Real;
  while (!fs::isDirectory(Parent))
    Parent = fs::parentOf(Parent);
  std::string Directory = Owner.temporaryIn(Parent);
  fs::createDirectories(Directory);
  return S->Staging.emplace_back(std::move(Directory));
}

std::string Transaction::scratchDirectory() {
  if (S->Scratch.empty()) {
    llvm::SmallString<64> Parent;
    llvm::sys::path::system_temp_directory(/*ErasedOnReboot=*/true, Parent);
    S->Scratch = fs::createUniqueDirectory(Parent, "hivec-scratch-");
    if (std::error_code Code = llvm::sys::fs::setPermissions(S->Scratch, llvm::sys::fs::owner_all))
      fs::failOn("protect", S->Scratch, Code.value());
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
  std::string Real = fs::realPath(Directory);
  checkWritable(*S, Real);
  makeDirectory(Real);
  checkNotAcid(*S, Real);
  FreeNames Names(*S, Real);
  for (const fs::FileStatus &New : fs::list(Staged)) {
    StringRef Name = fs::baseName(New.Path);
    if (New.IsDirectory && S->Changes.isDirectory(fs::join(Real, Name)))
      addContents(fs::join(Real, Name), New.Path);
    else
      adopt(*this, *S, Names.take(Name), New.Path);
  }
}

void Transaction::loadFiles(StringRef Directory, ArrayRef<std::string> Sources, bool Copy,
                            bool Overwrite) {
  if (isDryRun())
    return;
  std::string Real = fs::realPath(Directory);
  checkWritable(*S, Real);
  std::vector<std::string> Files;
  for (const std::string &Source : Sources) {
    std::string Target = fs::realPath(Source);
    if (!S->Changes.exists(Target))
      fs::failOn("load", Source, ENOENT);
    if (!S->Changes.isDirectory(Target))
      Files.push_back(realEntry(Source));
    for (const std::string &Name : S->Changes.listNames(Target))
      if (!fs::isHidden(Name))
        Files.push_back(fs::join(Target, Name));
  }

  // Copies are made first, since what they copy may be about to be overwritten.
  struct Arrival {
    std::string Source, Staged;
  };
  std::vector<Arrival> Arrivals;
  NameSet AlreadyThere;
  for (const std::string &File : Files) {
    if (fs::isWithin(Real, File))
      fail(ErrorMsg::ILLEGAL_PATH, "cannot load '{}' into itself", File);
    if (!Copy)
      checkDisposable(*S, "move", File);
    if (!Copy && fs::parentOf(File) == Real)
      AlreadyThere.insert(fs::baseName(File).str());
    else if (Copy || (Overwrite && fs::isWithin(File, Real)))
      Arrivals.push_back({File, stageCopy(*this, *S, File, fs::join(Real, "new"))});
    else
      Arrivals.push_back({File});
  }

  if (Overwrite)
    clearExcept(*this, *S, Real, AlreadyThere);
  makeDirectory(Real);
  checkNotAcid(*S, Real);
  FreeNames Names(*S, Real);
  for (const Arrival &A : Arrivals) {
    std::string To = Names.take(fs::baseName(A.Source));
    if (A.Staged.empty())
      moveEntry(*this, *S, A.Source, To);
    else
      adopt(*this, *S, To, A.Staged);
  }
}

void Transaction::clearDirectory(StringRef Directory) {
  if (!isDryRun())
    clearExcept(*this, *S, fs::realPath(Directory), {});
}

void Transaction::makeDirectory(StringRef Directory) {
  if (isDryRun())
    return;
  std::string Real = fs::realPath(Directory);
  if (isInMetastore(*S, Real) || !S->Changes.isDirectory(Real))
    checkWritable(*S, Real);
  StringRef Existing = Real;
  while (!S->Changes.exists(Existing))
    Existing = fs::parentOf(Existing);
  if (!S->Changes.isDirectory(Existing))
    fs::failOn("create the directory", Real, Existing == Real ? EEXIST : ENOTDIR);
  S->Changes.makeDirectory(Real);
}

void Transaction::move(StringRef From, StringRef To) {
  if (isDryRun())
    return;
  std::string Source = realEntry(From), Target = realEntry(To);
  if (!S->Changes.exists(Source))
    fs::failOn("move", From, ENOENT);
  if (fs::isWithin(Target, Source))
    fail(ErrorMsg::ILLEGAL_PATH, "cannot move '{}' into itself", From);
  checkDisposable(*S, "move", Source);
  checkDisposable(*S, "replace", Target);
  if (S->Changes.exists(Target) &&
      (!S->Changes.isDirectory(Target) || !S->Changes.listNames(Target).empty()))
    fail(ErrorMsg::FILE_ERROR, "cannot move '{}' to '{}', which exists and is not empty", From, To);
  makeDirectory(fs::parentOf(Target));
  moveEntry(*this, *S, Source, Target);
}

bool Transaction::remove(StringRef Path) {
  std::string Entry = realEntry(Path);
  return isDryRun() || removeUnlessNeeded(*this, *S, Entry, "file:" + Entry);
}

} // namespace hivec
