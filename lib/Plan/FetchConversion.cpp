// Hive's SimpleFetchOptimizer: a query that only filters and maps the rows of one table runs in the
// client, as a fetch stage.
//
// That is legal when no operator needs a shuffle or a script. One that only picks columns is always
// converted. One that computes is converted only if its input is small, or if a LIMIT with no
// filter below it bounds what is read.

#include "Basic/Settings.h"
#include "Plan/Stages.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

/// Whether Op does no more than pick columns and count rows.
static bool isPlain(const Operator *Op) {
  if (const auto *Select = dyn_cast<SelectOp>(Op))
    return llvm::all_of(valuesOf(Select->Columns), llvm::IsaPred<ColumnExpr, ConstantExpr>);
  return isa<TableScanOp, LimitOp, FileSinkOp>(Op);
}

static bool isRowWise(const Operator *Op) {
  return isa<TableScanOp, FilterOp, SelectOp, LimitOp, UDTFOp, LateralViewForwardOp,
             LateralViewJoinOp, FileSinkOp>(Op);
}

static bool canFetch(OperatorGraph &Graph) {
  FetchConversion Mode = Graph.Conf.get(setting::FetchTaskConversion);
  if (!Graph.Optimize || Mode == FetchConversion::None || Graph.Statement.DDL ||
      Graph.Scans.size() != 1 || Graph.Sinks.size() != 1 ||
      Graph.Sinks[0]->To->K != Destination::Result)
    return false;
  std::vector<Operator *> Operators = Graph.operators();
  const TableScanOp &Scan = *Graph.Scans[0];
  if (llvm::all_of(Operators, isPlain) && !Scan.Sample)
    return true;
  if (Mode == FetchConversion::Minimal || !llvm::all_of(Operators, isRowWise))
    return false;
  int64_t Threshold = Graph.Conf.get(setting::FetchTaskConversionThreshold);
  return Threshold < 0 || Graph.Estimates.bytesRead(Scan) <= double(Threshold) ||
         (Graph.FetchLimit && llvm::none_of(Operators, llvm::IsaPred<FilterOp>));
}

/// Under LIMIT 0 nothing needs to be read.
static void emptyResult(OperatorGraph &Graph) {
  FileSinkOp *Sink = Graph.Sinks[0];
  auto *NoRows = Graph.Ctx.make<ValuesRelation>();
  NoRows->Outputs = Sink->input()->Outputs;
  for (ColumnId Id : NoRows->Outputs)
    NoRows->Columns.push_back(Vector::create(Graph.Ctx.typeOf(Id)));
  auto *Scan = Graph.Ctx.make<TableScanOp>();
  Scan->Values = NoRows;
  Scan->Outputs = NoRows->Outputs;
  unlinkInputs(Sink);
  link(Scan, Sink);
  Graph.Scans.clear();
}

bool convertToFetch(StageGraph &Stages) {
  OperatorGraph &Graph = Stages.Graph;
  if (Graph.Optimize && Graph.FetchLimit == 0 && Graph.Sinks.size() == 1)
    emptyResult(Graph);
  else if (!canFetch(Graph))
    return false;
  Stage *Fetch = Stages.Roots.emplace_back(Stages.create(Stage::Fetch));
  Fetch->Roots = Graph.Scans;
  Fetch->Sinks = Graph.Sinks;
  Fetch->To = Graph.Sinks[0]->To;
  Fetch->FetchLimit = Graph.FetchLimit;
  return true;
}

} // namespace hivec
