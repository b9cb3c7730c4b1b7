// A query over one table or partition that a task needs for itself. The task puts it together from
// typed relations, so no name is looked up, and no rule for how users may write a query applies.
#pragma once

#include "Basic/Settings.h"
#include "DDL/TaskContext.h"
#include "Sema/Query/Builder.h"

namespace hivec::ddl {

class TableQuery {
public:
  /// With no PartitionValues, T has no partitions.
  TableQuery(TaskContext &Task, const Table &T, ArrayRef<std::string> PartitionValues);

  QueryContext &expressions() { return Ctx; }
  RelationBuilder &relations() { return Build; }

  // These add a column to the scan.
  const Expr *column(StringRef Name);
  const Expr *fileName();
  const Expr *blockOffset();
  /// The rows, with the columns that were asked for so far.
  Relation *rows();

  /// Computes To.Query. The rows of a result go to Results; what is for a table stays staged.
  std::vector<StagedOutput> run(Destination To, ResultSink &Results);

private:
  const Expr *addColumn(std::string Name, const Type *Ty, ScanColumn::Kind Kind, size_t Index = 0);

  TaskContext &Task;
  const Settings Conf;
  QueryContext Ctx;
  RelationBuilder Build{Ctx};
  ScanRelation &Scan;
};

} // namespace hivec::ddl
