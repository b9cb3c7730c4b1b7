// What takes the rows for a table or a directory, and leaves them staged.
#pragma once

#include "Exec/Executor.h"
#include "Exec/Runtime/Pipeline.h"

namespace hivec::exec {

class StagingSink : public Sink {
public:
  /// Completes the files.
  virtual void finish() = 0;
  virtual StagedOutput staged() const = 0;
};

/// For a table whose format writes its own files. Null for any other destination.
std::unique_ptr<StagingSink> makeFormatOutput(Run &TheRun, ExecContext &Execution,
                                              const Destination &To, bool KeepsOrder);

} // namespace hivec::exec
