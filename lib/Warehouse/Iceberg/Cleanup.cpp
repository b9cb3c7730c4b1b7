#include "Warehouse/Iceberg/Cleanup.h"

#include "Basic/Error.h"
#include "IO/Path.h"
#include "Iceberg/Manifests/Reachable.h"
#include "Iceberg/Write/Actions.h"
#include "Java/DateTime.h"
#include "Metastore/Catalog.h"
#include "Metastore/Locations.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Iceberg/IcebergFormat.h"
#include "Warehouse/Iceberg/TableStore.h"
#include "Warehouse/Iceberg/Versions.h"
#include "Warehouse/LocationIndex.h"
#include "Warehouse/Places.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {
namespace {

/// The files and the directories that must stay, each by its identityOf().
class FilesInUse {
public:
  explicit FilesInUse(Transaction &Txn) : Txn(Txn) {}

  void addFile(StringRef Actual) {
    if (std::optional<std::string> Identity = Txn.places().tryIdentity(Actual))
      Kept.insert(std::move(*Identity));
  }

  /// The files of all its snapshots, and the versions that it remembers.
  void addTable(const iceberg::Metadata &Version, TableStore &Files) {
    for (const std::string &Location : iceberg::reachableFiles(Files, Version))
      addFile(Files.actual(Location));
    for (const iceberg::Metadata::EarlierVersion &Each : Version.MetadataLog)
      addFile(Files.actual(Each.File));
  }

  /// Those of the tables other than T that have data in Directory.
  void addOthersIn(StringRef Directory, const Table &T) {
    std::set<LockRequest> Owners;
    auto Collect = [&](const LocationIndex::Owner &Found) {
      if (Found.Object.Database != T.Database || Found.Object.Table != T.Name)
        Owners.insert(Found.Object);
      return false;
    };
    if (std::optional<std::string> Identity = Txn.places().tryIdentity(Directory))
      if (auto Damaged = Txn.locationIndex().findOwner(*Identity, Directory, Collect))
        fail(ErrorMsg::CORRUPT_METADATA, "cannot tell which files {} uses", *Damaged);
    for (const LockRequest &Owner : Owners)
      if (Seen.insert(Owner).second)
        addOther(Owner);
  }

  bool contains(StringRef Identity) const {
    for (; !Identity.empty() && Identity != path::parentOf(Identity);
         Identity = path::parentOf(Identity))
      if (Kept.contains(Identity))
        return true;
    return false;
  }

private:
  void addOther(const LockRequest &Owner) {
    TablePtr Other = Txn.catalog().getTable(Owner.Database, Owner.Table);
    if (!Other->isIceberg()) {
      PartitionPtr P = Owner.Partition.empty()
                           ? nullptr
                           : Txn.catalog().getPartitionByName(*Other, Owner.Partition);
      return addFile(storageOf(*Other, P.get()).Location);
    }
    IcebergFormat::ViewPtr View = Txn.iceberg().open(*Other);
    TableStore Files(Txn, *Other, *View);
    addFile(View->MetadataFile);
    addTable(*View->Table, Files);
  }

  Transaction &Txn;
  std::set<std::string, std::less<>> Kept;
  std::set<LockRequest> Seen;
};

void requireCollection(const Table &T, const iceberg::Metadata &Version) {
  if (!Version.flagProperty("gc.enabled", true))
    throw Error(
        ErrorMsg::GENERIC_ERROR, {},
        fmt::format("{} forbids removing its files, which others may use", T.qualifiedName()))
        .note("its property gc.enabled, which Hive calls external.table.purge, is false");
}

/// Calls Visit with the location of each file under Directory that is not hidden.
void walkFiles(Transaction &Txn, const std::string &Directory,
               function_ref<void(const std::string &, const FileStatus &)> Visit) {
  for (const DirectoryEntry &Entry : Txn.files().listVisible(Txn.places().pathOf(Directory)))
    if (std::string Location = path::join(Directory, Entry.Name); Entry.Status.IsDirectory)
      walkFiles(Txn, Location, Visit);
    else
      Visit(Location, Entry.Status);
}

/// Metadata of another table, or of a later time, may be what some other catalog has as current.
void refuseIfLive(Transaction &Txn, const iceberg::Metadata &Own, const std::string &Location) {
  const iceberg::Metadata Found = readVersion(locateFile(Txn, Location), Location);
  if (Found.Uuid != Own.Uuid || Found.UpdatedMillis > Own.UpdatedMillis)
    fail(ErrorMsg::GENERIC_ERROR, "cannot tell which files are orphans: '{}' is {}", Location,
         Found.Uuid != Own.Uuid ? "the metadata of another table" : "a later version of the table");
}

} // namespace

