#include "Explain/CompactOperators.h"

#include "Basic/Json.h"
#include "Explain/Operators.h"
#include "Explain/Rows.h"
#include "Metastore/Model.h"
#include "Plan/Joins.h"
#include "Plan/Labels.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hivec {

static std::string asJsonText(StringRef Text) { return toJsonText(jsonText(Text)); }

static std::string asJsonList(ArrayRef<std::string> Texts) {
  return "[" + llvm::join(llvm::map_range(Texts, asJsonText), ",") + "]";
}

/// Nothing when there are no items.
static std::string labelled(StringRef Label, ArrayRef<std::string> Items) {
  return Items.empty() ? "" : Label.str() + llvm::join(Items, ", ");
}

static std::vector<std::string> untyped(std::vector<std::string> Typed) {
  for (std::string &Text : Typed)
    Text = withoutType(Text).str();
  return Typed;
}

static std::vector<std::string> printEach(const RowView &Rows, ArrayRef<const Expr *> Values) {
  std::vector<std::string> Texts;
  for (const Expr *Value : Values)
    Texts.push_back(Rows.print(Value));
  return Texts;
}

std::string compactTableName(const Table &T) {
  return fmt::format(R"(table:{{"name:":{}}})", asJsonText(T.qualifiedName()));
}

CompactOperators::CompactOperators(const Plan &ThePlan, const ExplainOptions &Options)
    : Ctx(*ThePlan.Ctx), Options(Options) {
  for (const Stage *Current : ThePlan.Stages)
    for (const Operator *Op : operatorsBelow(Current->Sinks))
      Numbers.try_emplace(Op, Numbers.size());
}

std::string CompactOperators::idOf(const Operator &Op) const {
  const auto *Join = dyn_cast<JoinOp>(&Op);
  StringRef Code = !Join ? operatorCode(Op.K) : Join->How == JoinOp::Map ? "MAPJOIN" : "MERGEJOIN";
  return fmt::format("{}_{}", Code, Numbers.lookup(&Op));
}

std::string CompactOperators::sizeOf(const Operator &Op) const {
  std::string Rows = fmt::format("{:.0f}", Op.Size.Rows);
  if (Options.Actuals)
    if (auto Actual = Options.Actuals->find(&Op); Actual != Options.Actuals->end())
      Rows += fmt::format("/{}", Actual->second.Rows);
  return fmt::format(" (rows={} width={:.0f})", Rows,
                     Op.Size.Rows > 0 ? Op.Size.Bytes / Op.Size.Rows : 0);
}

std::string CompactOperators::outputOf(const Operator &Op) const {
  std::vector<std::string> Names;
  for (ColumnId Id : isa<TableScanOp>(Op) ? Op.Outputs : schemaOf(Op))
    Names.push_back(labelOf(Ctx, Op, Id));
  return Names.empty() ? "" : "Output:" + asJsonList(Names);
}

static StringRef compactJoinKind(JoinKind Kind) {
  switch (Kind) {
  case JoinKind::Inner:
    return "Inner";
  case JoinKind::Left:
    return "Left Outer";
  case JoinKind::Right:
    return "Right Outer";
  case JoinKind::Full:
    return "Outer";
  case JoinKind::Semi:
    return "Left Semi";
  case JoinKind::Anti:
    break;
  }
  return "Anti";
}

/// RS_3._col0=RS_7._col1(Inner), for each step.
std::string CompactOperators::conditionsOf(const JoinOp &Join) const {
  auto KeysOf = [&](size_t Index) {
    const Operator *Input = Join.Inputs[Index];
    while (isa<ForwardOp>(Input))
      Input = Input->input();
    RowView Rows(Ctx, isa<ReduceSinkOp>(Input) ? *Input->input() : *Input);
    return labelled(idOf(*Input) + ".", printEach(Rows, keysOf(Join, Index)));
  };
  std::vector<std::string> Steps;
  for (auto [Index, Step] : llvm::enumerate(Join.Steps))
    Steps.push_back(fmt::format(
        "{}({})", Step.LeftKeys.empty() ? "" : KeysOf(Step.Partner) + "=" + KeysOf(Index + 1),
        compactJoinKind(Step.Kind)));
  return "Conds:" + llvm::join(Steps, ",");
}

