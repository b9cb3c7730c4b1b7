// The ids that the specification gives to the fields of manifests and manifest lists.
#pragma once

#include <cstdint>

namespace hivec::iceberg::field {

// An entry of a manifest.
constexpr int32_t Status = 0, SnapshotId = 1, File = 2, Sequence = 3, FileSequence = 4;

// Its file.
constexpr int32_t Path = 100, Format = 101, Partition = 102, Records = 103, Bytes = 104,
                  BlockSize = 105, ColumnSizes = 108, ValueCounts = 109, NullCounts = 110,
                  LowerBounds = 125, UpperBounds = 128, KeyMetadata = 131, SplitOffsets = 132,
                  Content = 134, EqualityIds = 135, NaNCounts = 137, SortOrderId = 140;

// An entry of a manifest list.
constexpr int32_t ManifestPath = 500, ManifestBytes = 501, SpecId = 502, AddedSnapshotId = 503,
                  AddedFiles = 504, ExistingFiles = 505, DeletedFiles = 506, Partitions = 507,
                  AddedRows = 512, ExistingRows = 513, DeletedRows = 514, ManifestSequence = 515,
                  MinSequence = 516, ManifestContent = 517, ManifestKeyMetadata = 519;

// Its summary of a partition field.
constexpr int32_t HasNull = 509, LowerBound = 510, UpperBound = 511, HasNaN = 518;

} // namespace hivec::iceberg::field
