// Where each column that a statement writes comes from.
#pragma once

#include "Basic/LLVM.h"

#include <set>
#include <string>
#include <vector>

namespace hivec {

struct ResolvedStatement;

struct SourceColumn {
  std::string Table, Column; ///< Table is database.name.

  auto operator<=>(const SourceColumn &) const = default;
};

/// What one destination gets. Sources are stored tables: views and CTEs are seen through.
struct Lineage {
  struct Column {
    std::string Name;
    std::set<SourceColumn> Sources; ///< What its values are computed from.
  };

  std::string Target; ///< database.name, or a directory. Empty for a query's result.
  std::vector<Column> Columns;
  std::set<SourceColumn> Conditions; ///< What decides which rows there are: filters, joins, groups.
  std::set<std::string> Tables, Views;
};

std::vector<Lineage> traceLineage(const ResolvedStatement &Statement);

/// One line of JSON, as Hive's LineageLogger writes it.
std::string formatLineageLog(ArrayRef<Lineage> Traced, StringRef Query, StringRef User);

/// A statement's lineage, and the place of the statement.
struct ScriptLineage {
  std::string Script;
  unsigned Line = 0;
  Lineage Flow;
};

std::string formatLineageJson(ArrayRef<ScriptLineage> Flows);
std::string formatLineageGraph(ArrayRef<ScriptLineage> Flows);

} // namespace hivec
