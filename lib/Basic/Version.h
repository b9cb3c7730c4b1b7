// The version of hivec.
#pragma once

#include "Basic/LLVM.h"

namespace hivec {

/// What --version prints, with its line end.
StringRef versionText();

} // namespace hivec
