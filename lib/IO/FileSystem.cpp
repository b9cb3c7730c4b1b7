#include "IO/FileSystem.h"

#include "IO/DiskFull.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>

#include <atomic>
#include <csignal>
#include <dirent.h>
#include <fcntl.h>
#include <filesystem>
#include <glob.h>
#include <memory>
#include <sys/stat.h>
#include <unistd.h>

namespace hivec::fs {
namespace {

constexpr size_t WriteBufferSize = size_t(64) << 10;
constexpr size_t CopyBufferSize = size_t(1) << 20;

struct Fault {
  uint64_t Step = 0; ///< 0: no fault.
  int Code = 0;      ///< 0: kill the process.
  bool Lasting = false;
};

Fault readFault() {
  const char *Text = std::getenv("HIVEC_FAULT");
  if (!Text || !*Text)
    return {};
  auto [Kind, Step] = StringRef(Text).split(':');
  Fault Result;
  Result.Lasting = Step.consume_back("+");
  Result.Code = Kind == "enospc" ? ENOSPC : Kind == "eio" ? EIO : 0;
  if (Step.getAsInteger(10, Result.Step) || (!Result.Code && Kind != "kill"))
    fail(ErrorMsg::INVALID_SETTING, "HIVEC_FAULT is '{}', not kill:N, enospc:N or eio:N", Text);
  return Result;
}

enum class Space : uint8_t { Needed, NotNeeded };

/// Comes before each change to the disk.
void mutatingStep(StringRef Action, StringRef Path, Space Room = Space::Needed) {
  static const Fault Planned = readFault();
  static std::atomic<uint64_t> Steps;
  if (!Planned.Step)
    return;
  uint64_t Step = ++Steps;
  if (Step != Planned.Step && !(Planned.Lasting && Step > Planned.Step))
    return;
  if (!Planned.Code)
    std::raise(SIGKILL);
  if (Planned.Code != ENOSPC || Room == Space::Needed)
    failOn(Action, Path, Planned.Code);
}

/// The system would silently cut a path at a zero byte.
std::string systemPath(StringRef Path) {
  if (Path.contains('\0'))
    failOn("use", Path, EINVAL);
  return Path.str();
}

bool isMissing(int Code) { return Code == ENOENT || Code == ENOTDIR; }

class Descriptor {
public:
  Descriptor(StringRef Action, StringRef Path, int Flags)
      : Number(::open(systemPath(Path).c_str(), Flags | O_CLOEXEC, 0666)) {
    if (Number < 0)
      failOn(Action, Path, errno);
  }
  Descriptor(const Descriptor &) = delete;
  Descriptor &operator=(const Descriptor &) = delete;
  ~Descriptor() { ::close(Number); }

