#include "Warehouse/Formats/DirectoryFormat.h"

#include "Basic/Error.h"
#include "IO/LocalFileSystem.h"
#include "IO/Mounts.h"
#include "IO/Path.h"
#include "IO/WatchedDirectories.h"
#include "Storage/ValidWrites.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/FileChanges.h"
#include "Warehouse/Formats/AcidDirectories.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Places.h"
#include "Warehouse/Staging.h"
#include "Warehouse/Transaction.h"

namespace hivec {

std::vector<FileStatus> DirectoryFormat::entriesOf(StringRef Directory) {
  std::vector<FileStatus> Entries;
  for (DirectoryEntry &Entry : Txn.files().listVisible(Directory)) {
    if (Entry.Status.IsDirectory)
      Entry.Status.Path = path::join(Directory, Entry.Name);
    Entries.push_back(std::move(Entry.Status));
  }
  return Entries;
}

void DirectoryFormat::listAhead(ArrayRef<FileStatus> Entries) {
  for (const FileStatus &Entry : Entries)
    if (Entry.IsDirectory)
      Entry.System->listAhead(Entry.Path, /*WithFooters=*/false);
}

void DirectoryFormat::collect(std::vector<FileStatus> Entries, std::vector<FileStatus> &Files) {
  listAhead(Entries);
  for (FileStatus &Entry : Entries) {
    // Read as plain files, these would give rows that were deleted, or the same ones twice.
    if (isAcidDirectory(Entry))
      fail(ErrorMsg::GENERIC_ERROR,
           "'{}' is named as a base or delta directory, but is not directly in a transactional or "
           "ORC table",
           Entry.Path);
    if (Entry.IsDirectory)
      collect(entriesOf(Entry.Path), Files);
    else if (!isAcidSideFile(Entry.Path) || !AcidWrites::ofFile(Entry.Path))
      Files.push_back(std::move(Entry));
  }
}

void DirectoryFormat::collectTopLevel(const Table &, std::vector<FileStatus> Entries,
                                      std::vector<FileStatus> &Files) {
  collect(std::move(Entries), Files);
}

std::vector<FileStatus> DirectoryFormat::dataFiles(const Table &T, const Partition *P) {
  std::string Path = Txn.places().directoryOf(T, P);
  std::vector<FileStatus> Files;
  if (isRemote(Path)) {
    std::vector<FileStatus> Entries = entriesOf(Path);
    if (Entries.empty() && !Txn.session().OnlyChecks)
      return Txn.files().at(Path).System->listDataFiles(Path); // The location may be one file.
    collectTopLevel(T, std::move(Entries), Files);
    return Files;
  }
  std::string Directory = localDisk().realPath(Path);
  DocumentStore::ReadGuard Guard(Txn.documents());
  if (Txn.overlay().isDirectory(Directory))
    collectTopLevel(T, entriesOf(Directory), Files);
  else if (std::string OnDisk = Txn.overlay().find(Directory).OnDisk; !OnDisk.empty())
    Files = localDisk().listDataFiles(OnDisk); // The location is one file.
  if (Files.empty())
    Txn.places().warnIfUnmounted(T, P);
  return Files;
}

std::optional<FileTotals> DirectoryFormat::watchedTotals(StringRef Directory) {
  std::optional<FileTotals> Totals = Txn.session().watchedDirectories().totals(Directory);
  if (!Totals)
    return std::nullopt;
  auto [Change, OnDisk] = Txn.overlay().find(Directory);
  if (OnDisk != Directory)
    return std::nullopt;
  if (!Change)
    return Totals;
  for (const auto &[Name, Added] : Change->Children) {
    if (Added->Kind != Overlay::Node::Staged || Added->Replaces || path::isHidden(Name))
      return std::nullopt;
    std::optional<FileStatus> File = localDisk().status(Added->Source);
    if (!File || File->IsDirectory)
      return std::nullopt;
    ++Totals->Count;
    Totals->Bytes += File->Size;
  }
  return Totals;
}

FileTotals DirectoryFormat::totals(const Table &T, const Partition *P) {
  const std::string Directory = realTarget(Txn.places().directoryOf(T, P));
  if (std::optional<FileTotals> Known = watchedTotals(Directory))
    return *Known;
  const FileTotals Counted = TableFormat::totals(T, P);
  if (!isRemote(Directory) && !AcidWrites::parse(path::baseName(Directory)))
    Txn.session().watchedDirectories().noteListing(Directory, Counted.Count);
  return Counted;
}

std::optional<std::string> DirectoryFormat::findAcidDirectory(StringRef Directory) {
  std::string Real = realTarget(Directory);
  if (watchedTotals(Real))
    return std::nullopt;
  for (const std::string &Name : Txn.files().listNames(Real))
    if (std::string Path = path::join(Real, Name);
        AcidWrites::parse(Name) && Txn.files().isDirectory(Path))
      return Path;
  return std::nullopt;
}

[[noreturn]] static void refuseToAddBeside(StringRef Acid) {
  throw Error(ErrorMsg::NOT_IMPLEMENTED, {},
              fmt::format("adding files beside the ACID directory '{}' is not implemented", Acid))
      .note("COMPACT 'major' or CONCATENATE first turns such directories into plain files");
}

/// No other engine reads a shadow, so it can have a delta of plain files whose id no metastore
/// gave.
std::string DirectoryFormat::deltaBeside(const Table &T, StringRef Directory, StringRef Acid) {
  if (!T.isTransactional() || !isRemote(Directory) ||
      !Txn.mounts().writablePrefixOf(Directory).empty())
    refuseToAddBeside(Acid);
  for (int64_t Id = ValidWrites::FirstOfShadows;; ++Id)
    if (std::string Delta = path::join(Directory, fmt::format("delta_{0}_{0}_0000", Id));
        !Txn.files().exists(Delta))
      return Delta;
}

/// Beside a base, a new file would count as one that the base has replaced. An overwrite removes
/// such directories, unless one is another table's, so it is known only afterwards whether any
/// stay.
void DirectoryFormat::addFiles(const Table &T, const Partition *P, WriteMode Mode,
                               function_ref<void(StringRef Directory)> Add) {
  std::string Directory = Txn.places().directoryOf(T, P, Mounts::Write);
  if (auto Acid = Mode == WriteMode::Append ? findAcidDirectory(Directory) : std::nullopt)
    return Add(deltaBeside(T, Directory, *Acid));
  Add(Directory);
  if (auto Acid = Mode == WriteMode::Overwrite ? findAcidDirectory(Directory) : std::nullopt)
    refuseToAddBeside(*Acid);
}

std::string DirectoryFormat::stage(const Table &T, const Partition *P) {
  return Txn.staging().directoryFor(Txn.places().directoryOf(T, P, Mounts::Write));
}

void DirectoryFormat::publish(const Table &T, const Partition *P, StringRef Staged,
                              WriteMode Mode) {
  addFiles(T, P, Mode,
           [&](StringRef Directory) { Txn.changes().publish(Directory, Staged, Mode); });
}

void DirectoryFormat::load(const Table &T, const Partition *P, ArrayRef<std::string> Sources,
                           Transfer How, WriteMode Mode) {
  addFiles(T, P, Mode,
           [&](StringRef Directory) { Txn.changes().load(Directory, Sources, How, Mode); });
}

void DirectoryFormat::truncate(const Table &T, const Partition *P) {
  Txn.changes().clearDirectory(Txn.places().directoryOf(T, P, Mounts::Write));
}

} // namespace hivec
