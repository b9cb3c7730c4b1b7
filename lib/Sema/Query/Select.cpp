// One query block: the order in which its clauses are resolved, and in which they apply.

#include "Sema/Intrinsics.h"
#include "Sema/Query/Callee.h"
#include "Sema/Query/Filter.h"
#include "Sema/Query/From.h"
#include "Sema/Query/Grouping.h"
#include "Sema/Query/Ordering.h"
#include "Sema/Query/Query.h"
#include "Sema/Query/SelectList.h"
#include "Sema/Query/Subqueries.h"
#include "Sema/Query/Windows.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {
namespace {

class QueryBlock {
public:
  QueryBlock(Analysis &Analyzer, const ast::SelectQuery &Select, const FromClause &From,
             OuterQuery *Outer)
      : Analyzer(Analyzer), Select(Select), From(From), Outer(Outer),
        Windows(Analyzer, Select.Windows) {}

  NamedRelation analyze();

private:
  /// For a clause that comes after WHERE and GROUP BY.
  Resolver resolverFor(StringRef Clause);
  void applyWhere();
  void startGrouping();
  const ast::CallExpr *findTableFunction() const;
  void resolveGenerator();
  void applyHaving();
  const Expr *resolveOtherKey(const ast::Expr &Key, bool MayAddColumn);
  Relation *applySelectList();

  Analysis &Analyzer;
  const ast::SelectQuery &Select;
  const FromClause &From;
  OuterQuery *Outer;

  NamedRelation Input;
  Relation *Rows = nullptr; ///< The clauses that have been applied so far.
  std::optional<Grouping> Groups;
  WindowSet Windows;
  SelectList List;
  Relation *Generator = nullptr; ///< A table function or a script, in place of List.Columns.
};

} // namespace

Resolver QueryBlock::resolverFor(StringRef Clause) {
  Resolver TheResolver(Analyzer, Input.Names, Clause);
  TheResolver.Groups = Groups ? &*Groups : nullptr;
  TheResolver.Windows = &Windows;
  TheResolver.Rows = &Rows;
  TheResolver.OutOfReach = Select.Items;
  return TheResolver;
}

void QueryBlock::applyWhere() {
  const Expr *Condition = nullptr;
  if (Select.Where) {
    Resolver TheResolver(Analyzer, Input.Names, "WHERE");
    TheResolver.Rows = &Input.Rel;
    TheResolver.OutOfReach = Select.Items;
    TheResolver.Outer = Outer;
    Condition = applyFilter(TheResolver, *Select.Where);
  }
  From.checkCrossProducts(Condition);
}

void QueryBlock::startGrouping() {
  Rows = Input.Rel;
  if (Select.Distinct && Select.GroupBy && !Analyzer.has(Feature::DistinctOverGroups))
    Analyzer.error(ErrorMsg::SELECT_DISTINCT_WITH_GROUPBY, Select.GroupBy->Range,
                   "a query cannot have both SELECT DISTINCT and GROUP BY");
  if (groupsByItems(Analyzer, Select) ? Select.Having != nullptr : isGrouped(Analyzer, Select))
    Rows = Groups.emplace(Analyzer, Input, Select).relation();
}

/// The items of SELECT DISTINCT are keys to Hive, unless it computes windows first.
static void refuseSubqueriesInKeys(Analysis &Analyzer, const ast::SelectQuery &Select) {
  if (Analyzer.has(Feature::SubqueriesInDistinct) || !groupsByItems(Analyzer, Select))
    return;
  for (const ast::SelectItem &Item : Select.Items)
    if (hasSubquery(*Item.Value))
      Analyzer.error(ErrorMsg::UNSUPPORTED_SUBQUERY_EXPRESSION, Item.Value->Range,
                     "a subquery cannot be used in SELECT DISTINCT");
}

const ast::CallExpr *QueryBlock::findTableFunction() const {
  if (Select.Items.empty())
    return nullptr;
  const ast::SelectItem &Item = Select.Items[0];
  const auto *Call = dyn_cast<ast::CallExpr>(Item.Value);
  if (!Call || Call->Over)
    return nullptr;
  Callee Found = findCallee(Analyzer, Call->Function);
  return Found.isTableFunction() || (Found.Fn && Found.Fn->BindTable && Item.AliasList) ? Call
                                                                                        : nullptr;
}