void removeUnusedFiles(Transaction &Txn, const Table &T, const iceberg::Metadata &Version,
                       TableStore &Files, const std::set<std::string> &Locations) {
  if (Locations.empty())
    return;
  FilesInUse InUse(Txn);
  InUse.addTable(Version, Files);
  std::vector<std::string> Own;
  for (const std::string &Directory : {T.Storage.Location, Files.actual(Version.dataDirectory()),
                                       Files.actual(Version.metadataDirectory())}) {
    InUse.addOthersIn(Directory, T);
    Own.push_back(identityOf(Txn.places().pathOf(Directory)));
  }
  for (const std::string &Location : Locations) {
    const std::string Actual = Files.actual(Location);
    std::optional<std::string> Identity = Txn.places().tryIdentity(Actual);
    auto Holds = [&](StringRef Directory) { return path::isWithin(*Identity, Directory); };
    if (!Identity || llvm::none_of(Own, Holds) || InUse.contains(*Identity))
      continue;
    if (std::string Path = Txn.places().pathOf(Actual, Mounts::Write);
        !Txn.files().isDirectory(realTarget(Path)))
      Txn.changes().remove(Path);
  }
}

void expireSnapshots(Transaction &Txn, const Table &T, const iceberg::Expiry &Which) {
  Txn.iceberg().changeCurrent(T, [&](iceberg::Metadata &Next, TableStore &Files) {
    requireCollection(T, Next);
    const std::set<std::string> Before = iceberg::reachableFiles(Files, Next);
    iceberg::apply(Next, Files, Which);
    removeUnusedFiles(Txn, T, Next, Files, Before);
  });
}

void deleteOrphanFiles(Transaction &Txn, const Table &T, int64_t BeforeMillis) {
  const IcebergFormat::ViewPtr View = Txn.iceberg().open(T);
  const iceberg::Metadata &Version = *View->Table;
  requireCollection(T, Version);
  Txn.places().directoryOf(T, nullptr, Mounts::Write);
  TableStore Files(Txn, T, *View);
  const std::optional<std::string> Current = Txn.places().tryIdentity(View->MetadataFile);
  std::set<std::string> Old;
  std::vector<std::string> Strays;
  auto Consider = [&](const std::string &Location, const FileStatus &File) {
    auto IsLogged = [&](const auto &Each) {
      return path::baseName(Each.File) == path::baseName(Location);
    };
    if (VersionName::of(Location) && llvm::none_of(Version.MetadataLog, IsLogged))
      Strays.push_back(Location);
    if (File.ModifiedNanos / NanosPerMilli < BeforeMillis &&
        path::baseName(Location) != VersionHintName &&
        Txn.places().tryIdentity(Location) != Current)
      Old.insert(Files.recorded(Location));
  };
  // A directory that a property names elsewhere may be shared with tables that nobody here knows.
  for (const char *Name : {"data", "metadata"})
    walkFiles(Txn, path::join(T.Storage.Location, Name), Consider);
  for (const std::string &Location : Strays)
    refuseIfLive(Txn, Version, Location);
  removeUnusedFiles(Txn, T, Version, Files, Old);
}

bool undoRemoval(Transaction &Txn, const Table &T, ArrayRef<std::string> Written) {
  auto IsWritten = [&](StringRef Actual) {
    return llvm::is_contained(Written, realTarget(Txn.places().pathOf(Actual)));
  };
  if (!IsWritten(Txn.iceberg().open(T)->MetadataFile))
    return false;
  Txn.iceberg().changeCurrent(T, [&](iceberg::Metadata &Next, TableStore &Files) {
    auto Former = llvm::find_if(llvm::reverse(Next.MetadataLog), [&](const auto &Each) {
      return !IsWritten(Files.actual(Each.File));
    });
    if (Former == Next.MetadataLog.rend())
      return;
    iceberg::Metadata Old = readVersion(Files.locate(Former->File), Former->File);
    Old.UpdatedMillis = Next.UpdatedMillis;
    Old.LastSequence = Next.LastSequence;
    Old.MetadataLog = std::move(Next.MetadataLog);
    Next = std::move(Old);
  });
  return true;
}

void recordOtherLocations(Transaction &Txn, Table &T, const iceberg::TableView &View,
                          TableStore &Files) {
  std::set<std::string> Directories;
  auto Note = [&](StringRef Directory) {
    if (std::string Place = qualifyLocation(Directory); !path::isWithin(Place, T.Storage.Location))
      Directories.insert(std::move(Place));
  };
  Note(Files.actual(View.Table->dataDirectory()));
  Note(Files.actual(View.Table->metadataDirectory()));
  if (!View.MetadataFile.empty())
    Note(path::parentOf(View.MetadataFile));
  // A remote table may have millions of files, and a DROP there only makes a shadow.
  if (std::optional<std::string> Path = Txn.places().tryPath(T.Storage.Location);
      Path && (!isDistant(*Path) || Txn.mounts().writesThrough(*Path)))
    for (const std::string &Location : iceberg::reachableFiles(Files, *View.Table))
      Note(path::parentOf(Files.actual(Location)));
  if (Directories.empty())
    T.Params.erase(OtherLocationsKey.str());
  else
    T.Params[OtherLocationsKey.str()] = llvm::join(Directories, "\n");
}

} // namespace hivec
