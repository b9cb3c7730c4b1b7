// The one way in which hivec starts another program. ChildProcess.h and Shell.h build on it.
#pragma once

#include "Basic/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace hivec {

/// The process is killed if it is still running when this is destroyed; if it has a group of its
/// own, so is all that it started.
class Process {
public:
  struct Launch {
    std::vector<std::string> Words;       ///< The first is looked for on PATH.
    std::vector<std::string> Environment; ///< NAME=value, in addition to our own.
    std::string Directory;                ///< Empty: ours.
    /// In a group of its own, it can read no terminal, and Ctrl-C reaches hivec alone.
    bool HasOwnGroup = true;
  };
  /// The descriptors that become its standard streams; by default, ours.
  struct Streams {
    int Input = 0, Output = 1, Errors = 2;
  };
  struct Ending {
    int Status = 0; ///< As a shell gives it: 128 + N after signal N.
    bool BySignal = false;
  };

  /// Fails with the code OnFailure: "cannot run ...".
  Process(const Launch &How, Streams Standard, ErrorMsg OnFailure);
  Process(const Process &) = delete;
  Process &operator=(const Process &) = delete;
  ~Process();

  /// Nothing while it still runs.
  std::optional<Ending> poll();
  Ending wait();
  /// Asks it to end, with SIGTERM, and waits for that.
  void terminate();

private:
  void reap(int Options);

  int Id = 0;
  bool HasOwnGroup;
  std::optional<Ending> Ended;
};

} // namespace hivec
