// The calls that list and describe tables.
#include "Metastore/Thrift/CatalogWire.h"
#include "Server/Catalog/Call.h"
#include "Server/Catalog/Filters.h"
#include "Server/Catalog/Statistics.h"
#include "Server/Patterns.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::calls {
namespace {

/// None for a database that is missing.
Names tableNames(CatalogAccess &Access, StringRef DatabaseName, StringRef Pattern) {
  if (!Access.catalog().getDatabase(DatabaseName))
    return {};
  return ClientPattern::ofMetastore(Pattern).choose(Access.catalog().listTables(DatabaseName));
}

/// Those of the named ones that exist.
std::vector<TablePtr> tablesNamed(CatalogAccess &Access, StringRef DatabaseName,
                                  const Names &Wanted) {
  std::vector<TablePtr> Tables;
  for (StringRef Name : Wanted)
    if (TablePtr T = Access.catalog().getTable(DatabaseName, Name))
      Tables.push_back(std::move(T));
  return Tables;
}

Names namesWhere(CatalogAccess &Access, StringRef DatabaseName, const Names &Candidates,
                 const TablePredicate &Holds) {
  Names Found;
  for (const TablePtr &T : tablesNamed(Access, DatabaseName, Candidates))
    if (Holds(*T))
      Found.push_back(T->Name);
  return Found;
}

constexpr auto ListTables = [](CatalogAccess &Access, const auto &In) {
  Names Found = tableNames(Access, In.database, In.pattern);
  if (In.kind.empty())
    return Found;
  return namesWhere(Access, In.database, Found,
                    [&](const Table &T) { return tableKindName(T.Kind) == In.kind; });
};

constexpr auto FilterTables = [](CatalogAccess &Access, const auto &In) {
  Names All = Access.catalog().listTables(Access.database(In.database)->Name);
  return atMost(In.most, namesWhere(Access, In.database, All, parseTableFilter(In.filter)));
};

constexpr auto SummarizeTables = [](CatalogAccess &Access, const auto &In) {
  std::vector<hms::TableSummary> Summaries;
  for (StringRef Holder :
       ClientPattern::ofMetastore(In.database).choose(Access.catalog().listDatabases()))
    for (const TablePtr &T : tablesNamed(Access, Holder, tableNames(Access, Holder, In.pattern)))
      if (In.kinds.empty() || llvm::is_contained(In.kinds, tableKindName(T->Kind)))
        Summaries.push_back(summaryOf(*T));
  return Summaries;
};

constexpr auto GetTable = [](CatalogAccess &Access, const auto &In) {
  TablePtr T = Access.table(In.database, In.table);
  hms::Table Out = toWire(*T);
  if constexpr (requires { In.withStatistics; })
    if (In.withStatistics)
      Out.__set_statistics(allStatistics(Access, *T, {nullptr}).front());
  return Out;
};

constexpr auto GetTables = [](CatalogAccess &Access, const auto &In) {
  Names Wanted = In.names;
  if constexpr (requires { In.pattern; }) {
    Access.database(In.database);
    Wanted = In.__isset.names ? ClientPattern::ofMetastore(In.pattern).choose(Wanted)
                              : tableNames(Access, In.database, In.pattern);
  }
  std::vector<hms::Table> Tables;
  for (const TablePtr &T : tablesNamed(Access, In.database, Wanted))
    Tables.push_back(toWire(*T));
  return Tables;
};

constexpr auto GetFields = [](CatalogAccess &Access, const auto &In) {
  return toWire(Access.table(In.database, In.table)->Storage.Columns);
};

constexpr auto GetSchema = [](CatalogAccess &Access, const auto &In) {
  return toWire(Access.table(In.database, In.table)->allColumns());
};

constexpr auto GetIndexes = [](CatalogAccess &Access, const auto &In) {
  std::vector<hms::Index> Indexes;
  for (TablePtr T = Access.table(In.database, In.table); const TableIndex &Index : T->Indexes)
    Indexes.push_back(toWire(*T, Index));
  return atMost(In.most, std::move(Indexes));
};

} // namespace

void addTableListingCalls(CallTable &Calls) {
  Calls.add(ListTables, HIVEC_CALL(get_tables_by_type, "get_tables", "get_all_tables"));
  Calls.add(FilterTables, HIVEC_CALL(get_table_names_by_filter));
  Calls.add(SummarizeTables, HIVEC_CALL(get_table_meta));
  Calls.add(GetTable, HIVEC_CALL(get_table), HIVEC_CALL(get_table_req));
  Calls.add(GetTables, HIVEC_CALL(get_table_objects_by_name),
            HIVEC_CALL(get_table_objects_by_name_req));
  Calls.add(GetFields, HIVEC_CALL(get_fields, "get_fields_with_environment_context"),
            HIVEC_CALL(get_fields_req));
  Calls.add(GetSchema, HIVEC_CALL(get_schema, "get_schema_with_environment_context"),
            HIVEC_CALL(get_schema_req));
  Calls.add(GetIndexes, HIVEC_CALL(get_indexes));
}

} // namespace hivec::calls
