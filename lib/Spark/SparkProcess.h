// A Spark session in a child process, which runs SQL for hivec.
#pragma once

#include "IO/FileSystem.h"
#include "IO/Process/Process.h"
#include "Spark/TemporaryDirectory.h"

#include <llvm/Support/JSON.h>

#include <atomic>

namespace hivec {

class TimeZone;

class Type;

class SparkProcess {
public:
  /// Finds spark-submit by SPARK_HOME or PATH. An empty Master leaves the choice to Spark's
  /// settings.
  SparkProcess(StringRef Master, const TimeZone &Zone);
  ~SparkProcess();

  /// Fails with ENGINE_FAILED and Spark's cause, or with CANCELLED.
  void run(ArrayRef<std::string> Statements, const std::atomic<bool> &Cancelled);
  /// Makes a local JAR known to the driver and the executors, unless it is already.
  void addJar(StringRef Path, const std::atomic<bool> &Cancelled);

  struct FileFacts {
    const Type *Row = nullptr; ///< A struct of the columns; null when Spark cannot read the file.
    bool WrittenBySpark = false;
  };
  /// What Spark makes of the footers of files. Format is "orc" or "parquet".
  std::vector<FileFacts> describe(StringRef Format, ArrayRef<FileStatus> Files,
                                  const std::atomic<bool> &Cancelled);
  bool isAlive();

private:
  llvm::json::Object ask(llvm::json::Object Request, const std::atomic<bool> &Cancelled);

  TemporaryDirectory Mailbox; ///< Holds requests, replies, Spark's log and its private catalog.
  std::optional<Process> Child;
};

} // namespace hivec
