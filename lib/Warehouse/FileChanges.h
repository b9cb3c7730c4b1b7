// Changes files and directories inside a transaction. Nothing happens to a destination before the
// commit, and missing ones are made. A dry run changes nothing. docs/safety.md says what is never
// deleted, and what goes to the trash.
#pragma once

#include "Basic/LLVM.h"

#include <set>
#include <string>

namespace hivec {

class Lease;
class Transaction;

/// Whether new files join those that a directory has, or take their place.
enum class WriteMode : uint8_t { Append, Overwrite };
/// What loading does with the user's files.
enum class Transfer : uint8_t { Copy, Move };

/// As Hive names a file whose name is taken: kv.txt becomes kv_copy_1.txt.
std::string nameOfCopy(StringRef Name, unsigned Copy);

class FileChanges {
public:
  explicit FileChanges(Transaction &Txn) : Txn(Txn) {}

  /// Puts what Staged holds into Directory. Staged is a staging directory, or one inside it. A name
  /// that is taken gets _copy_N.
  void publish(StringRef Directory, StringRef Staged, WriteMode Mode);
  /// LOAD DATA: brings the user's files, or the content of directories, into Directory.
  void load(StringRef Directory, ArrayRef<std::string> Sources, Transfer How, WriteMode Mode);
  void clearDirectory(StringRef Directory);
  void makeDirectory(StringRef Directory);
  /// Write makes a file or a directory at the path that it is given, which then replaces Path.
  void placeFile(StringRef Path, function_ref<void(StringRef Draft)> Write);
  /// Makes a staged file the one at Path, in a directory that other programs add files to as well.
  /// The commit fails if another has come there.
  void addFile(StringRef Path, std::string Staged);
  /// The same in place of what is there, which is not kept in the trash.
  void replaceFile(StringRef Path, std::string Staged);
  /// Says that other programs take the new local file at Path for a commit, and that once it is
  /// there, the file Hint should hold Text.
  void commitBy(StringRef Path, StringRef Hint, std::string Text);
  ArrayRef<std::string> decidingFiles() const { return Deciding; }
  /// After the commit. A hint that cannot be written stays as it was.
  void updateHints(Lease &Owner) const;
  // For these two, To must be missing or an empty directory.
  void move(StringRef From, StringRef To);
  void copy(StringRef From, StringRef To);
  /// Moves a file or a directory to the trash, even if it is a table's.
  void remove(StringRef Path);

private:
  using NameSet = std::set<std::string, std::less<>>;

  void erase(StringRef Path);
  void makeParent(StringRef Path);
  void clearExcept(StringRef Directory, const NameSet &Kept);
  std::vector<std::string> filesToLoad(ArrayRef<std::string> Sources);
  std::string vacate(StringRef Source, StringRef To);
  void moveEntry(StringRef From, StringRef To);
  void moveKeepingOwn(StringRef From, StringRef To);

  Transaction &Txn;
  std::vector<std::string> Deciding;
  std::vector<std::pair<std::string, std::string>> Hints; ///< One for each of those.
};

} // namespace hivec
