// Changes a home's databases, tables and partitions, together with their directories. It stores
// what it is given: Hive's rules for times, statistics and grants are in DDL/Definitions.h.
//
// Names may be in any case. A change fails with Hive's code when its object is missing or already
// there, and takes the exclusive lock that it needs.
#pragma once

#include "Metastore/Lock.h"
#include "Metastore/Model.h"

namespace hivec {

class Transaction;
class YamlCatalog;

/// What dropping does with the files of a managed table, or of an external one that is purged. Any
/// other's always stay.
enum class ManagedData : uint8_t { Delete, Keep };

class CatalogEditor {
public:
  explicit CatalogEditor(Transaction &Txn) : Txn(Txn) {}

  /// Fills in an empty location, and makes the directory.
  DatabasePtr createDatabase(Database New);
  void alterDatabase(Database New);
  /// Drops its tables too. Its own directory counts as managed data.
  void dropDatabase(StringRef Name, ManagedData Data = ManagedData::Delete);

  /// Fills in an empty location (unless a view) and create time, and makes the directory.
  TablePtr createTable(Table New);
  /// Replaces the table of that name. Its partitions keep their columns, formats and locations.
  TablePtr alterTable(Table New);
  /// A managed or translated table in its default location takes its data along; then the new
  /// directory must be missing or empty.
  TablePtr renameTable(const Table &T, StringRef NewDatabase, StringRef NewName);
  /// Drops its partitions too.
  void dropTable(const Table &T, ManagedData Data = ManagedData::Delete);

  /// Start from newPartition(). Fills in an empty location and create time, and makes the
  /// directory.
  PartitionPtr addPartition(const Table &T, Partition New);
  PartitionPtr alterPartition(const Table &T, Partition New);
  /// RENAME PARTITION, or EXCHANGE when To is another table. The data moves to the usual directory,
  /// which must be missing or empty; but an external table's renamed partition stays in place.
  PartitionPtr movePartition(const Table &From, const Partition &P, const Table &To,
                             std::vector<std::string> NewValues);
  void dropPartition(const Table &T, const Partition &P, ManagedData Data = ManagedData::Delete);
  /// For one whose rows stay in the table, so that the trash has nothing to keep.
  void dissolvePartition(const Table &T, const Partition &P);

private:
  YamlCatalog &layerOf(const Table &T);
  /// Whether T's files go when it is dropped.
  bool ownsFiles(const Table &T) const;
  /// Whether they move when it, or one of its partitions, is renamed.
  bool movesFiles(const Table &T) const;
  /// Locks the object that the file at Path declares. A temporary one needs no lock.
  void prepareChange(const LockRequest &Object, StringRef Path, bool Temporary);
  void prepareDatabase(StringRef Name);
  void prepareTable(const Table &T);
  void preparePartition(const Table &T, ArrayRef<std::string> Values);

  // These give the object as the transaction has it now, and fail when it is gone.
  DatabasePtr currentDatabase(StringRef Name);
  TablePtr currentTable(const Table &T);
  PartitionPtr currentPartition(const Table &T, const Partition &P);
  /// As currentTable(). A table that only the live catalog has is first copied into the home.
  TablePtr ownTable(const Table &T);
  /// Removes the definition at Path, of T or its partition.
  void dropDefinition(const Table &T, StringRef Path);

  // These lock a name for an object that is to get it, and fail when it is taken.
  void reserveTable(const Table &T);
  void reservePartition(const Table &T, ArrayRef<std::string> Values);

  /// Removes a partition's record, and leaves its data.
  void erasePartition(const Table &T, const Partition &P);

  Transaction &Txn;
};

} // namespace hivec
