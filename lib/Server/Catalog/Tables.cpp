// The calls that create, change, empty and drop tables.
#include "DDL/Definitions.h"
#include "DDL/Statistics.h"
#include "Iceberg/TableView.h"
#include "Metastore/IcebergRecord.h"
#include "Metastore/Thrift/CatalogWire.h"
#include "Sema/DDL/Rules.h"
#include "Server/Catalog/Call.h"
#include "Server/Catalog/Constraints.h"
#include "Server/Catalog/Statistics.h"
#include "Warehouse/Iceberg/IcebergFormat.h"
#include "Warehouse/Places.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::calls {
namespace {

/// An Iceberg table's record repeats parts of its metadata, which not every client keeps in step
/// when it commits. A version that hivec cannot read is still the client's to commit.
void followIcebergCommit(CatalogAccess &Access, Table &New, const Table *Old) {
  StringRef File = New.param(MetadataLocationKey);
  if (!New.isIceberg() || File.empty() || (Old && Old->param(MetadataLocationKey) == File))
    return;
  try {
    recordVersion(New, *Access.txn().iceberg().open(New)->Table);
  } catch (const Error &) {
    forgetIcebergSchema(New);
  }
}

Table newTable(CatalogAccess &Access, const hms::Table &Wire) {
  DatabasePtr Holder = Access.database(Wire.database);
  if (Access.catalog().getTable(Wire.database, Wire.name))
    refuse(Fault::Exists, "table {} exists already", Wire.name);
  Table New = fromWire(Wire);
  ddl::checkDefinition(Access.settings(), *Holder, New, nullptr);
  return New;
}

constexpr auto CreateTable = [](CatalogAccess &Access, const auto &In) {
  Access.lock(In.definition.database, In.definition.name);
  Table New = newTable(Access, In.definition);
  hms::Constraints All;
  std::tie(All.primaryKeys, All.foreignKeys, All.uniqueKeys, All.notNulls, All.defaults,
           All.checks) =
      std::tie(In.primaryKeys, In.foreignKeys, In.uniqueKeys, In.notNulls, In.defaults, In.checks);
  addConstraints(Access, New, std::move(All));
  followIcebergCommit(Access, New, nullptr);
  TablePtr Created = ddl::createTable(Access.txn(), New, ddl::firstStatisticsOfClient(New.Params));
  storeStatistics(Access, *Created, nullptr, In.definition.statistics.columns);
};

/// Says what kind and location the table would get.
constexpr auto TranslateTable = [](CatalogAccess &Access, const hms::CreateTableRequest &In) {
  Table New = newTable(Access, In.definition);
  if (!New.isView() && New.Storage.Location.empty())
    New.Storage.Location = Access.txn().places().newTableLocation(New);
  return toWire(New);
};

struct Alteration {
  bool Cascade = false;
  /// The change is made only if the table's property has this value.
  std::string ExpectedKey, ExpectedValue;
};

Alteration alterationOf(const auto &In) {
  if constexpr (requires { In.cascade; }) {
    return {In.cascade};
  } else {
    Alteration How{propertyOf(In.environment, "CASCADE").equals_insensitive("true"),
                   propertyOf(In.environment, "expected_parameter_key").str(),
                   propertyOf(In.environment, "expected_parameter_value").str()};
    if constexpr (requires { In.expectedKey; })
      if (In.__isset.expectedKey)
        How = {How.Cascade, In.expectedKey, In.expectedValue};
    return How;
  }
}

void alterTable(CatalogAccess &Access, TablePtr Old, const hms::Table &Wire,
                const Alteration &How) {
  if (!How.ExpectedKey.empty() && Old->param(How.ExpectedKey) != How.ExpectedValue)
    refuse(Fault::Failure, // Iceberg looks for these words, up to "is".
           "The table has been modified. The parameter value for key '{}' is '{}', not '{}'",
           How.ExpectedKey, Old->param(How.ExpectedKey), How.ExpectedValue);
  Table Changed = fromWire(Wire, *Old);
  Changed.CreateTime = Old->CreateTime;
  if (!llvm::equal(Changed.PartitionKeys, Old->PartitionKeys,
                   [](const Column &Left, const Column &Right) { return Left.Name == Right.Name; }))
    refuse(Fault::Invalid, "the partition keys of {} cannot change", Old->Name);
  ddl::checkDefinition(Access.settings(), *Access.database(Changed.Database), Changed, Old.get());
  if (Changed.qualifiedName() != Old->qualifiedName()) {
    if (Access.catalog().getTable(Changed.Database, Changed.Name)) // In Iceberg's words again.
      refuse(Fault::Exists, "new table {} already exists", Changed.qualifiedName());
    if (Changed.Storage.Location == Old->Storage.Location)
      Changed.Storage.Location.clear();
    Old = ddl::renameTable(Access.txn(), *Old, Changed.Database, Changed.Name);
    Changed.Constraints = Old->Constraints;
  }
  if (Changed.Storage.Location.empty())
    Changed.Storage.Location = Old->Storage.Location;
  followIcebergCommit(Access, Changed, Old.get());
  ddl::followColumns(Changed, *Old);
  ddl::reviseAccuracy(Old->Params, Changed.Params);
  TablePtr New = ddl::replaceTable(Access.txn(), *Old, std::move(Changed), How.Cascade);
  ddl::refreshStatistics(Access.txn(), *New, {});
}

constexpr auto AlterTable = [](CatalogAccess &Access, const auto &In) {
  alterTable(Access, Access.lockedTable(In.database, In.table), In.definition, alterationOf(In));
};

constexpr auto DropTable = [](CatalogAccess &Access, const auto &In) {
  TablePtr Old = Access.lockedTable(In.database, In.table);
  Access.honourPurge(In.environment);
  ddl::dropTable(Access.txn(), *Old, managedData(In));
};

constexpr auto TruncateTable = [](CatalogAccess &Access, const auto &In) {
  TablePtr T = Access.lockedTable(In.database, In.table);
  ddl::checkTruncatable(*T, /*Forces=*/false);
  std::vector<PartitionPtr> Partitions;
  if (!T->isPartitioned() && In.names.empty())
    Partitions = {nullptr};
  else if (!In.__isset.names)
    Partitions = Access.catalog().listPartitions(*T);
  for (StringRef Name : In.names)
    Partitions.push_back(Access.partition(*T, valuesOfName(*T, Name)));
  if constexpr (requires { In.environment; })
    Access.honourPurge(In.environment);
  ddl::truncate(Access.txn(), *T, Partitions);
};

} // namespace

void addTableCalls(CallTable &Calls) {
  Calls.add(CreateTable,
            HIVEC_CALL(create_table_with_constraints, "create_table",
                       "create_table_with_environment_context"),
            HIVEC_CALL(create_table_req));
  Calls.add(TranslateTable, HIVEC_CALL(translate_table_dryrun));
  Calls.add(AlterTable, HIVEC_CALL(alter_table_with_environment_context, "alter_table"),
            HIVEC_CALL(alter_table_with_cascade), HIVEC_CALL(alter_table_req));
  Calls.add(DropTable, HIVEC_CALL(drop_table_with_environment_context, "drop_table"),
            HIVEC_CALL(drop_table_req));
  Calls.add(TruncateTable, HIVEC_CALL(truncate_table), HIVEC_CALL(truncate_table_req));
}

} // namespace hivec::calls
