#include "SchemaTools/Sources.h"

#include "Basic/Error.h"
#include "Basic/Settings.h"
#include "IO/LocalFileSystem.h"
#include "IO/Mounts.h"
#include "IO/Path.h"
#include "Metastore/Sql/SqlCatalog.h"
#include "Metastore/Sql/SqlConnection.h"
#include "Metastore/Thrift/ThriftCatalog.h"
#include "Warehouse/Home.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Transaction.h"

namespace hivec {
namespace {

/// All that it takes to read the catalog of a home.
struct OtherHome {
  explicit OtherHome(StringRef Directory) : Session(Home::open(Directory), Conf, NoMounts) {}

  Settings Conf;
  Mounts NoMounts;
  MetastoreSession Session;
  Transaction Reader{Session, Transaction::DryRun};
};

} // namespace

std::shared_ptr<Catalog> openSource(StringRef Name) {
  Location Parts = Location::parse(Name);
  if (Parts.Scheme == "postgresql" || Parts.Scheme == "postgres")
    return openSqlCatalog(connectToPostgres(Name));
  if (Parts.Scheme == "mysql" || Parts.Scheme == "mariadb")
    return openSqlCatalog(connectToMySql(Name));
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
  auto Other = std::make_shared<OtherHome>(Parts.Path);
  return {Other, &Other->Reader.catalog()};
}

DatabasePtr getListedDatabase(Catalog &Source, StringRef Name) {
  DatabasePtr Found = Source.getDatabase(Name);
  if (!Found)
    fail(ErrorMsg::METASTORE_COMMUNICATION_FAILED,
         "the source lists the database {}, but does not give it", Name);
  return Found;
}

TablePtr getListedTable(Catalog &Source, StringRef Database, StringRef Name) {
  TablePtr Found = Source.getTable(Database, Name);
  if (!Found)
    fail(ErrorMsg::METASTORE_COMMUNICATION_FAILED,
         "the source lists the table {}.{}, but does not give it", Database, Name);
  return Found;
}

std::vector<PartitionPtr> getListedPartitions(Catalog &Source, const Table &T,
                                              ArrayRef<std::string> Names) {
  std::vector<PartitionPtr> Found = Source.getPartitions(T, Names);
  if (Found.size() < Names.size())
    fail(ErrorMsg::METASTORE_COMMUNICATION_FAILED,
         "the metastore lists partitions of {} that it does not give", T.qualifiedName());
  return Found;
}

} // namespace hivec
