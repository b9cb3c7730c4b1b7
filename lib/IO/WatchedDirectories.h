// Keeps count of the files in local directories that are listed again and again, as that of a table
// is by each INSERT. The kernel tells which names have changed, whoever changed them.
#pragma once

#include "IO/FileSystem.h"

#include <llvm/ADT/StringMap.h>

#include <optional>

namespace hivec {

/// Paths are real.
class WatchedDirectories {
public:
  WatchedDirectories() = default;
  WatchedDirectories(const WatchedDirectories &) = delete;
  WatchedDirectories &operator=(const WatchedDirectories &) = delete;
  ~WatchedDirectories();

  /// Watches Directory once listing it has cost more than a watch does.
  void noteListing(StringRef Directory, size_t Entries);
  /// Of the entries that are not hidden. Nothing unless Directory is watched, and they are all
  /// plain files.
  std::optional<FileTotals> totals(StringRef Directory);

private:
  struct Watch {
    int Number = -1;
    std::pair<uint64_t, uint64_t> Identity; ///< The device and the inode.
    /// Nothing for what is no plain file.
    llvm::StringMap<std::optional<uint64_t>> Sizes;
    uint64_t Bytes = 0, Others = 0;

    void examine(StringRef Directory, StringRef Name);
  };

  void start(StringRef Directory);
  void readChanges();
  void stop();

  int Descriptor = -1;
  llvm::StringMap<size_t> Listed;
  llvm::StringMap<Watch> Watches;
};

} // namespace hivec
