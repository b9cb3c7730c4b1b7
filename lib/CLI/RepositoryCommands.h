// The commands that read a whole repository: --check, `hivec jobs` and `hivec init`.
#pragma once

#include "CLI/Invocation.h"
#include "Project/Check/Checker.h"

namespace hivec {

/// With --job, that one is all that is checked.
CheckInputs readCheckInputs(const Invocation &Call);

/// Empty when there is none.
std::string baselinePath(const Invocation &Call);
ExitStatus runCheck(const Invocation &Call, const CheckInputs &Inputs);
void listJobs(const Invocation &Call);
void initRepository(const Invocation &Call);

} // namespace hivec
