#include "Sema/Sema.h"

#include "Sema/DDL/SemaDDL.h"
#include "Sema/Write/Transactional.h"
#include "Sema/Write/Write.h"

namespace hivec {

ResolvedStatement analyze(SemaContext &S, const ast::Stmt &Statement) {
  Analysis A(S);
  ResolvedStatement Result{.Syntax = &Statement, .Kind = Operation::Query};
  if (const auto *Query = dyn_cast<ast::QueryStmt>(&Statement))
    analyzeQueryStatement(A, *Query, Result);
  else if (const auto *Insert = dyn_cast<ast::InsertStmt>(&Statement))
    analyzeInsert(A, *Insert, Result);
  else if (const auto *Multi = dyn_cast<ast::MultiInsertStmt>(&Statement))
    analyzeMultiInsert(A, *Multi, Result);
  else if (const auto *Update = dyn_cast<ast::UpdateStmt>(&Statement))
    analyzeUpdate(A, *Update, Result);
  else if (const auto *Delete = dyn_cast<ast::DeleteStmt>(&Statement))
    analyzeDelete(A, *Delete, Result);
  else if (const auto *Merge = dyn_cast<ast::MergeStmt>(&Statement))
    analyzeMerge(A, *Merge, Result);
  else
    Result = analyzeDDL(S, Statement);
  A.collectInputs(Result.Inputs);
  if (!S.Diags.hasErrors())
    checkTransactionalTables(S, Result);
  return Result;
}

} // namespace hivec
