// Makes, moves and removes the entries of local directories.
#include "IO/Local/Faults.h"
#include "IO/Local/SystemCalls.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <atomic>
#include <cstdio>
#include <sys/stat.h>

namespace hivec {

using namespace local;

std::string LocalFileSystem::createDirectories(StringRef Path) {
  if (Path.empty() || isDirectory(Path))
    return "";
  std::string Topmost = createDirectories(path::parentOf(Path));
  mutatingStep("create the directory", Path);
  if (::mkdir(systemPath(Path).c_str(), 0777) == 0)
    return Topmost.empty() ? Path.str() : Topmost;
  if (int Code = errno; Code != EEXIST || !isDirectory(Path))
    failOn("create the directory", Path, Code);
  return Topmost;
}

void LocalFileSystem::createPrivateDirectory(StringRef Path) {
  mutatingStep("create the directory", Path);
  if (::mkdir(systemPath(Path).c_str(), 0700) != 0)
    failOn("create the directory", Path, errno);
}

std::string LocalFileSystem::createUniqueDirectory(StringRef Parent, StringRef Prefix) {
  // mkdtemp would make it private, and so a table directory that is renamed from it.
  static std::atomic<unsigned> Serial;
  createDirectories(Parent);
  mutatingStep("create a directory in", Parent);
  while (true) {
    std::string Path = path::join(Parent, fmt::format("{}{}-{}", Prefix, ::getpid(), Serial++));
    if (::mkdir(systemPath(Path).c_str(), 0777) == 0)
      return Path;
    if (errno != EEXIST)
      failOn("create a directory in", Parent, errno);
  }
}

std::string LocalFileSystem::createScratchDirectory(StringRef Prefix) {
  llvm::SmallString<64> Parent;
  llvm::sys::path::system_temp_directory(/*ErasedOnReboot=*/true, Parent);
  std::string Path = createUniqueDirectory(Parent, Prefix);
  if (std::error_code Code = llvm::sys::fs::setPermissions(Path, llvm::sys::fs::owner_all))
    failOn("protect", Path, Code.value());
  return Path;
}

void LocalFileSystem::rename(StringRef From, StringRef To) {
  std::string Action = fmt::format("move '{}' to", From);
  mutatingStep(Action, To);
  if (::rename(systemPath(From).c_str(), systemPath(To).c_str()) != 0)
    failOn(Action, To, errno);
}

void LocalFileSystem::renameAsNew(StringRef From, StringRef To) {
  if (isDirectory(From))
    return rename(From, To);
  std::string Action = fmt::format("move '{}' to", From);
  mutatingStep(Action, To);
  const std::string Old = systemPath(From), New = systemPath(To);
  if (::renameat2(AT_FDCWD, Old.c_str(), AT_FDCWD, New.c_str(), RENAME_NOREPLACE) == 0)
    return;
  if (errno != EINVAL) // NFS lacks the flag.
    failOn(Action, To, errno);
  if (exists(To))
    failOn(Action, To, EEXIST);
  rename(From, To);
}

/// Path if it is a directory, else the nearest one above it.
static std::string nearestDirectory(StringRef Path) {
  std::string Full = path::absolute(Path);
  StringRef Part = Full;
  while (!Part.empty() && !localDisk().isDirectory(Part))
    Part = path::parentOf(Part);
  return Part.str();
}

bool LocalFileSystem::onSameDevice(StringRef First, StringRef Second) {
  std::string One = nearestDirectory(First), Other = nearestDirectory(Second);
  // Two mounts of one device, as in a container, are apart too. The kernel says so before it
  // refuses to rename ".".
  return deviceOf(One) == deviceOf(Other) &&
         (::rename(path::join(One, ".").c_str(), path::join(Other, ".").c_str()) == 0 ||
          errno != EXDEV);
}

void LocalFileSystem::copy(const FileRef &From, StringRef To) {
  // A link can lead into the source where the spelling does not.
  if (From.System == this && path::isWithin(realPath(To), realPath(From.Path)))
    fail(ErrorMsg::FILE_ERROR, "cannot copy '{}' into itself", From.Path);
  FileSystem::copy(From, To);
}

void LocalFileSystem::linkOrCopy(StringRef From, StringRef To) {
  mutatingStep("create", To);
  if (::linkat(AT_FDCWD, systemPath(From).c_str(), AT_FDCWD, systemPath(To).c_str(),
               AT_SYMLINK_FOLLOW) == 0)
    return;
  if (errno == EEXIST)
    failOn("create", To, errno);
  copy(at(From), To);
}

void LocalFileSystem::remove(StringRef Path) {
  std::string Name = systemPath(Path.size() > 1 ? Path.rtrim('/') : Path);
  struct stat Info;
  if (::lstat(Name.c_str(), &Info) != 0) {
    if (isMissing(errno))
      return;
    failOn("remove", Path, errno);
  }
  if (S_ISDIR(Info.st_mode))
    for (const std::string &Entry : listNames(Name))
      remove(path::join(Name, Entry));
  mutatingStep("remove", Path, Space::NotNeeded);
  if (::remove(Name.c_str()) != 0 && errno != ENOENT)
    failOn("remove", Path, errno);
}

bool LocalFileSystem::removeIfEmpty(StringRef Directory) {
  mutatingStep("remove", Directory, Space::NotNeeded);
  if (::rmdir(systemPath(Directory).c_str()) == 0)
    return true;
  if (!isMissing(errno) && errno != ENOTEMPTY && errno != EEXIST)
    failOn("remove", Directory, errno);
  return false;
}

} // namespace hivec
