// The files of one Iceberg table, as a transaction sees them.
//
// Iceberg records whole locations. A table that has been copied or moved as a folder, as with a
// home, still names its old one. What lies under that is then looked for under the new one instead,
// and is never touched in the old. New files are recorded in the same way, so the folder can move
// again.
#pragma once

#include "Iceberg/Store.h"
#include "Iceberg/TableView.h"
#include "Metastore/Model.h"

namespace hivec {

class Transaction;

class TableStore final : public iceberg::Store {
public:
  TableStore(Transaction &Txn, const Table &T, const iceberg::TableView &View);

  FileRef locate(StringRef Location) override;
  void write(StringRef Location, StringRef Bytes) override;
  /// Makes the file that was written there the commit of a table that is known by its directory.
  void announce(StringRef Location, int64_t Number);
  /// Makes a file that was staged the one at that location.
  void adopt(StringRef Location, std::string Staged);

  // Between a location as the metadata has it, and as the catalog would.
  std::string actual(StringRef Recorded) const;
  std::string recorded(StringRef Actual) const;

private:
  std::string pathToWrite(StringRef Location) const;
  std::string stage(StringRef Location, StringRef Bytes);

  Transaction &Txn;
  std::string RecordedRoot, ActualRoot; ///< Empty unless the table has moved.
  std::string Staging;
  unsigned FilesStaged = 0;
};

/// Where the file at an actual location can be opened now.
FileRef locateFile(Transaction &Txn, StringRef Location);

} // namespace hivec
