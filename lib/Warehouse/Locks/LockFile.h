// The file whose bytes stand for everything that can be locked in a home.
//
// The file stays empty, since a lock may lie beyond a file's end. A name is hashed to a position,
// so locking it needs no table that processes would have to share and repair. Two names with one
// hash would act as one.
#pragma once

#include "Basic/LLVM.h"

#include <string>

namespace hivec {

class Home;

/// Its locks are fcntl's open file description locks. As with flock, they belong to this object and
/// not to the process, so they work between threads, and the kernel drops them when the process
/// dies. Unlike flock, one descriptor holds any number, and an upgrade is atomic.
class LockFile {
public:
  enum Mode : uint8_t { Unlocked, Shared, Exclusive };
  enum Opening : uint8_t {
    IfPresent, ///< isOpen() is false when the file cannot be opened.
    Create,
  };

  /// Held shared to read metadata, and exclusively to commit.
  static constexpr uint64_t CommitByte = 0;
  static constexpr unsigned BytesPerName = 4;
  /// The first of the bytes that stand for Name.
  static uint64_t byteOf(StringRef Name);

  LockFile(const Home &TheHome, Opening How);
  LockFile(const LockFile &) = delete;
  LockFile &operator=(const LockFile &) = delete;
  ~LockFile();

  bool isOpen() const { return Descriptor >= 0; }
  /// False when another holds a lock that conflicts.
  bool tryLock(uint64_t Byte, Mode M);
  void lock(uint64_t Byte, Mode M);
  void unlock(uint64_t Byte) noexcept;
  bool isLockedByOther(uint64_t Byte) const;

private:
  std::string Path;
  int Descriptor;
};

} // namespace hivec
