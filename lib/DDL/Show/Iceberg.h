// What SHOW and DESCRIBE tell of an Iceberg table. Each T has its view.
#pragma once

#include "DDL/TaskContext.h"

namespace hivec::ddl {

/// Sorted. Each is like current-spec-id=1/a=2, or spec-id=0/b=3 for an earlier spec.
std::vector<std::string> icebergPartitionNames(Transaction &Txn, const Table &T);

/// For each field of the current spec, its source column and its transform, such as BUCKET[4].
std::vector<std::pair<std::string, std::string>> describeTransforms(const Table &T);

} // namespace hivec::ddl
