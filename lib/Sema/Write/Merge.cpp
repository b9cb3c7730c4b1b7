// MERGE: the join of the target with the source, and an action for each WHEN clause.

#include "Sema/Intrinsics.h"
#include "Sema/Lookup.h"
#include "Sema/Query/From.h"
#include "Sema/Query/Tables.h"
#include "Sema/Write/RowChanges.h"
#include "Sema/Write/Write.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

static void checkClauses(ArrayRef<ast::MergeClause> Clauses) {
  const ast::MergeClause *Update = nullptr, *Delete = nullptr;
  for (const ast::MergeClause &Clause : Clauses) {
    if (Clause.Action == ast::MergeClause::Update && std::exchange(Update, &Clause))
      fail(ErrorMsg::MERGE_TOO_MANY_UPDATE, Clause.Range,
           "a MERGE can have only one UPDATE clause");
    if (Clause.Action == ast::MergeClause::Delete && std::exchange(Delete, &Clause))
      fail(ErrorMsg::MERGE_TOO_MANY_DELETE, Clause.Range,
           "a MERGE can have only one DELETE clause");
  }
  if (Update && Delete && !Clauses[0].Condition)
    fail(ErrorMsg::MERGE_PREDIACTE_REQUIRED, Clauses[0].Range,
         "the first of two WHEN MATCHED clauses needs a condition: AND ...");
}

/// Passes Rows on under new ids, with Marker as the last column. After an outer join, that column
/// is NULL exactly where this side had no row.
static const Expr *addMarker(Analysis &Analyzer, NamedRelation &Rows, const Expr *Marker) {
  std::vector<Binding> Columns;
  Scope Names = Rows.Names.withoutColumns();
  for (NamedColumn Column : Rows.Names.columns()) {
    Column.Id = Columns.emplace_back(Analyzer.Build.bind(Analyzer.Ctx.column(Column.Id))).Id;
    Names.add(std::move(Column));
  }
  Columns.push_back(Analyzer.Build.bind(Marker));
  Rows = {Analyzer.Build.project(Rows.Rel, std::move(Columns)), std::move(Names)};
  return Analyzer.Ctx.column(Rows.Rel->Outputs.back());
}

/// Leaves one row for each row of the table, which RowKey tells apart, however many it matched.
/// With MustBeUnique, a second match fails the statement instead. Source rows that matched nothing
/// have no key, and all stay.
static Relation *checkCardinality(Analysis &Analyzer, Relation *Joined,
                                  ArrayRef<const Expr *> RowKey, bool MustBeUnique,
                                  SourceRange Range) {
  QueryContext &Ctx = Analyzer.Ctx;
  Relation *Counted = Analyzer.Build.window(Joined, {RowKey.vec()}, "row_number", {});
  const Expr *IsFirst =
      Ctx.call("or", {Ctx.call("isnull", RowKey.back()),
                      Ctx.call("=", {Ctx.column(Counted->Outputs.back()), Ctx.integer(1)})});
  Error Failure(
      ErrorMsg::FUNCTION_FAILED, Range,
      "cardinality violation: a row of the target matches more than one row of the source");
  return Analyzer.Build.filter(
      Counted,
      MustBeUnique ? runtimeCheck(Ctx, "cardinality_violation", IsFirst, Failure) : IsFirst);
}

