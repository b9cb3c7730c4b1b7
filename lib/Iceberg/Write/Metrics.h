// Gathers the statistics of a file's columns from the rows that go into it.
#pragma once

#include "Iceberg/Manifests/Manifest.h"

namespace hivec::iceberg {

/// How much a manifest says of a column.
struct MetricsMode {
  bool HasCounts = true;
  size_t BoundLength = 16; ///< Of strings and binaries. 0 for no bounds of any type.

  static constexpr size_t Unlimited = SIZE_MAX;
  /// As the table's write.metadata.metrics properties say. Name is like address.city.
  static MetricsMode of(const Metadata &Table, StringRef Name);
};

class MetricsCollector {
public:
  MetricsCollector(ArrayRef<SchemaField> Columns, function_ref<MetricsMode(StringRef Name)> ModeOf);

  /// Columns are as toStored() gives them.
  void add(ArrayRef<VectorPtr> Columns);
  /// Bytes are by the ids of the fields.
  std::vector<ColumnMetrics> finish(const std::map<int32_t, uint64_t> &Bytes) const;

private:
  struct Leaf {
    int32_t Id;
    DataType Ty;
    MetricsMode Mode;
    int64_t Values = 0, Nulls = 0, NaNs = 0;
    Value Least = {}, Most = {};
  };

  void addLeaves(ArrayRef<SchemaField> Fields, const std::string &Prefix, bool IsRepeated,
                 function_ref<MetricsMode(StringRef Name)> ModeOf);
  void addValues(const Vector &Values, size_t &Next);

  std::vector<Leaf> Leaves; ///< In the order of the schema.
};

} // namespace hivec::iceberg
