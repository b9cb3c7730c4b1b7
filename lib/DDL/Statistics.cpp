#include "DDL/Statistics.h"

#include "Basic/Settings.h"
#include "DDL/Records.h"
#include "Metastore/Catalog.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Places.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::ddl {

/// By this a client tells Hive's metastore to count no files.
static constexpr const char *OwnStatisticsKey = "DO_NOT_UPDATE_STATS";

static bool gathersStatistics(Transaction &Txn) {
  return Txn.session().settings().get(setting::StatsAutogather);
}

static void setFileCounts(Parameters &Params, FileTotals Files) {
  Params["numFiles"] = std::to_string(Files.Count);
  Params["totalSize"] = std::to_string(Files.Bytes);
}

void resetStatistics(Transaction &Txn, const StorageDescriptor &Storage, Parameters &Params) {
  StringRef Location = Storage.Location;
  for (const char *Key : {AccuracyKey, "numFiles", "totalSize", "numRows", "rawDataSize"})
    Params.erase(Key);
  if (Txn.isDryRun() || !gathersStatistics(Txn) || !Txn.mounts().tryResolve(Location))
    return;
  std::vector<FileStatus> Files;
  for (DirectoryEntry &Entry : Txn.files().listVisible(Txn.places().pathOf(Location))) {
    if (Entry.Status.IsDirectory)
      return; // A location may be the root of a large tree, which DDL should not walk.
    Files.push_back(std::move(Entry.Status));
  }
  setFileCounts(Params, FileTotals::of(Files));
  if (Files.empty()) {
    Params["numRows"] = Params["rawDataSize"] = "0";
    markBasicsAccurate(Params);
    if (Txn.session().settings().dialect().has(Feature::EmptyTablesHaveColumnStatistics))
      markColumnsAccurate(Params, Storage.Columns);
  }
}

void storeStatistics(Transaction &Txn, const Table &T, ArrayRef<std::string> PartitionValues,
                     std::optional<RowCounts> Counts, bool DataChanged) {
  PartitionPtr P = Txn.catalog().getPartition(T, PartitionValues);
  const FileTotals Files = Txn.files().totals(T, P.get());
  editRecord(Txn, T, PartitionValues, [&](Record Edited) {
    if (DataChanged)
      Edited.Params.erase(AccuracyKey);
    setFileCounts(Edited.Params, Files);
    if (Counts) {
      markBasicsAccurate(Edited.Params);
      Edited.Params["numRows"] = std::to_string(Counts->Rows);
      if (Counts->RawDataSize)
        Edited.Params["rawDataSize"] = std::to_string(*Counts->RawDataSize);
    } else if (DataChanged) {
      Edited.Params["numRows"] = Edited.Params["rawDataSize"] = "0";
    }
    stampTime(Edited.Params);
  });
}

static uint64_t readCount(const Parameters &Params, const char *Key) {
  uint64_t Count = 0;
  auto Found = Params.find(Key);
  return Found == Params.end() || StringRef(Found->second).getAsInteger(10, Count) ? 0 : Count;
}

Table withTotals(Catalog &Metadata, Table T) {
  if (!T.isPartitioned() || T.isView())
    return T;
  std::vector<PartitionPtr> Partitions = Metadata.listPartitions(T);
  T.Params["numPartitions"] = std::to_string(Partitions.size());
  for (const char *Key : {"numFiles", "totalSize", "numRows", "rawDataSize"}) {
    uint64_t Sum = 0;
    for (const PartitionPtr &P : Partitions)
      Sum += readCount(P->Params, Key);
    T.Params[Key] = std::to_string(Sum);
  }
  if (llvm::all_of(Partitions,
                   [](const PartitionPtr &P) { return areBasicsAccurate(P->Params); })) {
    T.Params.erase(AccuracyKey);
    markBasicsAccurate(T.Params);
  }
  return T;
}

void addToStatistics(Transaction &Txn, const Table &T, ArrayRef<std::string> PartitionValues,
                     RowCounts Written, bool Overwrote) {
  PartitionPtr P = Txn.catalog().getPartition(T, PartitionValues);
  const Parameters &Before = P ? P->Params : T.Params;
  std::optional<RowCounts> Total;
  if (gathersStatistics(Txn)) {
    if (Overwrote)
      Total = Written;
    else if (areBasicsAccurate(Before))
      Total = {readCount(Before, "numRows") + Written.Rows,
               readCount(Before, "rawDataSize") + Written.RawDataSize.value_or(0)};
  }
  storeStatistics(Txn, T, PartitionValues, Total, /*DataChanged=*/true);
}

void refreshStatistics(Transaction &Txn, const Table &T, ArrayRef<std::string> PartitionValues) {
  PartitionPtr P = Txn.catalog().getPartition(T, PartitionValues);
  const Parameters &Recorded = P ? P->Params : T.Params;
  if (T.isView() || T.isIceberg() || (T.isPartitioned() && !P) || !Recorded.contains("numFiles") ||
      Recorded.contains(OwnStatisticsKey) || !Txn.places().canReach(storageOf(T, P.get()).Location))
    return;
  Parameters Counted = Recorded;
  setFileCounts(Counted, Txn.files().totals(T, P.get()));
  if (Counted != Recorded)
    storeStatistics(Txn, T, PartitionValues, std::nullopt, /*DataChanged=*/true);
}

void reviseAccuracy(const Parameters &Old, Parameters &New) {
  auto Count = [](const Parameters &Params, const char *Key) {
    auto Found = Params.find(Key);
    return Found == Params.end() ? StringRef() : StringRef(Found->second);
  };
  auto Differs = [&](const char *Key) { return Count(Old, Key) != Count(New, Key); };
  const bool HasOtherFiles = Differs("numFiles") || Differs("totalSize");
  uint64_t Rows = 0;
  if (Differs("numRows") ? Count(New, "numRows").getAsInteger(10, Rows) : HasOtherFiles)
    New.erase(AccuracyKey);
  else if (Differs("numRows"))
    forgetColumnAccuracy(New);
}

bool keepsOwnStatistics(const Parameters &Params) {
  return Params.contains(OwnStatisticsKey) ||
         (Params.contains("numFiles") && Params.contains("totalSize"));
}

} // namespace hivec::ddl
