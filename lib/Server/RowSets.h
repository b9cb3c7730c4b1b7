// Results in HiveServer2's columnar form.
#pragma once

#include "Vector/Vector.h"

#include <HiveServer2_types.h>

namespace hivec {

hs2::Schema encodeSchema(ArrayRef<Field> Columns);
hs2::RowSet encodeRows(ArrayRef<VectorPtr> Values, size_t Begin, size_t Count);

} // namespace hivec
