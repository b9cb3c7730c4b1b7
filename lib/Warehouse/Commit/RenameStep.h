// One rename of a commit, and how it is undone. Outside the home, other programs may write between
// a crash and its recovery. Undoing neither removes nor replaces what they wrote.
#pragma once

#include "Basic/LLVM.h"

#include <string>
#include <vector>

namespace hivec {

struct RenameStep {
  struct Entry {
    std::string Path;
    int64_t Modified = 0; ///< Tells a file from another's of the same name. 0 for a directory.

    bool operator==(const Entry &) const = default;
  };

  std::string Path, Temporary;
  /// All that a rename in brings, if noteContents() was called. Sorted, so parents come first.
  std::vector<Entry> Contents;

  bool operator==(const RenameStep &) const = default;

  /// Notes what is now under the temporary name, by the paths that it will have.
  void noteContents();
  /// Replaces no file.
  void renameIn() const;
  bool cameIn() const;
  /// These two do nothing if the rename was not made, or has been undone.
  void undoRenameIn() const;
  void undoRenameOut() const;
};

/// Whether Path exists, even as a symbolic link that leads nowhere.
bool entryExists(StringRef Path);
[[noreturn]] void failAsCreatedMeanwhile(StringRef Path);

} // namespace hivec
