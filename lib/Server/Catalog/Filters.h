// The filters by which clients choose partitions and tables, such as:
// ds >= "2024-01-01" and (hr = 1 or hr = 2). An empty one keeps all. One that cannot be read fails
// with INVALID_JDO_FILTER_EXPRESSION.
#pragma once

#include "Metastore/Model.h"

#include <functional>

namespace hivec::calls {

/// Takes a value for each partition key.
using PartitionPredicate = std::function<bool(ArrayRef<std::string> Values)>;
PartitionPredicate parsePartitionFilter(StringRef Text, ArrayRef<Column> Keys);

using TablePredicate = std::function<bool(const Table &)>;
/// Its keys are a table's owner, its time of last access and its properties. No comparison holds
/// for a property that the table lacks.
TablePredicate parseTableFilter(StringRef Text);

} // namespace hivec::calls
