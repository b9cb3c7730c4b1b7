// The statements that start and end a transaction, and what may run inside one.
#include "Driver/StatementRunner.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec {

void StatementRunner::controlTransaction(const ast::TransactionStmt &Control) {
  auto End = [&](bool Commit) {
    TheSession.InTransaction = false;
    if (!TheSession.Txn->isDryRun())
      Commit ? TheSession.Txn->commit() : TheSession.Txn->rollback();
  };
  Result.Reached = Outcome::Execution;
  switch (Control.Action) {
  case ast::TransactionStmt::Start:
    if (TheSession.InTransaction)
      fail(ErrorMsg::OP_NOT_ALLOWED_IN_TXN, "a transaction is open already");
    if (TheSession.Autocommit)
      throw Error(ErrorMsg::OP_NOT_ALLOWED_IN_AUTOCOMMIT, {},
                  "START TRANSACTION is not allowed while autocommit is on")
          .note("run SET AUTOCOMMIT FALSE first");
    TheSession.InTransaction = true;
    TheSession.ReadOnly = Control.ReadOnly;
    return;
  case ast::TransactionStmt::Commit:
  case ast::TransactionStmt::Rollback:
    if (!TheSession.InTransaction)
      fail(ErrorMsg::OP_NOT_ALLOWED_WITHOUT_TXN, "no transaction is open");
    return End(Control.Action == ast::TransactionStmt::Commit);
  case ast::TransactionStmt::SetAutocommit:
    if (Control.Autocommit && TheSession.InTransaction) // As in JDBC.
      End(true);
    TheSession.Autocommit = Control.Autocommit;
    return;
  case ast::TransactionStmt::Abort:
    // SHOW TRANSACTIONS gives each the id of its process.
    for (const ast::Name &Id : Control.Ids)
      if (!TheSession.Txn->isDryRun() &&
          llvm::none_of(TheSession.Metastore.listLocks(), [&](const HeldLock &Lock) {
            return !Lock.Explicit && std::to_string(Lock.Process) == Id.Text;
          }))
        fail(ErrorMsg::TXN_NO_SUCH_TRANSACTION, Id.Range, "no transaction {} is open", Id.Text);
    if (!TheSession.Txn->isDryRun())
      notImplemented("aborting a transaction other than by ending its process");
  }
}

/// Also opens a transaction, when autocommit is off and the statement is a query or changes rows.
void StatementRunner::checkAllowedInTransaction() {
  bool IsQuery = Resolved.Kind == Operation::Query;
  if (IsQuery && !TheSession.Autocommit && !std::exchange(TheSession.InTransaction, true))
    TheSession.ReadOnly = false;
  if (!TheSession.InTransaction)
    return;
  if (const OperationInfo &Info = operationInfo(Resolved.Kind);
      Info.Allowed != OperationInfo::Anywhere)
    fail(ErrorMsg::OP_NOT_ALLOWED_IN_TXN, "{} is not allowed in a transaction", Info.Name);
  auto Writes = [](const Destination &D) { return D.K != Destination::Result; };
  if (TheSession.ReadOnly && llvm::any_of(Resolved.Destinations, Writes))
    fail(ErrorMsg::OP_NOT_ALLOWED_IN_TXN, "a READ ONLY transaction cannot write");
}

} // namespace hivec
