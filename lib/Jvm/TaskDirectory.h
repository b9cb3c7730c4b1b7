// On a cluster a class runs in a directory that holds the session's added files, and opens them by
// their bare names.
#pragma once

#include "Basic/LLVM.h"

#include <string>
#include <vector>

namespace hivec::jvm {

/// A temporary directory of links to Files, which are absolute paths.
class TaskDirectory {
public:
  explicit TaskDirectory(std::vector<std::string> Files);
  TaskDirectory(const TaskDirectory &) = delete;
  ~TaskDirectory();

  /// Runs Action with this as the working directory of the calling thread alone. Where the system
  /// forbids a thread one of its own, as Docker does by default, Action runs in the process's.
  void runIn(function_ref<void()> Action) const;

  const std::vector<std::string> Files;

private:
  std::string Path;
};

} // namespace hivec::jvm
