#include "Warehouse/FileChanges.h"

#include "IO/FileError.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Warehouse/Commit/Overlay.h"
#include "Warehouse/Commit/RenameStep.h"
#include "Warehouse/DataFiles.h"
#include "Warehouse/Disposal.h"
#include "Warehouse/LocationIndex.h"
#include "Warehouse/Locks/Lease.h"
#include "Warehouse/Places.h"
#include "Warehouse/Remote/RemoteChanges.h"
#include "Warehouse/Staging.h"
#include "Warehouse/Transaction.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>

#include <cerrno>
#include <filesystem>

namespace hivec {

std::string nameOfCopy(StringRef Name, unsigned Copy) {
  size_t Dot = Name.rfind('.');
  return fmt::format("{}_copy_{}{}", Name.substr(0, Dot), Copy, Name.substr(Dot));
}

namespace {

/// Names new files in a directory.
class FreeNames {
public:
  FreeNames(Transaction &Txn, StringRef Directory) : Txn(Txn), Directory(Directory) {
    if (!isRemote(Directory))
      return;
    for (std::string &Name : Txn.files().listNames(Directory))
      Taken.insert(std::move(Name));
    for (std::string &Name : Txn.remote().namesInUse(Directory))
      Taken.insert(std::move(Name));
    // Production will take the next names itself, and the shadow would hide those files.
    if (!Txn.remote().isWritten(Directory) &&
        !Txn.remote().files().locate(Directory).Beneath.empty())
      FirstCopy = 1'000'000;
  }

  /// IsUsual: whether it is a name that any job gives to its output.
  std::string take(StringRef Name, bool IsUsual = false) {
    std::string Free = Name.str();
    if ((IsUsual && FirstCopy != 1) || isTaken(Free))
      Free = nameOfCopy(Name, freeCopy(Name));
    Taken.insert(Free);
    return path::join(Directory, Free);
  }

private:
  bool isTaken(const std::string &Name) const {
    return Taken.contains(Name) ||
           (!isRemote(Directory) && Txn.overlay().exists(path::join(Directory, Name)));
  }

  /// The lowest free number, as in Hive. Among many copies, one that follows a taken number.
  unsigned freeCopy(StringRef Name) const {
    constexpr unsigned FewCopies = 16;
    unsigned Used = FirstCopy - 1, Free = FirstCopy;
    while (isTaken(nameOfCopy(Name, Free))) {
      Used = Free;
      Free += Free - FirstCopy < FewCopies ? 1 : Free - FirstCopy;
    }
    while (Free - Used > 1) {
      const unsigned Middle = Used + (Free - Used) / 2;
      (isTaken(nameOfCopy(Name, Middle)) ? Used : Free) = Middle;
    }
    return Free;
  }

