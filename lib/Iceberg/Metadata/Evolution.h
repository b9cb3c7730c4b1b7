// Makes a table's first metadata, and changes its schema, its partition spec and its properties.
// Each fails with GENERIC_ERROR for what Iceberg forbids.
#pragma once

#include "Iceberg/Metadata/Metadata.h"

namespace hivec::iceberg {

/// A field that a spec is to have.
struct WantedPartition {
  int32_t SourceId;
  Transform How;
  std::string Name = {}; ///< Empty for the usual one.
};

/// Its fields that are not void.
std::vector<WantedPartition> partitioningOf(const PartitionSpec &Spec);

/// Shape has its ids.
Metadata newTable(Schema Shape, ArrayRef<WantedPartition> Partitioning);

void setPartitionSpec(Metadata &Table, ArrayRef<WantedPartition> Partitioning);

/// Makes Columns the current schema. Those without an id are new. The others may have been renamed,
/// moved or promoted, and any that it lacks are dropped.
void setColumns(Metadata &Table, std::vector<SchemaField> Columns);

/// Also takes format-version, which is no property.
void setProperty(Metadata &Table, StringRef Key, StringRef Text);

/// How a statement changes rows.
enum class RowChangeMode : uint8_t { CopyOnWrite, MergeOnRead };
/// Statement is delete, update or merge.
RowChangeMode rowChangeMode(const Metadata &Table, StringRef Statement);

} // namespace hivec::iceberg
