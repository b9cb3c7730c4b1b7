#include "SchemaTools/SchemaSource.h"

#include "Basic/Error.h"
#include "Basic/Settings.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "SchemaTools/SqlConnection.h"
#include "SchemaTools/SqlSource.h"
#include "SchemaTools/ThriftSource.h"
#include "Sema/DDL/PrintDDL.h"
#include "Warehouse/Home.h"
#include "Warehouse/LocationIndex.h"
#include "Warehouse/Transaction.h"

namespace hivec {
namespace {

class HomeSource : public SchemaSource {
public:
  explicit HomeSource(Transaction &Txn) : Txn(Txn) {}

  std::vector<std::string> listDatabases() override { return Txn.listDatabases(); }
  DatabasePtr getDatabase(StringRef Name) override { return Txn.getDatabase(Name); }
  std::vector<std::string> listTables(StringRef Database) override {
    return Txn.listTables(Database);
  }
  TablePtr getTable(StringRef Database, StringRef Name) override {
    return Txn.getTable(Database, Name);
  }
  std::vector<std::string> listPartitionNames(const Table &T) override {
    return Txn.listPartitionNames(T);
  }
  std::vector<PartitionPtr> getPartitions(const Table &T, ArrayRef<std::string> Names) override {
    std::vector<PartitionPtr> Found;
    for (const std::string &Name : Names)
      if (PartitionPtr P = Txn.getPartitionByName(T, Name))
        Found.push_back(std::move(P));
    return Found;
  }

private:
  Transaction &Txn;
};

struct HomeReader {
  explicit HomeReader(StringRef Directory) : Session(Home::open(Directory), Conf, Places) {}

  Settings Conf;
  Mounts Places;
  MetastoreSession Session;
  Transaction Reader{Session, Transaction::DryRun};
};

class OtherHomeSource final : HomeReader, public HomeSource {
public:
  explicit OtherHomeSource(StringRef Directory) : HomeReader(Directory), HomeSource(Reader) {}
};

void forgetBookkeeping(Parameters &Params) {
  std::erase_if(Params, [](const auto &Entry) { return isBookkeepingProperty(Entry.first); });
}

} // namespace

std::vector<SchemaSource::Place> SchemaSource::listPlaces() {
  std::vector<Place> Places;
  for (const std::string &Database : listDatabases()) {
    for (const std::string &Name : listTables(Database)) {
      TablePtr T = getTable(Database, Name);
      if (!T)
        continue;
      Places.push_back({T->qualifiedName(), "", T->Storage.Location});
      for (const PartitionPtr &P : getPartitions(*T, listPartitionNames(*T)))
        Places.push_back(
            {T->qualifiedName(), partitionName(T->PartitionKeys, P->Values), P->Storage.Location});
    }
  }
  return Places;
}

DatabasePtr SchemaSource::getListedDatabase(StringRef Name) {
  DatabasePtr Found = getDatabase(Name);
  if (!Found)
    fail(ErrorMsg::METASTORE_COMMUNICATION_FAILED,
         "the source lists the database {}, but does not give it", Name);
  return Found;
}

TablePtr SchemaSource::getListedTable(StringRef Database, StringRef Name) {
  TablePtr Found = getTable(Database, Name);
  if (!Found)
    fail(ErrorMsg::METASTORE_COMMUNICATION_FAILED,
         "the source lists the table {}.{}, but does not give it", Database, Name);
  return Found;
}

Database SchemaSource::portable(const Database &D) {
  Database Copy = D;
  Copy.Id = 0;
  Copy.Grants.clear();
  DatabasePtr Default = getDatabase(DefaultDatabaseName);
  if (Default && D.Location == usualLocation(Default->Location, D.Name))
    Copy.Location.clear();
  return Copy;
}

Table SchemaSource::portable(const Table &T) {
  Table Copy = T;
  Copy.Id = Copy.StorageId = Copy.CreateTime = Copy.LastAccessTime = 0;
  Copy.Grants.clear();
  Copy.ColumnStats.clear();
  Copy.Storage.Skew.Locations.clear();
  forgetBookkeeping(Copy.Params);
  // An external table on a cluster is about the data there, wherever that is.
  DatabasePtr D = getDatabase(T.Database);
  if (D && T.Storage.Location == usualLocation(D->Location, DefaultDatabaseName, T.Name) &&
      (!T.isExternal() || Location::parse(T.Storage.Location).isLocal()))
    Copy.Storage.Location.clear();
  return Copy;
}

Partition SchemaSource::portable(const Table &T, const Partition &P) {
  Partition Copy{.Values = P.Values, .Storage = P.Storage, .Params = P.Params};
  Copy.Storage.Skew.Locations.clear();
  forgetBookkeeping(Copy.Params);
  if (P.Storage.Location == newPartition(T, P.Values).Storage.Location)
    Copy.Storage.Location.clear();
  return Copy;
}

std::unique_ptr<SchemaSource> createHomeSource(Transaction &Txn) {
  return std::make_unique<HomeSource>(Txn);
}

std::unique_ptr<SchemaSource> openSource(StringRef Name) {
  Location Parts = Location::parse(Name);
  if (Parts.Scheme == "postgresql" || Parts.Scheme == "postgres")
    return createSqlSource(connectToPostgres(Name));
  if (Parts.Scheme == "mysql" || Parts.Scheme == "mariadb")
    return createSqlSource(connectToMySql(Name));
  if (Parts.Scheme == "thrift")
    return connectToMetastoreService(Parts.Authority);
  if (Name.starts_with("jdbc:"))
    fail(ErrorMsg::GENERIC_ERROR, "write the source's URL without 'jdbc:' and JDBC's options");
  if (!Parts.isLocal())
    fail(ErrorMsg::GENERIC_ERROR,
         "a source is a home's directory, or a postgresql://, mysql:// or thrift:// URL; not {}://",
         Parts.Scheme);
  if (!localDisk().isDirectory(path::join(Parts.Path, "metastore")))
    fail(ErrorMsg::FILE_ERROR, "'{}' is not a home: it has no metastore directory", Name);
  return std::make_unique<OtherHomeSource>(Parts.Path);
}

} // namespace hivec
