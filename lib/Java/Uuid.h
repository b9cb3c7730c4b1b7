// The text of java.util.UUID.
#pragma once

#include "Basic/LLVM.h"

#include <string>

namespace hivec {

/// Bytes has the 16 of a UUID.
std::string spellUuid(StringRef Bytes);
/// A version 4 UUID.
std::string randomUuid();

} // namespace hivec
