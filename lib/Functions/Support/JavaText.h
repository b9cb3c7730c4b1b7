// For the functions that Hive writes on Java's strings, and not on the bytes of its own Text.
#pragma once

#include "Functions/Function.h"

namespace hivec {

/// Values itself, or a copy of text in which each malformed sequence is U+FFFD.
VectorPtr wellFormed(const VectorPtr &Values);

/// The same kernel, to which all text comes well formed.
BoundScalar onJavaText(const BoundScalar &Inner);

} // namespace hivec
