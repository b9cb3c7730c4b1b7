#include "Warehouse/Disposal.h"

#include "Basic/Error.h"
#include "Basic/Settings.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Warehouse/Commit/Journal.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/Home.h"
#include "Warehouse/Locks/LockFile.h"
#include "Warehouse/MetastoreSession.h"
#include "Warehouse/Places.h"
#include "Warehouse/Remote/RemoteChanges.h"
#include "Warehouse/Transaction.h"
#include "Warehouse/Trash/TrashBins.h"

#include <llvm/Support/Path.h>

namespace hivec {

static constexpr StringRef GitName = ".git";

bool Disposal::isInTemporaryTables(StringRef Path) const {
  return path::isWithin(Path, localDisk().realPath(Txn.session().temporaryDirectory()));
}

bool Disposal::touchesGit(StringRef Path) const {
  if (std::find(llvm::sys::path::begin(Path), llvm::sys::path::end(Path), GitName) !=
      llvm::sys::path::end(Path))
    return true;
  std::string OnDisk = Txn.overlay().find(Path).OnDisk;
  return !OnDisk.empty() && !localDisk().walk(OnDisk, [](StringRef Entry, auto) {
    return path::baseName(Entry) != GitName;
  });
}

bool Disposal::isInMetastore(StringRef Path) const {
  return path::isWithin(Path, localDisk().realPath(Txn.session().home().metastoreDirectory())) &&
         !isInTemporaryTables(Path);
}

bool Disposal::isInWarehouse(StringRef Path) const {
  const Home &TheHome = Txn.session().home();
  if (isRemote(Path) || path::isWithin(Path, TheHome.shadowDirectory()) ||
      path::isWithin(Path,
                     TheHome.isThrowaway() ? TheHome.directory() : TheHome.warehouseDirectory()) ||
      path::isWithin(Path, TheHome.metastoreDirectory()))
    return true;
  // A script can point the warehouse anywhere, and the folder that it runs in is the user's own.
  std::optional<std::string> Warehouse =
      Txn.places().tryDirectory(Txn.session().warehouseLocation());
  return Warehouse && path::isWithin(Path, *Warehouse) &&
         !path::isWithin(localDisk().realPath("."), *Warehouse);
}

std::optional<std::string> Disposal::vitalContent(StringRef Path) const {
  const MetastoreSession &Session = Txn.session();
  const Home &TheHome = Session.home();
  if (isRemote(Path)) {
    std::optional<std::string> Warehouse = Txn.places().tryPath(Session.warehouseLocation());
    if (Location::parse(Path).Path.trim('/').empty())
      return "a whole file system";
    return Warehouse && path::isWithin(*Warehouse, Path) ? std::optional("the warehouse")
                                                         : std::nullopt;
  }
  auto Holds = [&](StringRef Other) { return path::isWithin(localDisk().realPath(Other), Path); };
  if (path::isWithin(TheHome.directory(), Path))
    return "the home";
  if (Holds(TheHome.warehouseDirectory()) ||
      Txn.places().tryDirectory(Session.warehouseLocation()) == Path ||
      Txn.places().tryDirectory(Session.settings().get(setting::MetastoreWarehouseExternalDir)) ==
          Path)
    return "the warehouse";
  if (isInMetastore(Path) || Holds(TheHome.metastoreDirectory()))
    return "files of the metastore";
  if (Holds("."))
    return "the working directory";
  for (const ProtectedFile &File : Session.ProtectedFiles)
    if (path::isWithin(File.Path, Path))
      return fmt::format("{} '{}'", File.Role, File.Path);
  if (isInBin(TheHome, Path) || path::isWithin(userBin(), Path))
    return "the trash";
  if (touchesGit(Path))
    return "a git repository (.git)";
  return std::nullopt;
}

void Disposal::checkSandbox(StringRef Path) const {
  if (!isRemote(Path) && !isInTemporaryTables(Path))
    Txn.mounts().checkWritable(Path);
}

void Disposal::checkWritable(StringRef Path) const {
  if (isInMetastore(Path))
    fail(ErrorMsg::ILLEGAL_PATH, "'{}' is in the metastore, which holds no data", Path);
  checkSandbox(Path);
}

void Disposal::checkDisposable(StringRef Action, StringRef Path) const {
  if (std::optional<std::string> What = vitalContent(Path))
    fail(ErrorMsg::ILLEGAL_PATH, "cannot {} '{}': it holds {}", Action, Path, *What);
  checkSandbox(Path);
}

void Disposal::drop(StringRef Path) {
  if (isRemote(Path))
    return Txn.remote().remove(Path);
  if (!SkipsTrash)
    Dropped.insert(Txn.overlay().find(Path).OnDisk);
  Txn.overlay().remove(Path);
}

void Disposal::keepFormerVersion(StringRef Path) {
  if (!Dropped.empty())
    Dropped.insert(Path.str());
}

bool Disposal::goesToTrash(StringRef Path) const {
  const Home &TheHome = Txn.session().home();
  // These would not outlive the session anyway.
  if (!TheHome.outlivesRun(Path) || path::isWithin(Path, TheHome.runDirectory()))
    return false;
  return Dropped.contains(Path) || (!isInWarehouse(Path) && !isInBin(TheHome, Path));
}

void Disposal::pruneEmptyDirectories(LockFile &CommitLock) const {
  if (ToPrune.empty())
    return;
  try {
    CommitLock.lock(LockFile::CommitByte, LockFile::Exclusive);
    if (Journal(Txn.session().home()).isOpen())
      return;
    for (const auto &[Start, Top] : ToPrune)
      for (StringRef Path = Start;
           Path != Top && path::isWithin(Path, Top) && localDisk().removeIfEmpty(Path);)
        Path = path::parentOf(Path);
  } catch (const Error &) {
    return; // An empty directory does no harm.
  }
}

} // namespace hivec
