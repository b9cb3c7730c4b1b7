// The DFS command: Hadoop's file shell, over the session's file systems and mounts.
#pragma once

#include "Basic/LLVM.h"

#include <string>
#include <vector>

namespace hivec {

class MetastoreSession;

/// Splits a command's arguments at spaces that are not in quotes, and drops the quotes.
std::vector<std::string> splitArguments(StringRef Text);

/// Arguments is what follows the word DFS. Returns the output.
std::string runDfs(StringRef Arguments, MetastoreSession &Session);

} // namespace hivec
