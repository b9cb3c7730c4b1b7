// The tables that show a table's own metadata, such as db.t.snapshots.
#pragma once

#include "Iceberg/Store.h"
#include "Iceberg/TableView.h"
#include "Storage/Reader.h"

namespace hivec::iceberg {

/// Ignores case.
std::optional<MetadataTable> findMetadataTable(StringRef Name);
StringRef nameOf(MetadataTable Which);
std::vector<std::string> metadataTableNames();

struct ShownColumn {
  std::string Name;
  const Type *Ty;
  std::string Comment = {};
};

std::vector<ShownColumn> columnsOf(MetadataTable Which, const Metadata &Table);

/// A scan that gives the rows of View.Shown for whatever one file it is given. They are all read
/// before this returns.
std::unique_ptr<Scan> makeMetadataScan(Store &Files, const TableView &View, ScanOptions Options);

} // namespace hivec::iceberg
