// A condition on a table's rows, in a form that can be tested against what manifests know of a
// file.
//
// Each source of knowledge, be it a bound or a partition's value, is turned into a range that the
// column's values lie in. A test then matches no row of such a range, all of them, or perhaps some.
#pragma once

#include "Iceberg/Manifests/Manifest.h"

namespace hivec::iceberg {

struct RowFilter {
  enum Test : uint8_t {
    Unknown, ///< It may hold for any row.
    And,     ///< With no terms it is true,
    Or,      ///< and this false.
    IsNull,
    NotNull,
    In,
    NotIn,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    StartsWith,
  };

  Test Kind = Unknown;
  std::vector<RowFilter> Terms = {};
  int32_t FieldId = 0;
  DataType Ty = {};
  bool IsNested = false;
  std::vector<Value> Values = {}; ///< Sorted. None is NULL or NaN.

  /// The fields that it tests.
  void collectFields(std::vector<int32_t> &Ids) const;
};

/// Of which rows a filter is true.
enum class Match : uint8_t { None, Some, All };

Match matchManifest(const RowFilter &Filter, const PartitionSpec &Spec, const ManifestFile &Listed);
/// A delete file is judged by its partition alone.
Match matchFile(const RowFilter &Filter, const PartitionSpec &Spec, const DataFile &File);

} // namespace hivec::iceberg
