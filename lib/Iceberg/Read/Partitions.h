// The partitions that a snapshot has files in, with what those add up to.
#pragma once

#include "Iceberg/Manifests/Manifest.h"

#include <array>

namespace hivec::iceberg {

/// The fields of all of a table's specs, by id, each once.
std::vector<PartitionField> allPartitionFields(const Metadata &Table);
/// A value for each of Fields, which is NULL where the file's spec lacks that one.
PartitionValues valuesUnder(ArrayRef<PartitionField> Fields, const Metadata &Table,
                            const DataFile &File);

struct PartitionTotals {
  struct Files {
    int64_t Count = 0, Records = 0, Bytes = 0;
  };

  int32_t SpecId = 0;
  PartitionValues Own;                  ///< Under that spec.
  std::array<Files, 3> ByContent;       ///< Indexed by Content.
  const Snapshot *LastChange = nullptr; ///< Null when it has expired.
};

/// By their values under allPartitionFields(). Of may be null.
std::map<PartitionValues, PartitionTotals> listPartitions(Store &Files, const Metadata &Table,
                                                          const Snapshot *Of);

} // namespace hivec::iceberg
