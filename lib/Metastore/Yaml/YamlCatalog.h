// A catalog that is a tree of YAML files, as docs/metastore.md describes it: a folder for each
// database and table, and under a table's a level for each partition key. An object's name is its
// path, so listing parses nothing.
#pragma once

#include "Metastore/Catalog.h"
#include "Metastore/Yaml/CatalogFormat.h"
#include "Metastore/Yaml/DocumentStore.h"

namespace hivec {

class RecentTables;

constexpr StringRef DatabaseFile = "database.yaml", TableFile = "table.yaml";

class YamlCatalog final : public Catalog {
public:
  struct Options {
    /// Its tables are a session's own, and get no ids.
    bool Temporary = false;
    /// False when nothing will be committed, so that a stored table needs no text.
    bool Commits = true;
  };

  YamlCatalog(DocumentStore &Documents, RecentTables &Recent, const CatalogFormat &Format,
              std::string Root, Options How)
      : Documents(Documents), Recent(Recent), Format(Format), Root(std::move(Root)), How(How) {}

  std::vector<std::string> listDatabases() override;
  DatabasePtr getDatabase(StringRef Name) override;
  std::vector<std::string> listTables(StringRef Database) override;
  TablePtr getTable(StringRef Database, StringRef Name) override;
  std::vector<PartitionPtr> getPartitions(const Table &T, ArrayRef<std::string> Names) override;
  /// Also those whose database has no file.
  std::vector<TablePtr> allTables();

  // These write an object's file, and neither check nor change anything else.
  DatabasePtr store(Database New);
  TablePtr store(Table New);
  /// Owner is the table as this catalog has it.
  PartitionPtr store(const TablePtr &Owner, Partition New);

  // Where the files are.
  std::string databaseDirectory(StringRef Name) const;
  std::string databaseFile(StringRef Name) const;
  std::string tableDirectory(StringRef Database, StringRef Name) const;
  std::string tableDirectory(const Table &T) const { return tableDirectory(T.Database, T.Name); }
  std::string tableFile(const Table &T) const;
  std::string partitionsDirectory(const Table &T) const;
  std::string partitionFile(const Table &T, ArrayRef<std::string> Values) const;

private:
  std::vector<std::string> findPartitionNames(const Table &T, FixedKeys Fixed,
                                              PartitionFilter Keep) override;
  std::vector<PartitionPtr> findPartitions(const Table &T, FixedKeys Fixed,
                                           PartitionFilter Keep) override;
  /// The names of the objects whose folders in Directory hold File.
  std::vector<std::string> listObjects(StringRef Directory, StringRef File);
  PartitionPtr readPartition(const TablePtr &Owner, ArrayRef<std::string> Values);

  DocumentStore &Documents;
  RecentTables &Recent;
  const CatalogFormat &Format;
  const std::string Root;
  const Options How;
};

} // namespace hivec
