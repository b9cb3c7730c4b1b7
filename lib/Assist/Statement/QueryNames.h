// Notes the names of a statement's queries, as Sema resolves them.
#pragma once

#include "Assist/Statement/Inspection.h"
#include "Sema/Query/NameObserver.h"

namespace hivec::assist {

class QueryNames : public NameObserver {
public:
  QueryNames(SemaContext &Sema, StatementNames &Names) : Sema(Sema), Names(Names) {}

  void expression(const Resolver &Clause, const ast::Expr &Written, const Expr *Value) override;
  void star(const Resolver &Clause, const ast::StarExpr &Written) override;
  void function(const ast::Name &Written, const FunctionDefinition &Found) override;
  void source(Analysis &Analyzer, const ast::TableRef &Written, const Scope &Rows) override;
  void block(Analysis &Analyzer, const ast::SelectQuery &Written, const Scope &Input) override;
  void query(const ast::Query &Written, const NamedRelation &Rows) override;
  void commonTables(Analysis &Analyzer, ArrayRef<ast::CommonTable> Definitions) override;

  /// For the columns of Rows that an alias names.
  void addAliases(const Scope &Rows);
  /// Gives each use of a table's alias the meaning of the name that it repeats.
  void finish();

private:
  void addColumn(const ast::Name &Written, const NamedColumn &Column);
  void addQualifier(const ast::Name &Written, const Scope &Rows);
  void addName(const Resolver &Clause, const ast::NameExpr &Written, const Expr *Value);
  void addField(const Resolver &Clause, const ast::FieldExpr &Written, const Expr *Value);
  void addTableAlias(const ast::Name &Alias, const Scope &Rows, const Table *Of = nullptr);
  void noteCursor(const Resolver &Clause, const ast::Expr &Written);
  std::vector<Field> columnsOf(const Scope &Rows, StringRef Table = {}) const;

  SemaContext &Sema;
  StatementNames &Names;
  std::map<SourceRange, SourceRange> Qualifiers; ///< From each to where its table is named.
  std::map<const ast::Query *, std::vector<Field>> Results;
};

} // namespace hivec::assist
