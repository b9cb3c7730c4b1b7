// The calls that add, change, move and drop partitions.
#include "DDL/Definitions.h"
#include "DDL/Records.h"
#include "DDL/Statistics.h"
#include "Metastore/Thrift/CatalogWire.h"
#include "Sema/DDL/Rules.h"
#include "Server/Catalog/Call.h"
#include "Server/Catalog/Statistics.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::calls {
namespace {

using WirePartitions = std::vector<hms::Partition>;

/// The one `definition` of a call, or its `partitions`, with any `columns` that it gives for all.
WirePartitions partitionsSent(const auto &In) {
  WirePartitions Sent;
  if constexpr (requires { In.definition; })
    Sent = {In.definition};
  else
    Sent = In.partitions;
  for (hms::Partition &Each : Sent) {
    checkCatalog(Each.catalog);
    if constexpr (requires { In.columns; })
      if (Each.storage.columns.empty())
        Each.storage.columns = In.columns;
  }
  return Sent;
}

/// Gives those that are new.
WirePartitions addPartitions(CatalogAccess &Access, const WirePartitions &Sent, bool IfNotExists) {
  WirePartitions Added;
  TablePtr T;
  for (const hms::Partition &Wire : Sent) {
    if (!T || T->Database != Wire.database || T->Name != Wire.table)
      T = Access.lockedTable(Wire.database, Wire.table);
    checkPartitionValues(*T, Wire.values);
    if (Access.catalog().getPartition(*T, Wire.values)) {
      if (!IfNotExists)
        refuse(Fault::Exists, "partition {} exists already",
               partitionName(T->PartitionKeys, Wire.values));
      continue;
    }
    PartitionPtr New =
        ddl::addPartition(Access.txn(), *T, fromWire(Wire, newPartition(*T, Wire.values)),
                          ddl::firstStatisticsOfClient(Wire.parameters));
    storeStatistics(Access, *T, New, Wire.statistics.columns);
    Added.push_back(toWire(*T, *New));
  }
  return Added;
}

constexpr auto AddPartition = [](CatalogAccess &Access, const auto &In) {
  return addPartitions(Access, partitionsSent(In), /*IfNotExists=*/false).front();
};

constexpr auto AddPartitions = [](CatalogAccess &Access, const auto &In) {
  return int32_t(addPartitions(Access, partitionsSent(In), /*IfNotExists=*/false).size());
};

constexpr auto AddNewPartitions = [](CatalogAccess &Access, const hms::AddPartitionsRequest &In) {
  hms::AddPartitionsResult Result;
  Result.partitions = addPartitions(Access, partitionsSent(In), In.ifNotExists);
  if (!Result.partitions.empty())
    Result.columns = Result.partitions.front().storage.columns;
  return Result;
};

constexpr auto AppendPartition = [](CatalogAccess &Access, const auto &In) {
  hms::Partition Wire;
  std::tie(Wire.database, Wire.table) = std::tie(In.database, In.table);
  Wire.values = valuesMeant(*Access.table(In.database, In.table), In);
  return addPartitions(Access, {Wire}, /*IfNotExists=*/false).front();
};

constexpr auto AlterPartitions = [](CatalogAccess &Access, const auto &In) {
  TablePtr T = Access.lockedTable(In.database, In.table);
  for (const hms::Partition &Wire : partitionsSent(In)) {
    PartitionPtr Old = Access.partition(*T, Wire.values);
    Partition Changed = fromWire(Wire, *Old);
    Changed.CreateTime = Old->CreateTime;
    if (Changed.Storage.Location.empty())
      Changed.Storage.Location = Old->Storage.Location;
    ddl::reviseAccuracy(Old->Params, Changed.Params);
    ddl::dropStaleStatistics(Changed.ColumnStats, Changed.Params, Old->Storage.Columns,
                             Changed.Storage.Columns);
    ddl::stampTime(Changed.Params);
    Access.txn().editor().alterPartition(*T, std::move(Changed));
    ddl::refreshStatistics(Access.txn(), *T, Wire.values);
  }
};

constexpr auto RenamePartition = [](CatalogAccess &Access, const auto &In) {
  TablePtr T = Access.lockedTable(In.database, In.table);
  checkPartitionValues(*T, In.definition.values);
  ddl::renamePartition(Access.txn(), *T, *Access.partition(*T, In.values), In.definition.values);
};

constexpr auto ExchangePartitions = [](CatalogAccess &Access, const auto &In) {
  const std::string TargetDatabase = withoutCatalog(In.targetDatabase);
  Access.lock(In.database, In.table);
  TablePtr Target = Access.lockedTable(TargetDatabase, In.targetTable);
  TablePtr Source = Access.table(In.database, In.table);
  ddl::checkExchangeable(Access.settings(), *Source, *Target);
  std::vector<std::optional<std::string>> Fixed;
  for (const Column &Key : ArrayRef(Source->PartitionKeys).take_front(In.spec.size()))
    if (In.spec.contains(Key.Name))
      Fixed.push_back(In.spec.at(Key.Name));
  if (Fixed.empty() || Fixed.size() != In.spec.size())
    refuse(Fault::Failure, "an exchange needs values for the first partition keys of {}",
           Source->Name);
  WirePartitions Moved;
  for (const PartitionPtr &P : Access.catalog().listPartitions(*Source, Fixed))
    Moved.push_back(toWire(*Target, *ddl::exchangePartition(Access.txn(), *Source, *P, *Target)));
  if (Moved.empty())
    refuse(Fault::Missing, "no partition of {} matches", Source->Name);
  return Moved;
};

constexpr auto DropPartition = [](CatalogAccess &Access, const auto &In) {
  TablePtr T = Access.lockedTable(In.database, In.table);
  Access.honourPurge(In.environment);
  ddl::dropPartition(Access.txn(), *T, *Access.partition(*T, valuesMeant(*T, In)), managedData(In));
  return true;
};

constexpr auto DropPartitions = [](CatalogAccess &Access, const hms::DropPartitionsRequest &In) {
  if (In.choice.__isset.expressions)
    notImplemented("choosing partitions by an expression of Hive's compiler");
  TablePtr T = Access.lockedTable(In.database, In.table);
  Access.honourPurge(In.environment);
  WirePartitions Dropped;
  for (StringRef Name : In.choice.names) {
    Names Values = valuesOfName(*T, Name);
    if (In.ifExists && !Access.catalog().getPartition(*T, Values))
      continue;
    PartitionPtr Old = Access.partition(*T, Values);
    Dropped.push_back(toWire(*T, *Old));
    ddl::dropPartition(Access.txn(), *T, *Old, managedData(In));
  }
  return Dropped;
};

} // namespace

