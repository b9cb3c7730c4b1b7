// The process's environment variables.
#pragma once

#include "Basic/LLVM.h"

#include <llvm/Support/Process.h>

namespace hivec {

/// Empty when it is not set.
inline std::string environmentValue(StringRef Name) {
  return llvm::sys::Process::GetEnv(Name).value_or("");
}

} // namespace hivec
