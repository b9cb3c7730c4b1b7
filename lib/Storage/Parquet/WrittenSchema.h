// The schema of a Parquet file that is being written. It has the types that Hive uses: fixed-length
// decimals, and timestamps as TimeLayout says. Columns that have ids get Iceberg's.
#pragma once

#include "Storage/Parquet/TimeLayout.h"

#include <parquet/schema.h>

namespace hivec::pq {

/// Fails for a type that Parquet cannot store.
std::shared_ptr<parquet::schema::GroupNode> schemaToWrite(const FormatSpec &Spec,
                                                          const TimeLayout &Times);

} // namespace hivec::pq
