#include "Iceberg/Manifests/Manifest.h"

#include <llvm/ADT/STLExtras.h>

namespace hivec::iceberg {

const ColumnMetrics *DataFile::metricsOf(int32_t FieldId) const {
  auto Found = std::ranges::lower_bound(Metrics, FieldId, {}, &ColumnMetrics::Id);
  return Found != Metrics.end() && Found->Id == FieldId ? &*Found : nullptr;
}

StringRef formatName(FileKind Format) {
  return Format == FileKind::Orc ? "ORC" : Format == FileKind::Avro ? "AVRO" : "PARQUET";
}

FileKind formatNamed(StringRef Name) {
  for (FileKind Format : FileFormats)
    if (Name.equals_insensitive(formatName(Format)))
      return Format;
  return FileKind::Unknown;
}

} // namespace hivec::iceberg
