// A directory under $TMPDIR that goes away with its owner.
#pragma once

#include "Storage/FileSystem.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace hivec {

class TemporaryDirectory {
public:
  TemporaryDirectory() {
    llvm::SmallString<64> Parent;
    llvm::sys::path::system_temp_directory(true, Parent);
    Path = fs::createUniqueDirectory(Parent, "hivec-");
  }
  TemporaryDirectory(const TemporaryDirectory &) = delete;
  TemporaryDirectory &operator=(const TemporaryDirectory &) = delete;
  ~TemporaryDirectory() { (void)llvm::sys::fs::remove_directories(Path); }

  const std::string &path() const { return Path; }
  std::string file(StringRef Name) const { return fs::join(Path, Name); }

private:
  std::string Path;
};

} // namespace hivec
