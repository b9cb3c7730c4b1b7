// LOCK and UNLOCK.
#include "Sema/DDL/DDLAnalyzer.h"
#include "Sema/Write/Transactional.h"

namespace hivec::ddl {

void analyze(DDLAnalyzer &Analyzer, const ast::LockStmt &Stmt) {
  if (managesTransactions(Analyzer.Sema.Conf))
    fail(ErrorMsg::LOCK_REQUEST_UNSUPPORTED,
         "DbTxnManager takes locks itself, and allows no LOCK or UNLOCK");
  auto &Desc = Analyzer.make<LockDesc>(
      Stmt.Table ? (Stmt.Unlock ? Operation::UnlockTable : Operation::LockTable)
                 : (Stmt.Unlock ? Operation::UnlockDatabase : Operation::LockDatabase));
  Desc.Unlock = Stmt.Unlock;
  Desc.Object.Mode = Stmt.Exclusive ? LockMode::Exclusive : LockMode::Shared;
  if (!Stmt.Table) {
    Desc.Object.Database = Analyzer.getDatabase(Stmt.Database.Text, Stmt.Database.Range)->Name;
    return Analyzer.readsDatabase(Desc.Object.Database);
  }
  const Table &T = Analyzer.getTable(Stmt.Table);
  Desc.Object.Database = T.Database;
  Desc.Object.Table = T.Name;
  if (Stmt.Partition)
    Desc.Object.Partition =
        partitionName(T.PartitionKeys, Analyzer.getPartition(T, Stmt.Partition)->Values);
}

} // namespace hivec::ddl
