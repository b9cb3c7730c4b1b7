// Turns an overlay into renames, and makes them.
#pragma once

#include "Basic/LLVM.h"

#include <string>
#include <vector>

namespace hivec {

class Lease;
class MetastoreSession;
class Overlay;
class TrashDeposit;

struct CommitRequest {
  const Overlay &Changes;
  MetastoreSession &Session;
  Lease &Owner;
  ArrayRef<std::string> Staging;
  /// Says whether the file that is now at Path, and that the commit removes, goes to Deposit.
  function_ref<bool(StringRef Path)> GoesToTrash;
  TrashDeposit &Deposit;
  /// New files that other programs take for a commit. They come in last, and in this order.
  ArrayRef<std::string> Deciding = {};
};

/// Puts all of the changes on disk, or none. The caller holds the commit lock, and no journal is
/// open. What was replaced or deleted is left in the trash, or like the staging directories among
/// the owner's temporary files. Gives the paths to sync before the commit is durable.
std::vector<std::string> commitOverlay(const CommitRequest &Request);

/// Deletes at once what Changes deletes, which needs no space but cannot be undone. The catalog's
/// files go first, so a crash leaves no table with part of its rows. Gives the paths to sync.
std::vector<std::string> deleteInPlace(const Overlay &Changes, StringRef MetastoreDirectory);

} // namespace hivec
