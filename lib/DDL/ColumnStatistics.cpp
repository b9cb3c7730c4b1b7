#include "DDL/ColumnStatistics.h"

#include "DDL/Records.h"
#include "DDL/Statistics.h"
#include "DDL/TableQuery.h"
#include "Vector/Text.h"

namespace hivec::ddl {
namespace {

/// The aggregates of one query, each with the field of a ColumnStatistics that takes its value. As
/// the query's sink, it fills those fields from the one row of the result.
class Measurements final : public ResultSink {
public:
  explicit Measurements(TableQuery &Query) : Query(Query), Ctx(Query.expressions()) {}

  /// Which statistics a column has depends on its type. Into must live until the query has run.
  void addColumn(const Expr *Value, ColumnStatistics &Into);
  Relation *aggregation() { return Query.relations().aggregate(Query.rows(), std::move(Groups)); }

private:
  using Store = std::function<void(const Vector &)>;

  void add(StringRef Aggregate, const Expr *Argument, Store Keep, bool Distinct = false);
  void countRowsWhere(const Expr *Condition, std::optional<int64_t> &Into);

  void begin(ArrayRef<Field>) override {}
  void write(const Batch &Rows) override {
    for (size_t Index = 0; Rows.Rows != 0 && Index < Stores.size(); ++Index)
      Stores[Index](*Rows[Index]);
  }

  TableQuery &Query;
  QueryContext &Ctx;
  Aggregation Groups;
  std::vector<Store> Stores;
};

/// An aggregate of no rows is NULL, which counts as 0.
template <typename Number> auto asNumber(std::optional<Number> &Into) {
  return [&Into](const Vector &Cell) { Into = Cell.isNull(0) ? 0 : Cell.get<Number>(0); };
}

auto asText(std::optional<std::string> &Into, Conventions Rules) {
  return [&Into, Rules](const Vector &Cell) {
    if (!Cell.isNull(0))
      Into = cellToString(Cell, 0, Rules);
  };
}

void Measurements::add(StringRef Aggregate, const Expr *Argument, Store Keep, bool Distinct) {
  const Function &Fn = builtin(Aggregate);
  CallSite Site = Ctx.callSite(Fn, Argument, {});
  Site.Distinct = Distinct;
  Groups.Calls.push_back(Query.relations().aggregateCall(Fn, Site, Argument));
  Stores.push_back(std::move(Keep));
}

void Measurements::countRowsWhere(const Expr *Condition, std::optional<int64_t> &Into) {
  add("count", Ctx.call("if", {Condition, Ctx.integer(1), Ctx.null()}), asNumber(Into));
}

void Measurements::addColumn(const Expr *Value, ColumnStatistics &Into) {
  const Type *Ty = Value->Ty;
  const bool IsOrdered = Ty->isNumeric() || Ty->isDateTime();
  countRowsWhere(Ctx.call("isnull", Value), Into.NumNulls);
  if (IsOrdered) {
    add("min", Value, asText(Into.Min, Ctx.Functions.rules()));
    add("max", Value, asText(Into.Max, Ctx.Functions.rules()));
  }
  if (IsOrdered || Ty->isText())
    add("count", Value, asNumber(Into.NumDistinct), /*Distinct=*/true);
  if (Ty->isText() || Ty->is(TypeKind::Binary)) {
    const Expr *Length = Ctx.call("length", Value);
    add("max", Length, asNumber(Into.MaxLength));
    add("avg", Ctx.call("coalesce", {Length, Ctx.integer(0)}), asNumber(Into.AverageLength));
  }
  if (Ty->is(TypeKind::Boolean)) {
    countRowsWhere(Value, Into.NumTrues);
    countRowsWhere(Ctx.call("not", Value), Into.NumFalses);
  }
}

} // namespace

void analyzeColumns(TaskContext &Task, const Table &T, ArrayRef<std::string> PartitionValues,
                    ArrayRef<Column> Asked) {
  std::vector<Column> Columns = Asked;
  std::erase_if(Columns, [](const Column &Each) { return !Each.Ty->isPrimitive(); });
  if (Columns.empty())
    return;

  TableQuery Query(Task, T, PartitionValues);
  Measurements Wanted(Query);
  std::map<std::string, ColumnStatistics> Found;
  for (const Column &Each : Columns)
    Wanted.addColumn(Query.column(Each.Name), Found[Each.Name]);
  Query.run({.K = Destination::Result, .Query = Wanted.aggregation()}, Wanted);

  editRecord(Task.Txn, T, PartitionValues, [&](Record Edited) {
    for (auto &[Name, Statistics] : Found) {
      Statistics.LastAnalyzed = currentSeconds();
      Edited.ColumnStats[Name] = std::move(Statistics);
    }
    markColumnsAccurate(Edited.Params, Columns);
  });
}

} // namespace hivec::ddl
