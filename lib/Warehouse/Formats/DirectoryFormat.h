// Hive's original table format: the rows are those of every file under the directory that is not
// hidden, and a write moves files into it.
#pragma once

#include "Warehouse/Formats/TableFormat.h"

namespace hivec {

class DirectoryFormat : public TableFormat {
public:
  explicit DirectoryFormat(Transaction &Txn) : Txn(Txn) {}

  std::vector<FileStatus> dataFiles(const Table &T, const Partition *P) final;
  FileTotals totals(const Table &T, const Partition *P) final;
  std::string stage(const Table &T, const Partition *P) final;
  void publish(const Table &T, const Partition *P, StringRef Staged, WriteMode Mode) final;
  void load(const Table &T, const Partition *P, ArrayRef<std::string> Sources, Transfer How,
            WriteMode Mode) final;
  void truncate(const Table &T, const Partition *P) final;

protected:
  /// Adds the data files among Entries, which are those of a table's or partition's directory.
  virtual void collectTopLevel(const Table &T, std::vector<FileStatus> Entries,
                               std::vector<FileStatus> &Files);
  /// Adds the files among Entries and under them, in the order of their names.
  void collect(std::vector<FileStatus> Entries, std::vector<FileStatus> &Files);
  /// Says that the directories among Entries are about to be listed.
  static void listAhead(ArrayRef<FileStatus> Entries);
  /// A file's path is where it can be opened now, and a directory's where it will be.
  std::vector<FileStatus> entriesOf(StringRef Directory);

  Transaction &Txn;

private:
  /// Nothing unless the real Directory is watched, and has only plain files.
  std::optional<FileTotals> watchedTotals(StringRef Directory);
  /// The first base or delta directory in Directory. It examines only such names.
  std::optional<std::string> findAcidDirectory(StringRef Directory);
  /// Where to add files beside the ACID directory Acid, which is in Directory.
  std::string deltaBeside(const Table &T, StringRef Directory, StringRef Acid);
  void addFiles(const Table &T, const Partition *P, WriteMode Mode,
                function_ref<void(StringRef Directory)> Add);
};

} // namespace hivec
