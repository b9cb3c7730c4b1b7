// What a name or a subquery in a FROM clause stands for: a table, a view, a CTE or a derived table.
#pragma once

#include "Sema/Query/Analysis.h"

namespace hivec {

/// The name by which the query knows the table.
inline const ast::Name &aliasOf(const ast::NamedTable &Ref) {
  return Ref.Alias ? Ref.Alias : Ref.Table.Table;
}

/// The CTE that Name means in the current text, and its WITH clause. Both are null for a table.
std::pair<const ast::CommonTable *, const CommonTables *>
findCommonTable(const Analysis &Analyzer, const ast::TableName &Name);
/// Those that the current text can name.
std::vector<std::string> commonTableNames(const Analysis &Analyzer);

NamedRelation analyzeNamedTable(Analysis &Analyzer, const ast::NamedTable &Ref);
NamedRelation analyzeDerivedTable(Analysis &Analyzer, const ast::SubqueryTable &Ref);

/// T; or when it is open, a copy with the columns that the statement is known to use.
const Table &withUsedColumns(Analysis &Analyzer, const Table &T);
/// Reads T's columns, then its partition keys, then the virtual columns.
NamedRelation scanTable(Analysis &Analyzer, const Table &T, const ast::Name &Alias);

} // namespace hivec
