#include "CLI/Interrupts.h"

#include "Basic/Limits.h"
#include "Warehouse/ThrowawayHomes.h"

#include <llvm/Support/thread.h>

#include <csignal>
#include <pthread.h>
#include <semaphore.h>

namespace hivec {
namespace {

/// How long a cancelled statement gets to clean up. One that waits for a pipe never notices.
constexpr time_t GraceSeconds = 1;

std::atomic<std::atomic<bool> *> Cancelled;
pthread_t Owner;
std::atomic<int> EndingSignal;
/// Posted when the program is done, and for each signal that ends it.
sem_t Wake;

void onSignal(int Signal) {
  std::atomic<bool> *Flag = Cancelled;
  if (Flag && Signal == SIGINT && !pthread_equal(pthread_self(), Owner)) {
    pthread_kill(Owner, Signal);
    return;
  }
  if (Flag && !Flag->exchange(true) && Signal == SIGINT)
    return;
  if (int None = 0; EndingSignal.compare_exchange_strong(None, Signal))
    sem_post(&Wake);
}

void handle(int Signal) {
  struct sigaction Action{};
  Action.sa_handler = onSignal;
  sigaction(Signal, &Action, nullptr);
}

/// As under nohup.
bool isIgnored(int Signal) {
  struct sigaction Inherited{};
  sigaction(Signal, nullptr, &Inherited);
  return Inherited.sa_handler == SIG_IGN;
}

} // namespace

void runUntilSignal(function_ref<void()> Program) {
  sem_init(&Wake, /*pshared=*/0, 0);
  for (int Signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE})
    if (!isIgnored(Signal))
      handle(Signal);
  std::signal(SIGXFSZ, [](int) {}); // So that a write beyond `ulimit -f` fails as on a full disk.
  std::atomic<bool> IsDone = false;
  llvm::thread Worker(std::optional(ThreadStackSize), [&] {
    Program();
    IsDone = true;
    sem_post(&Wake);
  });
  while (!IsDone && !isEnding())
    sem_wait(&Wake);
  if (!isEnding())
    return Worker.join();

  timespec Deadline{};
  clock_gettime(CLOCK_REALTIME, &Deadline);
  Deadline.tv_sec += GraceSeconds;
  while (!IsDone && (sem_timedwait(&Wake, &Deadline) == 0 || errno == EINTR))
    continue;
  removeThrowawayHomes();
  std::signal(EndingSignal, SIG_DFL);
  std::raise(EndingSignal);
  std::_Exit(128 + EndingSignal); // The first process of a container is deaf to its own signals.
}

bool isEnding() { return EndingSignal != 0; }

InterruptScope::InterruptScope(Progress &Status) {
  Owner = pthread_self();
  Cancelled = &Status.Cancelled;
  handle(SIGINT);
  if (isEnding())
    Status.Cancelled = true;
}

InterruptScope::~InterruptScope() { Cancelled = nullptr; }

} // namespace hivec
