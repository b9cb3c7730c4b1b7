// hivesql hdfswc: counts rows without a table.
#pragma once

#include "Basic/LLVM.h"

namespace hivec {

/// The rows of the data files under a local path. Each file's first bytes tell its format.
uint64_t countRowsUnder(StringRef Path);

} // namespace hivec
