// Tells which classes a JAR has, with no JVM.
#pragma once

#include "Basic/LLVM.h"

#include <string>
#include <vector>

namespace hivec::jvm {

/// Whether a JAR, or a folder of classes, has the class of this binary name. Fails with FILE_ERROR
/// for a file that is no JAR.
bool holdsClass(StringRef Path, StringRef Class);
/// The binary names of a JAR's classes; none for a folder.
std::vector<std::string> classesIn(StringRef Path);

/// The files that the Class-Path of a JAR's manifest names, which need not exist. Fails as
/// holdsClass does.
std::vector<std::string> dependenciesOf(StringRef Path);

/// The files of Directory that end in .jar, sorted.
std::vector<std::string> jarsIn(StringRef Directory);
/// Changes when a JAR does, or a class in a folder.
std::string stampOf(StringRef Path);

} // namespace hivec::jvm
