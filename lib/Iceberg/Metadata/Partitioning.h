// Partition specs, and the transforms by which a row's values decide its partition.
#pragma once

#include "Iceberg/Metadata/Value.h"

namespace hivec::iceberg {

struct Transform {
  enum Function : uint8_t { Identity, Bucket, Truncate, Year, Month, Day, Hour, Void };

  Function Kind = Identity;
  int32_t Width = 0; ///< The number of buckets, or what to truncate to.

  bool operator==(const Transform &) const = default;

  bool isOfTime() const { return Kind >= Year && Kind <= Hour; }
  bool hasWidth() const { return Kind == Bucket || Kind == Truncate; }
  /// As the metadata spells it: bucket[16].
  std::string name() const;
  /// Without the width.
  StringRef functionName() const;
  static std::optional<Function> findFunction(StringRef Name);
  static std::optional<Transform> parse(StringRef Name);

  bool appliesTo(DataType Source) const;
  DataType resultType(DataType Source) const;
  Value apply(const Value &Of, DataType Source) const;
  /// The first source value that gives Result, for a transform of time.
  Int128 startOf(int64_t Result, DataType Source) const;
  /// Result, as it is spelled in a partition's path.
  std::string spell(const Value &Result, DataType Source) const;
};

struct PartitionField {
  int32_t SourceId = 0, Id = 0;
  std::string Name;
  Transform How;
  DataType Source; ///< In the latest schema that has it.

  DataType type() const { return How.resultType(Source); }
};

/// A value for each field of a spec.
using PartitionValues = std::vector<Value>;

struct PartitionSpec {
  static constexpr int32_t FirstFieldId = 1000;

  int32_t Id = 0;
  std::vector<PartitionField> Fields;

  bool isPartitioned() const;
  /// a=1/b_day=2024-01-31, escaped as a URL's query is.
  std::string pathOf(const PartitionValues &Values) const;
};

} // namespace hivec::iceberg
