// Reads data files as one transaction sees them: the disk, under its own changes.
#pragma once

#include "Metastore/TableFiles.h"

namespace hivec {

class Transaction;

struct DirectoryEntry {
  std::string Name;
  FileStatus Status; ///< Its path is where it can be opened now.
};

class DataFiles final : public TableFiles {
public:
  explicit DataFiles(Transaction &Txn) : Txn(Txn) {}

  bool isDryRun() const override;
  const Mounts &mounts() const override;
  SerDeProvider *otherSerDes() const override;
  FormatSpec specOf(const Table &T, const Partition *P = nullptr) const override;
  std::string pathOf(StringRef Location) override;
  std::string defaultTableLocation(const Table &T) override;
  bool holdsFiles(const Table &T) override;
  std::vector<FileStatus> dataFiles(const Table &T, const Partition *P) override;
  /// Of those files.
  FileTotals totals(const Table &T, const Partition *P);
  void listAhead(const Table &T, const Partition *P, bool WithFooters) override;
  std::unique_ptr<Scan> scan(const Table &T, const Partition *P, ScanOptions Options) override;
  std::shared_ptr<const iceberg::TableView> currentVersion(const Table &T) override;
  std::shared_ptr<const iceberg::ScanPlan> plannedFiles(const Table &T) override;

  /// What a directory holds, hidden names too, sorted; nothing when it is missing.
  std::vector<DirectoryEntry> list(StringRef Directory);
  /// As list(), without the names that Hive skips.
  std::vector<DirectoryEntry> listVisible(StringRef Directory);
  /// Examines no entry of a local directory, which must be real.
  std::vector<std::string> listNames(StringRef Directory);
  bool exists(StringRef Path);
  /// A local path must be real.
  bool isDirectory(StringRef Path);
  /// For reading. A remote file is seen with this transaction's changes, and a local one without.
  FileRef at(StringRef Path);

private:
  Transaction &Txn;
};

} // namespace hivec
