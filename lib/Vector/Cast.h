// Conversions between types, as CAST does them.
#pragma once

#include "Vector/Vector.h"

namespace hivec {

/// Whether CAST accepts the pair. Nested types convert part by part, structs by position.
bool canCast(const Type *From, const Type *To);

/// Values, which is constant or has Rows rows, as type To; a constant gives a constant. A value
/// that does not convert becomes NULL. Pairs of primitives that CAST refuses convert through their
/// text, as they do when a file is read under another schema; other such pairs give NULL.
VectorPtr castVector(const VectorPtr &Values, size_t Rows, const Type *To);

} // namespace hivec
