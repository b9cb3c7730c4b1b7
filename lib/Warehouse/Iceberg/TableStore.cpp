#include "Warehouse/Iceberg/TableStore.h"

#include "Basic/Error.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Metastore/Locations.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/FileChanges.h"
#include "Warehouse/Iceberg/Versions.h"
#include "Warehouse/Places.h"
#include "Warehouse/Staging.h"
#include "Warehouse/Transaction.h"

namespace hivec {

TableStore::TableStore(Transaction &Txn, const Table &T, const iceberg::TableView &View)
    : Txn(Txn) {
  StringRef Recorded = StringRef(View.Table->Location).rtrim('/');
  const std::string &Actual = T.Storage.Location;
  if (!Recorded.empty() && !View.MetadataFile.empty() && qualifyLocation(Recorded) != Actual &&
      path::isWithin(qualifyLocation(View.MetadataFile), Actual)) {
    RecordedRoot = Recorded;
    ActualRoot = Actual;
  }
}

static std::string replaceRoot(StringRef Place, StringRef From, StringRef To) {
  if (From.empty())
    return Place.str();
  // One writer may spell file:/a what another spells file:///a.
  for (const auto &[Spelled, Root] :
       {std::pair(Place.str(), From.str()), {qualifyLocation(Place), qualifyLocation(From)}})
    if (path::isWithin(Spelled, Root))
      return path::join(To, StringRef(Spelled).drop_front(Root.size()));
  return Place.str();
}

std::string TableStore::actual(StringRef Recorded) const {
  return replaceRoot(Recorded, RecordedRoot, ActualRoot);
}

std::string TableStore::recorded(StringRef Actual) const {
  return replaceRoot(Actual, ActualRoot, RecordedRoot);
}

FileRef locateFile(Transaction &Txn, StringRef Location) {
  std::string Path = Txn.places().pathOf(Location);
  if (!isRemote(Path) && Txn.hasChanges())
    if (std::string OnDisk = Txn.overlay().find(realEntry(Path)).OnDisk; !OnDisk.empty())
      Path = std::move(OnDisk);
  return Txn.files().at(Path);
}

FileRef TableStore::locate(StringRef Location) { return locateFile(Txn, actual(Location)); }

std::string TableStore::pathToWrite(StringRef Location) const {
  return Txn.places().pathOf(actual(Location), Mounts::Write);
}

std::string TableStore::stage(StringRef Location, StringRef Bytes) {
  if (Staging.empty())
    Staging = Txn.staging().directoryFor(path::parentOf(pathToWrite(Location)));
  std::string Staged = path::join(Staging, std::to_string(FilesStaged++));
  localDisk().writeFile(Staged, Bytes);
  return Staged;
}

void TableStore::write(StringRef Location, StringRef Bytes) {
  adopt(Location, stage(Location, Bytes));
}

void TableStore::announce(StringRef Location, int64_t Number) {
  const std::string Hint = path::join(path::parentOf(Location), VersionHintName);
  const std::string Path = pathToWrite(Hint);
  if (!isRemote(Path))
    return Txn.changes().commitBy(pathToWrite(Location), Path, std::to_string(Number));
  if (Txn.mounts().writesThrough(Path))
    notImplemented(
        "--remote-write to an Iceberg table that is known by its directory, where another "
        "writer's commit could be replaced,");
  Txn.changes().replaceFile(Path, stage(Hint, std::to_string(Number)));
}

void TableStore::adopt(StringRef Location, std::string Staged) {
  Txn.changes().addFile(pathToWrite(Location), std::move(Staged));
}

} // namespace hivec