  const int Number;
};

void syncDescriptor(const Descriptor &File, StringRef Path) {
  struct stat Info{};
  ::fstat(File.Number, &Info);
  mutatingStep("sync", Path, S_ISDIR(Info.st_mode) ? Space::NotNeeded : Space::Needed);
  if (::fsync(File.Number) != 0 && errno != EINVAL)
    failOn("sync", Path, errno);
}

void collectDataFiles(StringRef Directory, bool Recursive, std::vector<FileStatus> &Files) {
  for (const std::string &Name : listNames(Directory)) {
    std::optional<FileStatus> Entry = isHidden(Name) ? std::nullopt : status(join(Directory, Name));
    if (Entry && !Entry->IsDirectory)
      Files.push_back(std::move(*Entry));
    else if (Entry && Recursive)
      collectDataFiles(Entry->Path, true, Files);
  }
}

/// Path if it is a directory, else the nearest one above it.
FileStatus nearestDirectory(StringRef Path) {
  std::string Full = absolute(Path);
  for (StringRef Part = Full; !Part.empty(); Part = parentOf(Part))
    if (std::optional<FileStatus> Found = status(Part); Found && Found->IsDirectory)
      return std::move(*Found);
  return {};
}

std::string withoutTrailingSlash(const std::filesystem::path &Path) {
  std::string Text = Path.string();
  while (Text.size() > 1 && Text.back() == '/')
    Text.pop_back();
  return Text;
}

std::filesystem::path rooted(StringRef Path) {
  std::error_code Code;
  std::filesystem::path Full = std::filesystem::absolute(Path.empty() ? "." : Path.str(), Code);
  if (Code)
    failOn("resolve", Path, Code.value());
  return Full;
}

} // namespace

void failOn(StringRef Action, StringRef Path, int Code) {
  std::string Message =
      fmt::format("cannot {} '{}': {}", Action, Path, std::generic_category().message(Code));
  if (Code == ENOSPC || Code == EDQUOT || Code == EFBIG)
    throw DiskFull(std::move(Message));
  throw Error(ErrorMsg::FILE_ERROR, {}, std::move(Message));
}

std::string join(StringRef Directory, StringRef Name) {
  if (Directory.empty() || Name.empty())
    return Directory.str() + Name.str();
  return fmt::format("{}/{}", Directory.rtrim('/'), Name.ltrim('/'));
}

StringRef baseName(StringRef Path) { return llvm::sys::path::filename(Path.rtrim('/')); }
StringRef parentOf(StringRef Path) { return llvm::sys::path::parent_path(Path.rtrim('/')); }

std::string absolute(StringRef Path) {
  return withoutTrailingSlash(rooted(Path).lexically_normal());
}

std::string realPath(StringRef Path) {
  std::error_code Code;
  std::filesystem::path Real = std::filesystem::weakly_canonical(rooted(Path), Code);
  if (Code)
    failOn("resolve", Path, Code.value());
  return withoutTrailingSlash(Real);
}

bool isWithin(StringRef Path, StringRef Directory) {
  return Path.consume_front(Directory.rtrim('/')) && (Path.empty() || Path.front() == '/');
}

bool isHidden(StringRef Name) { return Name.starts_with("_") || Name.starts_with("."); }

std::optional<FileStatus> status(StringRef Path) {
  std::string Name = systemPath(Path);
  struct stat Info;
  if (::stat(Name.c_str(), &Info) != 0) {
    if (isMissing(errno))
      return std::nullopt;
    failOn("examine", Path, errno);
  }
  return FileStatus{std::move(Name),
                    uint64_t(Info.st_size),
                    Info.st_mtim.tv_sec * 1'000'000'000 + Info.st_mtim.tv_nsec,
                    S_ISDIR(Info.st_mode),
                    Info.st_dev,
                    Info.st_ino};
}

bool exists(StringRef Path) { return status(Path).has_value(); }

bool isDirectory(StringRef Path) {
  std::optional<FileStatus> Found = status(Path);
  return Found && Found->IsDirectory;
}

bool isReadable(StringRef Path) { return ::access(systemPath(Path).c_str(), R_OK) == 0; }

std::vector<std::string> listNames(StringRef Directory) {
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

std::vector<FileStatus> list(StringRef Directory) {
  std::vector<FileStatus> Entries;
  for (const std::string &Name : listNames(Directory))
    if (std::optional<FileStatus> Entry = status(join(Directory, Name)))
      Entries.push_back(std::move(*Entry));
  return Entries;
}

std::vector<FileStatus> listDataFiles(StringRef Path, bool Recursive) {
  std::vector<FileStatus> Files;
  if (std::optional<FileStatus> Found = status(Path); Found && !Found->IsDirectory)
    Files.push_back(std::move(*Found));
  else if (Found)
    collectDataFiles(Path, Recursive, Files);
  return Files;
}

std::vector<FileStatus> glob(StringRef Pattern) {
  if (std::optional<FileStatus> Literal = status(Pattern))
    return {std::move(*Literal)};
  glob_t Matches{};
  ::glob(systemPath(Pattern).c_str(), GLOB_BRACE | GLOB_PERIOD, nullptr, &Matches);
  std::vector<std::string> Paths(Matches.gl_pathv, Matches.gl_pathv + Matches.gl_pathc);
  ::globfree(&Matches);
  llvm::sort(Paths);
  // A wildcard must not match "." or "..", which GLOB_PERIOD lets it do.
  auto CountDots = [](StringRef Path) {
    return std::count_if(llvm::sys::path::begin(Path), llvm::sys::path::end(Path),
                         [](StringRef Part) { return Part == "." || Part == ".."; });
  };
  std::vector<FileStatus> Entries;
  for (const std::string &Path : Paths)
    if (CountDots(StringRef(Path).rtrim('/')) == CountDots(Pattern.rtrim('/')))
      if (std::optional<FileStatus> Entry = status(Path))
        Entries.push_back(std::move(*Entry));
  return Entries;
}

bool walk(StringRef Path, function_ref<bool(StringRef, EntryKind)> Visit) {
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

std::optional<std::string> readFileIfExists(StringRef Path) {
  int Number = ::open(systemPath(Path).c_str(), O_RDONLY | O_CLOEXEC);
  if (Number < 0 && isMissing(errno))
    return std::nullopt;
  if (Number < 0)
    failOn("open", Path, errno);
  std::string Content;
  char Chunk[1 << 15];
  ssize_t Count = 0;
  while ((Count = ::read(Number, Chunk, sizeof Chunk)) > 0 || (Count < 0 && errno == EINTR))
    Content.append(Chunk, std::max<ssize_t>(Count, 0));
  int Code = errno;
  ::close(Number);
  if (Count < 0)
    failOn("read", Path, Code);
  return Content;
}

std::string readFile(StringRef Path) {
  std::optional<std::string> Content = readFileIfExists(Path);
  if (!Content)
    failOn("open", Path, ENOENT);
  return std::move(*Content);
}

InputFile::InputFile(StringRef Path)
    : Path(systemPath(Path)), Descriptor(::open(this->Path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (Descriptor < 0)
    failOn("open", Path, errno);
  if (struct stat Info; ::fstat(Descriptor, &Info) == 0)
    Size = Info.st_size;
}

InputFile::~InputFile() { ::close(Descriptor); }

size_t InputFile::read(uint64_t Offset, char *Out, size_t Length) const {
  size_t Done = 0;
  while (Done < Length) {
    ssize_t Count = ::pread(Descriptor, Out + Done, Length - Done, off_t(Offset + Done));
    if (Count == 0)
      break;
    if (Count > 0)
      Done += Count;
    else if (errno != EINTR)
      failOn("read", Path, errno);
  }
  return Done;
}

OutputFile::OutputFile(StringRef Path) : Path(Path.str()) {
  mutatingStep("create", Path);
  Descriptor Created("create", Path, O_WRONLY | O_CREAT | O_TRUNC);
}

void OutputFile::write(StringRef Bytes) {
  if (Buffer.size() + Bytes.size() > WriteBufferSize) {
    flush(Buffer, false);
    Buffer.clear();
  }
  if (Bytes.size() > WriteBufferSize)
    flush(Bytes, false);
  else
    Buffer += Bytes;
}

void OutputFile::close(bool Sync) {
  flush(Buffer, Sync);
  Buffer = std::string();
}

void OutputFile::flush(StringRef Bytes, bool Sync) {
  if (Bytes.empty() && !Sync)
    return;
  Descriptor File("write", Path, O_WRONLY | O_APPEND);
  mutatingStep("write", Path);
  while (!Bytes.empty()) {
    ssize_t Count = ::write(File.Number, Bytes.data(), Bytes.size());
    if (Count < 0 && errno != EINTR)
      failOn("write", Path, errno);
    Count = std::max<ssize_t>(Count, 0);
    Bytes = Bytes.drop_front(Count);
    Flushed += Count;
  }
  if (Sync)
    syncDescriptor(File, Path);
}

void writeFile(StringRef Path, StringRef Content, bool Sync) {
  OutputFile File(Path);
  File.write(Content);
  File.close(Sync);
}

void sync(StringRef Path) { syncDescriptor(Descriptor("sync", Path, O_RDONLY), Path); }

std::string createDirectories(StringRef Path) {
  if (Path.empty() || isDirectory(Path))
    return "";
  std::string Topmost = createDirectories(parentOf(Path));
  mutatingStep("create the directory", Path);
  if (::mkdir(systemPath(Path).c_str(), 0777) == 0)
    return Topmost.empty() ? Path.str() : Topmost;
  if (int Code = errno; Code != EEXIST || !isDirectory(Path))
    failOn("create the directory", Path, Code);
  return Topmost;
}

void createPrivateDirectory(StringRef Path) {
  mutatingStep("create the directory", Path);
  if (::mkdir(systemPath(Path).c_str(), 0700) != 0)
    failOn("create the directory", Path, errno);
}

std::string createUniqueDirectory(StringRef Parent, StringRef Prefix) {
  // mkdtemp would make it private, and so a table directory that is renamed from it.
  static std::atomic<unsigned> Serial;
  createDirectories(Parent);
  mutatingStep("create a directory in", Parent);
  while (true) {
    std::string Path = join(Parent, fmt::format("{}{}-{}", Prefix, ::getpid(), Serial++));
    if (::mkdir(systemPath(Path).c_str(), 0777) == 0)
      return Path;
    if (errno != EEXIST)
      failOn("create a directory in", Parent, errno);
  }
}

void rename(StringRef From, StringRef To) {
  std::string Action = fmt::format("move '{}' to", From);
  mutatingStep(Action, To);
  if (::rename(systemPath(From).c_str(), systemPath(To).c_str()) != 0)
    failOn(Action, To, errno);
}

bool onSameFileSystem(StringRef First, StringRef Second) {
  FileStatus One = nearestDirectory(First), Other = nearestDirectory(Second);
  // Two mounts of one device, as in a container, are apart too. The kernel says so before it
  // refuses to rename ".".
  return One.Device == Other.Device &&
         (::rename(join(One.Path, ".").c_str(), join(Other.Path, ".").c_str()) == 0 ||
          errno != EXDEV);
}

void copy(StringRef From, StringRef To, bool Sync) {
  if (isWithin(realPath(To), realPath(From)))
    fail(ErrorMsg::FILE_ERROR, "cannot copy '{}' into itself", From);
  if (isDirectory(From)) {
    createDirectories(To);
    for (const std::string &Name : listNames(From))
      fs::copy(join(From, Name), join(To, Name), Sync);
    if (Sync)
      sync(To);
    return;
  }
  InputFile Source(From);
  OutputFile Target(To);
  std::string Chunk(std::min<uint64_t>(CopyBufferSize, Source.size() + 1), '\0');
  while (size_t Count = Source.read(Target.size(), Chunk.data(), Chunk.size()))
    Target.write({Chunk.data(), Count});
  Target.close(Sync);
}

void linkOrCopy(StringRef From, StringRef To) {
  mutatingStep("create", To);
  if (::linkat(AT_FDCWD, systemPath(From).c_str(), AT_FDCWD, systemPath(To).c_str(),
               AT_SYMLINK_FOLLOW) == 0)
    return;
  if (errno == EEXIST)
    failOn("create", To, errno);
  copy(From, To);
}

void remove(StringRef Path) {
  std::string Name = systemPath(Path.size() > 1 ? Path.rtrim('/') : Path);
  struct stat Info;
  if (::lstat(Name.c_str(), &Info) != 0) {
    if (isMissing(errno))
      return;
    failOn("remove", Path, errno);
  }
  if (S_ISDIR(Info.st_mode))
    for (const std::string &Entry : listNames(Name))
      remove(join(Name, Entry));
  mutatingStep("remove", Path, Space::NotNeeded);
  if (::remove(Name.c_str()) != 0 && errno != ENOENT)
    failOn("remove", Path, errno);
}

bool removeIfEmpty(StringRef Directory) {
  mutatingStep("remove", Directory, Space::NotNeeded);
  if (::rmdir(systemPath(Directory).c_str()) == 0)
    return true;
  if (!isMissing(errno) && errno != ENOTEMPTY && errno != EEXIST)
    failOn("remove", Directory, errno);
  return false;
}

} // namespace hivec::fs
