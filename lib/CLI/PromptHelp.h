// The prompt's `help`.
#pragma once

#include "Basic/LLVM.h"

#include <optional>

namespace hivec {

class Session;

/// What follows `help` in a line that starts with that word. It needs no semicolon.
std::optional<StringRef> helpTopic(StringRef Line);
/// Topic is a function, a setting or a table; or empty, for how to use the prompt.
void printHelp(Session &TheSession, StringRef Topic);

} // namespace hivec