  Transaction &Txn;
  StringRef Directory;
  std::set<std::string> Taken;
  unsigned FirstCopy = 1;
};

} // namespace

/// Removes what needs no place in the trash.
void FileChanges::erase(StringRef Path) {
  isRemote(Path) ? Txn.remote().remove(Path) : Txn.overlay().remove(Path);
}

/// The parent of a remote place need not be one, and comes with whatever is put in it.
void FileChanges::makeParent(StringRef Path) {
  if (!isRemote(Path))
    makeDirectory(path::parentOf(Path));
}

void FileChanges::clearExcept(StringRef Directory, const NameSet &Kept) {
  Txn.disposal().checkDisposable("overwrite", Directory);
  std::vector<std::string> Names = Txn.files().listNames(Directory), Paths;
  makeDirectory(Directory);
  for (const std::string &Name : Names)
    if (std::string Path = path::join(Directory, Name);
        !Kept.contains(Name) &&
        Txn.locationIndex().isUnowned(Path, isRemote(Path) ? Path : "file:" + Path))
      Paths.push_back(std::move(Path));
  // As a whole, so that files which come to the remote directory later do not show either.
  if (isRemote(Directory) && Paths.size() == Names.size()) {
    erase(Directory);
    return makeDirectory(Directory);
  }
  // What is not a table's rows is the user's own, even in the warehouse.
  bool HoldsRows = Txn.places().holdsTableRows(Directory);
  for (const std::string &Path : Paths)
    HoldsRows ? erase(Path) : Txn.disposal().drop(Path);
}

void FileChanges::moveEntry(StringRef From, StringRef To) {
  if (isRemote(From) && isRemote(To) && Txn.remote().isWritten(From) == Txn.remote().isWritten(To))
    return Txn.remote().move(From, To);
  if (isRemote(From) || isRemote(To)) {
    Txn.staging().adopt(To, Txn.staging().stageCopy(From, To));
    return Txn.disposal().drop(From);
  }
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
  DataFiles &Files = Txn.files();
  if (Files.exists(Target) && (!Files.isDirectory(Target) || !Files.listNames(Target).empty()))
    fail(ErrorMsg::FILE_ERROR, "cannot move '{}' to '{}', which exists and is not empty", Source,
         To);
  makeParent(Target);
  return Target;
}

void FileChanges::publish(StringRef Directory, StringRef Staged, WriteMode Mode) {
  if (Txn.isDryRun())
    return;
  std::string Real = realTarget(Directory);
  if (Mode == WriteMode::Overwrite)
    clearExcept(Real, {});
  Txn.disposal().checkWritable(Real);
  if (isRemote(Real))
    Txn.remote().claimIfEmpty(Real);
  makeDirectory(Real);
  FreeNames Names(Txn, Real);
  for (const FileStatus &New : localDisk().list(Staged)) {
    StringRef Name = path::baseName(New.Path);
    if (New.IsDirectory && Txn.files().isDirectory(path::join(Real, Name)))
      publish(path::join(Real, Name), New.Path, WriteMode::Append);
    else
      Txn.staging().adopt(Names.take(Name, /*IsUsual=*/!New.IsDirectory), New.Path);
  }
}

/// Each source that is a file, and the visible entries of each that is a directory.
std::vector<std::string> FileChanges::filesToLoad(ArrayRef<std::string> Sources) {
  DataFiles &Changes = Txn.files();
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
  if (isRemote(Real))
    Txn.remote().claimIfEmpty(Real);
  makeDirectory(Real);
  FreeNames Names(Txn, Real);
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
  if (isRemote(Directory))
    return Txn.remote().makeDirectory(Directory);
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
  makeParent(Real);
  std::string Draft = path::join(Txn.staging().directoryFor(path::parentOf(Real)), "draft");
  Write(Draft);
  remove(Real);
  Txn.staging().adopt(Real, std::move(Draft));
}

void FileChanges::addFile(StringRef Path, std::string Staged) {
  std::string Real = realTarget(Path);
  Txn.disposal().checkWritable(Real);
  makeParent(Real);
  const bool IsUntouched = !isRemote(Real) && !Txn.overlay().find(Real).Change;
  Txn.staging().adopt(Real, std::move(Staged));
  if (!IsUntouched)
    return;
  if (Txn.overlay().find(Real).Change->Replaces)
    failAsCreatedMeanwhile(Real);
  Txn.overlay().shareParentsOf(Real);
}

void FileChanges::commitBy(StringRef Path, StringRef Hint, std::string Text) {
  Deciding.push_back(realTarget(Path));
  Hints.emplace_back(realTarget(Hint), std::move(Text));
}

void FileChanges::updateHints(Lease &Owner) const try {
  for (const auto &[Decider, Hint] : llvm::zip_equal(Deciding, Hints)) {
    if (!localDisk().exists(Decider)) // Its statement was rolled back.
      continue;
    const std::string Draft = Owner.temporaryIn(path::parentOf(Hint.first));
    localDisk().writeFile(Draft, Hint.second, /*Durable=*/true);
    localDisk().rename(Draft, Hint.first);
  }
} catch (const Error &) {
  return; // Readers look beyond a hint.
}

void FileChanges::replaceFile(StringRef Path, std::string Staged) {
  if (Txn.files().exists(Path))
    erase(realTarget(Path));
  addFile(Path, std::move(Staged));
}

void FileChanges::move(StringRef From, StringRef To) {
  if (Txn.isDryRun())
    return;
  std::string Source = realEntry(From);
  if (!Txn.files().exists(Source))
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
  if (Txn.isDryRun() || !Txn.files().exists(Entry))
    return;
  Txn.disposal().checkDisposable("remove", Entry);
  Txn.disposal().drop(Entry);
}

} // namespace hivec
