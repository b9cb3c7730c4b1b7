// The calls that list and describe partitions.
#include "Metastore/Thrift/CatalogWire.h"
#include "Sema/DDL/Rules.h"
#include "Server/Catalog/Call.h"
#include "Server/Catalog/Filters.h"
#include "Server/Catalog/Statistics.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::calls {
namespace {

/// An empty value in Leading stands for any.
Names partitionNames(CatalogAccess &Access, const Table &T, const Names &Leading,
                     StringRef Filter) {
  if (Leading.size() > T.PartitionKeys.size())
    refuse(Fault::Failure, "{} has only {} partition keys", T.Name, T.PartitionKeys.size());
  std::vector<std::optional<std::string>> Fixed;
  for (const std::string &Value : Leading)
    Fixed.push_back(Value.empty() ? std::nullopt : std::optional(Value));
  PartitionPredicate Keep = parsePartitionFilter(Filter, T.PartitionKeys);
  return Access.catalog().listPartitionNames(T, Fixed, [&](ArrayRef<std::string> Values) {
    return Values.size() < T.PartitionKeys.size() || Keep(Values);
  });
}

/// By the call's `values` or its `filter`, if it has either, and up to its `most`.
Names namesChosen(CatalogAccess &Access, const Table &T, const auto &In) {
  Names Leading;
  StringRef Filter;
  int64_t Most = -1;
  if constexpr (requires { In.values; })
    Leading = In.values;
  if constexpr (requires { In.filter; })
    Filter = In.filter;
  if constexpr (requires { In.most; })
    Most = In.most;
  return atMost(Most, partitionNames(Access, T, Leading, Filter));
}

std::vector<hms::Partition> describe(const Table &T, ArrayRef<PartitionPtr> Partitions) {
  std::vector<hms::Partition> Described;
  for (const PartitionPtr &P : Partitions)
    Described.push_back(toWire(T, *P));
  return Described;
}

constexpr auto ListAllNames = [](CatalogAccess &Access, const auto &In) {
  TablePtr T = Access.catalog().getTable(In.database, In.table);
  return T ? namesChosen(Access, *T, In) : Names();
};

constexpr auto ListNames = [](CatalogAccess &Access, const auto &In) {
  return namesChosen(Access, *Access.table(In.database, In.table), In);
};

constexpr auto CountPartitions = [](CatalogAccess &Access, const auto &In) {
  return int32_t(ListNames(Access, In).size());
};

constexpr auto ListPartitions = [](CatalogAccess &Access, const auto &In) {
  TablePtr T = Access.table(In.database, In.table);
  Names Wanted = namesChosen(Access, *T, In);
  if constexpr (requires { In.names; })
    if (!In.names.empty())
      Wanted = atMost(In.most, In.names);
  constexpr auto Limit = setting::MetastoreLimitPartitionRequest;
  if (int64_t Most = Access.settings().get(Limit); Most >= 0 && int64_t(Wanted.size()) > Most)
    refuse(Fault::Failure, "{} partitions of '{}' were asked for, and {} allows {}", Wanted.size(),
           T->Name, Limit, Most);
  return describe(*T, partitionsNamed(Access, *T, Wanted));
};

constexpr auto GetNamedPartitions = [](CatalogAccess &Access, const auto &In) {
  TablePtr T = Access.table(In.database, In.table);
  std::vector<PartitionPtr> Partitions = partitionsNamed(Access, *T, In.names);
  std::vector<hms::Partition> Described = describe(*T, Partitions);
  if constexpr (requires { In.withStatistics; })
    if (In.withStatistics)
      for (auto [Out, Statistics] : llvm::zip(Described, allStatistics(Access, *T, Partitions)))
        Out.__set_statistics(Statistics);
  return Described;
};

constexpr auto GetPartition = [](CatalogAccess &Access, const auto &In) {
  TablePtr T = Access.table(In.database, In.table);
  return toWire(*T, *Access.partition(*T, valuesMeant(*T, In)));
};

Names valuesAt(const Table &T, const Names &Values, const std::vector<hms::Column> &Keys) {
  Names Chosen;
  for (const hms::Column &Key : Keys) {
    std::optional<size_t> Index = findColumn(T.PartitionKeys, Key.name);
    if (!Index)
      refuse(Fault::Failure, "{} has no partition key '{}'", T.Name, Key.name);
    Chosen.push_back(Values[*Index]);
  }
  return Chosen;
}

constexpr auto ListValues = [](CatalogAccess &Access, const hms::ValuesRequest &In) {
  TablePtr T = Access.table(In.database, In.table);
  std::vector<Names> All;
  for (StringRef Name : partitionNames(Access, *T, {}, In.filter))
    All.push_back(partitionValues(Name));
  std::ranges::stable_sort(All, {},
                           [&](const Names &Values) { return valuesAt(*T, Values, In.order); });
  if (!In.ascending)
    std::ranges::reverse(All);
  std::set<Names> Seen;
  std::vector<hms::ValuesRow> Rows;
  for (const Names &Values : All)
    if (Names Row = valuesAt(*T, Values, In.keys); !In.distinct || Seen.insert(Row).second)
      Rows.emplace_back().values = std::move(Row);
  return atMost(In.most, std::move(Rows));
};

std::vector<std::pair<std::string, std::string>> splitPartitionName(StringRef Name) {
  std::vector<std::pair<std::string, std::string>> Pairs;
  if (Name.empty())
    return Pairs;
  for (StringRef Part : llvm::split(Name, '/')) {
    if (!Part.contains('='))
      refuse(Fault::Failure, "'{}' is not the name of a partition", Name);
    Pairs.emplace_back(unescapePathName(Part.split('=').first),
                       unescapePathName(Part.split('=').second));
  }
  return Pairs;
}

constexpr auto NameToValues = [](CatalogAccess &, const auto &In) {
  Names Values;
  for (auto &[Key, Value] : splitPartitionName(In.name))
    Values.push_back(std::move(Value));
  return Values;
};

constexpr auto NameToSpec = [](CatalogAccess &, const auto &In) {
  auto Pairs = splitPartitionName(In.name);
  return Parameters(Pairs.begin(), Pairs.end());
};

constexpr auto CheckWhitelist = [](CatalogAccess &Access, const auto &In) {
  try {
    ddl::checkWhitelist(Access.settings(), In.values);
    return true;
  } catch (const Error &) {
    if (In.fails)
      throw;
    return false;
  }
};

} // namespace

