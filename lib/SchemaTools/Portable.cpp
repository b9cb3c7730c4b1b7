#include "SchemaTools/Portable.h"

#include "IO/Mounts.h"
#include "Metastore/IcebergRecord.h"
#include "Metastore/Locations.h"
#include "Sema/DDL/PrintDDL.h"

namespace hivec {

Database portable(Catalog &Source, const Database &D) {
  Database Copy = D;
  Copy.Id = 0;
  Copy.IsShadow = false;
  Copy.Grants.clear();
  DatabasePtr Default = Source.getDatabase(DefaultDatabaseName);
  if (Default && D.Location == usualLocation(Default->Location, D.Name))
    Copy.Location.clear();
  return Copy;
}

Table portable(Catalog &Source, const Table &T) {
  Table Copy = T;
  Copy.Id = Copy.StorageId = Copy.CreateTime = Copy.LastAccessTime = 0;
  Copy.Grants.clear();
  Copy.ColumnStats.clear();
  Copy.Shadow.reset();
  Copy.Storage.Skew.Locations.clear();
  forgetBookkeeping(Copy.Params);
  // An external table on a cluster is about the data there, wherever that is.
  DatabasePtr D = Source.getDatabase(T.Database);
  if (D && T.Storage.Location == usualLocation(D->Location, DefaultDatabaseName, T.Name) &&
      (!T.isExternal() || Location::parse(T.Storage.Location).isLocal())) {
    Copy.Storage.Location.clear();
    forgetIcebergFiles(Copy);
  }
  return Copy;
}

Partition portable(const Table &T, const Partition &P) {
  Partition Copy{.Values = P.Values, .Storage = P.Storage, .Params = P.Params};
  Copy.Storage.Skew.Locations.clear();
  forgetBookkeeping(Copy.Params);
  if (P.Storage.Location == newPartition(T, P.Values).Storage.Location)
    Copy.Storage.Location.clear();
  return Copy;
}

} // namespace hivec
