// The editor's work on partitions.
#include "Basic/Error.h"
#include "IO/Path.h"
#include "Metastore/Catalog.h"
#include "Metastore/Locations.h"
#include "Metastore/Yaml/DocumentStore.h"
#include "Metastore/Yaml/YamlCatalog.h"
#include "Warehouse/CatalogEditor.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/HomeCatalog.h"
#include "Warehouse/LocationIndex.h"
#include "Warehouse/ObjectDirectories.h"
#include "Warehouse/Places.h"
#include "Warehouse/Transaction.h"

namespace hivec {

void CatalogEditor::preparePartition(const Table &T, ArrayRef<std::string> Values) {
  if (!T.isPartitioned())
    fail(ErrorMsg::TABLE_NOT_PARTITIONED, "the table {} is not partitioned", T.qualifiedName());
  if (Values.size() != T.PartitionKeys.size())
    fail(ErrorMsg::INVALID_PARTITION_SPEC, "a partition of {} needs {} values, not {}",
         T.qualifiedName(), T.PartitionKeys.size(), Values.size());
  prepareChange({T.Database, T.Name, partitionName(T.PartitionKeys, Values)},
                layerOf(T).partitionFile(T, Values), T.Temporary);
}

void CatalogEditor::reservePartition(const Table &T, ArrayRef<std::string> Values) {
  preparePartition(T, Values);
  if (Txn.documents().read(layerOf(T).partitionFile(T, Values)) ||
      (T.Shadow && Txn.catalog().getPartition(T, Values)))
    fail(ErrorMsg::PARTITION_EXISTS, "{} already has the partition {}", T.qualifiedName(),
         partitionName(T.PartitionKeys, Values));
}

PartitionPtr CatalogEditor::currentPartition(const Table &T, const Partition &P) {
  preparePartition(T, P.Values);
  PartitionPtr Found = Txn.catalog().getPartition(T, P.Values);
  if (!Found)
    fail(ErrorMsg::INVALID_PARTITION, "{} has no partition {}", T.qualifiedName(),
         partitionName(T.PartitionKeys, P.Values));
  return Found;
}

void CatalogEditor::erasePartition(const Table &T, const Partition &P) {
  std::string Path = layerOf(T).partitionFile(T, P.Values);
  Txn.overlay().remove(Path);
  Txn.disposal().pruneLater(path::parentOf(Path), layerOf(T).tableDirectory(T));
  Txn.locationIndex().remove(T, &P);
  if (ShadowedCatalog *Layers = Txn.homeCatalog().shadowed(&T))
    Layers->hidePartition(T, partitionName(T.PartitionKeys, P.Values));
}

PartitionPtr CatalogEditor::addPartition(const Table &T, Partition New) {
  TablePtr Owner = ownTable(T);
  reservePartition(*Owner, New.Values);
  New.Id = New.StorageId = 0;
  if (!New.CreateTime)
    New.CreateTime = currentSeconds();
  std::string &Place = New.Storage.Location;
  Place =
      Place.empty() ? newPartition(*Owner, New.Values).Storage.Location : qualifyLocation(Place);
  // A directory would make it seem that a table which is out of reach has no rows.
  if (Txn.places().canReach(Owner->Storage.Location) ||
      !path::isWithin(Place, Owner->Storage.Location))
    createDataDirectory(Txn, Place);
  Txn.locationIndex().add(*Owner, &New);
  return layerOf(*Owner).store(Owner, std::move(New));
}

PartitionPtr CatalogEditor::alterPartition(const Table &T, Partition New) {
  TablePtr Owner = ownTable(T);
  PartitionPtr Old = currentPartition(*Owner, New);
  New.Id = Old->Id;
  New.StorageId = Old->StorageId;
  if (New.Storage.Location != Old->Storage.Location) {
    New.Storage.Location = qualifyLocation(New.Storage.Location);
    Txn.locationIndex().remove(*Owner, Old.get());
  }
  Txn.locationIndex().add(*Owner, &New);
  return layerOf(*Owner).store(Owner, std::move(New));
}

PartitionPtr CatalogEditor::movePartition(const Table &From, const Partition &P, const Table &To,
                                          std::vector<std::string> NewValues) {
  TablePtr Source = ownTable(From), Target = ownTable(To);
  PartitionPtr Old = currentPartition(*Source, P);
  reservePartition(*Target, NewValues);
  erasePartition(*Source, *Old);

  Partition Moved = *Old;
  Moved.Values = std::move(NewValues);
  std::string Usual = newPartition(*Target, Moved.Values).Storage.Location;
  bool StaysInPlace = Source == Target && !movesFiles(*Source);
  if (!StaysInPlace && moveData(Txn, Old->Storage.Location, Usual)) {
    followMove(Moved.Storage, Old->Storage.Location, Usual);
    pruneAbove(Txn, Old->Storage.Location, Source->Storage.Location);
  }
  Txn.locationIndex().add(*Target, &Moved);
  return layerOf(*Target).store(Target, std::move(Moved));
}

void CatalogEditor::dissolvePartition(const Table &T, const Partition &P) {
  TablePtr Owner = ownTable(T);
  erasePartition(*Owner, *currentPartition(*Owner, P));
}

void CatalogEditor::dropPartition(const Table &T, const Partition &P, ManagedData Data) {
  TablePtr Owner = ownTable(T);
  PartitionPtr Old = currentPartition(*Owner, P);
  dropDefinition(*Owner, layerOf(*Owner).partitionFile(*Owner, Old->Values));
  erasePartition(*Owner, *Old);
  if (Data == ManagedData::Delete && ownsFiles(*Owner))
    deleteData(Txn, Old->Storage.Location, Owner->Storage.Location);
}

} // namespace hivec
