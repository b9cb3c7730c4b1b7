// Reads from the catalog's own files where each table and partition is. People edit those files and
// git merges them, which no index hears of.
#pragma once

#include "Basic/LLVM.h"
#include "Metastore/Lock.h"

#include <map>

namespace hivec {

class Transaction;

class LocationSurvey {
public:
  /// Reads every table's and partition's file, but parses only those that hivec did not write.
  explicit LocationSurvey(Transaction &Txn);

  /// Adds the objects that are out of their usual place, or linked from it, and that are in
  /// Directory, or have it inside them.
  void collect(StringRef Directory, std::vector<LockRequest> &Found) const;

private:
  std::multimap<std::string, LockRequest, std::less<>> ByDirectory;
};

} // namespace hivec
