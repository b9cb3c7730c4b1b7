// The grammar's actions for the clauses of Iceberg tables.
#include "Basic/Error.h"
#include "Parse/Builder.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

using namespace ast;

TableName Builder::partOfTable(SourceRange Database, SourceRange Table, SourceRange Part) {
  TableName Whole = tableName(Database, Table);
  Whole.Part = name(Part);
  Whole.Range = span(Database, Part);
  return Whole;
}

/// Hive takes the units of time in the plural too.
PartitionTransform Builder::transform(SourceRange Function, const Expr *Width, SourceRange Column) {
  StringRef Word = spelling(Function);
  const bool IsValid =
      Width
          ? Word.equals_insensitive("bucket") || Word.equals_insensitive("truncate")
          : llvm::is_contained<StringRef>(
                {"year", "years", "month", "months", "day", "days", "hour", "hours"}, Word.lower());
  if (!IsValid && !isUnknown(Function))
    fail(ErrorMsg::SYNTAX_ERROR, Function,
         "expected year(c), month(c), day(c), hour(c), bucket(n, c) or truncate(n, c)");
  if (Word.ends_with_insensitive("s"))
    Word = Word.drop_back();
  return {name(Column), {Word, Function}, Width};
}

Period Builder::period(const Expr *Amount, SourceRange Unit) {
  std::optional<IntervalUnit> Found = findIntervalUnit(spelling(Unit));
  if (Found != IntervalUnit::Day && Found != IntervalUnit::Hour && Found != IntervalUnit::Minute)
    fail(ErrorMsg::SYNTAX_ERROR, Unit, "expected DAYS, HOURS or MINUTES");
  return {Amount,
          {spelling(Unit), Unit},
          Found == IntervalUnit::Day    ? 24 * 60
          : Found == IntervalUnit::Hour ? 60
                                        : 1};
}

AlterTableStmt *Builder::execute(AlterAction Action, ExprList Arguments) {
  AlterTableStmt *Statement = alter(Action);
  Statement->Arguments = Context.copy(Arguments);
  return Statement;
}

} // namespace hivec
