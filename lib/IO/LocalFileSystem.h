// This machine's disks: the file system of plain paths and of file:, and the one that holds the
// home. Beyond the interface, it has what only a disk has: links, permissions, devices and syncs.
// Symbolic links are followed, except where a comment says otherwise.
#pragma once

#include "IO/FileSystem.h"

namespace hivec {

class LocalFileSystem final : public FileSystem {
public:
  std::optional<FileStatus> status(StringRef Path) override;
  std::vector<FileStatus> list(StringRef Directory) override;
  /// Examines no entry, so a link that leads nowhere is among them.
  std::vector<std::string> listNames(StringRef Directory) override;
  std::unique_ptr<InputFile> open(StringRef Path) override;
  /// Reads a pipe too.
  std::optional<std::string> readFileIfExists(StringRef Path) override;
  std::unique_ptr<OutputFile> create(StringRef Path) override;
  std::string createDirectories(StringRef Path) override;
  /// Removes a link itself, not what it leads to.
  void remove(StringRef Path) override;
  bool canRename() const override { return true; }
  /// Both paths must be onSameDevice().
  void rename(StringRef From, StringRef To) override;
  /// The same, but From takes the place of no file.
  void renameAsNew(StringRef From, StringRef To);
  void copy(const FileRef &From, StringRef To) override;

  // Links.
  /// Absolute, with the symbolic links of the part that exists resolved.
  std::string realPath(StringRef Path);
  enum class EntryKind : uint8_t { File, Directory, Link };
  /// Visits Path, if it exists, and all under it, in no order and following no link. Stops and
  /// gives false as soon as Visit does.
  bool walk(StringRef Path, function_ref<bool(StringRef Entry, EntryKind Kind)> Visit);
  /// Gives a file a second name, or copies it where the disk cannot.
  void linkOrCopy(StringRef From, StringRef To);

  // Permissions and devices.
  /// Whether Path exists, and this user may read it.
  bool isReadable(StringRef Path);
  /// Nothing when Path does not exist.
  std::optional<uint64_t> deviceOf(StringRef Path);
  /// Whether rename() can move between the two; a missing path counts as its nearest parent.
  bool onSameDevice(StringRef First, StringRef Second);

  // Directories.
  /// Makes a new directory that only this user can enter. Its parent must exist.
  void createPrivateDirectory(StringRef Path);
  /// Makes a new directory whose name starts with Prefix, and Parent if need be. Gives its path.
  std::string createUniqueDirectory(StringRef Parent, StringRef Prefix);
  /// A new directory under $TMPDIR that only this user can enter.
  std::string createScratchDirectory(StringRef Prefix);
  /// Whether Directory was there and empty, and so was removed.
  bool removeIfEmpty(StringRef Directory);

  // Durability.
  /// Makes a file's content, or a directory's entries, durable.
  void sync(StringRef Path);
  /// Has the disk start on a file, so that a later sync() waits less.
  void startSync(StringRef Path);
  using FileSystem::writeFile;
  void writeFile(StringRef Path, StringRef Content, bool Sync);

private:
  constexpr LocalFileSystem() = default;
  friend LocalFileSystem &localDisk();

  std::vector<FileStatus> listVisible(StringRef Directory) override;
  std::vector<FileStatus> examine(StringRef Directory, ArrayRef<std::string> Names);
};

/// It has no state, so all sessions share it.
LocalFileSystem &localDisk();

} // namespace hivec
