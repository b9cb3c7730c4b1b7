// The _metadata file of EXPORT and IMPORT, in Hive's own format, so that an export can travel
// either way: JSON that holds the table and each partition in Thrift's JSON protocol.
#pragma once

#include "Metastore/Model.h"

namespace hivec {

constexpr llvm::StringLiteral ExportMetadataName = "_metadata";

struct ExportMetadata {
  Table Source;
  std::vector<Partition> Partitions;
};

std::string printExportMetadata(const ExportMetadata &Export);
/// Fails with INVALID_METADATA.
ExportMetadata parseExportMetadata(StringRef Text);

/// The directory, inside an export, that holds the data of T or of its partition P.
std::string exportedDataDirectory(const Table &T, const Partition *P);

} // namespace hivec
