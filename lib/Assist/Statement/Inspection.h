// What each name and expression of one statement means, also when the statement is unfinished or
// wrong. It compiles the statement apart from the session, reports nothing, and changes nothing.
#pragma once

#include "AST/Stmt.h"
#include "Assist/Symbol.h"
#include "Basic/Diagnostics.h"
#include "Driver/Compilation.h"
#include "Functions/FunctionProvider.h"
#include "Sema/Assumptions.h"
#include "Sema/Query/Scope.h"

namespace hivec::assist {

/// Written into a statement where a cursor is, so that the parser and Sema meet a name there.
constexpr StringRef CursorWord = "hivec0cursor";

/// One name in the statement. Ranges are in Inspection::text().
struct Mention {
  SymbolKind Kind;
  SourceRange Range;
  std::string Name; ///< In lower case.
  Role How = Role::Read;
  std::string Database, TableName; ///< What holds a table, or a table's column.
  SourceRange DeclaredAt;          ///< Of what is local.
  bool IsTemporary = false;        ///< It is a temporary table, or a column of one.
  bool IsQualified = false;        ///< A table that is written with its database.
  bool IsPartitionKey = false;     ///< A column where only a partition key can stand.

  const Table *Owner = nullptr; ///< The table, or the column's. Null when it does not exist.
  const Type *Ty = nullptr;
  const Expr *Value = nullptr; ///< Of a column in a query.
  std::vector<Field> Columns;  ///< Of a CTE or a table's alias.
  FunctionDefinition Callee;
};

/// A * and the columns that it stands for.
struct Star {
  bool IsOpen = false; ///< There may be more.
  /// Each with its table, where the query has several or the * has one.
  std::vector<NamedColumn> Columns;
};

/// What could be named where CursorWord is.
struct CursorScope {
  SourceRange Written;       ///< Valid if it is a name or a field in an expression.
  SourceRange Base;          ///< What stands before its dot, if it has one.
  std::string Qualifier;     ///< The same in lower case, if that is just a name.
  std::vector<Scope> Scopes; ///< The clause's, and that of the query around it.
  std::vector<Field> Aliases;
  std::vector<std::string> CommonTables;
};

/// What is found, by QueryNames and findStatementNames.
struct StatementNames {
  /// Of two for the same name and place, the later holds.
  void add(Mention Found);
  /// Adds the database too, if that is written. Gives the table's own mention.
  Mention addTable(SemaContext &Sema, const ast::TableName &Name, Role How);

  std::multimap<SourceRange, Mention> Mentions;
  std::map<SourceRange, const Expr *> Expressions;
  std::map<SourceRange, Star> Stars;
  std::vector<const Relation *> Queries;
  /// The columns that a CREATE takes from its query.
  std::vector<std::pair<Mention, ColumnId>> Created;
  CursorScope AtCursor;
};

/// A column that the statement writes, and one that its values come from. Both are whole names.
struct Feed {
  std::string Target, Source;

  auto operator<=>(const Feed &) const = default;
};

class Inspection {
public:
  /// Statement is SQL, as the splitter gives it.
  Inspection(Session &TheSession, Transaction &Txn, SourceText Statement);

  /// With the values of its variables, and repaired.
  const SourceText &text() const { return Text; }
  bool parsesAsWritten() const { return Syntax && !IsRepaired; }
  size_t errorCount() const { return Errors; }
  const StatementNames &names() const { return Names; }
  const QueryContext &context() { return Compiled->sema().Ctx; }
  /// The tables that it reads, also through views.
  ArrayRef<Entity> inputs() const { return Resolved.Inputs; }

  /// The columns of tables and views that a value of the statement comes from, sorted.
  std::vector<std::string> sourcesOf(const Expr *Value);
  std::vector<Feed> feeds();

private:
  void parse(Session &TheSession);

  SourceText Text;
  ast::ASTContext Tree;
  Assumptions Assumed;
  const ast::Stmt *Syntax = nullptr;
  bool IsRepaired = false;
  size_t Errors = 0;
  DiagnosticEngine Diags;
  std::optional<Compilation> Compiled;
  ResolvedStatement Resolved;
  StatementNames Names;
};

} // namespace hivec::assist
