// LOCK and UNLOCK.
#include "Sema/DDL/DDLAnalyzer.h"
#include "Sema/Write/Transactional.h"

namespace hivec::ddl {

void analyze(DDLAnalyzer &A, const ast::LockStmt &Stmt) {
  if (managesTransactions(A.S.Conf))
    fail(ErrorMsg::LOCK_REQUEST_UNSUPPORTED,
         "DbTxnManager takes locks itself, and allows no LOCK or UNLOCK");
  auto &Desc = A.make<LockDesc>(
      Stmt.Table ? (Stmt.Unlock ? Operation::UnlockTable : Operation::LockTable)
                 : (Stmt.Unlock ? Operation::UnlockDatabase : Operation::LockDatabase));
  Desc.Unlock = Stmt.Unlock;
  Desc.Object.Mode = Stmt.Exclusive ? LockMode::Exclusive : LockMode::Shared;
  if (!Stmt.Table) {
    Desc.Object.Database = A.getDatabase(Stmt.Database.Text, Stmt.Database.Range)->Name;
    return A.readsDatabase(Desc.Object.Database);
  }
  const Table &T = A.getTable(Stmt.Table);
  Desc.Object.Database = T.Database;
  Desc.Object.Table = T.Name;
  if (Stmt.Partition)
    Desc.Object.Partition =
        partitionName(T.PartitionKeys, A.getPartition(T, Stmt.Partition)->Values);
}

} // namespace hivec::ddl