void addPartitionListingCalls(CallTable &Calls) {
  Calls.add(ListAllNames, HIVEC_CALL(get_partition_names));
  Calls.add(ListNames, HIVEC_CALL(fetch_partition_names_req), HIVEC_CALL(get_partition_names_ps),
            HIVEC_CALL(get_partition_names_ps_req));
  Calls.add(CountPartitions, HIVEC_CALL(get_num_partitions_by_filter));
  Calls.add(ListPartitions, HIVEC_CALL(get_partitions, "get_partitions_with_auth"),
            HIVEC_CALL(get_partitions_req), HIVEC_CALL(get_partitions_ps),
            HIVEC_CALL(get_partitions_ps_with_auth), HIVEC_CALL(get_partitions_ps_with_auth_req),
            HIVEC_CALL(get_partitions_by_filter), HIVEC_CALL(get_partitions_by_filter_req));
  Calls.add(GetNamedPartitions, HIVEC_CALL(get_partitions_by_names),
            HIVEC_CALL(get_partitions_by_names_req));
  Calls.add(GetPartition, HIVEC_CALL(get_partition, "get_partition_with_auth"),
            HIVEC_CALL(get_partition_by_name), HIVEC_CALL(get_partition_req));
  Calls.add(ListValues, HIVEC_CALL(get_partition_values));
  Calls.add(NameToValues, HIVEC_CALL(partition_name_to_vals));
  Calls.add(NameToSpec, HIVEC_CALL(partition_name_to_spec));
  Calls.add(CheckWhitelist, HIVEC_CALL(partition_name_has_valid_characters));
}

} // namespace hivec::calls
