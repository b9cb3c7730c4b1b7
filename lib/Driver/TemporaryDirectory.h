// A directory under $TMPDIR that goes away with its owner.
#pragma once

#include "Metastore/ThrowawayHomes.h"
#include "Storage/FileSystem.h"

namespace hivec {

class TemporaryDirectory {
public:
  const std::string &path() const { return Path; }
  std::string file(StringRef Name) const { return fs::join(Path, Name); }

private:
  std::string Path = newThrowawayDirectory();
  ThrowawayClaim Claim{Path};
};

} // namespace hivec
