// ANALYZE TABLE, and ALTER TABLE ... UPDATE STATISTICS.
#include "Basic/Settings.h"
#include "Metastore/Accuracy.h"
#include "Metastore/Catalog.h"
#include "Sema/DDL/DDLAnalyzer.h"
#include "Sema/Iceberg/Views.h"
#include "Storage/Format.h"
#include "Vector/Text.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::ddl {

static void checkScanOptions(DDLAnalyzer &Analyzer, const Table &T, const ast::AnalyzeStmt &Stmt) {
  SourceRange Range = Stmt.Table.Range;
  if (Stmt.NoScan && T.isNonNative())
    fail(ErrorMsg::ANALYZE_TABLE_NOSCAN_NON_NATIVE, Range,
         "NOSCAN does not apply to a table that is stored by a handler");
  if (!Stmt.PartialScan)
    return;
  if (T.isNonNative())
    fail(ErrorMsg::ANALYZE_TABLE_PARTIALSCAN_NON_NATIVE, Range,
         "PARTIALSCAN does not apply to a table that is stored by a handler");
  if (T.isExternal())
    fail(ErrorMsg::ANALYZE_TABLE_PARTIALSCAN_EXTERNAL_TABLE, Range,
         "PARTIALSCAN does not apply to an external table");
  if (!Analyzer.Sema.Conf.get(setting::StatsAutogather))
    fail(ErrorMsg::ANALYZE_TABLE_PARTIALSCAN_AUTOGATHER, Range,
         "PARTIALSCAN needs hive.stats.autogather=true");
  if (FileKind Kind = fileKind(T.Storage.InputFormat);
      Kind != FileKind::RCFile && Kind != FileKind::Orc)
    fail(ErrorMsg::ANALYZE_TABLE_PARTIALSCAN_NON_RCFILE, Range,
         "PARTIALSCAN applies only to RCFiles and ORC");
}

static std::vector<Column> columnsToAnalyze(const Table &T, ArrayRef<ast::Name> Names) {
  if (Names.empty())
    return T.Storage.Columns;
  std::vector<Column> Columns;
  for (const ast::Name &Name : Names) {
    if (findColumn(T.PartitionKeys, Name.Text))
      fail(ErrorMsg::COLUMNSTATSCOLLECTOR_INVALID_COLUMN, Name.Range,
           "'{}' is a partition column, which has no statistics", Name.Text);
    const Column &C = Columns.emplace_back(T.Storage.Columns[getColumn(
        T.Storage.Columns, Name, ErrorMsg::INVALID_COLUMN, T.qualifiedName())]);
    if (!C.Ty->isPrimitive() && !C.Ty->is(TypeKind::Unknown))
      fail(ErrorMsg::COLUMNSTATSCOLLECTOR_PARSE_ERROR, Name.Range,
           "column '{}' has the type {}, for which no statistics are kept", C.Name, C.Ty->name());
  }
  return Columns;
}

static void choosePartitions(DDLAnalyzer &Analyzer, AnalyzeDesc &Desc,
                             const ast::AnalyzeStmt &Stmt) {
  const Table &T = *Desc.Target;
  SourceRange Range = Stmt.Partition.Range;
  if (!Stmt.ForColumns) {
    Desc.Spec = Analyzer.resolveSpec(T, Stmt.Partition);
    if (Stmt.Partition.Values.size() == T.PartitionKeys.size())
      leadingValues(Desc.Spec, ErrorMsg::PARTITION_DYN_STA_ORDER, Range);
    // A clause that matches no partition is no error: a job analyzes a day that had no rows.
    Desc.Partitions = T.isPartitioned() ? Analyzer.Sema.Metadata.listPartitions(T, Desc.Spec)
                                        : std::vector<PartitionPtr>{nullptr};
    return;
  }
  for (const ast::PartitionValue &Item : Stmt.Partition.Values)
    getColumn(T.PartitionKeys, Item.Column, ErrorMsg::COLUMNSTATSCOLLECTOR_INVALID_PART_KEY,
              "the partition columns of " + T.qualifiedName());
  Desc.Spec = Analyzer.resolveSpec(T, Stmt.Partition);
  if (!T.isPartitioned() ||
      (!Stmt.Partition && !Analyzer.Sema.Conf.get(setting::AnalyzeStmtCollectPartlevelStats))) {
    Desc.Partitions = {nullptr};
    return;
  }
  Desc.Partitions = Analyzer.Sema.Metadata.listPartitions(T, Desc.Spec);
  if (Desc.Partitions.empty() && Stmt.Partition && completeValues(Desc.Spec) &&
      !Analyzer.mayLackPartitions(T))
    fail(ErrorMsg::COLUMNSTATSCOLLECTOR_INVALID_PARTITION, Range, "{} has no such partition",
         T.qualifiedName());
}

