#include "IO/ChildProcess.h"

#include "Basic/Error.h"

#include <llvm/Support/Errno.h>

#include <array>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hivec {

void ChildProcess::Descriptor::close() {
  if (Number >= 0)
    ::close(std::exchange(Number, -1));
}

static std::vector<char *> pointersTo(const std::vector<std::string> &Words) {
  std::vector<char *> Pointers;
  Pointers.reserve(Words.size());
  for (const std::string &Word : Words)
    Pointers.push_back(const_cast<char *>(Word.c_str()));
  return Pointers;
}

/// Gives 0, or an errno code.
static int spawn(const ChildProcess::Launch &How, int Input, int Output, int &Id) {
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
  posix_spawn_file_actions_adddup2(&Actions, Input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&Actions, Output, STDOUT_FILENO);
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  sigset_t Signals;
  sigemptyset(&Signals);
  posix_spawnattr_setsigmask(&Attributes, &Signals);
  sigaddset(&Signals, SIGPIPE);
  posix_spawnattr_setsigdefault(&Attributes, &Signals);
  posix_spawnattr_setflags(&Attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
  int Code = posix_spawnp(&Id, Words[0], &Actions, &Attributes, Words.data(), Environment.data());
  posix_spawnattr_destroy(&Attributes);
  posix_spawn_file_actions_destroy(&Actions);
  return Code;
}

ChildProcess::ChildProcess(const Launch &How, std::function<void()> CheckCancelled)
    : CheckCancelled(std::move(CheckCancelled)) {
  Descriptor TheirOutput;
  auto OpenPipe = [](Descriptor &Read, Descriptor &Write) {
    std::array<int, 2> Ends = {-1, -1};
    int Code = ::pipe2(Ends.data(), O_CLOEXEC) == 0 ? 0 : errno;
    Read.Number = Ends[0];
    Write.Number = Ends[1];
    return Code;
  };
  int Code = OpenPipe(TheirInput, Input);
  Code = Code ? Code : OpenPipe(Output, TheirOutput);
  Code = Code ? Code : spawn(How, TheirInput.Number, TheirOutput.Number, Id);
  if (Code)
    fail(ErrorMsg::SCRIPT_INIT_ERROR, "cannot run '{}': {}", How.Words[0],
         llvm::sys::StrError(Code));
  ::fcntl(Input.Number, F_SETFL, O_NONBLOCK);
}

ChildProcess::~ChildProcess() {
  if (Id == 0)
    return;
  ::kill(-Id, SIGKILL);
  llvm::sys::RetryAfterSignal(-1, ::waitpid, Id, nullptr, 0);
}

bool ChildProcess::pump(Receiver Receive) {
  constexpr int PollMillis = 100;
  CheckCancelled();
  std::array<pollfd, 2> Pipes = {{{Input.Number, POLLOUT, 0}, {Output.Number, POLLIN, 0}}};
  ::poll(Pipes.data(), Pipes.size(), PollMillis);
  if (Pipes[1].revents) {
    std::array<char, 1 << 16> Bytes;
    ssize_t Count =
        llvm::sys::RetryAfterSignal(-1, ::read, Output.Number, Bytes.data(), Bytes.size());
    if (Count <= 0)
      Output.close();
    else
      Abandoned = !Receive({Bytes.data(), size_t(Count)});
  }
  return Pipes[0].revents != 0;
}

/// As write(), but a closed pipe gives EPIPE alone, and no signal.
static ssize_t writeQuietly(int Descriptor, StringRef Bytes) {
  sigset_t Pipe, Before;
  sigemptyset(&Pipe);
  sigaddset(&Pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &Pipe, &Before);
  ssize_t Count = ::write(Descriptor, Bytes.data(), Bytes.size());
  int Code = errno;
  timespec Now{};
  sigtimedwait(&Pipe, nullptr, &Now);
  pthread_sigmask(SIG_SETMASK, &Before, nullptr);
  errno = Code;
  return Count;
}

bool ChildProcess::write(StringRef Bytes, Receiver Receive) {
  while (!Bytes.empty() && !Abandoned) {
    if (!pump(Receive)) {
      if (Output.Number < 0)
        TheirInput.close();
      continue;
    }
    ssize_t Count = writeQuietly(Input.Number, Bytes);
    if (Count < 0 && errno != EAGAIN && errno != EINTR)
      return false;
    Bytes = Bytes.drop_front(std::max<ssize_t>(Count, 0));
  }
  return !Abandoned;
}

bool ChildProcess::leftInput() const {
  int Unread = 0;
  return ::ioctl(TheirInput.Number, FIONREAD, &Unread) == 0 && Unread > 0;
}

std::optional<int> ChildProcess::finish(Receiver Receive) {
  constexpr int SignalledStatus = 128;
  Input.close();
  while (Output.Number >= 0 && !Abandoned)
    pump(Receive);
  if (Abandoned)
    return std::nullopt;
  int Status = 0;
  for (unsigned Micros = 50; ::waitpid(Id, &Status, WNOHANG) == 0;
       Micros = std::min(2 * Micros, 50'000u)) {
    CheckCancelled();
    ::usleep(Micros);
  }
  Id = 0;
  return WIFEXITED(Status) ? WEXITSTATUS(Status) : SignalledStatus + WTERMSIG(Status);
}

} // namespace hivec
