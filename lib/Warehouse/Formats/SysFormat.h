// The format of the tables in sys and information_schema, which have no files of their own: one is
// written from the catalog each time that a statement asks for it. They cannot be changed.
#pragma once

#include "Warehouse/Formats/TableFormat.h"

namespace hivec {

class SysFormat final : public TableFormat {
public:
  explicit SysFormat(Transaction &Txn) : Txn(Txn) {}

  std::vector<FileStatus> dataFiles(const Table &T, const Partition *) override;
  std::string stage(const Table &, const Partition *) override;
  void publish(const Table &, const Partition *, StringRef, WriteMode) override;
  void load(const Table &, const Partition *, ArrayRef<std::string>, Transfer, WriteMode) override;
  void truncate(const Table &, const Partition *) override;

private:
  Transaction &Txn;
  unsigned FilesWritten = 0;
};

} // namespace hivec
