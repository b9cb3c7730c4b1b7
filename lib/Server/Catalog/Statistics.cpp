// The calls for the statistics of columns.
#include "Server/Catalog/Statistics.h"

#include "DDL/ColumnStatistics.h"
#include "DDL/Records.h"
#include "Metastore/Accuracy.h"
#include "Metastore/Thrift/StatisticsWire.h"
#include "Server/Catalog/Call.h"
#include "Storage/Format.h"
#include "Warehouse/Places.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec::calls {
namespace {

/// Reads the statistics of some columns of a table, for one call.
///
/// Those that a write has deferred are found from the rows, as DESCRIBE finds them. A client waits
/// only seconds for a reply, so beyond a number of bytes they are left out.
class StatisticsReader {
public:
  StatisticsReader(CatalogAccess &Access, const Table &T, const Names &Wanted,
                   TimestampFigures Timestamps)
      : Access(Access), T(T), Timestamps(Timestamps) {
    for (StringRef Name : Wanted)
      if (std::optional<size_t> Index = findColumn(T.Storage.Columns, Name))
        Columns.push_back(T.Storage.Columns[*Index]);
  }

  MeasuredColumns read(const PartitionPtr &P) {
    auto IsDeferred = [&](const Column &Each) { return ddl::isDeferred(T, P.get(), Each.Name); };
    const bool Measures = llvm::any_of(Columns, IsDeferred) && mayMeasure(P.get());
    Names Available;
    for (const Column &Each : Columns)
      if (Measures || !IsDeferred(Each))
        Available.push_back(Each.Name);
    DiagnosticEngine Unheard([](const Diagnostic &) {});
    RecordingClient NoResults;
    Progress Status;
    SessionState State;
    TaskContext Task{{Access.settings(), Unheard, Access.txn(), {}, NoResults, Status}, State};
    return ddl::currentStatistics(Task, T, P, Available);
  }

  /// Over those of the partitions that have them. Counts in Complete those that have them all.
  MeasuredColumns readMerged(ArrayRef<PartitionPtr> Partitions, int64_t &Complete) {
    MeasuredColumns Total;
    for (const PartitionPtr &P : Partitions) {
      const MeasuredColumns Found = read(P);
      Complete += !Found.empty() && Found.size() == Columns.size();
      for (const Column &Each : Columns)
        if (Found.contains(Each.Name))
          ddl::mergeStatistics(Total[Each.Name], Found.at(Each.Name), Each.Ty, Access.settings());
    }
    return Total;
  }

  std::vector<hms::ColumnFigures> encode(const MeasuredColumns &Found) const {
    std::vector<hms::ColumnFigures> Encoded;
    for (const Column &Each : Columns)
      if (Found.contains(Each.Name))
        if (auto Wire = toWire(Each, Found.at(Each.Name), Timestamps, Access.settings()))
          Encoded.push_back(std::move(*Wire));
    return Encoded;
  }

  hms::Statistics describe(const PartitionPtr &P) {
    const MeasuredColumns Found = read(P);
    hms::Statistics Out;
    Out.columns = encode(Found);
    std::tie(Out.subject.database, Out.subject.table) = std::tie(T.Database, T.Name);
    Out.subject.isTable = !P;
    if (P)
      Out.subject.__set_name(partitionName(T.PartitionKeys, P->Values));
    for (const ColumnStatistics &Each : llvm::make_second_range(Found))
      Out.subject.lastAnalyzed = std::max(Out.subject.lastAnalyzed, Each.LastAnalyzed);
    return Out;
  }

private:
  /// A call runs no Java class, and waits for no writer.
  bool mayMeasure(const Partition *P) {
    const StorageDescriptor &Storage = storageOf(T, P);
    const Parameters &Params = P ? P->Params : T.Params;
    auto Size = Params.find("totalSize");
    uint64_t Bytes = 0;
    if (classRole(Storage.SerDe.Library) != ClassRole::SerDe || Size == Params.end() ||
        !llvm::to_integer(Size->second, Bytes, 10) || Bytes > BytesLeft ||
        !Access.txn().places().canReach(Storage.Location) || !Access.tryLockForReading(T))
      return false;
    BytesLeft -= Bytes;
    return true;
  }

