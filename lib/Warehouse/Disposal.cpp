#include "Warehouse/Disposal.h"

#include "Basic/Error.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Warehouse/TrashBins.h"

#include <llvm/Support/Path.h>

namespace hivec {

using State = Transaction::State;

static constexpr StringRef GitName = ".git";

static bool isInTemporaryTables(const State &S, StringRef Path) {
  return path::isWithin(Path, localDisk().realPath(S.Session.temporaryDirectory()));
}

static bool touchesGit(const State &S, StringRef Path) {
  if (std::find(llvm::sys::path::begin(Path), llvm::sys::path::end(Path), GitName) !=
      llvm::sys::path::end(Path))
    return true;
  std::string OnDisk = S.Changes.find(Path).OnDisk;
  return !OnDisk.empty() &&
         !localDisk().walk(OnDisk, [](StringRef Entry, LocalFileSystem::EntryKind) {
           return path::baseName(Entry) != GitName;
         });
}

std::string realEntry(StringRef Path) {
  std::string Full = path::absolute(Path);
  return Full == "/" ? Full
                     : path::join(localDisk().realPath(path::parentOf(Full)), path::baseName(Full));
}

bool isInMetastore(const State &S, StringRef Path) {
  return path::isWithin(Path, localDisk().realPath(S.TheHome.metastoreDirectory())) &&
         !isInTemporaryTables(S, Path);
}

bool isInWarehouse(const State &S, StringRef Path) {
  if (path::isWithin(Path, S.TheHome.isThrowaway() ? S.TheHome.directory()
                                                   : S.TheHome.warehouseDirectory()) ||
      path::isWithin(Path, S.TheHome.metastoreDirectory()))
    return true;
  // A script can point the warehouse anywhere, and the folder that it runs in is the user's own.
  std::optional<std::string> Warehouse = S.tryDirectory(S.Session.warehouseLocation());
  return Warehouse && path::isWithin(Path, *Warehouse) &&
         !path::isWithin(localDisk().realPath("."), *Warehouse);
}

std::optional<std::string> vitalContent(const State &S, StringRef Path) {
  if (path::isWithin(S.TheHome.directory(), Path))
    return "the home";
  if (path::isWithin(localDisk().realPath(S.TheHome.warehouseDirectory()), Path) ||
      S.tryDirectory(S.Session.warehouseLocation()) == Path)
    return "the warehouse";
  if (isInMetastore(S, Path) ||
      path::isWithin(localDisk().realPath(S.TheHome.metastoreDirectory()), Path))
    return "files of the metastore";
  if (path::isWithin(localDisk().realPath("."), Path))
    return "the working directory";
  for (const ProtectedFile &File : S.Session.ProtectedFiles)
    if (path::isWithin(File.Path, Path))
      return fmt::format("{} '{}'", File.Role, File.Path);
  if (isInBin(S.TheHome, Path) || path::isWithin(userBin(), Path))
    return "the trash";
  if (touchesGit(S, Path))
    return "a git repository (.git)";
  return std::nullopt;
}

void checkSandbox(const State &S, StringRef Path) {
  if (!isInTemporaryTables(S, Path))
    S.Session.mounts().checkWritable(Path);
}

void checkDisposable(const State &S, StringRef Action, StringRef Path) {
  if (std::optional<std::string> What = vitalContent(S, Path))
    fail(ErrorMsg::ILLEGAL_PATH, "cannot {} '{}': it holds {}", Action, Path, *What);
  checkSandbox(S, Path);
}

void dropPath(State &S, StringRef Path) {
  if (!S.SkipsTrash)
    S.Dropped.insert(S.Changes.find(Path).OnDisk);
  S.Changes.remove(Path);
}

bool goesToTrash(const State &S, StringRef Path) {
  // These would not outlive the session anyway.
  if (!S.TheHome.outlivesRun(Path) || path::isWithin(Path, S.TheHome.runDirectory()))
    return false;
  return S.Dropped.contains(Path) || (!isInWarehouse(S, Path) && !isInBin(S.TheHome, Path));
}

} // namespace hivec
