#include "Warehouse/ThrowawayHomes.h"

#include "Basic/Error.h"
#include "IO/FileError.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Warehouse/Commit/Journal.h"
#include "Warehouse/Home.h"
#include "Warehouse/Locks/Lease.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Path.h>

#include <ctime>
#include <fcntl.h>
#include <mutex>
#include <set>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace hivec {
namespace {

constexpr StringRef Prefix = "hivec-home-";

std::mutex ClaimsMutex;
std::set<std::string> Claims;

int openDirectory(const std::string &Path) {
  return ::open(Path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

/// A commit may have been at work on the user's files outside the home, so it is undone first.
void dispose(const std::string &Directory) {
  try {
    Home Abandoned(Directory, /*Throwaway=*/false);
    LockFile Commits(Abandoned, LockFile::IfPresent);
    if (Commits.isOpen()) {
      Commits.lock(LockFile::CommitByte, LockFile::Exclusive);
      Journal(Abandoned).recover();
      Lease::sweep(Abandoned, /*EvenLive=*/true);
    }
    localDisk().remove(Directory);
  } catch (const Error &) {
    return; // The next throwaway home tries again.
  }
}

void disposeOfUnclaimed(StringRef Parent) {
  if (!localDisk().isReadable(Parent))
    return;
  for (const std::string &Name : localDisk().listNames(Parent)) {
    std::string Path = path::join(Parent, Name);
    int Descriptor = Name.starts_with(Prefix) ? openDirectory(Path) : -1;
    if (Descriptor < 0)
      continue;
    llvm::scope_exit Close([&] { ::close(Descriptor); });
    // An empty one that is new may be about to be claimed.
    if (struct stat Info;
        ::fstat(Descriptor, &Info) == 0 && Info.st_uid == ::geteuid() &&
        (!localDisk().listNames(Path).empty() || std::time(nullptr) - Info.st_mtime > 60) &&
        ::flock(Descriptor, LOCK_EX | LOCK_NB) == 0)
      dispose(Path);
  }
}

} // namespace

std::string newThrowawayDirectory() {
  llvm::SmallString<64> Parent;
  llvm::sys::path::system_temp_directory(/*ErasedOnReboot=*/true, Parent);
  return path::join(localDisk().realPath(Parent), Prefix.str() + Lease::uniqueName());
}

ThrowawayClaim::ThrowawayClaim(std::string GivenDirectory) : Directory(std::move(GivenDirectory)) {
  static std::once_flag Swept;
  std::call_once(Swept, disposeOfUnclaimed, path::parentOf(Directory));
  std::lock_guard Lock(ClaimsMutex);
  localDisk().createPrivateDirectory(Directory);
  Descriptor = openDirectory(Directory);
  if (Descriptor < 0 || ::flock(Descriptor, LOCK_EX) != 0)
    failOn("lock", Directory, errno);
  Claims.insert(Directory);
}

ThrowawayClaim::~ThrowawayClaim() {
  dispose(Directory);
  ::close(Descriptor);
  std::lock_guard Lock(ClaimsMutex);
  Claims.erase(Directory);
}

void removeThrowawayHomes() {
  ClaimsMutex.lock(); // For good, so that no thread makes another.
  for (const std::string &Directory : Claims)
    dispose(Directory);
}

} // namespace hivec
