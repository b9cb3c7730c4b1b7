#include "Warehouse/DataFiles.h"

#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Storage/Reader.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/Formats/TableFormat.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Places.h"
#include "Warehouse/Transaction.h"

namespace hivec {

bool DataFiles::isDryRun() const { return Txn.isDryRun(); }
const Mounts &DataFiles::mounts() const { return Txn.mounts(); }
SerDeProvider *DataFiles::otherSerDes() const { return Txn.session().OtherSerDes; }
std::string DataFiles::pathOf(StringRef Location) { return Txn.places().pathOf(Location); }

std::string DataFiles::defaultTableLocation(const Table &T) {
  return Txn.places().newTableLocation(T);
}

FormatSpec DataFiles::specOf(const Table &T, const Partition *P) const {
  FormatSpec Spec = formatSpec(T, P);
  Spec.OtherSerDes = otherSerDes();
  return Spec;
}

bool DataFiles::holdsFiles(const Table &T) {
  return !listVisible(Txn.places().directoryOf(T)).empty();
}

std::vector<FileStatus> DataFiles::dataFiles(const Table &T, const Partition *P) {
  return Txn.formatOf(T, P).dataFiles(T, P);
}

std::unique_ptr<Scan> DataFiles::scan(const Table &T, const Partition *P, ScanOptions Options) {
  return Txn.formatOf(T, P).scan(specOf(T, P), std::move(Options));
}

std::vector<DirectoryEntry> DataFiles::list(StringRef Directory) {
  std::vector<DirectoryEntry> Entries;
  // Only the local disk has changes lying over it.
  if (FileSystem *System = mounts().fileAt(Directory).System; System != &localDisk()) {
    for (FileStatus &Status : System->list(Directory))
      Entries.push_back({path::baseName(Status.Path).str(), std::move(Status)});
    return Entries;
  }
  std::string Real = Txn.hasChanges() ? localDisk().realPath(Directory) : path::absolute(Directory);
  DocumentStore::ReadGuard Guard(Txn.documents());
  const Overlay &Changes = Txn.overlay();
  for (std::string &Name : Changes.listNames(Real)) {
    std::string Path = path::join(Real, Name);
    Overlay::Place Found = Changes.find(Path);
    std::optional<FileStatus> Status =
        Found.OnDisk.empty() ? std::nullopt : localDisk().status(Found.OnDisk);
    if (!Status && Found.Change && Changes.isDirectory(Path))
      Status.emplace(localDisk().at(Path)).IsDirectory = true;
    if (Status)
      Entries.push_back({std::move(Name), std::move(*Status)});
  }
  return Entries;
}

std::vector<DirectoryEntry> DataFiles::listVisible(StringRef Directory) {
  std::vector<DirectoryEntry> Entries = list(Directory);
  std::erase_if(Entries, [](const DirectoryEntry &Entry) { return path::isHidden(Entry.Name); });
  return Entries;
}

bool DataFiles::exists(StringRef Path) {
  FileSystem *System = mounts().fileAt(Path).System;
  return System == &localDisk() ? Txn.overlay().exists(realEntry(Path)) : System->exists(Path);
}

} // namespace hivec
