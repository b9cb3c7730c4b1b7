// What DESCRIBE FORMATTED says about a column.
#include "Basic/Settings.h"
#include "DDL/ColumnStatistics.h"
#include "DDL/Records.h"
#include "DDL/Show/Describe.h"
#include "DDL/Statistics.h"
#include "DDL/TaskContext.h"
#include "Metastore/Catalog.h"
#include "Sema/DDL/Descriptors.h"
#include "Vector/Text.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/JSON.h>

#include <cmath>
#include <set>

namespace hivec::ddl {

/// A partition column's come from the names of the partitions.
static ColumnStatistics keyStatistics(TaskContext &Task, const Table &T, size_t Key) {
  const Type *Ty = T.PartitionKeys[Key].Ty;
  ColumnStatistics Total{.NumNulls = 0};
  std::set<std::string> Distinct;
  for (const std::string &Name : Task.Txn.catalog().listPartitionNames(T))
    Distinct.insert(partitionValues(Name)[Key]);
  Total.NumDistinct = Distinct.size();
  for (const std::string &Value : Distinct)
    if (Value != DefaultPartitionValue && Ty->isNumeric())
      mergeStatistics(Total, {.Min = Value, .Max = Value}, Ty, Task.Conf);
  if (Ty->isText()) // Hive assumes a length.
    Total.AverageLength = *(Total.MaxLength = Task.Conf.get(setting::StatsMaxVariableLength));
  return Total;
}

/// Those of a partitioned table are made of its partitions', unless the session keeps them whole.
/// Nothing when there are none.
static std::optional<ColumnStatistics>
statisticsOf(TaskContext &Task, const DescribeTableDesc &Desc, const Column &C) {
  const Table &T = *Desc.Target;
  if (std::optional<size_t> Key = findColumn(T.PartitionKeys, C.Name))
    return keyStatistics(Task, T, *Key);
  std::vector<PartitionPtr> Parts = {Desc.Part};
  if (T.isPartitioned() && !Desc.Part && Task.Conf.get(setting::AnalyzeStmtCollectPartlevelStats))
    Parts = Task.Txn.catalog().listPartitions(T);

  std::string Name = StringRef(C.Name).lower();
  // Hive's sketches of the partitions add up to a count over all of them.
  if (Parts.size() > 1 && Task.Conf.get(setting::StatsFetchBitvector) &&
      llvm::all_of(Parts, [&](const PartitionPtr &P) { return isColumnAccurate(P->Params, Name); }))
    if (MeasuredColumns Whole = measureColumns(Task, T, {}, Name); !Whole.empty())
      return Whole.at(Name);
  std::optional<ColumnStatistics> Total;
  for (const PartitionPtr &P : Parts)
    for (const auto &[Same, Found] : currentStatistics(Task, T, P, Name)) {
      if (Total)
        mergeStatistics(*Total, Found, C.Ty, Task.Conf);
      else
        Total = Found;
    }
  return Total;
}

static std::vector<std::string> statisticsCells(const Column &C, const ColumnStatistics &Figures) {
  auto Count = [](std::optional<int64_t> Value) { return Value ? std::to_string(*Value) : ""; };
  std::string Average;
  if (Figures.AverageLength)
    printDouble(Average, *Figures.AverageLength);
  return {C.Name,
          C.Ty->name(),
          Figures.Min.value_or(""),
          Figures.Max.value_or(""),
          Count(Figures.NumNulls),
          Count(Figures.NumDistinct),
          Average,
          Count(Figures.MaxLength),
          Count(Figures.NumTrues),
          Count(Figures.NumFalses),
          C.Comment.value_or("")};
}

static void listAcross(TaskContext &Task, Report &Out, const DescribeTableDesc &Desc) {
  std::vector<std::string> Header;
  for (const Field &Result : Desc.Results)
    Header.push_back(Header.empty() ? pad("# " + Result.Name, CellWidth + 2) : Result.Name);
  Out.paddedRow(Header);
  Out.line();
  for (const Column &C : *Desc.Columns)
    Out.paddedRow(statisticsCells(C, statisticsOf(Task, Desc, C).value_or(ColumnStatistics())));
}

/// Hive shows the first two bytes of the sketch from which it estimates distinct values.
static std::string sketchName(const Settings &Conf, const ColumnStatistics &Figures) {
  if (!Conf.get(setting::StatsFetchBitvector) || !Figures.NumDistinct || Figures.LastAnalyzed == 0)
    return "";
  return Conf.get(setting::StatsNdvAlgo) == NdvAlgorithm::FM ? "FM" : "HL";
}

static std::string histogram(TaskContext &Task, const DescribeTableDesc &Desc, const Column &C,
                             const ColumnStatistics &Figures) {
  if (!Task.Conf.get(setting::StatsKllEnable) || !Figures.Min || Task.Txn.isDryRun() ||
      !findColumn(Desc.Target->Storage.Columns, C.Name))
    return "";
  std::vector<std::string> Found = findQuartiles(Task, *Desc.Target, valuesOf(Desc.Part), C.Name);
  return Found.size() == 3 ? fmt::format("Q1: {}, Q2: {}, Q3: {}", Found[0], Found[1], Found[2])
                           : "";
}

static void listDownwards(TaskContext &Task, Report &Out, const DescribeTableDesc &Desc) {
  bool Revised = Task.Conf.dialect().has(Feature::RevisedDescribe);
  std::vector<std::vector<std::string>> Rows;
  for (const char *Label :
       {"col_name", "data_type", "min", "max", "num_nulls", "distinct_count", "avg_col_len",
        "max_col_len", "num_trues", "num_falses", Revised ? "bit_vector" : "bitVector", "comment"})
    Rows.push_back({Label});
  bool WithHistogram = Revised && Task.Conf.get(setting::StatsFetchKll);
  if (WithHistogram)
    Rows.emplace(Rows.end() - 1, 1, "histogram");
  for (const Column &C : *Desc.Columns) {
    ColumnStatistics Figures = statisticsOf(Task, Desc, C).value_or(ColumnStatistics());
    std::vector<std::string> Cells = statisticsCells(C, Figures);
    Cells.insert(Cells.end() - 1, sketchName(Task.Conf, Figures));
    if (WithHistogram)
      Cells.insert(Cells.end() - 1, histogram(Task, Desc, C, Figures));
    for (auto [Row, Cell] : llvm::zip(Rows, Cells))
      Row.push_back(std::move(Cell));
  }
  for (const std::vector<std::string> &Row : Rows)
    Out.tableRow(Task, Row);
}

void describeStatistics(TaskContext &Task, Report &Out, const DescribeTableDesc &Desc) {
  if (Task.Conf.dialect().has(Feature::CompactDescribe))
    listDownwards(Task, Out, Desc);
  else
    listAcross(Task, Out, Desc);
}

static void figuresAsJson(llvm::json::OStream &Json, const Type *Ty,
                          const ColumnStatistics &Figures) {
  auto Bound = [&](StringRef Key, const std::optional<std::string> &Text) {
    int64_t Whole = 0;
    double Real = 0;
    if (!Text)
      return;
    if (Ty->isIntegral() && !StringRef(*Text).getAsInteger(10, Whole))
      Json.attribute(Key, Whole);
    else if (Ty->isFloating() && parseDouble(*Text, Real) && std::isfinite(Real))
      Json.attribute(Key, Real);
    else
      jsonText(Json, Key, *Text);
  };
  auto Number = [&](StringRef Key, auto Value) {
    if (Value)
      Json.attribute(Key, *Value);
  };
  Bound("min", Figures.Min);
  Bound("max", Figures.Max);
  Number("numNulls", Figures.NumNulls);
  Number("distinctCount", Figures.NumDistinct);
  Number("avgColLen", Figures.AverageLength);
  Number("maxColLen", Figures.MaxLength);
  Number("numTrues", Figures.NumTrues);
  Number("numFalses", Figures.NumFalses);
}

void describeStatisticsAsJson(TaskContext &Task, llvm::json::OStream &Json,
                              const DescribeTableDesc &Desc) {
  Json.attributeArray("columns", [&] {
    for (const Column &C : *Desc.Columns)
      Json.object([&] {
        jsonText(Json, "name", C.Name);
        jsonText(Json, "type", C.Ty->name());
        if (C.Comment)
          jsonText(Json, "comment", *C.Comment);
        if (std::optional<ColumnStatistics> Figures = statisticsOf(Task, Desc, C))
          figuresAsJson(Json, C.Ty, *Figures);
      });
  });
}

} // namespace hivec::ddl
