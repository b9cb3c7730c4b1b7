// The format strings of Java's Formatter, such as '%-8s %,.2f', in the US locale.
#pragma once

#include "Java/Conventions.h"
#include "Vector/Vector.h"

#include <string>

namespace hivec {

/// Fails with FUNCTION_FAILED when Format is malformed, or does not fit the values in Row of Args.
std::string javaPrintf(StringRef Format, ArrayRef<VectorPtr> Args, size_t Row, Conventions Rules);

} // namespace hivec
