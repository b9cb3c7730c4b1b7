// Hive's tree for expressions and windows.

#include "AST/TreeWriter.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ErrorHandling.h>

namespace hivec::ast {

void TreeWriter::exprs(ExprList List) {
  for (const Expr *E : List)
    expr(E);
}

void TreeWriter::clause(StringRef Label, ExprList List) {
  nodeIf(!List.empty(), Label, [&] { exprs(List); });
}

void TreeWriter::clause(StringRef Label, const Expr *E) {
  nodeIf(E, Label, [&] { expr(E); });
}

void TreeWriter::function(StringRef Function, ExprList Args) {
  node("TOK_FUNCTION", [&] {
    leaf(Function);
    exprs(Args);
  });
}

void TreeWriter::expr(const Expr *E) {
  if (!E)
    return;
  switch (E->Kind) {
  case NodeKind::Literal:
    return literal(*cast<Literal>(E));
  case NodeKind::IntervalExpr:
    return interval(*cast<IntervalExpr>(E));
  case NodeKind::FieldExpr:
    return node(".", [&] {
      expr(cast<FieldExpr>(E)->Base);
      leaf(cast<FieldExpr>(E)->Field);
    });
  case NodeKind::StarExpr:
    return node("TOK_ALLCOLREF", [&] { tableName(cast<StarExpr>(E)->Table); });
  case NodeKind::OperatorExpr:
    return operation(*cast<OperatorExpr>(E));
  case NodeKind::CallExpr:
    return call(*cast<CallExpr>(E));
  case NodeKind::CastExpr:
    return node("TOK_FUNCTION", [&] {
      type(cast<CastExpr>(E)->Target);
      expr(cast<CastExpr>(E)->Operand);
      leaf(cast<CastExpr>(E)->Format);
    });
  case NodeKind::CaseExpr:
    return caseExpr(*cast<CaseExpr>(E));
  case NodeKind::SubqueryExpr:
    return subquery(*cast<SubqueryExpr>(E));
  default: // A name, or DEFAULT.
    return node("TOK_TABLE_OR_COL", [&] { leaf(spelling(E->Range)); });
  }
}

void TreeWriter::literal(const Literal &E) {
  StringRef Spelling = spelling(E.Range);
  if (E.Form == LiteralKind::Null)
    return leaf("TOK_NULL");
  if (E.Form < LiteralKind::String)
    return leaf(Spelling);
  auto Parts = lexemes(E.Range);
  if (Spelling.starts_with("_"))
    return node("TOK_CHARSETLITERAL", [&] {
      leaf(Spelling.drop_back(Parts.back().size()).rtrim());
      leaf(Parts.back());
    });
  if (E.Form != LiteralKind::String || Parts.size() == 1)
    return leaf(Parts.back());
  node("TOK_STRINGLITERALSEQUENCE", [&] {
    for (StringRef Part : Parts)
      leaf(Part);
  });
}

/// Hive passes the unit of an interval as the number of its token.
static StringRef unitTokenNumber(IntervalUnit Unit) {
  switch (Unit) {
  case IntervalUnit::YearToMonth:
    return "796";
  case IntervalUnit::DayToSecond:
    return "789";
  case IntervalUnit::Year:
    return "794";
  case IntervalUnit::Month:
    return "792";
  case IntervalUnit::Day:
    return "787";
  case IntervalUnit::Hour:
    return "790";
  case IntervalUnit::Minute:
    return "791";
  case IntervalUnit::Second:
    return "793";
  }
  llvm_unreachable("every kind is handled");
}

void TreeWriter::interval(const IntervalExpr &E) {
  node("TOK_FUNCTION", [&] {
    leaf("internal_interval");
    leaf(unitTokenNumber(E.Unit));
    expr(E.Value);
  });
}

/// Hive's AND and OR take two operands each, under the word that stands between them.
void TreeWriter::chain(const OperatorExpr &E) {
  ExprList Operands = E.Operands;
  for (size_t I = Operands.size() - 1; I > 0; --I, ++Depth)
    leaf(keyword({Operands[I - 1]->Range.End, Operands[I]->Range.Begin}, E.Operator));
  expr(Operands[0]);
  for (const Expr *Operand : Operands.drop_front()) {
    expr(Operand);
    --Depth;
  }
}

void TreeWriter::operation(const OperatorExpr &E) {
  StringRef Written = spelling(E.OperatorRange);
  if (E.Operator == "and" || E.Operator == "or")
    return chain(E);
  if (E.Operator.starts_with("is"))
    return function(E.Operator.ends_with("null") ? save("TOK_" + E.Operator.upper()) : E.Operator,
                    E.Operands);
  auto Positive = [&] {
    if (E.Operator == "between")
      node("TOK_FUNCTION", [&] {
        leaf("between");
        leaf("KW_FALSE");
        exprs(E.Operands);
      });
    else if (llvm::is_contained({"in", "concat", "likeany", "likeall"}, E.Operator))
      function(E.Operator, E.Operands);
    else
      clause(E.Operator == "<=>" ? "<=>" : Written, E.Operands);
  };
  if (!E.Negated)
    return Positive();
  StringRef Not = keyword({E.Operands[0]->Range.End, E.OperatorRange.Begin}, {"not", "!"});
  node(Not.empty() ? "not" : Not, Positive);
}

void TreeWriter::call(const CallExpr &E) {
  StringRef Written = spelling(E.Function.Range);
  node(E.Star       ? "TOK_FUNCTIONSTAR"
       : E.Distinct ? "TOK_FUNCTIONDI"
                    : "TOK_FUNCTION",
       [&] {
         leaf(Written.starts_with("`") ? Written : E.Function.Text);
         exprs(E.Args);
         nodeIf(!E.WithinGroup.empty(), "TOK_WITHIN_GROUP",
                [&] { ordering("TOK_ORDERBY", E.WithinGroup); });
         if (E.Over)
           window(*E.Over);
         leafIf(E.Nulls == NullTreatment::Ignore, "TOK_IGNORE_NULLS");
       });
}

void TreeWriter::caseExpr(const CaseExpr &E) {
  const Expr *First = E.Operand ? E.Operand : E.Whens[0].When;
  node("TOK_FUNCTION", [&] {
    leaf(keyword({E.Range.Begin, First->Range.Begin}, StringRef(E.Operand ? "case" : "when")));
    expr(E.Operand);
    for (const WhenClause &Clause : E.Whens)
      exprs({Clause.When, Clause.Then});
    expr(E.Else);
  });
}

void TreeWriter::subquery(const SubqueryExpr &E) {
  auto Positive = [&] {
    node("TOK_SUBQUERY_EXPR", [&] {
      node("TOK_SUBQUERY_OP", [&] {
        leafIf(E.Form == SubqueryKind::In, "KW_IN");
        if (E.Form == SubqueryKind::Exists)
          leaf(spelling(E.Range).take_while(llvm::isAlpha));
        if (!E.Comparison.empty()) {
          leaf(E.Form == SubqueryKind::All ? "ALL" : "SOME");
          leaf(spelling(E.OperatorRange));
        }
      });
      query(*E.Subquery);
      expr(E.Operand);
    });
  };
  if (!E.Negated)
    return Positive();
  node(keyword({E.Operand->Range.End, E.OperatorRange.Begin}, {"not", "!"}), Positive);
}

void TreeWriter::orderItem(bool Descending, NullOrder Nulls, function_ref<void()> Key) {
  bool NullsLast = Nulls == NullOrder::Default ? Descending : Nulls == NullOrder::Last;
  node(Descending ? "TOK_TABSORTCOLNAMEDESC" : "TOK_TABSORTCOLNAMEASC",
       [&] { node(NullsLast ? "TOK_NULLS_LAST" : "TOK_NULLS_FIRST", Key); });
}

void TreeWriter::ordering(StringRef Label, ArrayRef<OrderItem> Items) {
  nodeIf(!Items.empty(), Label, [&] {
    for (const OrderItem &Item : Items)
      orderItem(Item.Descending, Item.Nulls, [&] { expr(Item.Value); });
  });
}

void TreeWriter::partitioning(ExprList Keys, ArrayRef<OrderItem> Order) {
  nodeIf(!Keys.empty() || !Order.empty(), "TOK_PARTITIONINGSPEC", [&] {
    if (Order.empty())
      return clause("TOK_DISTRIBUTEBY", Keys);
    if (!Keys.empty() && Keys[0] == Order[0].Value)
      return clause("TOK_CLUSTERBY", Keys);
    clause("TOK_DISTRIBUTEBY", Keys);
    StringRef Before = Text.take_front(Order[0].Value->Range.Begin).rtrim(" \t\r\n(");
    bool IsSort =
        Before.consume_back_insensitive("by") && Before.rtrim().ends_with_insensitive("sort");
    ordering(IsSort ? "TOK_SORTBY" : "TOK_ORDERBY", Order);
  });
}

void TreeWriter::window(const WindowSpec &Spec) {
  auto Bound = [&](const FrameBound &B) {
    auto Words = lexemes(B.Range);
    if (B.Kind == FrameBound::CurrentRow)
      return leaf(Words.front());
    node(Words.back(), [&] { B.Amount ? expr(B.Amount) : leaf(Words.front()); });
  };
  node("TOK_WINDOWSPEC", [&] {
    leaf(Spec.Base);
    partitioning(Spec.PartitionBy, Spec.OrderBy);
    if (const WindowFrame *Frame = Spec.Frame)
      node(Frame->IsRange ? "TOK_WINDOWVALUES" : "TOK_WINDOWRANGE", [&] {
        Bound(Frame->Start);
        if (Frame->HasEnd)
          Bound(Frame->End);
      });
  });
}

} // namespace hivec::ast
