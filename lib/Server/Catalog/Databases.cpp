// The calls for databases.
#include "DDL/Definitions.h"
#include "Metastore/Thrift/CatalogWire.h"
#include "Server/Catalog/Call.h"
#include "Server/Patterns.h"

namespace hivec::calls {
namespace {

constexpr auto ListDatabases = [](CatalogAccess &Access, const auto &In) {
  return ClientPattern::ofMetastore(In.database).choose(Access.catalog().listDatabases());
};

constexpr auto GetDatabase = [](CatalogAccess &Access, const auto &In) {
  return toWire(*Access.database(In.database));
};

constexpr auto CreateDatabase = [](CatalogAccess &Access, const auto &In) {
  constexpr int OfAConnector = 2;
  if (In.definition.kind == OfAConnector)
    notImplemented("a remote database");
  Access.lock(In.definition.name);
  if (Access.catalog().getDatabase(In.definition.name))
    refuse(Fault::Exists, "database {} exists already", In.definition.name);
  ddl::createDatabase(Access.txn(), fromWire(In.definition));
};

constexpr auto AlterDatabase = [](CatalogAccess &Access, const auto &In) {
  DatabasePtr Old = Access.lockedDatabase(In.database);
  Database Changed = fromWire(In.definition, *Old);
  if (!Changed.Name.empty() && Changed.Name != Old->Name)
    notImplemented("renaming a database");
  Changed.Name = Old->Name;
  Access.txn().editor().alterDatabase(std::move(Changed));
};

constexpr auto DropDatabase = [](CatalogAccess &Access, const auto &In) {
  Access.lock(In.database);
  if constexpr (requires { In.ifExists; })
    if (In.ifExists && !Access.catalog().getDatabase(In.database))
      return;
  ddl::dropDatabase(Access.txn(), *Access.database(In.database), In.cascade, managedData(In));
};

} // namespace

void addDatabaseCalls(CallTable &Calls) {
  Calls.add([](CatalogAccess &Access, const auto &) { return Access.catalog().listDatabases(); },
            HIVEC_CALL(get_all_databases));
  Calls.add(ListDatabases, HIVEC_CALL(get_databases));
  Calls.add(GetDatabase, HIVEC_CALL(get_database), HIVEC_CALL(get_database_req));
  Calls.add(CreateDatabase, HIVEC_CALL(create_database, "create_database_req"));
  Calls.add(AlterDatabase, HIVEC_CALL(alter_database), HIVEC_CALL(alter_database_req));
  Calls.add(DropDatabase, HIVEC_CALL(drop_database), HIVEC_CALL(drop_database_req));
}

} // namespace hivec::calls
