// The files of a repository. Each is read once, so a file's Script is also its identity.
#pragma once

#include "Basic/Source.h"

#include <llvm/ADT/StringMap.h>

#include <mutex>

namespace hivec {

/// The endings of the files that hold nothing but HiveQL.
ArrayRef<StringRef> scriptExtensions();

/// Paths are spelled as diagnostics show them: from the working directory where the file is under
/// it, and else from the root. Several threads may use a tree.
class SourceTree {
public:
  /// Takes the files under each of Places, or the place itself if it is a file. It leaves out
  /// hidden folders, links to folders, and what package managers and builds put there. Root is the
  /// folder that nameOf() counts from.
  SourceTree(StringRef Root, ArrayRef<std::string> Places);

  /// Sorted.
  ArrayRef<std::string> files() const { return Files; }
  /// In any case.
  std::vector<std::string> filesEndingIn(ArrayRef<StringRef> Extensions) const;

  /// Null when Path, in any spelling, is not one of the files, or cannot be read.
  Script read(StringRef Path) const;
  /// Has read() give File, which is named as one of the files, in place of what it gave.
  void replace(Script File);
  /// The file that a launcher in Directory means by Written. That may be relative, or where the
  /// file is deployed, such as hdfs://host/${version}/etl/load.hql: then it is the file whose path
  /// shares the longest ending with it, and of those the nearest to Directory. Null when there is
  /// none, or no single one.
  Script find(StringRef Written, StringRef Directory) const;

  /// Path from the root of the repository, as the names of jobs and hivec.yaml spell it.
  std::string nameOf(StringRef Path) const;
  /// As path::absolute, without asking for the working directory.
  std::string absolute(StringRef Path) const;
  /// How the tree spells Path.
  std::string spell(StringRef Path) const;

private:
  void addUnder(const std::string &Directory);

  std::string Root, WorkingDirectory;
  std::vector<std::string> Files;
  llvm::StringMap<std::vector<StringRef>> ByBaseName;
  mutable llvm::StringMap<Script> Read;
  mutable std::mutex Mutex;
};

} // namespace hivec
