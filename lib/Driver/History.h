// The history log: a line of JSON for each statement, in the file that hivec.history.file names.
#pragma once

#include "Basic/LLVM.h"

#include <string>

namespace hivec {

class Session;
struct Outcome;

void recordHistory(Session &TheSession, StringRef Statement, const Outcome &Result);

/// Text with *** for the values of passwords, secrets, tokens and access keys: in SET, in
/// properties, and in URIs.
std::string redactSecrets(StringRef Text);

} // namespace hivec
