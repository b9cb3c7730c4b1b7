// Vectors as bytes, for the spill file. Only the process that wrote them reads them, so values are
// copied as they lie in memory: the number of rows, the NULL flags if there are any, the values,
// and then each child in the same way. A string is its length and its bytes.
#pragma once

#include "Vector/Vector.h"

namespace hivec::exec {

/// Appends a flat vector to Out.
void serialize(const Vector &Values, std::string &Out);
/// Reads one vector, and moves In past it.
VectorPtr deserialize(const Type *Ty, const char *&In);

} // namespace hivec::exec
