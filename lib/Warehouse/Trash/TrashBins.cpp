#include "Warehouse/Trash/TrashBins.h"

#include "Basic/Environment.h"
#include "IO/FileError.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"
#include "Warehouse/Home.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

#include <filesystem>
#include <sys/stat.h>
#include <unistd.h>

namespace hivec {
namespace {

/// In the user's bin, this folder has a file with the path of each bin on another file system.
constexpr StringRef OtherBins = "bins";

std::string topBinName() { return fmt::format(".hivec-trash-{}", ::geteuid()); }

bool canMake(StringRef Directory) {
  for (; !Directory.empty(); Directory = path::parentOf(Directory))
    if (::access(Directory.str().c_str(), W_OK | X_OK) == 0 || errno != ENOENT)
      return ::access(Directory.str().c_str(), W_OK | X_OK) == 0 &&
             localDisk().isDirectory(Directory);
  return false;
}

/// In a directory that users share, another one could have taken the bin's name.
bool isOwnDirectory(const std::string &Path) {
  struct stat Info;
  return ::lstat(Path.c_str(), &Info) == 0 && S_ISDIR(Info.st_mode) && Info.st_uid == ::geteuid();
}

std::string made(std::string Bin) {
  std::string Ignore = path::join(Bin, ".gitignore");
  if (localDisk().exists(Ignore))
    return Bin;
  std::string Topmost = localDisk().createDirectories(Bin);
  localDisk().writeFile(Ignore, "*\n");
  for (StringRef Path = Bin; !Topmost.empty() && path::isWithin(Path, Topmost);)
    localDisk().sync(Path = path::parentOf(Path));
  return Bin;
}

/// Lets `hivec trash` find Bin from any directory.
void enroll(StringRef Bin) {
  std::string List = userBin();
  if (List.empty() || !canMake(List))
    return;
  List = path::join(made(List), OtherBins);
  std::string File = path::join(List, fmt::format("{:016x}", llvm::xxh3_64bits(Bin)));
  if (localDisk().readFileIfExists(File) == Bin)
    return;
  localDisk().createDirectories(List);
  localDisk().writeFile(File, Bin, /*Sync=*/true);
  localDisk().sync(List);
}

} // namespace

std::string homeBin(StringRef HomeDirectory) { return path::join(HomeDirectory, ".trash"); }

std::string userBin() {
  std::string Data = environmentValue("XDG_DATA_HOME");
  if (llvm::SmallString<64> User; !Data.starts_with('/') && llvm::sys::path::home_directory(User))
    Data = path::join(User, ".local/share");
  std::error_code Unreachable;
  std::string Real = std::filesystem::weakly_canonical(Data, Unreachable);
  return Data.starts_with('/') && !Unreachable ? path::join(Real, "hivec/trash") : "";
}

bool isInBin(const Home &TheHome, StringRef Path) {
  std::string Users = userBin();
  return path::isWithin(Path, homeBin(TheHome.directory())) ||
         (!Users.empty() && path::isWithin(Path, Users)) ||
         std::find(llvm::sys::path::begin(Path), llvm::sys::path::end(Path), topBinName()) !=
             llvm::sys::path::end(Path);
}

/// The first of these that is on Path's file system and can be written:
///
/// 1. The home's bin, for a path inside the home, so that it moves with the home.
/// 2. The user's bin.
/// 3. The home's bin, for any other path.
/// 4. A bin of this user's in the highest directory above Path, on that file system, that allows
///    one. It is noted in the user's bin, so that it can be found again.
///
/// A throwaway home's bin is never used, since it goes with the home.
std::string binFor(const Home &TheHome, StringRef Path) {
  StringRef Parent = path::parentOf(Path);
  std::string Homes = TheHome.isThrowaway() ? "" : homeBin(TheHome.directory());
  for (const std::string &Bin :
       {path::isWithin(Path, TheHome.directory()) ? Homes : "", userBin(), Homes})
    if (!Bin.empty() && canMake(Bin) && localDisk().onSameDevice(Parent, Bin))
      return made(Bin);

  SmallVector<StringRef> Above;
  for (StringRef Directory = Parent;
       !Directory.empty() && localDisk().onSameDevice(Parent, Directory);
       Directory = path::parentOf(Directory))
    Above.push_back(Directory);
  for (StringRef Directory : llvm::reverse(Above)) {
    std::string Bin = path::join(Directory, topBinName());
    if (::mkdir(Bin.c_str(), 0700) == 0)
      localDisk().sync(Directory);
    if (isOwnDirectory(Bin)) {
      enroll(Bin);
      return made(Bin);
    }
  }
  failOn("make a trash for", Path, canMake(Parent) ? ENOSPC : EACCES);
}

std::vector<std::string> knownBins(const Home &TheHome) {
  std::vector<std::string> Bins = {homeBin(TheHome.directory())};
  if (std::string Users = userBin(); !Users.empty() && canMake(Users)) {
    for (const FileStatus &File : localDisk().list(path::join(Users, OtherBins)))
      if (std::string Bin = localDisk().readFile(File.Path); isOwnDirectory(Bin))
        Bins.push_back(std::move(Bin));
    Bins.push_back(std::move(Users));
  }
  // A user without a bin of their own finds the others from a directory under them.
  std::string Here = localDisk().realPath(".");
  for (StringRef Directory = Here; !Directory.empty(); Directory = path::parentOf(Directory))
    if (std::string Bin = path::join(Directory, topBinName()); isOwnDirectory(Bin))
      Bins.push_back(std::move(Bin));
  llvm::sort(Bins);
  Bins.erase(llvm::unique(Bins), Bins.end());
  std::erase_if(Bins, [](const std::string &Bin) { return !localDisk().isDirectory(Bin); });
  return Bins;
}

} // namespace hivec
