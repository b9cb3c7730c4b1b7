// What the catalog keeps of an Iceberg table. Its metadata file is the truth. The record names that
// file, and repeats its columns, properties and a few figures under the keys that Hive uses, so
// that a check needs no file.
#pragma once

#include "Iceberg/Metadata/Evolution.h"
#include "Iceberg/Metadata/Metadata.h"
#include "Metastore/Model.h"

namespace hivec {

constexpr llvm::StringLiteral IcebergCatalogKey = "iceberg.catalog";
/// The value of that key for a table whose directory says which version is current.
constexpr llvm::StringLiteral LocationBasedCatalog = "location_based_table";

/// Gives T the classes and the marks of an Iceberg table, and makes its partition keys columns.
void markAsIceberg(Table &T);

/// Whether a table's parameter is kept up to date from its metadata, rather than declared.
bool isIcebergState(StringRef Key);
/// Gives the metadata what a parameter of the table stands for there, if anything. Without Text it
/// takes that away.
void passProperty(iceberg::Metadata &To, StringRef Key, std::optional<StringRef> Text);

/// Like Hive, has a table of version 2 use delete files unless its properties say otherwise.
void preferMergeOnRead(iceberg::Metadata &Version);

/// With new ids.
iceberg::Schema schemaFor(ArrayRef<Column> Columns, iceberg::Widening Narrow);
std::vector<Column> columnsOfSchema(const iceberg::Schema &Of);
/// Sets numFiles, numRows and totalSize. Of may be null.
void recordSizes(Parameters &Params, const iceberg::Snapshot *Of);
/// Brings T's record up to date with a version, except for the name of its file.
void recordVersion(Table &T, const iceberg::Metadata &Version);

/// Whether it has a copy of the schema. With one, it has the current partition spec too.
bool recordsIcebergSchema(const Table &T);
void forgetIcebergSchema(Table &T);
/// Leaves the record of an empty table, with the same schema and partition spec.
void forgetIcebergFiles(Table &T);
/// An empty table at T's location. T's partition keys follow Partitioning, as identities.
iceberg::Metadata emptyMetadata(const Table &T, iceberg::Schema Shape,
                                std::vector<iceberg::WantedPartition> Partitioning);
/// An empty table with T's columns and properties, and with its partition spec if that is recorded.
iceberg::Metadata declaredMetadata(const Table &T);
/// The items of PARTITIONED BY SPEC (...) for that; none for a table of another format.
std::vector<std::string> declaredTransforms(const Table &T);

} // namespace hivec
