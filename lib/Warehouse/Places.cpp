#include "Warehouse/Places.h"

#include "Basic/Error.h"
#include "Basic/Settings.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Metastore/Catalog.h"
#include "Metastore/Locations.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Home.h"
#include "Warehouse/LocationIndex.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

std::string Places::defaultDatabaseLocation(StringRef Name) const {
  return usualLocation(Txn.session().warehouseLocation(), Name.lower());
}

std::string Places::defaultTableLocation(const Table &T) const {
  std::string Database = StringRef(T.Database).lower(), Name = StringRef(T.Name).lower();
  if (T.Temporary)
    return usualLocation("file:" + Txn.session().temporaryDirectory() + "/warehouse", Database,
                         Name);
  return path::join(parentOfTable(T, Database), escapeName(Name));
}

std::string Places::parentOfTable(const Table &T, StringRef Database) const {
  const Settings &Conf = Txn.session().settings();
  bool KindsLieApart = Conf.dialect().has(Feature::ManagedLocations);
  // As in Hive, the default database follows the warehouse setting.
  bool IsDefault = Database == DefaultDatabaseName;
  DatabasePtr Holder = IsDefault && !KindsLieApart ? nullptr : Txn.catalog().getDatabase(Database);
  std::string Usual = defaultDatabaseLocation(Database);
  // A live database gets new tables even where its own directory is out of reach.
  if (Holder && Holder->IsShadow && !tryPath(Holder->Location))
    return Usual;
  std::string Own = Holder && !IsDefault ? Holder->Location : Usual;
  if (!T.isExternal()) {
    if (Holder && !Holder->ManagedLocation.empty())
      return Holder->ManagedLocation;
    return KindsLieApart ? Usual : Own;
  }
  StringRef External = Conf.get(setting::MetastoreWarehouseExternalDir);
  if (External.empty() ||
      (KindsLieApart && !path::isWithin(Own, Txn.session().warehouseLocation())))
    return Own;
  return usualLocation(qualifyLocation(External), Database);
}

std::string Places::newTableLocation(const Table &T) const {
  constexpr auto Key = setting::MetadataTransformerLocationMode;
  LocationMode Mode = Txn.session().settings().get(Key);
  std::string Usual = defaultTableLocation(T);
  if (Txn.isDryRun())
    return Usual;
  // Any table keeps out of the directory that an Iceberg table stayed in when it was renamed.
  const bool AvoidsAny = T.isTranslated() && Mode != LocationMode::Force;
  if (!AvoidsAny)
    Mode = LocationMode::SeqSuffix;
  auto IsTaken = [&](const std::string &Place) {
    const std::string Sign = AvoidsAny ? Place : path::join(Place, "metadata");
    std::optional<std::string> Path = tryPath(Sign);
    return Path && (AvoidsAny || !isRemote(*Path)) && Txn.files().exists(realTarget(*Path)) &&
           (AvoidsAny || Txn.locationIndex().findOwner(identityOf(*Path), Sign));
  };
  std::string Place = Usual;
  for (unsigned Number = 1; IsTaken(Place); ++Number) {
    if (Mode == LocationMode::Prohibit)
      fail(ErrorMsg::GENERIC_ERROR, "{} exists already, and {} is prohibit", Usual, Key);
    Place = Mode == LocationMode::SeqSuffix
                ? fmt::format("{}_{}", Usual, Number)
                : path::join(path::parentOf(Usual),
                             fmt::format("{}_{}", Number, path::baseName(Usual)));
  }
  return Place;
}

/// The path of a location in the home, to which mounts do not apply.
std::optional<std::string> Places::pathInHome(StringRef Place) const {
  Location Parts = Location::parse(Place);
  if (!Parts.isLocal())
    return std::nullopt;
  std::string Path = path::absolute(Parts.Path);
  return path::isWithin(Path, Txn.session().home().directory()) ? std::optional(Path)
                                                                : std::nullopt;
}

