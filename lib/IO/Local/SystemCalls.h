// What the parts of the local file system share in speaking to the kernel.
#pragma once

#include "IO/FileError.h"

#include <fcntl.h>
#include <unistd.h>

namespace hivec::local {

/// The system would silently cut a path at a zero byte.
inline std::string systemPath(StringRef Path) {
  if (Path.contains('\0'))
    failOn("use", Path, EINVAL);
  return Path.str();
}

inline bool isMissing(int Code) { return Code == ENOENT || Code == ENOTDIR; }

class Descriptor {
public:
  /// Action is what the error says could not be done.
  Descriptor(StringRef Action, StringRef Path, int Flags)
      : Number(::open(systemPath(Path).c_str(), Flags | O_CLOEXEC, 0666)) {
    if (Number < 0)
      failOn(Action, Path, errno);
  }
  Descriptor(Descriptor &&Other) noexcept : Number(std::exchange(Other.Number, -1)) {}
  ~Descriptor() {
    if (Number >= 0)
      ::close(Number);
  }

  int number() const { return Number; }

private:
  int Number;
};

} // namespace hivec::local
