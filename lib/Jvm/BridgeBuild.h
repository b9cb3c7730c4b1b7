// The bridge is the Java half of this library, in bridge/. It is compiled where it runs, against
// the user's own Hive, whose versions are not binary compatible.
#pragma once

#include "Jvm/Installation.h"

namespace hivec::jvm {

struct BridgeClasses {
  std::string Directory;
  bool IsTemporary = false; ///< The user has no cache to keep it in, so it goes with the process.
};

/// Compiles the bridge unless the cache has it. Fails with JAVA_UNAVAILABLE.
BridgeClasses buildBridge(const Installation &Java);

} // namespace hivec::jvm
