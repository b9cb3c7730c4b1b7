#include "Warehouse/Locks/LockFile.h"

#include "IO/FileError.h"
#include "IO/Path.h"
#include "Warehouse/Home.h"

#include <llvm/Support/xxhash.h>

#include <cerrno>
#include <fcntl.h>
#include <unistd.h>

namespace hivec {

static struct flock describe(uint64_t Byte, LockFile::Mode M) {
  struct flock Range = {};
  Range.l_type = M == LockFile::Exclusive ? F_WRLCK : M == LockFile::Shared ? F_RDLCK : F_UNLCK;
  Range.l_whence = SEEK_SET;
  Range.l_start = off_t(Byte);
  Range.l_len = 1;
  return Range;
}

uint64_t LockFile::byteOf(StringRef Name) {
  return ((llvm::xxh3_64bits(Name) >> 4) + 1) * BytesPerName;
}

LockFile::LockFile(const Home &TheHome, Opening How)
    : Path(path::join(TheHome.runDirectory(), "lock")),
      Descriptor(::open(Path.c_str(), O_RDWR | O_CLOEXEC | (How == Create ? O_CREAT : 0), 0666)) {
  if (Descriptor < 0 && How == Create)
    failOn("open", Path, errno);
  // Who may only read the home can still take shared locks.
  if (Descriptor < 0 && errno != ENOENT)
    Descriptor = ::open(Path.c_str(), O_RDONLY | O_CLOEXEC);
}

LockFile::~LockFile() {
  if (!isOpen())
    return;
  // A child that another thread has just forked shares the descriptor, and so would keep the locks.
  struct flock Everything = describe(0, Unlocked);
  Everything.l_len = 0;
  ::fcntl(Descriptor, F_OFD_SETLK, &Everything);
  ::close(Descriptor);
}

bool LockFile::tryLock(uint64_t Byte, Mode M) {
  struct flock Range = describe(Byte, M);
  if (::fcntl(Descriptor, F_OFD_SETLK, &Range) == 0)
    return true;
  if (errno != EAGAIN && errno != EACCES)
    failOn("lock", Path, errno == EBADF ? EACCES : errno);
  return false;
}

void LockFile::lock(uint64_t Byte, Mode M) {
  struct flock Range = describe(Byte, M);
  while (::fcntl(Descriptor, F_OFD_SETLKW, &Range) != 0)
    if (errno != EINTR)
      failOn("lock", Path, errno == EBADF ? EACCES : errno);
}

void LockFile::unlock(uint64_t Byte) noexcept {
  struct flock Range = describe(Byte, Unlocked);
  ::fcntl(Descriptor, F_OFD_SETLK, &Range);
}

bool LockFile::isLockedByOther(uint64_t Byte) const {
  struct flock Range = describe(Byte, Exclusive);
  if (::fcntl(Descriptor, F_OFD_GETLK, &Range) != 0)
    failOn("examine the locks on", Path, errno);
  return Range.l_type != F_UNLCK;
}

} // namespace hivec
