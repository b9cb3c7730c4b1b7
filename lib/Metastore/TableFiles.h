// What the compiler may ask about the files of tables, to check a statement and to estimate sizes.
// It can change none of them.
#pragma once

#include "IO/Mounts.h"
#include "Metastore/Model.h"

namespace hivec {

namespace iceberg {
struct ScanPlan;
} // namespace iceberg
class Scan;
class SerDeProvider;
struct ScanOptions;

class TableFiles {
public:
  virtual ~TableFiles() = default;

  /// Under --check and --explain, a table may lack the files that earlier statements would have
  /// written or removed, so nothing should be concluded from them.
  virtual bool isDryRun() const = 0;
  virtual const Mounts &mounts() const = 0;
  /// The session's SerDes that are not built in. May be null.
  virtual SerDeProvider *otherSerDes() const = 0;
  /// The format of T or its partition P, by which this session can read and write the files.
  virtual FormatSpec specOf(const Table &T, const Partition *P = nullptr) const = 0;
  /// The path from which a location is read. Fails with UNMAPPED_LOCATION when it has none.
  virtual std::string pathOf(StringRef Location) = 0;
  /// The location that T gets when it has none.
  virtual std::string defaultTableLocation(const Table &T) = 0;

  /// Whether T's directory holds anything that is not hidden.
  virtual bool holdsFiles(const Table &T) = 0;
  /// The files that make up T, or its partition P. A file's path is where it can be opened now,
  /// which for one that was staged or moved is not where it will be.
  virtual std::vector<FileStatus> dataFiles(const Table &T, const Partition *P) = 0;
  /// Says that those are about to be asked for, and with WithFooters, their numbers of rows. A
  /// remote place can then work on many such requests at once.
  virtual void listAhead(const Table &T, const Partition *P, bool WithFooters) = 0;
  /// Reads those files, without the rows that have been deleted from them.
  virtual std::unique_ptr<Scan> scan(const Table &T, const Partition *P, ScanOptions Options) = 0;

  // Of Iceberg tables.
  /// The current version. For a table whose metadata was never stored, or that a dry run cannot
  /// reach, it is an empty one that is made from T's record.
  virtual std::shared_ptr<const iceberg::TableView> currentVersion(const Table &T) = 0;
  /// The files of T.View in which its filter may hold.
  virtual std::shared_ptr<const iceberg::ScanPlan> plannedFiles(const Table &T) = 0;
};

} // namespace hivec
