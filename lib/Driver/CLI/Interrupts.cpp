#include "Driver/CLI/Interrupts.h"

#include <csignal>
#include <pthread.h>

namespace hivec {

static std::atomic<bool> *Cancelled;
static pthread_t Owner;

static void onInterrupt(int Signal) {
  if (!pthread_equal(pthread_self(), Owner)) {
    pthread_kill(Owner, Signal);
  } else if (Cancelled->exchange(true)) {
    std::signal(Signal, SIG_DFL);
    std::raise(Signal);
  }
}

InterruptScope::InterruptScope(Progress &Status) {
  Cancelled = &Status.Cancelled;
  Owner = pthread_self();
  struct sigaction Action{};
  Action.sa_handler = onInterrupt;
  sigaction(SIGINT, &Action, nullptr);
}

InterruptScope::~InterruptScope() { std::signal(SIGINT, SIG_DFL); }

} // namespace hivec
