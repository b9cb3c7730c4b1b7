// The text of the metastore's files, which docs/metastore.md describes.
#pragma once

#include "Metastore/Model.h"

namespace hivec {

class CatalogFormat {
public:
  /// Locations under Warehouse, itself a location, are written relative to it.
  explicit CatalogFormat(std::string Warehouse) : Warehouse(std::move(Warehouse)) {}

  // An id of 0 is left out, so that printIds() can be put in front of the text later.
  std::string print(Database D) const;
  std::string print(Table T) const;
  std::string print(Partition P, const Table &Parent) const;
  static std::string print(const AccessPolicy &Policy);
  static std::string print(const std::vector<Compaction> &Compactions);
  static std::string printIds(int64_t Id, int64_t StorageId);

  // These fail with CORRUPT_METADATA. An object's name comes from its path, not from its file.
  Database parseDatabase(StringRef Text, StringRef Path) const;
  Table parseTable(StringRef Text, StringRef Path) const;
  Partition parsePartition(StringRef Text, StringRef Path, const Table &Parent,
                           std::vector<std::string> Values) const;
  /// The location in a table's or partition's file, without parsing it: empty when it has none, and
  /// nothing when it is not written as print() writes it.
  std::optional<std::string> peekLocation(StringRef Text) const;
  static AccessPolicy parseAccessPolicy(StringRef Text, StringRef Path);
  static std::vector<Compaction> parseCompactions(StringRef Text, StringRef Path);

private:
  void makeRelative(std::string &Place) const;
  void makeAbsolute(std::string &Place) const;
  void makeRelative(StorageDescriptor &Storage) const;
  void makeAbsolute(StorageDescriptor &Storage) const;

  std::string Warehouse;
};

} // namespace hivec
