#include "Warehouse/FileChanges.h"

#include "IO/FileError.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/LocationIndex.h"
#include "Warehouse/Places.h"
#include "Warehouse/Staging.h"
#include "Warehouse/Transaction.h"

#include <llvm/Support/FileSystem.h>

#include <cerrno>
#include <filesystem>

namespace hivec {
namespace {

/// Names new files in a directory as Hive does: kv.txt, kv_copy_1.txt, kv_copy_2.txt.
class FreeNames {
public:
  FreeNames(const Overlay &Changes, StringRef Directory) : Directory(Directory) {
    for (std::string &Name : Changes.listNames(Directory))
      Taken.insert(std::move(Name));
  }

  std::string take(StringRef Name) {
    size_t Dot = Name.rfind('.');
    std::string Free = Name.str();
    for (unsigned Copy = 1; !Taken.insert(Free).second; ++Copy)
      Free = fmt::format("{}_copy_{}{}", Name.substr(0, Dot), Copy, Name.substr(Dot));
    return path::join(Directory, Free);
  }

private:
  StringRef Directory;
  std::set<std::string> Taken;
};

} // namespace

void FileChanges::clearExcept(StringRef Directory, const NameSet &Kept) {
  Txn.disposal().checkDisposable("overwrite", Directory);
  makeDirectory(Directory);
  // What is not a table's rows is the user's own, even in the warehouse.
  bool HoldsRows = Txn.places().holdsTableRows(Directory);
  for (const std::string &Name : Txn.overlay().listNames(Directory))
    if (std::string Path = path::join(Directory, Name);
        !Kept.contains(Name) && Txn.locationIndex().isUnowned(Path, "file:" + Path))
      HoldsRows ? Txn.overlay().remove(Path) : Txn.disposal().drop(Path);
}

void FileChanges::moveEntry(StringRef From, StringRef To) {
  std::string OnDisk = Txn.overlay().find(From).OnDisk;
  // A link that moved to another directory might lead nowhere.
  if (localDisk().onSameDevice(OnDisk.empty() ? From : StringRef(OnDisk), path::parentOf(To)) &&
      (path::parentOf(From) == path::parentOf(To) || !llvm::sys::fs::is_symlink_file(OnDisk)))
    return Txn.overlay().move(From, To);
  Txn.staging().adopt(To, Txn.staging().stageCopy(From, To));
  Txn.overlay().remove(From);
}

/// The warehouse may lose what it is given without a trace, by an overwrite or with a throwaway
/// home. So what comes from the user's own folders leaves a second name, or a copy, in the trash.
void FileChanges::moveKeepingOwn(StringRef From, StringRef To) {
  if (Txn.disposal().isInWarehouse(From) || !Txn.disposal().isInWarehouse(To))
    return moveEntry(From, To);
  Txn.staging().adopt(To, Txn.staging().stageLinks(From, To));
  Txn.overlay().remove(From);
}

/// Makes sure that the real path Source can go to To, and gives To's real path.
std::string FileChanges::vacate(StringRef Source, StringRef To) {
  std::string Target = realEntry(To);
  if (path::isWithin(Target, Source))
    fail(ErrorMsg::ILLEGAL_PATH, "cannot move '{}' into itself", Source);
  Txn.disposal().checkDisposable("replace", Target);
  const Overlay &Changes = Txn.overlay();
  if (Changes.exists(Target) &&
      (!Changes.isDirectory(Target) || !Changes.listNames(Target).empty()))
    fail(ErrorMsg::FILE_ERROR, "cannot move '{}' to '{}', which exists and is not empty", Source,
         To);
  makeDirectory(path::parentOf(Target));
  return Target;
}

void FileChanges::publish(StringRef Directory, StringRef Staged, WriteMode Mode) {
  if (Txn.isDryRun())
    return;
  std::string Real = realTarget(Directory);
  if (Mode == WriteMode::Overwrite)
    clearExcept(Real, {});
  Txn.disposal().checkWritable(Real);
  makeDirectory(Real);
  FreeNames Names(Txn.overlay(), Real);
  for (const FileStatus &New : localDisk().list(Staged)) {
    StringRef Name = path::baseName(New.Path);
    if (New.IsDirectory && Txn.overlay().isDirectory(path::join(Real, Name)))
      publish(path::join(Real, Name), New.Path, WriteMode::Append);
    else
      Txn.staging().adopt(Names.take(Name), New.Path);
  }
}

/// Each source that is a file, and the visible entries of each that is a directory.
std::vector<std::string> FileChanges::filesToLoad(ArrayRef<std::string> Sources) {
  const Overlay &Changes = Txn.overlay();
  std::vector<std::string> Files;
  for (const std::string &Source : Sources) {
    std::string Target = realTarget(Source);
    if (!Changes.exists(Target))
      failOn("load", Source, ENOENT);
    if (!Changes.isDirectory(Target))
      Files.push_back(realEntry(Source));
    for (const std::string &Name : Changes.listNames(Target))
      if (!path::isHidden(Name))
        Files.push_back(path::join(Target, Name));
  }
  return Files;
}

void FileChanges::load(StringRef Directory, ArrayRef<std::string> Sources, Transfer How,
                       WriteMode Mode) {
  if (Txn.isDryRun())
    return;
  std::string Real = realTarget(Directory);
  Txn.disposal().checkWritable(Real);

  // Copies are made first, since what they copy may be about to be overwritten.
  struct Arrival {
    std::string Source, Staged;
  };
  std::vector<Arrival> Arrivals;
  NameSet AlreadyThere;
  for (const std::string &File : filesToLoad(Sources)) {
    if (path::isWithin(Real, File))
      fail(ErrorMsg::ILLEGAL_PATH, "cannot load '{}' into itself", File);
    if (How == Transfer::Move)
      Txn.disposal().checkDisposable("move", File);
    if (How == Transfer::Move && path::parentOf(File) == Real)
      AlreadyThere.insert(path::baseName(File).str());
    else if (How == Transfer::Copy || (Mode == WriteMode::Overwrite && path::isWithin(File, Real)))
      Arrivals.push_back({File, Txn.staging().stageCopy(File, path::join(Real, "new"))});
    else
      Arrivals.push_back({File});
  }

  if (Mode == WriteMode::Overwrite)
    clearExcept(Real, AlreadyThere);
  makeDirectory(Real);
  FreeNames Names(Txn.overlay(), Real);
  for (const Arrival &Next : Arrivals) {
    std::string To = Names.take(path::baseName(Next.Source));
    if (Next.Staged.empty())
      moveKeepingOwn(Next.Source, To);
    else
      Txn.staging().adopt(To, Next.Staged);
  }
}

void FileChanges::clearDirectory(StringRef Directory) {
  if (!Txn.isDryRun())
    clearExcept(realTarget(Directory), {});
}

void FileChanges::makeDirectory(StringRef Directory) {
  if (Txn.isDryRun())
    return;
  Overlay &Changes = Txn.overlay();
  std::string Real = realTarget(Directory);
  if (Txn.disposal().isInMetastore(Real) || !Changes.isDirectory(Real))
    Txn.disposal().checkWritable(Real);
  StringRef Existing = Real;
  while (!Changes.exists(Existing))
    Existing = path::parentOf(Existing);
  if (!Changes.isDirectory(Existing))
    failOn("create the directory", Real, Existing == Real ? EEXIST : ENOTDIR);
  Changes.makeDirectory(Real);
}

void FileChanges::placeFile(StringRef Path, function_ref<void(StringRef Draft)> Write) {
  if (Txn.isDryRun())
    return;
  std::string Real = realTarget(Path);
  if (std::error_code Missing; std::filesystem::is_other(Real, Missing))
    fail(ErrorMsg::ILLEGAL_PATH, "cannot replace '{}', which is a device or a pipe", Path);
  makeDirectory(path::parentOf(Real));
  std::string Draft = path::join(Txn.staging().directoryFor(path::parentOf(Real)), "draft");
  Write(Draft);
  remove(Real);
  Txn.staging().adopt(Real, std::move(Draft));
}

void FileChanges::move(StringRef From, StringRef To) {
  if (Txn.isDryRun())
    return;
  std::string Source = realEntry(From);
  if (!Txn.overlay().exists(Source))
    failOn("move", From, ENOENT);
  Txn.disposal().checkDisposable("move", Source);
  moveKeepingOwn(Source, vacate(Source, To));
}

void FileChanges::copy(StringRef From, StringRef To) {
  if (Txn.isDryRun())
    return;
  std::string Target = vacate(realEntry(From), To);
  Txn.staging().adopt(Target, Txn.staging().stageCopy(realTarget(From), Target));
}

void FileChanges::remove(StringRef Path) {
  std::string Entry = realEntry(Path);
  if (Txn.isDryRun() || !Txn.overlay().exists(Entry))
    return;
  Txn.disposal().checkDisposable("remove", Entry);
  Txn.disposal().drop(Entry);
}

} // namespace hivec
