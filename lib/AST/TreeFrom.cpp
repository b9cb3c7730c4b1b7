// Hive's tree for what a FROM clause holds.

#include "AST/TreeWriter.h"

#include <llvm/Support/ErrorHandling.h>

namespace hivec::ast {

void TreeWriter::tableRef(const TableRef *T) {
  if (!T)
    return;
  if (const auto *Named = dyn_cast<NamedTable>(T))
    return namedTable(*Named);
  if (const auto *Join = dyn_cast<JoinTable>(T))
    return join(*Join);
  if (const auto *View = dyn_cast<LateralViewTable>(T))
    return lateralView(*View);
  if (const auto *Sub = dyn_cast<SubqueryTable>(T)) {
    if (const auto *Values = dyn_cast<ValuesQuery>(Sub->Subquery))
      return values(*Values, Sub);
    return node("TOK_SUBQUERY", [&] {
      query(*Sub->Subquery);
      // An alias that the parser made up has the range of its subquery.
      leaf(Sub->Alias.Range.Begin == T->Range.Begin ? Sub->Alias.Text : spelling(Sub->Alias.Range));
      tokens("TOK_TABCOLNAME", Sub->Columns);
    });
  }
  if (const auto *Function = dyn_cast<FunctionTable>(T))
    return node("TOK_SUBQUERY", [&] {
      expr(Function->Call);
      leaf(Function->Alias);
      tokens("TOK_TABCOLNAME", Function->Columns);
    });
  if (const auto *PTF = dyn_cast<PTFTable>(T))
    return node("TOK_PTBLFUNCTION", [&] {
      leaves({PTF->Function, PTF->Alias});
      tableRef(PTF->Input);
      partitioning(PTF->PartitionBy, PTF->OrderBy);
      for (const PTFArgument &Arg : PTF->Args)
        expr(Arg.Value);
    });
  node("TOK_UNIQUEJOIN", [&] {
    uint32_t Begin = T->Range.Begin;
    for (const UniqueJoinSource &Source : cast<UniqueJoinTable>(T)->Sources) {
      leaf(keyword({Begin, Source.Table->Range.Begin}, {"preserve"}));
      namedTable(*Source.Table);
      clause("TOK_EXPLIST", Source.Keys);
      Begin = Source.Table->Range.End;
    }
  });
}

static StringRef sampleUnitLabel(TableSample::SampleKind Kind) {
  switch (Kind) {
  case TableSample::Bucket:
    return "";
  case TableSample::Percent:
    return "TOK_PERCENT";
  case TableSample::Rows:
    return "TOK_ROWCOUNT";
  case TableSample::Bytes:
    return "TOK_LENGTH";
  }
  llvm_unreachable("every kind is handled");
}

void TreeWriter::namedTable(const NamedTable &T) {
  node("TOK_TABREF", [&] {
    tableName(T.Table);
    properties(T.Properties);
    if (const TableSample *Sample = T.Sample)
      node(Sample->OutOf ? "TOK_TABLEBUCKETSAMPLE" : "TOK_TABLESPLITSAMPLE", [&] {
        leaf(sampleUnitLabel(Sample->Kind));
        leaves({Sample->Amount, Sample->OutOf});
        exprs(Sample->On);
      });
    asOf(T.Time);
    leaf(T.Alias);
  });
}

static StringRef joinLabel(JoinKind Kind) {
  switch (Kind) {
  case JoinKind::Inner:
  case JoinKind::Comma:
    return "TOK_JOIN";
  case JoinKind::Cross:
    return "TOK_CROSSJOIN";
  case JoinKind::Left:
    return "TOK_LEFTOUTERJOIN";
  case JoinKind::Right:
    return "TOK_RIGHTOUTERJOIN";
  case JoinKind::Full:
    return "TOK_FULLOUTERJOIN";
  case JoinKind::LeftSemi:
    return "TOK_LEFTSEMIJOIN";
  case JoinKind::LeftAnti:
    return "TOK_LEFTANTISEMIJOIN";
  }
  llvm_unreachable("every kind is handled");
}

void TreeWriter::join(const JoinTable &T) {
  node(joinLabel(T.Join), [&] {
    tableRef(T.Left);
    tableRef(T.Right);
    expr(T.On);
    tokens("TOK_TABCOLNAME", T.Using);
  });
}

void TreeWriter::lateralView(const LateralViewTable &T) {
  node(T.Outer ? "TOK_LATERAL_VIEW_OUTER" : "TOK_LATERAL_VIEW", [&] {
    node("TOK_SELECT", [&] {
      node("TOK_SELEXPR", [&] {
        expr(T.Call);
        leaves(T.Columns);
        tokens("TOK_TABALIAS", T.Alias);
      });
    });
    tableRef(T.Input);
  });
}

} // namespace hivec::ast
