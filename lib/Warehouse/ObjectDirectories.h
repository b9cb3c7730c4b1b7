// What creating, dropping and renaming an object does to its directory. These take locations. They
// do nothing in a dry run, and leave alone what is not on this machine.
#pragma once

#include "Metastore/Lock.h"
#include "Metastore/Model.h"

namespace hivec {

class Transaction;

void createDataDirectory(Transaction &Txn, StringRef Place);
/// Tells the user that files which were at Place already now go with Object when that is dropped.
void announceAdoption(Transaction &Txn, StringRef Place, const LockRequest &Object);

/// Spares what is vital or another table's, and says so. Also removes the directories that this
/// leaves empty, up to the location Top.
void deleteData(Transaction &Txn, StringRef Place, StringRef Top = {});
/// Removes the directories above Place that the commit leaves empty, up to the location Top.
void pruneAbove(Transaction &Txn, StringRef Place, StringRef Top);

/// False when the data has to stay where it is. Moving is the table that takes all its partitions
/// along, if any.
bool moveData(Transaction &Txn, StringRef From, StringRef To, const Table *Moving = nullptr);
/// Points those locations of Storage that are within From at the same places within To.
void followMove(StorageDescriptor &Storage, StringRef From, StringRef To);

} // namespace hivec
