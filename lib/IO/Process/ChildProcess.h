// A process that is fed on its standard input while its standard output is read.
#pragma once

#include "IO/Process/Process.h"

#include <functional>
#include <optional>

namespace hivec {

/// It is killed, with all that it started, if it is still running when this is destroyed.
class ChildProcess {
public:
  /// Takes some of the output, and says whether it wants more.
  using Receiver = function_ref<bool(StringRef)>;

  /// Fails with SCRIPT_INIT_ERROR. CheckCancelled is called during each wait, and ends it by
  /// throwing. ReceiveErrors takes what the process writes to its standard error.
  ChildProcess(const Process::Launch &How, std::function<void()> CheckCancelled,
               std::function<void(StringRef)> ReceiveErrors);
  ChildProcess(const ChildProcess &) = delete;
  ChildProcess &operator=(const ChildProcess &) = delete;

  /// False when the process no longer reads, or the receiver wants no more.
  bool write(StringRef Bytes, Receiver Receive);
  /// Ends the input, and gives the exit status; or nothing, if the receiver wants no more.
  std::optional<int> finish(Receiver Receive);
  /// After finish: whether some of what was written is still in the pipe.
  bool leftInput() const;

private:
  struct Descriptor {
    int Number = -1;
    ~Descriptor() { close(); }
    void close();
  };

  /// Waits a short while for any pipe. Gives whether the input has room.
  bool pump(Receiver Receive);
  /// Passes on some of the standard error, without waiting. Gives whether there was any.
  bool passErrors();

  const std::function<void()> CheckCancelled;
  const std::function<void(StringRef)> ReceiveErrors;
  Descriptor Input, Output, Errors;
  /// Held open so that input which fits the pipe is taken however soon the process ends.
  Descriptor TheirInput;
  bool Abandoned = false;
  std::optional<Process> Child; ///< Last, so that it is killed before its pipes close.
};

} // namespace hivec
