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

bool LocalFileSystem::walk(StringRef Path, function_ref<bool(StringRef, EntryKind)> Visit) {
  namespace stdfs = std::filesystem;
  std::error_code Code;
  auto KindOf = [&](const stdfs::directory_entry &Entry) {
    return Entry.is_symlink(Code)     ? EntryKind::Link
           : Entry.is_directory(Code) ? EntryKind::Directory
                                      : EntryKind::File;
  };
  const stdfs::directory_entry Top(systemPath(Path), Code);
  if (!stdfs::exists(Top.symlink_status(Code)))
    return true;
  if (!Visit(Path, KindOf(Top)))
    return false;
  if (KindOf(Top) != EntryKind::Directory)
    return true;
  for (stdfs::recursive_directory_iterator Next(
           Top.path(), stdfs::directory_options::skip_permission_denied, Code);
       Next != stdfs::end(Next); Next.increment(Code))
    if (!Visit(Next->path().native(), KindOf(*Next)))
      return false;
  if (Code && !isMissing(Code.value()))
    failOn("list", Path, Code.value());
  return true;
}

} // namespace hivec
