#include "IO/Process/Process.h"

#include <llvm/Support/Errno.h>

#include <csignal>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hivec {

static std::vector<char *> pointersTo(const std::vector<std::string> &Words) {
  std::vector<char *> Pointers;
  Pointers.reserve(Words.size());
  for (const std::string &Word : Words)
    Pointers.push_back(const_cast<char *>(Word.c_str()));
  return Pointers;
}

Process::Process(const Launch &How, Streams Standard, ErrorMsg OnFailure)
    : HasOwnGroup(How.HasOwnGroup) {
  // posix_spawn has no portable way to change the directory.
  std::vector<std::string> Command = How.Words;
  if (!How.Directory.empty())
    Command.insert(Command.begin(), {"/bin/sh", "-c", R"(cd "$0" && exec "$@")", How.Directory});
  std::vector<char *> Words = pointersTo(Command), Environment = pointersTo(How.Environment);
  Words.push_back(nullptr);
  for (char **Entry = environ; *Entry; ++Entry)
    Environment.push_back(*Entry);
  Environment.push_back(nullptr);

  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  posix_spawn_file_actions_adddup2(&Actions, Standard.Input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&Actions, Standard.Output, STDOUT_FILENO);
  if (Standard.Errors != STDERR_FILENO)
    posix_spawn_file_actions_adddup2(&Actions, Standard.Errors, STDERR_FILENO);
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  // The server blocks some signals and ignores SIGPIPE, and a child would inherit both.
  sigset_t Signals;
  sigemptyset(&Signals);
  posix_spawnattr_setsigmask(&Attributes, &Signals);
  sigaddset(&Signals, SIGPIPE);
  posix_spawnattr_setsigdefault(&Attributes, &Signals);
  posix_spawnattr_setflags(&Attributes, (HasOwnGroup ? POSIX_SPAWN_SETPGROUP : 0) |
                                            POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
  int Code = posix_spawnp(&Id, Words[0], &Actions, &Attributes, Words.data(), Environment.data());
  posix_spawnattr_destroy(&Attributes);
  posix_spawn_file_actions_destroy(&Actions);
  if (Code)
    fail(OnFailure, "cannot run '{}': {}", How.Words[0], llvm::sys::StrError(Code));
}

Process::~Process() {
  if (Ended)
    return;
  ::kill(HasOwnGroup ? -Id : Id, SIGKILL);
  wait();
}

void Process::reap(int Options) {
  constexpr int SignalledStatus = 128;
  int Status = 0;
  if (Ended || llvm::sys::RetryAfterSignal(-1, ::waitpid, Id, &Status, Options) == 0)
    return;
  Ended = WIFEXITED(Status) ? Ending{WEXITSTATUS(Status)}
                            : Ending{SignalledStatus + WTERMSIG(Status), /*BySignal=*/true};
}

std::optional<Process::Ending> Process::poll() {
  reap(WNOHANG);
  return Ended;
}

Process::Ending Process::wait() {
  reap(0);
  return *Ended;
}

void Process::terminate() {
  if (!poll())
    ::kill(Id, SIGTERM);
  wait();
}

} // namespace hivec
