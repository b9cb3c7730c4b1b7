// Where the trash is. A file gets there by a rename, so each file system needs a bin of its own.
#pragma once

#include "Basic/LLVM.h"

#include <string>
#include <vector>

namespace hivec {

class Home;

/// The bin inside a home, which takes the home's own files.
std::string homeBin(StringRef HomeDirectory);
/// $XDG_DATA_HOME/hivec/trash, or the same under ~/.local/share. Empty when the user has neither.
std::string userBin();
/// Whether Path is a bin or lies in one.
bool isInBin(const Home &TheHome, StringRef Path);

/// A bin to which Path can be renamed. It is made if need be.
std::string binFor(const Home &TheHome, StringRef Path);
/// The bins that exist: the home's, the user's, and the user's on other file systems.
std::vector<std::string> knownBins(const Home &TheHome);

} // namespace hivec