std::string Places::pathOf(StringRef Place, Mounts::Access Mode) const {
  std::optional<std::string> Path = pathInHome(Place);
  return Path ? *Path : Txn.mounts().resolve(Place, Mode);
}

std::optional<std::string> Places::tryPath(StringRef Place) const {
  if (Place.empty())
    return std::nullopt;
  std::optional<std::string> Path = pathInHome(Place);
  return Path ? Path : Txn.mounts().tryResolve(Place);
}

std::optional<std::string> Places::tryDirectory(StringRef Place) const {
  std::optional<std::string> Path = tryPath(Place);
  if (!Path || isRemote(*Path))
    return std::nullopt;
  return localDisk().realPath(*Path);
}

std::optional<std::string> Places::tryIdentity(StringRef Place) const {
  std::optional<std::string> Path = tryPath(Place);
  return Path ? std::optional(identityOf(*Path)) : std::nullopt;
}

std::string identityOf(StringRef Path) {
  return isDistant(Path) ? Location::parse(Path).identity() : realTarget(Path);
}

/// Whether Place is not mounted, and no directory was made to stand in for it. For the server, that
/// is one with its mark or with data.
bool Places::isAbsent(StringRef Place) const {
  if (Txn.isDryRun() || Place.empty() || Location::parse(Place).Scheme == SysDatabaseName ||
      !Txn.mounts().hasStandIn(Place))
    return false;
  const Overlay &Changes = Txn.overlay();
  std::string Directory = *tryDirectory(Place);
  if (!Txn.mounts().isConfined())
    return !Changes.exists(Directory);
  // It may exist only as the parent of another table's directory. Those of partitions and of skewed
  // values have a '=' in their names.
  return !Changes.exists(path::join(Directory, ServerMark)) &&
         llvm::none_of(Changes.listNames(Directory), [&](StringRef Name) {
           return Name.contains('=') || !Changes.isDirectory(path::join(Directory, Name));
         });
}

/// Whether the files of T or P were never here. What a statement is only now creating has none, nor
/// has a new partition of a table that is here.
bool Places::isElsewhere(const Table &T, const Partition *P) const {
  return isAbsent(storageOf(T, P).Location) && Txn.catalog().findAgain(T) &&
         (!P || Txn.catalog().getPartition(T, P->Values) || isAbsent(T.Storage.Location));
}

bool Places::canReach(StringRef Place) const {
  return tryPath(Place) && !(Txn.mounts().isConfined() && isAbsent(Place));
}

std::string Places::directoryOf(const Table &T, const Partition *P, Mounts::Access Mode) {
  const std::string &Place = storageOf(T, P).Location;
  if (Txn.mounts().isConfined() && isElsewhere(T, P))
    fail(ErrorMsg::UNMAPPED_LOCATION,
         "'{}' is not in this server's home: map it with the server's --mount PREFIX=DIR", Place);
  std::string Directory = pathOf(Place.empty() ? defaultTableLocation(T) : Place, Mode);
  if (Mode == Mounts::Write && (T.isTransactional() || T.isIceberg()) && T.Shadow &&
      !T.Shadow->Name.empty() && Txn.mounts().writesThrough(Directory))
    notImplemented(fmt::format("--remote-write to {}, whose metastore keeps its {},",
                               T.qualifiedName(),
                               T.isIceberg() ? "current version" : "transactions"));
  if (Mode == Mounts::Write)
    TableDirectories.insert(realTarget(Directory));
  return Directory;
}

void Places::warnIfUnmounted(const Table &T, const Partition *P) const {
  const std::string &Place = storageOf(T, P).Location;
  const auto &Warn = Txn.session().OnUnmounted;
  if (Txn.isDryRun() || !Warn || !Txn.mounts().hasStandIn(Place) ||
      !((T.isExternal() && !T.isTranslated()) || isElsewhere(T, P)))
    return;
  Warn(fmt::format("'{}' is not mounted, so {} has no rows from there",
                   path::isWithin(Place, T.Storage.Location) ? T.Storage.Location : Place,
                   T.qualifiedName()));
}

} // namespace hivec
