#include "DDL/TableQuery.h"

#include "Basic/Diagnostics.h"
#include "Exec/Branches.h"
#include "Metastore/Model.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Transaction.h"

namespace hivec::ddl {

/// Hive cannot plan several DISTINCT aggregates for skewed data.
static Settings forOwnQuery(Settings Conf) {
  Conf.reset(setting::GroupbySkewindata);
  Conf.reset(setting::MapAggr);
  return Conf;
}

TableQuery::TableQuery(TaskContext &Task, const Table &T, ArrayRef<std::string> PartitionValues)
    : Task(Task), Conf(forOwnQuery(Task.Conf)), Ctx(FunctionContext{&Conf}),
      Scan(*Build.make<ScanRelation>()) {
  Scan.Source = &T;
  Scan.Alias = T.Name;
  Scan.OnlyPartition = partitionName(T.PartitionKeys, PartitionValues);
}

const Expr *TableQuery::addColumn(std::string Name, const Type *Ty, ScanColumn::Kind Kind,
                                  size_t Index) {
  ColumnId Id = Ctx.addColumn(std::move(Name), Ty);
  Scan.Columns.push_back({Id, Kind, unsigned(Index)});
  return Ctx.column(Id);
}

const Expr *TableQuery::column(StringRef Name) {
  ArrayRef<Column> Stored = Scan.Source->Storage.Columns;
  std::optional<size_t> Index = findColumn(Stored, Name);
  if (!Index)
    fail(ErrorMsg::INVALID_COLUMN, "{} has no column named '{}'", Scan.Source->qualifiedName(),
         Name);
  for (const ScanColumn &Known : Scan.Columns)
    if (Known.K == ScanColumn::Stored && Known.Index == *Index)
      return Ctx.column(Known.Id);
  return addColumn(Stored[*Index].Name, Stored[*Index].Ty, ScanColumn::Stored, *Index);
}

const Expr *TableQuery::fileName() {
  return addColumn("input__file__name", Type::string(), ScanColumn::FileName);
}

const Expr *TableQuery::blockOffset() {
  return addColumn("block__offset__inside__file", Type::int64(), ScanColumn::BlockOffset);
}

Relation *TableQuery::rows() {
  deriveOutputs(Scan);
  return &Scan;
}

std::vector<StagedOutput> TableQuery::run(Destination To, ResultSink &Results) {
  auto &Statement = *Ctx.make<ResolvedStatement>();
  Statement.Kind = Operation::Query;
  Statement.Destinations.push_back(std::move(To));
  // The user wrote no query, so there is none to warn about.
  DiagnosticEngine Unheard([](const Diagnostic &) {});
  PlanContext Planning{Conf, Unheard, Task.Txn.catalog(), Task.Txn.files(), Ctx};
  Plan Staged = makePlan(Planning, Statement);
  ExecContext Execution{Conf, Unheard, Task.Txn, {}, Results, Task.Status};
  return computeRows(Execution, Staged, exec::chooseStages(Staged, Conf));
}

} // namespace hivec::ddl
