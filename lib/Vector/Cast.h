// Conversions between types, as CAST does them.
#pragma once

#include "Java/Conventions.h"
#include "Vector/Vector.h"

namespace hivec {

/// Whether CAST accepts the pair. Nested types convert part by part, structs by position.
bool canCast(const Type *From, const Type *To);

/// Values, which is constant or has Rows rows, as type To. A constant gives a constant, and so may
/// NULLs alone. A value that does not convert becomes NULL. Of the pairs that CAST refuses, BINARY
/// converts as text does, anything converts to text, and the rest give NULL.
VectorPtr castVector(const VectorPtr &Values, size_t Rows, const Type *To, Conventions Rules);

/// Java's cast to an integer of Bits bits: NaN is 0, and a value out of range is first brought to
/// the nearest int or long.
int64_t truncateDouble(double Value, unsigned Bits);

} // namespace hivec