std::vector<std::string> CompactOperators::describeJoin(const JoinOp &Join) const {
  std::vector<std::string> Residual = describeResidualTerms(Ctx, Join);
  return {Join.ByBucket ? "BucketMapJoin:true" : "", conditionsOf(Join), outputOf(Join),
          Residual.empty() ? "" : "residual filter predicates:" + llvm::join(Residual, " ")};
}

std::vector<std::string> CompactOperators::describeGroupBy(const GroupByOp &Op) const {
  GroupByText Text = describeRows(Ctx, Op);
  return {Text.Outputs.empty() ? "" : "Output:" + asJsonList(Text.Outputs),
          Text.Calls.empty() ? "" : "aggregations:" + asJsonList(Text.Calls),
          labelled("keys:", untyped(Text.Keys))};
}

std::string CompactOperators::describePTF(const PTFOp &PTF) const {
  PartitioningText Text = describeRows(Ctx, PTF);
  return fmt::format(
      R"(Function definitions:[{{}},{{"name:":{},"order by:":{},"partition by:":{}}}])",
      asJsonText(Text.Function), asJsonText(Text.Order), asJsonText(Text.Keys));
}

/// How many of the columns that are read have the statistics on which estimates rest.
static StringRef columnStatisticsState(const TableScanOp &Scan) {
  const auto &Known =
      Scan.Partitions.size() == 1 ? Scan.Partitions[0]->ColumnStats : Scan.Source->ColumnStats;
  size_t Read = 0, Measured = 0;
  for (const ScanColumn &Column : Scan.Columns)
    if (Column.K == ScanColumn::Stored && llvm::is_contained(Scan.Outputs, Column.Id)) {
      ++Read;
      Measured += Known.count(Scan.Source->Storage.Columns[Column.Index].Name);
    }
  return Measured == Read ? "COMPLETE" : Measured ? "PARTIAL" : "NONE";
}

static std::string describeSource(const TableScanOp &Scan) {
  if (!Scan.Source)
    return Scan.Alias;
  return fmt::format("{}@{},{},{}Tbl:COMPLETE,Col:{}", Scan.Source->Database, Scan.Source->Name,
                     Scan.Alias, Scan.Source->isTransactional() ? " ACID table," : "",
                     columnStatisticsState(Scan));
}

std::string CompactOperators::detailsOf(const Operator &Op, bool InVertex) const {
  std::vector<std::string> Parts;
  if (const auto *Scan = dyn_cast<TableScanOp>(&Op)) {
    Parts = {InVertex ? describeSource(*Scan) : "", outputOf(Op)};
  } else if (const auto *Filter = dyn_cast<FilterOp>(&Op)) {
    Parts = {"predicate:" + RowView(Ctx, *Op.input()).print(Filter->Condition)};
  } else if (isa<SelectOp, LateralViewJoinOp>(Op)) {
    Parts = {outputOf(Op)};
  } else if (const auto *Shuffle = dyn_cast<ReduceSinkOp>(&Op)) {
    Parts = {labelled("PartitionCols:", untyped(describeRows(Ctx, *Shuffle).Distribution))};
  } else if (const auto *GroupBy = dyn_cast<GroupByOp>(&Op)) {
    Parts = describeGroupBy(*GroupBy);
  } else if (const auto *Join = dyn_cast<JoinOp>(&Op)) {
    Parts = describeJoin(*Join);
  } else if (const auto *PTF = dyn_cast<PTFOp>(&Op)) {
    Parts = {describePTF(*PTF)};
  } else if (const auto *Function = dyn_cast<UDTFOp>(&Op)) {
    Parts = {"function name:" + Function->Call.Fn->Name.str()};
  } else if (const auto *Script = dyn_cast<ScriptOp>(&Op)) {
    Parts = {"command:" + Script->Call.Command};
  } else if (const auto *Limit = dyn_cast<LimitOp>(&Op)) {
    Parts = {fmt::format("Number of rows:{}", Limit->Limit.Count),
             Limit->Limit.Offset ? fmt::format("Offset of rows:{}", Limit->Limit.Offset) : ""};
  } else if (const auto *Sink = dyn_cast<FileSinkOp>(&Op);
             Sink && !Sink->Measures && Sink->To && Sink->To->Target) {
    Parts = {compactTableName(*Sink->To->Target)};
  }
  std::erase(Parts, "");
  return llvm::join(Parts, ",");
}

} // namespace hivec
