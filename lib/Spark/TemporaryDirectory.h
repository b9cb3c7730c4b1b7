// A directory under $TMPDIR that goes away with its owner.
#pragma once

#include "IO/Path.h"
#include "Warehouse/ThrowawayHomes.h"

namespace hivec {

class TemporaryDirectory {
public:
  const std::string &path() const { return Path; }
  std::string file(StringRef Name) const { return path::join(Path, Name); }

private:
  std::string Path = newThrowawayDirectory();
  ThrowawayClaim Claim{Path};
};

} // namespace hivec
