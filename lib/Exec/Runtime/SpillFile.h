// The one file in which a query keeps what does not fit in memory.
#pragma once

#include "Basic/LLVM.h"

#include <atomic>
#include <mutex>
#include <string>

namespace hivec::exec {

/// Threads write at once, each to an extent of its own at the file's end. The file is made by the
/// first write and has no name, so it goes away however the process ends.
class SpillFile {
public:
  struct Extent {
    uint64_t Offset = 0, Length = 0;
  };

  explicit SpillFile(std::string Directory) : Directory(std::move(Directory)) {}
  SpillFile(const SpillFile &) = delete;
  SpillFile &operator=(const SpillFile &) = delete;
  ~SpillFile();

  Extent write(StringRef Bytes);
  void read(Extent Where, char *Out) const;
  /// Gives the disk space back.
  void discard(Extent Where);

private:
  void create();

  std::string Directory;
  std::once_flag Created;
  int Descriptor = -1;
  std::atomic<uint64_t> End = 0;
};

} // namespace hivec::exec
