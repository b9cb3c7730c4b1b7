// Unpacks a block of Snappy. Most of a Parquet scan's time goes here, and on the short, regular
// matches of numeric columns this takes less than half as long as the library's decoder.
#pragma once

#include "Basic/LLVM.h"

#include <string>

namespace hivec {

/// Replaces what Out held. Throws Damage, also for a block that claims more than Limit bytes.
void unpackSnappy(StringRef Packed, size_t Limit, std::string &Out);

} // namespace hivec
