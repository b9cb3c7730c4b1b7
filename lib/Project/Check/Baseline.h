// The two ways to accept a finding: a comment beside it, and a file of those that were there
// before.
#pragma once

#include "Project/Check/Checker.h"

namespace hivec {

/// Takes out each finding that has a comment `hivec: ignore`, on its line or just above it.
void removeSilenced(std::vector<Finding> &Findings);

constexpr llvm::StringLiteral BaselineFileName = "hivec-baseline.json";

/// A finding is known by its file, its message and the text of its line, so that it stays known
/// when lines move. One more of the same is new.
class Baseline {
public:
  /// Says whether all that a file could have was looked for. It gets an absolute path.
  using FileFilter = function_ref<bool(StringRef)>;

  /// Without WithUpgrade, the findings of --upgrade-to were not looked for, and so stay.
  Baseline(std::string Path, bool MayBeMissing, bool WithUpgrade);

  /// Gives how many of the known findings of the files that were checked are no longer there.
  size_t removeKnown(std::vector<Finding> &Findings, FileFilter WasChecked) const;
  /// Writes the file, with Findings in place of those of the files that were checked. Gives how
  /// many it holds.
  size_t update(ArrayRef<Finding> Findings, FileFilter WasChecked);

private:
  struct Entry {
    std::string File, Rule, Message, Line;

    auto operator<=>(const Entry &) const = default;
  };
  using Counts = std::map<Entry, size_t>;

  Entry entryOf(const Finding &Found) const;
  bool wasLookedFor(const Entry &Known, FileFilter WasChecked) const;

  std::string Path, Directory;
  bool WithUpgrade;
  Counts Entries;
};

} // namespace hivec
