// A catalog that hivesql reads: a home, or the metastore of a real Hive.
#pragma once

#include "Metastore/Model.h"

#include <set>

namespace hivec {

class Transaction;

/// A getter gives null for what does not exist, and fails when it cannot find out. Lists are
/// sorted.
class SchemaSource {
public:
  struct Place {
    std::string Table;     ///< database.name
    std::string Partition; ///< A name, or empty.
    std::string Location;
  };

  /// What the source has no way to tell, so that its objects lack it whether they have it or not.
  struct BlindSpots {
    std::set<ConstraintKind> Constraints;
    bool Indexes = false, Functions = false, Skew = false;
  };

  virtual ~SchemaSource() = default;

  virtual std::vector<std::string> listDatabases() = 0;
  virtual DatabasePtr getDatabase(StringRef Name) = 0;
  virtual std::vector<std::string> listTables(StringRef Database) = 0;
  virtual TablePtr getTable(StringRef Database, StringRef Name) = 0;
  virtual std::vector<std::string> listPartitionNames(const Table &T) = 0;
  virtual std::vector<PartitionPtr> getPartitions(const Table &T, ArrayRef<std::string> Names) = 0;
  /// Every table and partition.
  virtual std::vector<Place> listPlaces();
  /// Complete for the objects that have been read.
  const BlindSpots &blindSpots() const { return Blind; }

  // These fail for an object that the source has listed, and then does not give.
  DatabasePtr getListedDatabase(StringRef Name);
  TablePtr getListedTable(StringRef Database, StringRef Name);

  // A portable object has no location where it had the usual one, so that a copy of it gets its own
  // directory. It has nothing that describes the original's data or history.
  Database portable(const Database &D);
  Table portable(const Table &T);
  static Partition portable(const Table &T, const Partition &P);

protected:
  BlindSpots Blind;
};

/// Reads through Txn, which must outlive the source.
std::unique_ptr<SchemaSource> createHomeSource(Transaction &Txn);
/// What --from names: a home's directory, or a URL.
std::unique_ptr<SchemaSource> openSource(StringRef Name);

} // namespace hivec
