// The threads that help a statement's own.
#pragma once

#include "Basic/LLVM.h"

namespace hivec::exec {

/// Calls Work(0) on this thread and Work(1) to Work(Count - 1) each on another. When one throws,
/// Stop is called, and the first exception is thrown again after all have ended.
void runOnThreads(unsigned Count, function_ref<void(unsigned)> Work, function_ref<void()> Stop);

} // namespace hivec::exec