static void checkTableFunctionClauses(const ast::SelectQuery &Select, const ast::CallExpr &Call) {
  auto Forbid = [&](bool IsPresent, ErrorMsg Code, StringRef What) {
    if (IsPresent)
      fail(Code, Call.Range, "a select list with the table function {} cannot have {}",
           Call.Function.Text, What);
  };
  Forbid(Select.Items.size() > 1, ErrorMsg::UDTF_MULTIPLE_EXPR, "other items; use LATERAL VIEW");
  Forbid(Select.Distinct, ErrorMsg::UDTF_INVALID_LOCATION, "DISTINCT");
  Forbid(Select.GroupBy, ErrorMsg::UDTF_NO_GROUP_BY, "GROUP BY");
  Forbid(!Select.DistributeBy.empty(), ErrorMsg::UDTF_NO_DISTRIBUTE_BY, "DISTRIBUTE BY");
  Forbid(!Select.SortBy.empty(), ErrorMsg::UDTF_NO_SORT_BY, "SORT BY");
  Forbid(!Select.ClusterBy.empty(), ErrorMsg::UDTF_NO_CLUSTER_BY, "CLUSTER BY");
  Forbid(isa_and_nonnull<ast::LateralViewTable>(Select.From), ErrorMsg::UDTF_LATERAL_VIEW,
         "a LATERAL VIEW");
}

void QueryBlock::resolveGenerator() {
  ArrayRef<ColumnId> Results;
  SmallVector<ast::Name> Aliases;
  if (Select.Transform) {
    ScriptRelation *Script = bindScript(resolverFor("TRANSFORM"), *Select.Transform);
    Results = Script->Call.Results;
    Generator = Script;
    for (const ast::ColumnDef &Output : Select.Transform->Outputs)
      Aliases.push_back(Output.Id);
  } else if (const ast::CallExpr *Call = findTableFunction()) {
    checkTableFunctionClauses(Select, *Call);
    TableFunctionRelation *Function = bindTableFunction(
        resolverFor("the arguments of a table function"), *Call, Select.Items[0].Aliases);
    Results = Function->Call.Results;
    Generator = Function;
    llvm::append_range(Aliases, Select.Items[0].Aliases);
  }
  auto IsUnknown = [&](const ast::Name &Alias) { return Analyzer.isUnknown(Alias.Text); };
  if ((Generator && Results.empty()) || llvm::any_of(Aliases, IsUnknown))
    List.Names.open();
  for (auto [Index, Id] : llvm::enumerate(Results))
    List.Names.add(
        {.Name = Analyzer.Ctx.nameOf(Id), .Id = Id, .Declared = Analyzer.listedAt(Aliases, Index)});
}

void QueryBlock::applyHaving() {
  if (!Groups)
    return Analyzer.error(ErrorMsg::GENERIC_ERROR, Select.Having->Range,
                          "HAVING needs a GROUP BY or an aggregate; use WHERE");
  Resolver TheResolver = resolverFor("HAVING");
  TheResolver.Windows = nullptr;
  TheResolver.Outer = Outer;
  TheResolver.Aliases = &Windows.aliases();
  applyFilter(TheResolver, *Select.Having);
}

/// A sort key that names the block's input. Null when it needs a column that may not be added.
const Expr *QueryBlock::resolveOtherKey(const ast::Expr &Key, bool MayAddColumn) {
  Resolver TheResolver = resolverFor("ORDER BY");
  TheResolver.Aliases = &List.Aliases;
  TheResolver.Rows = nullptr;
  TheResolver.InSortKey = true;
  const Expr *Value = TheResolver.resolve(Key);
  bool IsSelected = true;
  const Expr *OverResult = Analyzer.Ctx.rewrite(Value, [&](const Expr *Part) -> const Expr * {
    if (isa<ConstantExpr>(Part))
      return Part;
    for (const Binding &Column : List.Columns)
      if (sameExpr(Column.Value, Part))
        return Analyzer.Ctx.column(Column.Id, Part->Range);
    IsSelected &= !isa<ColumnExpr>(Part);
    return nullptr;
  });
  if (IsSelected)
    return OverResult;
  auto MayBeIt = [](const Binding &Column) { return holdsUnknownValue(Column.Value); };
  if (!MayAddColumn && Analyzer.Sema.Assumed &&
      (holdsUnknownValue(Value) || llvm::any_of(List.Columns, MayBeIt)))
    return Analyzer.invalidExpr();
  if (!MayAddColumn)
    return nullptr;
  List.Columns.push_back(Analyzer.Build.bind(Value));
  return Analyzer.Ctx.column(List.Columns.back().Id, Value->Range);
}

/// Aggregates may have been added since the relations above theirs were made.
static void refreshOutputs(Relation *Top, const Relation *Aggregate) {
  if (Top == Aggregate)
    return;
  refreshOutputs(Top->Inputs[0], Aggregate);
  deriveOutputs(*Top);
}

