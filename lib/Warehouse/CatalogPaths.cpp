#include "Warehouse/CatalogPaths.h"

#include "Metastore/Model.h"
#include "Warehouse/Home.h"

namespace hivec {

std::optional<LockRequest> objectAt(const Home &TheHome, StringRef Path) {
  if (!Path.consume_front(TheHome.metastoreDirectory() + "/"))
    return std::nullopt;
  auto [Database, InDatabase] = Path.split('/');
  auto [Table, Partition] = InDatabase.split('/');
  if (Database.contains('.'))
    return std::nullopt;
  if (!Partition.consume_front("partitions/") || !Partition.consume_back(".yaml"))
    Partition = "";
  return LockRequest{unescapePathName(Database), Table.contains('.') ? "" : unescapePathName(Table),
                     Partition.str(), LockMode::Exclusive};
}

std::string describeObject(const LockRequest &Object) {
  if (Object.Table.empty())
    return "the database " + Object.Database;
  if (Object.Partition.empty())
    return fmt::format("the table {}.{}", Object.Database, Object.Table);
  return fmt::format("the partition {} of {}.{}", Object.Partition, Object.Database, Object.Table);
}

} // namespace hivec
