#include "Sema/Query/Ordering.h"

#include "Basic/Plural.h"
#include "Sema/Query/Callee.h"
#include "Sema/Query/Syntax.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static void checkCombination(Analysis &Analyzer, const ast::Query &Query) {
  const ast::Expr *Order = Query.OrderBy.empty() ? nullptr : Query.OrderBy[0].Value;
  const ast::Expr *Sort = Query.SortBy.empty() ? nullptr : Query.SortBy[0].Value;
  const ast::Expr *Cluster = Query.ClusterBy.empty() ? nullptr : Query.ClusterBy[0];
  const ast::Expr *Distribute = Query.DistributeBy.empty() ? nullptr : Query.DistributeBy[0];
  auto Forbid = [&](const ast::Expr *First, const ast::Expr *Second, ErrorMsg Code,
                    StringRef Clauses) {
    if (First && Second)
      Analyzer.error(Code, Second->Range, "a query cannot have both {}", Clauses);
  };
  Forbid(Order, Cluster, ErrorMsg::CLUSTERBY_ORDERBY_CONFLICT, "ORDER BY and CLUSTER BY");
  Forbid(Cluster, Distribute, ErrorMsg::CLUSTERBY_DISTRIBUTEBY_CONFLICT,
         "CLUSTER BY and DISTRIBUTE BY");
  Forbid(Order, Distribute, ErrorMsg::ORDERBY_DISTRIBUTEBY_CONFLICT, "ORDER BY and DISTRIBUTE BY");
  Forbid(Cluster, Sort, ErrorMsg::CLUSTERBY_SORTBY_CONFLICT, "CLUSTER BY and SORT BY");
  Forbid(Order, Sort, ErrorMsg::ORDERBY_SORTBY_CONFLICT, "ORDER BY and SORT BY");
}

static void checkStrictLimits(Analysis &Analyzer, const ast::Query &Query) {
  if (Analyzer.hasGap(Query.Range))
    return;
  if (!Query.OrderBy.empty() && !Query.Limit &&
      (Analyzer.isStrict(setting::StrictChecksLargeQuery) ||
       Analyzer.isStrict(setting::StrictChecksOrderbyNoLimit)))
    Analyzer.error(ErrorMsg::NO_LIMIT_WITH_ORDERBY, Query.OrderBy[0].Value->Range,
                   "in strict mode, ORDER BY needs a LIMIT");
  constexpr auto OffsetCheck = setting::StrictChecksOffsetNoOrderby;
  if (Query.OrderBy.empty() && Query.Limit && Query.Limit->Offset > 0 &&
      Analyzer.isStrict(OffsetCheck) &&
      (Analyzer.has(Feature::StrictOffsets) || Analyzer.Conf.get(OffsetCheck)))
    Analyzer.error(ErrorMsg::GENERIC_ERROR, Query.Limit->Range,
                   "in strict mode, an offset needs ORDER BY");
}

/// Hive drops these clauses before it reads them, so their keys may even name what does not exist.
static bool dropsOrder(Analysis &Analyzer, const ast::Query &Query) {
  return &Query == Analyzer.InnerQuery && !Analyzer.observer() && !Query.Limit &&
         !Analyzer.hasGap(Query.Range) && Analyzer.Conf.get(setting::RemoveOrderbyInSubquery);
}

/// Whether Written needs more than the columns in Result.
static bool reachesBeyond(Analysis &Analyzer, const ast::Expr &Written, const Scope &Result) {
  if (const auto *Name = dyn_cast<ast::NameExpr>(&Written))
    return Result.find({}, Name->Id.lower()).empty();
  if (const auto *Field = dyn_cast<ast::FieldExpr>(&Written))
    if (const auto *Table = dyn_cast<ast::NameExpr>(Field->Base))
      if (!Result.find(Table->Id.lower(), Field->Field.lower()).empty())
        return false;
  const auto *Call = dyn_cast<ast::CallExpr>(&Written);
  if (Call && (Call->Over || Call->Function.Text.equals_insensitive("grouping")))
    return true;
  return isAggregateCall(Analyzer, Written) || anyOperand(Written, [&](const ast::Expr &Part) {
           return reachesBeyond(Analyzer, Part, Result);
         });
}

