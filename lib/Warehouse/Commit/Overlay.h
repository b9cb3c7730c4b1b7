// The file system as one transaction sees it: the disk, under a tree of changes. Metadata and data
// are both files here, so one mechanism commits them together. Paths are absolute and normal.
//
// The tree has a node for each path that changed, and for the directories above it. A look-up walks
// the tree and the disk together. A Merged node lets the disk show through, a Moved or Staged one
// sends the rest of the path to another place on disk, and the other kinds hide what is there. So
// moving or deleting a directory is one node, however much it holds. No call here writes to the
// disk.
//
// A change links a new node in place of the old one. After a savepoint, the links that were
// replaced are logged, and a rollback puts them back.
#pragma once

#include "Basic/LLVM.h"
#include "Metastore/Yaml/DocumentStore.h"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace hivec {

class Overlay {
public:
  struct Node {
    enum KindType : uint8_t {
      Merged,  ///< The directory that is on disk here, or a new one if there is none.
      Fresh,   ///< A new directory, in place of what is on disk.
      Deleted, ///< Nothing.
      Moved,   ///< What is on disk at Source.
      Staged,  ///< As Moved, and Source is this transaction's own.
      Written, ///< Content.
    };

    KindType Kind = Merged;
    std::string Source;
    DocumentPtr Content;
    /// Whether it is known to replace something. If not, what appears here is another's.
    bool Replaces = false;
    /// Whether other programs may put files in this directory at any time.
    bool IsShared = false;
    std::map<std::string, std::shared_ptr<Node>, std::less<>> Children;
  };

  struct Place {
    const Node *Change = nullptr;
    std::string OnDisk; ///< Where to look for it on disk; empty when it is not there.
  };

  Place find(StringRef Path) const;
  bool exists(StringRef Path) const;
  bool isDirectory(StringRef Path) const;
  /// Sorted, and without the temporary files of any transaction.
  std::vector<std::string> listNames(StringRef Directory) const;

  void write(StringRef Path, DocumentPtr Content);
  void makeDirectory(StringRef Path);
  void remove(StringRef Path);
  /// From must exist, and must not contain To.
  void move(StringRef From, StringRef To);
  void adopt(StringRef Path, std::string StagedPath);
  /// Marks the directories above Path, which has been changed, as shared.
  void shareParentsOf(StringRef Path);

  const Node &root() const { return *Root; }
  bool empty() const { return Root->Children.empty(); }
  void savepoint() { UndoLog.emplace(); }
  void rollbackToSavepoint();

private:
  using NodePtr = std::shared_ptr<Node>;
  struct Undo {
    NodePtr Parent;
    std::string Name;
    NodePtr Previous;
  };

  NodePtr directoryNode(StringRef Path);
  void link(const NodePtr &Parent, StringRef Name, NodePtr Child);
  void put(StringRef Path, Node Change);

  NodePtr Root = std::make_shared<Node>();
  std::optional<std::vector<Undo>> UndoLog;
};

/// The one spelling by which an overlay knows a file: real, but for a link at its end, which is
/// itself what is meant.
std::string realEntry(StringRef Path);
/// The real path of what a transaction is to change. Both leave a remote one as it is.
std::string realTarget(StringRef Path);

} // namespace hivec
