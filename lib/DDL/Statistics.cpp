#include "DDL/Statistics.h"

#include "Basic/Settings.h"
#include "DDL/Tasks.h"
#include "IO/Path.h"
#include "Warehouse/Transaction.h"

#include <llvm/Support/JSON.h>
#include <llvm/Support/raw_ostream.h>

namespace hivec {

namespace json = llvm::json;

/// Holds {"BASIC_STATS":"true","COLUMN_STATS":{"name":"true"}}: which statistics are up to date.
static constexpr const char *AccurateKey = "COLUMN_STATS_ACCURATE";

static json::Object readAccuracy(const Parameters &Params) {
  auto Found = Params.find(AccurateKey);
  if (Found == Params.end())
    return {};
  std::optional<json::Value> Parsed = llvm::expectedToOptional(json::parse(Found->second));
  return Parsed && Parsed->getAsObject() ? std::move(*Parsed->getAsObject()) : json::Object();
}

static void writeAccuracy(Parameters &Params, json::Object Accuracy) {
  Params.erase(AccurateKey);
  if (!Accuracy.empty())
    llvm::raw_string_ostream(Params[AccurateKey]) << json::Value(std::move(Accuracy));
}

void ddl::markColumnsAccurate(Parameters &Params, ArrayRef<Column> Columns) {
  json::Object Accuracy = readAccuracy(Params);
  if (!Accuracy.getObject("COLUMN_STATS"))
    Accuracy["COLUMN_STATS"] = json::Object();
  for (const Column &C : Columns)
    (*Accuracy.getObject("COLUMN_STATS"))[json::fixUTF8(C.Name)] = "true";
  writeAccuracy(Params, std::move(Accuracy));
}

void ddl::forgetColumnAccuracy(Parameters &Params) {
  json::Object Accuracy = readAccuracy(Params);
  Accuracy.erase("COLUMN_STATS");
  writeAccuracy(Params, std::move(Accuracy));
}

static void setFileCounts(Parameters &Params, ArrayRef<FileStatus> Files) {
  uint64_t Bytes = 0;
  for (const FileStatus &File : Files)
    Bytes += File.Size;
  Params["numFiles"] = std::to_string(Files.size());
  Params["totalSize"] = std::to_string(Bytes);
}

void ddl::resetStatistics(ExecContext &E, StringRef Location, Parameters &Params) {
  for (const char *Key : {AccurateKey, "numFiles", "totalSize", "numRows", "rawDataSize"})
    Params.erase(Key);
  if (E.MetadataOnly || !E.Conf.get(setting::StatsAutogather) ||
      !E.Txn.mounts().tryResolve(Location))
    return;
  std::vector<FileStatus> Files;
  for (Transaction::Entry &Entry : E.Txn.listDirectory(E.Txn.localPath(Location))) {
    if (path::isHidden(Entry.Name))
      continue;
    if (Entry.Status.IsDirectory)
      return; // A location may be the root of a large tree, which DDL should not walk.
    Files.push_back(std::move(Entry.Status));
  }
  setFileCounts(Params, Files);
  if (Files.empty()) {
    Params["numRows"] = Params["rawDataSize"] = "0";
    writeAccuracy(Params, json::Object{{"BASIC_STATS", "true"}});
  }
}

void ddl::storeStatistics(ExecContext &E, const Table &T, ArrayRef<std::string> PartitionValues,
                          std::optional<RowCounts> Counts, bool DataChanged) {
  PartitionPtr P = PartitionValues.empty() ? nullptr : E.Txn.getPartition(T, PartitionValues);
  std::vector<FileStatus> Files = E.Txn.dataFiles(T, P.get());
  editRecord(E, T, PartitionValues, [&](Record R) {
    json::Object Accuracy = DataChanged ? json::Object() : readAccuracy(R.Params);
    setFileCounts(R.Params, Files);
    if (Counts) {
      Accuracy["BASIC_STATS"] = "true";
      R.Params["numRows"] = std::to_string(Counts->Rows);
      if (Counts->RawDataSize)
        R.Params["rawDataSize"] = std::to_string(*Counts->RawDataSize);
    } else if (DataChanged) {
      R.Params["numRows"] = R.Params["rawDataSize"] = "0";
    }
    writeAccuracy(R.Params, std::move(Accuracy));
    stampTime(R.Params);
  });
}

static uint64_t readCount(const Parameters &Params, const char *Key) {
  uint64_t Count = 0;
  auto Found = Params.find(Key);
  return Found == Params.end() || StringRef(Found->second).getAsInteger(10, Count) ? 0 : Count;
}

Table ddl::withTotals(ExecContext &E, Table T) {
  if (!T.isPartitioned() || T.isView())
    return T;
  std::vector<PartitionPtr> Partitions = E.Txn.listPartitions(T);
  T.Params["numPartitions"] = std::to_string(Partitions.size());
  for (const char *Key : {"numFiles", "totalSize", "numRows", "rawDataSize"}) {
    uint64_t Sum = 0;
    for (const PartitionPtr &P : Partitions)
      Sum += readCount(P->Params, Key);
    T.Params[Key] = std::to_string(Sum);
  }
  if (llvm::all_of(Partitions, [](const PartitionPtr &P) {
        return readAccuracy(P->Params).get("BASIC_STATS") != nullptr;
      }))
    writeAccuracy(T.Params, json::Object{{"BASIC_STATS", "true"}});
  return T;
}

void recordWrite(ExecContext &E, const Table &Target, ArrayRef<std::string> PartitionValues,
                 const WriteCounts &Counts) {
  if (E.MetadataOnly)
    return;
  TablePtr T = E.Txn.getTable(Target.Database, Target.Name, /*SkipTemporary=*/!Target.Temporary);
  PartitionPtr P = PartitionValues.empty() ? nullptr : E.Txn.getPartition(*T, PartitionValues);
  const Parameters &Before = P ? P->Params : T->Params;
  std::optional<ddl::RowCounts> Total;
  if (E.Conf.get(setting::StatsAutogather)) {
    if (Counts.Overwrite)
      Total = {Counts.Rows, Counts.RawDataSize};
    else if (readAccuracy(Before).get("BASIC_STATS"))
      Total = {readCount(Before, "numRows") + Counts.Rows,
               readCount(Before, "rawDataSize") + Counts.RawDataSize};
  }
  ddl::storeStatistics(E, *T, PartitionValues, Total, /*DataChanged=*/true);
  if (E.Conf.get(setting::StatsColumnAutogather))
    ddl::analyzeColumns(E, *T, PartitionValues, T->Storage.Columns);
}

} // namespace hivec
