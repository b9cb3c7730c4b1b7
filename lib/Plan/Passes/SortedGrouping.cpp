// Hive's GroupByOptimizer. When a table's buckets are sorted by the group keys, each group lies in
// one run of one file, and the mappers can finish the aggregation without a shuffle.
//
// That needs one table or partition, whose leading sort columns are the keys, and whose bucket
// columns are among them. If a group may have a run in several files, the shuffle stays, and the
// first step is only marked.

#include "Metastore/Model.h"
#include "Plan/Aggregations.h"
#include "Plan/Passes/Passes.h"
#include "Plan/Tracing.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {
namespace {

enum class Match : uint8_t {
  None,
  Runs,  ///< A group's rows are together in each file.
  Whole, ///< And only one file has the group.
};

} // namespace

static Match matchLayout(ArrayRef<std::string> Keys, const StorageDescriptor &Layout) {
  auto IsKey = [&](const std::string &Name) { return llvm::is_contained(Keys, Name); };
  if (Keys.empty() || Keys.size() > Layout.SortColumns.size())
    return Match::None;
  for (const SortColumn &Column : ArrayRef(Layout.SortColumns).take_front(Keys.size()))
    if (!IsKey(Column.Name))
      return Match::None;
  return llvm::all_of(Layout.BucketColumns, IsKey) ? Match::Whole : Match::Runs;
}

static Match matchInput(OperatorGraph &Graph, const GroupByOp &First) {
  Predicates Keys = valuesOf(First.Groups.Keys);
  for (const Expr *Arg : distinctArguments(First.Groups))
    addUnique(Keys, Arg);
  std::optional<TableColumns> Columns = traceToTable(Graph, Keys, First, /*SkipConstants=*/true);
  if (!Columns || Columns->Layouts.empty())
    return Match::None;
  Match Result = Columns->Layouts.size() == 1 ? Match::Whole : Match::Runs;
  for (const StorageDescriptor *Layout : Columns->Layouts)
    Result = std::min(Result, matchLayout(Columns->Names, *Layout));
  return Result;
}

void useSortedBuckets(OperatorGraph &Graph) {
  bool InMappers = Graph.enabled(setting::MapGroupbySorted);
  if (!InMappers && !Graph.enabled(setting::OptimizeGroupby))
    return;
  for (GroupByOp *Last : Graph.all<GroupByOp>()) {
    GroupByOp &First = firstInChain(*Last);
    if (!Last->IsLast || &First == Last || First.Phase != GroupByOp::Hash ||
        !First.Groups.GroupingSets.empty())
      continue;
    Match Found = matchInput(Graph, First);
    if (Found != Match::Whole || !InMappers || distinctCalls(First.Groups)) {
      First.OnSortedInput = Found != Match::None;
      continue;
    }
    collapseChain(*Last);
    Last->Phase = GroupByOp::Final;
  }
}

} // namespace hivec
