#include "Warehouse/DataFiles.h"

#include "Basic/Error.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Metastore/Catalog.h"
#include "Storage/Reader.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/Formats/TableFormat.h"
#include "Warehouse/Iceberg/IcebergFormat.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Places.h"
#include "Warehouse/Remote/RemoteChanges.h"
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
  Spec.Writes = Txn.catalog().validWrites(T);
  return Spec;
}

bool DataFiles::holdsFiles(const Table &T) {
  return !listVisible(Txn.places().directoryOf(T)).empty();
}

std::vector<FileStatus> DataFiles::dataFiles(const Table &T, const Partition *P) {
  Txn.catalog().validWrites(T); // First, since a write that counts must be whole in the listing.
  return Txn.formatOf(T, P).dataFiles(T, P);
}

FileTotals DataFiles::totals(const Table &T, const Partition *P) {
  Txn.catalog().validWrites(T); // As in dataFiles().
  return Txn.formatOf(T, P).totals(T, P);
}

void DataFiles::listAhead(const Table &T, const Partition *P, bool WithFooters) {
  if (!Txn.session().Remote || Txn.session().OnlyChecks || T.isIceberg())
    return;
  const StorageDescriptor &Storage = storageOf(T, P);
  FileKind Kind = fileKind(Storage.InputFormat);
  try {
    Txn.catalog().validWrites(T); // As in dataFiles().
    if (std::string Path = Txn.places().tryPath(Storage.Location).value_or(""); isDistant(Path))
      at(Path).System->listAhead(Path, WithFooters &&
                                           (Kind == FileKind::Orc || Kind == FileKind::Parquet));
  } catch (const Error &) {
    return; // Whoever needs the files meets it again.
  }
}

FileRef DataFiles::at(StringRef Path) {
  FileRef Committed = mounts().fileAt(Path);
  return isRemote(Path) ? Txn.remote().files().at(Path) : Committed;
}

std::unique_ptr<Scan> DataFiles::scan(const Table &T, const Partition *P, ScanOptions Options) {
  return Txn.formatOf(T, P).scan(T, specOf(T, P), std::move(Options));
}

std::shared_ptr<const iceberg::TableView> DataFiles::currentVersion(const Table &T) {
  return Txn.iceberg().open(T);
}

std::shared_ptr<const iceberg::ScanPlan> DataFiles::plannedFiles(const Table &T) {
  return Txn.iceberg().plan(T);
}

std::vector<DirectoryEntry> DataFiles::list(StringRef Directory) {
  std::vector<DirectoryEntry> Entries;
  if (isRemote(Directory)) {
    if (Txn.session().OnlyChecks)
      return Entries;
    for (FileStatus &Status : at(Directory).System->list(Directory))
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

std::vector<std::string> DataFiles::listNames(StringRef Directory) {
  return isRemote(Directory) ? at(Directory).System->listNames(Directory)
                             : Txn.overlay().listNames(Directory);
}

bool DataFiles::exists(StringRef Path) {
  return isRemote(Path) ? at(Path).System->exists(Path) : Txn.overlay().exists(realEntry(Path));
}

bool DataFiles::isDirectory(StringRef Path) {
  return isRemote(Path) ? at(Path).System->isDirectory(Path) : Txn.overlay().isDirectory(Path);
}

} // namespace hivec
