// The editor's work on databases and tables.
#include "Warehouse/CatalogEditor.h"

#include "Basic/Error.h"
#include "Basic/Settings.h"
#include "IO/Path.h"
#include "Metastore/Locations.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/FileChanges.h"
#include "Warehouse/HomeCatalog.h"
#include "Warehouse/LocationIndex.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/ObjectDirectories.h"
#include "Warehouse/Places.h"
#include "Warehouse/Sys/SysDatabase.h"
#include "Warehouse/Transaction.h"

namespace hivec {

static void normalize(Table &T) {
  T.View = nullptr;
  T.Database = StringRef(T.Database).lower();
  T.Name = StringRef(T.Name).lower();
}

YamlCatalog &CatalogEditor::layerOf(const Table &T) { return Txn.homeCatalog().layerOf(T); }

bool CatalogEditor::ownsFiles(const Table &T) const {
  const Settings &Conf = Txn.session().settings();
  if (!T.isExternal())
    return true;
  if (!T.isTrue("external.table.purge"))
    return false;
  if (Conf.dialect().has(Feature::PurgedExternalTables) ||
      Conf.get(setting::ExternalTablePurgeDefault))
    return true;
  // Under an older version, files that were left in the usual place would be the next table's rows.
  return T.isTranslated() && (!Conf.get(setting::MetadataTransformerClass).empty() ||
                              T.Storage.Location == Txn.places().defaultTableLocation(T));
}

bool CatalogEditor::movesFiles(const Table &T) const {
  if (T.isIceberg()) // Its metadata names its files by their whole locations.
    return false;
  return !T.isExternal() || (T.isTranslated() && Txn.session().settings().get(
                                                     setting::MetadataTransformerFollowsRenames));
}

void CatalogEditor::prepareChange(const LockRequest &Object, StringRef Path, bool Temporary) {
  if (isSysDatabase(Object.Database) || Txn.homeCatalog().isInformationSchema(Object.Database))
    refuseToChangeSys(StringRef(Object.Database).lower());
  if (!Temporary)
    Txn.documents().prepareChange(Object, Path);
  else if (!Txn.isDryRun())
    Txn.session().claimTemporaryDirectory();
}

void CatalogEditor::prepareDatabase(StringRef Name) {
  prepareChange({Name.str()}, Txn.homeCatalog().permanent().databaseFile(Name),
                /*Temporary=*/false);
}

void CatalogEditor::prepareTable(const Table &T) {
  prepareChange({T.Database, T.Name}, layerOf(T).tableFile(T), T.Temporary);
}

DatabasePtr CatalogEditor::currentDatabase(StringRef Name) {
  DatabasePtr Found = Txn.catalog().getDatabase(Name);
  if (!Found)
    fail(ErrorMsg::DATABASE_NOT_EXISTS, "there is no database named '{}'", Name);
  return Found;
}

TablePtr CatalogEditor::currentTable(const Table &T) {
  TablePtr Found = Txn.catalog().findAgain(T);
  if (!Found)
    fail(ErrorMsg::INVALID_TABLE, "there is no table named {}", T.qualifiedName());
  return Found;
}

TablePtr CatalogEditor::ownTable(const Table &T) {
  auto IsOwn = [&] {
    return !Txn.homeCatalog().shadowed(&T) || layerOf(T).getTable(T.Database, T.Name);
  };
  if (!IsOwn())
    prepareTable(T);
  TablePtr Found = currentTable(T);
  if (IsOwn())
    return Found;
  Txn.locationIndex().add(*Found);
  return layerOf(T).store(*Found);
}

/// Remote files do not go to the trash, so their table would come back from it with no rows.
void CatalogEditor::dropDefinition(const Table &T, StringRef Path) {
  if (T.Shadow &&
      (!T.Shadow->Name.empty() ||
       (ownsFiles(T) && isRemote(Txn.places().tryPath(T.Storage.Location).value_or("")))))
    Txn.overlay().remove(Path);
  else
    Txn.disposal().drop(Path);
}

void CatalogEditor::reserveTable(const Table &T) {
  if (T.Name.empty())
    fail(ErrorMsg::INVALID_TABLE_NAME, "a table's name cannot be empty");
  prepareTable(T);
  currentDatabase(T.Database);
  ShadowedCatalog *Layers = Txn.homeCatalog().shadowed(&T);
  if (Txn.documents().read(layerOf(T).tableFile(T)) ||
      (Layers && Layers->getTable(T.Database, T.Name)))
    fail(ErrorMsg::TABLE_ALREADY_EXISTS, "the table {} already exists", T.qualifiedName());
}

DatabasePtr CatalogEditor::createDatabase(Database New) {
  New.Name = StringRef(New.Name).lower();
  if (New.Name.empty())
    fail(ErrorMsg::GENERIC_ERROR, "a database's name cannot be empty");
  prepareDatabase(New.Name);
  if (Txn.catalog().getDatabase(New.Name))
    fail(ErrorMsg::DATABSAE_ALREADY_EXISTS, "the database '{}' already exists", New.Name);
  New.Id = 0;
  New.IsShadow = Txn.homeCatalog().shadowed();
  New.Location = New.Location.empty() ? Txn.places().defaultDatabaseLocation(New.Name)
                                      : qualifyLocation(New.Location);
  New.ManagedLocation = qualifyLocation(New.ManagedLocation);
  announceAdoption(Txn, New.Location, {New.Name});
  announceAdoption(Txn, New.ManagedLocation, {New.Name});
  if (std::optional<std::string> Path = Txn.places().tryDirectory(New.Location))
    Txn.changes().makeDirectory(*Path);
  else
    createDataDirectory(Txn, New.Location);
  return Txn.homeCatalog().permanent().store(std::move(New));
}

void CatalogEditor::alterDatabase(Database New) {
  prepareDatabase(New.Name);
  DatabasePtr Old = currentDatabase(New.Name);
  New.Id = Old->Id;
  New.Name = Old->Name;
  New.IsShadow = Old->IsShadow;
  New.Location = New.Location.empty() ? Old->Location : qualifyLocation(New.Location);
  New.ManagedLocation = qualifyLocation(New.ManagedLocation);
  Txn.homeCatalog().permanent().store(std::move(New));
}

void CatalogEditor::dropDatabase(StringRef Name, ManagedData Data) {
  prepareDatabase(Name);
  DatabasePtr Old = currentDatabase(Name);
  Catalog &Tables = Txn.catalog();
  // External tables go last, so that their data is spared wherever it is.
  std::vector<TablePtr> External;
  for (const std::string &TableName : Tables.listTables(Name)) {
    if (TablePtr T = Tables.getTable(Name, TableName); T && T->Temporary)
      dropTable(*T, Data);
    if (TablePtr T = Tables.getTable(Name, TableName); T && !ownsFiles(*T))
      External.push_back(T);
    else if (T)
      dropTable(*T, Data);
  }
  if (Data == ManagedData::Delete) {
    deleteData(Txn, Old->Location);
    deleteData(Txn, Old->ManagedLocation);
  }
  for (const TablePtr &T : External)
    dropTable(*T);
  Txn.disposal().drop(Txn.homeCatalog().permanent().databaseDirectory(Name));
  if (ShadowedCatalog *Layers = Txn.homeCatalog().shadowed())
    Layers->hideDatabase(Name);
}

TablePtr CatalogEditor::createTable(Table New) {
  normalize(New);
  reserveTable(New);
  New.Id = New.StorageId = 0;
  New.Shadow = Txn.homeCatalog().shadowed(&New) ? std::optional(TableOrigin()) : std::nullopt;
  if (!New.CreateTime)
    New.CreateTime = currentSeconds();
  std::string &Place = New.Storage.Location;
  if (New.isView())
    Place.clear();
  else
    Place = Place.empty() ? Txn.places().defaultTableLocation(New) : qualifyLocation(Place);
  if (!New.isExternal() || New.isTranslated())
    announceAdoption(Txn, Place, {New.Database, New.Name});
  createDataDirectory(Txn, Place);
  Txn.locationIndex().add(New);
  YamlCatalog &Layer = layerOf(New);
  // What a table of this name left behind, were its file deleted by hand, is not the new one's.
  Txn.overlay().remove(Layer.partitionsDirectory(New));
  return Layer.store(std::move(New));
}

TablePtr CatalogEditor::alterTable(Table New) {
  normalize(New);
  prepareTable(New);
  TablePtr Old = currentTable(New);
  YamlCatalog &Layer = layerOf(New);
  New.Id = Old->Id;
  New.StorageId = Old->StorageId;
  New.Shadow = Old->Shadow;
  Txn.disposal().keepFormerVersion(Layer.tableFile(New));
  if (New.Storage.Location != Old->Storage.Location)
    New.Storage.Location = qualifyLocation(New.Storage.Location);

  // A partition's file says how it differs from the table.
  std::vector<PartitionPtr> Partitions;
  if (New.Storage != Old->Storage)
    Partitions = Layer.listPartitions(*Old);
  LocationIndex &Index = Txn.locationIndex();
  bool Relocated = New.Storage.Location != Old->Storage.Location;
  if (New.locations() != Old->locations())
    Index.remove(*Old);
  Index.add(New);
  TablePtr Stored = Layer.store(std::move(New));
  for (const PartitionPtr &P : Partitions) {
    if (Relocated) {
      Index.remove(*Old, P.get());
      Index.add(*Stored, P.get());
    }
    Layer.store(Stored, *P);
  }
  return Stored;
}

TablePtr CatalogEditor::renameTable(const Table &T, StringRef NewDatabase, StringRef NewName) {
  prepareTable(T);
  TablePtr Old = ownTable(T);
  Table Renamed = *Old;
  Renamed.Database = NewDatabase.lower();
  Renamed.Name = NewName.lower();
  reserveTable(Renamed);

  const std::string &From = Old->Storage.Location;
  bool Follows = movesFiles(*Old) && From == Txn.places().defaultTableLocation(*Old);
  std::string To = Follows ? Txn.places().newTableLocation(Renamed) : From;
  bool Moves = From != To && moveData(Txn, From, To, Old.get());
  if (Moves)
    followMove(Renamed.Storage, From, To);
  if (ShadowedCatalog *Layers = Txn.homeCatalog().shadowed(&T)) {
    Layers->hideTable(*Old);
    if (Moves && Old->Shadow)
      Renamed.Shadow = Layers->originAfterMove(*Old, From, To);
  }

  YamlCatalog &Layer = layerOf(*Old);
  std::vector<PartitionPtr> Partitions = Layer.listPartitions(*Old);
  LocationIndex &Index = Txn.locationIndex();
  Index.remove(*Old);
  Index.add(Renamed);
  Txn.overlay().move(Layer.tableDirectory(*Old), Layer.tableDirectory(Renamed));
  TablePtr Stored = Layer.store(std::move(Renamed));
  const CatalogFormat &Format = Txn.homeCatalog().format();
  for (const PartitionPtr &Before : Partitions) {
    Partition After = *Before;
    if (Moves)
      followMove(After.Storage, From, To);
    Index.remove(*Old, Before.get());
    Index.add(*Stored, &After);
    if (Format.print(After, *Stored) != Format.print(*Before, *Old))
      Layer.store(Stored, std::move(After));
  }
  return Stored;
}

void CatalogEditor::dropTable(const Table &T, ManagedData Data) {
  prepareTable(T);
  TablePtr Old = currentTable(T);
  const bool DeletesFiles = Data == ManagedData::Delete && ownsFiles(*Old);
  std::vector<PartitionPtr> Partitions =
      (DeletesFiles ? Txn.catalog() : layerOf(*Old)).listPartitions(*Old);
  dropDefinition(*Old, layerOf(*Old).tableDirectory(*Old));
  if (ShadowedCatalog *Layers = Txn.homeCatalog().shadowed(&T))
    Layers->hideTable(*Old);
  Txn.locationIndex().remove(*Old);
  for (const PartitionPtr &P : Partitions)
    Txn.locationIndex().remove(*Old, P.get());
  if (!DeletesFiles)
    return;
  deleteData(Txn, Old->Storage.Location);
  for (const PartitionPtr &P : Partitions)
    if (!path::isWithin(P->Storage.Location, Old->Storage.Location))
      deleteData(Txn, P->Storage.Location);
}

} // namespace hivec
