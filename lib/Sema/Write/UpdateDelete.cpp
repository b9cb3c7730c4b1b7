// UPDATE and DELETE, and the removal of an Iceberg table's partitions. Each has a single action.

#include "Sema/DDL/Descriptors.h"
#include "Sema/Iceberg/RowFilters.h"
#include "Sema/Iceberg/Writes.h"
#include "Sema/Lookup.h"
#include "Sema/Write/RowChanges.h"
#include "Sema/Write/Write.h"

namespace hivec {

/// Makes the statement drop whole files of an Iceberg table, if that is all that Condition asks.
static bool deletesWholeFiles(Analysis &Analyzer, const Relation &Rows, const Expr *Condition,
                              const ast::TableName &Name, ResolvedStatement &Result) {
  const auto *Scan = dyn_cast<ScanRelation>(&Rows);
  if (!Scan || !Scan->Source->View || Analyzer.Sema.Diags.hasErrors())
    return false;
  const Table &Filtered =
      withRowFilter(Analyzer.Ctx, *Scan->Source, Scan->Columns, Condition, Analyzer.Conf);
  if (!matchesWholeFiles(Analyzer.Sema, Filtered))
    return false;
  auto *Desc = Analyzer.Ctx.make<DeleteFilesDesc>();
  Desc->Caller = &Analyzer.Ctx.Functions;
  Desc->Target = &Filtered;
  Desc->WrittenName = Analyzer.Sema.Source.slice(Name.Range);
  Result.DDL = Desc;
  return true;
}

/// Deletes the rows that meet Where; or, with Assignments, updates them.
static void changeRows(Analysis &Analyzer, const ast::TableName &Name, const ast::Expr *Where,
                       ArrayRef<ast::Assignment> Assignments, ResolvedStatement &Result) {
  const Table &Target = changeableTable(Analyzer, Name, assignedColumns(Assignments));
  Result.Outputs.emplace_back(entityOf(Target)).Exclusive = true;
  RowChange Change(Analyzer, Target, Name.Range, Assignments.empty() ? "delete" : "update");
  NamedRelation Rows = Change.scan(Name.Table);
  Resolver TheResolver(Analyzer, Rows.Names, "WHERE");
  TheResolver.Rows = &Rows.Rel;
  const Expr *Condition = Where ? TheResolver.condition(*Where) : Analyzer.Ctx.boolean(true);
  if (Assignments.empty() && Analyzer.Conf.get(setting::OptimizeDeleteMetadataOnly) &&
      deletesWholeFiles(Analyzer, *Rows.Rel, Condition, Name, Result))
    return;
  if (Where && Change.removesSingleRows())
    Rows.Rel =
        Analyzer.Build.filter(Rows.Rel, std::exchange(Condition, Analyzer.Ctx.boolean(true)));
  else if (Where)
    Rows.Rel = Analyzer.Build.filter(Rows.Rel, Change.partitionFilter(Condition));
  TheResolver.Clause = "SET";
  if (Assignments.empty())
    Change.addDelete(Condition);
  else
    Change.addUpdate(Condition, TheResolver, Assignments);
  Change.write(Rows.Rel, Analyzer.Ctx.boolean(true), Result);
}

void analyzeUpdate(Analysis &Analyzer, const ast::UpdateStmt &Update, ResolvedStatement &Result) {
  changeRows(Analyzer, Update.Table, Update.Where, Update.Assignments, Result);
}

void analyzeDelete(Analysis &Analyzer, const ast::DeleteStmt &Delete, ResolvedStatement &Result) {
  changeRows(Analyzer, Delete.Table, Delete.Where, {}, Result);
}

void deletePartitions(SemaContext &Sema, const Table &T, const ast::TableName &Name,
                      ArrayRef<ast::PartitionSpec> Clauses, ResolvedStatement &Result) {
  Analysis Analyzer(Sema);
  QueryContext &Ctx = Analyzer.Ctx;
  RowChange Change(Analyzer, T, Name.Range, "delete");
  NamedRelation Rows = Change.scan(Name.Table);
  std::vector<const Expr *> Alternatives;
  for (const ast::PartitionSpec &Clause : Clauses) {
    std::vector<const Expr *> Tests = {Ctx.boolean(true)};
    for (const ast::PartitionValue &Item : Clause.Values) {
      auto [Index, Value] = resolvePartitionColumn(Sema, T, Item, NamedPartitions::Identities);
      const Expr *Key = Ctx.column(Rows.Rel->Outputs[Index]);
      const auto *Constant = dyn_cast_or_null<ConstantExpr>(Value);
      if (Constant && Constant->Value->isNull(0) && (Item.Operator == "=" || Item.Operator == "!="))
        Tests.push_back(Ctx.call(Item.Operator == "=" ? "isnull" : "isnotnull", Key));
      else if (Value)
        Tests.push_back(Ctx.call(Item.Operator, {Key, Value}));
    }
    Alternatives.push_back(Ctx.conjunction(Tests));
  }
  const Expr *Condition =
      Alternatives.size() == 1 ? Alternatives.front() : Ctx.call("or", Alternatives);
  if (deletesWholeFiles(Analyzer, *Rows.Rel, Condition, Name, Result))
    return;
  Change.addDelete(Ctx.boolean(true));
  Change.write(Analyzer.Build.filter(Rows.Rel, Condition), Ctx.boolean(true), Result);
}

} // namespace hivec
