#include "DDL/ColumnStatistics.h"

#include "DDL/Records.h"
#include "DDL/Statistics.h"
#include "DDL/TableQuery.h"
#include "Vector/Compare.h"
#include "Vector/Text.h"
#include "Warehouse/Transaction.h"

namespace hivec::ddl {
namespace {

/// Reads the figures from the one row of a query that has these measures.
struct Measurements final : ResultSink {
  explicit Measurements(Conventions Rules) : Rules(Rules) {}

  void begin(ArrayRef<Field>) override {}
  void write(const Batch &Rows) override {
    if (Rows.Rows != 0)
      Found = Measures.read(Rows, 0, 0, Rules);
  }

  const Conventions Rules;
  ColumnMeasures Measures;
  MeasuredColumns Found;
};

/// Takes, of the rows of a query, the text of those at some positions.
class Picker final : public ResultSink {
public:
  Picker(ArrayRef<uint64_t> Positions, Conventions Rules) : Positions(Positions), Rules(Rules) {}

  std::vector<std::string> Picked;

private:
  void begin(ArrayRef<Field>) override {}
  void write(const Batch &Rows) override {
    for (uint64_t Position : Positions)
      if (Position >= Seen && Position - Seen < Rows.Rows)
        Picked.push_back(cellToString(*Rows[0], Position - Seen, Rules));
    Seen += Rows.Rows;
  }

