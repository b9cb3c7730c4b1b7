// Tells each scan of an Iceberg table what the filters above it demand, so that it can leave out
// the files whose partitions or bounds show that they have no such row. The filters stay.
#include "Iceberg/TableView.h"
#include "Plan/Conditions.h"
#include "Plan/Passes/Passes.h"
#include "Sema/Iceberg/RowFilters.h"

namespace hivec {

void pruneFiles(OperatorGraph &Graph) {
  for (TableScanOp *Scan : Graph.Scans) {
    // A sample of rows or bytes is taken before any filter.
    if (!Scan->Source || !Scan->Source->View || Scan->Source->View->Shown || Scan->Sample)
      continue;
    ColumnSet Stored;
    for (const ScanColumn &Column : Scan->Columns)
      if (Column.K == ScanColumn::Stored)
        Stored.insert(Column.Id);
    if (const Expr *Demand = demandOn(Graph, *Scan, Stored))
      Scan->Source = &withRowFilter(Graph.Ctx, *Scan->Source, Scan->Columns, Demand, Graph.Conf);
  }
}

} // namespace hivec