/// The table is outer-joined with the source, since rows that match nothing must be written back;
/// with WHEN NOT MATCHED it is a full join. The table's rows are numbered first and the source's
/// marked, so that afterwards a NULL tells which side a row lacks. Each WHEN clause then becomes an
/// action. Where single rows can be removed, those that match nothing are left out, and their
/// positions stand for their numbers.
void analyzeMerge(Analysis &Analyzer, const ast::MergeStmt &Merge, ResolvedStatement &Result) {
  QueryContext &Ctx = Analyzer.Ctx;
  std::vector<ast::Name> Assigned;
  for (const ast::MergeClause &Clause : Merge.Clauses) {
    llvm::append_range(Assigned, assignedColumns(Clause.Assignments));
    llvm::append_range(Assigned, Clause.Columns);
  }
  const Table &Target = changeableTable(Analyzer, Merge.Target->Table, Assigned);
  Result.Outputs.emplace_back(entityOf(Target)).Exclusive = true;
  RowChange Change(Analyzer, Target, Merge.Target->Table.Range, "merge");
  checkClauses(Merge.Clauses);
  const ast::Name &Alias = aliasOf(*Merge.Target);
  NamedRelation Rows = Change.scan(Alias);
  std::vector<const Expr *> RowKey = Change.origins();
  if (!Change.removesSingleRows()) {
    Rows.Rel = Analyzer.Build.window(Rows.Rel, {}, "row_number", {});
    RowKey = {addMarker(Analyzer, Rows, Ctx.column(Rows.Rel->Outputs.back()))};
    Change.setOldValues(Rows);
  }
  const Expr *RowNumber = RowKey.back();

  NamedRelation Source = FromClause(Analyzer, Merge.Source).rows();
  if (Source.Names.hasTable(Alias.lower()))
    fail(ErrorMsg::AMBIGUOUS_TABLE_ALIAS, Alias.Range,
         "the target and the source are both called '{}'; give one an alias", Alias.Text);
  for (const NamedColumn *Column : Source.Names.expandStar({}))
    Analyzer.markRead(Column->Id);
  const Expr *SourceMarker = addMarker(Analyzer, Source, Ctx.boolean(true));
  Rows.Names.append(Source.Names);

  Resolver TheResolver(Analyzer, Rows.Names, "MERGE");
  TheResolver.InJoinCondition = true;
  const Expr *On = TheResolver.condition(*Merge.On);
  TheResolver.InJoinCondition = false;
  bool Inserts = Merge.Clauses.back().Action == ast::MergeClause::Insert;
  bool ReadsTarget = false;
  forEachColumn(On, [&](ColumnId Id) { ReadsTarget |= llvm::is_contained(Rows.Rel->Outputs, Id); });
  if (Inserts && !ReadsTarget && !holdsUnknownValue(On) && !Analyzer.Sema.Diags.hasErrors())
    fail(ErrorMsg::INVALID_TABLE_IN_ON_CLAUSE_OF_MERGE, Merge.On->Range,
         "with WHEN NOT MATCHED, the condition must use a column of {}", Alias.Text);
  bool ChangesMatches = Merge.Clauses.front().Action != ast::MergeClause::Insert;
  const JoinKind Kind = Change.removesSingleRows() ? (Inserts ? JoinKind::Right : JoinKind::Inner)
                                                   : (Inserts ? JoinKind::Full : JoinKind::Left);
  Rows.Rel = Analyzer.Build.join(Kind, Rows.Rel, Source.Rel, On);
  Rows.Rel = checkCardinality(Analyzer, Rows.Rel, RowKey,
                              ChangesMatches && Analyzer.Conf.get(setting::MergeCardinalityCheck),
                              Merge.On->Range);

  TheResolver.Rows = &Rows.Rel;
  const Expr *Exists = Ctx.call("isnotnull", RowNumber);
  const Expr *IsMatched = Ctx.call("and", {Exists, Ctx.call("isnotnull", SourceMarker)});
  for (const ast::MergeClause &Clause : Merge.Clauses) {
    bool IsInsert = Clause.Action == ast::MergeClause::Insert;
    const Expr *Condition =
        Ctx.conjunction({IsInsert ? Ctx.call("isnull", RowNumber) : IsMatched,
                         Clause.Condition ? TheResolver.condition(*Clause.Condition) : nullptr});
    if (IsInsert)
      Change.addInsert(Condition, TheResolver, Clause);
    else if (Clause.Action == ast::MergeClause::Update)
      Change.addUpdate(Condition, TheResolver, Clause.Assignments);
    else
      Change.addDelete(Condition);
  }
  Change.write(Rows.Rel, Exists, Result);
}

} // namespace hivec