  std::vector<uint64_t> Positions; ///< Ascending.
  Conventions Rules;
  uint64_t Seen = 0;
};

} // namespace

static MeasuredColumns measure(TaskContext &Task, const Table &T,
                               ArrayRef<std::string> PartitionValues, ArrayRef<Column> Columns) {
  TableQuery Query(Task, T, PartitionValues);
  Measurements Wanted(Query.expressions().Functions.rules());
  Aggregation Groups;
  for (const Column &Each : Columns)
    Wanted.Measures.add(Query.expressions(), Groups, Each.Name, Query.column(Each.Name),
                        ColumnMeasures::Counting::Exact);
  Query.run({.K = Destination::Result,
             .Query = Query.relations().aggregate(Query.rows(), std::move(Groups))},
            Wanted);
  return std::move(Wanted.Found);
}

static std::vector<Column> primitiveColumns(std::vector<Column> Columns) {
  std::erase_if(Columns, [](const Column &Each) { return !Each.Ty->isPrimitive(); });
  return Columns;
}

void storeColumns(Transaction &Txn, const Table &T, ArrayRef<std::string> PartitionValues,
                  ArrayRef<Column> Columns, const MeasuredColumns &Found) {
  editRecord(Txn, T, PartitionValues, [&](Record Edited) {
    for (const Column &Each : Columns)
      (Edited.ColumnStats[Each.Name] = Found.at(Each.Name)).LastAnalyzed = currentSeconds();
    markColumnsAccurate(Edited.Params, Columns);
  });
}

void analyzeColumns(TaskContext &Task, const Table &T, ArrayRef<std::string> PartitionValues,
                    ArrayRef<Column> Asked) {
  std::vector<Column> Columns = primitiveColumns(Asked);
  if (!Columns.empty())
    storeColumns(Task.Txn, T, PartitionValues, Columns, measure(Task, T, PartitionValues, Columns));
}

void deferColumns(TaskContext &Task, const Table &T, ArrayRef<std::string> PartitionValues,
                  ArrayRef<Column> Asked, const MeasuredColumns &Added) {
  std::vector<Column> Columns = primitiveColumns(Asked);
  if (Columns.empty())
    return;
  editRecord(Task.Txn, T, PartitionValues, [&](Record Edited) {
    // The old figures stay, as the planner's best guess.
    for (const Column &Each : Columns)
      if (auto Old = Edited.ColumnStats.find(Each.Name); Old != Edited.ColumnStats.end()) {
        Old->second.LastAnalyzed = 0;
        if (auto New = Added.find(Each.Name); New != Added.end())
          Old->second.NumDistinct = std::max(Old->second.NumDistinct, New->second.NumDistinct);
      }
    markColumnsAccurate(Edited.Params, Columns);
  });
}

MeasuredColumns measureColumns(TaskContext &Task, const Table &T,
                               ArrayRef<std::string> PartitionValues, ArrayRef<std::string> Names) {
  std::vector<Column> Columns = primitiveColumns(T.Storage.Columns);
  std::erase_if(Columns, [&](const Column &Each) { return !llvm::is_contained(Names, Each.Name); });
  if (Columns.empty() || Task.Txn.isDryRun())
    return {};
  MeasuredColumns Found = measure(Task, T, PartitionValues, Columns);
  for (ColumnStatistics &Figures : llvm::make_second_range(Found))
    Figures.LastAnalyzed = currentSeconds();
  return Found;
}

std::vector<std::string> findQuartiles(TaskContext &Task, const Table &T,
                                       ArrayRef<std::string> PartitionValues, StringRef Name) {
  TableQuery Counting(Task, T, PartitionValues);
  const Expr *Counted = Counting.column(Name);
  const Function &Count = builtin("count");
  CallSite Site = Counting.expressions().callSite(Count, Counted, {});
  Aggregation Groups;
  Groups.Calls.push_back(Counting.relations().aggregateCall(Count, Site, Counted));
  Picker Total(uint64_t(0), Task.Conf);
  Counting.run({.K = Destination::Result,
                .Query = Counting.relations().aggregate(Counting.rows(), std::move(Groups))},
               Total);
  uint64_t Values = std::stoull(Total.Picked.at(0));
  if (Values == 0)
    return {};

  TableQuery Sorting(Task, T, PartitionValues);
  const Expr *Value = Sorting.column(Name);
  auto *Sorted = Sorting.relations().make<SortRelation>(Sorting.rows());
  Sorted->Keys = {{.Value = Value, .NullsFirst = false}};
  Sorted->Total = true;
  deriveOutputs(*Sorted);
  Picker Quartiles({Values / 4, Values / 2, Values * 3 / 4}, Task.Conf);
  Sorting.run({.K = Destination::Result, .Query = Sorted}, Quartiles);
  return std::move(Quartiles.Picked);
}

bool isDeferred(const Table &T, const Partition *P, const std::string &Name) {
  const Parameters &Params = P ? P->Params : T.Params;
  const auto &Recorded = P ? P->ColumnStats : T.ColumnStats;
  auto Found = Recorded.find(Name);
  return isColumnAccurate(Params, Name) &&
         (Found != Recorded.end() ? Found->second.LastAnalyzed == 0 : !isKnownEmpty(Params));
}

MeasuredColumns currentStatistics(TaskContext &Task, const Table &T, const PartitionPtr &P,
                                  ArrayRef<std::string> Names) {
  const auto &Recorded = P ? P->ColumnStats : T.ColumnStats;
  std::vector<std::string> Deferred;
  MeasuredColumns Found;
  for (const std::string &Name : Names) {
    if (isDeferred(T, P.get(), Name))
      Deferred.push_back(Name);
    else if (Recorded.contains(Name))
      Found[Name] = Recorded.at(Name);
  }
  Found.merge(measureColumns(Task, T, valuesOf(P), Deferred));
  return Found;
}

void mergeStatistics(ColumnStatistics &Total, const ColumnStatistics &Part, const Type *Ty,
                     Conventions Rules) {
  auto Combine = [&](auto Member, auto Both) {
    if (Part.*Member)
      Total.*Member = Total.*Member ? Both(*(Total.*Member), *(Part.*Member)) : *(Part.*Member);
  };
  auto IsBefore = [&](StringRef Left, StringRef Right) {
    VectorPtr Pair = Vector::create(Ty);
    return appendParsed(*Pair, Left, Rules) && appendParsed(*Pair, Right, Rules) &&
           compareCells(*Pair, 0, *Pair, 1) < 0;
  };
  auto Larger = [](auto Left, auto Right) { return std::max(Left, Right); };
  Combine(&ColumnStatistics::Min,
          [&](const auto &Left, const auto &Right) { return std::min(Left, Right, IsBefore); });
  Combine(&ColumnStatistics::Max,
          [&](const auto &Left, const auto &Right) { return std::max(Left, Right, IsBefore); });
  for (auto Count :
       {&ColumnStatistics::NumNulls, &ColumnStatistics::NumTrues, &ColumnStatistics::NumFalses})
    Combine(Count, std::plus());
  Combine(&ColumnStatistics::NumDistinct, Larger);
  Combine(&ColumnStatistics::MaxLength, Larger);
  Combine(&ColumnStatistics::AverageLength, Larger);
}

} // namespace hivec::ddl
