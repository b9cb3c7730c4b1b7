// Ctrl-C: the first cancels the session's statement, and a second one ends the process.
#pragma once

#include "Exec/Executor.h"

namespace hivec {

/// Holds for its lifetime. The signal also interrupts a read by the thread that made it.
class InterruptScope {
public:
  explicit InterruptScope(Progress &Status);
  InterruptScope(const InterruptScope &) = delete;
  InterruptScope &operator=(const InterruptScope &) = delete;
  ~InterruptScope();
};

} // namespace hivec
