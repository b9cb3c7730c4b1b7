// Turns an overlay into renames, and makes them.
#pragma once

#include "Basic/LLVM.h"

#include <string>

namespace hivec {

class Home;
class Lease;
class Overlay;

/// Puts all of Changes on disk, or none. The caller holds the commit lock, and no journal is open.
/// What was replaced or deleted is left among Owner's temporary files, as are the directories in
/// Staging.
void commitOverlay(const Overlay &Changes, Home &TheHome, Lease &Owner,
                   ArrayRef<std::string> Staging);

} // namespace hivec