  CatalogAccess &Access;
  const Table &T;
  const TimestampFigures Timestamps;
  std::vector<Column> Columns;
  uint64_t BytesLeft = 64 << 20;
};

StatisticsReader readerFor(CatalogAccess &Access, const Table &T, const auto &In) {
  return {Access, T, In.columns,
          In.__isset.engine ? TimestampFigures::OwnForm : TimestampFigures::AsIntegers};
}

/// The partition that a call names, or null when it is about a table.
PartitionPtr partitionMeant(CatalogAccess &Access, const Table &T, const auto &In) {
  if constexpr (requires { In.name; })
    return Access.partition(T, valuesOfName(T, In.name));
  return nullptr;
}

const Column &columnNamed(const Table &T, StringRef Name) {
  std::optional<size_t> Index = findColumn(T.Storage.Columns, Name);
  if (!Index)
    refuse(Fault::Invalid, "{} has no column named '{}'", T.qualifiedName(), Name);
  return T.Storage.Columns[*Index];
}

constexpr auto GetOneColumn = [](CatalogAccess &Access, const auto &In) {
  TablePtr T = Access.table(In.database, In.table);
  hms::Statistics Found = StatisticsReader(Access, *T, {In.column}, TimestampFigures::AsIntegers)
                              .describe(partitionMeant(Access, *T, In));
  if (Found.columns.empty())
    refuse(Fault::Missing, "there are no statistics of the column '{}'", In.column);
  return Found;
};

constexpr auto GetOfTable = [](CatalogAccess &Access, const hms::TableStatisticsRequest &In) {
  TablePtr T = Access.table(In.database, In.table);
  return readerFor(Access, *T, In).describe(nullptr).columns;
};

constexpr auto GetOfPartitions = [](CatalogAccess &Access,
                                    const hms::PartitionStatisticsRequest &In) {
  TablePtr T = Access.table(In.database, In.table);
  StatisticsReader Reader = readerFor(Access, *T, In);
  std::map<std::string, std::vector<hms::ColumnFigures>> ByName;
  for (const PartitionPtr &P : partitionsNamed(Access, *T, In.names))
    if (hms::Statistics Found = Reader.describe(P); !Found.columns.empty())
      ByName[Found.subject.name] = std::move(Found.columns);
  return ByName;
};

constexpr auto GetAggregate = [](CatalogAccess &Access, const hms::PartitionStatisticsRequest &In) {
  TablePtr T = Access.table(In.database, In.table);
  StatisticsReader Reader = readerFor(Access, *T, In);
  hms::Aggregate Out;
  Out.columns =
      Reader.encode(Reader.readMerged(partitionsNamed(Access, *T, In.names), Out.partitionsFound));
  return Out;
};

/// Adds the figures of new rows to those that are stored, which stay as accurate as they were.
/// Deferred ones will be found from all the rows.
void mergeIntoStored(CatalogAccess &Access, const Table &T, const PartitionPtr &P,
                     ArrayRef<hms::ColumnFigures> Sent) {
  ddl::editRecord(Access.txn(), T, ddl::valuesOf(P), [&](ddl::Record Edited) {
    for (const hms::ColumnFigures &Wire : Sent) {
      const Column &Each = columnNamed(T, Wire.column);
      ColumnStatistics Added = fromWire(Each, Wire.figures, Access.settings());
      if (ddl::isDeferred(T, P.get(), Each.Name))
        continue;
      ColumnStatistics &Stored = Edited.ColumnStats[Each.Name];
      ddl::mergeStatistics(Stored, Added, Each.Ty, Access.settings());
      Stored.LastAnalyzed = currentSeconds();
    }
  });
}

void update(CatalogAccess &Access, const hms::Statistics &Sent, bool Merges) {
  const hms::Subject &Subject = Sent.subject;
  checkCatalog(Subject.catalog);
  TablePtr T = Access.lockedTable(withoutCatalog(Subject.database), Subject.table);
  PartitionPtr P = Subject.isTable ? nullptr : partitionMeant(Access, *T, Subject);
  (Merges ? mergeIntoStored : storeStatistics)(Access, *T, P, Sent.columns);
}

constexpr auto UpdateOne = [](CatalogAccess &Access, const auto &In) {
  update(Access, In.statistics, /*Merges=*/false);
  return true;
};

constexpr auto UpdateAll = [](CatalogAccess &Access, const hms::SetStatisticsRequest &In) {
  for (const hms::Statistics &Each : In.all)
    update(Access, Each, In.merges);
  return true;
};

/// No column means all.
constexpr auto DeleteStatistics = [](CatalogAccess &Access, const auto &In) {
  TablePtr T = Access.lockedTable(In.database, In.table);
  PartitionPtr P = partitionMeant(Access, *T, In);
  ddl::editRecord(Access.txn(), *T, ddl::valuesOf(P), [&](ddl::Record Edited) {
    if (In.column.empty()) {
      Edited.ColumnStats.clear();
      return forgetColumnAccuracy(Edited.Params);
    }
    const std::string &Name = columnNamed(*T, In.column).Name;
    if (!Edited.ColumnStats.erase(Name) && !isColumnAccurate(Edited.Params, Name))
      refuse(Fault::Missing, "there are no statistics of the column '{}'", Name);
    forgetColumnAccuracy(Edited.Params, Name);
  });
  return true;
};

} // namespace

