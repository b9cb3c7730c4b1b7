// Rounding, for the functions that share it.
#pragma once

#include "Functions/Function.h"

namespace hivec {

/// trunc(number[, digits])
BoundScalar bindNumberTruncation(CallSite &Call);

} // namespace hivec
