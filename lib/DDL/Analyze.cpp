// ANALYZE TABLE and ALTER INDEX ... REBUILD, which read a table's rows to describe them.
#include "Basic/Quoting.h"
#include "DDL/Tasks.h"
#include "IO/Codec.h"
#include "Sema/DDL/PrintDDL.h"
#include "Storage/Files/Manifest.h"
#include "Vector/Text.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/StringExtras.h>

namespace hivec::ddl {

namespace {

/// Keeps the one row of an aggregation, as text.
class RowKeeper : public ResultSink {
public:
  void begin(ArrayRef<Field>) override {}
  void write(const Batch &Rows) override {
    for (size_t Index = 0; Rows.Rows != 0 && Index < Rows.Columns.size(); ++Index)
      Cells.push_back(Rows[Index]->isNull(0) ? std::nullopt
                                             : std::optional(cellToString(*Rows[Index], 0)));
  }

  std::optional<std::string> nextText() { return Cells.at(Next++); }
  int64_t nextCount() { return std::stoll(nextText().value_or("0")); }
  double nextNumber() {
    double Value = 0;
    parseDouble(nextText().value_or("0"), Value);
    return Value;
  }

private:
  std::vector<std::optional<std::string>> Cells;
  size_t Next = 0;
};

/// One aggregate, in which {0} stands for the column, and where its value goes.
struct Measure {
  const char *Aggregate;
  bool (*AppliesTo)(const Type *);
  void (*Store)(ColumnStatistics &, RowKeeper &);
};

bool isAny(const Type *) { return true; }
bool isOrdered(const Type *Ty) { return Ty->isNumeric() || Ty->isDateTime(); }
bool isCounted(const Type *Ty) { return isOrdered(Ty) || Ty->isText(); }
bool isSized(const Type *Ty) { return Ty->isText() || Ty->is(TypeKind::Binary); }
bool isLogical(const Type *Ty) { return Ty->is(TypeKind::Boolean); }

constexpr Measure Measures[] = {
    {"count(*) - count({0})", isAny, [](auto &S, auto &Row) { S.NumNulls = Row.nextCount(); }},
    {"min({0})", isOrdered, [](auto &S, auto &Row) { S.Min = Row.nextText(); }},
    {"max({0})", isOrdered, [](auto &S, auto &Row) { S.Max = Row.nextText(); }},
    {"count(DISTINCT {0})", isCounted, [](auto &S, auto &Row) { S.NumDistinct = Row.nextCount(); }},
    {"max(length({0}))", isSized, [](auto &S, auto &Row) { S.MaxLength = Row.nextCount(); }},
    {"avg(coalesce(length({0}), 0))", isSized,
     [](auto &S, auto &Row) { S.AverageLength = Row.nextNumber(); }},
    {"count(if({0}, 1, NULL))", isLogical,
     [](auto &S, auto &Row) { S.NumTrues = Row.nextCount(); }},
    {"count(if(NOT {0}, 1, NULL))", isLogical,
     [](auto &S, auto &Row) { S.NumFalses = Row.nextCount(); }},
};

} // namespace

void analyzeColumns(ExecContext &E, const Table &T, ArrayRef<std::string> PartitionValues,
                    ArrayRef<Column> Asked) {
  std::vector<Column> Columns = Asked;
  std::erase_if(Columns, [](const Column &C) { return !C.Ty->isPrimitive(); });
  if (Columns.empty())
    return;
  std::vector<std::string> Aggregates;
  for (const Column &C : Columns)
    for (const Measure &M : Measures)
      if (M.AppliesTo(C.Ty))
        Aggregates.push_back(fmt::format(fmt::runtime(M.Aggregate), quoteName(C.Name)));
  RowKeeper Row;
  runQuery(E, "SELECT " + llvm::join(Aggregates, ", ") + " " + fromClause(E, T, PartitionValues),
           Row);
  editRecord(E, T, PartitionValues, [&](Record R) {
    for (const Column &C : Columns) {
      ColumnStatistics &Stats = R.ColumnStats[C.Name] = {};
      Stats.LastAnalyzed = currentSeconds();
      for (const Measure &M : Measures)
        if (M.AppliesTo(C.Ty))
          M.Store(Stats, Row);
    }
    markColumnsAccurate(R.Params, Columns);
  });
}

static RowCounts countRows(ExecContext &E, const Table &T, const Partition *P) {
  FormatSpec Spec = formatSpec(T, P);
  ScanOptions Options;
  Options.TableColumns = Spec.Columns;
  Options.Config = &E.Conf;
  Options.Places = &E.Txn.mounts();
  // The raw size of plain text is that of its lines; other formats keep what their writer counted.
  bool PlainText =
      fileKind(Spec.InputFormat) == FileKind::Text && Spec.InputFormat != ManifestInput;
  std::unique_ptr<Scan> Reader = Scan::create(std::move(Spec), std::move(Options));
  RowCounts Counts;
  uint64_t Bytes = 0;
  for (const FileStatus &File : E.Txn.dataFiles(T, P)) {
    Counts.Rows += Reader->countRows(File);
    Bytes += File.Size;
    PlainText &= !codecOfFile(File.Path);
  }
  if (PlainText)
    Counts.RawDataSize = Bytes - std::min(Bytes, Counts.Rows);
  return Counts;
}

void run(ExecContext &E, const AnalyzeDesc &Desc) {
  if (E.MetadataOnly)
    return;
  const Table &T = *Desc.Target;
  for (const PartitionPtr &P : Desc.Partitions) {
    if (!Desc.Columns.empty()) {
      analyzeColumns(E, T, valuesOf(P), Desc.Columns);
      continue;
    }
    FileKind Kind = fileKind((P ? P->Storage : T.Storage).InputFormat);
    std::optional<RowCounts> Counts;
    if (!Desc.NoScan || Kind == FileKind::Orc || Kind == FileKind::Parquet)
      Counts = countRows(E, T, P.get());
    storeStatistics(E, T, valuesOf(P), Counts, /*DataChanged=*/false);
  }
}

void run(ExecContext &E, const RebuildIndexDesc &Desc) {
  if (E.MetadataOnly)
    return;
  const Table &T = *Desc.Target;
  TablePtr Holder = E.Txn.getTable(T.Database, Desc.Index.IndexTable);
  std::string Keys;
  for (const std::string &Name : Desc.Index.Columns)
    Keys += quoteName(Name) + ", ";
  Keys += "INPUT__FILE__NAME";
  for (const PartitionPtr &P : Desc.Partitions)
    runQuery(E,
             fmt::format("INSERT OVERWRITE TABLE {0} {1} SELECT {2}, "
                         "collect_set(BLOCK__OFFSET__INSIDE__FILE) {3} GROUP BY {2}",
                         printTableName(*Holder), P ? printPartitionSpec(T, P->Values) : "", Keys,
                         fromClause(E, T, valuesOf(P))),
             E.Results);
}

} // namespace hivec::ddl
