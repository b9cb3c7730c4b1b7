#include "Warehouse/Formats/DirectoryFormat.h"

#include "Basic/Error.h"
#include "IO/LocalFileSystem.h"
#include "IO/Mounts.h"
#include "IO/Path.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/FileChanges.h"
#include "Warehouse/Formats/AcidDirectories.h"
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

void DirectoryFormat::collect(std::vector<FileStatus> Entries, std::vector<FileStatus> &Files) {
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

void DirectoryFormat::collectTopLevel(std::vector<FileStatus> Entries,
                                      std::vector<FileStatus> &Files) {
  collect(std::move(Entries), Files);
}

std::vector<FileStatus> DirectoryFormat::dataFiles(const Table &T, const Partition *P) {
  auto [System, Path] = Txn.mounts().fileAt(Txn.places().directoryOf(T, P));
  std::vector<FileStatus> Files;
  if (System != &localDisk()) {
    if (!System->isDirectory(Path))
      return System->listDataFiles(Path);
    collectTopLevel(entriesOf(Path), Files);
    return Files;
  }
  std::string Directory = localDisk().realPath(Path);
  DocumentStore::ReadGuard Guard(Txn.documents());
  if (Txn.overlay().isDirectory(Directory))
    collectTopLevel(entriesOf(Directory), Files);
  else if (std::string OnDisk = Txn.overlay().find(Directory).OnDisk; !OnDisk.empty())
    Files = localDisk().listDataFiles(OnDisk); // The location is one file.
  if (Files.empty())
    Txn.places().warnIfUnmounted(T, P);
  return Files;
}

std::optional<std::string> DirectoryFormat::findAcidDirectory(StringRef Directory) {
  std::string Real = localDisk().realPath(Directory);
  for (const std::string &Name : Txn.overlay().listNames(Real))
    if (std::string Path = path::join(Real, Name);
        AcidWrites::parse(Name) && Txn.overlay().isDirectory(Path))
      return Path;
  return std::nullopt;
}

/// Beside a base, a new file would count as one that the base has replaced. An overwrite removes
/// such directories, unless one is another table's, so it is known only afterwards whether any
/// stay.
void DirectoryFormat::addFiles(const Table &T, const Partition *P, WriteMode Mode,
                               function_ref<void(StringRef Directory)> Add) {
  std::string Directory = Txn.places().directoryOf(T, P, Mounts::Write);
  auto RefuseAcid = [&] {
    if (std::optional<std::string> Acid = findAcidDirectory(Directory))
      throw Error(
          ErrorMsg::NOT_IMPLEMENTED, {},
          fmt::format("adding files beside the ACID directory '{}' is not implemented", *Acid))
          .note("COMPACT 'major' or CONCATENATE first turns such directories into plain files");
  };
  if (Mode == WriteMode::Append)
    RefuseAcid();
  Add(Directory);
  if (Mode == WriteMode::Overwrite)
    RefuseAcid();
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
