// Finds the files that a list of files and folders stands for.
#pragma once

#include "Basic/Source.h"

#include <string>
#include <vector>

namespace hivec {

/// Each path that is a file, and the files under each folder that have one of the extensions.
std::vector<std::string> findFiles(ArrayRef<std::string> Paths, ArrayRef<StringRef> Extensions);
/// Reads the files among Paths, and the scripts under the folders.
std::vector<Script> readScripts(ArrayRef<std::string> Paths);

} // namespace hivec
