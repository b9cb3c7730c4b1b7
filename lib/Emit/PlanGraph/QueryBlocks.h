// The subqueries, CTEs, views and column aliases of a statement, which its operators have lost.
#pragma once

#include "Plan/Operator.h"

#include <llvm/ADT/DenseSet.h>

namespace hivec {

class QueryBlocks {
public:
  QueryBlocks(const QueryContext &Ctx, const ResolvedStatement &Statement);

  /// The blocks that hold a scan, the outermost first.
  ArrayRef<const BlockRelation *> around(const TableScanOp &Scan) const;
  /// The name under which a block gives a column. Empty when it has none.
  StringRef nameIn(const BlockRelation &Block, ColumnId Id) const;
  /// The first name that a select list gives to the result of an aggregate or a window function.
  StringRef aliasOf(ColumnId Id) const { return Aliases.lookup(Id); }

private:
  void visit(const Relation &Rel, std::vector<const BlockRelation *> &Open);
  /// The column that this one is a copy of, through any number of select lists.
  ColumnId originOf(ColumnId Id) const { return Origins.lookup_or(Id, Id); }

  const QueryContext &Ctx;
  llvm::DenseSet<const Relation *> Visited;
  llvm::DenseMap<ColumnId, ColumnId> Origins;
  llvm::DenseMap<ColumnId, StringRef> Aliases;
  llvm::DenseMap<ColumnId, std::vector<const BlockRelation *>> Holders; ///< By a scan's columns.
};

/// Such as _c0 and rank_window_0.
bool isMadeUpName(StringRef Name);

} // namespace hivec