void analyze(DDLAnalyzer &Analyzer, const ast::AnalyzeStmt &Stmt) {
  if (Stmt.CacheMetadata)
    notImplemented("CACHE METADATA", Stmt.Range);
  const Table &T = currentVersionOf(Analyzer.Sema, Analyzer.getTable(Stmt.Table));
  if (T.isView())
    fail(ErrorMsg::ANALYZE_VIEW, Stmt.Table.Range, "{} is a view, which has no statistics",
         T.qualifiedName());
  checkScanOptions(Analyzer, T, Stmt);
  auto &Desc = Analyzer.make<AnalyzeDesc>(Operation::AnalyzeTable, &T, Stmt.Table);
  Desc.NoScan = Stmt.NoScan;
  choosePartitions(Analyzer, Desc, Stmt);
  if (Stmt.ForColumns)
    Desc.Columns = columnsToAnalyze(T, Stmt.Columns);
  Analyzer.reads(T);
  Analyzer.writes(T, Desc.Partitions);
}

int64_t parseCount(const ast::Property &P) {
  int64_t Count = 0;
  if (P.Value.Text.getAsInteger(10, Count))
    fail(ErrorMsg::GENERIC_ERROR, P.Value.Range, "'{}' needs a whole number", P.Key.Text);
  return Count;
}

static void setColumnStatistic(ColumnStatistics &Stats, const Type *Ty, const ast::Property &P,
                               Conventions Rules) {
  StringRef Key = P.Key.Text;
  bool Ordered = Ty->isNumeric() || Ty->isDateTime();
  bool Sized = Ty->isText() || Ty->is(TypeKind::Binary), Logical = Ty->is(TypeKind::Boolean);
  auto CheckParses = [&](const Type *As) {
    if (!appendParsed(*Vector::create(As), P.Value.Text, Rules))
      fail(ErrorMsg::GENERIC_ERROR, P.Value.Range, "'{}' needs a value of type {}", Key,
           As->name());
  };
  if (Key == "numNulls") {
    Stats.NumNulls = parseCount(P);
  } else if (Key == "numDVs" && (Ordered || Ty->isText())) {
    Stats.NumDistinct = parseCount(P);
  } else if ((Key == "lowValue" || Key == "highValue") && Ordered) {
    if (Ty->isNumeric())
      CheckParses(Type::float64());
    (Key == "lowValue" ? Stats.Min : Stats.Max) = P.Value.Text.str();
  } else if (Key == "maxColLen" && Sized) {
    Stats.MaxLength = parseCount(P);
  } else if (Key == "avgColLen" && Sized) {
    CheckParses(Type::float64());
    parseDouble(P.Value.Text, Stats.AverageLength.emplace());
  } else if ((Key == "numTrues" || Key == "numFalses") && Logical) {
    (Key == "numTrues" ? Stats.NumTrues : Stats.NumFalses) = parseCount(P);
  } else {
    fail(ErrorMsg::GENERIC_ERROR, P.Key.Range, "a column of type {} has no statistic '{}'",
         Ty->name(), Key);
  }
}

template <typename Record>
static void setStatistics(Record &Edited, const Table &T, const ast::AlterTableStmt &Stmt,
                          Conventions Rules) {
  if (!Stmt.Column) {
    for (const ast::Property &P : Stmt.Properties) {
      if (P.Key.Text != "numRows" && P.Key.Text != "rawDataSize")
        fail(ErrorMsg::GENERIC_ERROR, P.Key.Range, "only numRows and rawDataSize can be set");
      Edited.Params[P.Key.Text.str()] = std::to_string(parseCount(P));
    }
    Edited.Params.erase(AccuracyKey);
    return;
  }
  ArrayRef<Column> Columns = T.Storage.Columns;
  const Column &C =
      Columns[getColumn(Columns, Stmt.Column, ErrorMsg::INVALID_COLUMN, T.qualifiedName())];
  for (const ast::Property &P : Stmt.Properties)
    setColumnStatistic(Edited.ColumnStats[C.Name], C.Ty, P, Rules);
  Edited.ColumnStats[C.Name].LastAnalyzed = currentSeconds();
}

void updateStatistics(DDLAnalyzer &Analyzer, const Table &T, const ast::AlterTableStmt &Stmt) {
  if (Stmt.Column && T.isPartitioned() && !Stmt.Partition)
    fail(ErrorMsg::NEED_PARTITION_SPECIFICATION, Stmt.Table.Range,
         "{} keeps column statistics for each partition: name one", T.qualifiedName());
  auto &Desc = Analyzer.make<AlterTableDesc>(Stmt.Partition ? Operation::UpdatePartitionStatistics
                                                            : Operation::UpdateTableStatistics,
                                             &T, Stmt.Table);
  Desc.Action = "add props";
  Desc.Syntax = &Stmt;
  Desc.Stamp = !Stmt.Column;
  if (!Stmt.Partition) {
    setStatistics(Desc.NewTable.emplace(T), T, Stmt, Analyzer.Sema.Conf);
    return Analyzer.writes(T);
  }
  std::vector<PartitionPtr> Parts =
      Stmt.Column ? std::vector{Analyzer.getPartition(T, Stmt.Partition)}
                  : Analyzer.getPartitions(T, Analyzer.resolveSpec(T, Stmt.Partition),
                                           Stmt.Partition.Range);
  for (const PartitionPtr &Old : Parts) {
    Partition &New = Desc.NewPartitions.emplace_back(*Old);
    setStatistics(New, T, Stmt, Analyzer.Sema.Conf);
    Analyzer.writes(T, &New);
  }
}

} // namespace hivec::ddl
