// The filters of get_partitions_by_filter, such as: ds >= "2024-01-01" and (hr = 1 or hr = 2).
#pragma once

#include "Metastore/Model.h"

#include <functional>

namespace hivec {

/// Takes a value for each partition key.
using PartitionPredicate = std::function<bool(ArrayRef<std::string> Values)>;

/// Fails with INVALID_JDO_FILTER_EXPRESSION. An empty filter keeps all.
PartitionPredicate parsePartitionFilter(StringRef Text, ArrayRef<Column> Keys);

} // namespace hivec
