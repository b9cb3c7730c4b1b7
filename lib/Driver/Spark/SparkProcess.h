// A Spark session in a child process, which runs SQL for hivec.
#pragma once

#include "Driver/TemporaryDirectory.h"

#include <llvm/Support/Program.h>

#include <atomic>

namespace hivec {

class SparkProcess {
public:
  /// Finds spark-submit by SPARK_HOME or PATH. An empty Master leaves the choice to Spark's
  /// settings.
  explicit SparkProcess(StringRef Master);
  ~SparkProcess();

  /// Fails with ENGINE_FAILED and Spark's cause, or with CANCELLED.
  void run(ArrayRef<std::string> Statements, const std::atomic<bool> &Cancelled);
  bool isAlive();

private:
  TemporaryDirectory Mailbox; ///< Holds requests, replies, Spark's log and its private catalog.
  llvm::sys::ProcessInfo Child;
  bool Exited = false;
};

} // namespace hivec
