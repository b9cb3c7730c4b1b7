// Signals. Ctrl-C cancels the running statement. A second one, SIGTERM, SIGHUP or a closed pipe
// ends the process, once it has removed its temporary files.
#pragma once

#include "Exec/Executor.h"

namespace hivec {

/// Runs Program on a thread with a large stack. If a signal ends it, this does not return.
void runUntilSignal(function_ref<void()> Program);
/// Whether the process is ending by a signal, so that what fails now is not worth a message.
bool isEnding();

/// Lets signals cancel statements, for its lifetime. Ctrl-C also interrupts a read by the thread
/// that made it.
class InterruptScope {
public:
  explicit InterruptScope(Progress &Status);
  InterruptScope(const InterruptScope &) = delete;
  InterruptScope &operator=(const InterruptScope &) = delete;
  ~InterruptScope();
};

} // namespace hivec
