// Reads, writes and syncs the bytes of local files.
#include "IO/Local/Faults.h"
#include "IO/Local/SystemCalls.h"
#include "IO/LocalFileSystem.h"

#include <sys/stat.h>

namespace hivec {

using namespace local;

namespace {

class LocalInputFile final : public InputFile {
public:
  LocalInputFile(StringRef Path, Descriptor Opened)
      : InputFile(Path.str(), sizeOf(Opened)), File(std::move(Opened)) {}

  size_t read(uint64_t Offset, char *Out, size_t Length) const override {
    size_t Done = 0;
    while (Done < Length) {
      ssize_t Count = ::pread(File.number(), Out + Done, Length - Done, off_t(Offset + Done));
      if (Count == 0)
        break;
      if (Count > 0)
        Done += Count;
      else if (errno != EINTR)
        failOn("read", path(), errno);
    }
    return Done;
  }

private:
  static uint64_t sizeOf(const Descriptor &File) {
    struct stat Info;
    return ::fstat(File.number(), &Info) == 0 ? Info.st_size : 0;
  }

  Descriptor File;
};

/// Holds a descriptor only while it writes, since a query may have more files open than a process
/// may have descriptors.
class LocalOutputFile final : public OutputFile {
public:
  explicit LocalOutputFile(StringRef Path) : OutputFile(Path.str()) {
    mutatingStep("create", Path);
    Descriptor Created("create", Path, O_WRONLY | O_CREAT | O_TRUNC);
  }

private:
  void append(StringRef Bytes) override {
    Descriptor File("write", path(), O_WRONLY | O_APPEND);
    mutatingStep("write", path());
    while (!Bytes.empty()) {
      ssize_t Count = ::write(File.number(), Bytes.data(), Bytes.size());
      if (Count < 0 && errno != EINTR)
        failOn("write", path(), errno);
      Bytes = Bytes.drop_front(std::max<ssize_t>(Count, 0));
    }
  }
};

} // namespace

std::unique_ptr<InputFile> LocalFileSystem::open(StringRef Path) {
  return std::make_unique<LocalInputFile>(Path, Descriptor("open", Path, O_RDONLY));
}

std::unique_ptr<OutputFile> LocalFileSystem::create(StringRef Path) {
  return std::make_unique<LocalOutputFile>(Path);
}

std::optional<std::string> LocalFileSystem::readFileIfExists(StringRef Path) {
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

void LocalFileSystem::writeFile(StringRef Path, StringRef Content, bool Sync) {
  writeFile(Path, Content);
  if (Sync)
    sync(Path);
}

void LocalFileSystem::startSync(StringRef Path) {
  // A failure shows in sync().
  ::sync_file_range(Descriptor("sync", Path, O_RDONLY).number(), 0, 0, SYNC_FILE_RANGE_WRITE);
}

void LocalFileSystem::sync(StringRef Path) {
  Descriptor File("sync", Path, O_RDONLY);
  struct stat Info{};
  ::fstat(File.number(), &Info);
  mutatingStep("sync", Path, S_ISDIR(Info.st_mode) ? Space::NotNeeded : Space::Needed);
  if (::fsync(File.number()) != 0 && errno != EINVAL)
    failOn("sync", Path, errno);
}

} // namespace hivec
