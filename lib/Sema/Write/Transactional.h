// What Hive demands of any statement that reads or writes the rows of a transactional table.
#pragma once

#include "Sema/Sema.h"

namespace hivec {

/// Whether hive.txn.manager is the one that has transactions.
bool managesTransactions(const Settings &Conf);
/// Fails with Code unless it is.
void requireTransactionManager(const Settings &Conf, ErrorMsg Code, SourceRange Range,
                               StringRef Who);
/// Checks the use of each transactional table whose rows the statement reads or writes.
void checkTransactionalTables(SemaContext &Sema, const ResolvedStatement &Statement);

} // namespace hivec