std::vector<hms::Statistics> allStatistics(CatalogAccess &Access, const Table &T,
                                           ArrayRef<PartitionPtr> Partitions) {
  Names All;
  for (const Column &Each : T.Storage.Columns)
    All.push_back(Each.Name);
  StatisticsReader Reader(Access, T, All, TimestampFigures::OwnForm);
  std::vector<hms::Statistics> Found;
  for (const PartitionPtr &P : Partitions)
    Found.push_back(Reader.describe(P));
  return Found;
}

void storeStatistics(CatalogAccess &Access, const Table &T, const PartitionPtr &P,
                     ArrayRef<hms::ColumnFigures> Sent) {
  std::vector<Column> Columns;
  MeasuredColumns Figures;
  for (const hms::ColumnFigures &Wire : Sent) {
    const Column &Each = Columns.emplace_back(columnNamed(T, Wire.column));
    Figures[Each.Name] = fromWire(Each, Wire.figures, Access.settings());
  }
  if (!Columns.empty())
    ddl::storeColumns(Access.txn(), T, ddl::valuesOf(P), Columns, Figures);
}

void addStatisticsCalls(CallTable &Calls) {
  Calls.add(GetOneColumn, HIVEC_CALL(get_table_column_statistics),
            HIVEC_CALL(get_partition_column_statistics));
  Calls.add(GetOfTable, HIVEC_CALL(get_table_statistics_req));
  Calls.add(GetOfPartitions, HIVEC_CALL(get_partitions_statistics_req));
  Calls.add(GetAggregate, HIVEC_CALL(get_aggr_stats_for));
  Calls.add(UpdateOne,
            HIVEC_CALL(update_table_column_statistics, "update_partition_column_statistics"));
  Calls.add(
      UpdateAll, HIVEC_CALL(set_aggr_stats_for),
      HIVEC_CALL(update_table_column_statistics_req, "update_partition_column_statistics_req"));
  Calls.add(DeleteStatistics, HIVEC_CALL(delete_table_column_statistics),
            HIVEC_CALL(delete_partition_column_statistics));
}

} // namespace hivec::calls