Relation *QueryBlock::applySelectList() {
  if (Generator) {
    Generator->Inputs = {Rows};
    deriveOutputs(*Generator);
    return Generator;
  }
  if (Select.Distinct && !List.Columns.empty()) {
    Aggregation Keys;
    for (Binding &Column : List.Columns) {
      Keys.Keys.push_back(Analyzer.Build.bind(Column.Value));
      Column.Value = Analyzer.Ctx.column(Keys.Keys.back().Id, Column.Value->Range);
    }
    Rows = Analyzer.Build.aggregate(Rows, std::move(Keys));
  }
  ProjectRelation *Project = Analyzer.Build.project(Rows, std::move(List.Columns));
  Project->Range = Analyzer.place(Select.Range);
  Project->Others = ProjectRelation::Unlisted::OfStars;
  for (const OpenPart &Part : List.Names.openParts()) {
    if (!Part.Sources.empty() || !Part.Table.empty())
      Project->Stars.push_back(Part.Table);
    if (Part.Sources.empty() && !Part.Table.empty()) // It may be a table function's.
      Project->Stars.emplace_back();
  }
  Project->IsStar =
      llvm::all_of(Select.Items, [](const auto &Item) { return isa<ast::StarExpr>(Item.Value); }) &&
      Project->Columns.size() == List.Names.columns().size();
  return Project;
}

/// Drops the columns that only the ordering needed.
static NamedRelation dropSortColumns(Analysis &Analyzer, Relation *Sorted, const Scope &Names) {
  ArrayRef<ColumnId> Kept = ArrayRef(Sorted->Outputs).take_front(Names.columns().size());
  NamedRelation Result{Analyzer.Build.project(Sorted, Analyzer.Build.columns(Kept))};
  Result.Names = Names.withoutColumns();
  for (auto [Column, Id] : llvm::zip(Names.columns(), Result.Rel->Outputs)) {
    NamedColumn Renumbered = Column;
    Renumbered.Id = Id;
    Result.Names.add(std::move(Renumbered));
  }
  return Result;
}

NamedRelation QueryBlock::analyze() {
  Input = From.rows();
  if (Select.LateralView)
    Input = applyLateralView(Analyzer, std::move(Input), *Select.LateralView);
  if (NameObserver *Observer = Analyzer.observer())
    Observer->block(Analyzer, Select, Input.Names);
  applyWhere();
  startGrouping();
  resolveGenerator();
  if (!Generator)
    List = resolveSelectList(resolverFor(Select.Distinct ? "SELECT DISTINCT" : "a select list"),
                             Select);
  if (Windows.empty())
    refuseSubqueriesInKeys(Analyzer, Select);
  if (List.Names.isOpen())
    Analyzer.markSketch();
  if (Select.Having)
    applyHaving();
  const Expr *Qualify = nullptr;
  if (Select.Qualify) {
    Resolver TheResolver = resolverFor("QUALIFY");
    TheResolver.Aliases = &List.Aliases;
    Qualify = TheResolver.condition(*Select.Qualify);
  }

  auto OrderKey = [&](const ast::Expr &Key) {
    return Generator ? nullptr : resolveOtherKey(Key, /*MayAddColumn=*/!Select.Distinct);
  };
  // Hive lets these see only the result, in which a grouping key keeps its own name too.
  auto SortKey = [&](const ast::Expr &Key) {
    bool KeepsNames = !Generator && (Groups || Select.Distinct);
    return KeepsNames ? resolveOtherKey(Key, /*MayAddColumn=*/false) : nullptr;
  };
  Ordering Order(Analyzer, Select, List.Names, OrderKey, SortKey);

  if (Groups) {
    Groups->finish();
    refreshOutputs(Rows, Groups->relation());
  }
  Rows = Analyzer.Build.filter(Windows.applyTo(Rows), Qualify);
  Relation *Result = Order.applyTo(applySelectList());
  if (Result->Outputs.size() > List.Names.columns().size())
    return dropSortColumns(Analyzer, Result, List.Names);
  return {Result, std::move(List.Names)};
}

NamedRelation analyzeSelect(Analysis &Analyzer, const ast::SelectQuery &Select,
                            const FromClause &From, OuterQuery *Outer) {
  NamedRelation Rows = QueryBlock(Analyzer, Select, From, Outer).analyze();
  if (NameObserver *Observer = Analyzer.observer())
    Observer->query(Select, Rows);
  return Rows;
}

} // namespace hivec