std::vector<const Expr *> Ordering::resolveKey(const ast::Expr &Key, KeyResolver Other) const {
  if (Other && reachesBeyond(Analyzer, Key, Result))
    if (const Expr *Value = Other(Key))
      return {Value};
  Resolver TheResolver(Analyzer, Result, "the keys that order a query");
  TheResolver.SeesOnlyResult = true;
  return TheResolver.list(&Key);
}

/// The result column that ORDER BY 2 stands for; null when Key is no position.
static const Expr *columnAtPosition(Analysis &Analyzer, const ast::Query &Query,
                                    const ast::Expr &Key, const Scope &Result) {
  std::optional<uint64_t> Position = asPosition(Key);
  if (!Position || Result.isOpen() ||
      !(Analyzer.Conf.get(setting::OrderbyPositionAlias) ||
        Analyzer.Conf.get(setting::GroupbyOrderbyPositionAlias)))
    return nullptr;
  const auto *Select = dyn_cast<ast::SelectQuery>(&Query);
  auto IsStar = [](const ast::SelectItem &Item) { return isa<ast::StarExpr>(Item.Value); };
  if (Select && llvm::any_of(Select->Items, IsStar) && !Analyzer.Conf.get(setting::CboEnable))
    Analyzer.error(ErrorMsg::NO_SUPPORTED_ORDERBY_ALLCOLREF_POS, Key.Range,
                   "ORDER BY can count the columns of * only when hive.cbo.enable is true");
  ArrayRef<NamedColumn> Columns = Result.columns();
  if (*Position >= 1 && *Position <= Columns.size())
    return Analyzer.Ctx.column(Columns[*Position - 1].Id, Analyzer.place(Key.Range));
  Analyzer.error(ErrorMsg::INVALID_POSITION_ALIAS_IN_ORDERBY, Key.Range,
                 "ORDER BY {} is outside the select list, which has {}", *Position,
                 countOf(Columns.size(), "column"));
  return Analyzer.invalidExpr();
}

Ordering::Ordering(Analysis &Analyzer, const ast::Query &Query, const Scope &Result,
                   KeyResolver OtherOrderKey, KeyResolver OtherSortKey)
    : Analyzer(Analyzer), Query(Query), Result(Result) {
  checkCombination(Analyzer, Query);
  bool IsDropped = dropsOrder(Analyzer, Query);
  if (!IsDropped)
    checkStrictLimits(Analyzer, Query);
  auto AddKey = [&](const ast::OrderItem &Item, KeyResolver Other) {
    for (const Expr *Value : resolveKey(*Item.Value, Other))
      Keys.push_back(makeSortKey(Value, Item, Analyzer.Conf));
  };
  auto AddOrderKey = [&](const ast::OrderItem &Item) {
    if (const Expr *Column = columnAtPosition(Analyzer, Query, *Item.Value, Result))
      Keys.push_back(makeSortKey(Column, Item, Analyzer.Conf));
    else
      AddKey(Item, OtherOrderKey);
  };
  if (!IsDropped)
    llvm::for_each(Query.OrderBy, AddOrderKey);
  // CLUSTER BY has NULLs first, whatever the session's default is.
  for (const ast::Expr *Key : Query.ClusterBy)
    for (const Expr *Value : resolveKey(*Key, OtherSortKey))
      Keys.push_back({Value});
  if (!Query.ClusterBy.empty())
    for (const SortKey &Key : Keys)
      Distribution.push_back(Key.Value);
  for (const ast::Expr *Key : Query.DistributeBy)
    llvm::append_range(Distribution, resolveKey(*Key, OtherSortKey));
  if (IsDropped)
    return;
  bool IsLikeOrderBy = Query.DistributeBy.empty() && Analyzer.has(Feature::SortByLikeOrderBy);
  for (const ast::OrderItem &Item : Query.SortBy)
    IsLikeOrderBy ? AddOrderKey(Item) : AddKey(Item, OtherSortKey);
}

Relation *Ordering::applyTo(Relation *Input) {
  if (!Keys.empty() || !Distribution.empty()) {
    auto *Sort = Analyzer.Build.make<SortRelation>(Input);
    Sort->Keys = std::move(Keys);
    Sort->Distribution = std::move(Distribution);
    Sort->Total = !Query.OrderBy.empty();
    deriveOutputs(*Sort);
    Input = Sort;
  }
  return Query.Limit ? Analyzer.Build.limit(Input, {Query.Limit->Offset, Query.Limit->Count})
                     : Input;
}

} // namespace hivec
