#include "IO/Process/ChildProcess.h"

#include "Basic/Error.h"

#include <llvm/Support/Errno.h>

#include <array>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace hivec {

void ChildProcess::Descriptor::close() {
  if (Number >= 0)
    ::close(std::exchange(Number, -1));
}

ChildProcess::ChildProcess(const Process::Launch &How, std::function<void()> CheckCancelled,
                           std::function<void(StringRef)> ReceiveErrors)
    : CheckCancelled(std::move(CheckCancelled)), ReceiveErrors(std::move(ReceiveErrors)) {
  Descriptor TheirOutput, TheirErrors;
  auto OpenPipe = [](Descriptor &Read, Descriptor &Write) {
    std::array<int, 2> Ends = {-1, -1};
    int Code = ::pipe2(Ends.data(), O_CLOEXEC) == 0 ? 0 : errno;
    Read.Number = Ends[0];
    Write.Number = Ends[1];
    return Code;
  };
  int Code = OpenPipe(TheirInput, Input);
  Code = Code ? Code : OpenPipe(Output, TheirOutput);
  Code = Code ? Code : OpenPipe(Errors, TheirErrors);
  if (Code)
    fail(ErrorMsg::SCRIPT_INIT_ERROR, "cannot run '{}': {}", How.Words[0],
         llvm::sys::StrError(Code));
  Child.emplace(How, Process::Streams{TheirInput.Number, TheirOutput.Number, TheirErrors.Number},
                ErrorMsg::SCRIPT_INIT_ERROR);
  ::fcntl(Input.Number, F_SETFL, O_NONBLOCK);
  ::fcntl(Errors.Number, F_SETFL, O_NONBLOCK);
}

bool ChildProcess::passErrors() {
  if (Errors.Number < 0)
    return false;
  std::array<char, 1 << 16> Bytes;
  ssize_t Count =
      llvm::sys::RetryAfterSignal(-1, ::read, Errors.Number, Bytes.data(), Bytes.size());
  if (Count == 0)
    Errors.close();
  if (Count > 0)
    ReceiveErrors({Bytes.data(), size_t(Count)});
  return Count > 0;
}

bool ChildProcess::pump(Receiver Receive) {
  constexpr int PollMillis = 100;
  CheckCancelled();
  std::array<pollfd, 3> Pipes = {
      {{Input.Number, POLLOUT, 0}, {Output.Number, POLLIN, 0}, {Errors.Number, POLLIN, 0}}};
  ::poll(Pipes.data(), Pipes.size(), PollMillis);
  if (Pipes[2].revents)
    passErrors();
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
  Input.close();
  while (Output.Number >= 0 && !Abandoned)
    pump(Receive);
  if (Abandoned)
    return std::nullopt;
  for (unsigned Micros = 50; !Child->poll(); Micros = std::min(2 * Micros, 50'000u)) {
    CheckCancelled();
    if (!passErrors())
      ::usleep(Micros);
  }
  // One read takes what a pipe holds. Waiting for its end would wait for all that the process
  // started.
  passErrors();
  return Child->wait().Status;
}

} // namespace hivec
