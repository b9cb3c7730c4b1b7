// Reads the text files that people write for hivec, other than scripts.
#pragma once

#include "Basic/Encoding.h"

#include <string>

namespace hivec {

/// As UTF-8. A byte order mark says that the file is UTF-16, or else is kept.
std::string readTextFile(StringRef Path);
/// Gives a file another text in one step. It keeps its encoding, its permissions and links to it.
void replaceTextFile(StringRef Path, StringRef Text);

} // namespace hivec
