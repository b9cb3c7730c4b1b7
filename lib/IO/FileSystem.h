// Where bytes live. All table data is listed, opened and written through a FileSystem, which the
// session's Mounts choose by a location's scheme.
//
// A path is one that Mounts resolved: a plain one on the local disk, and a URL anywhere else. Every
// failure is a FILE_ERROR that names the path and the cause.
#pragma once

#include "Basic/LLVM.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace hivec {

class FileSystem;

/// The bytes [Begin, End) of a file.
struct ByteRange {
  uint64_t Begin = 0, End = 0;
};

/// Keeps in memory what was fetched ahead of its use.
using FetchedBytes = std::shared_ptr<const void>;

/// A file that is open for reading any range of its bytes. Threads may share one.
class InputFile {
public:
  InputFile(const InputFile &) = delete;
  InputFile &operator=(const InputFile &) = delete;
  virtual ~InputFile() = default;

  const std::string &path() const { return Path; }
  uint64_t size() const { return Size; }
  /// Gives the number of bytes read, which is less than Length only at the end of the file.
  virtual size_t read(uint64_t Offset, char *Out, size_t Length) const = 0;
  /// Says that these bytes are about to be read, through this object or another for the same file.
  /// Where requests are slow, it starts them, and does not wait.
  virtual FetchedBytes fetchAhead(ArrayRef<ByteRange>) const { return nullptr; }

protected:
  InputFile(std::string Path, uint64_t Size) : Path(std::move(Path)), Size(Size) {}

private:
  std::string Path;
  uint64_t Size;
};

/// A file that is written from start to end. It gathers small writes, so that a file system sees
/// only large ones. Any number may be open.
class OutputFile {
public:
  OutputFile(const OutputFile &) = delete;
  OutputFile &operator=(const OutputFile &) = delete;
  virtual ~OutputFile() = default;

  const std::string &path() const { return Path; }
  /// The number of bytes written so far.
  uint64_t size() const { return Appended + Buffer.size(); }
  void write(StringRef Bytes);
  /// Without this, some or all of the bytes are lost.
  void close();

protected:
  explicit OutputFile(std::string Path) : Path(std::move(Path)) {}
  /// Bytes is not empty.
  virtual void append(StringRef Bytes) = 0;
  /// Follows the last append(). This is where an object store makes the file appear.
  virtual void complete() {}

private:
  void pass(StringRef Bytes);

  std::string Path, Buffer;
  uint64_t Appended = 0;
};

/// A path, with the file system that it belongs to. That lives as long as the session's Mounts.
struct FileRef {
  FileSystem *System = nullptr;
  std::string Path;

  std::unique_ptr<InputFile> open() const;
  std::unique_ptr<OutputFile> create() const;
  /// What has this relative path in this directory.
  FileRef child(StringRef Name) const;
};

struct FileStatus : FileRef {
  uint64_t Size = 0;
  int64_t ModifiedNanos = 0; ///< From 1970.
  bool IsDirectory = false;
};

struct FileTotals {
  uint64_t Count = 0, Bytes = 0;

  static FileTotals of(ArrayRef<FileStatus> Files) {
    FileTotals Sum{Files.size()};
    for (const FileStatus &File : Files)
      Sum.Bytes += File.Size;
    return Sum;
  }
};

/// Thread-safe.
class FileSystem {
public:
  FileSystem(const FileSystem &) = delete;
  FileSystem &operator=(const FileSystem &) = delete;
  virtual ~FileSystem() = default;

  // What each file system implements.
  /// Nothing when Path does not exist.
  virtual std::optional<FileStatus> status(StringRef Path) = 0;
  /// What Directory holds, hidden names too, sorted; nothing when it does not exist.
  virtual std::vector<FileStatus> list(StringRef Directory) = 0;
  virtual std::unique_ptr<InputFile> open(StringRef Path) = 0;
  /// Creates or replaces a file, whose directory must exist.
  virtual std::unique_ptr<OutputFile> create(StringRef Path) = 0;
  /// Makes Path and its missing parents. Gives the topmost directory that it made, or "".
  virtual std::string createDirectories(StringRef Path) = 0;
  /// Removes a file or a whole tree. A missing path is no error.
  virtual void remove(StringRef Path) = 0;

  /// Whether a file or a whole tree can move in one step that no reader sees half done. An object
  /// store cannot do that, so a commit there has to take another way.
  virtual bool canRename() const { return false; }
  /// Replaces a file or an empty directory at To. Fails unless canRename().
  virtual void rename(StringRef From, StringRef To);

  // What follows from those, and a file system may have a better way to.
  /// The names of what list() gives.
  virtual std::vector<std::string> listNames(StringRef Directory);
  /// Nothing when the file does not exist.
  virtual std::optional<std::string> readFileIfExists(StringRef Path);
  /// Copies a file, or a directory and all under it, from any file system to this one. To is the
  /// copy's own path.
  virtual void copy(const FileRef &From, StringRef To);
  /// Opens a file of this file system, and need not ask for its size again.
  virtual std::unique_ptr<InputFile> openListed(const FileStatus &File) { return open(File.Path); }
  /// Differs for each content that a file has had, where its time is too coarse to tell.
  virtual std::string contentTag(StringRef /*Path*/) { return ""; }
  /// Says that Directory is about to be listed, and with WithFooters, that the ends of its first
  /// files are to be read then. Where requests are slow, it starts them, and does not wait.
  virtual void listAhead(StringRef /*Directory*/, bool /*WithFooters*/) {}

  FileRef at(StringRef Path) { return {this, Path.str()}; }
  bool exists(StringRef Path) { return status(Path).has_value(); }
  bool isDirectory(StringRef Path);
  /// The files that hold a table's data, sorted by path: Path itself when it is a file, else the
  /// files in it that are not hidden; none when it does not exist.
  std::vector<FileStatus> listDataFiles(StringRef Path, bool Recursive = false);
  /// What matches a Hadoop pattern (*, ?, [a-z], {a,b}), sorted; hidden names too.
  std::vector<FileStatus> glob(StringRef Pattern);
  std::string readFile(StringRef Path);
  void writeFile(StringRef Path, StringRef Content);

protected:
  constexpr FileSystem() = default;
  /// As list(), without hidden names.
  virtual std::vector<FileStatus> listVisible(StringRef Directory);

private:
  void collectDataFiles(StringRef Directory, bool Recursive, std::vector<FileStatus> &Files);
};

/// What was found at Path, which is to be opened. Fails unless that is a file.
FileStatus fileToOpen(StringRef Path, std::optional<FileStatus> Found);

/// Copies one file through memory. Advance hears the size of each part, and may throw to stop.
void copyBytes(const InputFile &From, OutputFile &To,
               function_ref<void(uint64_t Bytes)> Advance = nullptr);

} // namespace hivec
