// Reads the same fields from a table's files, whichever of the three formats each has.
#pragma once

#include "Iceberg/Read/ScanPlan.h"
#include "Storage/Reader.h"

namespace hivec::iceberg {

/// Under which files of that format hold these fields, in their storedType().
FormatSpec formatSpecFor(FileKind Format, ArrayRef<SchemaField> Fields,
                         ArrayRef<MappedName> Mapping = {});

/// Thread-safe.
class FileScans {
public:
  /// Batches have a column for each of Fields, and then what Options asks for besides.
  FileScans(std::vector<SchemaField> Fields, std::vector<MappedName> Mapping, ScanOptions Options);

  ArrayRef<SchemaField> fields() const { return Fields; }
  const Scan &of(const PlannedFile &Planned) const;
  /// Fails when the file is missing, or is not the one that its manifest describes.
  static FileStatus examine(const PlannedFile &Planned);

private:
  const std::vector<SchemaField> Fields;
  const std::vector<MappedName> Mapping;
  ScanOptions Options;
  mutable std::mutex Mutex;
  mutable std::map<FileKind, std::unique_ptr<Scan>> ByFormat;
};

} // namespace hivec::iceberg
