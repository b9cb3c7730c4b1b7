// A repository of scripts, and its hivec.yaml.
#pragma once

#include "Driver/Session.h"

namespace hivec {

/// What hivec.yaml says beyond a session's options.
struct Project {
  std::vector<std::string> SchemaPaths; ///< Scripts, or folders of them, whose DDL defines tables.
  std::vector<std::string> InitPaths;   ///< Scripts that each session starts with, as .hiverc.
};

/// The hivec.yaml in Start, or in the nearest folder above it. Empty when there is none.
std::string findProjectFile(StringRef Start);
Project readProjectFile(StringRef Path, SessionOptions &Options);
void readHiveSite(StringRef Path, Settings &Conf);

/// Each path that is a file, and the files under each folder that have one of the extensions.
std::vector<std::string> findFiles(ArrayRef<std::string> Paths, ArrayRef<StringRef> Extensions);
/// Reads the files among Paths, and the scripts under the folders.
std::vector<Script> readScripts(ArrayRef<std::string> Paths);

} // namespace hivec
