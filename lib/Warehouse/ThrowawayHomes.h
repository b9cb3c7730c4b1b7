// Sees that a throwaway home, or another temporary directory, goes away, however its process ends.
#pragma once

#include "Basic/LLVM.h"

#include <string>

namespace hivec {

/// A name in the system's temporary directory that nothing has.
std::string newThrowawayDirectory();

/// Makes the directory of a throwaway home, and holds it for as long as it lives. It first removes
/// the homes of this user that nothing holds, whose processes were killed.
class ThrowawayClaim {
public:
  explicit ThrowawayClaim(std::string Directory);
  ThrowawayClaim(const ThrowawayClaim &) = delete;
  /// Removes the directory.
  ~ThrowawayClaim();

private:
  const std::string Directory;
  int Descriptor = -1;
};

/// For a process that is about to die while other threads still use its throwaway homes.
void removeThrowawayHomes();

} // namespace hivec
