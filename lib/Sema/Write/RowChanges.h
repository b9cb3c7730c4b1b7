// What UPDATE, DELETE and MERGE share: each is rewritten as an INSERT OVERWRITE of its own table.
//
// The statement becomes a list of actions, each with a condition. A query reads the table, for a
// MERGE joined with the source, and works out what becomes of every row. Rows that no action takes
// are written back as they were, and deleted ones are left out. Only the partitions in which
// something changed are overwritten.
//
// This is legal because the statement locks the table exclusively, and because an update may not
// set a partition column, so no row moves to a partition that was not read. Several partitions may
// spell one value, as n=1 and n=01 do, so a row goes back under the text of its own partition's
// name.
//
// An Iceberg table can remove single rows. There the query gives only those that change, each with
// the file and the position that it had.
#pragma once

#include "AST/Stmt.h"
#include "Sema/Query/Resolver.h"
#include "Sema/Write/TableWriter.h"

namespace hivec {

/// When the table is open, it has the Assigned columns.
const Table &changeableTable(Analysis &Analyzer, const ast::TableName &Name,
                             ArrayRef<ast::Name> Assigned);
std::vector<ast::Name> assignedColumns(ArrayRef<ast::Assignment> Assignments);

/// A list of actions. Each row takes the first whose condition it meets, or else stays as it is.
class RowChange {
public:
  /// Statement is update, delete or merge.
  RowChange(Analysis &Analyzer, const Table &Target, SourceRange Range, StringRef Statement)
      : Analyzer(Analyzer), Ctx(Analyzer.Ctx), Target(Target), Writer(Analyzer, Target, Range),
        Range(Range), Statement(Statement) {}

  bool removesSingleRows() const { return Target.View != nullptr; }
  /// Where each row lies now: the texts of its partition keys, or its file and position.
  ArrayRef<const Expr *> origins() const { return Origins; }

  /// Reads the table. Its columns are then the values that a row has before the change.
  NamedRelation scan(const ast::Name &Alias);
  /// For a MERGE, whose join passes the table's columns on under other ids.
  void setOldValues(const NamedRelation &Rows);
  /// Those of Condition's terms that read only partition keys, so that other partitions are not
  /// read.
  const Expr *partitionFilter(const Expr *Condition) const;

  void addUpdate(const Expr *Condition, const Resolver &TheResolver,
                 ArrayRef<ast::Assignment> Assignments);
  void addDelete(const Expr *Condition) { Actions.push_back({Condition, {}}); }
  void addInsert(const Expr *Condition, const Resolver &TheResolver,
                 const ast::MergeClause &Clause);
  /// Exists is true for the rows of Rows that the table has now.
  void write(Relation *Rows, const Expr *Exists, ResolvedStatement &Result);

private:
  struct Action {
    const Expr *Condition;
    std::vector<const Expr *> Values; ///< For every column; none for a delete.
  };

  const Expr *valueFor(const Resolver &TheResolver, const ast::Expr &Written, size_t Index) const;
  const Expr *choose(function_ref<const Expr *(const Action &)> ValueOf, const Expr *Else) const;
  void checkChangeable() const;
  Relation *applyActions(Relation *Rows, const Expr *Exists);

  Analysis &Analyzer;
  QueryContext &Ctx;
  const Table &Target;
  TableWriter Writer;
  SourceRange Range;
  StringRef Statement;
  std::vector<const Expr *> Old, Origins;
  std::vector<Action> Actions;
};

} // namespace hivec