void addPartitionCalls(CallTable &Calls) {
  Calls.add(AddPartition, HIVEC_CALL(add_partition, "add_partition_with_environment_context"));
  Calls.add(AddPartitions, HIVEC_CALL(add_partitions));
  Calls.add(AddNewPartitions, HIVEC_CALL(add_partitions_req));
  Calls.add(
      AppendPartition, HIVEC_CALL(append_partition, "append_partition_with_environment_context"),
      HIVEC_CALL(append_partition_by_name, "append_partition_by_name_with_environment_context"),
      HIVEC_CALL(append_partition_req));
  Calls.add(AlterPartitions,
            HIVEC_CALL(alter_partition, "alter_partition_with_environment_context"),
            HIVEC_CALL(alter_partitions, "alter_partitions_with_environment_context"),
            HIVEC_CALL(alter_partitions_req));
  Calls.add(RenamePartition, HIVEC_CALL(rename_partition), HIVEC_CALL(rename_partition_req));
  Calls.add(ExchangePartitions, HIVEC_CALL(exchange_partitions));
  Calls.add(
      [](CatalogAccess &Access, const auto &In) { return ExchangePartitions(Access, In).front(); },
      HIVEC_CALL(exchange_partition));
  Calls.add(DropPartition, HIVEC_CALL(drop_partition_with_environment_context, "drop_partition"),
            HIVEC_CALL(drop_partition_by_name_with_environment_context, "drop_partition_by_name"),
            HIVEC_CALL(drop_partition_req));
  Calls.add(DropPartitions, HIVEC_CALL(drop_partitions_req));
}

} // namespace hivec::calls
