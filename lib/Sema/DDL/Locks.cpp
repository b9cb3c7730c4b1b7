// LOCK and UNLOCK.
#include "Sema/DDL/DDLAnalyzer.h"
#include "Sema/Write/Transactional.h"

namespace hivec::ddl {

/// The statement has no inputs or outputs, or its own lock would wait for the one that it takes.
void analyze(DDLAnalyzer &A, const ast::LockStmt &Stmt) {
  if (managesTransactions(A.S.Conf))
    fail(ErrorMsg::LOCK_REQUEST_UNSUPPORTED,
         "DbTxnManager takes locks itself, and allows no LOCK or UNLOCK");
  auto &Desc = A.make<LockDesc>(Stmt.Table ? (Stmt.Unlock ? "UNLOCKTABLE" : "LOCKTABLE")
                                           : (Stmt.Unlock ? "UNLOCKDATABASE" : "LOCKDATABASE"));
  Desc.Unlock = Stmt.Unlock;
  Desc.Object.Mode = Stmt.Exclusive ? LockMode::Exclusive : LockMode::Shared;
  if (!Stmt.Table) {
    Desc.Object.Database = A.getDatabase(Stmt.Database.Text, Stmt.Database.Range)->Name;
    return;
  }
  const Table &T = A.getTable(Stmt.Table);
  Desc.Object.Database = T.Database;
  Desc.Object.Table = T.Name;
  if (Stmt.Partition)
    Desc.Object.Partition =
        partitionName(T.PartitionKeys, A.getPartition(T, Stmt.Partition)->Values);
}

} // namespace hivec::ddl
