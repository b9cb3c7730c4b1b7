#include "Sema/Sema.h"

#include "Sema/DDL/SemaDDL.h"
#include "Sema/Write/Transactional.h"
#include "Sema/Write/Write.h"

namespace hivec {

ResolvedStatement analyze(SemaContext &Sema, const ast::Stmt &Statement) {
  Analysis Analyzer(Sema);
  ResolvedStatement Result{.Syntax = &Statement, .Kind = Operation::Query};
  if (const auto *Query = dyn_cast<ast::QueryStmt>(&Statement))
    analyzeQueryStatement(Analyzer, *Query, Result);
  else if (const auto *Insert = dyn_cast<ast::InsertStmt>(&Statement))
    analyzeInsert(Analyzer, *Insert, Result);
  else if (const auto *Multi = dyn_cast<ast::MultiInsertStmt>(&Statement))
    analyzeMultiInsert(Analyzer, *Multi, Result);
  else if (const auto *Update = dyn_cast<ast::UpdateStmt>(&Statement))
    analyzeUpdate(Analyzer, *Update, Result);
  else if (const auto *Delete = dyn_cast<ast::DeleteStmt>(&Statement))
    analyzeDelete(Analyzer, *Delete, Result);
  else if (const auto *Merge = dyn_cast<ast::MergeStmt>(&Statement))
    analyzeMerge(Analyzer, *Merge, Result);
  else
    Result = analyzeDDL(Sema, Statement);
  Analyzer.collectInputs(Result.Inputs);
  if (!Sema.Diags.hasErrors())
    checkTransactionalTables(Sema, Result);
  return Result;
}

} // namespace hivec
