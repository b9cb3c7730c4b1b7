// What a statement may remove, and what of that goes to the trash. Paths are real and local.
#pragma once

#include "Warehouse/TransactionState.h"

namespace hivec {

/// The overlay needs one spelling for each file. A link at the end is itself what is meant.
std::string realEntry(StringRef Path);
bool isInMetastore(const Transaction::State &S, StringRef Path);
/// Whether Path is among the files that hivec manages, rather than the user's own.
bool isInWarehouse(const Transaction::State &S, StringRef Path);

/// What would be lost with Path, that no statement may delete.
std::optional<std::string> vitalContent(const Transaction::State &S, StringRef Path);
/// Fails if the sandbox forbids changing Path. The session's temporary tables are exempt: they lie
/// among the metastore's files, which a server's sandbox guards.
void checkSandbox(const Transaction::State &S, StringRef Path);
/// Fails when Path has vital content, or a sandbox forbids changing it.
void checkDisposable(const Transaction::State &S, StringRef Action, StringRef Path);

/// Removes Path as DROP does, so that it goes to the trash even from the warehouse.
void dropPath(Transaction::State &S, StringRef Path);
/// Whether the commit is to keep the file that is now at Path, and that it removes.
bool goesToTrash(const Transaction::State &S, StringRef Path);

} // namespace hivec
