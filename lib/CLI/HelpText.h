// What `hivec --help` prints.
#pragma once

#include "Basic/LLVM.h"

namespace hivec {

StringRef helpText();

} // namespace hivec
