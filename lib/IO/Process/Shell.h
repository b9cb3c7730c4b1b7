// Runs a user's shell command: for `!`, hooks, and programs that stand in for Java functions.
#pragma once

#include "Basic/LLVM.h"

#include <string>

namespace hivec {

struct ShellResult {
  int Status = 0; ///< Not 0 when a signal ended the command.
  bool BySignal = false;
  std::string Output, Errors;

  /// "exited with status 3: <its last line of errors>"
  std::string describeFailure() const;
};

/// Gives Input to `sh -c Command`, and waits for it. An empty Directory is the current one. Fails
/// with COMMAND_FAILED when the shell cannot run the command.
ShellResult runShell(StringRef Command, StringRef Input = {}, StringRef Directory = {});
/// What `sh -c Command` prints, however it ends. Its standard error is ours, so progress shows.
std::string outputOfShell(StringRef Command);

} // namespace hivec
