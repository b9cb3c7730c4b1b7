// What Linux's control groups allow the process.
#pragma once

#include "Basic/LLVM.h"

#include <optional>

namespace hivec::exec {

/// The least memory limit, in bytes, of the process's group and its ancestors, in cgroup v1 and v2.
/// Root is the directory that holds proc/ and sys/.
std::optional<uint64_t> controlGroupMemoryLimit(StringRef Root = "/");

} // namespace hivec::exec
