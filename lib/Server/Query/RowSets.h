// Results in HiveServer2's columnar form.
#pragma once

#include "Java/Conventions.h"
#include "Vector/Vector.h"

#include <HiveServer2_types.h>

namespace hivec {

/// Without KnowsZones, the client is told that a timestamp with a zone is a string.
hs2::Schema encodeSchema(ArrayRef<Field> Columns, bool KnowsZones);
/// Values are the rows of a result from FirstRow on.
hs2::RowSet encodeRows(ArrayRef<VectorPtr> Values, size_t FirstRow, Conventions Rules);

} // namespace hivec
