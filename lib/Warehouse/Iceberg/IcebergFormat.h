// Iceberg's tables. Metadata files list the data files, and no file is ever changed. A write adds
// files, and points the table's record at new metadata; the transaction commits both together.
//
// A table that Sema has resolved says which version it means, in Table::View. Any other means the
// current one.
#pragma once

#include "Iceberg/TableView.h"
#include "Warehouse/Formats/TableFormat.h"

namespace hivec {

namespace iceberg {
struct ScanPlan;
} // namespace iceberg
class TableStore;

class IcebergFormat final : public TableFormat {
public:
  using ViewPtr = std::shared_ptr<const iceberg::TableView>;

  explicit IcebergFormat(Transaction &Txn) : Txn(Txn) {}

  std::vector<FileStatus> dataFiles(const Table &T, const Partition *) override;
  std::unique_ptr<Scan> scan(const Table &T, FormatSpec, ScanOptions Options) override;
  bool holdsPlainFiles(const Table &, const Partition *) override { return false; }

  std::unique_ptr<TableWrite> beginWrite(const Table &T, const WriteRequest &Request) override;
  std::string stage(const Table &T, const Partition *) override;
  // These two copy the rows of files that have the table's file format.
  void publish(const Table &T, const Partition *, StringRef Staged, WriteMode Mode) override;
  void load(const Table &T, const Partition *, ArrayRef<std::string> Sources, Transfer How,
            WriteMode Mode) override;
  void truncate(const Table &T, const Partition *) override;

  /// The current version. That of a table whose metadata was never stored is empty. A transaction
  /// sees no later version than the first that it opened, but for its own.
  ViewPtr open(const Table &T);
  ViewPtr viewOf(const Table &T) { return T.View ? T.View : open(T); }
  std::shared_ptr<const iceberg::ScanPlan> plan(const Table &T);
  /// Makes the next open() look again.
  void forget() { CurrentFiles.clear(); }

  /// Stores the first version of a table that is about to be created, and fills in its record.
  void create(Table &New);
  using Edit = function_ref<void(iceberg::Metadata &, TableStore &)>;
  /// Makes the next version from the current one, and stores it with Record.
  TablePtr change(Table Record, Edit Apply);
  /// The same for T's record as it is now.
  TablePtr changeCurrent(const Table &T, Edit Apply);
  /// Removes the files in which the filter of T's view holds for every row, from its branch.
  void deleteFiles(const Table &T);
  /// Dates its snapshots to 1970, so that a query finds them as of any time.
  void backdate(const Table &T);

private:
  int64_t now() const;
  ViewPtr openFile(const std::string &Location);
  std::string currentFile(const Table &T);
  void store(Table &Record, const iceberg::TableView &Base, iceberg::Metadata Next,
             TableStore &Files);
  void extendLog(const Table &Record, const iceberg::TableView &Base, iceberg::Metadata &Next,
                 TableStore &Files);

  Transaction &Txn;
  std::map<std::string, std::string> CurrentFiles; ///< By directory.
  std::map<std::string, ViewPtr> Opened;           ///< By metadata file.
  std::map<ViewPtr, std::shared_ptr<const iceberg::ScanPlan>> Plans;
};

} // namespace hivec
