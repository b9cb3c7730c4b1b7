// Looks at the local disk: what a path is, where it leads, and what a directory holds.
#include "IO/Local/SystemCalls.h"
#include "IO/LocalFileSystem.h"
#include "IO/Path.h"

#include <llvm/ADT/STLExtras.h>

#include <dirent.h>
#include <filesystem>
#include <sys/stat.h>

namespace hivec {

using namespace local;

LocalFileSystem &localDisk() {
  // Never destroyed, because the destructors of other statics may remove files.
  static LocalFileSystem *const Disk = new LocalFileSystem;
  return *Disk;
}

static std::optional<struct stat> statIfExists(StringRef Path) {
  struct stat Info;
  if (::stat(systemPath(Path).c_str(), &Info) == 0)
    return Info;
  if (!isMissing(errno))
    failOn("examine", Path, errno);
  return std::nullopt;
}

std::optional<FileStatus> LocalFileSystem::status(StringRef Path) {
  std::optional<struct stat> Info = statIfExists(Path);
  if (!Info)
    return std::nullopt;
  return FileStatus{at(Path), uint64_t(Info->st_size),
                    Info->st_mtim.tv_sec * 1'000'000'000 + Info->st_mtim.tv_nsec,
                    S_ISDIR(Info->st_mode)};
}

std::optional<uint64_t> LocalFileSystem::deviceOf(StringRef Path) {
  std::optional<struct stat> Info = statIfExists(Path);
  return Info ? std::optional<uint64_t>(Info->st_dev) : std::nullopt;
}

std::string LocalFileSystem::realPath(StringRef Path) {
  // Links come first: ".." after one leads above its target.
  std::error_code Code;
  std::filesystem::path Real = std::filesystem::absolute(Path.empty() ? "." : Path.str(), Code);
  if (!Code)
    Real = std::filesystem::weakly_canonical(Real, Code);
  if (Code)
    failOn("resolve", Path, Code.value());
  StringRef Trimmed = StringRef(Real.native()).rtrim('/');
  return Trimmed.empty() ? "/" : Trimmed.str();
}

bool LocalFileSystem::isReadable(StringRef Path) {
  return ::access(systemPath(Path).c_str(), R_OK) == 0;
}

std::vector<std::string> LocalFileSystem::listNames(StringRef Directory) {
  std::unique_ptr<DIR, int (*)(DIR *)> Stream(::opendir(systemPath(Directory).c_str()), ::closedir);
  if (!Stream) {
    if (isMissing(errno))
      return {};
    failOn("list", Directory, errno);
  }
  std::vector<std::string> Names;
  for (errno = 0; const dirent *Entry = ::readdir(Stream.get()); errno = 0)
    if (StringRef Name = Entry->d_name; Name != "." && Name != "..")
      Names.push_back(Name.str());
  if (errno)
    failOn("list", Directory, errno);
  llvm::sort(Names);
  return Names;
}

std::vector<FileStatus> LocalFileSystem::examine(StringRef Directory, ArrayRef<std::string> Names) {
  std::vector<FileStatus> Entries;
  for (const std::string &Name : Names)
    if (std::optional<FileStatus> Entry = status(path::join(Directory, Name)))
      Entries.push_back(std::move(*Entry));
  return Entries;
}

std::vector<FileStatus> LocalFileSystem::list(StringRef Directory) {
  return examine(Directory, listNames(Directory));
}

std::vector<FileStatus> LocalFileSystem::listVisible(StringRef Directory) {
  std::vector<std::string> Names = listNames(Directory);
  std::erase_if(Names, path::isHidden);
  return examine(Directory, Names);
}

/// Each directory is listed on its own, since a recursive iterator ends at one that has just gone.
static bool walkEntry(const std::filesystem::directory_entry &Entry,
                      function_ref<bool(StringRef, LocalFileSystem::EntryKind)> Visit) {
  namespace stdfs = std::filesystem;
  using enum LocalFileSystem::EntryKind;
  std::error_code Code;
  const auto Kind = Entry.is_symlink(Code) ? Link : Entry.is_directory(Code) ? Directory : File;
  if (!Visit(Entry.path().native(), Kind))
    return false;
  if (Kind != Directory)
    return true;
  for (stdfs::directory_iterator Next(Entry, stdfs::directory_options::skip_permission_denied,
                                      Code);
       Next != stdfs::end(Next); Next.increment(Code))
    if (!walkEntry(*Next, Visit))
      return false;
  if (Code && !isMissing(Code.value()))
    failOn("list", Entry.path().native(), Code.value());
  return true;
}

bool LocalFileSystem::walk(StringRef Path, function_ref<bool(StringRef, EntryKind)> Visit) {
  std::error_code Missing;
  const std::filesystem::directory_entry Top(systemPath(Path), Missing);
  return !std::filesystem::exists(Top.symlink_status(Missing)) || walkEntry(Top, Visit);
}

} // namespace hivec
