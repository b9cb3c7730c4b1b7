// The history log: a line of JSON for each statement, in the file that hivec.history.file names.
#pragma once

#include "Basic/LLVM.h"

#include <system_error>

namespace hivec {

class Session;
struct Outcome;

void recordHistory(Session &TheSession, StringRef Statement, const Outcome &Result);

/// One unbuffered append, which keeps lines whole when several processes share the file.
std::error_code appendToFile(StringRef Path, StringRef Text);

} // namespace hivec
