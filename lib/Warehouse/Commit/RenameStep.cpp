#include "Warehouse/Commit/RenameStep.h"

#include "Basic/Error.h"
#include "IO/FileError.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Warehouse/FileChanges.h"

#include <llvm/ADT/STLExtras.h>

#include <cerrno>
#include <sys/stat.h>

namespace hivec {

bool entryExists(StringRef Path) {
  struct stat Info;
  if (::lstat(Path.str().c_str(), &Info) == 0)
    return true;
  if (errno != ENOENT && errno != ENOTDIR)
    failOn("examine", Path, errno);
  return false;
}

void failAsCreatedMeanwhile(StringRef Path) {
  fail(ErrorMsg::FILE_ERROR, "'{}' was created by another process meanwhile; nothing was changed",
       Path);
}

/// What is at Root, named as if it were at Place.
static std::vector<RenameStep::Entry> entriesAt(StringRef Root, const std::string &Place) {
  std::vector<RenameStep::Entry> Entries;
  localDisk().walk(Root, [&](StringRef Path, LocalFileSystem::EntryKind) {
    if (std::optional<FileStatus> Status = localDisk().status(Path))
      Entries.push_back({Place + Path.drop_front(Root.size()).str(),
                         Status->IsDirectory ? 0 : Status->ModifiedNanos});
    return true;
  });
  std::ranges::sort(Entries, {}, &RenameStep::Entry::Path);
  return Entries;
}

void RenameStep::noteContents() { Contents = entriesAt(Temporary, Path); }

void RenameStep::renameIn() const try {
  localDisk().renameAsNew(Temporary, Path);
} catch (const Error &) {
  if (entryExists(Path))
    failAsCreatedMeanwhile(Path);
  throw;
}

bool RenameStep::cameIn() const { return !entryExists(Temporary) && entryExists(Path); }

void RenameStep::undoRenameIn() const {
  if (!cameIn())
    return;
  if (Contents.empty() || entriesAt(Path, Path) == Contents)
    return localDisk().rename(Path, Temporary);
  for (const Entry &Own : llvm::reverse(Contents)) {
    std::optional<FileStatus> Now = localDisk().status(Own.Path);
    if (Now && Now->IsDirectory)
      localDisk().removeIfEmpty(Own.Path);
    else if (Now && Now->ModifiedNanos == Own.Modified)
      localDisk().remove(Own.Path);
  }
}

/// Where another program has taken the name, directories are merged and a file becomes a copy.
static void putBack(const std::string &From, const std::string &To) {
  if (localDisk().isDirectory(To) && localDisk().isDirectory(From) &&
      localDisk().realPath(From) == From) {
    for (const std::string &Name : localDisk().listNames(From))
      putBack(path::join(From, Name), path::join(To, Name));
    localDisk().removeIfEmpty(From);
    return;
  }
  std::string Free = To;
  for (unsigned Copy = 1; entryExists(Free); ++Copy)
    Free = path::join(path::parentOf(To), nameOfCopy(path::baseName(To), Copy));
  localDisk().renameAsNew(From, Free);
}

void RenameStep::undoRenameOut() const {
  if (entryExists(Temporary))
    putBack(Temporary, Path);
}

} // namespace hivec
