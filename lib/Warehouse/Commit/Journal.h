// Makes a list of renames happen entirely or not at all.
//
// A commit has two phases. First everything that goes away or moves is renamed out, to a temporary
// name. Then everything new or moved is renamed in, from a temporary name. Each temporary name is
// unique, so its presence tells whether a step was made, and an open journal can be undone by any
// process, any number of times. Removing the journal is the commit.
//
// Other programs know nothing of the journal. Where they take one new file for a commit, and may
// build on it at once, that file is renamed in last, and is the commit here too. A directory that
// they may add files to is made in place, not renamed in, so that undoing cannot take their files
// away.
#pragma once

#include "Basic/LLVM.h"
#include "Warehouse/Commit/RenameStep.h"

#include <string>
#include <vector>

namespace hivec {

class Home;

struct RenamePlan {
  std::vector<RenameStep> Out, In;
  std::vector<std::string> Shared; ///< Directories to make before the renames in, parents first.
  bool LastDecides = false;        ///< Whether the last rename in is never undone.
};

/// The caller holds the commit lock: exclusively, except for isOpen() and mentions().
class Journal {
public:
  explicit Journal(const Home &TheHome);

  bool isOpen() const;
  /// Whether it is open, and renames something to or from a directory of this name.
  bool mentions(StringRef Name) const;
  /// When this fails, the renames were undone or the journal is still open. With Durable, the same
  /// holds after a loss of power. It does not fail once the last rename has decided, but may leave
  /// the journal open.
  void apply(const RenamePlan &Plan, bool Durable);
  /// Undoes an open journal, unless its last rename has decided.
  void recover();

private:
  void write(RenamePlan Plan, bool Durable);
  void undo(const RenamePlan &Plan, bool Durable);

  const Home &TheHome;
  const std::string Path;
};

/// Makes these files and directories durable.
void syncAll(ArrayRef<std::string> Paths);

} // namespace hivec
