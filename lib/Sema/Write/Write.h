// The statements that give or change rows. Each adds its destinations and outputs to Result.
#pragma once

#include "AST/Stmt.h"
#include "Sema/Query/Analysis.h"

namespace hivec {

// In Insert.cpp.
void analyzeQueryStatement(Analysis &A, const ast::QueryStmt &Query, ResolvedStatement &Result);
void analyzeInsert(Analysis &A, const ast::InsertStmt &Insert, ResolvedStatement &Result);
void analyzeMultiInsert(Analysis &A, const ast::MultiInsertStmt &Insert, ResolvedStatement &Result);

// In RowChanges.cpp.
void analyzeUpdate(Analysis &A, const ast::UpdateStmt &Update, ResolvedStatement &Result);
void analyzeDelete(Analysis &A, const ast::DeleteStmt &Delete, ResolvedStatement &Result);
void analyzeMerge(Analysis &A, const ast::MergeStmt &Merge, ResolvedStatement &Result);

} // namespace hivec
