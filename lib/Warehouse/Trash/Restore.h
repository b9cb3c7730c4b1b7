// Brings an entry back from the trash, inside a transaction.
#pragma once

#include "Basic/LLVM.h"

namespace hivec {

class Transaction;
struct TrashEntry;

/// Puts the items back. What is in their way goes to the trash, unless it is a table's.
void restore(Transaction &Txn, const TrashEntry &Entry);
/// Puts the items under Directory instead, as plain files.
void restoreInto(Transaction &Txn, const TrashEntry &Entry, StringRef Directory);

} // namespace hivec
