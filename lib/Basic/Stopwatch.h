// Times a piece of work.
#pragma once

#include "Basic/LLVM.h"

#include <chrono>

namespace hivec {

inline double secondsOf(function_ref<void()> Work) {
  auto Start = std::chrono::steady_clock::now();
  Work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - Start).count();
}

} // namespace hivec
