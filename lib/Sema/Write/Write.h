// The statements that give or change rows. Each adds its destinations and outputs to Result.
#pragma once

#include "AST/Stmt.h"
#include "Sema/Query/Analysis.h"

namespace hivec {

// In Result.cpp.
/// Rows, as the client gets them. DefaultTable qualifies the columns that have no table.
Destination resultOf(Analysis &Analyzer, const NamedRelation &Rows, StringRef DefaultTable = {});
void analyzeQueryStatement(Analysis &Analyzer, const ast::QueryStmt &Query,
                           ResolvedStatement &Result);

// In Insert.cpp.
void analyzeInsert(Analysis &Analyzer, const ast::InsertStmt &Insert, ResolvedStatement &Result);
/// Inserts rows that no query of the user's gives.
void analyzeInsertOf(Analysis &Analyzer, const ast::Destination &Written, const NamedRelation &Rows,
                     ResolvedStatement &Result);
void analyzeMultiInsert(Analysis &Analyzer, const ast::MultiInsertStmt &Insert,
                        ResolvedStatement &Result);

// In UpdateDelete.cpp.
void analyzeUpdate(Analysis &Analyzer, const ast::UpdateStmt &Update, ResolvedStatement &Result);
void analyzeDelete(Analysis &Analyzer, const ast::DeleteStmt &Delete, ResolvedStatement &Result);
/// Deletes the rows of an Iceberg table, which has its view, that any of the clauses matches. It
/// adds no output.
void deletePartitions(SemaContext &Sema, const Table &T, const ast::TableName &Name,
                      ArrayRef<ast::PartitionSpec> Clauses, ResolvedStatement &Result);

// In Merge.cpp.
void analyzeMerge(Analysis &Analyzer, const ast::MergeStmt &Merge, ResolvedStatement &Result);

} // namespace hivec
