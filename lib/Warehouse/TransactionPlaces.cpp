// Where a location is on this machine, and the data files that a transaction sees there.

#include "Basic/Error.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Storage/Acid.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/SysDatabase.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {
namespace {

using State = Transaction::State;

/// The path of a location in the home, to which mounts do not apply.
std::optional<std::string> pathInHome(const Home &TheHome, StringRef Place) {
  Location Parts = Location::parse(Place);
  if (!Parts.isLocal())
    return std::nullopt;
  std::string Path = path::absolute(Parts.Path);
  return path::isWithin(Path, TheHome.directory()) ? std::optional(Path) : std::nullopt;
}

std::vector<FileStatus> visibleEntries(Transaction &Txn, StringRef Directory) {
  std::vector<FileStatus> Entries;
  for (Transaction::Entry &E : Txn.listDirectory(Directory)) {
    if (E.Status.IsDirectory)
      E.Status.Path = path::join(Directory, E.Name);
    if (!path::isHidden(E.Name))
      Entries.push_back(std::move(E.Status));
  }
  return Entries;
}

void collectDataFiles(Transaction &Txn, StringRef Directory, bool MayBeAcid,
                      std::vector<FileStatus> &Files) {
  std::vector<FileStatus> Entries = visibleEntries(Txn, Directory);
  bool IsAcid = keepCurrentEntries(Entries);
  for (FileStatus &Entry : Entries) {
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

/// Whether the files of T or P were never here. What a statement is only now creating has none, nor
/// has a new partition of a table that is here.
bool isElsewhere(Transaction &Txn, State &S, const Table &T, const Partition *P) {
  if (!S.isAbsent((P ? P->Storage : T.Storage).Location))
    return false;
  TablePtr Known = Txn.getTable(T.Database, T.Name, !T.Temporary);
  return Known && (!P || Txn.getPartition(T, P->Values) || S.isAbsent(T.Storage.Location));
}

void warnIfUnmounted(Transaction &Txn, State &S, const Table &T, const Partition *P) {
  const std::string &Place = (P ? P->Storage : T.Storage).Location;
  if (Txn.isDryRun() || !S.Session.OnUnmounted || !Txn.mounts().hasStandIn(Place) ||
      !(T.isExternal() || isElsewhere(Txn, S, T, P)))
    return;
  S.Session.OnUnmounted(fmt::format(
      "'{}' is not mounted, so {} has no rows from there",
      path::isWithin(Place, T.Storage.Location) ? T.Storage.Location : Place, T.qualifiedName()));
}

} // namespace

std::optional<std::string> State::tryPath(StringRef Place) const {
  if (Place.empty())
    return std::nullopt;
  std::optional<std::string> Path = pathInHome(TheHome, Place);
  return Path ? Path : Session.mounts().tryResolve(Place);
}

std::optional<std::string> State::tryDirectory(StringRef Place) const {
  std::optional<std::string> Path = tryPath(Place);
  return Path ? std::optional(localDisk().realPath(*Path)) : std::nullopt;
}

bool State::isAbsent(StringRef Place) const {
  if (TheMode == DryRun || Place.empty() || Location::parse(Place).Scheme == SysDatabaseName ||
      !Session.mounts().hasStandIn(Place))
    return false;
  std::string Directory = *tryDirectory(Place);
  if (!Session.mounts().isConfined())
    return !Changes.exists(Directory);
  // It may exist only as the parent of another table's directory. Those of partitions and of skewed
  // values have a '=' in their names.
  return !Changes.exists(path::join(Directory, ServerMark)) &&
         llvm::none_of(Changes.listNames(Directory), [&](StringRef Name) {
           return Name.contains('=') || !Changes.isDirectory(path::join(Directory, Name));
         });
}

bool Transaction::canReach(StringRef Place) {
  return S->tryPath(Place) && !(mounts().isConfined() && S->isAbsent(Place));
}

std::string Transaction::qualifyLocation(StringRef Text) {
  if (Text.empty())
    return "";
  Location Parts = Location::parse(Text);
  if (Parts.isLocal())
    return "file:" + path::absolute(Parts.Path);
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
  if (mounts().isConfined() && isElsewhere(*this, *S, T, P))
    fail(ErrorMsg::UNMAPPED_LOCATION,
         "'{}' is not in this server's home: map it with the server's --mount PREFIX=DIR", Place);
  std::string Directory = localPath(Place.empty() ? defaultTableLocation(T) : Place, Mode);
  if (Mode == Mounts::Write)
    S->TableDirectories.insert(localDisk().realPath(Directory));
  return Directory;
}

std::vector<FileStatus> Transaction::dataFiles(const Table &T, const Partition *P) {
  if (T.Database == SysDatabaseName) {
    std::string Path = path::join(scratchDirectory(), fmt::format("sys-{}", S->ScratchFiles++));
    State::ReadGuard Guard(*S);
    writeSysTable(*this, T, Path);
    return localDisk().listDataFiles(Path);
  }
  std::string Directory = localDisk().realPath(directoryOf(T, P));
  State::ReadGuard Guard(*S);
  std::vector<FileStatus> Files;
  if (S->Changes.isDirectory(Directory)) {
    bool MayBeAcid =
        T.isTransactional() || fileKind((P ? P->Storage : T.Storage).InputFormat) == FileKind::Orc;
    collectDataFiles(*this, Directory, MayBeAcid, Files);
  } else if (std::string OnDisk = S->Changes.find(Directory).OnDisk; !OnDisk.empty()) {
    Files = localDisk().listDataFiles(OnDisk);
  }
  if (Files.empty())
    warnIfUnmounted(*this, *S, T, P);
  return Files;
}

std::vector<Transaction::Entry> Transaction::listDirectory(StringRef Directory) {
  std::string Real = hasChanges() ? localDisk().realPath(Directory) : path::absolute(Directory);
  State::ReadGuard Guard(*S);
  std::vector<Entry> Entries;
  for (std::string &Name : S->Changes.listNames(Real)) {
    std::string Path = path::join(Real, Name);
    Overlay::Place Found = S->Changes.find(Path);
    std::optional<FileStatus> Status =
        Found.OnDisk.empty() ? std::nullopt : localDisk().status(Found.OnDisk);
    if (!Status && Found.Change && S->Changes.isDirectory(Path))
      Status = FileStatus{localDisk().at(Path), 0, 0, /*IsDirectory=*/true};
    if (Status)
      Entries.push_back({std::move(Name), std::move(*Status)});
  }
  return Entries;
}

bool Transaction::exists(StringRef Path) { return S->Changes.exists(realEntry(Path)); }

} // namespace hivec
