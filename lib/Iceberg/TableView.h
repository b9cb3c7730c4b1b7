// What one name in a statement stands for: a version of a table, and what of it is meant.
#pragma once

#include "Iceberg/Metadata/Metadata.h"

#include <memory>

namespace hivec::iceberg {

struct RowFilter;

enum class MetadataTable : uint8_t {
  AllDataFiles,
  AllDeleteFiles,
  AllEntries,
  AllFiles,
  AllManifests,
  DataFiles,
  DeleteFiles,
  Entries,
  Files,
  History,
  Manifests,
  MetadataLogEntries,
  Partitions,
  Refs,
  Snapshots,
};

/// The virtual columns that a scan can add, in ScanOptions::FormatColumns.
enum class VirtualColumn : uint8_t { SpecId, PartitionHash, FilePath, RowPosition };

struct TableView {
  explicit TableView(std::shared_ptr<const Metadata> Version, std::string File = {})
      : Table(std::move(Version)), MetadataFile(std::move(File)), Rows(Table->head()),
        Shape(&Table->schema()) {}

  std::shared_ptr<const Metadata> Table;
  std::string MetadataFile; ///< Its location. Empty for a table that has none yet.
  /// Only in a check: the metadata is out of reach, and this is what the catalog tells of it.
  bool IsAssumed = false;
  bool IsQualified = false; ///< Whether the name has a third part, or a time.

  const Snapshot *Rows; ///< Null when there are none.
  const Schema *Shape;
  std::string Branch = MainBranch.str(); ///< Where writes go.
  std::optional<MetadataTable> Shown;    ///< In place of the rows.
  /// The files in which it holds for no row need not be read. May be null.
  std::shared_ptr<const RowFilter> Filter;
};

} // namespace hivec::iceberg
