// The one layer through which hivec touches data and metastore files. Paths are local (see
// Mounts.h), and every failure is a FILE_ERROR that names the path and the cause.
//
// For tests, HIVEC_FAULT=kill:N, enospc:N or eio:N makes the process's Nth mutating step (create,
// write, sync, mkdir, rename, link, remove) die by SIGKILL or fail. With a trailing '+', as in
// enospc:3+, every later step fails too. As on a real disk, removing and syncing a directory need
// no space.
#pragma once

#include "Basic/LLVM.h"

#include <optional>
#include <string>
#include <vector>

namespace hivec::fs {

struct FileStatus {
  std::string Path;
  uint64_t Size = 0;
  int64_t ModifiedNanos = 0; ///< From 1970.
  bool IsDirectory = false;
  uint64_t Device = 0, Inode = 0;
};

// Paths. These do not touch the disk, except realPath.
std::string join(StringRef Directory, StringRef Name);
StringRef baseName(StringRef Path);
StringRef parentOf(StringRef Path);
/// Absolute, with no ".", ".." or trailing slash.
std::string absolute(StringRef Path);
/// Absolute, with the symbolic links of the part that exists resolved.
std::string realPath(StringRef Path);
/// Whether Path is Directory or lies under it, by their spelling.
bool isWithin(StringRef Path, StringRef Directory);
/// Hive skips names that start with '_' or '.'.
bool isHidden(StringRef Name);

// Looking. Symbolic links are followed.
std::optional<FileStatus> status(StringRef Path);
bool exists(StringRef Path);
bool isDirectory(StringRef Path);
/// Whether Path exists, and this user may read it.
bool isReadable(StringRef Path);
/// The sorted names in Directory, hidden ones too; none when it does not exist.
std::vector<std::string> listNames(StringRef Directory);
/// As listNames, with each entry's status.
std::vector<FileStatus> list(StringRef Directory);
/// The files that hold a table's data, sorted by path: Path itself when it is a file, else the
/// files in it that are not hidden; none when it does not exist.
std::vector<FileStatus> listDataFiles(StringRef Path, bool Recursive = false);
/// What matches a Hadoop pattern (*, ?, [a-z], {a,b}), sorted; hidden names too.
std::vector<FileStatus> glob(StringRef Pattern);

enum class EntryKind : uint8_t { File, Directory, Link };
/// Visits Path, if it exists, and all under it, in no order and following no link. Stops and gives
/// false as soon as Visit does.
bool walk(StringRef Path, function_ref<bool(StringRef Entry, EntryKind Kind)> Visit);

// Reading.
std::string readFile(StringRef Path);
/// Nothing when the file does not exist.
std::optional<std::string> readFileIfExists(StringRef Path);

/// Threads may share one.
class InputFile {
public:
  explicit InputFile(StringRef Path);
  InputFile(const InputFile &) = delete;
  InputFile &operator=(const InputFile &) = delete;
  ~InputFile();

  const std::string &path() const { return Path; }
  uint64_t size() const { return Size; }
  /// Gives the number of bytes read, which is less than Length only at the end of the file.
  size_t read(uint64_t Offset, char *Out, size_t Length) const;

private:
  std::string Path;
  int Descriptor;
  uint64_t Size = 0;
};

// Changing.
/// A buffered file that holds a descriptor only while it flushes, so any number may be open.
class OutputFile {
public:
  /// Creates or truncates the file, whose directory must exist.
  explicit OutputFile(StringRef Path);
  OutputFile(const OutputFile &) = delete;
  OutputFile &operator=(const OutputFile &) = delete;

  const std::string &path() const { return Path; }
  /// The number of bytes written so far.
  uint64_t size() const { return Flushed + Buffer.size(); }
  void write(StringRef Bytes);
  /// Without this, the last bytes are lost. Sync makes the content durable.
  void close(bool Sync = false);

private:
  void flush(StringRef Bytes, bool Sync);

  std::string Path, Buffer;
  uint64_t Flushed = 0;
};

void writeFile(StringRef Path, StringRef Content, bool Sync = false);
/// Makes a file's content, or a directory's entries, durable.
void sync(StringRef Path);
/// Makes Path and its missing parents. Gives the topmost directory that it made, or "".
std::string createDirectories(StringRef Path);
/// Makes a new directory that only this user can enter. Its parent must exist.
void createPrivateDirectory(StringRef Path);
/// Makes a new directory whose name starts with Prefix, and Parent if need be. Gives its path.
std::string createUniqueDirectory(StringRef Parent, StringRef Prefix);
/// Atomic, so within one file system. Replaces a file or an empty directory at To.
void rename(StringRef From, StringRef To);
/// Whether rename() can move between the two; a missing path counts as its nearest parent.
bool onSameFileSystem(StringRef First, StringRef Second);
/// Copies a file, or a directory and all under it. To is the copy's own path.
void copy(StringRef From, StringRef To, bool Sync = false);
/// Gives a file a second name, or copies it where the file system cannot.
void linkOrCopy(StringRef From, StringRef To);
/// Removes a file, a link or a whole tree. A missing path is no error.
void remove(StringRef Path);
/// Whether Directory was there and empty, and so was removed.
bool removeIfEmpty(StringRef Directory);

/// Fails with FILE_ERROR: "cannot <Action> '<Path>': <cause of errno Code>". When space ran out,
/// the error is a DiskFull.
[[noreturn]] void failOn(StringRef Action, StringRef Path, int Code);

} // namespace hivec::fs
