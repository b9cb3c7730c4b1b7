// Removes the files that an Iceberg table no longer needs. They go to the trash.
//
// Only what lies in the table's own directories is removed, and of that nothing that another table
// of the home uses: one that was registered from the same metadata, or that lies among its files.
#pragma once

#include "Iceberg/TableView.h"
#include "Metastore/Model.h"

#include <set>

namespace hivec {

namespace iceberg {
struct Expiry;
} // namespace iceberg
class TableStore;
class Transaction;

void expireSnapshots(Transaction &Txn, const Table &T, const iceberg::Expiry &Which);
/// Removes the files in the directories for data and metadata that nothing refers to, and that were
/// last changed before that time.
void deleteOrphanFiles(Transaction &Txn, const Table &T, int64_t BeforeMillis);

/// Locations are as Version would record them. It has no use for them.
void removeUnusedFiles(Transaction &Txn, const Table &T, const iceberg::Metadata &Version,
                       TableStore &Files, const std::set<std::string> &Locations);

/// After removed files have come back: commits again the version that T had before the statement
/// which removed them, and wrote the files at these real paths. False if T has changed since.
bool undoRemoval(Transaction &Txn, const Table &T, ArrayRef<std::string> Written);

/// Notes in T's record the directories besides its own in which it has files, so that no DROP takes
/// them.
void recordOtherLocations(Transaction &Txn, Table &T, const iceberg::TableView &View,
                          TableStore &Files);

} // namespace hivec
