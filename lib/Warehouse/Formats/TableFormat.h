// How a table's rows lie in files: which files make it up, which of their rows are deleted, and how
// a write becomes visible. What is inside one file is a file format's matter (Storage/Format.h).
//
// Transaction::formatOf chooses one. Each call is about a table T, or about its partition P when
// that is not null, and sees and makes the changes of that transaction.
#pragma once

#include "IO/FileSystem.h"
#include "Metastore/Model.h"
#include "Warehouse/FileChanges.h"

namespace hivec {

class Scan;
class TableWrite;
struct ScanOptions;
struct WriteRequest;

class TableFormat {
public:
  virtual ~TableFormat() = default;

  // Reading.
  /// The files that may hold current rows, in the order in which they are read.
  virtual std::vector<FileStatus> dataFiles(const Table &T, const Partition *P) = 0;
  /// Of those files.
  virtual FileTotals totals(const Table &T, const Partition *P);
  /// Reads those files under Spec, without the rows that are deleted.
  virtual std::unique_ptr<Scan> scan(const Table &T, FormatSpec Spec, ScanOptions Options);
  /// Whether each file holds just its rows, all of them current. Only then does a file stand for a
  /// bucket, and can another program read it alone.
  virtual bool holdsPlainFiles(const Table &, const Partition *) { return true; }

  // Writing.
  /// Null where a statement is to write the files itself, with stage() and publish().
  virtual std::unique_ptr<TableWrite> beginWrite(const Table &T, const WriteRequest &Request);
  /// A new, empty directory for files that are meant for T or P, or for partitions under T.
  virtual std::string stage(const Table &T, const Partition *P) = 0;
  /// Makes the files in Staged, which is such a directory or one inside it, part of the table.
  virtual void publish(const Table &T, const Partition *P, StringRef Staged, WriteMode Mode) = 0;
  /// As publish(), for the user's own files or directories.
  virtual void load(const Table &T, const Partition *P, ArrayRef<std::string> Sources, Transfer How,
                    WriteMode Mode) = 0;
  /// Removes all rows.
  virtual void truncate(const Table &T, const Partition *P) = 0;
};

} // namespace hivec
