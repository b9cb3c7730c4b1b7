// The trash: what statements removed, kept for a while. docs/safety.md describes its files.
//
// What one commit removed is an entry. It has a folder in each bin that it used.
#pragma once

#include "Basic/LLVM.h"
#include "Metastore/Lock.h"

#include <chrono>
#include <string>
#include <vector>

namespace hivec {

class Home;

struct TrashEntry {
  struct Item {
    std::string Path; ///< Where it was.
    std::string Kept; ///< Where it is.
  };

  std::string Id;
  std::chrono::sys_time<std::chrono::microseconds> Time;
  uint64_t Bytes = 0;
  std::string HomeDirectory; ///< The statement's, unless that was a throwaway one.
  std::vector<Item> Items;
  /// What the statement put in the items' place, or beside them.
  std::vector<std::string> Written;
  std::vector<std::string> Folders;
  /// Whether a bin has lost its part, which expired or is on a disk that is not mounted.
  bool IsPartial = false;
  /// Whether a record of where the items were is damaged.
  bool IsDamaged = false;
};

/// Prepares the entry of one commit, whose own renames then fill it. Until they have, and after
/// they were undone, the entry is empty and nobody sees it.
class TrashDeposit {
public:
  explicit TrashDeposit(const Home &TheHome) : TheHome(TheHome) {}

  /// What holds nothing but directories is kept only inside the home, and never alone.
  void prepare(ArrayRef<std::string> Removed, ArrayRef<std::string> Written);
  const TrashEntry &entry() const { return Entry; }
  /// What prepare() wrote, and has not synced.
  ArrayRef<std::string> newPaths() const { return NewPaths; }

  /// After a commit that failed.
  void withdraw() noexcept;
  /// After one that succeeded: brings the bins back within their bounds. Gives the number of
  /// entries that had to go before their time.
  size_t expireOthers() noexcept;

private:
  const Home &TheHome;
  TrashEntry Entry;
  std::vector<std::string> NewPaths;
};

/// The entries that can be restored from here, oldest first.
std::vector<TrashEntry> listTrash(const Home &TheHome);
/// Deletes an entry for good.
void eraseFromTrash(const TrashEntry &Entry);

/// Whether Item is the file that a table had before a DROP took its references to what was dropped.
bool isFormerDefinition(const TrashEntry &Entry, const TrashEntry::Item &Item);
/// For a partition's file: a copy of its table's file, on which its meaning depends.
std::string formerTableFile(const TrashEntry::Item &Partition, const LockRequest &Object);
/// An item as the user knows it: a path, or for a file of the metastore its object.
std::string describe(const TrashEntry &Entry, const TrashEntry::Item &Item);
/// Says what went to the trash, and how to get it back.
std::string trashNotice(const TrashEntry &Entry);

} // namespace hivec
